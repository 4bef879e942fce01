"""A character's powers as they are played: the catalogue's entry, under the sheet's own tags."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from events.base import Id
from events.names import name_key, same_name
from events.refusal import Refusal
from events.sheet import Ability, Sheet
from tracker.fight.state import Fight
from tracker.language.matching import matching, pick
from tracker.sheet import labels
from tracker.systems.megs import abilities, catalogue
from tracker.systems.megs.catalogue import POWERS, Entry
from tracker.systems.megs.state import MegsFight

_NO_DEFENCE = {"adds": (), "against": (), "shields": False, "absorbs": (), "only": ""}
_AS_TAGGED: dict[str, dict[str, object]] = {
    "armour": _NO_DEFENCE | {"adds": ("rv",)},
    "ov": _NO_DEFENCE | {"adds": ("ov",)},
    "defence": _NO_DEFENCE | {"shields": True},
    "attack": _NO_DEFENCE | {"does": "damage", "hold": None, "replaces": (), "serves": ""},
}


class Power(NamedTuple):
    """A power, skill, advantage or gadget."""

    label: str
    ability: Ability
    entry: Entry

    @property
    def aps(self) -> int:
        return self.ability.rating or 0

    @property
    def is_gadget(self) -> bool:
        return self.ability.does == abilities.GADGET

    @property
    def is_unknown(self) -> bool:
        return self.entry.basis == "unsure" and self.ability.rating is not None


def entry_of(ability: Ability, fight: Fight) -> Entry:
    entry = (ability.does != abilities.GADGET and POWERS.look_up(ability.name, fight)) or catalogue.UNKNOWN
    if ability.does in _AS_TAGGED:
        entry = replace(entry, **_AS_TAGGED[ability.does])
    return replace(entry, type=ability.tags[0]) if ability.tags else entry


def on_sheet(sheet: Sheet, fight: Fight) -> dict[str, Power]:
    own = (each for each in sheet.abilities if each.kind in abilities.KINDS and each.does != abilities.NUMBER)
    return {label: Power(label, each, entry_of(each, fight)) for label, each in labels.by_label(own).items()}


def working(fight: MegsFight, who: Id) -> list[Power]:
    """Those that are not shut down."""
    combatant = fight[who]
    if not combatant.abilities:
        return []
    powers = on_sheet(combatant, fight).values()
    return [each for each in powers if not combatant.is_shut_down(each.ability.name, each.ability.group)]


def named(fight: MegsFight, who: Id, name: str) -> Power:
    combatant = fight[who]
    power = pick(name, on_sheet(combatant, fight), f"power on {combatant.name}'s sheet called")
    if combatant.is_shut_down(power.ability.name, power.ability.group):
        raise Refusal(f"{combatant.name}'s {power.label} is not working. `restore` switches it on again.")
    return power


def named_or_label(fight: MegsFight, who: Id, name: str, *, stated: bool) -> Power | None:
    """A power that is not on the sheet will do, as a label, if its numbers are stated."""
    if not name or (stated and not matching(name, on_sheet(fight[who], fight))):
        return None
    return named(fight, who, name)


def best(powers: Iterator[Power]) -> Power | None:
    return max(powers, key=lambda power: power.aps, default=None)


def serving(fight: MegsFight, who: Id, purpose: str) -> Iterator[Power]:
    return (power for power in working(fight, who) if power.entry.serves == purpose)


def members(fight: MegsFight, who: Id, gadget: str) -> list[Power]:
    return [power for power in working(fight, who) if same_name(power.ability.group, [gadget])]


def number(sheet: Sheet, gadget: str, name: str) -> int | None:
    """One of a gadget's own numbers, such as its Ammo."""
    for each in sheet.abilities if gadget else ():
        if (each.does, each.name, name_key(each.group)) == (abilities.NUMBER, name, name_key(gadget)):
            return each.rating
    return None


def ammo_left(fight: MegsFight, who: Id, gadget: str) -> int | None:
    """None if it needs none."""
    full = number(fight[who], gadget, "Ammo")
    return None if full is None else fight.ammo.get(who, {}).get(gadget, full)
