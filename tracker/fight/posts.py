"""What a game's reader makes of players' pasted posts."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from tracker.language.questions import Asker

Fate = Literal["used", "passed", "asked"]

LEAVE_OUT = "leave this post out"
"""The last choice of every question about a post."""


class Mark(NamedTuple):
    """How one part of a post was read."""

    start: int
    end: int
    fate: Fate
    why: str


class Reading(NamedTuple):
    """One post."""

    pasted: str
    """As it came, to be kept with its declaration."""
    text: str
    """Without markup. The marks are in this."""
    marks: Sequence[Mark] = ()
    poster: str = ""
    line: str = ""
    """The command that it makes. A post that is skipped has none."""
    shown: str = ""
    """What it was read as, or why it is skipped."""
    brief: str = ""
    """For a list of the posts: what it does, or the words that are skipped."""
    before: Sequence[str] = ()
    """Other commands that it makes, which come first."""
    keeper: str = ""
    """The command that keeps the player's words, if its own does not."""

    @property
    def commands(self) -> list[tuple[str, str]]:
        """Each with the words that it is to keep."""
        *others, last = filter(None, (*self.before, self.line, self.keeper)) if self.line else [""]
        return [*((line, "") for line in others), (last, self.pasted)] if last else []

    @property
    def passed_over(self) -> dict[str, list[str]]:
        """The words, by the reason."""
        words: dict[str, list[str]] = {}
        for mark in self.marks:
            if mark.fate == "passed":
                words.setdefault(mark.why, []).append(" ".join(self.text[mark.start : mark.end].split()))
        return words


class Reader(NamedTuple):
    verb: str
    read: Callable[[Any, str, Asker, str], list[Reading]]
    """Takes the fight, the paste, an asker, and whatever the GM typed of poster, target and options."""
