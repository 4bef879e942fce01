"""The verbs with which a GM gives their own effect lists and tables."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from msgspec.structs import replace

from events.fight import Noted, Setting
from events.refusal import Refusal
from tracker import files, limits, prose
from tracker.engine.decider import Deciding
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Fight
from tracker.fight.system import System
from tracker.fight.verbs.settings import Configure
from tracker.language.params import Choice, Name, Param
from tracker.language.words import Word
from tracker.systems.jags import tables, tables_file


class Effects(Param):
    shape = "LIST"

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        """In effects="-,S,…" commas divide the entries. In effects=-,"slow, but awake",… quotes hold them."""
        items = word.items
        return tuple(items if len(items) > 1 else map(str.strip, _entries(items[0])))

    def options(self, context: ParseContext) -> Sequence[str]:
        return list(tables.lists(context.fight))


def _entries(written: str) -> list[str]:
    return written.split(";" if ";" in written else ",")


class KeepList(Configure, frozen=True, tag="list"):
    """Name and keep an effect list."""

    example = "list sleep-ray effects=-,-,S,D,U,U class=B"
    name: Annotated[str, Name("what to call it", placed=True)]
    effects: Annotated[tuple[str, ...], Effects("its six entries, or one")]
    grade: Annotated[str, Choice("its class", tables.CLASSES, key="class")] = ""

    def settings(self, system: System[Any]) -> list[Setting]:
        return [tables_file.list_setting(self.name, tables.EffectList(self.effects, self.grade))]  # type: ignore[arg-type]


class Tables(Configure, frozen=True, tag="tables"):
    """Replace the margin bands, the Intensity table or effect lists from a TOML file. They go into the log."""

    example = "tables my-book.toml default"
    file: Annotated[str, Param("the file", placed=True)]
    encoding: Annotated[str, Param("such as cp1250; without this, what is not Unicode is read as Windows-1252")] = ""
    tables: tuple[Setting, ...] = ()
    notes: tuple[str, ...] = ()

    def bind(self, context: ParseContext) -> Self:
        path = os.path.expanduser(self.file)  # noqa: PTH111 - Path's raises on an unknown user.
        if not os.path.isfile(path):  # noqa: PTH113 - Path's raises on a name that is too long.
            raise Refusal(f"There is no file {prose.shown(self.file)}.")
        content = files.read_file(Path(path), limits.TABLES_FILE, self.encoding)
        return replace(self, tables=tuple(tables_file.read(content.text)), notes=tuple(content.notes("encoding=")))

    def decide(self, deciding: Deciding[Fight]) -> None:
        super().decide(deciding)
        for note in self.notes:
            deciding.emit(Noted(note))

    def settings(self, system: System[Any]) -> list[Setting]:
        return list(self.tables)
