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
    "grapple": Manoeuvre("Grapple", 0, 0),
    "knockback": Manoeuvre("Planned Knockback", 0, 0, damages=False),
    "charge": Manoeuvre("Charge", 0, 0),
}
UNSKILLED = Manoeuvre("unskilled", +2, +2)


def manoeuvres_of(effort: Effort) -> list[Manoeuvre]:
    return [MANOEUVRES[name] for name in effort.manoeuvres]


def damages(effort: Effort) -> bool:
    if effort.use.does not in ("damage", "drain"):
        return False
    return not effort.manoeuvre or all(each.damages for each in manoeuvres_of(effort))


class Stance(NamedTuple):
    title: str
    own_ov: int
    target_ov: int = 0
    dodges: bool = False


STANCES = {
    "dodge": Stance("Dodge", +1, dodges=True),
    "acrobatic-dodge": Stance("Full Acrobatic Dodge", 0, dodges=True),
    "lay-back": Stance("Laying Back", +1, +1),
    "press": Stance("Pressing", -1, -1),
}


BLOCK_SIZES = {"hand": +1, "shield": 0, "lid": -1, "desk": -2, "door": -3, "car": -4, "lorry": -5, "house": -6}
"""What a block is made with, and how that shifts its OV and RV."""
FAILED_BLOCK = -2
