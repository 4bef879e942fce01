"""The kinds of value that a verb can take. Each reads its own text and offers its own completions."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, ClassVar

from msgspec import Struct

from tracker import limits, text
from tracker.language.matching import choose
from tracker.language.words import Word


class Placement(Enum):
    """How a value is written on the line."""

    PLACED = auto()
    KEYED = auto()
    FLAG = auto()
    PAIRS = auto()
    """Every key=value that no other parameter claims."""
    WORDS = auto()
    """Every placed word that is left."""
    REST = auto()
    """The rest of the line, as typed."""


class _Placing(Struct, kw_only=True, eq=False):
    placed: bool = False
    key: str = ""
    """The word on the line, if it is not the field's name."""


class Param(_Placing):
    """Annotates a field of a command. `context` is whatever names are looked up in."""

    help: str
    shape: ClassVar[str] = "TEXT"
    implied: ClassVar[bool] = False
    """It may be left out even though later words are placed; `imply` then gives its value."""

    @property
    def placement(self) -> Placement:
        return Placement.PLACED if self.placed else Placement.KEYED

    def read(self, word: Word, label: str, context: Any) -> object:
        return word.text

    def imply(self, context: Any) -> object:
        raise NotImplementedError

    def options(self, context: Any) -> Sequence[str]:
        return ()


class Name(Param):
    shape = "NAME"

    def read(self, word: Word, label: str, context: Any) -> object:
        return text.name(word.text)


class Number(Param):
    least: int = 0
    most: int = limits.NUMBER
    shape = "N"

    def read(self, word: Word, label: str, context: Any) -> object:
        return text.number(word.text.removeprefix("#"), label, self.least, self.most)


class Choice(Param):
    choices: Sequence[str] = ()
    many: bool = False

    def read(self, word: Word, label: str, context: Any) -> object:
        if self.many:
            return tuple(dict.fromkeys(choose(item, self.options(context), label) for item in word.items))
        return choose(word.text, self.options(context), label)

    def options(self, context: Any) -> Sequence[str]:
        return self.choices


class Flag(Param):
    """A bare word. With `choices` it is any one of them, and the field holds that word."""

    choices: Sequence[str] = ()
    many: bool = False
    """Several can be given, and the field holds them all."""
    placement = Placement.FLAG


class Pairs(Param):
    placement = Placement.PAIRS

    def values(self, key: str, context: Any) -> Sequence[str]:
        return ()


class Words(Param):
    placement = Placement.WORDS


class RestOfLine(Param):
    placement = Placement.REST


class RestOfCommand(RestOfLine):
    """The rest of the line, where that is more of the command language rather than prose."""
