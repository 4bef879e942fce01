"""What RAPs do: damage, knockback, holds and healing."""

from collections.abc import Callable, Sequence

from events.base import Id
from events.fight import ShutDown
from events.megs import (
    Absorbed,
    Barrier,
    BarrierHit,
    Blocked,
    Damaged,
    Effort,
    Freed,
    KnockedBack,
    PointsSpent,
    Pushed,
    Rating,
    Recoiled,
    Recovered,
    Resolved,
    Use,
)
from tracker.engine.decider import Deciding
from tracker.fight.system import emit_knockouts
from tracker.systems.megs import holds, powers, sheet, tables, team_attack, values
from tracker.systems.megs.actions import left_after
from tracker.systems.megs.check import barrier_in_the_way, checks_of
from tracker.systems.megs.manoeuvres import damages
from tracker.systems.megs.state import Action, MegsFight

PUSH_COST = 3
"""Hero Points for each AP."""


def loss(left: int | None, raps: int, killing: int) -> int:
    """What a track loses. Bashing damage stops at 0; killing damage goes on below."""
    killing = min(killing, raps)
    return raps if left is None else min(raps - killing, max(left, 0)) + killing


def hurt(deciding: Deciding[MegsFight], who: Id, track: str, raps: int, killing: int, action_id: int) -> int:
    """Gives what the track lost."""
    left = sheet.current(deciding.state[who], track)
    lost = loss(left, raps, killing)
    deciding.emit(Damaged(who, track, raps, killing, lost, None if left is None else left - lost, action_id=action_id))
    return lost


def heal(deciding: Deciding[MegsFight], who: Id, track: str, most: int, action_id: int = 0) -> None:
    regained = min(most, sheet.damage(deciding.state[who], track))
    left = sheet.current(deciding.state[who], track)
    deciding.emit(Recovered(who, track, regained, None if left is None else left + regained, action_id=action_id))


def resolve(deciding: Deciding[MegsFight], action: Action) -> None:
    fight = deciding.state
    rolls = team_attack.rolls_that_count(fight, action)
    results = [check.resolve(fight, action, rolls[check.effort.who]) for check in checks_of(deciding, action)]
    for result in results:
        deciding.emit(result)
    for result in results:
        if result.jammed:
            _break(deciding, result.effort.who, result.effort.use.gadget, "broken", action)
    if action.purpose in _WITHOUT_A_TARGET:
        _WITHOUT_A_TARGET[action.purpose](deciding, action, results[0])
    hits: dict[Id, list[Resolved]] = {}
    for result in results:
        for target in result.targets if result.raps else ():
            hits.setdefault(target, []).append(result)
    for target in action.targets:
        if target in hits or action.purpose == "repeat":
            _land(deciding, action, target, hits.get(target, ()))
    for result in results:
        if result.effort.manoeuvre and result.roll >= result.needs and "charge" in result.effort.manoeuvres:
            _recoil(deciding, result)
    if deciding.shaken:
        emit_knockouts(deciding, *action.targets, *action.members)


def _break(deciding: Deciding[MegsFight], who: Id, name: str, how: str, action: Action, group: str = "") -> None:
    if not deciding.state[who].is_shut_down(name, group):
        deciding.emit(ShutDown(who, name, group, how, action_id=action.action_id))


def _recovered(deciding: Deciding[MegsFight], action: Action, result: Resolved) -> None:
    heal(deciding, result.effort.who, sheet.TYPES[result.effort.type].track, result.raps, action.action_id)


def _blocked(deciding: Deciding[MegsFight], action: Action, result: Resolved) -> None:
    if action.barrier:
        deciding.emit(Blocked(result.effort.who, action.barrier, result.raps > 0, action_id=action.action_id))


def _pushed(deciding: Deciding[MegsFight], action: Action, result: Resolved) -> None:
    """They take as many of the RAPs as they can pay for."""
    who, name = result.effort.who, result.effort.use.av.name
    combatant = deciding.state[who]
    aps = min(result.raps, combatant.stats.get("hp", 0) // PUSH_COST)
    if result.roll < result.needs:
        power = powers.on_sheet(combatant, deciding.state).get(name)
        ability, group = (power.ability.name, power.ability.group) if power else (name.upper(), "")
        _break(deciding, who, ability, "burnt out", action, group)
    elif aps:
        left = left_after(combatant, aps * PUSH_COST)
        deciding.emit(PointsSpent(who, aps * PUSH_COST, "a push", left, action_id=action.action_id))
        deciding.emit(Pushed(who, name, aps, action_id=action.action_id))


_WITHOUT_A_TARGET: dict[str, Callable[[Deciding[MegsFight], Action, Resolved], None]] = {
    "recovery": _recovered,
    "escape": lambda deciding, _, result: holds.struggle(deciding, result),
    "block": _blocked,
    "push": _pushed,
}


def _land(deciding: Deciding[MegsFight], action: Action, target: Id, hits: Sequence[Resolved]) -> None:
    """`hits` are those on this target that have RAPs."""
    landed = []
    for hit in hits:
        absorber = values.absorber(deciding.state, hit.effort, target)
        if barrier := barrier_in_the_way(action, hit.effort, target):
            _hit_barrier(deciding, action, target, barrier, hit)
        elif absorber and hit.raps <= absorber.aps and damages(hit.effort):
            deciding.emit(Absorbed(target, absorber.name, hit.raps, action_id=action.action_id))
        else:
            landed.append(hit)
    for type in action.types:
        _damage(deciding, target, [hit for hit in landed if hit.effort.type == type and damages(hit.effort)])
    if action.purpose == "attack":
        _knock_back(deciding, target, landed)
        holds.take_hold(deciding, target, landed)
        for hit in landed:
            if hit.effort.use.repeats and damages(hit.effort):
                holds.linger(deciding, target, hit)
    elif action.purpose == "repeat" and not landed:
        deciding.emit(Freed(target, "it has failed", action.efforts[0].use.repeats, action_id=action.action_id))


def _hit_barrier(deciding: Deciding[MegsFight], action: Action, blocker: Id, barrier: Barrier, hit: Resolved) -> None:
    fight = deciding.state
    if not damages(hit.effort):
        return
    if barrier.object in fight.combatants:
        hurt(deciding, barrier.object, "body", hit.raps, 0, action.action_id)
        return
    left = max(0, fight.gadget_body.get(blocker, {}).get(barrier.name, barrier.body or 0) - hit.raps)
    deciding.emit(BarrierHit(blocker, barrier, hit.raps, left, action_id=action.action_id))
    if barrier.is_gadget and not left:
        _break(deciding, blocker, barrier.name, "broken", action)


def _damage(deciding: Deciding[MegsFight], target: Id, blows: Sequence[Resolved]) -> None:
    """Of one damage type. A drain gives its maker no more than the target has lost."""
    if not blows:
        return
    track, action_id = sheet.TYPES[blows[0].effort.type].track, blows[0].action_id
    killing = sum(blow.raps for blow in blows if blow.effort.killing)
    lost = hurt(deciding, target, track, sum(blow.raps for blow in blows), killing, action_id)
    for blow in blows:
        if blow.effort.use.does == "drain":
            heal(deciding, blow.effort.who, track, min(blow.raps, lost), action_id)
            lost -= min(blow.raps, lost)


def _force(hit: Resolved, weight: int) -> int:
    """The APs of distance that it sends them. Below 0 they do not move."""
    effort = hit.effort
    if "knockback" in effort.manoeuvres or effort.use.does == "knockback":
        distance = hit.raps - weight
    elif damages(effort) and "grapple" not in effort.manoeuvres:
        distance = min(hit.shifts, hit.ev.base + hit.ev.points) - weight
    else:
        return -1
    if "pull-punch" in effort.manoeuvres:
        return -1 if effort.most_knockback is None else min(distance, effort.most_knockback)
    return distance


def _knock_back(deciding: Deciding[MegsFight], target: Id, hits: Sequence[Resolved]) -> None:
    """From a Team Attack only the longest counts."""
    weight = deciding.state[target].stats.get("weight", sheet.PERSON_WEIGHT)
    distance = max((_force(hit, weight) for hit in hits if hit.effort.type == "physical"), default=-1)
    if distance >= 0:
        deciding.emit(KnockedBack(target, distance, action_id=hits[0].action_id))


def _recoil(deciding: Deciding[MegsFight], charge: Resolved) -> None:
    """A charger takes their own EV against their own BODY, from the Result Table with no roll."""
    who = charge.effort.who
    if "body" not in deciding.state[who].stats:
        return
    rv = values.opposing(deciding.state, Effort(who, "physical", 0, 0, use=Use(reach="missile")), who, "rv")
    ev = charge.ev.base + charge.ev.points
    raps = tables.raps(ev, tables.column(rv.base))
    deciding.emit(Recoiled(who, ev, Rating(rv.base, parts=rv.worth_telling), raps, action_id=charge.action_id))
    if raps:
        hurt(deciding, who, "body", raps, 0, charge.action_id)
