"""The tables behind a save. No rulebook prints ours, so a GM with the book can replace each of them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from events.fight import Setting
from events.refusal import Refusal
from tracker import limits, text
from tracker.fight.state import Fight
from tracker.language.matching import pick
from tracker.systems.jags.sheet import Condition

LEVELS = ("No Effect", "Minor", "Standard", "Major", "Critical", "Catastrophic")
CLASSES = ("A+", "A", "B+", "B", "C+", "C", "D+", "D")
TABLES, LISTS = "table", "effect list"
_CONDITIONS = {"S": Condition.STUNNED, "D": Condition.DAZED, "U": Condition.UNCONSCIOUS, "X": Condition.DYING}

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
    grade: Literal["", "A+", "A", "B+", "B", "C+", "C", "D+", "D"] = msgspec.field(default="", name="class")


class TablesFile(Struct, frozen=True, forbid_unknown_fields=True):
    band: tuple[Band, ...] = ()
    intensity: Intensity | None = None
    lists: dict[str, EffectList] = {}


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


def lists(fight: Fight) -> dict[str, EffectList]:
    return PUBLISHED_LISTS | {
        name: _decoded(stored, EffectList) for name, stored in fight.settings.get(LISTS, {}).items()
    }


def condition_of(effect: str) -> tuple[Condition, int] | None:
    """An entry's condition, and its modifier to recover."""
    match = re.fullmatch(r"([SUX])|(D)(?:[-−]([0-9]{1,2}))?", effect.upper())
    return (_CONDITIONS[match[1] or match[2]], -int(match[3] or 0)) if match else None


def damage_of(effect: str) -> int:
    match = re.fullmatch(r"([0-9]{1,12})(?: ?(?:damage|dp|points))?", effect.lower())
    return int(match[1]) if match else 0


def checked(entries: Sequence[str | int], what: str = "An effect list") -> tuple[str, ...]:
    if len(entries) not in (1, len(LEVELS)):
        raise Refusal(f"{what} has one entry or six, not {len(entries)}. Like this: effects=-,S,S,S,D,D-2")
    tidy = [" ".join(text.clean(str(entry)).split()) for entry in entries]
    limits.within(max(map(len, tidy)), 200, "characters in an effect")
    if not all(tidy):
        raise Refusal(f"{what} has an empty entry. Write - for no effect.")
    return tuple("-" if entry.upper() == "N/A" else entry.upper() if condition_of(entry) else entry for entry in tidy)


def effects_of(fight: Fight, typed: Sequence[str]) -> tuple[tuple[str, ...], str]:
    """The entries that `effects=` stands for, and the list's name if it has one."""
    word = typed[0]
    known = {name.casefold(): name for name in lists(fight)}
    if len(typed) > 1 or (word.casefold() not in known and (condition_of(word) or damage_of(word) or " " in word)):
        return checked(typed), ""
    name = pick(word, {name: name for name in known.values()}, "effect list")
    return checked(lists(fight)[name].effects), name


def _check_spans(rows: Sequence[Span], table: str, lowest: int | None) -> None:
    ordered = sorted(enumerate(rows, 1), key=lambda pair: -limits.NUMBER - 1 if pair[1].low is None else pair[1].low)
    for number, row in ordered:
        if row.low is not None and row.high is not None and row.low > row.high:
            raise Refusal(f"{table} row {number} runs backwards: `from` is the lower number.")
    for (number, row), (following, above) in pairwise(ordered):
        if row.high is None or above.low is None or above.low <= row.high:
            raise Refusal(f"{table} rows {number} ({row}) and {following} ({above}) overlap.")
        if above.low > row.high + 1:
            raise Refusal(f"{table} rows {number} ({row}) and {following} ({above}) leave a gap at {row.high + 1}.")
    if not ordered or ordered[-1][1].high is not None:
        raise Refusal(f"{table} has a gap at the top. Leave `to` out of its highest row.")
    number, first = ordered[0]
    if first.low is not None and (lowest is None or first.low > lowest):
        raise Refusal(f"{table} has a gap below row {number} ({first}). Leave `from` out of that row.")


def _folded(value: object, depth: int = 0) -> object:
    """Keys in any letter case, except that the names of lists stay as written."""
    if isinstance(value, dict):
        return {
            key if depth == 1 and isinstance(each, dict) else key.casefold(): _folded(each, depth + 1)
            for key, each in value.items()
        }
    return [_folded(each, depth + 1) for each in value] if isinstance(value, list) else value


def _setting(section: str, key: str, table: object) -> Setting:
    return Setting(section, key, msgspec.json.encode(table).decode())


def list_setting(name: str, effects: EffectList) -> Setting:
    return _setting(
        LISTS, text.name(name), EffectList(checked(effects.effects, f"The list {text.shown(name)}"), effects.grade)
    )


def read(content: str) -> list[Setting]:
    """A TOML file of tables, as the settings that go into the log."""
    try:
        file = msgspec.convert(_folded(text.toml(content)), TablesFile, strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refusal(f"The tables cannot be read: {text.shown(str(error), 200)[1:-1]}.") from error
    settings = [list_setting(name, effects) for name, effects in file.lists.items()]
    if file.band:
        rows = [
            Band(pick(row.level, dict(zip(LEVELS, LEVELS, strict=True)), "level"), low=row.low, high=row.high)
            for row in file.band
        ]
        _check_spans(rows, "band", None)
        settings.append(_setting(TABLES, "bands", rows))
    if file.intensity:
        _check_spans(file.intensity.scale, "intensity.scale", 1)
        settings.append(_setting(TABLES, "intensity", file.intensity))
    if not settings:
        raise Refusal("The file holds no [[band]], [intensity] or [lists.NAME].")
    return settings
