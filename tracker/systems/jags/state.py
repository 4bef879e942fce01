"""A JAGS fight, and how its events change it."""

from msgspec import Struct

from events import fight as general
from events import jags as events
from events.base import Id
from events.jags import Declared, OwedRoll, Resisted, Stage
from tracker.engine.decider import Evolvers
from tracker.fight import evolve as core
from tracker.fight.state import Fight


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
    owed_rolls: list[OwedRoll] = []
    saves_begun: bool = False
    """This round's first recurring save is rolled, which fixes the sources."""
    sources: dict[int, Source] = {}
    """By action id, oldest first."""
    held: dict[int, Declared] = {}
    conditions: dict[Id, events.ConditionSet] = {}
    rea_spent: dict[Id, int] = {}

    def owed_roll(self, action_id: int) -> OwedRoll:
        for owed_roll in self.owed_rolls:
            if owed_roll.action_id == action_id:
                return owed_roll
        raise LookupError(action_id)

    def remove_owed(self, action_id: int) -> OwedRoll:
        owed_roll = self.owed_roll(action_id)
        self.owed_rolls.remove(owed_roll)
        return owed_roll

    def owe(self, rolls: events.Owes) -> None:
        for roll in rolls or ():
            self.owed_rolls.append(roll)
            self.note_action_id(roll.action_id)


evolve = Evolvers(core.evolve)
evolve.ignore(events.Unaffected)


@evolve.on
def _round_began(fight: JagsFight, event: general.RoundBegan) -> None:
    fight.stage, fight.rea_spent, fight.saves_begun = "recovery", {}, False


@evolve.on
def _rejoined(fight: JagsFight, event: general.Rejoined) -> None:
    if event.was in fight.rea_spent:
        fight.rea_spent[event.who] = fight.rea_spent[event.was]


@evolve.on
def _waived(fight: JagsFight, event: general.Waived) -> None:
    if event.action_id:
        fight.remove_owed(event.action_id)


@evolve.on
def _lapsed(fight: JagsFight, event: events.Lapsed) -> None:
    fight.remove_owed(event.action_id)


@evolve.on
def _declared(fight: JagsFight, event: events.Declared) -> None:
    fight.begun = True
    fight.note_action_id(event.action_id)
    fight.held[event.action_id] = event


@evolve.on
def _withdrawn(fight: JagsFight, event: events.Withdrawn) -> None:
    del fight.held[event.action_id]


@evolve.on
def _launched(fight: JagsFight, event: events.Launched) -> None:
    del fight.held[event.action_id]
    fight.owe(event.owes)


@evolve.on
def _hit_resolved(fight: JagsFight, event: events.HitResolved) -> None:
    fight.remove_owed(event.action_id)
    fight.owe(event.owes)


@evolve.on
def _damaged(fight: JagsFight, event: events.Damaged) -> None:
    stats = fight[event.who].stats
    for key, amount in (("adp-damage", event.adp), ("damage", event.amount - event.adp)):
        if amount:
            stats[key] = stats.get(key, 0) + amount
    fight.note_action_id(event.action_id)
    if event.rolled:
        fight.remove_owed(event.action_id)
    fight.owe(event.owes)


@evolve.on
def _source_began(fight: JagsFight, event: events.SourceBegan) -> None:
    fight.note_action_id(event.action_id)
    new = Source(event.who, {}, event.resisted, event.last_round, event.persists)
    fight.sources.setdefault(event.action_id, new).targets |= dict.fromkeys(event.targets, fight.round)


@evolve.on
def _source_ended(fight: JagsFight, event: events.SourceEnded) -> None:
    source = fight.sources[event.action_id]
    source.targets = {target: since for target, since in source.targets.items() if target not in event.targets}
    if not source.targets:
        del fight.sources[event.action_id]


@evolve.on
def _stage_opened(fight: JagsFight, event: events.StageOpened) -> None:
    fight.stage = event.stage
    fight.owe(event.owes)


@evolve.on
def _save_resolved(fight: JagsFight, event: events.SaveResolved) -> None:
    fight.saves_begun |= fight.remove_owed(event.action_id).recurring


@evolve.on
def _recovery_resolved(fight: JagsFight, event: events.RecoveryResolved) -> None:
    fight.remove_owed(event.action_id)


@evolve.on
def _wound_resolved(fight: JagsFight, event: events.WoundResolved) -> None:
    fight.remove_owed(event.action_id)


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
