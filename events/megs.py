"""Events of a MEGS fight."""

from typing import Literal

from events.base import Declaration, Event, EventPart, Id, Result, Spend

Value = Literal["av", "ev", "ov", "rv"]
Purpose = Literal["attack", "check", "recovery", "escape"]


class Effort(EventPart, frozen=True):
    """What one character brings to an Action Check, for one damage type."""

    who: Id
    type: str
    av: int
    ev: int
    ov: int | None = None
    """OV and RV are here only where stated outright. Otherwise they come from the target's sheet."""
    rv: int | None = None
    power: str = ""
    manoeuvre: str = ""
    unskilled: bool = False
    killing: bool = False
    cap: int | None = None
    ov_shift: int = 0
    rv_shift: int = 0
    stop_at: int | None = None


class Bid(EventPart, frozen=True):
    who: Id
    points: int
    value: Value
    type: str = ""
    """Empty if the points count for every type."""
    guarding: Id = 0
    """For points pooled in a Team Defense, whom it protects."""


class Contribution(EventPart, frozen=True):
    who: Id
    target: Id
    aps: int
    type: str
    power: str = ""


class Shift(EventPart, frozen=True):
    columns: int
    reason: str


class Rating(EventPart, frozen=True):
    """One of the four values on its way to a column: base, Hero Points, then shifts."""

    base: int
    points: int = 0
    shifts: tuple[Shift, ...] = ()
    column: int = 0
    team: bool = False
    """It is the Team Defense's value rather than the target's own."""


class Declared(Declaration, frozen=True, tag="megs.declared"):
    purpose: Purpose
    efforts: tuple[Effort, ...]
    targets: tuple[Id, ...] = ()
    team: bool = False
    now: bool = False


class Withdrawn(Event, frozen=True, tag="megs.withdrawn"):
    who: Id
    reason: str


class Defended(Event, frozen=True, tag="megs.defended"):
    contribution: Contribution
    counts: bool


class PointsBid(Spend, frozen=True, tag="megs.bid"):
    bid: Bid
    left: int


class PointsSpent(Spend, frozen=True, tag="megs.spent"):
    who: Id
    points: int
    on: str
    left: int


class PointsReturned(Spend, frozen=True, tag="megs.returned"):
    bid: Bid
    reason: str
    left: int


class BiddingClosed(Event, frozen=True, tag="megs.bidding-closed"):
    members: tuple[Id, ...]


class TurnGivenUp(Event, frozen=True, tag="megs.turn-given-up"):
    who: Id
    round: int
    reason: str


class Resolved(Result, frozen=True, tag="megs.resolved"):
    effort: Effort
    targets: tuple[Id, ...]
    av: Rating
    ev: Rating
    ov: Rating
    rv: Rating
    needs: int
    roll: int
    """0 after double ones."""
    shared: bool = False
    shifts: int = 0
    result_column: int = 0
    raps: int = 0


class Damaged(Event, frozen=True, tag="megs.damaged"):
    who: Id
    track: str
    raps: int
    killing: int
    """How many of the RAPs were killing damage."""
    lost: int
    left: int | None


class LastDitched(Event, frozen=True, tag="megs.last-ditch"):
    who: Id
    track: str
    cancelled: int
    regained: int
    left: int | None


class Recovered(Event, frozen=True, tag="megs.recovered"):
    who: Id
    track: str
    regained: int
    left: int | None


class KnockedBack(Event, frozen=True, tag="megs.knocked-back"):
    who: Id
    distance: int


class Grappled(Event, frozen=True, tag="megs.grappled"):
    who: Id
    by: tuple[Id, ...]
    strength: int


class Freed(Event, frozen=True, tag="megs.freed"):
    who: Id
    reason: str


class StanceTaken(Event, frozen=True, tag="megs.stance"):
    who: Id
    stance: str
    aps: int = 0
    takes_action: bool = False


class Held(Event, frozen=True, tag="megs.held"):
    who: Id
    count: int
