"""Attacks kept by name, on a sheet or for the whole fight: a verb's options, written once."""

import re
from collections.abc import Iterable, Sequence

from events.refusal import Refusal
from tracker import prose, text
from tracker.fight.scope import Scope
from tracker.fight.sheets import Text
from tracker.language import parser
from tracker.language.params import Name
from tracker.language.verbs import Command, describe

SECTION = "attack"
_ENTRY = re.compile(r'(?:"[^"]*"|[^;\n])+')


class Kept(Name):
    """The `use=` of a verb whose options can be kept."""

    help: str = "a kept attack, whose options apply unless given here"

    def options(self, scope: Scope) -> Sequence[str]:
        return list(available(scope, scope.fight.combatants))


def entries(written: str) -> dict[str, str]:
    kept = {}
    for entry in filter(str.strip, _ENTRY.findall(written)):
        name, colon, options = entry.partition(":")
        if not colon:
            raise Refusal(f"A kept attack reads NAME: OPTIONS, with ; between two, not {prose.shown(entry)}.")
        kept[text.name(name)] = options.strip()
    return kept


def write(kept: dict[str, str]) -> str:
    return "; ".join(f"{name}: {options}" for name, options in kept.items())


def check(options: str, commands: Iterable[type[Command]]) -> None:
    """Refuse options that none of these verbs would take."""
    refusals = []
    for verb in map(describe, commands):
        if "use" in verb.keyed:
            try:
                parser.read(verb, options, Scope(None), options_only=True)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return
    raise refusals[0]


def field(*commands: type[Command]) -> Text:
    def tidy(written: str) -> str:
        kept = entries(written)
        for options in kept.values():
            check(options, commands)
        return write(kept)

    return Text("attacks", "kept attacks, as NAME: OPTIONS with ; between two", tidy)


def available(scope: Scope, who: Iterable[int]) -> dict[str, str]:
    kept = dict(scope.fight.settings.get(SECTION, {}))
    for one in who:
        kept |= entries(scope.fight.sheet(one).texts.get("attacks", ""))
    return kept
