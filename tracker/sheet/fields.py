"""What a game's sheet can hold."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from events.refusal import Refusal
from events.sheet import Ability, Sheet
from tracker import limits, prose, text
from tracker.language.matching import choose
from tracker.language.words import quote
from tracker.sheet import counters, lasting

FLAGS = ("npc", "villain", "hidden", "object")
WORDS = "words"
"""The field for whatever a stat block says that no rule reads. Only the GM sees it."""
WORDS_BREAK = " | "
"""Between two of its lines."""


class Stat(Struct, frozen=True, eq=False):
    """A number on a sheet."""

    key: str
    help: str
    least: int = 0
    most: int = limits.NUMBER
    words: Sequence[str] = ()
    """Names for 0, 1, 2, …, where the number is a rating."""
    carried: bool = False
    """It outlasts the fight."""
    wound: bool = False
    """Rest clears it."""
    capped_by: str = ""
    """Adding up two fights' wounds stops at this other stat."""
    second: str = ""
    """It may be written as two numbers, such as 3/8, and the second is then this other stat."""

    def read(self, typed: str) -> int:
        if self.words:
            return self.words.index(choose(typed, self.words, self.key))
        return text.number(typed, self.key, self.least, self.most)

    def show(self, value: int) -> str:
        return self.words[value] if self.words else str(value)

    def written(self, sheet: Sheet) -> str:
        return self.show(sheet.stats[self.key]) if self.key in sheet.stats else ""

    def clamp(self, value: int) -> int:
        return max(self.least, min(value, len(self.words) - 1 if self.words else self.most))


class Text(Struct, frozen=True, eq=False):
    """Words on a sheet. `tidy` refuses what cannot be read, and gives the form that is kept."""

    key: str
    help: str
    tidy: Callable[[str], str] = str.strip
    longest: int = limits.LINE

    def written(self, sheet: Sheet) -> str:
        return sheet.texts.get(self.key, "")


class Abilities(Struct, frozen=True, eq=False):
    """A sheet's abilities of one kind, which are typed and shown as one text."""

    key: str
    help: str
    kind: str
    read: Callable[[str], Sequence[Ability]]
    """Refuses what cannot be read."""
    write: Callable[[Sequence[Ability]], str]

    def written(self, sheet: Sheet) -> str:
        return self.write(sheet.abilities_of(self.kind))


class Counters(Struct, frozen=True, eq=False):
    """All of a sheet's counters, which are typed and shown as one text."""

    key: str = counters.KEY
    help: str = "the GM's own, such as arrows 12, XP 4; `track` changes one"

    def written(self, sheet: Sheet) -> str:
        return counters.write(sheet)


class Lasting(Struct, frozen=True, eq=False):
    """The effects that someone brings into a fight, and takes away from it."""

    key: str = lasting.KEY
    help: str = "effects that outlast a fight, with ; between two"

    def written(self, sheet: Sheet) -> str:
        return lasting.write(sheet)


Field = Stat | Text | Abilities | Counters | Lasting
Fields = Mapping[str, Field]


def by_key(*fields: Field) -> Fields:
    """A game's fields, with those that every game has."""
    words = Text(WORDS, "anything else on their sheet, for the GM alone", longest=limits.WORDS)
    return {field.key: field for field in (*fields, Counters(), words)}


def sheet_keys(fields: Fields) -> list[str]:
    return ["name", "side", *FLAGS, *fields]


class MissingStat(Refusal):
    def __init__(self, sheet: Sheet, key: str, otherwise: str) -> None:
        self.cause = f"{sheet.name} has no {key.upper()}. Use `set {quote(sheet.name)} {key}=N`"
        super().__init__(f"{self.cause}{prose.when(otherwise, f', or {otherwise}')}.")


def needed(sheet: Sheet, key: str, otherwise: str = "") -> int:
    """A number that a roll cannot do without. `otherwise` is what else the GM could do."""
    if key not in sheet.stats:
        raise MissingStat(sheet, key, otherwise)
    return sheet.stats[key]
