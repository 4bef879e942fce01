"""MEGS events in words. Each resolution shows its working."""

from collections.abc import Sequence

from events import fight as general
from events import megs as events
from events.base import Event, Id
from events.megs import GRAPPLE, Bid, Effort, Part, Rating
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.fight import narration as core
from tracker.prose import counted, lines, signed, when
from tracker.systems.megs.dice import FUMBLE, pairs
from tracker.systems.megs.manoeuvres import FAILED_BLOCK, STANCES, manoeuvres_of
from tracker.systems.megs.sheet import ATTRIBUTES
from tracker.systems.megs.state import Hold, MegsFight
from tracker.systems.megs.tables import column, heading

tell = Tellers(core.tell)


def _made_of(parts: Sequence[Part]) -> str:
    if len(parts) < 2:
        return "".join(f" ({part.name})" for part in parts)
    first, *others = parts
    changes = "".join(f" {'−' if part.aps < 0 else '+'} {part.name} {abs(part.aps)}" for part in others)
    return f" ({first.name or 'stated'} {first.aps}{changes})"


def rating(label: str, value: Rating) -> str:
    """Each of the four is shown in one way: its APs, its column, then any shifts and the column that they lead to."""
    start = column(value.base + value.points)
    shifts = ", ".join(f"{signed(shift.columns)} for {shift.reason}" for shift in value.shifts)
    end = value.column if label == "OV" else start + sum(shift.columns for shift in value.shifts)
    aps = f"{value.base}{_made_of(value.parts)}{when(value.points, f'+{value.points} HP')}"
    return (
        f"{when(value.team, 'team ')}{label} {aps} [{heading(start)}]{when(shifts, f', {shifts} → [{heading(end)}]')}"
    )


_DOING = {
    "attack": "{} attacks {}",
    "check": "{} makes an Action Check",
    "recovery": "{} tries to recover",
    "escape": "{} tries to break free",
    "repeat": "{}'s attack goes on against {}",
    "block": "{} tries to block",
    "collision": "{1}: a collision, which {0} rolls",
    "push": "{} pushes",
    "interaction": "{} tries to sway {}",
}


def title(
    audience: Audience[MegsFight], purpose: str, members: Sequence[Id], targets: Sequence[Id], *, team: bool
) -> str:
    if not audience.seen((*members, *targets)):
        return ""
    doing = "Team Attack on {1}: {0}" if team else _DOING[purpose]
    return doing.format(audience.names(members), audience.names(targets))


def how(audience: Audience[MegsFight], efforts: Sequence[Effort]) -> str:
    """The power, damage types and manoeuvres, in brackets."""
    types = list(dict.fromkeys(effort.type for effort in efforts if effort.use.kinds))
    notes = [
        *(audience.sheet(effort.power, effort.who) for effort in efforts),
        *(types if types != ["physical"] else ()),
        *(manoeuvre.title for effort in efforts for manoeuvre in manoeuvres_of(effort)),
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
    return said and f"{said}{how(audience, event.efforts)}{when(event.now, ', at once')}{held}"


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
    if event.targets and effort.use.kinds:
        verdict = f"{'hits' if hit else 'misses'} {audience.names(event.targets)}"
    else:
        verdict = f"{'succeeds' if hit else 'fails'}{when(event.targets, f' against {audience.names(event.targets)}')}"
    raps = f" for {counted(event.raps, 'RAP')}" if hit else when(event.jammed, ", with a malfunction")
    said = f"{audience.name(effort.who)} {verdict}{raps}{how(audience, [effort])}"
    roll = f"{'team roll' if event.shared else 'rolled'} {event.roll}" if event.roll else "double ones"
    if event.jammed:
        roll = f"the first pair is at or under R#{effort.use.jams_at}"
    result = f"{rating('EV', event.ev)} v {rating('RV', event.rv)}"
    working = lines(
        f"{rating('AV', event.av)} v {rating('OV', event.ov)} needs {event.needs}; {roll}",
        when(hit, f"{result}, {counted(event.shifts, 'shift')} → [{heading(event.result_column)}] gives {event.raps}"),
        when(effort.use.note, f"For the GM to apply: {effort.use.note}"),
    )
    # A Team Defense's values, and a Team Attack's size, come from others who are not named here.
    # So do a block's and an escape's, which are the only stated values with an attribute behind them.
    borrowed = event.ov.team or event.rv.team or (not event.targets and effort.use.av.name and not effort.power)
    own_values = audience.knows(effort.who, *event.targets) and not borrowed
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
    return audience.of(
        event.who, f"is {'free' if event.state == GRAPPLE else f'no longer {event.state}'}: {event.reason}"
    )


def strength(audience: Audience[MegsFight], hold: events.Bound | Hold) -> str:
    """Where that is the power's own APs, it is on its owner's sheet."""
    return str(hold.strength) if hold.grip.strength == "raps" or audience.knows(*hold.by) else ""


@tell.on
def _bound(audience: Audience[MegsFight], event: events.Bound) -> str:
    aps = strength(audience, event)
    lowers = when(event.grip.lowers == "raps" or audience.knows(*event.by), f" by {event.lowers}")
    effects = [
        when(aps, f"at strength {aps}"),
        when(event.lowers, f"DEX and initiative lower{lowers}"),
        when(event.grip.helpless or event.grip.no_actions, "able only to escape"),
        when(event.last_round, core.until(event.last_round)),
        when(event.repeats, "attacked again each round until it fails"),
    ]
    return audience.of(
        event.who, ", ".join([f"is {event.grip.state} by {audience.names(event.by)}", *filter(None, effects)])
    )


@tell.on
def _unmoved(audience: Audience[MegsFight], event: events.Unmoved) -> str:
    return audience.of(event.who, f"is no more {event.state} than before: the RAPs are too few")


@tell.on
def _loosened(audience: Audience[MegsFight], event: events.Loosened) -> str:
    return audience.of(event.who, f"is still {event.state}, with {counted(event.raps, 'RAP')} so far")


@tell.on
def _absorbed(audience: Audience[MegsFight], event: events.Absorbed) -> str:
    return audience.of(event.who, f"absorbs the {event.raps}{audience.sheet(f' with {event.power}', event.who)}")


@tell.on
def _substituted(audience: Audience[MegsFight], event: events.Substituted) -> str:
    use = f"as {event.value.upper()}" if event.value else "for no value"
    said = f"uses {event.power} {use} {'from now on' if event.always else 'this round'}"
    return audience.sheet(audience.of(event.who, said), event.who)


@tell.on
def _ammo_left(audience: Audience[MegsFight], event: events.AmmoLeft) -> str:
    return audience.sheet(audience.of(event.who, f"'s {event.gadget} has {event.left} Ammo"), event.who)


def _barrier(audience: Audience[MegsFight], who: Id, barrier: events.Barrier) -> str:
    if barrier.object:
        return audience.name(barrier.object)
    return audience.sheet(f"the {barrier.name}", who) or "something"


@tell.on
def _blocked(audience: Audience[MegsFight], event: events.Blocked) -> str:
    if event.in_time:
        return audience.of(event.who, f"gets {_barrier(audience, event.who, event.barrier)} in the way")
    return audience.of(event.who, f"fails to block, and has OV {signed(FAILED_BLOCK)} columns")


@tell.on
def _barrier_hit(audience: Audience[MegsFight], event: events.BarrierHit) -> str:
    thing = _barrier(audience, event.who, event.barrier)
    return audience.of(
        event.who, f"is unhurt: {thing} takes {event.raps}{_left(audience, event.who, 'BODY', event.left)}"
    )


@tell.on
def _recoiled(audience: Audience[MegsFight], event: events.Recoiled) -> str:
    working = f"EV {event.ev} [{heading(column(event.ev))}] v {rating('RV', event.rv)} gives {event.raps}"
    said = audience.of(event.who, f"feels the charge, for {counted(event.raps, 'RAP')}")
    return said and lines(said, audience.sheet(working, event.who))


@tell.on
def _pushed(audience: Audience[MegsFight], event: events.Pushed) -> str:
    ability = event.ability.upper() if event.ability in ATTRIBUTES else event.ability
    return audience.sheet(audience.of(event.who, f"has {ability} +{event.aps} for this round"), event.who)


@tell.on
def _stance_taken(audience: Audience[MegsFight], event: events.StanceTaken) -> str:
    bonus = audience.sheet(when(event.aps, f", OV +{event.aps}"), event.who)
    lasts = when(event.lasts_next_round, ", through the next round")
    return audience.of(event.who, f"takes a stance: {STANCES[event.stance].title}{bonus}{lasts}")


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
            return "free" if event.state == GRAPPLE else f"no longer {event.state}"
        case events.Bound():
            return f"{event.grip.state} {event.strength}"
        case events.Unmoved():
            return "too few to take hold"
        case events.Loosened():
            return f"{event.raps} so far"
        case events.Absorbed():
            return "absorbed"
        case events.Blocked():
            return f"the {event.barrier.name} is in the way" if event.in_time else "no block"
        case events.BarrierHit():
            return f"{event.barrier.name} BODY {event.left}"
        case events.AmmoLeft() | events.Recoiled() if event.action_id:
            return ""
    return None
