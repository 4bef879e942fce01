"""Which records to read."""

from msgspec import Struct

from events.base import Kind
from events.names import folded, name_key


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
