"""Grapples, holds, impairments and poisons: taking hold, coming round again, and ending."""

from collections.abc import Sequence

from events.base import Id
from events.megs import (
    GRAPPLE,
    Bound,
    Declared,
    Effort,
    Freed,
    Grappled,
    Grip,
    Loosened,
    Origin,
    Resolved,
    Unmoved,
    Use,
)
from tracker.engine.decider import Deciding
from tracker.systems.megs import sheet
from tracker.systems.megs.state import MegsFight


def take_hold(deciding: Deciding[MegsFight], target: Id, hits: Sequence[Resolved]) -> None:
    """`hits` have RAPs. Those of a team's members who use the same hold add up."""
    if grapples := [hit for hit in hits if "grapple" in hit.effort.manoeuvres]:
        deciding.emit(Grappled(target, _makers(grapples), _sum(grapples), action_id=grapples[0].action_id))
    by_grip: dict[Grip, list[Resolved]] = {}
    for hit in hits:
        if hit.effort.use.grip:
            by_grip.setdefault(hit.effort.use.grip, []).append(hit)
    for grip, alike in by_grip.items():
        _bind(deciding, target, grip, alike)


def _makers(hits: Sequence[Resolved]) -> tuple[Id, ...]:
    return tuple(dict.fromkeys(hit.effort.who for hit in hits))


def _sum(hits: Sequence[Resolved]) -> int:
    return sum(hit.raps for hit in hits)


def _bind(deciding: Deciding[MegsFight], target: Id, grip: Grip, hits: Sequence[Resolved]) -> None:
    """A second hold of one kind replaces the first only if it is stronger."""
    fight, effort, action_id = deciding.state, hits[0].effort, hits[0].action_id
    amounts = {"": 0, "raps": _sum(hits), "power": max(hit.effort.use.aps for hit in hits)}
    resisting = fight[target].stats.get(effort.use.rv or sheet.TYPES[effort.type].track, hits[0].rv.base)
    least = {"any": 1, "rv": resisting, "over-rv": resisting + 1}[grip.takes]
    old = fight.holds.get(target, {}).get(grip.state)
    if amounts["raps"] < least or (old and old.strength - old.loosened > amounts[grip.strength]):
        deciding.emit(Unmoved(target, grip.state, action_id=action_id))
        return
    last_round = max(fight.round, 1) + amounts["raps"] - 1 if grip.timed else 0
    strength, lowers = amounts[grip.strength], amounts[grip.lowers]
    deciding.emit(Bound(target, _makers(hits), grip, strength, effort.type, lowers, last_round, action_id=action_id))


def linger(deciding: Deciding[MegsFight], target: Id, hit: Resolved) -> None:
    """A poison does not stack, so the stronger one stays."""
    effort, use = hit.effort, hit.effort.use
    old = deciding.state.holds.get(target, {}).get(use.repeats)
    if old and old.strength >= use.aps:
        return
    track, power = sheet.TYPES[effort.type].track, Origin(effort.power)
    inside = Use(power, power, track, track, kinds=use.kinds, repeats=use.repeats)
    again = Effort(effort.who, effort.type, use.aps, use.aps, power=effort.power, killing=effort.killing, use=inside)
    grip = Grip(use.repeats, strength="power")
    deciding.emit(Bound(target, (effort.who,), grip, use.aps, effort.type, repeats=again, action_id=hit.action_id))


def struggle(deciding: Deciding[MegsFight], result: Resolved) -> None:
    """A try to escape has been rolled."""
    who, state = result.effort.who, (result.effort.use.grip or Grip(GRAPPLE)).state
    hold = deciding.state.holds.get(who, {}).get(state)
    if not (hold and result.raps):
        return
    raps = hold.loosened + result.raps
    if hold.grip.sums and raps < hold.strength + hold.grip.must_exceed:
        deciding.emit(Loosened(who, state, raps, action_id=result.action_id))
    else:
        deciding.emit(Freed(who, "broke the hold", state, action_id=result.action_id))


def end_with_the_round(deciding: Deciding[MegsFight]) -> None:
    fight = deciding.state
    for who in list(fight.holds):
        for hold in list(fight.holds_on(who)):
            if 0 < hold.last_round <= fight.round:
                deciding.emit(Freed(who, "its rounds ran out", hold.grip.state))


def repeat_poisons(deciding: Deciding[MegsFight]) -> None:
    fight = deciding.state
    for who in fight.holds:
        for hold in fight.holds_on(who):
            if hold.repeats:
                deciding.emit(Declared("repeat", (hold.repeats,), (who,), now=True, action_id=fight.new_action_id))


def end_those_that_cannot_last(deciding: Deciding[MegsFight]) -> None:
    fight = deciding.state
    for who in list(fight.holds):
        for hold in list(fight.holds_on(who)):
            holders = [fight[each] for each in hold.by if each in fight.combatants]
            state, victim = hold.grip.state, fight.combatants.get(who)
            if victim is None or (state == GRAPPLE and not any(each.standing for each in holders)):
                deciding.emit(Freed(who, "nobody is holding on", state))
            elif hold.repeats and (not holders or victim.out == "dead"):
                deciding.emit(Freed(who, "it has run its course", state))


def grapples_another(fight: MegsFight, who: Id, targets: Sequence[Id]) -> list[Id]:
    """Those in a grapple can attack only each other. Gives their partners, if a target is none of them."""
    if not fight.holds:
        return []
    grapples = {held: holds[GRAPPLE] for held, holds in fight.holds.items() if GRAPPLE in holds}
    partners = [held for held, hold in grapples.items() if who in hold.by]
    partners += grapples[who].by if who in grapples else ()
    standing = [each for each in partners if each in fight.combatants and fight[each].standing]
    return [] if set(targets) <= set(standing) else standing
