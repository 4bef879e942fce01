"""The rules on which Marvel Heroic tables differ."""

from tracker.fight.house_rule import HouseRule
from tracker.fight.state import Fight

ORDER = HouseRule(
    "order", ("simultaneous", "turns"), "Everyone posts at once, or each acts in turn and the target reacts."
)
TIES = HouseRule(
    "ties", ("all", "targets"), "A tie counts with anyone opposed, or only between those who target each other."
)
FLOOR = HouseRule("floor", ("lost", "d4"), "An effect die stepped below d4 is lost, or stops at d4.")
EXTRAORDINARY = HouseRule(
    "extraordinary", ("off", "on"), "In a simultaneous round, each full 5 over the target's total steps the effect up."
)
COMPARE = HouseRule(
    "compare-effects", ("off", "on"), "In a simultaneous round, a target's larger effect die steps the effect back."
)

HOUSE_RULES = (ORDER, TIES, FLOOR, EXTRAORDINARY, COMPARE)


def by_turns(fight: Fight) -> bool:
    return ORDER(fight) == "turns"
