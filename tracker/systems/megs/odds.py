"""Exact odds of an Action Check, from the same working that play uses."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import groupby, product
from math import prod
from operator import add
from typing import NamedTuple

from msgspec.structs import replace

from events.base import Id
from events.megs import Bid
from events.refusal import Refusal
from tracker import limits
from tracker.fight.display import Panel
from tracker.fight.odds import Spread, chart, checkpoint, combine, mean, percent
from tracker.prose import when
from tracker.systems.megs import sheet, team_attack, values
from tracker.systems.megs.check import Check, barrier_in_the_way, work_out
from tracker.systems.megs.dice import CheckDice, rolls_on
from tracker.systems.megs.house_rules import SHIFTS
from tracker.systems.megs.manoeuvres import damages
from tracker.systems.megs.state import Action, MegsFight

DEEPEST = 12
"""The twelfth pair counts as the last. The chance that a real roll goes on is 0.09 ** 12, under 3e-13."""


_MOST_TARGETS = 12
_HEADER = ("", "hit", "RAPs", "KO")


class Done(NamedTuple):
    """What some rolls did in all."""

    hit: bool = False
    raps: int = 0
    damage: tuple[int, ...] = (0,) * len(sheet.TRACKS)
    """The RAPs that come off each track."""

    def plus(self, other: "Done") -> "Done":
        return Done(self.hit or other.hit, self.raps + other.raps, tuple(map(add, self.damage, other.damage)))


JAM = 0
"""Stands among the totals for a first pair at or under a gadget's R#."""


@lru_cache(32)
def rolls(stop_at: int | None, jams_at: int = 0) -> Spread[int]:
    totals: Spread[int] = defaultdict(float)
    rolling: Spread[int] = {0: 1.0}
    for depth in range(1, DEEPEST + 1):
        going_on: Spread[int] = defaultdict(float)
        for (so_far, chance), pair in product(rolling.items(), product(range(1, 11), repeat=2)):
            if depth == 1 and sum(pair) <= jams_at:
                totals[JAM] += chance / 100
                continue
            goes_on = depth < DEEPEST and rolls_on(pair, so_far + sum(pair), stop_at)
            (going_on if goes_on else totals)[CheckDice().total((so_far, *pair))] += chance / 100
        rolling = going_on
    return totals


class _Roller(NamedTuple):
    dice: Spread[int]
    does: Callable[[int], Done]
    """What they do, if that roll counts for them."""


def _rollers(fight: MegsFight, action: Action, target: Id | None) -> list[_Roller]:
    """Dice that are already on the table count as they fell."""
    rule, rollers = SHIFTS(fight), []

    def does(checks: Sequence[tuple[Check, int]], roll: int) -> Done:
        return reduce(Done.plus, (_done(check, roll, rule, harmless) for check, harmless in checks))

    checks = (check for check in work_out(fight, action) if target in (None, *check.targets))
    for who, group in groupby(checks, lambda check: check.effort.who):
        own = [(check, _harmless_up_to(fight, action, check, target)) for check in group]
        effort = own[0][0].effort
        if who in action.rolls:
            dice = {JAM if team_attack.has_jammed(action, who) else action.rolls[who]: 1.0}
        else:
            dice = rolls(effort.stop_at, effort.use.jams_at)
        rollers.append(_Roller(dice, partial(does, own)))
    return rollers


def _harmless_up_to(fight: MegsFight, action: Action, check: Check, target: Id | None) -> int:
    """The most RAPs that would do the target no damage."""
    if target is None or not damages(check.effort) or barrier_in_the_way(action, check.effort, target):
        return limits.NUMBER
    absorber = values.absorber(fight, check.effort, target)
    return absorber.aps if absorber else 0


def _done(check: Check, roll: int, rule: str, harmless_up_to: int) -> Done:
    raps = check.outcome(roll, rule).raps
    harm = raps if raps > harmless_up_to else 0
    return Done(roll >= check.needs, raps, tuple(harm if type == check.effort.type else 0 for type in sheet.TYPES))


def _alone(roller: _Roller) -> Spread[Done]:
    outcomes: Spread[Done] = defaultdict(float)
    for roll, chance in roller.dice.items():
        checkpoint()
        outcomes[roller.does(roll)] += chance
    return outcomes


def _sharing_the_best(rollers: Sequence[_Roller]) -> Spread[Done]:
    """The best roll is `total` if nobody's is above it, but not everybody's is below it. A jam gains nothing by it."""
    outcomes: Spread[Done] = defaultdict(float)
    below = [0.0] * len(rollers)
    outcomes[Done()] = prod(roller.dice.get(JAM, 0.0) for roller in rollers)
    for total in sorted({total for roller in rollers for total in roller.dice} - {JAM}):
        at_most = [so_far + roller.dice.get(total, 0.0) for so_far, roller in zip(below, rollers, strict=True)]
        done = [roller.does(total) for roller in rollers]
        for sign, chances in ((1, at_most), (-1, below)):
            for outcome, chance in _unless_jammed(rollers, done, chances).items():
                outcomes[outcome] += sign * chance
        below = at_most
    return outcomes


def _unless_jammed(rollers: Sequence[_Roller], done: Sequence[Done], chances: Sequence[float]) -> Spread[Done]:
    """Each does their part with their chance, or else jams."""
    reliable = [at for at, roller in enumerate(rollers) if JAM not in roller.dice]
    total = {
        reduce(Done.plus, (done[at] for at in reliable), Done()): prod((chances[at] for at in reliable), start=1.0)
    }
    for at, roller in enumerate(rollers):
        if JAM in roller.dice:
            own: Spread[Done] = defaultdict(float, {Done(): roller.dice[JAM]})
            own[done[at]] += chances[at]
            total = combine(total, own, Done.plus)
    return total


def spread_of(fight: MegsFight, actions: Sequence[Action], target: Id | None) -> Spread[Done]:
    """What these actions do in all, to one of their targets."""
    total: Spread[Done] = {Done(): 1.0}
    for action in actions:
        rollers = _rollers(fight, action, target)
        for part in [_sharing_the_best(rollers)] if team_attack.shares_best(fight, action) else map(_alone, rollers):
            total = combine(total, part, Done.plus)
    return total


class Summary(NamedTuple):
    hit: float
    raps: float
    knock_out: float

    def row(self, name: str) -> tuple[str, ...]:
        return name, percent(self.hit), f"{self.raps:.1f}", percent(self.knock_out)


def summary(fight: MegsFight, target: Id | None, spread: Spread[Done]) -> Summary:
    lefts = [] if target is None else list(enumerate(sheet.current(fight[target], track) for track in sheet.TRACKS))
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
    targets: Sequence[Id | None] = action.targets[:_MOST_TARGETS] or [None]
    spreads = {target: spread_of(fight, [action], target) for target in targets}
    sums = {target: summary(fight, target, spread) for target, spread in spreads.items()}
    worst_off = max(sums, key=lambda target: (sums[target].knock_out, sums[target].raps))
    rows = [sums[worst_off].row("as declared")]
    for name, other in _alternatives(action):
        rows.append(summary(fight, worst_off, spread_of(fight, other, worst_off)).row(name))
    raps: Spread[int] = defaultdict(float)
    for outcome, chance in spreads[worst_off].items():
        raps[outcome.raps] += chance
    whom = when(len(sums) > 1, f" {fight.name_of(worst_off or 0)}")
    panels = [Panel(f"hits{whom} {rows[0][1]}, {rows[0][2]} RAPs, KO {rows[0][3]}", rows, _HEADER)]
    if len(sums) > 1:
        title = f"Each target{when(len(action.targets) > _MOST_TARGETS, f', of the first {_MOST_TARGETS}')}"
        panels.append(Panel(title, [each.row(fight.name_of(who or 0)) for who, each in sums.items()], _HEADER))
    return [*panels, chart("RAPs", raps)]
