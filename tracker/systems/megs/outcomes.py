"""What RAPs do: damage, knockback, holds and healing."""

from collections.abc import Sequence

from events.base import Id
from events.megs import Damaged, Freed, Grappled, KnockedBack, Recovered, Resolved
from tracker.engine.decider import Deciding
from tracker.fight.system import emit_knockouts
from tracker.systems.megs import sheet, team_attack
from tracker.systems.megs.check import work_out
from tracker.systems.megs.manoeuvres import manoeuvre_of
from tracker.systems.megs.state import Action, MegsFight


def loss(left: int | None, raps: int, killing: int) -> int:
    """What a track loses. Bashing damage stops at 0; killing damage goes on below."""
    killing = min(killing, raps)
    return raps if left is None else min(raps - killing, max(left, 0)) + killing


def hurt(deciding: Deciding[MegsFight], who: Id, track: str, raps: int, killing: int, action_id: int) -> None:
    left = sheet.current(deciding.state[who], track)
    lost = loss(left, raps, killing)
    deciding.emit(Damaged(who, track, raps, killing, lost, None if left is None else left - lost, action_id=action_id))


def heal(deciding: Deciding[MegsFight], who: Id, track: str, most: int, action_id: int = 0) -> None:
    regained = min(most, sheet.damage(deciding.state[who], track))
    left = sheet.current(deciding.state[who], track)
    deciding.emit(Recovered(who, track, regained, None if left is None else left + regained, action_id=action_id))


def resolve(deciding: Deciding[MegsFight], action: Action) -> None:
    fight = deciding.state
    rolls = team_attack.rolls_that_count(fight, action)
    results = [check.resolve(fight, action, rolls[check.effort.who]) for check in work_out(fight, action)]
    for result in results:
        deciding.emit(result)
    first = results[0]
    if action.purpose == "recovery":
        heal(deciding, first.effort.who, sheet.TYPES[first.effort.type].track, first.raps, action.action_id)
    elif action.purpose == "escape" and first.raps and first.effort.who in fight.grapples:
        deciding.emit(Freed(first.effort.who, "broke the hold", action_id=action.action_id))
    hits = [result for result in results if result.roll >= result.needs]
    for target in action.targets:
        _damage(deciding, action, target, hits)
        _knock_back(deciding, action, target, hits)
        if holds := [hit for hit in hits if hit.effort.manoeuvre == "grapple" and hit.raps]:
            by = tuple(dict.fromkeys(hit.effort.who for hit in holds))
            deciding.emit(Grappled(target, by, sum(hit.raps for hit in holds), action_id=action.action_id))
    emit_knockouts(deciding, *action.targets, *action.members)


def _damage(deciding: Deciding[MegsFight], action: Action, target: Id, hits: Sequence[Resolved]) -> None:
    for type in action.types:
        blows = [hit for hit in hits if hit.effort.type == type and manoeuvre_of(hit.effort).damages]
        if raps := sum(blow.raps for blow in blows):
            killing = sum(blow.raps for blow in blows if blow.effort.killing)
            hurt(deciding, target, sheet.TYPES[type].track, raps, killing, action.action_id)


def _knock_back(deciding: Deciding[MegsFight], action: Action, target: Id, hits: Sequence[Resolved]) -> None:
    """From a Team Attack only the longest counts."""
    weight = deciding.state[target].stats.get("weight", sheet.PERSON_WEIGHT)
    forces = [
        hit.raps if hit.effort.manoeuvre == "knockback" else min(hit.shifts, hit.ev.base + hit.ev.points)
        for hit in hits
        if hit.effort.type == "physical" and hit.effort.manoeuvre not in ("grapple", "take-away")
    ]
    if forces and max(forces) >= weight:
        deciding.emit(KnockedBack(target, max(forces) - weight, action_id=action.action_id))
