"""Conditions and damage take hold. The worst condition applies, and two of a kind do not add up."""

from events.base import Id
from events.jags import ConditionSet, Damaged, OwedRoll
from events.sheet import Sheet
from tracker.engine.decider import Play
from tracker.fight.system import note_falls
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


def impose(play: Play[JagsFight], who: Id, condition: int, reason: str, modifier: int = 0, thread: int = 0) -> None:
    """Sets it outright, even over a worse one."""
    passing = condition in (Condition.STUNNED, Condition.DAZED)
    play.emit(
        ConditionSet(
            who,
            int(condition),
            reason,
            round_lost(play.state, who, condition) if passing else 0,
            modifier,
            thread=thread,
        )
    )
    note_falls(play, who)


def suffer(play: Play[JagsFight], who: Id, condition: Condition, reason: str, modifier: int, thread: int) -> None:
    held = play.state.conditions.get(who)
    if not held or condition > held.condition:
        impose(play, who, condition, reason, modifier, thread)
    elif condition == held.condition and modifier < held.modifier:
        play.emit(ConditionSet(who, held.condition, reason, held.round, modifier, thread=thread))


def hurt(
    play: Play[JagsFight], who: Id, amount: int, thread: int, by: Id = 0, working: str = "", *, rolled: bool = False
) -> None:
    victim = play.state[who]
    on_adp, wound = min(amount, sheet.adp_left(victim)), wound_from(victim, amount)
    wound_thread = max(play.state.new_thread, thread + 1)  # Damage that the GM states has a new thread itself.
    owes = (OwedRoll("wound", who, wound_thread, cause=thread, wound=wound),) if wound else ()
    play.emit(Damaged(who, amount, on_adp, wound, by, working, rolled, owes, thread=thread))


def wound_from(victim: Sheet, amount: int) -> str:
    """ADP goes first, and causes no wounds."""
    through = amount - sheet.adp_left(victim)
    if through <= 0 or victim.object or sheet.condition(victim) == Condition.DEAD:
        return ""
    return blows.wound(needed(victim, "dp"), victim.stats.get("damage", 0), through)
