"""A Marvel Heroic sheet: Plot Points, stress, trauma and traits."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from events.names import name_key
from events.refusal import Refusal
from events.sheet import Sheet
from tracker import prose, text
from tracker.prose import when
from tracker.sheet.fields import Stat, Text
from tracker.systems.heroic import dice, notation
from tracker.systems.heroic.dice import RATINGS

STRESSES = ("physical", "mental", "emotional")
STANDING_ORDERS = ("never", "react", "tie", "both")
_AFFILIATIONS = ("solo", "buddy", "team")
_TRAIT = re.compile(r"(?i)(.{1,60}?)[ :=(-]{1,5}([0-9]?d[0-9]{1,3})\)?")


class Trait(NamedTuple):
    name: str
    dice: tuple[int, ...]
    group: str = ""
    """A pool takes one trait of each group for free."""


@lru_cache(256)
def read_traits(written: str) -> dict[str, Trait]:
    return {trait.name: trait for trait in _each_trait(written)}


def _each_trait(written: str) -> Iterator[Trait]:
    for part in filter(str.strip, re.split(r"[;\n]", written)):
        heading = re.match(r"(?i)([^:,]{1,60}):(?! *[0-9]?d[0-9])", part)
        for entry in filter(None, map(str.strip, part[heading.end() if heading else 0 :].split(","))):
            if not (match := _TRAIT.fullmatch(entry)):
                raise Refusal(
                    f"Traits read like Solo d10, Team d6; Distinction: Hothead d8. {prose.shown(entry)} has no die."
                )
            name = text.name(match[1])
            group = text.name(heading[1]) if heading else when(name_key(name) in _AFFILIATIONS, "Affiliation")
            yield Trait(name, notation.pool(match[2]), group)


def _write_traits(written: str) -> str:
    text.refuse_repeats((trait.name for trait in _each_trait(written)), "traits")
    groups: dict[str, list[str]] = {}
    for trait in read_traits(written).values():
        groups.setdefault(trait.group, []).append(f"{trait.name} {dice.grouped(trait.dice)}")
    return "; ".join(f"{group}{when(group, ': ')}{', '.join(traits)}" for group, traits in groups.items())


def rated(sheet: Sheet, key: str) -> int:
    """The size of a stress, trauma or mob die."""
    return dice.size_of(sheet.stats.get(key, 0))


FIELDS: list[Stat | Text] = [
    Stat("pp", "Plot Points", carried=True),
    *(Stat(kind, f"{kind} stress", words=RATINGS, carried=True, wound=True) for kind in STRESSES),
    *(Stat(f"{kind}-trauma", f"{kind} trauma", words=RATINGS, carried=True) for kind in STRESSES),
    Stat("pays", "a standing order to pay: when behind, to break a tie, or both", words=STANDING_ORDERS),
    Stat("mob", "a mob's number of Team dice", most=dice.LARGEST_POOL),
    Stat("mob-die", "the size of those dice; by default d6", words=RATINGS[:-1]),
    Text("pool", "their usual pool, such as d10 2d8", lambda written: dice.names(notation.pool(written))),
    Text("traits", "such as Solo d10, Team d6; Distinction: Hothead d8; Speed: Reflexes d8", _write_traits),
]


def mob_die(sheet: Sheet) -> int:
    return rated(sheet, "mob-die") or 6
