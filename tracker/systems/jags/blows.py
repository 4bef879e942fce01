"""Blows and wounds: to hit, the damage roll, and the CON roll that a wound calls for."""

from typing import NamedTuple

from events.jags import Attack, Target
from events.sheet import Sheet
from tracker.systems.jags import sheet
from tracker.systems.jags.dice import rounded


class Row(NamedTuple):
    """The lowest roll that reaches it in each column, and what it does to the base damage."""

    impact: int | None
    penetrating: int | None
    percent: int
    steps: int = 0


# Below the first row, a hit does 1 point.
_DAMAGE = (
    Row(1, 1, 10),
    Row(2, 2, 25),
    Row(4, 4, 33),
    Row(6, 6, 50),
    Row(8, 7, 100, -3),
    Row(10, 9, 100, -2),
    Row(12, 11, 100, -1),
    Row(13, 12, 100),
    Row(15, 14, 100, +1),
    Row(16, 15, 100, +2),
    Row(18, 17, 100, +3),
    Row(21, None, 150),
    Row(26, None, 175),
    Row(30, 19, 200),
    Row(None, 26, 250),
    Row(None, 31, 300),
    Row(None, 36, 400),
    Row(None, 40, 800),
)

# The lowest margin that gives each effect, and the effect below them all.
_WOUNDS = {
    "Minor": ({"nothing": 3, "stunned": 0, "dazed": -3, "unconscious": -5}, "internal damage"),
    "Major": ({"nothing": 8, "stunned": 5, "dazed": 3, "unconscious": -1, "internal damage": -3, "dying": -5}, "dead"),
    "Critical": (
        {"nothing": 10, "stunned": 7, "dazed": 5, "unconscious": 0, "internal damage": -3, "dying": -5},
        "dead",
    ),
}


def to_hit(victim: Sheet, attack: Attack) -> Target:
    agility = max(0, victim.stats.get("agi", sheet.NORMAL) - sheet.NORMAL) // (2 if attack.ranged else 1)
    return Target((attack.skill or 0) - agility, f"skill {attack.skill} − {agility} for AGI")


def damage(base: int, roll: int, *, penetrating: bool) -> int:
    """Above a base of 10 a step is a tenth of it. A row never gives less than the one before."""
    starts = ((row.penetrating if penetrating else row.impact, row) for row in _DAMAGE)
    reached = (row for start, row in starts if start is not None and roll >= start)
    return max([1, *(rounded(base * row.percent + row.steps * max(100, 10 * base), 100) for row in reached)])


def wound(dp: int, taken: int, hit: int) -> str:
    """The damage `taken` before a hit sets how large it must be for each wound."""
    third = rounded(dp, 3)
    if taken >= 2 * dp:
        sizes = {"Critical": third, "Major": 1}
    elif taken >= dp:
        sizes = {"Critical": dp, "Major": third, "Minor": 1}
    else:
        sizes = {"Critical": 2 * dp, "Major": dp, "Minor": 1 if taken >= third else third}
    return next((name for name, size in sizes.items() if hit >= max(size, 1)), "")


def wound_effect(wound: str, margin: int) -> str:
    effects, worst = _WOUNDS[wound]
    return next((effect for effect, lowest in effects.items() if margin >= lowest), worst)
