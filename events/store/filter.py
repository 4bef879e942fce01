"""Which records to read."""

from collections.abc import Iterator

from msgspec import Struct
from sqlalchemy import ColumnElement
from sqlmodel import col, func, or_

from events.base import Kind
from events.codec import TYPES
from events.names import folded, name_key
from events.store.tables import EventRow


def has_words(text: str, words: str) -> bool:
    """SQLite's own LIKE ignores the case of ASCII letters only."""
    text = folded(text)
    return all(map(text.__contains__, name_key(words).split()))


def has_name(names: str, name: str) -> bool:
    """`names` are one a line."""
    return name_key(name) in map(name_key, names.split("\n"))


class Filter(Struct, frozen=True):
    """A field left at None lets all through."""

    fight: int | None = None
    round: int | None = None
    kinds: tuple[Kind, ...] | None = None
    name: str | None = None
    words: str | None = None
    """Each is found in the GM's text, or with `players` only in theirs."""
    since: str | None = None
    before: str | None = None
    action_ids: tuple[int, ...] | None = None
    """Events of these actions, and rolls that they called for."""
    players: bool = False

    @property
    def is_a_whole_stream(self) -> bool:
        return self.fight is not None and self == Filter(self.fight)

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        if self.fight is not None:
            yield col(EventRow.fight) == self.fight
        if self.round is not None:
            yield col(EventRow.round) == self.round
        if self.kinds is not None:
            yield col(EventRow.type).in_([tag for tag, kind in TYPES.items() if issubclass(kind, self.kinds)])
        if self.since is not None:
            yield col(EventRow.at) >= self.since
        if self.before is not None:
            yield col(EventRow.at) < self.before
        if self.players:
            yield col(EventRow.public) != ""
        if self.name is not None:
            yield func.has_name(EventRow.names, self.name)
        if self.words is not None:
            yield func.has_words(EventRow.public if self.players else EventRow.text, self.words)
        if self.action_ids is not None:
            action_id, cause = (func.json_extract(EventRow.body, path) for path in ("$.thread", "$.cause"))
            yield or_(action_id.in_(self.action_ids), cause.in_(self.action_ids))
