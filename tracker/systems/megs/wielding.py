"""What an attack is made with: bare attributes, a power, a skill in place of an attribute, or a gadget."""

from typing import NamedTuple

from msgspec.structs import replace

from events.base import Id
from events.megs import Origin, Use, Value
from events.names import name_key
from events.refusal import Refusal
from tracker.prose import listed
from tracker.systems.megs import powers, sheet, values
from tracker.systems.megs.catalogue import Entry
from tracker.systems.megs.powers import Power
from tracker.systems.megs.state import MegsFight

_BLAST = Entry(does="damage")


class Weapon(NamedTuple):
    """`entry` says how it attacks. Where that says "power", the value is `aps`."""

    entry: Entry
    label: str = ""
    aps: int = 0
    gadget: str = ""
    stands_in: tuple[Value, Power] | None = None
    """A skill or power that takes the place of one attribute."""

    @property
    def substitution(self) -> tuple[Power, str] | None:
        """The choice that using it makes for the round: a power, and what that stands in for."""
        if not (self.stands_in and self.stands_in[1].entry.replaces):
            return None
        value, skill = self.stands_in
        return skill, value if value in skill.entry.replaces else "dex"


def bare(type: str) -> Weapon:
    keys = sheet.TYPES[type]
    reach = "melee" if type == "physical" else "ranged"
    return Weapon(replace(_BLAST, type=type, av=keys.acting, ev=keys.effect, reach=reach))


def weapon_of(fight: MegsFight, who: Id, power: Power, serves_as: Value | None, *, stated: bool) -> Weapon:
    """`stated` is whether the GM gives both AV and EV, so that any power will do."""
    entry = power.entry
    if power.is_gadget:
        return _gadget(fight, who, power.label, stated=stated)
    if entry.serves == "weapons":
        return _by_skill_alone(fight, who, power)
    if entry.replaces and not entry.does and not stated:
        return bare(entry.type)._replace(label=power.label, stands_in=(_value_served(power, serves_as), power))
    if entry.does:
        return Weapon(entry, power.label, power.aps, power.ability.group)
    if power.is_unknown or power.ability.does or stated:
        return Weapon(replace(_BLAST, type=entry.type), power.label, power.aps, power.ability.group)
    raise Refusal(
        f"{power.label} is no attack. {entry.note} State av= and ev=, or tag it `attack` on the sheet.".replace(
            "  ", " "
        )
    )


def _value_served(power: Power, asked: Value | None) -> Value:
    replaces = power.entry.replaces
    able: list[Value] = [value for value in ("av", "ev") if value in replaces or (value == "av" and "dex" in replaces)]
    if not able or asked not in (None, *able):
        raise Refusal(
            f"{power.label} can stand in only for {listed(map(str.upper, replaces), 'or')}. Use `substitute`."
        )
    return asked or able[0]


def _gadget(fight: MegsFight, who: Id, gadget: str, *, stated: bool) -> Weapon:
    """Its first attack power, or else its own EV."""
    combatant, inside = fight[who], powers.members(fight, who, gadget)
    ev = powers.number(combatant, gadget, "EV")
    attacks = [each for each in inside if each.entry.does] or [each for each in inside if each.is_unknown and not ev]
    if attacks:
        return weapon_of(fight, who, attacks[0], None, stated=stated)._replace(label=gadget)
    if ev is None and not stated:
        raise Refusal(f"{gadget} has no attack power and no EV. State av= and ev=.")
    is_missile = any(powers.number(combatant, gadget, name) for name in ("Ammo", "Range"))
    return Weapon(replace(_BLAST, av="dex", reach="missile" if is_missile else "melee"), gadget, ev or 0, gadget)


def _by_skill_alone(fight: MegsFight, who: Id, skill: Power) -> Weapon:
    """With their only weapon, or else with one whose EV the GM states."""
    gadgets = [
        each.label for each in powers.working(fight, who) if each.is_gadget and is_a_weapon(fight, who, each.label)
    ]
    if len(gadgets) > 1:
        raise Refusal(f"Name the weapon: {listed(gadgets, 'or')}. {skill.label} then gives its AV.")
    if gadgets:
        return _gadget(fight, who, gadgets[0], stated=False)._replace(stands_in=("av", skill))
    return Weapon(replace(_BLAST, av="dex", ev="stated", reach="missile"), skill.label, stands_in=("av", skill))


def is_a_weapon(fight: MegsFight, who: Id, gadget: str) -> bool:
    has_attack = any(each.entry.does for each in powers.members(fight, who, gadget))
    return has_attack or powers.number(fight[who], gadget, "EV") is not None


def _covers(skill: Power, weapon: Weapon) -> bool:
    """Weaponry (Melee) is for melee weapons, and any other subskill for the rest. Exotic is for both."""
    subskills = name_key(skill.ability.name).partition("(")[2].rstrip(")").split(",")
    if not subskills[0] or any("exotic" in each for each in subskills):
        return True
    return any(("melee" in each) == (weapon.entry.reach == "melee") for each in subskills)


def value_of(fight: MegsFight, who: Id, weapon: Weapon, value: Value) -> tuple[Origin, int]:
    """Its AV or its EV."""
    source = weapon.entry.av if value == "av" else weapon.entry.ev
    if source == "stated":
        raise Refusal(f"The GM gives the {value.upper()} of {weapon.label}: add {value}=N. {weapon.entry.note}".strip())
    if weapon.stands_in and weapon.stands_in[0] == value:
        skill = weapon.stands_in[1]
        own = values.attribute(fight, who, source, f"state {value}=N")[1] if skill.entry.capped else 0
        return values.standing_in(skill, source, own)
    options = _with_a_weapon(fight, who, weapon) if value == "av" else []
    if source == "power":
        options.insert(0, (Origin(weapon.label), weapon.aps))
    elif not options or source in fight[who].stats:
        options.insert(0, values.substituted(fight, who, source, value, weapon.entry.reach))
    return max(options, key=lambda option: option[1])


def _with_a_weapon(fight: MegsFight, who: Id, weapon: Weapon) -> list[tuple[Origin, int]]:
    """The other AVs that it could have: the gadget's own, and Weaponry."""
    if not weapon.gadget and weapon.entry.reach != "missile":
        return []
    skills = (skill for skill in powers.serving(fight, who, "weapons") if _covers(skill, weapon))
    own = powers.number(fight[who], weapon.gadget, "AV")
    found = [(Origin(skill.label, "dex"), skill.aps) for skill in skills]
    return found if own is None else [(Origin(weapon.gadget), own), *found]


def use_of(fight: MegsFight, who: Id, weapon: Weapon, av: Origin, ev: Origin) -> Use:
    entry = weapon.entry
    return Use(
        av,
        ev,
        ov="" if entry.ov == "stated" else entry.ov,
        rv="" if entry.rv == "stated" else entry.rv,
        does=entry.does or "damage",
        kinds=entry.kinds,
        reach=entry.reach,
        area=entry.area,
        aps=weapon.aps,
        grip=entry.hold,
        repeats=entry.repeats,
        gadget=weapon.gadget,
        jams_at=powers.number(fight[who], weapon.gadget, "R#") or 0,
        note=entry.note,
    )
