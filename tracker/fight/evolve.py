"""How the general events change a fight. No rule is consulted: each event holds its own outcome."""

from collections.abc import Iterable

from events import fight as events
from events import history
from events.base import Id
from events.names import name_key
from events.sheet import Sheet
from tracker.engine.decider import Evolvers
from tracker.fight.state import Combatant, Effect, Fight, Initiative
from tracker.sheet import counters
from tracker.sheet.tallies import difference

evolve = Evolvers()
evolve.ignore(history.Commanded, history.Redone, events.Noted, events.Witnessed)


def _set_undone_dice(fight: Fight, queues: Iterable[history.UndoneDice]) -> None:
    fight.undone_dice = {}
    for queue in queues:
        fight.undone_dice.setdefault(queue.who, {})[queue.sides] = list(queue.faces)


def _write(fight: Fight, combatant: Combatant, sheet: Sheet) -> None:
    for field in Sheet.__struct_fields__:
        setattr(combatant, field, getattr(sheet, field))
    combatant.stats, combatant.texts = dict(sheet.stats), dict(sheet.texts)
    stem, _, number = name_key(sheet.name).rpartition(" ")
    if number.isdecimal():
        fight.numbered[stem] = max(int(number), fight.numbered.get(stem, 0))


@evolve.on
def _undone(fight: Fight, event: history.Undone) -> None:
    _set_undone_dice(fight, event.undone_dice)


@evolve.on
def _rewound(fight: Fight, event: history.Rewound) -> None:
    fight.undone_dice = {}


@evolve.on
def _amended(fight: Fight, event: history.Amended) -> None:
    _set_undone_dice(fight, event.undone_dice)


@evolve.on
def _added(fight: Fight, event: events.Added) -> None:
    combatant = Combatant("", id=event.who, character=event.character, baseline=event.baseline, squad=event.squad)
    if event.character or event.copy_of:
        combatant.copy_of, combatant.roster_sheet = event.copy_of, event.sheet
    _write(fight, combatant, event.sheet)
    fight.combatants[event.who] = combatant


@evolve.on
def _rejoined(fight: Fight, event: events.Rejoined) -> None:
    if event.was in fight.initiative:
        fight.initiative[event.who] = fight.initiative.pop(event.was)
    if event.was in fight.fixed_counts:
        fight.fixed_counts[event.who] = fight.fixed_counts.pop(event.was)
    if event.was in fight.done:
        fight.done.add(event.who)


@evolve.on
def _removed(fight: Fight, event: events.Removed) -> None:
    fight.removed[event.who] = fight.combatants.pop(event.who)
    fight.commitments.pop(event.who, None)
    fight.turn = tuple(who for who in fight.turn if who != event.who)


@evolve.on
def _edited(fight: Fight, event: events.Edited) -> None:
    _rewrite(fight, event.who, event.sheet)
    combatant = fight[event.who]
    if combatant.character or combatant.copy_of:
        combatant.keys_set_here = tuple(sorted({*combatant.keys_set_here, *(each.key for each in event.changes)}))


def _rewrite(fight: Fight, who: Id, sheet: Sheet) -> None:
    """Undone dice are kept by name, so they move to a new one."""
    undone_dice = fight.undone_dice.pop(fight.roller(who), None)
    _write(fight, fight[who], sheet)
    if undone_dice is not None:
        fight.undone_dice[fight.roller(who)] = undone_dice


@evolve.on
def _roster_edited(fight: Fight, event: events.RosterEdited) -> None:
    _rewrite(fight, event.who, event.sheet)
    combatant = fight[event.who]
    combatant.roster_sheet = event.roster
    combatant.edits_not_taken = tuple(
        dict.fromkeys([*combatant.edits_not_taken, *(each.key for each in event.not_taken)])
    )


@evolve.on
def _revealed(fight: Fight, event: events.Revealed) -> None:
    fight[event.who].hidden = False


@evolve.on
def _caught_up(fight: Fight, event: events.CaughtUp) -> None:
    combatant = fight[event.who]
    taken_in = difference(event.sheet.stats, combatant.stats)
    combatant.cut_off = difference(combatant.gains_due(event.roster), taken_in)
    _write(fight, combatant, event.sheet)
    combatant.baseline = event.roster


@evolve.on
def _went_out(fight: Fight, event: events.WentOut) -> None:
    fight[event.who].out = event.how
    if event.stated:
        fight[event.who].stated_out = event.how


@evolve.on
def _came_back(fight: Fight, event: events.CameBack) -> None:
    fight[event.who].out = fight[event.who].stated_out = ""


@evolve.on
def _setting_changed(fight: Fight, event: events.SettingChanged) -> None:
    fight.configure(event.setting)


@evolve.on
def _round_began(fight: Fight, event: events.RoundBegan) -> None:
    fight.round, fight.turn, fight.done = event.round, (), set()
    if event.round > 1:  # A count that was given in setting up is for the first round.
        fight.initiative = {who: Initiative(count, 0) for who, count in fight.fixed_counts.items()}


@evolve.on
def _turn_began(fight: Fight, event: events.TurnBegan) -> None:
    fight.turn = event.who
    fight.done.update(event.after)


@evolve.on
def _initiative_set(fight: Fight, event: events.InitiativeSet) -> None:
    fight.initiative[event.who] = Initiative(event.count, event.base, 0, event.missed)
    if event.missed:
        fight.done.add(event.who)


@evolve.on
def _placed(fight: Fight, event: events.Placed) -> None:
    for who in event.who:
        old = fight.initiative.get(who, Initiative(0, 0))
        if old.missed:  # A latecomer who is given a count has a turn after all.
            fight.done.discard(who)
        fight.initiative[who] = Initiative(event.count, old.base)
        if event.always:
            fight.fixed_counts[who] = event.count
    for tie, turn in enumerate(event.ties, -len(event.ties)):
        for who in turn:
            fight.initiative.setdefault(who, Initiative(event.count, 0)).tie = tie


@evolve.on
def _count_released(fight: Fight, event: events.CountReleased) -> None:
    del fight.fixed_counts[event.who]
    if not fight.round:
        del fight.initiative[event.who]


@evolve.on
def _counted(fight: Fight, event: events.Counted) -> None:
    fight[event.who].stats[counters.key_of(event.name)] = event.new


@evolve.on
def _shut_down(fight: Fight, event: events.ShutDown) -> None:
    fight[event.who].shut_down += ((event.name, event.group),)


@evolve.on
def _restored(fight: Fight, event: events.Restored) -> None:
    combatant = fight[event.who]
    combatant.shut_down = tuple(each for each in combatant.shut_down if each != (event.name, event.group))


@evolve.on
def _fight_named(fight: Fight, event: events.FightNamed) -> None:
    fight.name = event.name


@evolve.on
def _waived(fight: Fight, event: events.Waived) -> None:
    if event.what == events.INITIATIVE:
        fight.done.add(event.who)


@evolve.on
def _rolled(fight: Fight, event: events.Rolled) -> None:
    fight.begun = True
    fight.note_action_id(event.action_id)
    if fight.commitments and not event.fill_in:
        fight.commitments.pop(event.who, None)
    if event.reused:
        _use_up(fight, event.who, event.sides)


def _use_up(fight: Fight, who: Id, dice: Iterable[int]) -> None:
    for sides in dice:
        del fight.undone_dice_of(who).get(sides, [])[:1]


@evolve.on
def _discarded(fight: Fight, event: events.Discarded) -> None:
    _use_up(fight, event.who, event.sides)


@evolve.on
def _committed(fight: Fight, event: events.Committed) -> None:
    fight.commitments[event.who] = event.secret


@evolve.on
def _commitment_closed(fight: Fight, event: events.CommitmentClosed) -> None:
    del fight.commitments[event.who]


@evolve.on
def _effect_began(fight: Fight, event: events.EffectBegan) -> None:
    others = (effect for effect in fight[event.who].effects if effect.name != event.name)
    effect = Effect(event.name, event.last_round, event.reminder, event.until, event.through, event.helpless)
    fight[event.who].effects = (*others, effect)


@evolve.on
def _effect_ended(fight: Fight, event: events.EffectEnded) -> None:
    fight[event.who].effects = tuple(effect for effect in fight[event.who].effects if effect.name != event.name)


@evolve.on
def _ended(fight: Fight, event: events.Ended) -> None:
    fight.ended, fight.turn, fight.commitments = True, (), {}
