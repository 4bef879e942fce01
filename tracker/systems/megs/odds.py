"""Exact odds of an Action Check, from the same working that play uses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import accumulate, pairwise, product
from operator import add
from typing import NamedTuple

from msgspec.structs import replace

from events.base import Id
from events.megs import Bid
from events.refusal import Refusal
from tracker.fight.display import Panel
from tracker.fight.odds import Spread, chart, checkpoint, combine, mean, percent
from tracker.prose import when
from tracker.systems.megs import sheet, team_attack
from tracker.systems.megs.check import Check, work_out
from tracker.systems.megs.dice import CheckDice, rolls_on
from tracker.systems.megs.house_rules import SHIFTS
from tracker.systems.megs.manoeuvres import manoeuvre_of
from tracker.systems.megs.state import Action, MegsFight

DEEPEST = 12
"""The twelfth pair counts as the last. The chance that a real roll goes on is 0.09 ** 12, under 3e-13."""


class Done(NamedTuple):
    """What some rolls did in all."""

    hit: bool = False
    raps: int = 0
    damage: tuple[int, ...] = (0,) * len(sheet.TRACKS)
    """The RAPs that come off each track."""

    def plus(self, other: "Done") -> "Done":
        return Done(self.hit or other.hit, self.raps + other.raps, tuple(map(add, self.damage, other.damage)))


@lru_cache(32)
def rolls(stop_at: int | None) -> Spread[int]:
    totals: Spread[int] = defaultdict(float)
    rolling: Spread[int] = {0: 1.0}
    for depth in range(1, DEEPEST + 1):
        going_on: Spread[int] = defaultdict(float)
        for (so_far, chance), pair in product(rolling.items(), product(range(1, 11), repeat=2)):
            goes_on = depth < DEEPEST and rolls_on(pair, so_far + sum(pair), stop_at)
            (going_on if goes_on else totals)[CheckDice().total((so_far, *pair))] += chance / 100
        rolling = going_on
    return totals


def _best_of(spreads: Sequence[Spread[int]]) -> Spread[int]:
    totals = sorted({total for spread in spreads for total in spread})
    at_most = [1.0] * len(totals)
    for spread in spreads:
        own = accumulate(spread.get(total, 0.0) for total in totals)
        at_most = [so_far * chance for so_far, chance in zip(at_most, own, strict=True)]
    return {total: upper - lower for total, (lower, upper) in zip(totals, pairwise([0.0, *at_most]), strict=True)}


def _done(check: Check, roll: int, rule: str) -> Done:
    raps = check.outcome(roll, rule).raps
    harmed = check.effort.type if manoeuvre_of(check.effort).damages else None
    return Done(roll >= check.needs, raps, tuple(raps if type == harmed else 0 for type in sheet.TYPES))


def _outcomes(checks: Sequence[Check], spread: Spread[int], rule: str) -> Spread[Done]:
    outcomes: Spread[Done] = defaultdict(float)
    for roll, chance in spread.items():
        checkpoint()
        outcomes[reduce(Done.plus, (_done(check, roll, rule) for check in checks))] += chance
    return outcomes


def spread_of(fight: MegsFight, actions: Sequence[Action]) -> Spread[Done]:
    """What these actions do in all. Dice that are already on the table count as they fell."""
    total: Spread[Done] = {Done(): 1.0}
    for action in actions:
        checks = work_out(fight, action)
        dice = {
            each.who: {action.rolls[each.who]: 1.0} if each.who in action.rolls else rolls(each.stop_at)
            for each in action.efforts
        }
        if team_attack.shares_best(fight, action):
            parts = [(checks, _best_of(list(dice.values())))]
        else:
            parts = [([check for check in checks if check.effort.who == who], spread) for who, spread in dice.items()]
        for part in parts:
            total = combine(total, _outcomes(*part, SHIFTS(fight)), Done.plus)
    return total


class Summary(NamedTuple):
    hit: float
    raps: float
    knock_out: float


def summary(fight: MegsFight, targets: Sequence[Id], spread: Spread[Done]) -> Summary:
    lefts = [(at, sheet.current(fight[target], track)) for target in targets for at, track in enumerate(sheet.TRACKS)]
    return Summary(
        mean(spread, lambda done: done.hit),
        mean(spread, lambda done: done.raps),
        mean(spread, lambda done: any(left is not None and done.damage[at] >= max(left, 1) for at, left in lefts)),
    )


def _alternatives(action: Action) -> Iterator[tuple[str, list[Action]]]:
    if action.bidding_closed:
        return
    if len(action.members) > 1:
        alone = ([each for each in action.efforts if each.who == who] for who in action.members)
        yield "each alone", [replace(action, efforts=efforts, team=False) for efforts in alone]
    each = when(len(action.members) > 1, " each")
    for value in ("av", "ev"):
        yield (
            f"+1 HP {value.upper()}{each}",
            [replace(action, bids=[*action.bids, *(Bid(who, 1, value) for who in action.members)])],
        )
    for against in ("ov", "rv") if action.targets else ():
        own = [Bid(target, 1, against) for target in action.targets]
        pooled = [
            Bid(one.who, 1, against, guarding=one.target)
            for one in sorted(action.defenders, key=lambda one: -one.aps)[:1]
        ]
        yield f"+1 HP {against.upper()}", [replace(action, bids=[*action.bids, *own, *pooled])]


def odds(fight: MegsFight, action_id: int) -> list[Panel]:
    action = fight.actions.get(action_id) or next(filter(fight.can_be_rolled, fight.actions.values()), None)
    if action is None:
        raise Refusal("There are no odds without an action. Ask about one, like this: attack Ada Brute")
    spread = spread_of(fight, [action])
    cases = [
        ("as declared", spread),
        *((name, spread_of(fight, other)) for name, other in _alternatives(action)),
    ]
    sums = [(name, summary(fight, action.targets, each)) for name, each in cases]
    rows = [(name, percent(each.hit), f"{each.raps:.1f}", percent(each.knock_out)) for name, each in sums]
    raps: Spread[int] = defaultdict(float)
    for outcome, chance in spread.items():
        raps[outcome.raps] += chance
    return [
        Panel(f"hits {rows[0][1]}, {rows[0][2]} RAPs, KO {rows[0][3]}", rows, ("", "hit", "RAPs", "KO")),
        chart("RAPs", raps),
    ]
