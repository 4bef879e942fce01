"""The verbs that put an action off, or take it back."""

from typing import Annotated

from events.base import Event, Id
from events.megs import Held
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.params import FirstActor
from tracker.fight.verbs.holding import HoldUntil
from tracker.systems.megs import actions
from tracker.systems.megs.state import MegsFight


class Hold(HoldUntil, frozen=True, tag="hold"):
    """Hold an action until a later count of this round."""

    example = "hold Ada 10"
    key = "h"

    def has_a_turn_to_hold(self, fight: MegsFight, who: Id) -> bool:
        return fight.has_action_left(who)

    def held(self, who: Id) -> Event:
        return Held(who, self.count)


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
