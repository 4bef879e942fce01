"""One message of a thread: its lines, and what is known of who wrote it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from string import capwords
from typing import NamedTuple

from events.base import Id
from tracker.fight.posts import Mark
from tracker.prose import when
from tracker.systems.heroic.posts.headings import HAS_DICE
from tracker.systems.heroic.posts.lines import Line
from tracker.systems.heroic.posts.noise import A_QUOTE, WHEN, found_in
from tracker.systems.heroic.posts.tokens import Words, blanked


@dataclass(eq=False)
class Message:
    author: Id | None = None
    is_the_gms: bool = False
    lines: list[Line] = field(default_factory=list)
    headings: dict[int, int] = field(default_factory=dict)
    """For each line that starts with a heading, how long that is."""
    quotes: list[Mark] = field(default_factory=list)
    """Those that no markup shows."""
    restored: list[Mark] = field(default_factory=list)
    """What would be passed over, but the GM has said is a part of the post."""
    sender: str = ""
    """Whom its heading names, in lower case. That may be a player, and not their hero."""
    why_skipped: str = ""
    is_repeated: bool = False
    """Its words are stored, but they may be another's, or be said again."""
    may_be_old: bool = False
    """Its place in the thread does not show that it is of this round."""

    @property
    def pasted(self) -> str:
        return "\n".join(line.raw for line in self.lines).strip()

    @property
    def body(self) -> str:
        """Without the lines that are only a heading or a date, which change as a page ages."""
        own = (line for at, line in enumerate(self.lines) if self.headings.get(at, 0) < len(line.plain))
        return "\n".join(line.raw for line in own if not re.search(rf"(?i){WHEN}$|[0-9] posts?$", line.plain))

    @property
    def in_brief(self) -> str:
        """Its sender and their own words, on one line."""
        text, noise = self.text_and_noise()
        sender = capwords(self.sender.partition(" <")[0])
        return " ".join(f"{when(sender, f'{sender}:')} {blanked(text, noise)}".split())

    @cached_property
    def has_a_body(self) -> bool:
        return bool(self.body.strip())

    @cached_property
    def has_dice(self) -> bool:
        return any(HAS_DICE.search(re.sub("\x01[^\x02]*\x02", "", line.plain)) for line in self.lines)

    @property
    def quoted(self) -> str:
        """The lines that are someone else's, as they were pasted."""
        text, noise = self.text_and_noise()
        numbers = {
            number
            for mark in noise
            if mark.why == A_QUOTE
            for number in range(text.count("\n", 0, mark.start), text.count("\n", 0, mark.end) + 1)
        }
        return "\n".join(self.lines[number].raw for number in numbers)

    def add(self, other: "Message") -> None:
        self.has_a_body |= other.has_a_body  # Working these out again would read a long message once for each line.
        self.has_dice |= other.has_dice
        self.headings |= {len(self.lines) + at: length for at, length in other.headings.items()}
        self.lines += other.lines

    def text_and_noise(self) -> tuple[str, list[Mark]]:
        text, noise, start = "\n".join(line.plain for line in self.lines), [], 0
        for at, line in enumerate(self.lines):
            if length := self.headings.get(at):
                noise.append(Mark(start, start + length, "used", "who posts"))
            start += len(line.plain) + 1
        taken = bytearray(len(text))
        marks = []
        for mark in (*noise, *self.quotes, *_noise_of_each_part(text, noise, self.sender)):
            free = re.compile(b"\0+").finditer(taken, mark.start, mark.end)
            marks += [mark._replace(start=run.start(), end=run.end()) for run in free]
            taken[mark.start : mark.end] = b"\1" * (mark.end - mark.start)
        return re.sub("[\x01-\x04]", " ", text), [mark for mark in marks if mark not in self.restored]


def _noise_of_each_part(text: str, its_headings: list[Mark], sender: str) -> Iterator[Mark]:
    """Where messages are joined, a signature ends at the next one's heading."""
    for start, end in pairwise([0, *(each.start for each in its_headings if each.start), len(text)]):
        for mark in found_in(text[start:end], sender):
            yield mark._replace(start=start + mark.start, end=start + mark.end)


Read = Callable[[Message], Words]
"""Gives a message's words, with its author's traits."""


class Cast(NamedTuple):
    """How the thread's names are known."""

    all_in: Callable[[str], list[Id]]
    """Each combatant whom a heading or a line names, as often as it does."""
    starting: Callable[[str], tuple[Id, int] | None]
    """The combatant whose name a line starts with, and where that ends."""
    is_npc: Callable[[Id], bool]

    def named_in(self, heading: str) -> Id | None:
        """If it names only one."""
        named = set(self.all_in(heading))
        return named.pop() if len(named) == 1 else None
