"""A MEGS sheet as the books print it: three rows of three attributes, and the powers below."""

from events.sheet import Sheet
from tracker.fight.display import Panel, SheetLayout
from tracker.systems.megs import abilities
from tracker.systems.megs.sheet import TRACKS, TYPES, current, damage

_SHOWN = (
    *(key for type in TYPES.values() for key in type),
    *(f"{track}-damage" for track in TRACKS),
    "init",
    "hp",
    "powers",
)


def _cell(sheet: Sheet, key: str) -> tuple[str, str]:
    if key not in sheet.stats:
        return key.upper(), f"-{damage(sheet, key) or ''}"
    return key.upper(), f"{current(sheet, key)}/{sheet.stats[key]}" if damage(sheet, key) else str(sheet.stats[key])


def of(sheet: Sheet) -> SheetLayout:
    grid = [[text for key in type for text in _cell(sheet, key)] for type in TYPES.values()]
    grid.append([*_cell(sheet, "init"), *_cell(sheet, "hp"), "", ""])
    powers = [(power.name, str(power.rating), power.does) for power in sheet.abilities_of(abilities.KIND)]
    return SheetLayout([Panel("", grid), Panel("Powers", powers)], _SHOWN)
