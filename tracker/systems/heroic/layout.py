"""A Marvel Heroic sheet as a datafile: Affiliations, Distinctions, each Power Set, and Specialties."""

from events.sheet import Ability, Sheet
from tracker.fight.display import Panel, SheetLayout
from tracker.fight.state import Fight
from tracker.prose import when
from tracker.systems.heroic import abilities, dice
from tracker.systems.heroic.sfx import steps_of


def _sfx(ability: Ability, fight: Fight) -> str:
    is_known = steps_of(ability, fight)
    return abilities.write_one(ability) + when(not is_known, " [unknown]")


def of(sheet: Sheet, fight: Fight) -> SheetLayout:
    panels = []
    for group, members in abilities.by_group(sheet.abilities_of(abilities.KIND)).items():
        lines = {
            "": [f"{each.name} {dice.grouped(each.dice)}" for each in members if each.dice],
            "SFX: ": [_sfx(each, fight) for each in members if each.does == abilities.SFX],
            "Limit: ": [each.name for each in members if each.does == abilities.LIMIT],
        }
        panels.append(
            Panel(group or "Traits", [[f" {label}{', '.join(each)}"] for label, each in lines.items() if each])
        )
    return SheetLayout(panels, ("traits",))
