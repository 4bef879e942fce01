"""JAGS events in words. A result that rests on one of our rulings says so."""

from events import fight as general
from events import jags as events
from events.base import Id
from events.jags import Resisted, Target
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.fight import narration as core
from tracker.prose import lines, listed, signed, when
from tracker.systems.jags import book, sheet
from tracker.systems.jags.sheet import CONDITIONS, Condition
from tracker.systems.jags.state import JagsFight

To = Audience[JagsFight]
tell = Tellers(core.tell)


def attack(to: To, who: Id, resisted: Resisted) -> str:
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
    return to.sheet(f"{resisted.name or ','.join(resisted.effects)} ({', '.join(notes)})", who) or "a Resisted Attack"


def lasting(event: events.ConditionSet) -> str:
    if event.condition == Condition.STUNNED:
        return f"through round {event.round}"
    if event.condition == Condition.DAZED:
        return f"until a CON{when(event.modifier, signed(event.modifier))} roll is made, from round {event.round + 1}"
    return ""


def _margin(margin: int) -> str:
    return f"made by {margin}" if margin >= 0 else f"missed by {-margin}"


def _unless_worse(to: To, who: Id, effect: str) -> str:
    already = sheet.condition(to.state.sheet(who))
    return f"{effect}, but already {CONDITIONS[already]}" if effect in CONDITIONS[:already] else effect


def _result(to: To, who: Id, said: str, target: Target, margin: int, *others: Id) -> str:
    """With the roll, a margin gives away the number needed, and so the roller's sheet."""
    if not to.sees(who):
        return ""
    rulings = when(target.rulings, f"Rests on our ruling, not the book: {listed(target.rulings)}")
    working = to.sheet(f"needs {target.needs}: {target.working}", who, *others)
    return lines(to.of(who, said + to.sheet(f" ({_margin(margin)})", who)), working, rulings)


@tell.on
def _rolled(to: To, event: general.Rolled) -> str:
    return core.roll(to, event, when(event.faces, f"{'+'.join(map(str, event.faces))} = {event.total}"))


@tell.on
def _declared(to: To, event: events.Declared) -> str:
    if not to.seen((event.who, *event.targets)):
        return ""
    blow = event.attack
    how = (
        f" with {attack(to, event.who, blow.resisted)}"
        if blow.resisted
        else to.sheet(f" (skill {blow.skill}, damage {blow.damage})", event.who)
    )
    timing = ", at once" if event.now else "" if event.who in to.state.turn else ", held for their turn"
    return f"{to.name(event.who)} attacks {to.names(event.targets)}{how}{timing}"


@tell.on
def _launched(to: To, event: events.Launched) -> str:
    return ""


@tell.on
def _withdrawn(to: To, event: events.Withdrawn) -> str:
    return to.of(event.who, f"'s attack is off: {event.reason}")


@tell.on
def _source_began(to: To, event: events.SourceBegan) -> str:
    seen = to.seen(event.targets)
    if not seen:
        return ""
    until = to.sheet(f", {core.until(event.last_round)}", event.who)
    return (
        f"{to.name(event.who)} puts {to.names(seen)} under {attack(to, event.who, event.resisted)} every round{until}"
    )


@tell.on
def _source_ended(to: To, event: events.SourceEnded) -> str:
    seen = to.seen(event.targets)
    reason = when(to.sees(event.who), f": {event.reason}")
    return when(seen, f"{to.name(event.who)}'s every-round attack stops for {to.names(seen)}{reason}")


@tell.on
def _stage_opened(to: To, event: events.StageOpened) -> str:
    seen = to.seen((*event.recovering, *(who for _, who in event.saves)))
    return when(seen, f"{'Recovery rolls' if event.recovering else 'Saves'} are owed by {to.names(seen)}")


@tell.on
def _unaffected(to: To, event: events.Unaffected) -> str:
    return to.of(event.who, f"is unaffected{to.gm(f': immune to {event.kind}')}")


@tell.on
def _lapsed(to: To, event: events.Lapsed) -> str:
    return to.of(event.who, f"'s {event.what} roll is no longer owed{to.gm(f': {event.reason}')}")


@tell.on
def _hit_resolved(to: To, event: events.HitResolved) -> str:
    said = f"{'hits' if event.hit else 'misses'} {to.name(event.victim)}"
    if to.knows(event.who, event.victim):
        return _result(to, event.who, said, event.target, event.margin)
    return when(to.sees(event.who) or to.sees(event.victim), f"{to.name(event.who)} {said}")


@tell.on
def _save_resolved(to: To, event: events.SaveResolved) -> str:
    condition, damage = book.condition_of(event.effect), book.damage_of(event.effect)
    effect = CONDITIONS[condition[0]] if condition else f"{damage} damage" if damage else event.effect
    outcome = event.level if effect == "-" else f"{event.level}, {_unless_worse(to, event.who, effect)}"
    return _result(to, event.who, f"saves against {to.name(event.by)}: {outcome}", event.target, event.margin, event.by)


@tell.on
def _recovery_resolved(to: To, event: events.RecoveryResolved) -> str:
    return _result(
        to, event.who, "shakes off the daze" if event.margin >= 0 else "is still dazed", event.target, event.margin
    )


@tell.on
def _damaged(to: To, event: events.Damaged) -> str:
    adp = to.sheet(when(event.adp, f", {event.adp} of it on ADP"), event.who)
    said = to.of(event.who, f"takes {event.amount} damage{adp}{when(event.wound, f': a {event.wound} wound')}")
    return said and lines(said, to.sheet(event.working, event.who, event.by))


@tell.on
def _wound_resolved(to: To, event: events.WoundResolved) -> str:
    return _result(
        to,
        event.who,
        f"'s {event.wound} wound: {_unless_worse(to, event.who, event.effect)}",
        event.target,
        event.margin,
    )


@tell.on
def _condition_set(to: To, event: events.ConditionSet) -> str:
    if event.condition >= Condition.UNCONSCIOUS:
        return ""  # Going out has its own sentence.
    return to.of(
        event.who,
        f"is {CONDITIONS[event.condition]} {lasting(event)}" if event.condition else f"is clear: {event.reason}",
    )


@tell.on
def _rea_spent(to: To, event: events.ReaSpent) -> str:
    return to.sheet(to.of(event.who, f"spends {event.points} REA on {event.on}"), event.who)
