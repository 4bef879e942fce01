"""A Marvel Heroic sheet: Plot Points, stress, trauma, and a mob's dice."""

from events.sheet import Sheet
from tracker.sheet.fields import Field, Stat, Text
from tracker.systems.heroic import dice, notation
from tracker.systems.heroic.dice import RATINGS

STRESSES = ("physical", "mental", "emotional")
STANDING_ORDERS = ("never", "react", "tie", "both")


def rated(sheet: Sheet, key: str) -> int:
    """The size of a stress, trauma or mob die."""
    return dice.size_of(sheet.stats.get(key, 0))


FIELDS: list[Field] = [
    Stat("pp", "Plot Points", carried=True),
    *(Stat(kind, f"{kind} stress", words=RATINGS, carried=True, wound=True) for kind in STRESSES),
    *(Stat(f"{kind}-trauma", f"{kind} trauma", words=RATINGS, carried=True) for kind in STRESSES),
    Stat("pays", "a standing order to pay: when behind, to break a tie, or both", words=STANDING_ORDERS),
    Stat("mob", "a mob's number of Team dice", most=dice.LARGEST_POOL),
    Stat("mob-die", "the size of those dice; by default d6", words=RATINGS[:-1]),
    Text("pool", "their usual pool, such as d10 2d8", lambda written: dice.names(notation.pool(written))),
]


def mob_die(sheet: Sheet) -> int:
    return rated(sheet, "mob-die") or 6
