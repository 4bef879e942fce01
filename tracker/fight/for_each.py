"""A verb that does the same for each of those named."""

from typing import Any

from events.base import Id
from tracker.engine.decider import Deciding, Decision


class ForEach(Decision, frozen=True):
    who: tuple[Id, ...]

    def decide(self, deciding: Deciding[Any]) -> None:
        for who in self.who:
            self.decide_for(deciding, who)

    def decide_for(self, deciding: Deciding[Any], who: Id) -> None:
        raise NotImplementedError
