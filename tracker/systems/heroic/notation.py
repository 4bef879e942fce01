"""Dice as they are typed in a command or on a sheet. It is the reader of posts, with no fight to take names from."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from events.names import plain_characters
from events.refusal import Refusal
from tracker import limits
from tracker.prose import shown
from tracker.systems.heroic import dice

_PLAIN_DICE = re.compile(r"(?: ?[1-9]?d(?:[468]|1[02])\b){1,9}")


class WrittenDice(NamedTuple):
    pool: Sequence[int] = ()
    faces: Sequence[int] = ()
    earned: int = 0
    says_more: bool = False
    """It has a total or an effect die, or speaks of the doom pool."""
    questions: Sequence[str] = ()
    other_words: Sequence[str] = ()
    """Those that are neither dice nor what stands between them."""


@lru_cache(256)
def read(text: str) -> WrittenDice:
    if not text or _PLAIN_DICE.fullmatch(text):  # As the sheet and the reader of posts write them.
        found = re.findall("([1-9]?)d([0-9]+)", text)
        sizes = [int(size) for count, size in found for _ in range(int(count or 1))]
        limits.within(len(sizes), dice.LARGEST_POOL, "dice in a pool")
        return WrittenDice(sizes)
    from tracker.systems.heroic.posts.typed import read_typed

    return read_typed(text)


@lru_cache(256)
def pool(text: str) -> tuple[int, ...]:
    """Dice and nothing else."""
    written = read(text)
    if written.questions or not written.pool:
        raise Refusal(
            written.questions[0] if written.questions else f"{shown(text)} holds no dice. Write them like d8 2d6."
        )
    if re.search(r"(?:^|\s)-|-\s", plain_characters(text)):
        raise Refusal(f"{shown(text)} takes dice away. Write the dice that are meant, like d8 2d6.")
    if written.other_words:
        raise Refusal(f"{shown(written.other_words[0])} is no die. Write dice alone, like d8 2d6.")
    if written.faces or written.earned or written.says_more:
        raise Refusal(f"{shown(text)} holds more than dice. Write dice alone, like d8 2d6.")
    return tuple(written.pool)
