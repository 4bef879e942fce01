"""The `release` verb, which ends a hold."""

from typing import Annotated

from events.base import Id
from events.megs import Freed
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.params import Group
from tracker.language.matching import choose
from tracker.language.words import quote
from tracker.prose import listed
from tracker.systems.megs.params import HoldName
from tracker.systems.megs.state import MegsFight


class Release(ForEach, frozen=True, tag="release"):
    """End a grapple, or any other hold, poison or dazzle, with no roll."""

    example = "release Brute"
    who: Annotated[tuple[Id, ...], Group("who is held", fallen="copies")]
    hold: Annotated[str, HoldName("which, if there are several", key="from")] = ""

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        states, name = list(deciding.state.holds.get(who, ())), deciding.state[who].name
        if not states:
            raise Refusal(f"Nobody is holding {name}.")
        if len(states) > 1 and not self.hold:
            raise Refusal(f"{name} is {listed(states)}. Say which ends, like this: from={quote(states[0])}")
        deciding.emit(Freed(who, "let go", choose(self.hold or states[0], states, "hold called")))
