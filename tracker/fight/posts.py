"""What a game's reader makes of players' pasted posts."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from tracker.language.questions import Asker
from tracker.language.words import COMMAND

Fate = Literal["used", "passed", "asked"]

AND_THEN = "; "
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
    """The command that it makes, or several with `AND_THEN` between them. A post that is skipped has none."""
    shown: str = ""
    """What it was read as, or why it is skipped."""
    brief: str = ""
    """For a list of the posts: what it does, or the words that are skipped."""
    keeper: str = ""
    """For a message that is no whole post, the command that keeps its words."""

    @property
    def commands(self) -> list[tuple[str, str]]:
        """Each with the words that it is to keep. The keeper comes first, so that `undo` takes it back last."""
        lines = [line for line in COMMAND.findall(self.line) if line not in ("", self.keeper)]
        if self.line and self.keeper and not any(line.startswith("post ") for line in lines):
            return [(self.keeper, self.pasted), *((line, "") for line in lines)]
        return [(line, self.pasted) for line in lines]

    @property
    def passed_over(self) -> dict[str, list[str]]:
        """The words, by the reason."""
        words: dict[str, list[str]] = {}
        for mark in self.marks:
            if mark.fate == "passed" and (said := " ".join(self.text[mark.start : mark.end].split())):
                words.setdefault(mark.why, []).append(said)
        return words


class Reader(NamedTuple):
    verb: str
    read: Callable[[Any, str, Asker, str], list[Reading]]
    """Takes the fight, the paste, an asker, and whatever the GM typed of poster, target and options."""
