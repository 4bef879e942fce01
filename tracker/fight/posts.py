"""How a game reads a player's pasted post."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self


class Reading(NamedTuple):
    """What a post seems to say, as the parts of a command."""

    verb: str
    names: str = ""
    """Who posts and at whom, as far as it says."""
    options: str = ""
    shown: str = ""
    questions: Sequence[str] = ()
    name_questions: Sequence[str] = ()
    """Those that naming the poster and the target would answer."""

    def with_names(self, names: str) -> Self:
        """What the GM says of who posts at whom, if anything, stands."""
        return self._replace(names=names, name_questions=()) if names else self

    @property
    def all_questions(self) -> list[str]:
        return [*self.questions, *self.name_questions]

    @property
    def line(self) -> str:
        return " ".join(filter(None, (self.verb, self.names, self.options)))


class Reader(NamedTuple):
    verb: str
    read: Callable[[Any, str], Reading]
