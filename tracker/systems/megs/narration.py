"""MEGS events in words. Each resolution shows its working."""

from collections.abc import Sequence

from events import fight as general
from events import megs as events
from events.base import Event, Id
from events.megs import Bid, Effort, Rating
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.fight import narration as core
from tracker.prose import counted, lines, signed, when
from tracker.systems.megs.dice import FUMBLE, pairs
from tracker.systems.megs.manoeuvres import MANOEUVRES, STANCES
from tracker.systems.megs.state import MegsFight
from tracker.systems.megs.tables import heading

tell = Tellers(core.tell)


def rating(label: str, value: Rating) -> str:
    points = f"+{value.points} HP" if value.points else ""
    shifts = "".join(f", {signed(shift.columns)} for {shift.reason}" for shift in value.shifts)
    return f"{when(value.team, 'team ')}{label} {value.base}{points}{shifts}"


def action_table(av: Rating, ov: Rating, needs: int) -> str:
    return f"{rating('AV', av)} [{heading(av.column)}] v {rating('OV', ov)} [{heading(ov.column)}] needs {needs}"


def title(
    audience: Audience[MegsFight], purpose: str, members: Sequence[Id], targets: Sequence[Id], *, team: bool
) -> str:
    if purpose != "attack":
        doing = {"check": "makes an Action Check", "recovery": "tries to recover", "escape": "tries to break free"}
        return audience.of(members[0], doing[purpose])
    if not audience.seen((*members, *targets)):
        return ""
    return (
        f"Team Attack on {audience.names(targets)}: {audience.names(members)}"
        if team
        else f"{audience.names(members)} attacks {audience.names(targets)}"
    )


def _how(audience: Audience[MegsFight], efforts: Sequence[Effort]) -> str:
    types = list(dict.fromkeys(effort.type for effort in efforts))
    notes = [
        *(audience.sheet(effort.power, effort.who) for effort in efforts),
        *(types if types != ["physical"] else ()),
        *(MANOEUVRES[effort.manoeuvre].title for effort in efforts if effort.manoeuvre),
        *("killing" for effort in efforts if effort.killing),
    ]
    return f" ({', '.join(dict.fromkeys(filter(None, notes)))})" if any(notes) else ""


def _left(audience: Audience[MegsFight], who: Id, label: str, left: int | None) -> str:
    return "" if left is None else audience.sheet(f" ({label} now {left})", who)


def _bid(bid: Bid) -> str:
    where = " ".join(filter(None, (when(bid.guarding, "the team's"), bid.type, bid.value.upper())))
    return f"{counted(bid.points, 'Hero Point')} on {where}"


@tell.on
def _rolled(audience: Audience[MegsFight], event: general.Rolled) -> str:
    if len(event.faces) < 2:
        return core.roll(audience, event, " ".join(map(str, event.faces)))
    chain = " ".join(f"{first}+{second}" for first, second in pairs(event.faces))
    stopped = when(event.faces[-1] == event.faces[-2], ", stopping on doubles")
    return core.roll(
        audience, event, f"{chain}, a fumble" if event.total == FUMBLE else f"{chain} = {event.total}{stopped}"
    )


@tell.on
def _declared(audience: Audience[MegsFight], event: events.Declared) -> str:
    action = audience.state.actions[event.action_id]
    said = title(audience, event.purpose, action.members, event.targets, team=event.team)
    held = "" if event.team or audience.state.can_be_rolled(action) else ", held for their turn"
    return said and f"{said}{_how(audience, event.efforts)}{when(event.now, ', at once')}{held}"


@tell.on
def _withdrawn(audience: Audience[MegsFight], event: events.Withdrawn) -> str:
    return audience.of(event.who, f"'s action is off: {event.reason}")


@tell.on
def _defended(audience: Audience[MegsFight], event: events.Defended) -> str:
    each = event.contribution
    brings = audience.sheet(f" with {each.power + ' ' if each.power else ''}{each.aps}, {each.type}", each.who)
    return audience.of(
        each.who, f"defends {audience.name(each.target)}{brings}{'' if event.counts else ': too weak to count'}"
    )


@tell.on
def _points_bid(audience: Audience[MegsFight], event: events.PointsBid) -> str:
    return audience.of(event.bid.who, f"bids {_bid(event.bid)}{_left(audience, event.bid.who, 'HP', event.left)}")


@tell.on
def _points_returned(audience: Audience[MegsFight], event: events.PointsReturned) -> str:
    return audience.of(
        event.bid.who, f"gets back {_bid(event.bid)}: {event.reason}{_left(audience, event.bid.who, 'HP', event.left)}"
    )


@tell.on
def _points_spent(audience: Audience[MegsFight], event: events.PointsSpent) -> str:
    return audience.of(
        event.who,
        f"spends {counted(event.points, 'Hero Point')} on {event.on}{_left(audience, event.who, 'HP', event.left)}",
    )


@tell.on
def _bidding_closed(audience: Audience[MegsFight], event: events.BiddingClosed) -> str:
    return ""


@tell.on
def _turn_given_up(audience: Audience[MegsFight], event: events.TurnGivenUp) -> str:
    return audience.of(event.who, f"gives up the turn of round {event.round} for {event.reason}")


@tell.on
def _resolved(audience: Audience[MegsFight], event: events.Resolved) -> str:
    effort, hit = event.effort, event.roll >= event.needs
    if not audience.seen((effort.who, *event.targets)):
        return ""
    if event.targets:
        verdict = f"{'hits' if hit else 'misses'} {audience.names(event.targets)}"
    else:
        verdict = "succeeds" if hit else "fails"
    raps = f" for {counted(event.raps, 'RAP')}" if hit else ""
    said = f"{audience.name(effort.who)} {verdict}{raps}{_how(audience, [effort])}"
    roll = f"{'team roll' if event.shared else 'rolled'} {event.roll}" if event.roll else "double ones"
    result = (
        f"{rating('EV', event.ev)} [{heading(event.ev.column)}] v {rating('RV', event.rv)} [{heading(event.rv.column)}]"
    )
    working = lines(
        f"{action_table(event.av, event.ov, event.needs)}; {roll}",
        when(hit, f"{result}, {counted(event.shifts, 'shift')} → [{heading(event.result_column)}] gives {event.raps}"),
    )
    # A Team Defense's values, and a Team Attack's size, come from others who are not named here.
    own_values = audience.knows(effort.who, *event.targets) and not (event.ov.team or event.rv.team)
    open_to_all = own_values and (not event.ov.shifts or audience.sees(*audience.state.combatants))
    return lines(said, working if open_to_all else audience.gm(working))


@tell.on
def _damaged(audience: Audience[MegsFight], event: events.Damaged) -> str:
    kind = "killing" if event.killing == event.raps else "mixed" if event.killing else "bashing"
    track = event.track.upper()
    return audience.of(
        event.who, f"takes {event.raps} {kind}{_left(audience, event.who, track, event.left) or f' to {track}'}"
    )


@tell.on
def _last_ditched(audience: Audience[MegsFight], event: events.LastDitched) -> str:
    return audience.of(
        event.who,
        f"cancels {counted(event.cancelled, 'RAP')}{_left(audience, event.who, event.track.upper(), event.left)}",
    )


@tell.on
def _recovered(audience: Audience[MegsFight], event: events.Recovered) -> str:
    return audience.sheet(
        audience.of(
            event.who, f"recovers {event.regained}{_left(audience, event.who, event.track.upper(), event.left)}"
        ),
        event.who,
    )


@tell.on
def _knocked_back(audience: Audience[MegsFight], event: events.KnockedBack) -> str:
    aps = counted(event.distance, "AP")
    return audience.of(
        event.who, f"is knocked back {f'{10 * 2**event.distance:,} feet ({aps})' if event.distance < 20 else aps}"
    )


@tell.on
def _grappled(audience: Audience[MegsFight], event: events.Grappled) -> str:
    return audience.of(event.who, f"is held by {audience.names(event.by)}, at strength {event.strength}")


@tell.on
def _freed(audience: Audience[MegsFight], event: events.Freed) -> str:
    return audience.of(event.who, f"is free: {event.reason}")


@tell.on
def _stance_taken(audience: Audience[MegsFight], event: events.StanceTaken) -> str:
    bonus = audience.sheet(when(event.aps, f", OV +{event.aps}"), event.who)
    return audience.of(event.who, f"takes a stance: {STANCES[event.stance].title}{bonus}")


@tell.on
def _held(audience: Audience[MegsFight], event: events.Held) -> str:
    return audience.of(event.who, f"holds until {event.count}")


def gist(event: Event) -> str | None:
    match event:
        case events.Damaged() | events.Recovered() | events.LastDitched() if event.left is not None:
            return f"{event.track.upper()} {event.left}"
        case events.KnockedBack():
            return f"knockback {event.distance}"
        case events.Grappled():
            return f"held at {event.strength}"
        case events.Freed():
            return "free"
    return None
