"""Dice by size, and which of a rolled pool make the total and the effect."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby, islice
from typing import NamedTuple

from events.heroic import Terms
from events.refusal import Refusal
from tracker.engine.dice import Dice
from tracker.prose import shown

SIZES = (4, 6, 8, 10, 12)
OUT = 14
"""One step past d12."""
LARGEST_POOL = 30
_MOST_TRIES = 30_000
"""Enough for any four dice of the largest pool."""
RATINGS = ("none", *(f"d{size}" for size in SIZES), "out")

PLAIN = Terms()

Die = tuple[int, int]
"""A size and the face that it shows."""


def size_of(rating: int) -> int:
    return rating and 2 * rating + 2


def rating_of(size: int) -> int:
    return size and size // 2 - 1


def name(size: int) -> str:
    return RATINGS[rating_of(size)]


def in_words(size: int) -> str:
    """For stress or a complication, which can go beyond the largest die."""
    return "past d12" if size == OUT else name(size)


def names(sizes: Iterable[int]) -> str:
    return " ".join(map(name, sizes))


def grouped(sizes: Iterable[int]) -> str:
    alike = ((size, len(list(same))) for size, same in groupby(sorted(sizes)))
    return " ".join([f"{count if count > 1 else ''}d{size}" for size, count in alike])


def check_size(size: int) -> int:
    if size not in SIZES:
        raise Refusal(f"There is no {shown(f'd{size}')} in this game. Dice run d4, d6, d8, d10 and d12.")
    return size


def stepped(size: int, steps: int) -> int:
    """0 for a die that falls below d4."""
    size = min(size + 2 * steps, OUT)
    return size if size >= SIZES[0] else 0


def stepped_in_a_pool(size: int, steps: int) -> int:
    """A die that is to be rolled stays between d4 and d12."""
    return min(max(size + 2 * steps, SIZES[0]), SIZES[-1])


def climbed(rating: int, effect: int) -> int:
    """A larger effect die replaces the rating. Any other steps it up once."""
    return effect if effect > rating else stepped(rating, 1)


class Pool(Dice, frozen=True):
    def total(self, faces: Sequence[int]) -> int:
        return 0  # Not a sum: the dice that make it are chosen next.

    def check_total(self, total: int) -> None:
        if total == 1 or total > sum(self.sides):
            raise Refusal(f"{self} cannot make a total of {total}.")


class Choice(NamedTuple):
    """Places in the pool."""

    summed: tuple[int, ...]
    kept: tuple[int, ...]

    def total(self, dice: Sequence[Die]) -> int:
        return sum(dice[at][1] for at in self.summed)

    def effects(self, dice: Sequence[Die], wanted: int) -> tuple[int, ...]:
        """With no die left, an effect is a d4."""
        return (*(dice[at][0] for at in self.kept), *[SIZES[0]] * (wanted - len(self.kept)))


def usable(dice: Sequence[Die], dropped: int = 0) -> list[int]:
    """Each 1 is an opportunity, and cannot be used. Nor can the `dropped` highest faces."""
    places = [at for at, (_, face) in enumerate(dice) if face > 1]
    return sorted(highest_first(dice, places)[dropped:]) if dropped else places


def highest_first(dice: Sequence[Die], places: Iterable[int]) -> list[int]:
    """Where faces are equal the smaller die goes first, which leaves the larger for an effect."""
    return sorted(places, key=lambda at: (-dice[at][1], dice[at][0]))


def largest_first(dice: Sequence[Die], places: Iterable[int]) -> list[int]:
    return sorted(places, key=lambda at: (-dice[at][0], dice[at][1]))


def choose(dice: Sequence[Die], effects: int = 1, *, prefer_effect: bool = False, terms: Terms = PLAIN) -> Choice:
    places = usable(dice, terms.dropped)
    aside = largest_first(dice, places)[:1] if prefer_effect and effects and len(places) > terms.summed else []
    summed = highest_first(dice, (at for at in places if at not in aside))[: terms.summed]
    return Choice(tuple(summed), tuple(largest_first(dice, (at for at in places if at not in summed))[:effects]))


def choice_that_gives(dice: Sequence[Die], total: int | None, effects: Sequence[int], terms: Terms) -> Choice | None:
    """The best choice with that total, if one is given, and with those effect dice. A d4 needs no die.

    Where only a total is given, and several choices make it, the best leaves the largest dice for the effect.
    """
    choices = _choices_that_give(dice, total, effects, terms)
    if effects or total is None:
        return next(choices, None)
    return min(choices, key=lambda choice: sorted((dice[at][0] for at in choice.summed), reverse=True), default=None)


def _choices_that_give(
    dice: Sequence[Die], total: int | None, effects: Sequence[int], terms: Terms
) -> Iterator[Choice]:
    places = highest_first(dice, usable(dice, terms.dropped))
    for summed in islice(combinations(places, min(terms.summed, len(places))), _MOST_TRIES):
        left = [at for at in reversed(places) if at not in summed]
        kept = []
        for size in effects:
            kept += [at for at in left if dice[at][0] == size and at not in kept][:1]
        choice = Choice(summed, tuple(kept))
        if total in (None, choice.total(dice)) and sorted(choice.effects(dice, len(effects))) == sorted(effects):
            yield choice
