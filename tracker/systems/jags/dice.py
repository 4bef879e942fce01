"""The JAGS roll: 4d6, with each 6 counting as 0."""

from collections.abc import Sequence

from tracker.engine.dice import Dice


class JagsDice(Dice, frozen=True):
    sides: tuple[int, ...] = (6, 6, 6, 6)

    def __str__(self) -> str:
        return "4d6"

    def total(self, faces: Sequence[int]) -> int:
        return sum(face % 6 for face in faces)

    def totals(self) -> range:
        return range(21)


DICE = JagsDice()


def rounded(numerator: int, denominator: int) -> int:
    """Halves go up, which Python's `round` does not do."""
    return (2 * numerator + denominator) // (2 * denominator)
