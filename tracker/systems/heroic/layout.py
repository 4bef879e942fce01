"""A Marvel Heroic sheet as a datafile: Affiliations, Distinctions, each Power Set, and Specialties."""

from events.sheet import Sheet
from tracker.fight.display import Panel, SheetLayout
from tracker.systems.heroic import abilities, dice


def of(sheet: Sheet) -> SheetLayout:
    panels = []
    for group, traits in abilities.by_group(sheet.abilities_of(abilities.KIND)).items():
        panels.append(
            Panel(group or "Traits", [[", ".join(f"{each.name} {dice.grouped(each.dice)}" for each in traits)]])
        )
    return SheetLayout(panels, ("traits",))
