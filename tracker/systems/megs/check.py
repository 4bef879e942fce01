"""The Action Check: base value, Hero Points, column, shifts; then the roll, and the RAPs."""

from collections.abc import Iterable
from typing import NamedTuple

from events.base import Id
from events.megs import Effort, Rating, Resolved, Shift, Value
from tracker.systems.megs import sheet, tables, team_attack
from tracker.systems.megs.dice import FUMBLE
from tracker.systems.megs.house_rules import SHIFTS
from tracker.systems.megs.manoeuvres import MANOEUVRES, PLAIN, STANCES, UNSKILLED
from tracker.systems.megs.state import Action, MegsFight
from tracker.systems.megs.team_defense import TeamDefense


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

    def raps(self, roll: int, rule: str) -> tuple[int, int, int]:
        """The column shifts earned, the RV column that they lead to, and the RAPs."""
        if roll < self.needs:
            return 0, 0, 0
        shifts = tables.column_shifts(self.needs, roll, rule)
        column = self.rv.column - shifts + sum(shift.columns for shift in self.rv.shifts)
        raps = tables.raps(self.ev.base + self.ev.points, column)
        return shifts, column, raps if self.effort.cap is None else min(raps, self.effort.cap)

    def resolve(self, fight: MegsFight, action: Action, roll: int) -> Resolved:
        shared = roll != action.rolls[self.effort.who]
        outcome = self.raps(roll, SHIFTS(fight))
        return Resolved(*self, 0 if roll == FUMBLE else roll, shared, *outcome, thread=action.thread)


def work_out(fight: MegsFight, action: Action, effort: Effort) -> Check:
    av = _rating(action, effort, effort.who, "av", effort.av)
    ev = _rating(action, effort, effort.who, "ev", effort.ev)
    ov, rv = (_opposition(fight, action, effort, value) for value in ("ov", "rv"))
    return Check(effort, action.targets, av, ev, ov, rv, tables.success_number(av.column, ov.column))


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
    stated, defender, keys = (effort.ov if value == "ov" else effort.rv, fight[target], sheet.TYPES[effort.type])
    if value == "ov":
        base = stated if stated is not None else 0 if defender.object else sheet.attribute(defender, keys.acting, "ov")
        return base + (fight.stances[target].aps if target in fight.stances and effort.type == "physical" else 0)
    if stated is not None:
        return stated
    if effort.manoeuvre == "grapple":
        return sheet.attribute(defender, "str", "rv")
    return sheet.attribute(defender, keys.track, "rv") + sheet.armour(defender, effort.type)


def _defence(fight: MegsFight, action: Action, effort: Effort, target: Id, value: Value) -> Rating:
    """The better of the target's own and its Team Defense's, so that help never hurts."""
    stance = STANCES[fight.stances[target].stance] if value == "ov" and target in fight.stances else None
    shifts = [Shift(stance.own_ov, stance.title)] if stance and stance.own_ov else []
    own = _rating(action, effort, target, value, own_base(fight, effort, target, value), *shifts)
    team = TeamDefense.of(action, target).rating(value, effort.type) if action.defenders else None
    return max(own, team or own, key=_strength)


def _strength(rating: Rating) -> tuple[int, int]:
    return rating.column, rating.base + rating.points


def _opposition(fight: MegsFight, action: Action, effort: Effort, value: Value) -> Rating:
    defences = [_defence(fight, action, effort, target, value) for target in action.targets]
    stated = (effort.ov if value == "ov" else effort.rv) or 0
    best = max(defences, key=_strength) if defences else Rating(stated, column=tables.column(stated))
    shifts = tuple(shift for shift in _shifts(fight, action, effort, value) if shift.columns)
    column = max(0, best.column + sum(shift.columns for shift in shifts)) if value == "ov" else best.column
    return Rating(best.base, best.points, best.shifts + shifts, column, best.team)


def _shifts(fight: MegsFight, action: Action, effort: Effort, value: Value) -> Iterable[Shift]:
    for manoeuvre in (MANOEUVRES.get(effort.manoeuvre, PLAIN), UNSKILLED if effort.unskilled else PLAIN):
        yield Shift(getattr(manoeuvre, value), manoeuvre.title)
    yield Shift(tables.multi_attack_columns(len(action.targets)), "Multi-Attack")
    yield Shift(effort.ov_shift if value == "ov" else effort.rv_shift, "stated")
    if value == "ov" and action.purpose == "attack":
        yield team_attack.ov_shift(action)
        if effort.who in fight.stances:
            stance = STANCES[fight.stances[effort.who].stance]
            yield Shift(stance.target_ov, f"attacker {stance.title}")
