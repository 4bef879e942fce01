"""A sheet as its game lays it out, with whatever else is on it below."""

from collections.abc import Iterable

from events.sheet import Sheet
from tracker.fight.display import Panel
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.sheet.edits import as_text
from tracker.sheet.fields import FLAGS, WORDS, WORDS_BREAK
from tracker.views import rows
from tracker.views.rows import Row, row


def _role(sheet: Sheet) -> list[str]:
    whose = {True: "NPC", False: "", None: "private"}[sheet.npc]
    return [word for word in (sheet.side, whose, *(flag for flag in FLAGS[1:] if getattr(sheet, flag))) if word]


def sheet_rows(sheet: Sheet, fight: Fight, states: Iterable[str] = ()) -> list[Row]:
    """`states` are what a fight has put on them, such as effects."""
    system = system_of(fight)
    layout = system.presenter.sheet(sheet, fight)
    shown = {"name", "side", WORDS, *FLAGS, *layout.keys}
    others = [(key, value) for key, value in as_text(sheet, system.fields).items() if key not in shown]
    heading = Row(((sheet.name, "accent"), ("".join(f" · {word}" for word in _role(sheet)), "dim")))
    panels: list[Panel] = [panel for panel in layout.panels if panel.rows]
    return [
        heading,
        *(each for panel in panels for each in rows.of_panel(panel)),
        *(Row(((f"{key}: ", "dim"), (value, ""))) for key, value in others),
        *(row(state, "warn") for state in states),
        *([row("Also written, and not played unless it is above:", "accent")] if WORDS in sheet.texts else []),
        *(row(line, "dim") for line in sheet.texts.get(WORDS, "").split(WORDS_BREAK) if line),
    ]
