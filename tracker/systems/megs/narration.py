"""MEGS events in words. Each resolution shows its working."""

from collections.abc import Sequence

from events import fight as general
from events import megs as events
from events.base import Id
from events.megs import Bid, Effort, Rating
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.fight import narration as core
from tracker.prose import counted, lines, signed, when
from tracker.systems.megs.dice import FUMBLE, pairs
from tracker.systems.megs.manoeuvres import MANOEUVRES, STANCES
from tracker.systems.megs.state import MegsFight
from tracker.systems.megs.tables import heading

To = Audience[MegsFight]
tell = Tellers(core.tell)


def rating(label: str, value: Rating) -> str:
    points = f"+{value.points} HP" if value.points else ""
    shifts = "".join(f", {signed(shift.columns)} for {shift.reason}" for shift in value.shifts)
    return f"{when(value.team, 'team ')}{label} {value.base}{points}{shifts}"


def action_table(av: Rating, ov: Rating, needs: int) -> str:
    return f"{rating('AV', av)} [{heading(av.column)}] v {rating('OV', ov)} [{heading(ov.column)}] needs {needs}"


def title(to: To, purpose: str, members: Sequence[Id], targets: Sequence[Id], *, team: bool) -> str:
    if purpose != "attack":
        doing = {"check": "makes an Action Check", "recovery": "tries to recover", "escape": "tries to break free"}
        return to.of(members[0], doing[purpose])
    if not to.seen((*members, *targets)):
        return ""
    return (
        f"Team Attack on {to.names(targets)}: {to.names(members)}"
        if team
        else f"{to.names(members)} attacks {to.names(targets)}"
    )


def _how(to: To, efforts: Sequence[Effort]) -> str:
    types = list(dict.fromkeys(effort.type for effort in efforts))
    notes = [
        *(to.sheet(effort.power, effort.who) for effort in efforts),
        *(types if types != ["physical"] else ()),
        *(MANOEUVRES[effort.manoeuvre].title for effort in efforts if effort.manoeuvre),
        *("killing" for effort in efforts if effort.killing),
    ]
    return f" ({', '.join(dict.fromkeys(filter(None, notes)))})" if any(notes) else ""


def _left(to: To, who: Id, label: str, left: int | None) -> str:
    return "" if left is None else to.sheet(f" ({label} now {left})", who)


def _bid(bid: Bid) -> str:
    where = " ".join(filter(None, (when(bid.guarding, "the team's"), bid.type, bid.value.upper())))
    return f"{counted(bid.points, 'Hero Point')} on {where}"


@tell.on
def _rolled(to: To, event: general.Rolled) -> str:
    if len(event.faces) < 2:
        return core.roll(to, event, " ".join(map(str, event.faces)))
    chain = " ".join(f"{first}+{second}" for first, second in pairs(event.faces))
    stopped = when(event.faces[-1] == event.faces[-2], ", stopping on doubles")
    return core.roll(to, event, f"{chain}, a fumble" if event.total == FUMBLE else f"{chain} = {event.total}{stopped}")


@tell.on
def _declared(to: To, event: events.Declared) -> str:
    action = to.state.actions[event.thread]
    said = title(to, event.purpose, action.members, event.targets, team=event.team)
    held = "" if event.team or to.state.is_open(action) else ", held for their turn"
    return said and f"{said}{_how(to, event.efforts)}{when(event.now, ', at once')}{held}"


@tell.on
def _withdrawn(to: To, event: events.Withdrawn) -> str:
    return to.of(event.who, f"'s action is off: {event.reason}")


@tell.on
def _defended(to: To, event: events.Defended) -> str:
    each = event.contribution
    brings = to.sheet(f" with {each.power + ' ' if each.power else ''}{each.aps}, {each.type}", each.who)
    return to.of(each.who, f"defends {to.name(each.target)}{brings}{'' if event.counts else ': too weak to count'}")


@tell.on
def _points_bid(to: To, event: events.PointsBid) -> str:
    return to.of(event.bid.who, f"bids {_bid(event.bid)}{_left(to, event.bid.who, 'HP', event.left)}")


@tell.on
def _points_returned(to: To, event: events.PointsReturned) -> str:
    return to.of(
        event.bid.who, f"gets back {_bid(event.bid)}: {event.reason}{_left(to, event.bid.who, 'HP', event.left)}"
    )


@tell.on
def _points_spent(to: To, event: events.PointsSpent) -> str:
    return to.of(
        event.who, f"spends {counted(event.points, 'Hero Point')} on {event.on}{_left(to, event.who, 'HP', event.left)}"
    )


@tell.on
def _bidding_closed(to: To, event: events.BiddingClosed) -> str:
    return ""


@tell.on
def _turn_given_up(to: To, event: events.TurnGivenUp) -> str:
    return to.of(event.who, f"gives up the turn of round {event.round} for {event.reason}")


@tell.on
def _resolved(to: To, event: events.Resolved) -> str:
    effort, hit = event.effort, event.roll >= event.needs
    if not to.seen((effort.who, *event.targets)):
        return ""
    if event.targets:
        verdict = f"{'hits' if hit else 'misses'} {to.names(event.targets)}"
    else:
        verdict = "succeeds" if hit else "fails"
    raps = f" for {counted(event.raps, 'RAP')}" if hit else ""
    said = f"{to.name(effort.who)} {verdict}{raps}{_how(to, [effort])}"
    roll = f"{'team roll' if event.shared else 'rolled'} {event.roll}" if event.roll else "double ones"
    result = (
        f"{rating('EV', event.ev)} [{heading(event.ev.column)}] v {rating('RV', event.rv)} [{heading(event.rv.column)}]"
    )
    working = lines(
        f"{action_table(event.av, event.ov, event.needs)}; {roll}",
        when(hit, f"{result}, {counted(event.shifts, 'shift')} → [{heading(event.result_column)}] gives {event.raps}"),
    )
    # A Team Defense's values, and a Team Attack's size, come from others who are not named here.
    own_values = to.knows(effort.who, *event.targets) and not (event.ov.team or event.rv.team)
    open_to_all = own_values and (not event.ov.shifts or to.sees(*to.state.combatants))
    return lines(said, working if open_to_all else to.gm(working))


@tell.on
def _damaged(to: To, event: events.Damaged) -> str:
    kind = "killing" if event.killing == event.raps else "mixed" if event.killing else "bashing"
    track = event.track.upper()
    return to.of(event.who, f"takes {event.raps} {kind}{_left(to, event.who, track, event.left) or f' to {track}'}")


@tell.on
def _last_ditched(to: To, event: events.LastDitched) -> str:
    return to.of(
        event.who, f"cancels {counted(event.cancelled, 'RAP')}{_left(to, event.who, event.track.upper(), event.left)}"
    )


@tell.on
def _recovered(to: To, event: events.Recovered) -> str:
    return to.sheet(
        to.of(event.who, f"recovers {event.regained}{_left(to, event.who, event.track.upper(), event.left)}"), event.who
    )


@tell.on
def _knocked_back(to: To, event: events.KnockedBack) -> str:
    aps = counted(event.distance, "AP")
    return to.of(
        event.who, f"is knocked back {f'{10 * 2**event.distance:,} feet ({aps})' if event.distance < 20 else aps}"
    )


@tell.on
def _grappled(to: To, event: events.Grappled) -> str:
    return to.of(event.who, f"is held by {to.names(event.by)}, at strength {event.strength}")


@tell.on
def _freed(to: To, event: events.Freed) -> str:
    return to.of(event.who, f"is free: {event.reason}")


@tell.on
def _stance_taken(to: To, event: events.StanceTaken) -> str:
    bonus = to.sheet(when(event.aps, f", OV +{event.aps}"), event.who)
    return to.of(event.who, f"takes a stance: {STANCES[event.stance].title}{bonus}")


@tell.on
def _held(to: To, event: events.Held) -> str:
    return to.of(event.who, f"holds until {event.count}")
