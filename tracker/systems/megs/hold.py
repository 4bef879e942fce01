"""The verbs that put an action off, or take it back."""

from typing import Annotated

from events.base import Id
from events.megs import Held
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.params import FirstActor
from tracker.language.params import Number
from tracker.systems.megs import actions
from tracker.systems.megs.referee import MegsReferee
from tracker.systems.megs.sheet import MOST_APS
from tracker.systems.megs.state import MegsFight


class Hold(ForEach, frozen=True, tag="hold"):
    """Hold an action until a later count of this round."""

    example = "hold Ada 10"
    key = "h"
    who: Annotated[tuple[Id, ...], FirstActor("who waits")]
    count: Annotated[int, Number("the count to act on", -MOST_APS, placed=True)]

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        fight, name = deciding.state, deciding.state.able_to_act(who).name
        if who not in fight.initiative or not fight.has_action_left(who):
            raise Refusal(f"{name} has no turn to hold: initiative comes first, and the action must be unspent.")
        if self.count >= fight.initiative[who].count:
            raise Refusal(f"{name} can only wait for a count below {fight.initiative[who].count}.")
        deciding.emit(Held(who, self.count))
        if who in fight.turn:
            MegsReferee().reorder(deciding)


class Withdraw(ForEach, frozen=True, tag="withdraw"):
    """Take back a declared action before its dice. Points bid on it are returned."""

    example = "withdraw Ada"
    key = "w"
    who: Annotated[tuple[Id, ...], FirstActor("whose action")]

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        fight = deciding.state
        unrolled = [each for each in fight.actions.values() if who in each.members and not each.bidding_closed]
        if not unrolled:
            raise Refusal(f"{fight[who].name} has no declared action that is still waiting for its dice.")
        actions.withdraw(deciding, unrolled[-1], who, "withdrawn")
