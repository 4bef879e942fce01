"""The tables, as SQLModel sees them. Alembic creates them."""

from sqlalchemy import Index, LargeBinary, Text, text
from sqlmodel import Field, SQLModel

IS_JUMP = "type IN ('undone', 'redone', 'rewound')"


class EventRow(SQLModel, table=True):
    __tablename__ = "event"
    __table_args__ = (Index("event_by_fight", "fight"), Index("event_jumps", "fight", sqlite_where=text(IS_JUMP)))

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

    __tablename__ = "snapshot"

    fight: int = Field(primary_key=True)
    seq: int = Field(primary_key=True)
    checksum: int
    state: bytes = Field(sa_type=LargeBinary)
