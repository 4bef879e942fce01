"""Lists of what belongs to the campaign."""

from collections.abc import Iterable, Iterator

from tracker.campaign.state import Campaign
from tracker.fight.display import Panel
from tracker.fight.house_rule import HouseRule
from tracker.fight.state import Character, Fight
from tracker.fight.system import load, system_names
from tracker.prose import when
from tracker.sheet.edits import as_text
from tracker.sheet.tallies import tallies_of
from tracker.views.rows import Row, row


def open_disputes(campaign: Campaign) -> Panel:
    rows = [(f"#{each.about}", each.by, each.why) for disputes in campaign.disputes.values() for each in disputes]
    return Panel("Open disputes" if rows else "No dispute is open.", rows, ("event", "by", "why"))


def roster(characters: Iterable[Character]) -> Panel:
    rows = []
    for each in characters:
        system = load(each.system)
        written = as_text(each, system.fields)
        role = {True: "NPC", False: "player", None: "private"}[each.npc]
        carried = {key: written[key] for key in tallies_of(each, system.fields) if key in written}
        stats = ", ".join(
            f"{key} {value}" for key, value in (carried | written).items() if key not in ("name", "side", "npc")
        )
        rows.append((each.name, system.title, each.side, role, stats))
    return Panel("" if rows else "The roster is empty.", rows, ("name", "game", "side", "role", "sheet"))


def house_rules(campaign: Campaign, fight: Fight | None) -> Iterator[Row]:
    """Every game's house rules. The current fight's come first, and only they can be chosen."""
    for name in sorted(system_names(), key=lambda name: not fight or name != fight.system):
        system, playing = load(name), fight if fight and fight.system == name else None
        defaults = {
            each.key: each.value for each in campaign.defaults.get(name, ()) if each.section == HouseRule.SECTION
        }
        yield row(system.title + when(not system.house_rules, ": no switches"), "accent")
        for house_rule in system.house_rules:
            default, value = defaults.get(house_rule.key, house_rule.choices[0]), house_rule.key if playing else None
            now = house_rule(playing) if playing else default
            choices = " ".join(f"[{each}]" if each == now else each for each in house_rule.choices)
            yield Row(((f"  {house_rule.key}: ", "strong"), (choices, ""), (f"  default {default}", "dim")), value)
            yield row(f"    {house_rule.help}", "dim", value, 4)
