"""The queries that append and rebuild, built from the SQLModel tables and compiled once.

They run straight on the driver: a session and row objects would cost more than the commit itself.
"""

from sqlalchemy import ClauseElement, Text, bindparam, cast, column, insert, literal_column, select, table, text
from sqlalchemy.dialects import sqlite
from sqlmodel import SQLModel

from events.chain import Record
from events.store.tables import IS_JUMP, EventRow, SnapshotRow

EVENTS = SQLModel.metadata.tables[str(EventRow.__tablename__)]
SNAPSHOTS = SQLModel.metadata.tables[str(SnapshotRow.__tablename__)]

_DIALECT = sqlite.dialect(paramstyle="named")
_event, _snapshot = EVENTS.c, SNAPSHOTS.c
# SQLite lets a column hold any type, so a damaged row could hand over bytes where text belongs.
RECORD_COLUMNS = [
    cast(_event[name], Text) if kind is str else _event[name] for name, kind in Record.__annotations__.items()
]
_records = select(*RECORD_COLUMNS)
_of_fight = _event.fight == bindparam("fight")
_span = _event.seq.between(bindparam("first"), bindparam("last"))


def sql(statement: ClauseElement, limit: str = "") -> str:
    return f"{statement.compile(dialect=_DIALECT)}{limit and ' LIMIT ' + limit}"


APPEND = str(insert(table(EVENTS.name, *map(column, Record._fields))).compile(dialect=sqlite.dialect()))
"""Takes a `Record` as it is, by position."""
TIP = sql(select(_event.seq, _event.hash).order_by(_event.seq.desc()), "1")
RECORD = sql(_records.where(_event.seq == bindparam("seq")))
RECORDS = sql(_records.where(_span).order_by(_event.seq), ":page")
STREAM = sql(_records.where(_of_fight, _span).order_by(_event.seq), ":page")
STREAM_BACKWARDS = sql(_records.where(_of_fight, _span).order_by(_event.seq.desc()), ":page")
BODIES = sql(select(_event.seq, _event.body).where(_of_fight, _span).order_by(_event.seq), ":page")
COMMANDS = sql(
    select(_event.seq, _event.command, cast(_event.body, Text)).where(_of_fight, _span).order_by(_event.seq), ":page"
)
_before = EVENTS.alias("previous").c
LINKS = sql(
    _records.add_columns(select(_before.hash).where(_before.seq == _event.seq - literal_column("1")).scalar_subquery())
    .where(_of_fight, _span)
    .order_by(_event.seq),
    ":page",
)
LAST_JUMP = sql(select(_event.seq, _event.body).where(_of_fight, _span, text(IS_JUMP)).order_by(_event.seq.desc()), "1")
KEEP_SNAPSHOT = sql(insert(SNAPSHOTS).prefix_with("OR REPLACE"))
LAST_SNAPSHOT = sql(
    select(_snapshot.seq, _event.hash, _snapshot.checksum, _snapshot.state)
    .join_from(SNAPSHOTS, EVENTS, _snapshot.seq == _event.seq)
    .where(_snapshot.fight == bindparam("fight"), _snapshot.seq.between(bindparam("first"), bindparam("last")))
    .order_by(_snapshot.seq.desc()),
    "1",
)
