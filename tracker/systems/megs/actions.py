"""The life of a declared action: bids, withdrawals, and the close of bidding at the first die."""

from collections.abc import Iterable

from msgspec.structs import replace

from events.base import Id
from events.megs import AmmoLeft, Bid, BiddingClosed, Declared, PointsReturned, TurnGivenUp, Withdrawn
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.state import Combatant
from tracker.prose import counted
from tracker.systems.megs import powers, team_attack
from tracker.systems.megs.state import Action, MegsFight
from tracker.systems.megs.team_defense import TeamDefense


def left_after(combatant: Combatant, points: int) -> int:
    has = 0 if combatant.object else combatant.stats.get("hp", 0)
    if points > has:
        raise Refusal(f"{combatant.name} has {counted(has, 'Hero Point')}, and this takes {points}.")
    return has - points


def _return(deciding: Deciding[MegsFight], action: Action, bids: Iterable[Bid], reason: str) -> None:
    for bid in list(bids):
        left = deciding.state.sheet(bid.who).stats.get("hp", 0) + bid.points
        deciding.emit(PointsReturned(bid, reason, left, action_id=action.action_id))


def withdraw(deciding: Deciding[MegsFight], action: Action, who: Id, reason: str) -> None:
    """Points bid on dice that are never rolled go back."""
    if not action.bidding_closed:
        last = action.members == (who,)
        _return(deciding, action, (bid for bid in action.bids if last or bid.who == who), "no dice were rolled")
    deciding.emit(Withdrawn(who, reason, action_id=action.action_id))


def hindrance(fight: MegsFight, who: Id) -> str:
    """The state of the hold that leaves them no action but to escape, if one does."""
    for hold in fight.holds_on(who):
        if hold.grip.helpless or hold.grip.no_actions:
            return hold.grip.state
    return ""


def free_to_act(fight: MegsFight, who: Id) -> Combatant:
    combatant = fight.able_to_act(who)
    if state := hindrance(fight, who):
        raise Refusal(f"{combatant.name} is {state}, and can only try to `escape`.")
    return combatant


def declare(deciding: Deciding[MegsFight], declared: Declared) -> None:
    fight = deciding.state
    joined = team_attack.forming(fight, declared.targets, now=declared.now) if declared.team else None
    for effort in declared.efforts:
        who, name = effort.who, fight[effort.who].name
        if (joined and who in joined.members) or (not declared.now and fight.waiting_action(who)):
            raise Refusal(f"{name} has already declared an action. `withdraw` takes it back.")
        if joined and any(each.who == who for each in joined.defenders):
            raise Refusal(f"{name} is defending against that attack.")
        if not declared.now and not fight.has_action_left(who):
            raise Refusal(f"{name} has no Dice Action left this round. Add `now` to allow one anyway.")
    deciding.emit(replace(declared, action_id=joined.action_id if joined else fight.new_action_id))


def check_can_give_up_turn(fight: MegsFight, who: Id) -> None:
    name = free_to_act(fight, who).name
    if who in fight.forfeits and not (fight.round and fight.has_action_left(who)):
        raise Refusal(f"{name} has already given up the next round's turn, and nobody can owe two.")
    if any(
        each.who == who for action in fight.actions.values() if not action.bidding_closed for each in action.defenders
    ):
        raise Refusal(f"{name} is already in a Team Defense.")


def give_up_turn(deciding: Deciding[MegsFight], who: Id, reason: str, action_id: int = 0) -> None:
    """This round's if they still have it, otherwise the next round's."""
    fight = deciding.state
    if waiting := fight.waiting_action(who):
        withdraw(deciding, waiting, who, f"the turn goes to {reason}")
    this_round = fight.round and fight.has_action_left(who)
    deciding.emit(TurnGivenUp(who, fight.round if this_round else fight.round + 1, reason, action_id=action_id))


def close_bidding(deciding: Deciding[MegsFight], action: Action) -> None:
    """Members are counted, ammunition is spent, and the defenders who count pay with their turns."""
    deciding.emit(BiddingClosed(action.members, action_id=action.action_id))
    for who, gadget in {(effort.who, effort.use.gadget): None for effort in action.efforts if effort.use.gadget}:
        if left := powers.ammo_left(deciding.state, who, gadget):
            deciding.emit(AmmoLeft(who, gadget, left - 1, action_id=action.action_id))
    for target in action.targets if action.defenders or action.bids else ():
        defense = TeamDefense.of(action, target)
        _return(
            deciding,
            action,
            (bid for bid in defense.bids if bid.who not in defense.strong_enough),
            "the contribution does not count",
        )
        for who in defense.strong_enough:
            give_up_turn(deciding, who, "Team Defense", action.action_id)
