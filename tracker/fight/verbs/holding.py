"""Waiting for a later count, in a game whose turns go by initiative."""

from typing import Annotated, Any, cast

from events.base import Event, Id
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.params import FirstActor
from tracker.fight.rounds import InitiativeReferee
from tracker.fight.system import system_of
from tracker.language.params import Number


class HoldUntil(ForEach, frozen=True):
    who: Annotated[tuple[Id, ...], FirstActor("who waits")]
    count: Annotated[int, Number("the count to act on", -100_000, placed=True)]

    def has_a_turn_to_hold(self, fight: Any, who: Id) -> bool:
        raise NotImplementedError

    def held(self, who: Id) -> Event:
        raise NotImplementedError

    def decide_for(self, deciding: Deciding[Any], who: Id) -> None:
        fight, name = deciding.state, deciding.state.able_to_act(who).name
        if who not in fight.initiative or not self.has_a_turn_to_hold(fight, who):
            raise Refusal(f"{name} has no turn to hold: initiative comes first, and the action must be unspent.")
        if self.count >= fight.initiative[who].count:
            raise Refusal(f"{name} can only wait for a count below {fight.initiative[who].count}.")
        deciding.emit(self.held(who))
        if who in fight.turn:
            cast(InitiativeReferee[Any], system_of(fight).referee).reorder(deciding)
