"""A JAGS fight, and how its events change it."""

from typing import get_args

from msgspec import Struct

from events import fight as general
from events import jags as events
from events.base import Id
from events.jags import Declared, OwedRoll, Reaction, Resisted, Stage
from events.names import same_name
from tracker.engine.decider import Evolvers
from tracker.fight import evolve as core
from tracker.fight.state import Fight
from tracker.sheet import lasting
from tracker.systems.jags import entries

REACTIONS: tuple[Reaction, ...] = get_args(Reaction)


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
    rea_on_actions: dict[Id, int] = {}
    """The part of that which was not for reactions."""
    launched: dict[int, Declared] = {}
    """Attacks that are no longer held, until their first roll."""
    last_declared: Declared | None = None
    """For the odds of an attack that is over at once, because every target is immune."""
    answered: set[int] = set()
    """The hits, by the action id of the roll that each owes, that have had their block or dodge."""
    pierced: set[int] = set()
    """Likewise, those against which the Armor Save has failed."""
    inflicted: set[tuple[Id, str]] = set()
    """The effects that came from a save or a wound, and not from the GM."""

    def owed_roll(self, action_id: int) -> OwedRoll:
        for owed_roll in self.owed_rolls:
            if owed_roll.action_id == action_id:
                return owed_roll
        raise LookupError(action_id)

    def remove_owed(self, action_id: int) -> OwedRoll:
        owed_roll = self.owed_roll(action_id)
        self.owed_rolls.remove(owed_roll)
        self.launched.pop(owed_roll.cause, None)
        self.answered.discard(action_id)
        self.pierced.discard(action_id)
        return owed_roll

    def due_rolls(self, who: Id | None = None) -> list[OwedRoll]:
        """A block or a dodge comes before an Armor Save, and both before what else their hit owes."""
        theirs = [roll for roll in self.owed_rolls if who is None or roll.who == who]
        if all(roll.attack.skill is None for roll in theirs):
            return theirs  # None of them follows a hit.
        reacted_to = {roll.cause for roll in self.owed_rolls if roll.what in REACTIONS}
        waiting = reacted_to | {roll.cause for roll in self.owed_rolls if roll.what == "armour save"}
        return [
            roll
            for roll in theirs
            if roll.action_id not in waiting and not (roll.what == "armour save" and roll.cause in reacted_to)
        ]

    def owe(self, rolls: events.Owes) -> None:
        for roll in rolls or ():
            self.owed_rolls.append(roll)
            self.note_action_id(roll.action_id)


evolve = Evolvers(core.evolve)
evolve.ignore(events.Unaffected)


@evolve.on
def _round_began(fight: JagsFight, event: general.RoundBegan) -> None:
    fight.stage, fight.rea_spent, fight.saves_begun = "recovery", {}, False
    fight.rea_on_actions = {}


@evolve.on
def _rejoined(fight: JagsFight, event: general.Rejoined) -> None:
    if event.was in fight.rea_spent:
        fight.rea_spent[event.who] = fight.rea_spent[event.was]
        fight.rea_on_actions[event.who] = fight.rea_on_actions.get(event.was, 0)


@evolve.on
def _effect_began(fight: JagsFight, event: general.EffectBegan) -> None:
    if event.action_id:
        fight.inflicted.add((event.who, event.name))


@evolve.on
def _effect_ended(fight: JagsFight, event: general.EffectEnded) -> None:
    fight.inflicted.discard((event.who, event.name))
    bearer = fight[event.who]
    lasting.replace_all(
        bearer, [each for each in lasting.of(bearer) if not same_name(event.name, entries.read(each).words)]
    )


@evolve.on
def _words_kept(fight: JagsFight, event: events.WordsKept) -> None:
    lasting.replace_all(fight[event.who], [*lasting.of(fight[event.who]), *event.entries])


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
    fight.held[event.action_id] = fight.last_declared = event


@evolve.on
def _withdrawn(fight: JagsFight, event: events.Withdrawn) -> None:
    if fight.held.pop(event.action_id, None):
        return
    del fight.launched[event.action_id]
    fight.owed_rolls = [roll for roll in fight.owed_rolls if roll.cause != event.action_id]
    if event.rea:
        fight.rea_spent[event.who] -= event.rea
        fight.rea_on_actions[event.who] -= event.rea


@evolve.on
def _held(fight: JagsFight, event: events.Held) -> None:
    fight.initiative[event.who].count = event.count


@evolve.on
def _roll_called_for(fight: JagsFight, event: events.RollCalledFor) -> None:
    fight.begun = True
    fight.owe((event.owed,))
    if event.owed.what in REACTIONS:
        fight.answered.add(event.owed.cause)


@evolve.on
def _reaction_resolved(fight: JagsFight, event: events.ReactionResolved) -> None:
    hit = fight.remove_owed(event.action_id).cause
    if event.margin >= 0:
        for roll in [roll for roll in fight.owed_rolls if hit in (roll.action_id, roll.cause)]:
            fight.remove_owed(roll.action_id)


@evolve.on
def _armour_resolved(fight: JagsFight, event: events.ArmourResolved) -> None:
    hit = fight.remove_owed(event.action_id).cause
    if event.margin < 0:
        fight.pierced.add(hit)


@evolve.on
def _check_resolved(fight: JagsFight, event: events.CheckResolved) -> None:
    fight.remove_owed(event.action_id)


@evolve.on
def _delivered(fight: JagsFight, event: events.Delivered) -> None:
    fight.owe(event.owes)


@evolve.on
def _launched(fight: JagsFight, event: events.Launched) -> None:
    declared = fight.held.pop(event.action_id)
    if event.owes:
        fight.launched[event.action_id] = declared
    fight.owe(event.owes)


@evolve.on
def _hit_resolved(fight: JagsFight, event: events.HitResolved) -> None:
    fight.remove_owed(event.action_id)
    fight.owe(event.owes)


@evolve.on
def _damaged(fight: JagsFight, event: events.Damaged) -> None:
    stats = fight[event.who].stats
    for key, amount in (("adp-damage", event.adp), ("damage", event.on_dp)):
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
    if not event.reacts:
        fight.rea_on_actions[event.who] = fight.rea_on_actions.get(event.who, 0) + event.points
