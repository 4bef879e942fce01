"""A JAGS sheet, and the conditions that it can be in."""

import re
from enum import IntEnum

from events.sheet import Sheet
from tracker.sheet.fields import Field, Lasting, Stat, Text

NORMAL = 10
"""A normal person's REA and AGI, used where the sheet has none."""


class Condition(IntEnum):
    """The worst applies."""

    NONE = 0
    STUNNED = 1
    DAZED = 2
    UNCONSCIOUS = 3
    DYING = 4
    DEAD = 5


CONDITIONS = tuple(condition.name.lower() for condition in Condition)


def condition(sheet: Sheet) -> int:
    return sheet.stats.get("condition", 0)


def adp_left(sheet: Sheet) -> int:
    return max(0, sheet.stats.get("adp", 0) - sheet.stats.get("adp-damage", 0))


def has_adp_alone(sheet: Sheet) -> bool:
    """A minor foe, who takes no wounds."""
    return "dp" not in sheet.stats and bool(sheet.stats.get("adp"))


def has_lost_all_adp(sheet: Sheet) -> bool:
    return has_adp_alone(sheet) and not adp_left(sheet)


def immunities(written: str) -> list[str]:
    return [kind for kind in map(str.strip, re.split("[,;]", written.casefold())) if kind]


STAT_ROWS = (("phy", "str", "bld", "con"), ("ref", "cor", "rea", "agi"), ("int", "res", "mem", "wil"))
"""As a printed sheet has them: each primary stat, then its three secondary ones."""
_OTHER_STATS = {
    "phy": "Physique",
    "str": "Strength",
    "bld": "Build",
    "ref": "Reflexes",
    "cor": "Coordination",
    "int": "Intelligence",
    "res": "Reasoning",
    "mem": "Memory",
}

FIELDS: list[Field] = [
    Stat("dp", "Damage Points, undamaged", 1),
    Stat("adp", "Ablative Damage Points"),
    Stat("con", "Constitution", most=1000),
    Stat("wil", "Willpower", most=1000),
    Stat("rea", f"Reaction, and action points a round; by default {NORMAL}", most=1000),
    Stat("init", "the initiative number; by default REA", -1000, 1000),
    Stat("agi", "Agility; above 10 they are harder to hit, and below it easier", most=1000),
    *(Stat(key, f"{name}, for the record", most=1000) for key, name in _OTHER_STATS.items()),
    Stat("skill", "the number to hit with their usual blow", most=1000),
    Stat("base-damage", "the base damage of that blow"),
    Stat("block", "the number to block with", most=1000),
    Stat("dodge", "the number to dodge with", most=1000),
    Stat("to-be-hit", "added to hit them, in place of AGI; -1/0 gives both", -1000, 1000, second="to-be-hit-ranged"),
    Stat("to-be-hit-ranged", "the same, at range", -1000, 1000),
    Stat("armour", "comes off the damage of each blow; 3/8 gives both", second="penetration"),
    Stat("penetration", "the armour's penetration defence"),
    Stat("points", "character points that have been awarded", carried=True),
    Stat("damage", "DP lost", carried=True, wound=True),
    Stat("adp-damage", "ADP lost", carried=True, wound=True, capped_by="adp"),
    Stat("condition", "their condition", words=CONDITIONS, carried=True),
    Text("immune", "kinds of attack that do nothing, such as gas", lambda written: ", ".join(immunities(written))),
    Lasting(),
]
