"""The verbs with which a GM gives their own effect lists and tables."""

from collections.abc import Sequence
from typing import Annotated, Any

from events.fight import Setting
from tracker.fight.parse_context import ParseContext
from tracker.fight.system import System
from tracker.fight.verbs.from_file import ConfigureFromFile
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
    effects: Annotated[tuple[str, ...], Effects("its five or six entries, or one")]
    grade: Annotated[str, Choice("its class", tables.CLASSES, key="class")] = ""

    def settings(self, system: System[Any]) -> list[Setting]:
        return [tables_file.list_setting(self.name, tables.EffectList(self.effects, self.grade))]  # type: ignore[arg-type]


class Tables(ConfigureFromFile, frozen=True, tag="tables"):
    """Replace the margin bands, the Intensity table, a blow's numbers or effect lists from a TOML file."""

    example = "tables my-book.toml default"

    def read(self, content: str) -> list[Setting]:
        return tables_file.read(content)
