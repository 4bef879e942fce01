"""A MEGS fight as its events have left it."""

from collections.abc import Hashable, Iterable

import msgspec
from msgspec import Struct

from events import megs as events
from events.base import Id
from events.megs import Barrier, Bid, Contribution, Effort, Grip, Purpose, Resolved
from tracker.fight.state import Fight

DECLARATION = "declaration"
"""What each owes as a round opens, at a table that declares from the lowest initiative up."""


class Action(Struct):
    """An Action Check, from its declaration until it is resolved."""

    action_id: int
    purpose: Purpose
    targets: tuple[Id, ...]
    team: bool
    now: bool
    barrier: Barrier | None = None
    """For a block, what it is made with."""
    efforts: list[Effort] = []
    bids: list[Bid] = []
    defenders: list[Contribution] = []
    blocks: dict[Id, events.Blocked] = {}
    rolls: dict[Id, int] = {}
    first_pairs: dict[Id, int] = {}
    members_at_first_roll: int = 0
    """How many members it had when the first die was rolled."""

    @property
    def bidding_closed(self) -> bool:
        return self.members_at_first_roll > 0

    @property
    def members(self) -> tuple[Id, ...]:
        if len(self.efforts) == 1:
            return (self.efforts[0].who,)
        return tuple({effort.who: None for effort in self.efforts})

    @property
    def opposing(self) -> tuple[Id, ...]:
        return (*self.targets, *(each.who for each in self.defenders))

    @property
    def types(self) -> tuple[str, ...]:
        return tuple({effort.type: None for effort in self.efforts})


class Hold(Struct):
    """A grapple, or what a power has left on someone."""

    by: tuple[Id, ...]
    grip: Grip
    strength: int
    type: str = "physical"
    lowers: int = 0
    last_round: int = 0
    repeats: Effort | None = None
    loosened: int = 0

    @property
    def can_be_broken(self) -> bool:
        return not (self.repeats or self.grip.timed)


class Knockback(Struct, frozen=True):
    """It may yet end in a collision."""

    by: Id
    distance: int


class Hit(Struct):
    """Damage that Last Ditch Defense can still cancel."""

    action_id: int
    raps: int
    killing: int
    lost: int
    cancelled: int = 0


class InitiativeBid(Struct, frozen=True):
    """Points that wait for an initiative roll."""

    points: int = 0
    action_id: int = 0


_NO_BID = InitiativeBid()


class MegsFight(Fight, kw_only=True):
    actions: dict[int, Action] = {}
    acted: set[Id] = set()
    """Those whose Dice Action for this round is spent."""
    teams: list[tuple[Id, ...]] = []
    """The Team Attacks that have been rolled this round."""
    forfeits: set[Id] = set()
    """Those who have given up the next round's turn."""
    initiative_bids: dict[Id, InitiativeBid] = {}
    stances: dict[Id, events.StanceTaken] = {}
    holds: dict[Id, dict[str, Hold]] = {}
    """By victim, and then by the state that each leaves them in."""
    knockbacks: dict[Id, Knockback] = {}
    habits: dict[Id, dict[str, str]] = {}
    """For each of their powers, the value that it always stands in for."""
    substitutes: dict[Id, dict[str, str]] = {}
    """The same, for this round."""
    relied_on: dict[Id, set[str]] = {}
    """What has given them a value in a check of this round."""
    pushes: dict[Id, dict[str, int]] = {}
    ammo: dict[Id, dict[str, int]] = {}
    gadget_body: dict[Id, dict[str, int]] = {}
    """What is left, of those that have blocked a blow."""
    passed: set[Id] = set()
    """Those who were asked to declare in this round, and did not."""
    hits: dict[Id, dict[str, Hit]] = {}
    usual: dict[Id, Contribution] = {}
    """What each last brought to a Team Defense."""
    last_check: Resolved | None = None

    def can_be_rolled(self, action: Action) -> bool:
        return action.now or action.members == self.turn or set(self.turn).issuperset(action.members)

    def waiting_action(self, who: Id) -> Action | None:
        """What they have declared for their turn."""
        for action in self.actions.values():
            if not action.now and who in action.members:
                return action
        return None

    def circumstances(self, who: Id) -> Hashable:
        """All that has happened to them in the fight and bears on their values, but for wounds."""
        shut_down = self.combatants[who].shut_down
        if not (shut_down or self.stances or self.holds or self.pushes or self.habits or self.substitutes):
            return None
        theirs = (each.get(who) for each in (self.stances, self.holds, self.pushes, self.habits, self.substitutes))
        return msgspec.msgpack.encode((shut_down, *theirs))

    def initiative_bid(self, who: Id) -> InitiativeBid:
        return self.initiative_bids.get(who, _NO_BID)

    def holds_on(self, who: Id) -> Iterable[Hold]:
        return self.holds[who].values() if who in self.holds else ()

    def substitutions(self, who: Id) -> dict[str, str]:
        return self.habits.get(who, {}) | self.substitutes.get(who, {})

    def has_action_left(self, who: Id) -> bool:
        return who not in self.done and who not in self.acted
