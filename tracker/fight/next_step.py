"""What moves a fight on, when nobody declares anything new."""

from typing import NamedTuple

from tracker.fight.pending import Pending
from tracker.fight.state import Fight
from tracker.fight.system import system_of


class NextStep(NamedTuple):
    verb: str
    """A whole command. It is empty where someone has to answer for themselves, with a post or a word."""
    owed: tuple[Pending, ...] = ()
    """What it answers, or what is waited for."""


def next_step(fight: Fight) -> NextStep:
    """For a fight that has combatants, and has not ended."""
    referee = system_of(fight).referee
    if verb := referee.own_next_verb(fight):
        return NextStep(verb)
    owed = tuple(referee.owed(fight))
    rolls = tuple(each for each in owed if each.dice and each.who not in fight.commitments)
    if rolls:
        return NextStep("roll", rolls)
    if owed:
        return NextStep("", owed)
    one_side_is_left = len(fight.sides(standing=True)) < min(2, len(fight.sides()))
    return NextStep("end" if fight.round and one_side_is_left else "next")
