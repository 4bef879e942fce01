"""A JAGS sheet as the books print it: three rows of four stats, then Damage Points."""

from events.sheet import Sheet
from tracker.fight.display import Panel, SheetLayout
from tracker.systems.jags.sheet import STAT_ROWS

_POOLS = {"dp": "damage", "adp": "adp-damage"}
"""Each with the stat that counts what it has lost."""


def of(sheet: Sheet) -> SheetLayout:
    stats = sheet.stats
    grid = [[text for key in keys for text in (key.upper(), str(stats.get(key, "-")))] for keys in STAT_ROWS]
    pools = {key: lost for key, lost in _POOLS.items() if key in stats}
    left = [f"{key.upper()} {stats[key] - stats.get(lost, 0)}/{stats[key]}" for key, lost in pools.items()]
    shown = (*(key for keys in STAT_ROWS for key in keys), *pools, *pools.values())
    return SheetLayout([Panel("", grid, tight=True), Panel("", [left] if left else [])], shown)
