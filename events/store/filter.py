"""Which records to read."""

from typing import Any

from msgspec import Struct, structs

from events.base import Kind
from events.codec import TYPES
from events.names import folded, name_key


def has_words(text: str, words: str) -> bool:
    """SQLite's own LIKE ignores the case of ASCII letters only."""
    text = folded(text)
    return all(word in text for word in name_key(words).split())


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
    threads: tuple[int, ...] | None = None
    """Events of these threads, and rolls that they called for."""
    players: bool = False

    def values(self) -> dict[str, Any]:
        """The parameters of `statements.search`."""
        given = {name: value for name, value in structs.asdict(self).items() if value is not None}
        if not self.players:
            del given["players"]
        if self.kinds is not None:
            given["kinds"] = [tag for tag, kind in TYPES.items() if issubclass(kind, self.kinds)]
        for key in given.keys() & {"kinds", "threads"}:
            given[key] = f" {' '.join(map(str, given[key]))} "
        return given
