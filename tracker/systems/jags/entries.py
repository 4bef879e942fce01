"""What an entry of an effect list does: a condition, damage, words that stay on the target, or several of those."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tracker.prose import counted, signed, when
from tracker.systems.jags.sheet import CONDITIONS, Condition

NOTHING = "-"
HELPLESS = "helpless"

_LETTERS = {"s": Condition.STUNNED, "d": Condition.DAZED, "u": Condition.UNCONSCIOUS, "x": Condition.DYING}
_CONDITIONS = _LETTERS | {each.name.lower(): each for each in Condition if each} | {"dead or dying": Condition.DYING}
_YOU = r"(?:(?:you|target|victim) )?(?:(?:are|is|takes?) )?"
_NOTHING = re.compile(r"[-–—0]|n/?a|none|nothing|no [ae]ffect")
_CONDITION = re.compile(rf"{_YOU}([a-z ]+)")
# D-2; Dazed at -2 CON to recover
_DAZE = re.compile(rf"{_YOU}(?:d|dazed) ?(?:at )?\(?[-−–] ?([0-9]{{1,2}})(?: con)?(?: to recover)?\)?")
_DAMAGE = re.compile(
    rf"{_YOU}([0-9]{{1,12}})(?: ?(?:damage|dmg|dp|(?:points?|pts)(?: of)?(?: damage)?|damage points))?"
)
_FOR_ROUNDS = re.compile(r"(?i)(?:,? for | ?\(|,? )([1-9][0-9]{0,5}) rounds?\)?$")
# The + of "slowed, at +2" is a sign.
_PLUS = re.compile(r"(?<=\S)\+(?=.)| \+ ")
_PARALYSED = re.compile(r"(?<!not )\bparaly[sz]ed\b")


class Entry(NamedTuple):
    condition: Condition = Condition.NONE
    modifier: int = 0
    """To recover from a daze."""
    damage: int = 0
    words: tuple[str, ...] = ()
    helpless: bool = False
    rounds: int = 0
    """How long its condition and its words last, if it says."""

    @property
    def is_only_words(self) -> bool:
        return bool(self.words) and not (self.condition or self.damage or self.helpless or self.rounds)

    @property
    def rounds_of_condition(self) -> int:
        """A stun or a daze takes a round unless it says more. 0 for a condition that does not pass."""
        if self.rounds and self.condition <= Condition.UNCONSCIOUS:
            return self.rounds
        return 1 if self.condition in (Condition.STUNNED, Condition.DAZED) else 0

    def __str__(self) -> str:
        condition = CONDITIONS[self.condition] + when(self.modifier, f" at {signed(self.modifier)}")
        lasts = " and ".join(filter(None, (when(self.condition, condition), *self.words)))
        lasts += when(lasts and self.rounds, f" for {counted(self.rounds, 'round')}")
        return " and ".join(filter(None, (lasts, when(self.damage, f"{self.damage} damage"))))


def _part(written: str) -> Entry:
    plain = written.casefold().rstrip(".!")
    if _NOTHING.fullmatch(plain):
        return Entry()
    if daze := _DAZE.fullmatch(plain):
        return Entry(Condition.DAZED, -int(daze[1]))
    if damage := _DAMAGE.fullmatch(plain):
        return Entry(damage=int(damage[1]))
    named = _CONDITION.fullmatch(plain)
    if named and named[1] in _CONDITIONS:
        return Entry(_CONDITIONS[named[1]])
    return Entry(words=(written,), helpless=plain == HELPLESS or bool(_PARALYSED.search(plain)))


@lru_cache(1024)
def read(written: str) -> Entry:
    lasts = _FOR_ROUNDS.search(written)
    parts = [_part(each.strip()) for each in _PLUS.split(written[: lasts.start()] if lasts else written)]
    worst = max(parts, key=lambda part: (part.condition, -part.modifier))
    words = [word for part in parts for word in part.words if word]
    return Entry(
        worst.condition,
        worst.modifier,
        sum(part.damage for part in parts),
        tuple([word for word in words if word.casefold() != HELPLESS] or words),
        any(part.helpless for part in parts),
        int(lasts[1]) if lasts else 0,
    )


def levels_of_words(entries: Iterable[str]) -> dict[str, int]:
    """For each of a list's words, the place of the first entry that has it."""
    levels: dict[str, int] = {}
    for level, entry in enumerate(entries):
        for word in read(entry).words:
            levels.setdefault(word, level)
    return levels
