"""The `release` verb, which ends a grapple."""

from typing import Annotated

from events.base import Id
from events.megs import Freed
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.params import Group
from tracker.systems.megs.state import MegsFight


class Release(ForEach, frozen=True, tag="release"):
    """Let go of someone who is held in a grapple."""

    example = "release Brute"
    who: Annotated[tuple[Id, ...], Group("who is held")]

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        if who not in deciding.state.grapples:
            raise Refusal(f"Nobody is holding {deciding.state[who].name}.")
        deciding.emit(Freed(who, "let go"))
