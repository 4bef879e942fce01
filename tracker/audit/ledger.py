"""How each number on a sheet came to be what it is."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from events.chain import CAMPAIGN, Record
from events.sheet import Sheet
from tracker.audit.search import Search, entries
from tracker.fight.display import Panel
from tracker.fight.params import by_name
from tracker.fight.system import load
from tracker.history.timeline import Timeline
from tracker.language.matching import choose
from tracker.prose import when
from tracker.sheet.fields import Fields, Stat


def _rows(
    walk: Iterable[tuple[Record, Any]], sheet_in: Callable[[Any], Sheet | None], stats: list[Stat]
) -> Iterator[list[str]]:
    histories: dict[Stat, list[tuple[Record, int | None]]] = {stat: [] for stat in stats}
    for record, state in walk:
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


def _start_of_latest(timeline: Timeline, stream: int, name: str, latest: int) -> int:
    """Where the latest so many events about someone start, or 0 if there are no more than that."""
    about = entries(timeline, Search(fight=stream, who=name, void=False), backwards=True)
    return next((entry.record.seq for entry in islice(about, latest, None)), 0)


def ledger(timeline: Timeline, fight_id: int, name: str, stat: str = "", latest: int = 0) -> list[Panel]:
    """Within the fight, and then on the roster. With `latest`, each goes back only that many of their events."""
    fight = timeline.fight(fight_id) if fight_id else None
    roster = timeline.campaign().roster
    combatants = {each.name: each for each in (fight.removed | fight.combatants).values()} if fight else {}
    characters = by_name(roster.values(), fight)
    name = choose(name, combatants | characters, "character")
    combatant = combatants.get(name)
    character = roster.get(combatant.character) if combatant else characters[name]

    def panel(where: str, stream: int, system: str, sheet: Sheet, sheet_in: Callable[[Any], Sheet | None]) -> Panel:
        since = latest and _start_of_latest(timeline, stream, sheet.name, latest)
        rows = _rows(timeline.walk(stream, since), sheet_in, _stats(load(system).fields, stat))
        title = f"{name} {where}{when(since, f', since #{since}. `roundbook ledger` has all of it')}"
        return Panel(title, list(rows), ("event", "stat", "was", "now", "why"))

    panels = []
    if fight and combatant:
        where, who = f"in {fight.name}", combatant.id
        panels.append(panel(where, fight.id, fight.system, combatant, lambda state: state.combatants.get(who)))
    if character:
        where = "on the roster"
        panels.append(panel(where, CAMPAIGN, character.system, character, lambda state: state.roster.get(character.id)))
    return panels
