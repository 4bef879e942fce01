"""A character's powers as they are played: the catalogue's entry, under the sheet's own tags."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import msgspec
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

_ONLY_AGAINST = re.compile(r"only (?:vs\.?|versus|against) (\w+)|(?:vs\.?|versus|against) (\w+)(?: attacks)? only")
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
    if ability.words or "(" in ability.name:
        entry = _qualified(entry, ability)
    return replace(entry, type=ability.tags[0]) if ability.tags else entry


def _qualified(entry: Entry, ability: Ability) -> Entry:
    """By what its sheet says in brackets. An attack's other words are left to the GM, in its working."""
    remark = name_key(f"{ability.name.partition('(')[2]} {ability.words}")
    kind = (only[1] or only[2]) if (only := _ONLY_AGAINST.search(remark)) else ""
    if entry.adds and kind and any(kind in each.kinds for each in POWERS.built_in.values()):
        return replace(entry, against=(kind,))
    if entry.does and "area effect" in remark:
        return replace(entry, area=True)
    return replace(entry, note=f"{entry.note} The sheet says: {ability.words}".strip()) if ability.words else entry


def on_sheet(sheet: Sheet, fight: Fight) -> Mapping[str, Power]:
    return _on_sheet(msgspec.msgpack.encode((sheet.abilities, fight.settings.get(POWERS.section, {}))))


@lru_cache(2048)
def _on_sheet(packed: bytes) -> Mapping[str, Power]:
    """Each action asks several times. Abilities cannot be hashed, so they come packed, with the GM's own entries."""
    every, entries = msgspec.msgpack.decode(packed, type=tuple[tuple[Ability, ...], dict[str, str]])
    fight = Fight(id=0, name="", system="", settings={POWERS.section: entries})
    own = (each for each in every if each.kind in abilities.KINDS and each.does != abilities.NUMBER)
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


def is_out_of_action(fight: MegsFight, who: Id, name: str) -> bool:
    """It is on their sheet, but is shut down or has no ammunition."""
    own = on_sheet(fight[who], fight)
    found = [own[label].ability for label in matching(name, own)]
    return bool(found) and all(
        fight[who].is_shut_down(each.name, each.group) or ammo_left(fight, who, each.group or each.name) == 0
        for each in found
    )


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
