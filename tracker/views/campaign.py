"""Lists of what belongs to the campaign."""

from collections.abc import Iterable

from tracker.campaign.state import Campaign
from tracker.fight import sheets
from tracker.fight.display import Panel
from tracker.fight.state import Character
from tracker.fight.system import load


def open_disputes(campaign: Campaign) -> Panel:
    rows = [(f"#{each.about}", each.by, each.why) for disputes in campaign.disputes.values() for each in disputes]
    return Panel("Open disputes" if rows else "No dispute is open.", rows, ("event", "by", "why"))


def roster(characters: Iterable[Character]) -> Panel:
    rows = []
    for each in characters:
        system = load(each.system)
        written = sheets.written(each, system.fields)
        role = {True: "NPC", False: "player", None: "private"}[each.npc]
        carried = {key: written[key] for key in sheets.tallies(each, system.fields)}
        stats = ", ".join(
            f"{key} {value}" for key, value in (carried | written).items() if key not in ("name", "side", "npc")
        )
        rows.append((each.name, system.title, each.side, role, stats))
    return Panel("" if rows else "The roster is empty.", rows, ("name", "game", "side", "role", "sheet"))
