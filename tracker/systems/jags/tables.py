"""The numbers that are ruled or recalled. A GM with the book can replace each of them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from events.names import same_name
from events.refusal import Refusal
from tracker import limits, text
from tracker.fight.state import Fight
from tracker.language.matching import choose
from tracker.systems.jags import entries

LEVELS = ("No Effect", "Minor", "Standard", "Major", "Critical", "Catastrophic")
Grade = Literal["A+", "A", "B+", "B", "C+", "C", "D+", "D"]
CLASSES = get_args(Grade)
TABLES, LISTS = "table", "effect list"
_LETTER = re.compile(r"(?i)[SUX]|D(?:[-−][0-9]{1,2})?")

Whole = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]


class Span(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    """A row of a table. An end that is left out is open."""

    low: Whole | None = msgspec.field(default=None, name="from")
    high: Whole | None = msgspec.field(default=None, name="to")

    def __contains__(self, value: int) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return f"{self.high} or less" if self.low is None else f"{self.low} or more"
        return f"{self.low} to {self.high}"


class Band(Span, frozen=True):
    level: str


class Scale(Span, frozen=True):
    divisor: Positive
    per: Positive | None = None
    """With this, the divisor counts once for each `per` points or part of it."""


class Intensity(Struct, frozen=True, forbid_unknown_fields=True):
    scale: tuple[Scale, ...]
    cap: Whole | None = None


class EffectList(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    effects: tuple[str | int, ...]
    grade: Literal["", Grade] = msgspec.field(default="", name="class")


class Blows(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    short_action: Positive = 3
    """Its REA, which a block or a dodge costs too."""
    penetrates_by: Whole = 4
    """The margin of a hit that can get through a penetration defence."""


RECALLED_BLOWS = Blows()
OUR_BANDS = tuple(
    Band(level, low=low, high=high)
    for level, low, high in zip(LEVELS, (5, 0, -3, -6, -9, None), (None, 4, -1, -4, -7, -10), strict=True)
)
OUR_INTENSITY = Intensity(
    (Scale(1, high=20), Scale(5, low=21, high=100), Scale(10, low=101, high=200), Scale(25, 500, low=201)), cap=25
)
PUBLISHED_LISTS = {
    "stun-beam": EffectList(("-", "S", "S", "S", "D", "D-2"), "C"),
    "daze-beam": EffectList(("-", "D", "D", "D", "D-2", "U"), "C+"),
}

T = TypeVar("T")


@lru_cache(64)
def _decoded(stored: str, kind: type[T]) -> T:
    return msgspec.json.decode(stored, type=kind)


def bands(fight: Fight) -> tuple[Band, ...]:
    stored = fight.settings.get(TABLES, {}).get("bands")
    return _decoded(stored, tuple[Band, ...]) if stored else OUR_BANDS


def intensity(fight: Fight) -> Intensity:
    stored = fight.settings.get(TABLES, {}).get("intensity")
    return _decoded(stored, Intensity) if stored else OUR_INTENSITY


def blows(fight: Fight) -> Blows:
    stored = fight.settings.get(TABLES, {}).get("blows")
    return _decoded(stored, Blows) if stored else RECALLED_BLOWS


def lists(fight: Fight) -> dict[str, EffectList]:
    known = dict(PUBLISHED_LISTS)
    for name, stored in fight.settings.get(LISTS, {}).items():
        known.pop(same_name(name, known) or name, None)
        known[name] = _decoded(stored, EffectList)
    return known


def checked(written: Sequence[str | int], what: str = "An effect list") -> tuple[str, ...]:
    """The books print five entries, and leave out No Effect."""
    if len(written) not in (1, len(LEVELS) - 1, len(LEVELS)):
        raise Refusal(f"{what} has one entry, five or six, not {len(written)}. Like this: effects=-,S,S,S,D,D-2")
    tidy = [" ".join(text.clean(str(entry)).split()) for entry in written]
    limits.within(max(map(len, tidy)), 200, "characters in an effect")
    if not all(tidy):
        raise Refusal(f"{what} has an empty entry. Write - for no effect.")
    from_no_effect = [entries.NOTHING, *tidy] if len(tidy) == len(LEVELS) - 1 else tidy
    return tuple(map(_as_kept, from_no_effect))


def _as_kept(entry: str) -> str:
    if entry.upper() == "N/A":
        return entries.NOTHING
    return entry.upper() if _LETTER.fullmatch(entry) else entry


def effects_of(fight: Fight, typed: Sequence[str]) -> tuple[tuple[str, ...], str]:
    """The entries that `effects=` stands for, and the list's name if it has one. One plain word names a list."""
    word = typed[0]
    known = lists(fight)
    entry = entries.read(word)
    is_an_entry = " " in word or entry.condition or entry.damage or entry.helpless
    if len(typed) > 1 or (is_an_entry and not same_name(word, known)):
        return checked(typed), ""
    name = choose(word, known, "effect list")
    return checked(known[name].effects), name
