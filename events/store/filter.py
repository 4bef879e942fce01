"""Which records to read."""

from typing import Any

from msgspec import Struct, structs

from events.base import Kind
from events.codec import TYPES


def has_words(text: str, words: str) -> bool:
    """SQLite's own LIKE ignores the case of ASCII letters only."""
    return all(map(text.casefold().__contains__, words.split()))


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
        if self.name is not None:
            given["name"] = f"\n{self.name.casefold()}\n"
        if self.words is not None:
            given["words"] = self.words.casefold()
        return given
