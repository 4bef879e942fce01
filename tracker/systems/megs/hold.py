"""The verbs that put an action off, or take it back."""

from typing import Annotated

from events.base import Id
from events.megs import Held
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Actor
from tracker.language.params import Number
from tracker.systems.megs import actions
from tracker.systems.megs.referee import MegsReferee
from tracker.systems.megs.sheet import MOST_APS
from tracker.systems.megs.state import MegsFight


class Hold(Decision, frozen=True, tag="hold"):
    """Hold an action until a later count of this round."""

    example = "hold Ada 10"
    key = "h"
    who: Annotated[Id, Actor("who waits")]
    count: Annotated[int, Number("the count to act on", -MOST_APS, placed=True)]

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        fight, name = deciding.state, deciding.state.able_to_act(self.who).name
        if self.who not in fight.initiative or not fight.has_action_left(self.who):
            raise Refusal(f"{name} has no turn to hold: initiative comes first, and the action must be unspent.")
        if self.count >= fight.initiative[self.who].count:
            raise Refusal(f"{name} can only wait for a count below {fight.initiative[self.who].count}.")
        deciding.emit(Held(self.who, self.count))
        if self.who in fight.turn:
            MegsReferee().reorder(deciding)


class Withdraw(Decision, frozen=True, tag="withdraw"):
    """Take back a declared action before its dice. Points bid on it are returned."""

    example = "withdraw Ada"
    key = "w"
    who: Annotated[Id, Actor("whose action")]

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        fight = deciding.state
        unrolled = [each for each in fight.actions.values() if self.who in each.members and not each.bidding_closed]
        if not unrolled:
            raise Refusal(f"{fight[self.who].name} has no declared action that is still waiting for its dice.")
        actions.withdraw(deciding, unrolled[-1], self.who, "withdrawn")
