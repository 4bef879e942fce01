"""Team Defense: defenders give up a turn each, to stand between an attack and its target."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from events.base import Id
from events.megs import Bid, Contribution, Rating, Shift, Value
from tracker.systems.megs.state import Action
from tracker.systems.megs.tables import column, team_columns

REACH = 3
"""A contribution counts only within this many columns of the highest."""


@dataclass(frozen=True)
class TeamDefense:
    contributions: Sequence[Contribution]
    bids: Sequence[Bid] = ()

    @classmethod
    def of(cls, action: Action, target: Id) -> Self:
        defenders = [each for each in action.defenders if each.target == target]
        return cls(defenders, [bid for bid in action.bids if bid.guarding == target])

    @cached_property
    def counting(self) -> dict[Id, Contribution]:
        """The highest of all sets the bar, whatever its type."""
        highest = max((column(each.aps) for each in self.contributions), default=0)
        return {each.who: each for each in self.contributions if highest - column(each.aps) <= REACH}

    def base(self, type: str) -> int | None:
        """The highest contribution of that type. Without one, the target is on its own."""
        return max((each.aps for each in self.counting.values() if each.type == type), default=None)

    def pooled(self, value: Value, type: str) -> int:
        return sum(
            bid.points
            for bid in self.bids
            if bid.who in self.counting and bid.value == value and bid.type in ("", type)
        )

    def rating(self, value: Value, type: str) -> Rating | None:
        """The base serves as OV and RV, and points at most double it. Numbers move OV alone."""
        base = self.base(type)
        if base is None:
            return None
        points = min(self.pooled(value, type), base)
        columns = team_columns(len(self.counting)) if value == "ov" else 0
        shifts = (Shift(columns, f"{len(self.counting)} defenders"),) if columns else ()
        return Rating(base, points, shifts, column(base + points) + columns, team=True)
