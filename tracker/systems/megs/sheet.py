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
_DAMAGE = {track: f"{track}-damage" for track in TRACKS}
ATTRIBUTES = tuple(key for each in TYPES.values() for key in each)


def damage(sheet: Sheet, track: str) -> int:
    return sheet.stats.get(f"{track}-damage", 0)


def current(sheet: Sheet, track: str) -> int | None:
    return sheet.stats[track] - damage(sheet, track) if track in sheet.stats else None


def out(sheet: Sheet) -> str:
    stats, lowest, is_dead = sheet.stats, 1, False
    for track, key in _DAMAGE.items():
        if stats.get(key) and track in stats:
            left = stats[track] - stats[key]
            lowest, is_dead = min(lowest, left), is_dead or left < -stats[track]
    if lowest > 0:
        return ""
    if sheet.object:
        return "broken"
    if is_dead:
        return "dead"
    return "dying" if lowest < 0 else "unconscious"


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
