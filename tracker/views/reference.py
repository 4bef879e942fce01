"""Help on verbs, stats and house rules, from their definitions."""

from collections.abc import Iterable, Iterator
from typing import Any

from tracker.campaign.decider import CAMPAIGN_DECIDER
from tracker.fight.display import Panel
from tracker.fight.state import Fight
from tracker.fight.system import System, load, system_names
from tracker.fight.verbs.general import GENERAL
from tracker.language.params import Placement
from tracker.language.verbs import Command, Slot, Verb, describe, typeable
from tracker.prose import when
from tracker.session import HISTORY_COMMANDS


def word_of(slot: Slot) -> str:
    return ", ".join(slot.flags) if slot.param.placement is Placement.FLAG else slot.usage.strip("[]")


def example(verb: Verb, system: System[Any] | None, name: str) -> str:
    """The core's examples leave the game open."""
    house_rule = (
        f"{system.house_rules[0].key}={system.house_rules[0].choices[1]}"
        if system and system.house_rules
        else "KEY=VALUE"
    )
    return verb.command.example.replace("SYSTEM", name).replace("KEY=VALUE", house_rule)


def of_verb(verb: Verb, fight: Fight | None = None) -> list[Panel]:
    name = fight.system if fight else system_names()[0]
    about = [(paragraph.replace("\n", " "),) for paragraph in verb.help.split("\n\n")]
    words = [
        (slot.usage.strip("[]")[:24], slot.param.help + when(len(slot.flags) > 1, f": {word_of(slot)}"))
        for slot in verb.slots
    ]
    return [Panel(verb.usage, [*about, (f"Example: {example(verb, load(name), name)}",)]), Panel("", words)]


def of_verbs(title: str, commands: Iterable[type[Command]]) -> Panel:
    return Panel(
        title,
        [(verb.name, verb.command.key[:3], verb.summary) for verb in map(describe, commands)],
        ("verb", "key", ""),
    )


def of_stats(system: System[Any]) -> Panel:
    return Panel(f"{system.title} sheets", [(key, field.help) for key, field in system.fields.items()])


def groups() -> Iterator[tuple[str, System[Any] | None, list[type[Command]]]]:
    yield "Any fight", None, [*typeable(GENERAL).values()]
    yield "History", None, [*HISTORY_COMMANDS]
    yield "The campaign", None, [*CAMPAIGN_DECIDER.verbs.values()]
    for system in map(load, system_names()):
        yield system.title, system, [each for each in system.verbs.values() if each not in GENERAL]
