"""Exact odds of an Action Check, from the same working that play uses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import groupby, product
from math import comb, prod
from operator import add, lt
from typing import NamedTuple

from msgspec.structs import replace

from events.base import Id
from events.megs import Bid
from events.refusal import Refusal
from events.sheet import Sheet
from tracker import limits
from tracker.fight.display import Panel
from tracker.fight.odds import Spread, chart, checkpoint, combine, mean, percent, regrouped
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
_TOO_RARE_TO_CHART = 1e-9
_HEADER = ("", "hit", "RAPs", "KO")


class Done(NamedTuple):
    """What some rolls did in all."""

    hit: bool = False
    raps: int = 0
    damage: tuple[int, ...] = (0,) * len(sheet.TRACKS)
    """The RAPs that come off each track."""

    def plus(self, other: "Done") -> "Done":
        return Done(self.hit or other.hit, self.raps + other.raps, tuple(map(add, self.damage, other.damage)))

    def times(self, count: int) -> "Done":
        return Done(self.hit and count > 0, self.raps * count, tuple(raps * count for raps in self.damage))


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


class _Rollers(NamedTuple):
    """Members of an action who are alike in all but name."""

    number: int
    dice: Spread[int]
    does: Callable[[int], Done]
    """What one of them does, if that roll counts for them."""


def _rollers(fight: MegsFight, action: Action, target: Id | None) -> list[_Rollers]:
    """Dice that are already on the table count as they fell."""
    rule = SHIFTS(fight)
    alike: Counter[tuple[int | None, tuple[tuple[Check, int], ...]]] = Counter()
    checks = (check for check in work_out(fight, action) if target in (None, *check.targets))
    for who, group in groupby(checks, lambda check: check.effort.who):
        nameless = (check._replace(effort=replace(check.effort, who=0)) for check in group)
        own = tuple((check, _harmless_up_to(fight, action, check, target)) for check in nameless)
        rolled = JAM if who in action.rolls and team_attack.has_jammed(action, who) else action.rolls.get(who)
        alike[rolled, own] += 1

    def does(checks: Sequence[tuple[Check, int]], roll: int) -> Done:
        return reduce(Done.plus, (_done(check, roll, rule, harmless) for check, harmless in checks))

    rollers = []
    for (rolled, own), number in alike.items():
        effort = own[0][0].effort
        dice = rolls(effort.stop_at, effort.use.jams_at) if rolled is None else {rolled: 1.0}
        rollers.append(_Rollers(number, dice, partial(does, own)))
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


def _sharing_the_best(team: Sequence[_Rollers]) -> Spread[Done]:
    """The best roll is `total` if nobody's is above it, but not everybody's is below it. A jam gains nothing by it."""
    outcomes: Spread[Done] = defaultdict(float)
    below = [0.0] * len(team)
    outcomes[Done()] = prod(rollers.dice.get(JAM, 0.0) ** rollers.number for rollers in team)
    for total in sorted({total for rollers in team for total in rollers.dice} - {JAM}):
        checkpoint()
        at_most = [so_far + rollers.dice.get(total, 0.0) for so_far, rollers in zip(below, team, strict=True)]
        done = [rollers.does(total) for rollers in team]
        for sign, chances in ((1, at_most), (-1, below)):
            for outcome, chance in _added_up(map(_unless_jammed, team, done, chances)).items():
                outcomes[outcome] += sign * chance
        below = at_most
    return outcomes


def _unless_jammed(rollers: _Rollers, done: Done, chance: float) -> Spread[Done]:
    """Each does their part with that chance, or else jams."""
    everyone, jam = rollers.number, rollers.dice.get(JAM, 0.0)
    outcomes: Spread[Done] = defaultdict(float)
    for jams in range(everyone + 1) if jam else [0]:
        outcomes[done.times(everyone - jams)] += comb(everyone, jams) * jam**jams * chance ** (everyone - jams)
    return outcomes


def _added_up(parts: Iterable[Spread[Done]]) -> Spread[Done]:
    return reduce(lambda total, part: combine(total, part, Done.plus), parts)


def parts_of(fight: MegsFight, action: Action, target: Id | None) -> list[Spread[Done]]:
    """What it does to one of its targets, in parts that do not depend on each other."""
    team = _rollers(fight, action, target)
    if team_attack.shares_best(fight, action):
        return [_sharing_the_best(team)]
    parts = []
    for rollers in team:
        parts += [regrouped(rollers.dice, rollers.does)] * rollers.number
    return parts


class Summary(NamedTuple):
    hit: float
    raps: float
    knock_out: float

    def row(self, name: str) -> tuple[str, ...]:
        return name, percent(self.hit), f"{self.raps:.1f}", percent(self.knock_out)


def summary(fight: MegsFight, target: Id | None, parts: Sequence[Spread[Done]]) -> Summary:
    return Summary(
        1 - prod(mean(part, lambda done: not done.hit) for part in parts),
        sum(mean(part, lambda done: done.raps) for part in parts),
        0.0 if target is None else _knock_out_chance(fight[target], parts),
    )


def _knock_out_chance(target: Sheet, parts: Sequence[Spread[Done]]) -> float:
    """Only the outcomes that leave them up are followed on, so a crowd's are no more than a few attackers'."""
    lefts = [sheet.current(target, track) for track in sheet.TRACKS]
    enough = [limits.NUMBER if left is None else max(left, 1) for left in lefts]
    still_up: Spread[tuple[int, ...]] = {Done().damage: 1.0}
    for part in parts:
        dealt = regrouped(part, lambda done: done.damage)
        after = combine(still_up, dealt, lambda one, other: tuple(map(add, one, other)))
        still_up = {damage: chance for damage, chance in after.items() if all(map(lt, damage, enough))}
    return 1 - sum(still_up.values())


def _raps(parts: Sequence[Spread[Done]]) -> Spread[int]:
    """For a chart."""
    total: Spread[int] = {0: 1.0}
    for part in parts:
        own = _without_the_rarest(regrouped(part, lambda done: done.raps))
        total = _without_the_rarest(combine(total, own, add))
    return total


def _without_the_rarest(spread: Spread[int]) -> Spread[int]:
    return {raps: chance for raps, chance in spread.items() if chance > _TOO_RARE_TO_CHART}


def _alternatives(action: Action) -> Iterator[tuple[str, Action]]:
    if action.bidding_closed:
        return
    if len(action.members) > 1:
        yield "each alone", replace(action, team=False, members_at_first_roll=1)
    each = when(len(action.members) > 1, " each")
    for value in ("av", "ev"):
        bids = [Bid(who, 1, value) for who in action.members]
        yield f"+1 HP {value.upper()}{each}", replace(action, bids=[*action.bids, *bids])
    for against in ("ov", "rv") if action.targets else ():
        own = [Bid(target, 1, against) for target in action.targets]
        pooled = [
            Bid(one.who, 1, against, guarding=one.target)
            for one in sorted(action.defenders, key=lambda one: -one.aps)[:1]
        ]
        yield f"+1 HP {against.upper()}", replace(action, bids=[*action.bids, *own, *pooled])


def odds(fight: MegsFight, action_id: int) -> list[Panel]:
    action = fight.actions.get(action_id) or next(filter(fight.can_be_rolled, fight.actions.values()), None)
    if action is None:
        raise Refusal("There are no odds without an action. Ask about one, like this: attack Ada Brute")
    targets: Sequence[Id | None] = action.targets[:_MOST_TARGETS] or [None]
    spreads = {target: parts_of(fight, action, target) for target in targets}
    sums = {target: summary(fight, target, spread) for target, spread in spreads.items()}
    worst_off = max(sums, key=lambda target: (sums[target].knock_out, sums[target].raps))
    rows = [sums[worst_off].row("as declared")]
    for name, other in _alternatives(action):
        rows.append(summary(fight, worst_off, parts_of(fight, other, worst_off)).row(name))
    whom = when(len(sums) > 1, f" {fight.name_of(worst_off or 0)}")
    panels = [Panel(f"hits{whom} {rows[0][1]}, {rows[0][2]} RAPs, KO {rows[0][3]}", rows, _HEADER)]
    if len(sums) > 1:
        title = f"Each target{when(len(action.targets) > _MOST_TARGETS, f', of the first {_MOST_TARGETS}')}"
        panels.append(Panel(title, [each.row(fight.name_of(who or 0)) for who, each in sums.items()], _HEADER))
    return [*panels, chart("RAPs", _raps(spreads[worst_off]))]
