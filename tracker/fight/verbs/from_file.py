"""Settings that a GM gives in a file. Its contents go into the log, so the file is never needed again."""

import os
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
from tracker.language.params import Param


class ConfigureFromFile(Configure, frozen=True):
    file: Annotated[str, Param("the file", placed=True)]
    encoding: Annotated[str, Param("such as cp1250; without this, what is not Unicode is read as Windows-1252")] = ""
    tables: tuple[Setting, ...] = ()
    notes: tuple[str, ...] = ()

    def read(self, content: str) -> list[Setting]:
        raise NotImplementedError

    def bind(self, context: ParseContext) -> Self:
        path = os.path.expanduser(self.file)  # noqa: PTH111 - Path's raises on an unknown user.
        if not os.path.isfile(path):  # noqa: PTH113 - Path's raises on a name that is too long.
            raise Refusal(f"There is no file {prose.shown(self.file)}.")
        content = files.read_file(Path(path), limits.TABLES_FILE, self.encoding)
        return replace(self, tables=tuple(self.read(content.text)), notes=tuple(content.notes("encoding=")))

    def decide(self, deciding: Deciding[Fight]) -> None:
        super().decide(deciding)
        for note in self.notes:
            deciding.emit(Noted(note))

    def settings(self, system: System[Any]) -> list[Setting]:
        return list(self.tables)
