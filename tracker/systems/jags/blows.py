"""Blows and wounds: to hit, the damage roll, and the CON roll that a wound calls for."""

from bisect import bisect_right

from events.fight import Sheet
from events.jags import Attack, Target
from tracker.systems.jags import sheet
from tracker.systems.jags.dice import rounded

# Each row is a multiple of the base in hundredths, and steps added to it. The first row is always 1 point.
_LOW = ((0, 0), (10, 0), (25, 0), (33, 0), (50, 0), *((100, steps) for steps in range(-3, 4)))
_IMPACT_ROWS = (*_LOW, (150, 0), (175, 0), (200, 0))
_IMPACT_FROM = (1, 2, 4, 6, 8, 10, 12, 13, 15, 16, 18, 21, 26, 30)
_PENETRATING_ROWS = (*_LOW, (200, 0), (250, 0), (300, 0), (400, 0), (800, 0))
_PENETRATING_FROM = (1, 2, 4, 6, 7, 9, 11, 12, 14, 15, 17, 19, 26, 31, 36, 40)

WOUND_EFFECTS = ("nothing", "stunned", "dazed", "unconscious", "internal damage", "dying", "dead")
# The lowest margin that still gives each effect. Below the last comes the next effect.
WOUND_MARGINS = {"Minor": (3, 0, -3, -5), "Major": (8, 5, 3, -1, -3, -5), "Critical": (10, 7, 5, 0, -3, -5)}


def to_hit(victim: Sheet, attack: Attack) -> Target:
    agility = max(0, victim.stats.get("agi", sheet.NORMAL) - sheet.NORMAL) // (2 if attack.ranged else 1)
    return Target((attack.skill or 0) - agility, f"skill {attack.skill} − {agility} for AGI")


def damage(base: int, roll: int, *, penetrating: bool) -> int:
    """Above a base of 10 a step is a tenth of it. A row never gives less than the one before."""
    rows, starts = (_PENETRATING_ROWS, _PENETRATING_FROM) if penetrating else (_IMPACT_ROWS, _IMPACT_FROM)
    reached = rows[: bisect_right(starts, roll) + 1]
    return max(1, *(rounded(base * hundredths + steps * max(100, 10 * base), 100) for hundredths, steps in reached))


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
    return WOUND_EFFECTS[sum(margin < lowest for lowest in WOUND_MARGINS[wound])]
