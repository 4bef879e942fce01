"""Switching a power, a gadget or a Power Set off and on."""

from collections.abc import Sequence
from typing import Annotated

from events.base import Id
from events.fight import Restored, ShutDown
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight import kept_attacks
from tracker.fight.for_each import ForEach
from tracker.fight.params import Group
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Combatant, Fight
from tracker.fight.system import F
from tracker.language.matching import pick
from tracker.language.params import Name
from tracker.sheet import labels


def switches(combatant: Combatant) -> dict[str, tuple[str, str]]:
    """What can be shut down, as a name and a group: each ability, and each group whole."""
    abilities = labels.by_label(each for each in combatant.abilities if each.kind != kept_attacks.KIND)
    groups = {each.group: (each.group, "") for each in abilities.values() if each.group}
    return {label: (each.name, each.group) for label, each in abilities.items()} | groups


def shut_down(deciding: Deciding[F], who: Id, name: str, group: str) -> None:
    combatant = deciding.state[who]
    if combatant.is_shut_down(name, group):
        raise Refusal(f"{combatant.name}'s {name} is already shut down.")
    deciding.emit(ShutDown(who, name, group))


def _off(combatant: Combatant) -> dict[str, tuple[str, str]]:
    return {labels.in_group(*each): each for each in combatant.shut_down}


class AbilityName(Name, kw_only=True):
    placed: bool = True
    off: bool = False

    def options(self, context: ParseContext) -> Sequence[str]:
        return [name for each in context.fight.combatants.values() for name in (_off if self.off else switches)(each)]


class Shutdown(ForEach, frozen=True, tag="shutdown"):
    """Switch off a power, a gadget or a Power Set, until `restore`."""

    example = 'shutdown Brute "Force Field"'
    who: Annotated[tuple[Id, ...], Group("whose")]
    ability: Annotated[str, AbilityName("what stops working")]

    def decide_for(self, deciding: Deciding[Fight], who: Id) -> None:
        combatant = deciding.state[who]
        name, group = pick(self.ability, switches(combatant), f"ability on {combatant.name}'s sheet called")
        shut_down(deciding, who, name, group)


class Restore(ForEach, frozen=True, tag="restore"):
    """Switch on again what was shut down, broken or burnt out."""

    example = 'restore Brute "Force Field"'
    who: Annotated[tuple[Id, ...], Group("whose", fallen="all")]
    ability: Annotated[str, AbilityName("what works again", off=True)]

    def decide_for(self, deciding: Deciding[Fight], who: Id) -> None:
        combatant = deciding.state[who]
        deciding.emit(
            Restored(who, *pick(self.ability, _off(combatant), f"shut-down ability of {combatant.name} called"))
        )
