"""What gives each of the four values, and initiative: attributes, and the powers that replace or change them."""

from collections.abc import Iterator
from typing import NamedTuple

from events.base import Id
from events.megs import IMPACT, Effort, Origin, Part, Reach, Shift, Value
from events.names import name_key
from tracker.sheet import labels
from tracker.sheet.fields import needed
from tracker.systems.megs import abilities, powers, sheet
from tracker.systems.megs.manoeuvres import STANCES, Stance
from tracker.systems.megs.powers import Power
from tracker.systems.megs.state import MegsFight

_WEAKNESS = -2
"""Columns of RV, against the kind of attack that a power is weak to."""


class Total(NamedTuple):
    """A value before Hero Points and shifts."""

    parts: tuple[Part, ...]
    cap: int | None = None

    @property
    def base(self) -> int:
        return max(0, sum(part.aps for part in self.parts))

    @property
    def most_points(self) -> int:
        """Hero Points at most double a value."""
        return self.base if self.cap is None else min(self.base, self.cap)

    @property
    def worth_telling(self) -> tuple[Part, ...]:
        is_plain = len(self.parts) == 1 and self.parts[0].name.lower() in ("", "weight", *sheet.ATTRIBUTES)
        return () if is_plain else self.parts


def attribute(fight: MegsFight, who: Id, key: str, otherwise: str) -> tuple[Origin, int]:
    """Their own, or a suit's that stands in for it, as /BODY/ 7 does."""
    combatant = fight[who]
    own = combatant.stats.get(key, sheet.PERSON_WEIGHT) if key == "weight" else needed(combatant, key, otherwise)
    found = (Origin(key), own)
    for each in combatant.abilities:
        is_worn = each.does == abilities.NUMBER and each.name == f"/{key.upper()}/"
        if is_worn and (each.rating or 0) > found[1] and not combatant.is_shut_down(each.name, each.group):
            found = (Origin(each.group, key), each.rating or 0)
    return found


def standing_in(power: Power, key: str, own: int) -> tuple[Origin, int]:
    return Origin(power.label, key, own if power.entry.capped else None), power.aps


def substituted(fight: MegsFight, who: Id, key: str, value: Value, reach: Reach) -> tuple[Origin, int]:
    """The attribute, or the best that they have chosen to put in its place, if that is higher."""
    found = attribute(fight, who, key, f"state {value}=N")
    chosen, own = fight.substitutions(who), found[1]
    for power in powers.working(fight, who) if chosen else ():
        replaces_it = chosen.get(power.label) in (value, key) and key in sheet.TYPES[power.entry.type]
        if replaces_it and power.aps > found[1] and (power.entry.only != "melee" or reach == "melee"):
            found = standing_in(power, key, own)
    return found


def as_it_stands(fight: MegsFight, who: Id, origin: Origin, aps: int) -> Total:
    """With any push, burn-out or hold. These count even for an action that was declared before them."""
    is_attribute = origin.name in sheet.ATTRIBUTES
    parts = [Part(origin.name.upper() if is_attribute else origin.name, aps)]
    if is_attribute and fight[who].is_shut_down(origin.name):
        parts.append(Part("burnt out", -aps))
    elif pushed := fight.pushes.get(who, {}).get(origin.name):
        parts.append(Part("pushed", pushed))
    if "dex" in (origin.name, origin.replaces):
        parts += _dex_lost(fight, who, sum(part.aps for part in parts))
    return Total(tuple(parts), origin.cap)


def aps_now(fight: MegsFight, who: Id, power: Power) -> int:
    return as_it_stands(fight, who, Origin(power.label), power.aps).base


def _dex_lost(fight: MegsFight, who: Id, dex: int) -> Iterator[Part]:
    for hold in fight.holds_on(who):
        if lost := dex if hold.grip.helpless else hold.lowers:
            yield Part(hold.grip.state, -lost)


def acting(fight: MegsFight, effort: Effort, value: Value) -> Total:
    """The AV or the EV."""
    if value == "av":
        return as_it_stands(fight, effort.who, effort.use.av, effort.av)
    return as_it_stands(fight, effort.who, effort.use.ev, effort.ev)


def _is_sitting_target(fight: MegsFight, who: Id) -> bool:
    return fight[who].object or bool(sheet.out(fight[who]))


def stance_against(fight: MegsFight, effort: Effort, target: Id) -> Stance | None:
    """A Dodge counts against physical attacks only, and no stance helps someone who cannot move."""
    taken = fight.stances.get(target)
    cannot_move = _is_sitting_target(fight, target) or any(hold.grip.helpless for hold in fight.holds_on(target))
    if not taken or cannot_move or effort.use.ov in sheet.TRACKS:
        return None
    stance = STANCES[taken.stance]
    return stance if effort.type == "physical" or not stance.dodges else None


def opposing(fight: MegsFight, effort: Effort, target: Id, value: Value) -> Total:
    """The target's own OV or RV against this effort, without help."""
    keys, stance = sheet.TYPES[effort.type], stance_against(fight, effort, target)
    stated, key = (
        (effort.ov, effort.use.ov or keys.acting) if value == "ov" else (effort.rv, effort.use.rv or keys.track)
    )
    acrobatics = fight.stances[target].aps if stance and value == "ov" else 0
    dodging = (Part("Acrobatics", acrobatics),) if acrobatics else ()
    if stated is not None:
        return Total((Part("", stated), *dodging))
    if value == "ov" and key not in sheet.TRACKS and _is_sitting_target(fight, target):
        return Total((Part(sheet.out(fight[target]), 0),))
    if _is_a_direct_attack(effort):
        own = as_it_stands(fight, target, *substituted(fight, target, key, value, effort.use.reach))
    else:
        own = as_it_stands(fight, target, *attribute(fight, target, key, f"state {value}=N"))
    is_usual = key == (keys.acting if value == "ov" else keys.track) and _is_a_direct_attack(effort)
    added = (
        Part(labels.in_group(power.label, power.ability.words), aps_now(fight, target, power))
        for power in powers.working(fight, target)
        if value in power.entry.adds and _protects(power, effort, stance, is_usual=is_usual)
    )
    return own._replace(parts=(*own.parts, *added, *dodging))


def _is_a_direct_attack(effort: Effort) -> bool:
    """Words, and a poison that is already inside, meet no armour but what is made for them."""
    return bool(effort.use.kinds) and not (effort.use.repeats and effort.use.ov in sheet.TRACKS)


def _is_of_kind(effort: Effort, kinds: tuple[str, ...]) -> set[str]:
    return set(map(name_key, kinds)) & set(map(name_key, effort.use.kinds))


def _protects(power: Power, effort: Effort, stance: Stance | None, *, is_usual: bool) -> bool:
    """Where an unusual attribute resists, as STR does a snare, only armour against that very kind adds to it."""
    entry = power.entry
    applies = {
        "": True,
        "melee": effort.use.reach == "melee",
        "aimed": not effort.use.area,
        "dodging": bool(stance and stance.dodges),
    }
    if entry.type != effort.type or not applies[entry.only]:
        return False
    if not entry.against:
        return is_usual
    return bool(_is_of_kind(effort, entry.against) - (set() if is_usual else {IMPACT}))


def weaknesses(fight: MegsFight, effort: Effort, target: Id) -> list[Shift]:
    weak = (power for power in powers.working(fight, target) if _is_of_kind(effort, power.entry.weak_to))
    return [Shift(_WEAKNESS, power.label) for power in weak] if effort.rv is None else []


def absorber(fight: MegsFight, effort: Effort, target: Id) -> Part | None:
    """The power that cancels this effort's hit, if its RAPs are no more than the power's APs."""
    if not (fight[target].abilities and _is_a_direct_attack(effort) and effort.use.does in ("damage", "drain")):
        return None
    able = (each for each in powers.working(fight, target) if effort.use.reach in each.entry.absorbs)
    power = powers.best(each for each in able if each.entry.type == effort.type)
    return Part(power.label, aps_now(fight, target, power)) if power else None


def initiative(fight: MegsFight, who: Id) -> list[Part]:
    """A stated `init` already holds the bonuses of powers."""
    stats = fight[who].stats
    parts = [Part("", stats.get("init", sum(stats.get(type.acting, 0) for type in sheet.TYPES.values())))]
    for power in () if "init" in stats else powers.working(fight, who):
        bonus = power.entry.initiative
        if bonus:
            parts.append(Part(power.label, aps_now(fight, who, power) if bonus == "power" else bonus))
    return [*parts, *_dex_lost(fight, who, stats.get("dex", 0))]
