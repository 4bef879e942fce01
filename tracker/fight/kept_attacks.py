"""Attacks kept by name, on a sheet or for the whole fight: a verb's options, written once."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import cast

from events.base import Id
from events.names import same_name
from events.refusal import Refusal
from events.sheet import Ability, Options
from tracker import prose, text
from tracker.fight.parse_context import ParseContext
from tracker.language import parser
from tracker.language.params import Name
from tracker.language.verbs import Command, Verb, describe
from tracker.sheet.fields import Abilities

KIND = "attack"
"""Of ability on a sheet, and of setting in a fight."""
_ENTRY = re.compile(r'(?:"[^"]*"|[^;\n])+')


class KeptAttackName(Name):
    """The `use=` of a verb whose options can be kept."""

    help: str = "a kept attack, whose options apply unless given here"

    def options(self, context: ParseContext) -> Sequence[str]:
        return list(available(context, context.fight.combatants))


def _verbs_with_use(commands: Iterable[type[Command]]) -> list[Verb]:
    return [verb for verb in map(describe, commands) if "use" in verb.keyed]


def _read_options(verb: Verb, words: str) -> Options:
    return cast(Options, parser.read(verb, words, ParseContext(None), options_only=True))


def as_ability(name: str, words: str, commands: Iterable[type[Command]]) -> Ability:
    """With the options for each verb that takes these words, which may be none."""
    options = {}
    for verb in _verbs_with_use(commands):
        with suppress(Refusal):
            options[verb.name] = _read_options(verb, words)
    return Ability(KIND, name, options=options, words=words)


def read(name: str, words: str, commands: Sequence[type[Command]]) -> Ability:
    """The same, but it refuses words that no verb takes."""
    verbs, attack = _verbs_with_use(commands), as_ability(name, words, commands)
    if not verbs:
        raise Refusal("No verb of this game takes a kept attack.")
    if not attack.options:
        _read_options(verbs[0], words)  # Raises the reason.
    if any("use" in options for options in attack.options.values()):
        raise Refusal("A kept attack cannot use another. Write its options out.")
    return attack


def options_for(attack: Ability, verb: Verb) -> Options:
    if verb.name in attack.options:
        return attack.options[verb.name]
    return _read_options(verb, attack.words)  # Raises the reason that this verb cannot take it.


def write(attacks: Iterable[Ability]) -> str:
    return "; ".join(f"{attack.name}: {attack.words}" for attack in attacks)


def field(*commands: type[Command]) -> Abilities:
    """The `attacks` of a sheet, for a game in which these verbs take `use=`."""

    def read_entry(entry: str) -> Ability:
        name, colon, words = entry.partition(":")
        if not colon:
            raise Refusal(f"A kept attack reads NAME: OPTIONS, with ; between two, not {prose.shown(entry)}.")
        return read(text.name(name), words.strip(), commands)

    def read_all(written: str) -> list[Ability]:
        return [read_entry(entry) for entry in _ENTRY.findall(written) if entry.strip()]

    return Abilities("attacks", "kept attacks, as NAME: OPTIONS with ; between two", KIND, read_all, write)


def available(context: ParseContext, who: Iterable[Id]) -> dict[str, Ability]:
    """The fight's and theirs, by name. One on a sheet takes the place of the fight's."""
    for_anyone = context.fight.settings.get(KIND, {}).items()
    attacks = {name: as_ability(name, words, context.system.commands) for name, words in for_anyone}
    for one in who:
        theirs = {attack.name: attack for attack in context.fight.sheet(one).abilities_of(KIND)}
        attacks = {name: each for name, each in attacks.items() if not same_name(name, theirs)} | theirs
    return attacks
