"""JAGS events in words. A result that rests on one of our rulings says so."""

from events import fight as general
from events import jags as events
from events.base import Id
from events.jags import Resisted, Target
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.fight import narration as core
from tracker.prose import lines, listed, signed, when
from tracker.systems.jags import sheet, tables
from tracker.systems.jags.sheet import CONDITIONS, Condition
from tracker.systems.jags.state import JagsFight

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
        return f"through round {event.round}"
    if event.condition == Condition.DAZED:
        return f"until a CON{when(event.modifier, signed(event.modifier))} roll is made, from round {event.round + 1}"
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
    rulings = when(target.rulings, f"Rests on our ruling, not the book: {listed(target.rulings)}")
    working = audience.sheet(f"needs {target.needs}: {target.working}", who, *others)
    by_how_much = when(audience.sees(*others), audience.sheet(f" ({_margin(margin)})", who))
    return lines(audience.of(who, said + by_how_much), working, rulings)


@tell.on
def _rolled(audience: Audience[JagsFight], event: general.Rolled) -> str:
    return core.roll(audience, event, when(event.faces, f"{'+'.join(map(str, event.faces))} = {event.total}"))


@tell.on
def _declared(audience: Audience[JagsFight], event: events.Declared) -> str:
    if not audience.seen((event.who, *event.targets)):
        return ""
    blow = event.attack
    how = (
        f" with {attack(audience, event.who, blow.resisted)}"
        if blow.resisted
        else audience.sheet(f" (skill {blow.skill}, damage {blow.damage})", event.who)
    )
    timing = ", at once" if event.now else "" if event.who in audience.state.turn else ", held for their turn"
    return f"{audience.name(event.who)} attacks {audience.names(event.targets)}{how}{timing}"


@tell.on
def _launched(audience: Audience[JagsFight], event: events.Launched) -> str:
    return ""


@tell.on
def _withdrawn(audience: Audience[JagsFight], event: events.Withdrawn) -> str:
    return audience.of(event.who, f"'s attack is off: {event.reason}")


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
    if audience.knows(event.who, event.victim):
        return _result(audience, event.who, said, event.target, event.margin)
    return when(audience.sees(event.who) or audience.sees(event.victim), f"{audience.name(event.who)} {said}")


@tell.on
def _save_resolved(audience: Audience[JagsFight], event: events.SaveResolved) -> str:
    condition, damage = tables.condition_of(event.effect), tables.damage_of(event.effect)
    effect = CONDITIONS[condition[0]] if condition else f"{damage} damage" if damage else event.effect
    outcome = event.level if effect == "-" else f"{event.level}, {_unless_worse(audience, event.who, effect)}"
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
    said = audience.of(event.who, f"takes {event.amount} damage{adp}{when(event.wound, f': a {event.wound} wound')}")
    return said and lines(said, audience.sheet(event.working, event.who, event.by))


@tell.on
def _wound_resolved(audience: Audience[JagsFight], event: events.WoundResolved) -> str:
    return _result(
        audience,
        event.who,
        f"'s {event.wound} wound: {_unless_worse(audience, event.who, event.effect)}",
        event.target,
        event.margin,
    )


@tell.on
def _condition_set(audience: Audience[JagsFight], event: events.ConditionSet) -> str:
    if event.condition >= Condition.UNCONSCIOUS:
        return ""  # Going out has its own sentence.
    return audience.of(
        event.who,
        f"is {CONDITIONS[event.condition]} {lasting(event)}" if event.condition else f"is clear: {event.reason}",
    )


@tell.on
def _rea_spent(audience: Audience[JagsFight], event: events.ReaSpent) -> str:
    return audience.sheet(audience.of(event.who, f"spends {event.points} REA on {event.on}"), event.who)
