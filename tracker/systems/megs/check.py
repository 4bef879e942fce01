"""The Action Check: base value, Hero Points, column, shifts; then the roll, and the RAPs."""

from collections.abc import Hashable, Iterable
from itertools import product
from typing import NamedTuple

from events.base import Id
from events.megs import Barrier, Effort, Part, Rating, Resolved, Shift, Value
from tracker.engine.decider import Deciding
from tracker.systems.megs import sheet, tables, team_attack, values
from tracker.systems.megs.dice import FUMBLE
from tracker.systems.megs.house_rules import SHIFTS
from tracker.systems.megs.manoeuvres import FAILED_BLOCK, STANCES, UNSKILLED, manoeuvres_of
from tracker.systems.megs.state import Action, MegsFight
from tracker.systems.megs.team_defense import TeamDefense, better, strength
from tracker.systems.megs.values import Total

_OPPOSING: tuple[Value, ...] = ("ov", "rv")


class Outcome(NamedTuple):
    shifts: int = 0
    result_column: int = 0
    raps: int = 0


_MISS = Outcome()


class Check(NamedTuple):
    """One effort, worked out as far as it can be before the dice. Its fields are the first of `Resolved`."""

    effort: Effort
    targets: tuple[Id, ...]
    av: Rating
    ev: Rating
    ov: Rating
    rv: Rating
    """Its column is before any shift: those are applied together with the roll's."""
    needs: int

    def outcome(self, roll: int, rule: str) -> Outcome:
        if roll < self.needs:
            return _MISS
        shifts = tables.column_shifts(self.needs, roll, rule)
        column = self.rv.column - shifts
        for shift in self.rv.shifts:
            column += shift.columns
        raps = tables.raps(self.ev.base + self.ev.points, column)
        return Outcome(shifts, column, raps if self.effort.cap is None else min(raps, self.effort.cap))

    def resolve(self, fight: MegsFight, action: Action, roll: int) -> Resolved:
        jammed = bool(self.effort.use.jams_at) and team_attack.has_jammed(action, self.effort.who)
        shared = roll != action.rolls[self.effort.who] and not jammed
        stored_roll = 0 if roll == FUMBLE else roll
        shifts, column, raps = self.outcome(roll, SHIFTS(fight))
        return Resolved(*self, stored_roll, shared, shifts, column, raps, jammed=jammed, action_id=action.action_id)


def checks_of(deciding: Deciding[MegsFight], action: Action) -> list[Check]:
    """`work_out`, recalled where the action is one that nobody has added to."""
    fight = deciding.state
    if action.bids or action.defenders or action.blocks or action.barrier:
        return work_out(fight, action)
    key: list[Hashable] = [action.purpose, action.members_at_first_roll or len(action.members), *action.efforts]
    for effort in action.efforts:
        key.append(fight.circumstances(effort.who))
    for target in action.targets:
        key += (target, sheet.out(fight[target]), fight.circumstances(target))
    return deciding.recall(tuple(key), work_out, fight, action)


def work_out(fight: MegsFight, action: Action, efforts: Iterable[Effort] | None = None) -> list[Check]:
    """A check for each of these efforts, or by default for all of the action's. An area has one for each target."""
    team_ratings = _team_defense_ratings(action)  # These and the next are the same for every member.
    team_attack_shift = team_attack.ov_shift(action)

    def opposing(effort: Effort, targets: tuple[Id, ...], value: Value) -> Rating:
        defences = [
            better(targets_own(fight, action, effort, target, value), team_ratings.get((target, value, effort.type)))
            for target in targets
        ]
        shifts = list(_shifts(fight, action, effort, value, len(targets)))
        if value == "ov":
            shifts.append(team_attack_shift)
        return _opposition(defences, shifts, effort, value)

    checks = []
    for effort in action.efforts if efforts is None else efforts:
        av = _rating(action, effort, effort.who, "av", values.acting(fight, effort, "av"))
        ev = _rating(action, effort, effort.who, "ev", values.acting(fight, effort, "ev"))
        for targets in [(target,) for target in action.targets] if effort.use.area else [action.targets]:
            ov, rv = opposing(effort, targets, "ov"), opposing(effort, targets, "rv")
            checks.append(Check(effort, targets, av, ev, ov, rv, tables.success_number(av.column, ov.column)))
    return checks


def _team_defense_ratings(action: Action) -> dict[tuple[Id, Value, str], Rating | None]:
    """By defended target, value and damage type."""
    ratings = {}
    for target in {each.target for each in action.defenders}:
        defense = TeamDefense.of(action, target)
        for value, type in product(_OPPOSING, action.types):
            ratings[target, value, type] = defense.rating(value, type)
    return ratings


def own_points(action: Action, who: Id, value: Value, type: str) -> int:
    return sum(
        bid.points
        for bid in action.bids
        if (bid.who, bid.value, bid.guarding) == (who, value, 0) and bid.type in ("", type)
    )


def _rating(action: Action, effort: Effort, who: Id, value: Value, total: Total, *shifts: Shift) -> Rating:
    """The column of an RV is before its shifts, which are applied together with the roll's."""
    base = total.base
    points = min(own_points(action, who, value, effort.type), total.most_points) if action.bids else 0
    moved = sum(shift.columns for shift in shifts) if value == "ov" else 0
    return Rating(base, points, shifts, tables.column(base + points) + moved, parts=total.worth_telling)


def barrier_in_the_way(action: Action, effort: Effort, target: Id) -> Barrier | None:
    block = action.blocks.get(target)
    is_met = block and block.in_time and block.barrier.body is not None and effort.type == "physical"
    return block.barrier if block and is_met and not effort.use.area else None


def own_total(fight: MegsFight, action: Action, effort: Effort, who: Id, value: Value) -> Total:
    """What their own Hero Points would be added to."""
    if value in ("av", "ev"):
        return values.acting(fight, effort, value)
    if value == "rv" and (barrier := barrier_in_the_way(action, effort, who)):
        return Total((Part(barrier.name, barrier.body or 0),))
    return values.opposing(fight, effort, who, value)


def targets_own(fight: MegsFight, action: Action, effort: Effort, target: Id, value: Value) -> Rating:
    shifts = []
    if value == "rv":
        shifts += values.weaknesses(fight, effort, target)
    if value == "ov" and (stance := values.stance_against(fight, effort, target)) and stance.own_ov:
        shifts.append(Shift(stance.own_ov, stance.title))
    if value == "ov" and target in action.blocks and not action.blocks[target].in_time:
        shifts.append(Shift(FAILED_BLOCK, "the failed block"))
    return _rating(action, effort, target, value, own_total(fight, action, effort, target, value), *shifts)


def _opposition(defences: list[Rating], shifts: list[Shift], effort: Effort, value: Value) -> Rating:
    """The strongest target's value, or with no target the stated one."""
    stated = (effort.ov if value == "ov" else effort.rv) or 0
    best = max(defences, key=strength) if defences else Rating(stated, column=tables.column(stated))
    moving = tuple(shift for shift in shifts if shift.columns)
    column = max(0, best.column + sum(shift.columns for shift in moving)) if value == "ov" else best.column
    return Rating(best.base, best.points, best.shifts + moving, column, best.team, best.parts)


def _shifts(fight: MegsFight, action: Action, effort: Effort, value: Value, targets: int) -> Iterable[Shift]:
    for manoeuvre in [*manoeuvres_of(effort), *[UNSKILLED] * effort.unskilled]:
        yield Shift(getattr(manoeuvre, value), manoeuvre.title)
    yield Shift(tables.multi_attack_columns(targets), "Multi-Attack")
    yield Shift(effort.ov_shift if value == "ov" else effort.rv_shift, "its size" if action.barrier else "stated")
    if value == "ov" and action.purpose == "attack" and effort.who in fight.stances:
        stance = STANCES[fight.stances[effort.who].stance]
        yield Shift(stance.target_ov, f"attacker {stance.title}")
