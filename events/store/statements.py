"""Every query, built from the SQLModel tables and compiled once.

They run straight on the driver: a session and row objects would cost more than the commit itself.
"""

from functools import cache
from typing import Any

from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    Integer,
    Text,
    bindparam,
    cast,
    func,
    insert,
    literal_column,
    or_,
    select,
    text,
)
from sqlalchemy.dialects import sqlite
from sqlmodel import SQLModel

from events.chain import Record
from events.store.tables import IS_JUMP, EventRow, SnapshotRow

EVENTS = SQLModel.metadata.tables[str(EventRow.__tablename__)]
SNAPSHOTS = SQLModel.metadata.tables[str(SnapshotRow.__tablename__)]

_DIALECT = sqlite.dialect(paramstyle="named")
_event, _snapshot = EVENTS.c, SNAPSHOTS.c
# SQLite lets a column hold any type, so a damaged row could hand over bytes where text belongs.
_records = select(
    *(cast(_event[name], Text) if kind is str else _event[name] for name, kind in Record.__annotations__.items())
)
_of_fight = _event.fight == bindparam("fight")
_span = _event.seq.between(bindparam("first"), bindparam("last"))


def sql(statement: ClauseElement, limit: str = "") -> str:
    return f"{statement.compile(dialect=_DIALECT)}{limit and ' LIMIT ' + limit}"


APPEND = sql(insert(EVENTS))
TIP = sql(select(_event.seq, _event.hash).order_by(_event.seq.desc()), "1")
RECORD = sql(_records.where(_event.seq == bindparam("seq")))
BODIES = sql(select(_event.seq, _event.body).where(_of_fight, _span).order_by(_event.seq), ":page")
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


@cache
def search(given: frozenset[str], *, backwards: bool) -> str:
    space, zero = literal_column("' '", Text), literal_column("0", Integer)
    told = _event.public if "players" in given else _event.text

    def among(value: ColumnElement[Any], key: str) -> ColumnElement[bool]:
        # One parameter for the whole list, so that the statement is the same whatever its length.
        return func.instr(bindparam(key), space.concat(value).concat(space)) > zero

    in_body = (func.json_extract(_event.body, literal_column(f"'$.{key}'")) for key in ("thread", "cause"))
    tests = {
        "fight": _of_fight,
        "round": _event.round == bindparam("round"),
        "kinds": among(_event.type, "kinds"),
        "name": func.has_name(_event.names, bindparam("name")) > zero,
        "words": func.has_words(told, bindparam("words")) > zero,
        "since": _event.at >= bindparam("since"),
        "before": _event.at < bindparam("before"),
        "threads": or_(*(among(value, "threads") for value in in_body)),
        "players": _event.public != literal_column("''"),
    }
    chosen = _records.where(_span, *(test for name, test in tests.items() if name in given))
    return sql(chosen.order_by(_event.seq.desc() if backwards else _event.seq), ":page")
