"""A JAGS fight, and how its events change it. Every roll that is owed follows from them."""

from typing import Literal

from msgspec import Struct

from events import fight as general
from events import jags as events
from events.base import Id
from events.jags import Attack, Declared, Resisted, Stage
from tracker.engine.decider import Evolvers
from tracker.fight import evolve as core
from tracker.fight.state import Fight

What = Literal["to-hit", "damage", "save", "recovery", "wound"]


class Debt(Struct):
    """A roll that is owed."""

    what: What
    who: Id
    thread: int
    cause: int = 0
    other: Id = 0
    """The victim of a blow, or the source of a save."""
    attack: Attack = Attack()
    margin: int = 0
    wound: str = ""
    recurring: bool = False


class Source(Struct):
    """An every-round attack."""

    who: Id
    targets: dict[Id, int]
    """With the round in which each came under it."""
    resisted: Resisted
    last_round: int
    persists: bool


class JagsFight(Fight, kw_only=True):
    stage: Stage = "initiative"
    debts: list[Debt] = []
    saves_begun: bool = False
    """This round's first recurring save is rolled, which fixes the sources."""
    sources: dict[int, Source] = {}
    """By thread, oldest first."""
    held: dict[int, Declared] = {}
    conditions: dict[Id, events.ConditionSet] = {}
    rea_spent: dict[Id, int] = {}

    def owe(self, what: What, who: Id, cause: int = 0) -> Debt:
        self.threads += 1
        self.debts.append(debt := Debt(what, who, self.threads, cause))
        return debt

    def owe_save(self, who: Id, by: Id, attack: Attack, cause: int) -> Debt:
        debt = self.owe("save", who, cause)
        debt.other, debt.attack = by, attack
        return debt

    def debt(self, thread: int) -> Debt:
        for debt in self.debts:
            if debt.thread == thread:
                return debt
        raise LookupError(thread)

    def pay(self, thread: int) -> Debt:
        self.debts.remove(debt := self.debt(thread))
        return debt


evolve = Evolvers(core.evolve)


@evolve.on
def _round_began(fight: JagsFight, event: general.RoundBegan) -> None:
    fight.stage, fight.rea_spent, fight.saves_begun = "recovery", {}, False


@evolve.on
def _waived(fight: JagsFight, event: general.Waived) -> None:
    if event.thread:
        fight.pay(event.thread)


@evolve.on
def _lapsed(fight: JagsFight, event: events.Lapsed) -> None:
    fight.pay(event.thread)


@evolve.on
def _declared(fight: JagsFight, event: events.Declared) -> None:
    fight.begun = True
    fight.note_thread(event.thread)
    fight.held[event.thread] = event


@evolve.on
def _withdrawn(fight: JagsFight, event: events.Withdrawn) -> None:
    del fight.held[event.thread]


@evolve.on
def _launched(fight: JagsFight, event: events.Launched) -> None:
    attack = fight.held.pop(event.thread).attack
    for target in event.targets:
        if not event.to_hit:
            fight.owe_save(target, event.who, attack, event.thread)
        else:
            debt = fight.owe("to-hit", event.who, event.thread)
            debt.other, debt.attack = target, attack


@evolve.on
def _hit_resolved(fight: JagsFight, event: events.HitResolved) -> None:
    debt = fight.pay(event.thread)
    if event.hit and debt.attack.resisted:
        fight.owe_save(event.victim, event.who, debt.attack, debt.cause)
    elif event.hit:
        debt.what, debt.margin = "damage", event.margin
        fight.debts.append(debt)


@evolve.on
def _damaged(fight: JagsFight, event: events.Damaged) -> None:
    stats = fight[event.who].stats
    for key, amount in (("adp-damage", event.adp), ("damage", event.amount - event.adp)):
        if amount:
            stats[key] = stats.get(key, 0) + amount
    fight.note_thread(event.thread)
    if event.rolled:
        fight.pay(event.thread)
    if event.wound:
        fight.owe("wound", event.who, event.thread).wound = event.wound


@evolve.on
def _source_began(fight: JagsFight, event: events.SourceBegan) -> None:
    fight.note_thread(event.thread)
    new = Source(event.who, {}, event.resisted, event.last_round, event.persists)
    fight.sources.setdefault(event.thread, new).targets |= dict.fromkeys(event.targets, fight.round)


@evolve.on
def _source_ended(fight: JagsFight, event: events.SourceEnded) -> None:
    source = fight.sources[event.thread]
    source.targets = {target: since for target, since in source.targets.items() if target not in event.targets}
    if not source.targets:
        del fight.sources[event.thread]


@evolve.on
def _stage_opened(fight: JagsFight, event: events.StageOpened) -> None:
    fight.stage = event.stage
    for who in event.recovering:
        fight.owe("recovery", who)
    for thread, target in event.saves:
        source = fight.sources[thread]
        fight.owe_save(target, source.who, Attack(resisted=source.resisted), thread).recurring = True


@evolve.on
def _save_resolved(fight: JagsFight, event: events.SaveResolved) -> None:
    fight.saves_begun |= fight.pay(event.thread).recurring


@evolve.on
def _recovery_resolved(fight: JagsFight, event: events.RecoveryResolved) -> None:
    fight.pay(event.thread)


@evolve.on
def _wound_resolved(fight: JagsFight, event: events.WoundResolved) -> None:
    fight.pay(event.thread)


@evolve.on
def _condition_set(fight: JagsFight, event: events.ConditionSet) -> None:
    if event.condition:
        fight[event.who].stats["condition"] = event.condition
        fight.conditions[event.who] = event
    else:
        fight[event.who].stats.pop("condition", None)
        fight.conditions.pop(event.who, None)


@evolve.on
def _rea_spent(fight: JagsFight, event: events.ReaSpent) -> None:
    fight.rea_spent[event.who] = fight.rea_spent.get(event.who, 0) + event.points
