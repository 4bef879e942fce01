"""A MEGS sheet: nine attributes in three damage types, and Hero Points."""

from typing import NamedTuple

from events.sheet import Sheet
from tracker.sheet.fields import Field, Stat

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
ATTRIBUTES = tuple(key for each in TYPES.values() for key in each)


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


FIELDS: list[Field] = [
    *(
        Stat(key, f"{name} {use}", most=MOST_APS)
        for name, keys in TYPES.items()
        for key, use in zip(keys, ("AV and OV", "EV", "RV and damage track"), strict=True)
    ),
    Stat("hp", "Hero Points", carried=True),
    Stat("init", "initiative in all; by default DEX + INT + INFL, and what powers add", -MOST_APS, MOST_APS),
    Stat("weight", f"in APs; by default {PERSON_WEIGHT}", most=MOST_APS),
    *(Stat(f"{track}-damage", f"{track.upper()} lost", carried=True, wound=True, capped_by=track) for track in TRACKS),
]
