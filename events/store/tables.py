"""The tables, as SQLModel sees them. Alembic creates them."""

from sqlalchemy import Index, LargeBinary, Text, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable, ExecutableDDLElement
from sqlmodel import Field, SQLModel

from events.store.statements import BY_FIGHT, EVENTS, IS_JUMP, JUMPS, SNAPSHOTS


class EventRow(SQLModel, table=True):
    __tablename__ = EVENTS
    __table_args__ = (Index(BY_FIGHT, "fight"), Index(JUMPS, "fight", sqlite_where=text(IS_JUMP)))

    seq: int = Field(primary_key=True)
    fight: int
    type: str = Field(sa_type=Text)
    body: str = Field(sa_type=Text)
    at: str = Field(sa_type=Text)
    round: int
    command: int
    text: str = Field(sa_type=Text)
    names: str = Field(sa_type=Text)
    public: str = Field(sa_type=Text)
    salt: str = Field(sa_type=Text)
    hash: str = Field(sa_type=Text)


class SnapshotRow(SQLModel, table=True):
    """A saved projection. Disposable: the log is the only truth."""

    __tablename__ = SNAPSHOTS

    fight: int = Field(primary_key=True)
    seq: int = Field(primary_key=True)
    checksum: int
    state: bytes = Field(sa_type=LargeBinary)


def disposable_parts() -> list[str]:
    """The SQL that makes the table of snapshots and the indexes, where they are missing."""
    tables = SQLModel.metadata.tables
    indexes = (CreateIndex(index, if_not_exists=True) for index in tables[EVENTS].indexes)
    statements: list[ExecutableDDLElement] = [CreateTable(tables[SNAPSHOTS], if_not_exists=True), *indexes]
    return [str(each.compile(dialect=sqlite.dialect())) for each in statements]
