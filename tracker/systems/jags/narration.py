"""JAGS events in words. A result that rests on one of our rulings, or on memory, says so."""

from events import fight as general
from events import jags as events
from events.base import Id
from events.jags import Resisted, Target
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.fight import narration as core
from tracker.prose import lines, listed, signed, when
from tracker.systems.jags import blows, entries, sheet
from tracker.systems.jags.sheet import CONDITIONS, Condition
from tracker.systems.jags.state import JagsFight

RULED = "Rests on our ruling, not the book: "
RECALLED = "Recalled, and not checked against the book: "

tell = Tellers(core.tell)


def attack(audience: Audience[JagsFight], who: Id, resisted: Resisted) -> str:
    """An attack's name and numbers are part of its owner's sheet."""
    strength = (
        f"save {resisted.save}"
        if resisted.save is not None
        else f"Intensity {resisted.intensity}, Power {resisted.power}"
    )
    notes = filter(
        None,
        (
            strength,
            resisted.kind,
            when(resisted.psionic, "psionic"),
            when(resisted.ap is not None, f"{resisted.ap} AP"),
        ),
    )
    return (
        audience.sheet(f"{resisted.name or ','.join(resisted.effects)} ({', '.join(notes)})", who)
        or "a Resisted Attack"
    )


def lasting(event: events.ConditionSet) -> str:
    if event.condition == Condition.STUNNED:
        return f"through round {event.last_round}"
    if event.condition == Condition.DAZED:
        stat = f"{'WIL' if event.psionic else 'CON'}{when(event.modifier, signed(event.modifier))}"
        return f"until a {stat} roll is made, from round {event.last_round + 1}"
    return ""


def _margin(margin: int) -> str:
    return f"made by {margin}" if margin >= 0 else f"missed by {-margin}"


def _unless_worse(audience: Audience[JagsFight], who: Id, effect: str) -> str:
    already = sheet.condition(audience.state.sheet(who))
    return f"{effect}, but already {CONDITIONS[already]}" if effect in CONDITIONS[:already] else effect


def _result(audience: Audience[JagsFight], who: Id, said: str, target: Target, margin: int, *others: Id) -> str:
    """With the roll, a margin gives away the number needed, and so the roller's sheet or a hidden attack."""
    if not audience.sees(who):
        return ""
    rulings = when(target.rulings, f"{RULED}{listed(target.rulings)}")
    working = audience.sheet(f"needs {target.needs}: {target.working}", who, *others)
    by_how_much = when(audience.sees(*others), audience.sheet(f" ({_margin(margin)})", who))
    return lines(audience.of(who, said + by_how_much), working, rulings)


def _between_two(audience: Audience[JagsFight], who: Id, other: Id, said: str, target: Target, margin: int) -> str:
    """Where the number comes from both sheets, players learn the margin only if both are open."""
    if audience.knows(who, other):
        return _result(audience, who, said, target, margin)
    return when(audience.sees(who) or audience.sees(other), f"{audience.name(who)} {said}")


def _recalled(said: str, what: str) -> str:
    return said and lines(said, f"{RECALLED}{what}")


def _with_weapon(audience: Audience[JagsFight], who: Id, weapon: str) -> str:
    return when(weapon, audience.sheet(f" with {weapon}", who))


def wound_sizes(dp: int, taken: int) -> str:
    return ", ".join(f"{name} {size}" for name, size in blows.wound_sizes(dp, taken).items())


@tell.on
def _rolled(audience: Audience[JagsFight], event: general.Rolled) -> str:
    return core.roll(audience, event, when(event.faces, f"{'+'.join(map(str, event.faces))} = {event.total}"))


@tell.on
def _declared(audience: Audience[JagsFight], event: events.Declared) -> str:
    if not audience.seen((event.who, *event.targets)):
        return ""
    blow = event.attack
    if blow.resisted:
        how = f" with {attack(audience, event.who, blow.resisted)}"
    else:
        how = _with_weapon(audience, event.who, blow.weapon) + audience.sheet(f" ({_numbers(blow)})", event.who)
    timing = ", at once" if event.now else "" if event.who in audience.state.turn else ", held for their turn"
    return f"{audience.name(event.who)} attacks {audience.names(event.targets)}{how}{timing}"


def _numbers(blow: events.Attack) -> str:
    numbers = (
        f"skill {blow.skill}{when(blow.modifier, f' {signed(blow.modifier)}')}",
        f"damage {blow.damage}{when(blow.penetrating, ' PEN')}",
        when(blow.damage_modifier, f"{signed(blow.damage_modifier)} to its roll"),
        when(blow.ranged, "ranged"),
        f"carrying {blow.carries.name}" if blow.carries else "",
    )
    return ", ".join(filter(None, numbers))


@tell.on
def _held(audience: Audience[JagsFight], event: events.Held) -> str:
    return audience.of(event.who, f"holds{audience.sheet(f' until {event.count}', event.who)}")


@tell.on
def _roll_called_for(audience: Audience[JagsFight], event: events.RollCalledFor) -> str:
    owed = event.owed
    if owed.what == "check":
        return audience.of(event.who, "makes a check")
    return audience.of(event.who, f"tries to {owed.what} {audience.name(owed.other)}")


@tell.on
def _launched(audience: Audience[JagsFight], event: events.Launched) -> str:
    return ""


@tell.on
def _withdrawn(audience: Audience[JagsFight], event: events.Withdrawn) -> str:
    back = audience.sheet(when(event.rea, f", and {event.rea} REA returned"), event.who)
    return audience.of(event.who, f"'s attack is off: {event.reason}{back}")


@tell.on
def _source_began(audience: Audience[JagsFight], event: events.SourceBegan) -> str:
    seen = audience.seen(event.targets)
    if not seen:
        return ""
    until = audience.sheet(f", {core.until(event.last_round)}", event.who)
    under = attack(audience, event.who, event.resisted)
    return f"{audience.name(event.who)} puts {audience.names(seen)} under {under} every round{until}"


@tell.on
def _source_ended(audience: Audience[JagsFight], event: events.SourceEnded) -> str:
    seen = audience.seen(event.targets)
    reason = when(audience.sees(event.who), f": {event.reason}")
    return when(seen, f"{audience.name(event.who)}'s every-round attack stops for {audience.names(seen)}{reason}")


@tell.on
def _stage_opened(audience: Audience[JagsFight], event: events.StageOpened) -> str:
    seen = audience.seen((*event.recovering, *(who for _, who in event.saves)))
    return when(seen, f"{'Recovery rolls' if event.recovering else 'Saves'} are owed by {audience.names(seen)}")


@tell.on
def _unaffected(audience: Audience[JagsFight], event: events.Unaffected) -> str:
    return audience.of(event.who, f"is unaffected{audience.gm(f': immune to {event.kind}')}")


@tell.on
def _lapsed(audience: Audience[JagsFight], event: events.Lapsed) -> str:
    return audience.of(event.who, f"'s {event.what} roll is no longer owed{audience.gm(f': {event.reason}')}")


@tell.on
def _hit_resolved(audience: Audience[JagsFight], event: events.HitResolved) -> str:
    said = f"{'hits' if event.hit else 'misses'} {audience.name(event.victim)}"
    said += _with_weapon(audience, event.who, event.weapon)
    return _between_two(audience, event.who, event.victim, said, event.target, event.margin)


@tell.on
def _reaction_resolved(audience: Audience[JagsFight], event: events.ReactionResolved) -> str:
    said = f"{f'{event.how}s' if event.margin >= 0 else f'fails to {event.how}'} {audience.name(event.by)}"
    told = when(audience.sees(event.who), _between_two(audience, event.who, event.by, said, event.target, event.margin))
    return _recalled(told, f"what a {event.how} costs and needs")


@tell.on
def _armour_resolved(audience: Audience[JagsFight], event: events.ArmourResolved) -> str:
    said = f"{'makes' if event.margin >= 0 else 'fails'} the Armor Save"
    told = when(audience.sees(event.who), _between_two(audience, event.who, event.by, said, event.target, event.margin))
    return _recalled(told, "when an Armor Save is rolled, and its number")


@tell.on
def _check_resolved(audience: Audience[JagsFight], event: events.CheckResolved) -> str:
    said = f"{'passes' if event.margin >= 0 else 'fails'} the check"
    return _result(audience, event.who, said, event.target, event.margin)


@tell.on
def _delivered(audience: Audience[JagsFight], event: events.Delivered) -> str:
    if event.stopped_by:
        return audience.sheet(audience.of(event.who, f"is spared {event.name}: {event.stopped_by}"), event.by)
    return audience.of(event.who, f"is exposed to {audience.sheet(event.name, event.by) or 'a Resisted Attack'}")


@tell.on
def _save_resolved(audience: Audience[JagsFight], event: events.SaveResolved) -> str:
    effect = str(entries.read(event.effect))
    outcome = event.level + when(effect, f", {_unless_worse(audience, event.who, effect)}")
    return _result(
        audience, event.who, f"saves against {audience.name(event.by)}: {outcome}", event.target, event.margin, event.by
    )


@tell.on
def _recovery_resolved(audience: Audience[JagsFight], event: events.RecoveryResolved) -> str:
    return _result(
        audience,
        event.who,
        "shakes off the daze" if event.margin >= 0 else "is still dazed",
        event.target,
        event.margin,
    )


@tell.on
def _damaged(audience: Audience[JagsFight], event: events.Damaged) -> str:
    adp = audience.sheet(when(event.adp, f", {event.adp} of it on ADP"), event.who)
    weapon = when(event.weapon, audience.sheet(f" from {event.weapon}", event.by))
    wound = when(event.wound, f": a {event.wound} wound")
    said = audience.of(event.who, f"takes {event.amount} damage{weapon}{adp}{wound}")
    stats, on_dp = audience.state.sheet(event.who).stats, event.on_dp
    sizes = f"wound sizes: {wound_sizes(stats['dp'], stats['damage'] - on_dp)}" if on_dp and "dp" in stats else ""
    said = said and lines(said, audience.sheet(event.working, event.who, event.by), audience.sheet(sizes, event.who))
    return _recalled(said, "that the damage roll adds the margin, and loses the armour") if event.rolled else said


@tell.on
def _words_kept(audience: Audience[JagsFight], event: events.WordsKept) -> str:
    kept = listed(str(entries.read(each)) for each in event.entries)
    return audience.of(event.who, f"leaves with what lasts until it is cleared: {kept}")


@tell.on
def _wound_resolved(audience: Audience[JagsFight], event: events.WoundResolved) -> str:
    said = f"'s {event.wound} wound: {_unless_worse(audience, event.who, event.effect)}"
    return _recalled(_result(audience, event.who, said, event.target, event.margin), "that a wound calls for this roll")


@tell.on
def _condition_set(audience: Audience[JagsFight], event: events.ConditionSet) -> str:
    if event.condition >= Condition.UNCONSCIOUS:  # Going out has its own sentence.
        return when(event.round, audience.of(event.who, f"wakes after round {event.last_round}"))
    return audience.of(
        event.who,
        f"is {CONDITIONS[event.condition]} {lasting(event)}" if event.condition else f"is clear: {event.reason}",
    )


@tell.on
def _rea_spent(audience: Audience[JagsFight], event: events.ReaSpent) -> str:
    return audience.sheet(audience.of(event.who, f"spends {event.points} REA on {event.on}"), event.who)
