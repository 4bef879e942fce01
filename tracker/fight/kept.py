"""Attacks kept by name, on a sheet or for the whole fight: a verb's options, written once."""

import re
from collections.abc import Iterable, Iterator, Sequence

from events.names import same_name
from events.refusal import Refusal
from tracker import prose, text
from tracker.fight.scope import Scope
from tracker.language import parser
from tracker.language.params import Name
from tracker.language.verbs import Command, describe
from tracker.sheet.fields import Text

SECTION = "attack"
_ENTRY = re.compile(r'(?:"[^"]*"|[^;\n])+')


class Kept(Name):
    """The `use=` of a verb whose options can be kept."""

    help: str = "a kept attack, whose options apply unless given here"

    def options(self, scope: Scope) -> Sequence[str]:
        return list(available(scope, scope.fight.combatants))


def entries(written: str) -> dict[str, str]:
    return dict(_pairs(written))


def _pairs(written: str) -> Iterator[tuple[str, str]]:
    for entry in filter(str.strip, _ENTRY.findall(written)):
        name, colon, options = entry.partition(":")
        if not colon:
            raise Refusal(f"A kept attack reads NAME: OPTIONS, with ; between two, not {prose.shown(entry)}.")
        yield text.name(name), options.strip()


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
        text.refuse_repeats((name for name, _ in _pairs(written)), "kept attacks")
        kept = entries(written)
        for options in kept.values():
            check(options, commands)
        return write(kept)

    return Text("attacks", "kept attacks, as NAME: OPTIONS with ; between two", tidy)


def available(scope: Scope, who: Iterable[int]) -> dict[str, str]:
    kept = dict(scope.fight.settings.get(SECTION, {}))
    for one in who:
        for name, options in entries(scope.fight.sheet(one).texts.get("attacks", "")).items():
            kept[same_name(name, kept) or name] = options
    return kept
