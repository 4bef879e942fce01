"""A MEGS fight, and how its events change it."""

from msgspec import Struct

from events import fight as general
from events import megs as events
from events.base import Id
from events.fight import INITIATIVE
from events.megs import Bid, Contribution, Effort, Purpose, Resolved
from tracker.engine.decider import Evolvers
from tracker.fight import evolve as core
from tracker.fight.state import Fight


class Action(Struct):
    """An Action Check, from its declaration until it is resolved."""

    action_id: int
    purpose: Purpose
    targets: tuple[Id, ...]
    team: bool
    now: bool
    efforts: list[Effort] = []
    bids: list[Bid] = []
    defenders: list[Contribution] = []
    rolls: dict[Id, int] = {}
    members_at_first_roll: int = 0
    """How many members it had when the first die was rolled."""

    @property
    def bidding_closed(self) -> bool:
        return self.members_at_first_roll > 0

    @property
    def members(self) -> tuple[Id, ...]:
        return tuple(dict.fromkeys(effort.who for effort in self.efforts))

    @property
    def opposing(self) -> tuple[Id, ...]:
        return (*self.targets, *(each.who for each in self.defenders))

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(effort.type for effort in self.efforts))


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
    grapples: dict[Id, events.Grappled] = {}
    hits: dict[Id, dict[str, Hit]] = {}
    usual: dict[Id, Contribution] = {}
    """What each last brought to a Team Defense."""
    last_check: Resolved | None = None

    def can_be_rolled(self, action: Action) -> bool:
        return action.now or set(self.turn).issuperset(effort.who for effort in action.efforts)

    def waiting_action(self, who: Id) -> Action | None:
        """What they have declared for their turn."""
        return next(
            (each for each in self.actions.values() if not each.now and any(one.who == who for one in each.efforts)),
            None,
        )

    def initiative_bid(self, who: Id) -> InitiativeBid:
        return self.initiative_bids.get(who, InitiativeBid())

    def has_action_left(self, who: Id) -> bool:
        return who not in self.done and who not in self.acted


evolve = Evolvers(core.evolve)
evolve.ignore(events.KnockedBack)


def _add_damage(fight: MegsFight, who: Id, track: str, raps: int) -> None:
    stats, key = fight[who].stats, f"{track}-damage"
    stats[key] = stats.get(key, 0) + raps


@evolve.on
def _round_began(fight: MegsFight, event: general.RoundBegan) -> None:
    fight.done, fight.forfeits, fight.acted, fight.hits = fight.forfeits, set(), set(), {}
    fight.stances, fight.teams = {}, []


@evolve.on
def _turn_began(fight: MegsFight, event: general.TurnBegan) -> None:
    if event.after:
        fight.hits = {}


@evolve.on
def _initiative_set(fight: MegsFight, event: general.InitiativeSet) -> None:
    fight.initiative_bids.pop(event.who, None)


@evolve.on
def _rejoined(fight: MegsFight, event: general.Rejoined) -> None:
    for spent in (fight.acted, fight.forfeits):
        if event.was in spent:
            spent.add(event.who)


def _stop_defending(fight: MegsFight, who: Id) -> None:
    for action in fight.actions.values():
        if not action.bidding_closed:
            action.defenders = [each for each in action.defenders if each.who != who]


@evolve.on
def _removed(fight: MegsFight, event: general.Removed) -> None:
    _stop_defending(fight, event.who)


@evolve.on
def _went_out(fight: MegsFight, event: general.WentOut) -> None:
    _stop_defending(fight, event.who)


@evolve.on
def _declared(fight: MegsFight, event: events.Declared) -> None:
    fight.begun = True
    if event.action_id not in fight.actions:
        fight.note_action_id(event.action_id)
        fight.actions[event.action_id] = Action(event.action_id, event.purpose, event.targets, event.team, event.now)
    fight.actions[event.action_id].efforts += event.efforts


@evolve.on
def _withdrawn(fight: MegsFight, event: events.Withdrawn) -> None:
    action = fight.actions[event.action_id]
    action.efforts = [effort for effort in action.efforts if effort.who != event.who]
    action.rolls.pop(event.who, None)
    if not action.efforts:
        del fight.actions[event.action_id]


@evolve.on
def _defended(fight: MegsFight, event: events.Defended) -> None:
    fight.actions[event.action_id].defenders.append(event.contribution)
    fight.usual[event.contribution.who] = event.contribution


@evolve.on
def _points_bid(fight: MegsFight, event: events.PointsBid) -> None:
    fight.actions[event.action_id].bids.append(event.bid)
    fight[event.bid.who].stats["hp"] = event.left


@evolve.on
def _points_returned(fight: MegsFight, event: events.PointsReturned) -> None:
    fight.actions[event.action_id].bids.remove(event.bid)
    fight.sheet(event.bid.who).stats["hp"] = event.left


@evolve.on
def _points_spent(fight: MegsFight, event: events.PointsSpent) -> None:
    fight[event.who].stats["hp"] = event.left
    if event.on == INITIATIVE:
        fight.note_action_id(event.action_id)
        points = fight.initiative_bid(event.who).points + event.points
        fight.initiative_bids[event.who] = InitiativeBid(points, event.action_id)


@evolve.on
def _bidding_closed(fight: MegsFight, event: events.BiddingClosed) -> None:
    action = fight.actions[event.action_id]
    action.members_at_first_roll, fight.hits = len(event.members), {}
    if not action.now:
        fight.acted.update(event.members)
        if action.team:
            fight.teams.append(event.members)


@evolve.on
def _rolled(fight: MegsFight, event: general.Rolled) -> None:
    if event.action_id in fight.actions:
        fight.actions[event.action_id].rolls[event.who] = event.total


@evolve.on
def _turn_given_up(fight: MegsFight, event: events.TurnGivenUp) -> None:
    (fight.done if event.round == fight.round else fight.forfeits).add(event.who)


@evolve.on
def _resolved(fight: MegsFight, event: events.Resolved) -> None:
    fight.actions.pop(event.action_id, None)
    fight.last_check = event


@evolve.on
def _damaged(fight: MegsFight, event: events.Damaged) -> None:
    fight.note_action_id(event.action_id)  # Damage that the GM states is an action of its own.
    _add_damage(fight, event.who, event.track, event.lost)
    fight.hits.setdefault(event.who, {})[event.track] = Hit(event.action_id, event.raps, event.killing, event.lost)


@evolve.on
def _last_ditched(fight: MegsFight, event: events.LastDitched) -> None:
    _add_damage(fight, event.who, event.track, -event.regained)
    hit = fight.hits[event.who][event.track]
    hit.cancelled += event.cancelled
    hit.lost -= event.regained


@evolve.on
def _recovered(fight: MegsFight, event: events.Recovered) -> None:
    _add_damage(fight, event.who, event.track, -event.regained)


@evolve.on
def _grappled(fight: MegsFight, event: events.Grappled) -> None:
    fight.grapples[event.who] = event


@evolve.on
def _freed(fight: MegsFight, event: events.Freed) -> None:
    del fight.grapples[event.who]


@evolve.on
def _stance_taken(fight: MegsFight, event: events.StanceTaken) -> None:
    fight.stances[event.who] = event
    if event.takes_action:
        fight.acted.add(event.who)


@evolve.on
def _held(fight: MegsFight, event: events.Held) -> None:
    fight.initiative[event.who].count = event.count
