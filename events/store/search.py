"""Finds the records that a `Filter` lets through, with SQLModel. It is imported at the first search."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, StaticPool, Text, cast
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, col, create_engine, func, or_, select

from events.chain import Record
from events.codec import TYPES
from events.store.filter import Filter, has_name, has_words
from events.store.statements import TEXT_COLUMNS
from events.store.tables import EventRow

_RECORD = [
    cast(getattr(EventRow, name), Text) if name in TEXT_COLUMNS else getattr(EventRow, name) for name in Record._fields
]


class _Borrowed:
    """A connection as SQLAlchemy gets it. It rolls back after each query, which must not end our transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __getattr__(self, name: str) -> object:
        return (lambda: None) if name in ("commit", "rollback", "close") else getattr(self._db, name)


class Search:
    def __init__(self, db: sqlite3.Connection) -> None:
        """On the campaign's one connection, so that it sees what an open transaction has written."""
        db.create_function("has_name", 2, has_name, deterministic=True)
        db.create_function("has_words", 2, has_words, deterministic=True)
        self._engine = create_engine("sqlite://", creator=lambda: _Borrowed(db), poolclass=StaticPool)

    def page(self, wanted: Filter, first: int, last: int, size: int, *, backwards: bool) -> Sequence[Any]:
        """Each row has the fields of a `Record`. It raises the driver's own errors."""
        seq = col(EventRow.seq)
        found = select(*_RECORD).where(seq.between(first, last), *_conditions(wanted))
        try:
            with Session(self._engine) as session:
                return session.exec(found.order_by(seq.desc() if backwards else seq).limit(size)).all()
        except DBAPIError as wrapped:
            raise wrapped.orig or wrapped from None


def _conditions(wanted: Filter) -> Iterator[ColumnElement[bool]]:
    if wanted.fight is not None:
        yield col(EventRow.fight) == wanted.fight
    if wanted.round is not None:
        yield col(EventRow.round) == wanted.round
    if wanted.kinds is not None:
        yield col(EventRow.type).in_([tag for tag, kind in TYPES.items() if issubclass(kind, wanted.kinds)])
    if wanted.since is not None:
        yield col(EventRow.at) >= wanted.since
    if wanted.before is not None:
        yield col(EventRow.at) < wanted.before
    if wanted.players:
        yield col(EventRow.public) != ""
    if wanted.name is not None:
        yield func.has_name(EventRow.names, wanted.name)
    if wanted.words is not None:
        yield func.has_words(EventRow.public if wanted.players else EventRow.text, wanted.words)
    if wanted.action_ids is not None:
        action_id, cause = (func.json_extract(EventRow.body, path) for path in ("$.thread", "$.cause"))
        yield or_(action_id.in_(wanted.action_ids), cause.in_(wanted.action_ids))
