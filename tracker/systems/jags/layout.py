"""A JAGS sheet as the books print it: three rows of four stats, then Damage Points, defences and attacks."""

from itertools import chain

from events.sheet import Sheet
from tracker.fight import kept_attacks
from tracker.fight.display import Panel, SheetLayout
from tracker.systems.jags.narration import wound_sizes
from tracker.systems.jags.sheet import STAT_ROWS

_POOLS = {"dp": "damage", "adp": "adp-damage"}
"""Each with the stat that counts what it has lost."""


_PAIRS = {"To Be Hit": ("to-be-hit", "to-be-hit-ranged"), "Armor": ("armour", "penetration")}
_SKILLS = {"To Hit": "skill", "Block": "block", "Dodge": "dodge"}


def _points(sheet: Sheet) -> list[str]:
    stats = sheet.stats
    left = [
        f"{key.upper()} {stats[key] - stats.get(lost, 0)}/{stats[key]}" for key, lost in _POOLS.items() if key in stats
    ]
    return [*left, wound_sizes(stats["dp"], stats.get("damage", 0))] if "dp" in stats else left


def _in_combat(sheet: Sheet) -> list[str]:
    stats = sheet.stats
    skills = [f"{label} {stats[key]}-" for label, key in _SKILLS.items() if key in stats]
    pairs = {label: "/".join(str(stats.get(key, "-")) for key in keys) for label, keys in _PAIRS.items()}
    return [*skills, *(f"{label} {both}" for label, both in pairs.items() if both != "-/-")]


def of(sheet: Sheet) -> SheetLayout:
    grid = [[text for key in keys for text in (key.upper(), str(sheet.stats.get(key, "-")))] for keys in STAT_ROWS]
    lines = [["  ".join(parts)] for parts in (_points(sheet), _in_combat(sheet)) if parts]
    attacks = [(each.name, each.words) for each in sheet.abilities_of(kept_attacks.KIND)]
    pools = (each for key, lost in _POOLS.items() if key in sheet.stats for each in (key, lost))
    shown = (*chain(*STAT_ROWS, *_PAIRS.values()), *pools, *_SKILLS.values(), "attacks")
    return SheetLayout([Panel("", grid, tight=True), Panel("", lines), Panel("", attacks)], shown)
