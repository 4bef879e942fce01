"""How events change a MEGS fight."""

from collections.abc import Iterable

from msgspec.structs import replace

from events import fight as general
from events import megs as events
from events.base import Id
from events.fight import INITIATIVE
from events.megs import GRAPPLE, Grip
from tracker.engine.decider import Evolvers
from tracker.fight import evolve as core
from tracker.systems.megs.state import DECLARATION, Action, Hit, Hold, InitiativeBid, Knockback, MegsFight

evolve = Evolvers(core.evolve)
evolve.ignore(events.Absorbed, events.Recoiled, events.Unmoved)


def _add_damage(fight: MegsFight, who: Id, track: str, raps: int) -> None:
    stats, key = fight[who].stats, f"{track}-damage"
    stats[key] = stats.get(key, 0) + raps


@evolve.on
def _round_began(fight: MegsFight, event: general.RoundBegan) -> None:
    fight.done, fight.forfeits, fight.acted, fight.hits = fight.forfeits, set(), set(), {}
    lasting = (each for each in fight.stances.values() if each.lasts_next_round)
    fight.stances = {each.who: replace(each, lasts_next_round=False) for each in lasting}
    fight.teams, fight.knockbacks, fight.relied_on, fight.passed = [], {}, {}, set()
    if event.round > 1:  # What was chosen in setting up is for the first round.
        fight.substitutes, fight.pushes = {}, {}


@evolve.on
def _turn_began(fight: MegsFight, event: general.TurnBegan) -> None:
    if event.after:
        fight.hits, fight.knockbacks = {}, {}


@evolve.on
def _waived(fight: MegsFight, event: general.Waived) -> None:
    if event.what == DECLARATION:
        fight.passed.add(event.who)


@evolve.on
def _restored(fight: MegsFight, event: general.Restored) -> None:
    fight.gadget_body.get(event.who, {}).pop(event.name, None)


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
        fight.actions[event.action_id] = Action(
            event.action_id, event.purpose, event.targets, event.team, event.now, event.barrier
        )
    fight.actions[event.action_id].efforts += event.efforts
    if event.purpose == "collision":
        del fight.knockbacks[event.targets[0]]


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
    if action.purpose != "collision":
        fight.knockbacks = {}
    if not action.now or (action.barrier and fight.round):
        fight.acted.update(event.members)
        if action.team:
            fight.teams.append(event.members)


@evolve.on
def _rolled(fight: MegsFight, event: general.Rolled) -> None:
    if event.action_id in fight.actions:
        action = fight.actions[event.action_id]
        action.rolls[event.who], action.first_pairs[event.who] = event.total, sum(event.faces[:2]) or event.total


@evolve.on
def _turn_given_up(fight: MegsFight, event: events.TurnGivenUp) -> None:
    (fight.done if event.round == fight.round else fight.forfeits).add(event.who)


@evolve.on
def _resolved(fight: MegsFight, event: events.Resolved) -> None:
    fight.actions.pop(event.action_id, None)
    fight.last_check = event
    if fight.habits or fight.substitutes:
        _note_relied_on(fight, (event.effort.who,), event.av, event.ev)
        _note_relied_on(fight, event.targets, event.ov, event.rv)


def _note_relied_on(fight: MegsFight, combatants: Iterable[Id], *ratings: events.Rating) -> None:
    for who in combatants:
        fight.relied_on.setdefault(who, set()).update(rating.parts[0].name for rating in ratings if rating.parts)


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
    fight.holds.setdefault(event.who, {})[GRAPPLE] = Hold(event.by, Grip(GRAPPLE), event.strength)


@evolve.on
def _bound(fight: MegsFight, event: events.Bound) -> None:
    hold = Hold(event.by, event.grip, event.strength, event.damage_type, event.lowers, event.last_round, event.repeats)
    fight.holds.setdefault(event.who, {})[event.grip.state] = hold


@evolve.on
def _loosened(fight: MegsFight, event: events.Loosened) -> None:
    fight.holds[event.who][event.state].loosened = event.raps


@evolve.on
def _freed(fight: MegsFight, event: events.Freed) -> None:
    del fight.holds[event.who][event.state]
    if not fight.holds[event.who]:
        del fight.holds[event.who]


@evolve.on
def _knocked_back(fight: MegsFight, event: events.KnockedBack) -> None:
    if event.distance and fight.last_check:
        fight.knockbacks[event.who] = Knockback(fight.last_check.effort.who, event.distance)


@evolve.on
def _substituted(fight: MegsFight, event: events.Substituted) -> None:
    fight.substitutes.setdefault(event.who, {})[event.power] = event.value
    if event.always:
        fight.habits.setdefault(event.who, {})[event.power] = event.value


@evolve.on
def _ammo_left(fight: MegsFight, event: events.AmmoLeft) -> None:
    fight.ammo.setdefault(event.who, {})[event.gadget] = event.left


@evolve.on
def _blocked(fight: MegsFight, event: events.Blocked) -> None:
    fight.actions[event.barrier.attack].blocks[event.who] = event


@evolve.on
def _barrier_hit(fight: MegsFight, event: events.BarrierHit) -> None:
    if event.barrier.is_gadget:
        fight.gadget_body.setdefault(event.who, {})[event.barrier.name] = event.left


@evolve.on
def _pushed(fight: MegsFight, event: events.Pushed) -> None:
    fight.pushes.setdefault(event.who, {})[event.ability] = event.aps


@evolve.on
def _stance_taken(fight: MegsFight, event: events.StanceTaken) -> None:
    fight.stances[event.who] = event
    if event.takes_action:
        fight.acted.add(event.who)


@evolve.on
def _held(fight: MegsFight, event: events.Held) -> None:
    fight.initiative[event.who].count = event.count
