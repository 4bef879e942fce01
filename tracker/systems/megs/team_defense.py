"""Team Defense: defenders give up a turn each, to stand between an attack and its target."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self

from msgspec import Struct

from events.base import Id
from events.megs import Bid, Contribution, Rating, Shift, Value
from events.sheet import Sheet
from tracker.systems.megs.state import Action
from tracker.systems.megs.tables import column, team_columns

MOST_COLUMNS_BELOW_BEST = 3
DEFENSIBLE = ("attack", "collision")
"""Nobody can stand between someone and a poison in their blood, or words."""


class TeamDefense(Struct, dict=True):
    contributions: Sequence[Contribution]
    bids: Sequence[Bid] = ()

    @classmethod
    def of(cls, action: Action, target: Id) -> Self:
        defenders = [each for each in action.defenders if each.target == target]
        return cls(defenders, [bid for bid in action.bids if bid.guarding == target])

    @cached_property
    def strong_enough(self) -> dict[Id, Contribution]:
        """The best of all sets the bar, whatever its type. Only these defenders count, and only they pay."""
        best = max((column(each.aps) for each in self.contributions), default=0)
        return {each.who: each for each in self.contributions if best - column(each.aps) <= MOST_COLUMNS_BELOW_BEST}

    def best_aps(self, type: str) -> int:
        """The highest contribution of that type. With none, the target is on its own."""
        return max((each.aps for each in self.strong_enough.values() if each.type == type), default=0)

    def pooled(self, value: Value, type: str) -> int:
        counting = (bid for bid in self.bids if bid.who in self.strong_enough)
        return sum(bid.points for bid in counting if bid.value == value and bid.type in ("", type))

    def room(self, bid: Bid, types: Iterable[str]) -> int:
        """How many more points would raise something: for each type, they at most double the best contribution."""
        rooms = (self.best_aps(type) - self.pooled(bid.value, type) for type in types if bid.type in ("", type))
        return max([0, *rooms])

    def rating(self, value: Value, type: str) -> Rating | None:
        """The best contribution serves as both OV and RV. More defenders shift OV, but not RV."""
        if not (aps := self.best_aps(type)):
            return None
        points = min(self.pooled(value, type), aps)
        columns = team_columns(len(self.strong_enough)) if value == "ov" else 0
        shifts = (Shift(columns, f"{len(self.strong_enough)} defenders"),) if columns else ()
        return Rating(aps, points, shifts, column(aps + points) + columns, team=True)


def type_served(defender: Sheet, contribution: Contribution, stated: str) -> str:
    """A hero's points count for every type, which is written "". An NPC's or a villain's count for one."""
    return (stated or contribution.type) if defender.npc or defender.villain else ""


def strength(rating: Rating) -> tuple[int, int]:
    return rating.column, rating.base + rating.points


def better(own: Rating, team: Rating | None) -> Rating:
    """Help never hurts: the target keeps its own value where that is as good."""
    return max(own, team or own, key=strength)
