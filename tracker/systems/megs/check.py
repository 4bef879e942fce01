"""The Action Check: base value, Hero Points, column, shifts; then the roll, and the RAPs."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from events.base import Id
from events.megs import Effort, Rating, Resolved, Shift, Value
from tracker.sheet.fields import needed
from tracker.systems.megs import sheet, tables, team_attack
from tracker.systems.megs.abilities import armour
from tracker.systems.megs.dice import FUMBLE
from tracker.systems.megs.house_rules import SHIFTS
from tracker.systems.megs.manoeuvres import PLAIN, STANCES, UNSKILLED, manoeuvre_of
from tracker.systems.megs.state import Action, MegsFight
from tracker.systems.megs.team_defense import TeamDefense, better, strength

_OPPOSING: tuple[Value, ...] = ("ov", "rv")


class Outcome(NamedTuple):
    shifts: int = 0
    result_column: int = 0
    raps: int = 0


class Check(NamedTuple):
    """One effort, worked out as far as it can be before the dice."""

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
            return Outcome()
        shifts = tables.column_shifts(self.needs, roll, rule)
        column = self.rv.column - shifts + sum(shift.columns for shift in self.rv.shifts)
        raps = tables.raps(self.ev.base + self.ev.points, column)
        return Outcome(shifts, column, raps if self.effort.cap is None else min(raps, self.effort.cap))

    def resolve(self, fight: MegsFight, action: Action, roll: int) -> Resolved:
        return Resolved(
            **self._asdict(),
            **self.outcome(roll, SHIFTS(fight))._asdict(),
            roll=0 if roll == FUMBLE else roll,  # As the format stores a fumble.
            shared=roll != action.rolls[self.effort.who],
            action_id=action.action_id,
        )


def work_out(fight: MegsFight, action: Action, efforts: Iterable[Effort] | None = None) -> list[Check]:
    """A check for each of these efforts, or by default for all of the action's."""
    team_ratings = _team_defense_ratings(action)  # These and the next are the same for every member.
    team_attack_shift = team_attack.ov_shift(action)

    def opposing(effort: Effort, value: Value) -> Rating:
        defences = [
            better(_targets_own(fight, action, effort, target, value), team_ratings[target, value, effort.type])
            for target in action.targets
        ]
        shifts = list(_shifts(fight, action, effort, value))
        if value == "ov":
            shifts.append(team_attack_shift)
        return _opposition(defences, shifts, effort, value)

    checks = []
    for effort in action.efforts if efforts is None else efforts:
        av = _rating(action, effort, effort.who, "av", effort.av)
        ev = _rating(action, effort, effort.who, "ev", effort.ev)
        ov, rv = opposing(effort, "ov"), opposing(effort, "rv")
        checks.append(Check(effort, action.targets, av, ev, ov, rv, tables.success_number(av.column, ov.column)))
    return checks


def _team_defense_ratings(action: Action) -> dict[tuple[Id, Value, str], Rating | None]:
    """By target, value and damage type."""
    ratings = {}
    for target in action.targets:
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


def _rating(action: Action, effort: Effort, who: Id, value: Value, base: int, *shifts: Shift) -> Rating:
    points = min(own_points(action, who, value, effort.type), base) if action.bids else 0
    return Rating(base, points, shifts, tables.column(base + points) + sum(shift.columns for shift in shifts))


def own_base(fight: MegsFight, effort: Effort, target: Id, value: Value) -> int:
    """The target's OV or RV against this effort, before points and without help."""
    stated = effort.ov if value == "ov" else effort.rv
    defender = fight[target]
    keys = sheet.TYPES[effort.type]
    if value == "ov":
        base = stated if stated is not None else 0 if defender.object else needed(defender, keys.acting, "state ov=N")
        return base + (fight.stances[target].aps if target in fight.stances and effort.type == "physical" else 0)
    if stated is not None:
        return stated
    if effort.manoeuvre == "grapple":
        return needed(defender, "str", "state rv=N")
    return needed(defender, keys.track, "state rv=N") + armour(defender, effort.type)


def _targets_own(fight: MegsFight, action: Action, effort: Effort, target: Id, value: Value) -> Rating:
    stance = STANCES[fight.stances[target].stance] if value == "ov" and target in fight.stances else None
    shifts = [Shift(stance.own_ov, stance.title)] if stance and stance.own_ov else []
    return _rating(action, effort, target, value, own_base(fight, effort, target, value), *shifts)


def _opposition(defences: list[Rating], shifts: list[Shift], effort: Effort, value: Value) -> Rating:
    """The strongest target's value, or with no target the stated one."""
    stated = (effort.ov if value == "ov" else effort.rv) or 0
    best = max(defences, key=strength) if defences else Rating(stated, column=tables.column(stated))
    moving = tuple(shift for shift in shifts if shift.columns)
    column = max(0, best.column + sum(shift.columns for shift in moving)) if value == "ov" else best.column
    return Rating(best.base, best.points, best.shifts + moving, column, best.team)


def _shifts(fight: MegsFight, action: Action, effort: Effort, value: Value) -> Iterable[Shift]:
    for manoeuvre in (manoeuvre_of(effort), UNSKILLED if effort.unskilled else PLAIN):
        yield Shift(getattr(manoeuvre, value), manoeuvre.title)
    yield Shift(tables.multi_attack_columns(len(action.targets)), "Multi-Attack")
    yield Shift(effort.ov_shift if value == "ov" else effort.rv_shift, "stated")
    if value == "ov" and action.purpose == "attack" and effort.who in fight.stances:
        stance = STANCES[fight.stances[effort.who].stance]
        yield Shift(stance.target_ov, f"attacker {stance.title}")
