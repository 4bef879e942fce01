"""Powers: how they are read from text, and shown."""

import re
from collections.abc import Iterable

from events.refusal import Refusal
from events.sheet import Ability, Sheet
from tracker import prose, text
from tracker.sheet.fields import Abilities
from tracker.systems.megs.sheet import MOST_APS, TYPES

KIND = "power"
_ROLES = {"attack": "attack", "armour": "armour", "armor": "armour", "defence": "defence", "defense": "defence"}
# A name, its APs, and up to two more words
_POWER = re.compile(r"(.{0,80}?[^\s:=])[\s:=]{1,9}([0-9]{1,9})((?:[\s:]{1,9}[a-zA-Z]{1,9}){0,2})")


def new_power(name: str, aps: int, type: str = "physical", role: str = "attack") -> Ability:
    return Ability(KIND, name, rating=aps, tags=(type,), does=role)


def aps_of(power: Ability) -> int:
    return power.rating or 0


def damage_type(power: Ability) -> str:
    return next(tag for tag in power.tags if tag in TYPES)


def powers(sheet: Sheet) -> dict[str, Ability]:
    return {power.name: power for power in sheet.abilities_of(KIND)}


def armour(sheet: Sheet, type: str) -> int:
    return sum(aps_of(power) for power in sheet.abilities if power.does == "armour" and type in power.tags)


def _read_one(entry: str) -> Ability:
    match = _POWER.fullmatch(entry)
    words = re.findall("[a-z]+", match[3].lower()) if match else []
    if not match or not all(word in TYPES or word in _ROLES for word in words):
        raise Refusal(f"A power reads like Mind Shield 5 mental defence, or Blast 9, not {prose.shown(entry)}.")
    types = {word for word in words if word in TYPES} or {"physical"}
    roles = {_ROLES[word] for word in words if word in _ROLES} or {"attack"}
    if len(types) > 1 or len(roles) > 1:
        raise Refusal(f"A power has one damage type and one role, but {prose.shown(entry)} has two.")
    return new_power(text.name(match[1]), text.number(match[2], match[1], 0, MOST_APS), types.pop(), roles.pop())


def _read(written: str) -> list[Ability]:
    return [_read_one(entry.strip()) for entry in re.split(r"[,;\n]", written) if entry.strip()]


def _write_one(power: Ability) -> str:
    unusual = [word for word in (damage_type(power), power.does) if word not in ("physical", "attack")]
    return " ".join([power.name, str(power.rating), *unusual])


def _write(abilities: Iterable[Ability]) -> str:
    return ", ".join(map(_write_one, abilities))


FIELD = Abilities("powers", "such as Blast 9, Skin Armour 4 armour, Mind Shield 5 mental defence", KIND, _read, _write)
