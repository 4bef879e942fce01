"""A MEGS sheet: nine attributes in three damage types, Hero Points and powers."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from events.refusal import Refusal
from events.sheet import Sheet
from tracker import prose, text
from tracker.sheet.fields import Stat, Text

MOST_APS = 10_000
PERSON_WEIGHT = 2


class DamageType(NamedTuple):
    acting: str
    """Gives AV and OV."""
    effect: str
    track: str
    """Gives RV, and takes the damage."""


TYPES = {
    "physical": DamageType("dex", "str", "body"),
    "mental": DamageType("int", "will", "mind"),
    "mystical": DamageType("infl", "aura", "spirit"),
}
TRACKS = tuple(each.track for each in TYPES.values())


class Power(NamedTuple):
    name: str
    aps: int
    type: str = "physical"
    role: str = "attack"

    def __str__(self) -> str:
        words = (word for word in (self.type, self.role) if word not in self._field_defaults.values())
        return " ".join((self.name, str(self.aps), *words))


_ROLES = {"attack": "attack", "armour": "armour", "armor": "armour", "defence": "defence", "defense": "defence"}
_POWER = re.compile(r"(.{0,80}?[^\s:=])[\s:=]{1,9}([0-9]{1,9})((?:[\s:]{1,9}[a-zA-Z]{1,9}){0,2})")


@lru_cache(256)
def read_powers(written: str) -> dict[str, Power]:
    return {power.name: power for power in _each_power(written)}


def _write_powers(written: str) -> str:
    text.refuse_repeats((power.name for power in _each_power(written)), "powers")
    return ", ".join(map(str, _each_power(written)))


def _each_power(written: str) -> Iterator[Power]:
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", written))):
        match = _POWER.fullmatch(entry)
        words = re.findall("[a-z]+", match[3].lower()) if match else []
        if not match or not all(word in TYPES or word in _ROLES for word in words):
            raise Refusal(f"A power reads like Mind Shield 5 mental defence, or Blast 9, not {prose.shown(entry)}.")
        type = next((word for word in words if word in TYPES), "physical")
        role = next((_ROLES[word] for word in words if word in _ROLES), "attack")
        if any(_ROLES.get(word, word) not in (type, role) for word in words):
            raise Refusal(f"A power has one damage type and one role, but {prose.shown(entry)} has two.")
        yield Power(text.name(match[1]), text.number(match[2], match[1], 0, MOST_APS), type, role)


def powers(sheet: Sheet) -> dict[str, Power]:
    return read_powers(sheet.texts.get("powers", ""))


def armour(sheet: Sheet, type: str) -> int:
    return sum(each.aps for each in powers(sheet).values() if each.role == "armour" and each.type == type)


def damage(sheet: Sheet, track: str) -> int:
    return sheet.stats.get(f"{track}-damage", 0)


def current(sheet: Sheet, track: str) -> int | None:
    return sheet.stats[track] - damage(sheet, track) if track in sheet.stats else None


def out(sheet: Sheet) -> str:
    hurt = [
        (sheet.stats[track] - lost, sheet.stats[track])
        for track in TRACKS
        if track in sheet.stats and (lost := damage(sheet, track))
    ]
    if not hurt or min(hurt)[0] > 0:
        return ""
    if sheet.object:
        return "broken"
    if any(left < -full for left, full in hurt):
        return "dead"
    return "dying" if min(hurt)[0] < 0 else "unconscious"


FIELDS: list[Stat | Text] = [
    *(
        Stat(key, f"{name} {use}", most=MOST_APS)
        for name, keys in TYPES.items()
        for key, use in zip(keys, ("AV and OV", "EV", "RV and damage track"), strict=True)
    ),
    Stat("hp", "Hero Points", carried=True),
    Stat("init", "initiative; by default DEX + INT + INFL", -MOST_APS, MOST_APS),
    Stat("weight", f"in APs; by default {PERSON_WEIGHT}", most=MOST_APS),
    *(Stat(f"{track}-damage", f"{track.upper()} lost", carried=True, wound=True, capped_by=track) for track in TRACKS),
    Text(
        "powers",
        "such as Blast 9, Skin Armour 4 armour, Mind Shield 5 mental defence",
        _write_powers,
    ),
]
