"""Help on verbs, stats and house rules, from their definitions."""

from collections.abc import Iterable, Iterator
from typing import Any

from tracker.campaign.decider import CAMPAIGN_DECIDER
from tracker.fight.state import Fight
from tracker.fight.system import Panel, System, load, system_names
from tracker.fight.verbs.general import GENERAL
from tracker.language.params import Form
from tracker.language.verbs import Command, Slot, Verb, describe, typeable
from tracker.session import PROCEDURES


def _word(slot: Slot) -> str:
    return ", ".join(slot.flags) if slot.param.form is Form.FLAG else slot.usage.strip("[]")


def example(verb: Verb, system: System[Any] | None, name: str) -> str:
    """The core's examples leave the game open."""
    switch = f"{system.switches[0].key}={system.switches[0].choices[1]}" if system and system.switches else "KEY=VALUE"
    return verb.command.example.replace("SYSTEM", name).replace("KEY=VALUE", switch)


def of_verb(verb: Verb, fight: Fight | None = None) -> list[Panel]:
    name = fight.system if fight else system_names()[0]
    about = [(paragraph.replace("\n", " "),) for paragraph in verb.help.split("\n\n")]
    words = [
        (slot.usage.strip("[]")[:24], slot.param.help + f": {_word(slot)}" * (len(slot.flags) > 1))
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
    yield "History", None, [*PROCEDURES]
    yield "The campaign", None, [*CAMPAIGN_DECIDER.verbs.values()]
    for system in map(load, system_names()):
        yield system.title, system, [each for each in system.verbs.values() if each not in GENERAL]


def markdown() -> str:
    def table(header: str, rows: Iterable[tuple[str, str]]) -> list[str]:
        cells = ([cell.replace("|", "\\|") for cell in row] for row in rows)
        body = [f"| `{word}` | {meaning} |" for word, meaning in cells]
        return [f"| {header} | Meaning |", "|---|---|", *body, ""] if body else []

    lines = []
    for title, system, commands in groups():
        lines += [f"## {title}", ""]
        for verb in map(describe, commands):
            lines += [
                f"### {verb.name}",
                "",
                f"`{verb.usage}`",
                "",
                verb.help,
                "",
                f"Example: `{verb.command.example}`",
                "",
            ]
            lines += table("Word", ((_word(slot), slot.param.help) for slot in verb.slots))
        if system:
            lines += [f"### {title} sheets and house rules", ""]
            lines += table("Stat", ((key, field.help) for key, field in system.fields.items()))
            lines += table(
                "House rule", ((f"{each.key}={'|'.join(each.choices)}", each.help) for each in system.switches)
            )
    return "\n".join(lines)
