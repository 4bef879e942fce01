"""Combat manoeuvres and stances. A positive shift raises the defender's column."""

from typing import NamedTuple

from events.megs import Effort


class Manoeuvre(NamedTuple):
    title: str
    ov: int
    rv: int
    damages: bool = True


MANOEUVRES = {
    "critical": Manoeuvre("Critical Blow", +2, -3),
    "devastating": Manoeuvre("Devastating Attack", +4, -6),
    "flailing": Manoeuvre("Flailing Attack", -2, +3),
    "sweep": Manoeuvre("Sweep Attack", -1, -1),
    "take-away": Manoeuvre("Take Away", +2, +1, damages=False),
    "trick-shot": Manoeuvre("Trick Shot", +2, 0),
    "pull-punch": Manoeuvre("Pulled Punch", 0, +1),
    "grapple": Manoeuvre("Grapple", 0, 0, damages=False),
    "knockback": Manoeuvre("Planned Knockback", 0, 0, damages=False),
    "charge": Manoeuvre("Charge", 0, 0),
}
PLAIN = Manoeuvre("", 0, 0)
UNSKILLED = Manoeuvre("unskilled", +2, +2)


def manoeuvre_of(effort: Effort) -> Manoeuvre:
    return MANOEUVRES.get(effort.manoeuvre, PLAIN)


class Stance(NamedTuple):
    title: str
    own_ov: int
    target_ov: int = 0


STANCES = {
    "dodge": Stance("Dodge", +1),
    "acrobatic-dodge": Stance("Full Acrobatic Dodge", 0),
    "lay-back": Stance("Laying Back", +1, +1),
    "press": Stance("Pressing", -1, -1),
}
