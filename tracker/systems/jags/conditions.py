"""Conditions and damage take hold. The worst condition applies, and two of a kind do not add up."""

from msgspec.structs import replace

from events.base import Id
from events.jags import ConditionSet, Damaged, OwedRoll
from events.sheet import Sheet
from tracker.engine.decider import Deciding
from tracker.fight.state import Combatant
from tracker.fight.system import emit_knockouts
from tracker.sheet.fields import needed
from tracker.systems.jags import blows, sheet
from tracker.systems.jags.entries import Entry
from tracker.systems.jags.sheet import Condition
from tracker.systems.jags.state import JagsFight

STUN_REA = 5


def rea_left(fight: JagsFight, who: Id) -> int:
    held = fight.conditions.get(who)
    stunned = held and held.condition == Condition.STUNNED and held.round <= fight.round <= held.last_round
    return max(
        0, fight[who].stats.get("rea", sheet.NORMAL) - fight.rea_spent.get(who, 0) - (STUN_REA if stunned else 0)
    )


def can_act(combatant: Combatant) -> bool:
    return combatant.takes_turns and sheet.condition(combatant) != Condition.DAZED


def round_lost(fight: JagsFight, who: Id, condition: int) -> int:
    """This round, if they still have something to lose in it. Otherwise the next."""
    if condition == Condition.STUNNED:
        in_time = not fight.rea_spent.get(who) or rea_left(fight, who) >= STUN_REA
    else:
        in_time = who not in fight.done and not fight.rea_on_actions.get(who)
    return fight.round if fight.round and in_time else fight.round + 1


def _setting(fight: JagsFight, who: Id, entry: Entry, reason: str, action_id: int) -> ConditionSet:
    rounds = entry.rounds_of_condition
    first_round = round_lost(fight, who, entry.condition) if rounds else 0
    more_rounds = max(0, rounds - 1)
    return ConditionSet(
        who, int(entry.condition), reason, first_round, entry.modifier, more_rounds, action_id=action_id
    )


def impose(deciding: Deciding[JagsFight], who: Id, condition: int, reason: str, action_id: int = 0) -> None:
    """Sets it outright, even over a worse one."""
    deciding.emit(_setting(deciding.state, who, Entry(Condition(condition)), reason, action_id))
    emit_knockouts(deciding, who)


def suffer(
    deciding: Deciding[JagsFight], who: Id, entry: Entry, reason: str, action_id: int, *, psionic: bool = False
) -> None:
    """The entry's condition. Of two of a kind, the longer time and the worse modifier hold."""
    new = _setting(deciding.state, who, entry, reason, action_id)
    new = replace(new, psionic=psionic and entry.condition == Condition.DAZED)
    held = deciding.state.conditions.get(who)
    if held and new.condition == held.condition:
        new = _both(held, new, is_timed=bool(entry.rounds))
        if (new.last_round, new.modifier) == (held.last_round, held.modifier):
            return
    if new.condition >= (held.condition if held else Condition.STUNNED):
        deciding.emit(new)
        emit_knockouts(deciding, who)


def _both(held: ConditionSet, new: ConditionSet, *, is_timed: bool) -> ConditionSet:
    if not (held.round and new.round):  # One of them has no end.
        return replace(new, round=0, more_rounds=0)
    last_round = max(held.last_round, new.last_round) if is_timed else held.last_round
    modifier = min(held.modifier, new.modifier)
    return replace(new, round=held.round, more_rounds=last_round - held.round, modifier=modifier, psionic=held.psionic)


def hurt(deciding: Deciding[JagsFight], damaged: Damaged) -> None:
    """`damaged` says who takes how much, and why. This works out what ADP takes of it, and any wound."""
    victim, action_id = deciding.state[damaged.who], damaged.action_id
    on_adp, wound = min(damaged.amount, sheet.adp_left(victim)), wound_from(victim, damaged.amount)
    beyond = damaged.amount - on_adp if sheet.has_adp_alone(victim) else 0
    # Damage that the GM states is itself a new action, whose id has not been noted yet.
    wound_action_id = max(deciding.state.new_action_id, action_id + 1)
    owes = (OwedRoll("wound", victim.id, wound_action_id, cause=action_id, wound=wound),) if wound else ()
    deciding.emit(replace(damaged, adp=on_adp, beyond=beyond, wound=wound, owes=owes))
    emit_knockouts(deciding, victim.id)


def wound_from(victim: Sheet, amount: int) -> str:
    """ADP goes first, and causes no wounds."""
    through = amount - sheet.adp_left(victim)
    if through <= 0 or victim.object or sheet.has_adp_alone(victim) or sheet.condition(victim) == Condition.DEAD:
        return ""
    return blows.wound(needed(victim, "dp"), victim.stats.get("damage", 0), through)
