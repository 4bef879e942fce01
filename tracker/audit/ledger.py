"""How each number on a sheet came to be what it is."""

from collections.abc import Callable, Iterator
from typing import Any

from events.chain import CAMPAIGN, Record
from events.fight import Sheet
from tracker.fight.display import Panel
from tracker.fight.names import by_name
from tracker.fight.sheets import Fields, Stat
from tracker.fight.system import load
from tracker.history.timeline import Timeline
from tracker.language.matching import choose


def _rows(
    timeline: Timeline, stream: int, sheet_in: Callable[[Any], Sheet | None], stats: list[Stat]
) -> Iterator[list[str]]:
    histories: dict[Stat, list[tuple[Record, int | None]]] = {stat: [] for stat in stats}
    for record, state in timeline.walk(stream):
        if sheet := sheet_in(state):
            for stat, history in histories.items():
                if not history or history[-1][1] != sheet.stats.get(stat.key):
                    history.append((record, sheet.stats.get(stat.key)))
    # Of a whole sheet, only the numbers that moved are worth the room.
    moved = {stat: history for stat, history in histories.items() if len(history) > 1} or histories
    for stat, history in moved.items():
        was = "-"
        for record, value in history:
            now = "-" if value is None else stat.show(value)
            if now != was:
                why = "at the start" if record is history[0][0] else record.headline
                yield [f"#{record.seq}", stat.key, was, now, why]
            was = now


def _stats(fields: Fields, typed: str) -> list[Stat]:
    """A track's ledger takes in its damage, and so on: `body` covers `body-damage`."""
    stats = {key: field for key, field in fields.items() if isinstance(field, Stat)}
    key = typed and choose(typed, stats, "number on a sheet called")
    return [stat for stat in stats.values() if not key or key in (stat.key, stat.key.partition("-")[0])]


def ledger(timeline: Timeline, fight_id: int, name: str, stat: str = "") -> list[Panel]:
    """On the roster, and then within the fight."""
    fight = timeline.fight(fight_id) if fight_id else None
    roster = timeline.campaign().roster
    combatants = {each.name: each for each in (fight.removed | fight.combatants).values()} if fight else {}
    characters = by_name(roster.values(), fight)
    name = choose(name, combatants | characters, "character")
    combatant = combatants.get(name)
    character = roster.get(combatant.character) if combatant else characters[name]
    header, panels = ("event", "stat", "was", "now", "why"), []
    if character:
        rows = _rows(
            timeline,
            CAMPAIGN,
            lambda state: state.roster.get(character.id),
            _stats(load(character.system).fields, stat),
        )
        panels.append(Panel(f"{name} on the roster", list(rows), header))
    if fight and combatant:
        rows = _rows(
            timeline,
            fight.id,
            lambda state: state.combatants.get(combatant.id),
            _stats(load(fight.system).fields, stat),
        )
        panels.append(Panel(f"{name} in {fight.name}", list(rows), header))
    return panels
