"""Events of a Marvel Heroic fight. A die is written as its size; 14 stands for "past d12"."""

from typing import Literal

from events.base import Declaration, Event, EventPart, Id, Result, Spend

Aim = Literal["stress", "complication", "asset", "recovery"]
Rating = Literal["stress", "trauma", "complication", "asset", "mob"]


OPPOSITION = "opposition"
"""The `what` of the doom pool's roll against a post."""


class Intent(EventPart, frozen=True):
    aim: Aim = "stress"
    name: str = "physical"


class Posted(Declaration, frozen=True, tag="heroic.posted"):
    who: Id
    targets: tuple[Id, ...]
    intent: Intent
    pool: tuple[int, ...] = ()
    traits: tuple[str, ...] = ()
    effects: tuple[int, ...] = ()
    """The effect dice, where the player stated them."""
    prefer_effect: bool = False
    pay: bool = False
    pay_tie: bool = False
    reaction: bool = False
    text: str = ""
    """The player's own words, if they were pasted."""
    passed_over: str = ""
    """The words of `pool=` that were no dice."""
    meets_doom: bool | None = None
    """The doom pool owes a roll against it. None in format 0001."""


class Chose(Event, frozen=True, tag="heroic.chose"):
    who: Id
    total: int
    effects: tuple[int, ...]
    summed: tuple[int, ...] = ()
    """Places in the pool, from 0."""
    kept: tuple[int, ...] = ()
    how: str = ""


class Opposed(Event, frozen=True, tag="heroic.opposed"):
    """The doom pool's total against a recovery action."""

    who: Id
    total: int


class PayChanged(Event, frozen=True, tag="heroic.pay-changed"):
    who: Id
    pay: bool
    pay_tie: bool


class PlotPointsChanged(Spend, frozen=True, tag="heroic.pp"):
    who: Id
    by: int
    reason: str
    left: int


class DoomChanged(Spend, frozen=True, tag="heroic.doom"):
    pool: tuple[int, ...]
    reason: str
    spent: tuple[int, ...] = ()
    gained: tuple[int, ...] = ()
    who: Id = 0


class OpportunitiesBought(Event, frozen=True, tag="heroic.opportunities-bought"):
    who: Id
    count: int
    by: Id = 0


class Step(EventPart, frozen=True):
    by: int
    reason: Literal["behind", "tied", "extraordinary", "larger effect"]
    rival: Id
    total: int
    paid_off: bool = False


class Judged(Result, frozen=True, tag="heroic.judged"):
    """What became of one post's effect dice."""

    who: Id
    total: int
    verdict: Literal["lands", "counters", "defence", "unpaid", "broke", "lost", "fails", "holds"]
    before: tuple[int, ...] = ()
    after: tuple[int, ...] = ()
    """0 for a die that was lost."""
    steps: tuple[Step, ...] = ()
    rival: Id = 0
    against: int | None = None
    """The one total that it had to meet, in a contest of two rolls."""


class Rated(Event, frozen=True, tag="heroic.rated"):
    """A stress, trauma, complication, asset or mob has a new rating."""

    who: Id
    kind: Rating
    name: str
    old: int
    new: int
    effect: int = 0
    by: Id | None = None


class Shrugged(Event, frozen=True, tag="heroic.shrugged"):
    who: Id
    by: Id
    effect: int
    reason: str


class Resolved(Event, frozen=True, tag="heroic.resolved"):
    """The simultaneous round has been worked out."""
