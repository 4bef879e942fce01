"""Events of a MEGS fight."""

from typing import Literal

from events.base import Declaration, Event, EventPart, Id, Result, Spend

Value = Literal["av", "ev", "ov", "rv"]
Purpose = Literal["attack", "check", "recovery", "escape", "repeat", "block", "collision", "push", "interaction"]
Attribute = Literal["dex", "str", "body", "int", "will", "mind", "infl", "aura", "spirit"]
Does = Literal["damage", "drain", "hold", "knockback", "effect"]
Reach = Literal["melee", "missile", "ranged"]

IMPACT = "impact"
GRAPPLE = "held"
"""The state of someone in a grapple."""


class Grip(EventPart, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """What a hold or an impairment does, and how it ends."""

    state: str = "bound"
    """What its victim is said to be. Unlike the power's name, it is public."""
    takes: Literal["any", "rv", "over-rv"] = "any"
    """The RAPs that it needs: any, as many as the resisting attribute, or more."""
    strength: Literal["raps", "power"] = "raps"
    lowers: Literal["", "raps", "power"] = ""
    """What comes off DEX and initiative."""
    helpless: bool = False
    """DEX is 0, and the only action is to escape."""
    no_actions: bool = False
    """The same, but DEX stays."""
    timed: bool = False
    """It lasts for as many rounds as its RAPs."""
    escape: tuple[Attribute, Attribute] | None = None
    """The AV and EV of a try. Without them it is the effect attribute of its type, for both."""
    sums: bool = False
    """Tries add up until they reach its strength. Otherwise one RAP is enough."""
    must_exceed: bool = False


class Origin(EventPart, frozen=True):
    """The attribute or ability that gives a value."""

    name: str = ""
    replaces: str = ""
    """The attribute that it stands in for."""
    cap: int | None = None
    """The most Hero Points that it takes, where that is not its own APs."""


class Use(EventPart, frozen=True):
    """What abilities made of an effort as it was declared, so that a later catalogue cannot change it."""

    av: Origin = Origin()
    ev: Origin = Origin()
    ov: str = ""
    """The target's attribute, if it is not the usual one for the damage type. So is `rv`."""
    rv: str = ""
    does: Does = "damage"
    kinds: tuple[str, ...] = (IMPACT,)
    reach: Reach = "melee"
    area: bool = False
    aps: int = 0
    grip: Grip | None = None
    repeats: str = ""
    """If it comes again each round, what its victim is said to be."""
    gadget: str = ""
    jams_at: int = 0
    note: str = ""


class Part(EventPart, frozen=True):
    """One of the numbers that add up to a value."""

    name: str
    aps: int


class Barrier(EventPart, frozen=True):
    """What an attack is blocked with: an object in the fight, a gadget, or a thing with just a name."""

    attack: int
    name: str
    body: int | None = None
    """None for a bare hand, which leaves the blocker's own RV."""
    object: Id = 0
    is_gadget: bool = False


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
    more_manoeuvres: tuple[str, ...] = ()
    most_knockback: int | None = None
    use: Use = Use()

    @property
    def manoeuvres(self) -> tuple[str, ...]:
        return (self.manoeuvre, *self.more_manoeuvres) if self.manoeuvre else ()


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
    parts: tuple[Part, ...] = ()
    """What `base` is made of, where that is not just an attribute."""


class Declared(Declaration, frozen=True, tag="megs.declared"):
    purpose: Purpose
    efforts: tuple[Effort, ...]
    targets: tuple[Id, ...] = ()
    team: bool = False
    now: bool = False
    barrier: Barrier | None = None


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
    jammed: bool = False


class Damaged(Event, frozen=True, tag="megs.damaged"):
    bears_on_standing = True
    who: Id
    track: str
    raps: int
    killing: int
    """How many of the RAPs were killing damage."""
    lost: int
    left: int | None


class LastDitched(Event, frozen=True, tag="megs.last-ditch"):
    bears_on_standing = True
    who: Id
    track: str
    cancelled: int
    regained: int
    left: int | None


class Recovered(Event, frozen=True, tag="megs.recovered"):
    bears_on_standing = True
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


class Bound(Event, frozen=True, tag="megs.bound"):
    """A power holds or impairs them, or will attack them again."""

    who: Id
    by: tuple[Id, ...]
    grip: Grip
    strength: int
    damage_type: str = "physical"
    lowers: int = 0
    last_round: int = 0
    repeats: Effort | None = None


class Unmoved(Event, frozen=True, tag="megs.unmoved"):
    """A hold has too few RAPs to take."""

    who: Id
    state: str


class Loosened(Event, frozen=True, tag="megs.loosened"):
    who: Id
    state: str
    raps: int
    """Of all their tries so far."""


class Freed(Event, frozen=True, tag="megs.freed"):
    who: Id
    reason: str
    state: str = GRAPPLE


class Absorbed(Event, frozen=True, tag="megs.absorbed"):
    who: Id
    power: str
    raps: int


class Substituted(Event, frozen=True, tag="megs.substituted"):
    who: Id
    power: str
    value: str
    """One of the four values, or DEX. Empty when it stops."""
    always: bool = False


class AmmoLeft(Event, frozen=True, tag="megs.ammo"):
    who: Id
    gadget: str
    left: int


class Blocked(Event, frozen=True, tag="megs.blocked"):
    who: Id
    barrier: Barrier
    in_time: bool


class BarrierHit(Event, frozen=True, tag="megs.barrier-hit"):
    who: Id
    barrier: Barrier
    raps: int
    left: int


class Recoiled(Event, frozen=True, tag="megs.recoiled"):
    """A charger feels their own blow."""

    who: Id
    ev: int
    rv: Rating
    raps: int


class Pushed(Event, frozen=True, tag="megs.pushed"):
    who: Id
    ability: str
    aps: int


class StanceTaken(Event, frozen=True, tag="megs.stance"):
    who: Id
    stance: str
    aps: int = 0
    takes_action: bool = False
    lasts_next_round: bool = False


class Held(Event, frozen=True, tag="megs.held"):
    who: Id
    count: int
