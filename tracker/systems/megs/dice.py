"""The MEGS roll: 2d10, which doubles let the roller add to."""

from collections.abc import Callable, Sequence

from events.refusal import Refusal
from tracker import limits
from tracker.engine.dice import Dice

FUMBLE = 2
"""Only double ones come to this, so it is also the total of a chain that ends in them."""
INITIATIVE_DIE = Dice((10,))


def rolls_on(pair: Sequence[int], total: int, stop_at: int | None) -> bool:
    return pair[0] == pair[1] != 1 and (stop_at is None or total < stop_at)


def pairs(faces: Sequence[int]) -> list[tuple[int, int]]:
    return list(zip(faces[::2], faces[1::2], strict=True))


class CheckDice(Dice, frozen=True):
    sides: tuple[int, ...] = (10, 10)
    stop_at: int | None = None

    def __str__(self) -> str:
        return "2d10"

    def roll(self, die: Callable[[int], int], stop_at: int | None) -> list[int]:
        faces = [die(10), die(10)]
        while len(faces) < limits.DICE and rolls_on(
            faces[-2:], sum(faces), self.stop_at if stop_at is None else stop_at
        ):
            faces += [die(10), die(10)]
        return faces

    def sides_of(self, faces: Sequence[int]) -> tuple[int, ...]:
        if len(faces) % 2:
            raise Refusal("A check is rolled in pairs, like 4+4 7+2. For a sum alone, use total=N.")
        for pair in pairs(faces)[:-1]:
            if not rolls_on(pair, 0, None):
                raise Refusal(f"The roll stops at {pair[0]}+{pair[1]}: only doubles above ones are rolled on.")
        return (10,) * len(faces)

    def may_go_on(self, faces: Sequence[int]) -> bool:
        return len(faces) % 2 == 0 and bool(faces) and rolls_on(faces[-2:], sum(faces), None)

    def total(self, faces: Sequence[int]) -> int:
        return FUMBLE if tuple(faces[-2:]) == (1, 1) else sum(faces)

    def totals(self) -> range:
        return range(FUMBLE, 10 * limits.DICE + 1)
