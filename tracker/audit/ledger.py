"""How each number on a sheet came to be what it is."""

from collections.abc import Callable, Iterator
from typing import Any

from events.chain import CAMPAIGN
from events.fight import Sheet
from tracker.fight.sheets import Fields, Stat
from tracker.fight.system import Panel, load
from tracker.history.timeline import Timeline
from tracker.language.matching import choose


def _rows(
    timeline: Timeline, stream: int, sheet_in: Callable[[Any], Sheet | None], stats: list[Stat]
) -> Iterator[list[str]]:
    known: dict[str, int] = {}
    for record, state in timeline.walk(stream):
        sheet = sheet_in(state)
        if sheet and sheet.stats != known:
            for stat in stats:
                if (old := known.get(stat.key)) != (new := sheet.stats.get(stat.key)) and (
                    known or stat.carried or len(stats) < 3
                ):
                    was, now = ("-" if value is None else stat.show(value) for value in (old, new))
                    yield [
                        f"#{record.seq}",
                        stat.key,
                        was,
                        now,
                        record.text.partition("\n")[0] if known else "at the start",
                    ]
            known = dict(sheet.stats)


def _stats(fields: Fields, typed: str) -> list[Stat]:
    """A track's ledger takes in its damage, and so on: `body` covers `body-damage`."""
    stats = {key: field for key, field in fields.items() if isinstance(field, Stat)}
    key = typed and choose(typed, stats, "number on a sheet called")
    return [stat for stat in stats.values() if not key or key in (stat.key, stat.key.partition("-")[0])]


def ledger(timeline: Timeline, fight_id: int, name: str, stat: str = "") -> list[Panel]:
    """On the roster, and then within the fight."""
    fight, roster = timeline.fight(fight_id) if fight_id else None, timeline.campaign().roster
    combatants = {each.name: each for each in (fight.removed | fight.combatants).values()} if fight else {}
    characters = {each.name: each for each in roster.values()}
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
