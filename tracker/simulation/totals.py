"""What many plays of a fight came to. It holds only whole sums, so their order cannot change it."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt
from typing import Literal, NamedTuple

Measure = tuple[Literal["wins", "drawn", "undecided", "rounds", "ends in", "casualties", "falls", "spent"], str | int]
"""Something counted in each play, and the side, combatant or round that it is about."""
DRAWN: Measure = ("drawn", "")
UNDECIDED: Measure = ("undecided", "")
ROUNDS: Measure = ("rounds", "")

_Z = 1.959964
"""Standard errors on each side of a 95% interval."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


class Totals:
    def __init__(self) -> None:
        self.runs = 0
        self.sums: Counter[Measure] = Counter()
        self.squares: Counter[Measure] = Counter()

    def count(self, play: Mapping[Measure, int]) -> None:
        self.runs += 1
        for measure, value in play.items():
            self.sums[measure] += value
            self.squares[measure] += value * value

    def take_in(self, other: "Totals") -> None:
        self.runs += other.runs
        self.sums.update(other.sums)
        self.squares.update(other.squares)

    def mean(self, measure: Measure) -> float:
        return self.sums[measure] / self.runs

    def share(self, measure: Measure) -> Estimate:
        """Of something that happens or does not. Wilson's interval stays honest near 0 and 1."""
        share, weight = self.mean(measure), _Z * _Z / self.runs
        middle = (share + weight / 2) / (1 + weight)
        reach = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
        return Estimate(share, middle - reach if share > 0 else 0.0, middle + reach if share < 1 else 1.0)

    def average(self, measure: Measure) -> Estimate:
        """The interval is one count wider than the normal one, so that a few odd plays do not make a difference."""
        mean = self.mean(measure)
        variance = (self.squares[measure] * self.runs - self.sums[measure] ** 2) / (self.runs * max(1, self.runs - 1))
        reach = _Z * sqrt(variance / self.runs) + 1 / self.runs
        return Estimate(mean, mean - reach, mean + reach)
