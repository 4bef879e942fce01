"""Dice by size, and which of a rolled pool make the total and the effect."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from events.refusal import Refusal
from tracker.engine.dice import Dice
from tracker.prose import shown

SIZES = (4, 6, 8, 10, 12)
OUT = 14
"""One step past d12."""
LARGEST_POOL = 30
RATINGS = ("none", *(f"d{size}" for size in SIZES), "out")

Die = tuple[int, int]
"""A size and the face that it shows."""


def size_of(rating: int) -> int:
    return rating and 2 * rating + 2


def rating_of(size: int) -> int:
    return size and size // 2 - 1


def name(size: int) -> str:
    return RATINGS[rating_of(size)]


def names(sizes: Iterable[int]) -> str:
    return " ".join(map(name, sizes))


def grouped(sizes: Iterable[int]) -> str:
    return " ".join(f"{count if count > 1 else ''}d{size}" for size, count in sorted(Counter(sizes).items()))


def check_size(size: int) -> int:
    if size not in SIZES:
        raise Refusal(f"There is no {shown(f'd{size}')} in this game. Dice run d4, d6, d8, d10 and d12.")
    return size


def stepped(size: int, steps: int) -> int:
    """0 for a die that falls below d4."""
    size = min(size + 2 * steps, OUT)
    return size if size >= SIZES[0] else 0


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


def usable(dice: Sequence[Die]) -> list[int]:
    """Each 1 is an opportunity, and cannot be used."""
    return [at for at, (_, face) in enumerate(dice) if face > 1]


def highest_first(dice: Sequence[Die], places: Iterable[int]) -> list[int]:
    """Where faces are equal the smaller die goes first, which leaves the larger for an effect."""
    return sorted(places, key=lambda at: (-dice[at][1], dice[at][0]))


def largest_first(dice: Sequence[Die], places: Iterable[int]) -> list[int]:
    return sorted(places, key=lambda at: (-dice[at][0], dice[at][1]))


def choose(dice: Sequence[Die], effects: int = 1, *, prefer_effect: bool = False) -> Choice:
    places = usable(dice)
    aside = largest_first(dice, places)[:1] if prefer_effect and effects and len(places) > 2 else []
    summed = highest_first(dice, (at for at in places if at not in aside))[:2]
    return Choice(tuple(summed), tuple(largest_first(dice, (at for at in places if at not in summed))[:effects]))
