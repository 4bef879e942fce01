"""A game's data on its abilities, by name: a built-in file, and what a GM has added from a file of the same form."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from events.fight import Setting
from events.names import name_key
from events.refusal import Refusal
from tracker import files, text
from tracker.fight.state import Fight


class _HasSpellings(Protocol):
    @property
    def also(self) -> tuple[str, ...]: ...


E = TypeVar("E", bound=_HasSpellings)


def _key(name: str) -> str:
    return name_key(name).replace("-", "").replace(" ", "")


class Catalogue(Generic[E]):
    def __init__(self, file: Path, entry: type[E], section: str, check: Callable[[str, E], None]) -> None:
        """The file has one table, of its own name. `section` is of a fight's settings. `check` refuses a bad entry."""
        self.file, self.entry, self.section, self.check = file, entry, section, check
        self._by_spelling = lru_cache(16)(self._with_gms_own)

    def _read(self, content: str) -> dict[str, E]:
        table = self.file.stem
        shape: Any = msgspec.defstruct("File", [(table, dict[str, self.entry])], forbid_unknown_fields=True)  # type: ignore[name-defined]
        entries: dict[str, E] = getattr(files.toml_as(shape, content, f"The {table}"), table)
        return entries

    @cached_property
    def built_in(self) -> dict[str, E]:
        return self._read(self.file.read_text("utf-8"))

    def _with_gms_own(self, stored: tuple[tuple[str, str], ...]) -> dict[str, tuple[str, E]]:
        """A GM's entry takes the place of a built-in one under all of its spellings."""
        known = _spelt(self.built_in)
        own = _spelt({name: msgspec.json.decode(entry, type=self.entry) for name, entry in stored})
        replaced = {known[key][0]: found for key, found in own.items() if key in known}
        return {key: replaced.get(found[0], found) for key, found in known.items()} | own

    def _spellings(self, fight: Fight | None) -> dict[str, tuple[str, E]]:
        return self._by_spelling(tuple(fight.settings.get(self.section, {}).items()) if fight else ())

    def entries(self, fight: Fight | None = None) -> dict[str, E]:
        return dict(self._spellings(fight).values())

    def look_up(self, name: str, fight: Fight | None = None) -> E | None:
        """By its whole name, or else without what it has in brackets, as in Weaponry (Firearms)."""
        spellings = self._spellings(fight)
        found = spellings.get(_key(name)) or spellings.get(_key(name.partition("(")[0]))
        return found[1] if found else None

    def settings_from(self, content: str) -> list[Setting]:
        """A GM's file, as what goes into the log."""
        entries = self._read(content)
        if not entries:
            raise Refusal(f"The file holds no [{self.file.stem}.NAME].")
        for name, entry in entries.items():
            self.check(name, entry)
        return [
            Setting(self.section, text.name(name), msgspec.json.encode(each).decode()) for name, each in entries.items()
        ]


def _spelt(entries: Mapping[str, E]) -> dict[str, tuple[str, E]]:
    return {_key(spelling): (name, entry) for name, entry in entries.items() for spelling in (name, *entry.also)}
