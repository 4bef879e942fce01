"""Conditions and damage take hold. The worst condition applies, and two of a kind do not add up."""

from events.base import Id
from events.jags import ConditionSet, Damaged, OwedRoll
from events.sheet import Sheet
from tracker.engine.decider import Deciding
from tracker.fight.system import emit_knockouts
from tracker.sheet.fields import needed
from tracker.systems.jags import blows, sheet
from tracker.systems.jags.sheet import Condition
from tracker.systems.jags.state import JagsFight

STUN_REA = 5


def rea_left(fight: JagsFight, who: Id) -> int:
    held = fight.conditions.get(who)
    stunned = bool(held and held.condition == Condition.STUNNED and held.round == fight.round)
    return max(
        0, fight[who].stats.get("rea", sheet.NORMAL) - fight.rea_spent.get(who, 0) - (STUN_REA if stunned else 0)
    )


def round_lost(fight: JagsFight, who: Id, condition: int) -> int:
    """This round, if they still have something to lose in it. Otherwise the next."""
    if condition == Condition.STUNNED:
        in_time = not fight.rea_spent.get(who) or rea_left(fight, who) >= STUN_REA
    else:
        in_time = who not in fight.done and not fight.rea_spent.get(who)
    return fight.round if fight.round and in_time else fight.round + 1


def impose(
    deciding: Deciding[JagsFight], who: Id, condition: int, reason: str, modifier: int = 0, action_id: int = 0
) -> None:
    """Sets it outright, even over a worse one."""
    passing = condition in (Condition.STUNNED, Condition.DAZED)
    deciding.emit(
        ConditionSet(
            who,
            int(condition),
            reason,
            round_lost(deciding.state, who, condition) if passing else 0,
            modifier,
            action_id=action_id,
        )
    )
    emit_knockouts(deciding, who)


def suffer(
    deciding: Deciding[JagsFight], who: Id, condition: Condition, reason: str, modifier: int, action_id: int
) -> None:
    held = deciding.state.conditions.get(who)
    if not held or condition > held.condition:
        impose(deciding, who, condition, reason, modifier, action_id)
    elif condition == held.condition and modifier < held.modifier:
        deciding.emit(ConditionSet(who, held.condition, reason, held.round, modifier, action_id=action_id))


def hurt(
    deciding: Deciding[JagsFight],
    who: Id,
    amount: int,
    action_id: int,
    by: Id = 0,
    working: str = "",
    *,
    rolled: bool = False,
) -> None:
    victim = deciding.state[who]
    on_adp, wound = min(amount, sheet.adp_left(victim)), wound_from(victim, amount)
    # Damage that the GM states is itself a new action, whose id has not been noted yet.
    wound_action_id = max(deciding.state.new_action_id, action_id + 1)
    owes = (OwedRoll("wound", who, wound_action_id, cause=action_id, wound=wound),) if wound else ()
    deciding.emit(Damaged(who, amount, on_adp, wound, by, working, rolled, owes, action_id=action_id))


def wound_from(victim: Sheet, amount: int) -> str:
    """ADP goes first, and causes no wounds."""
    through = amount - sheet.adp_left(victim)
    if through <= 0 or victim.object or sheet.condition(victim) == Condition.DEAD:
        return ""
    return blows.wound(needed(victim, "dp"), victim.stats.get("damage", 0), through)
