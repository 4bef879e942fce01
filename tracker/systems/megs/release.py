"""The `release` verb, which ends a grapple."""

from typing import Annotated

from events.base import Id
from events.megs import Freed
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Who
from tracker.systems.megs.state import MegsFight


class Release(Decision, frozen=True, tag="release"):
    """Let go of someone who is held in a grapple."""

    example = "release Brute"
    who: Annotated[Id, Who("who is held")]

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        if self.who not in deciding.state.grapples:
            raise Refusal(f"Nobody is holding {deciding.state[self.who].name}.")
        deciding.emit(Freed(self.who, "let go"))
