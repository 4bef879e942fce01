"""The whole account of one roll or resolution, as data for any view to render."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import cast

from events.campaign import Disputed, Ruled
from events.chain import CAMPAIGN, Record
from events.fight import Rolled
from events.history import Jump
from events.names import name_key
from events.refusal import Refusal
from events.sheet import Change
from events.store.filter import Filter
from events.store.log import END, Log
from tracker.audit.corrections import corrections
from tracker.audit.entry import Entry, Section, local, told
from tracker.engine.audience import Audience
from tracker.fight.system import system_of
from tracker.history.timeline import Timeline
from tracker.history.voids import void_test
from tracker.sheet.edits import changes_between, tell_changes

RecordTest = Callable[[Record], bool]
_MOST_ACTIONS = 60
"""An aura can call for saves without end. Its account shows the latest."""


def account(timeline: Timeline, seq: int, *, players: bool = False) -> list[Section]:
    asked, is_void = timeline.log.record(seq), void_test(timeline)
    steps = _steps(timeline.log, asked, _same_history(timeline, asked))

    def entries(records: Iterable[Record]) -> list[Entry]:
        return [Entry(each, text, is_void(each)) for each in records if (text := told(each, players=players))]

    if not entries(steps) or (players and not asked.public):
        raise Refusal(f"The players were told nothing of #{seq}." if players else f"#{seq} has nothing to explain.")
    if asked.fight == CAMPAIGN:
        return [Section(f"#{seq}, {local(asked.at)}", entries(steps))]
    fight = timeline.fight(asked.fight, steps[-1].seq)
    tries = _other_tries(timeline.log, steps, is_void)
    voided = [each for each in _voided_dice(timeline.log, steps, players=players) if each not in (*steps, *tries)]
    name = Audience(fight, players=players, unasked=True).fight_name(fight.name)
    title = f"#{seq} in {name}, round {asked.round}, {local(asked.at, '%Y-%m-%d %H:%M %Z')}"
    sections = [
        Section(title, entries(steps)),
        Section("Other tries at the same roll", entries(tries)),
        Section("Other dice that were voided", entries(voided)),
        Section(
            "House rules in force",
            lines=[", ".join(f"{each.key}={each(fight)}" for each in system_of(fight).house_rules)],
        ),
        Section("Before and after", lines=list(_changes(timeline, steps, players=players))),
        Section(
            "Disputes and rulings", entries(_disputes(timeline, [*steps, *_with_their_commands(timeline.log, tries)]))
        ),
    ]
    return [section for section in sections if section.entries or any(section.lines)]


def _same_history(timeline: Timeline, asked: Record) -> RecordTest:
    """Passes the events that held together with this one. For a void one, that is just before it was voided."""
    upto = END
    if void_test(timeline)(asked) and (jump := timeline.log.find(Filter(asked.fight, kinds=(Jump,)), asked.seq)):
        upto = jump.seq - 1
    was_void = void_test(timeline, upto)
    # All the events of a fight whose start was undone are void together.
    return lambda record: record.seq <= upto and was_void(record) == was_void(asked)


def _whole_command(log: Log, record: Record) -> Iterator[Record]:
    records = log.records(Filter(fight=record.fight), record.command, page=50)
    return takewhile(lambda each: each.command == record.command, records)


def _related_events(log: Log, fight: int, action_id: int, in_history: RecordTest) -> list[Record]:
    """Those of an action, of the actions that led to it, and of the rolls that it called for."""
    causes, effects = {action_id}, {action_id}
    while True:
        known = causes | effects
        found = list(filter(in_history, log.records(Filter(fight=fight, action_ids=tuple(known)))))
        rolls = _rolls(found).values()
        effects.update([roll.action_id for roll in rolls if roll.cause in effects][-_MOST_ACTIONS:])
        causes.update([roll.cause for roll in rolls if roll.action_id in causes and roll.cause])
        if causes | effects == known:
            return [each for each in found if each.event.action_id in known]


def _rolls(records: Iterable[Record]) -> dict[Record, Rolled]:
    return {record: cast(Rolled, record.event) for record in records if record.is_a(Rolled)}


def _steps(log: Log, asked: Record, in_history: RecordTest) -> list[Record]:
    """The related events, with their commands and whatever followed directly from them."""
    own_command = list(_whole_command(log, asked))
    # An event with no action of its own belongs to the last one before it, or else to the first one after it.
    nearest_first = sorted(own_command, key=lambda each: (each.seq > asked.seq, abs(each.seq - asked.seq)))
    action_id = next((each.event.action_id for each in nearest_first if each.event.action_id), 0)
    if not action_id:
        return own_command if asked in own_command else [asked]

    related = _related_events(log, asked.fight, action_id, in_history)
    related_seqs = {each.seq for each in related}
    one_of_each_command = {each.command: each for each in related}.values()
    steps = []
    for member in one_of_each_command:
        is_related = True
        for record in _whole_command(log, member):
            if record.event.action_id:
                is_related = record.seq in related_seqs
            if is_related:
                steps.append(record)
    return steps


def _other_tries(log: Log, steps: list[Record], is_void: RecordTest) -> list[Record]:
    """Rolls by the same roller for the same purpose: in the same action, or voided just before this one."""
    ours = _rolls(steps)
    if not ours:
        return []
    purposes = {(roll.who, roll.what, roll.action_id) for roll in ours.values()}
    same_actions = Filter(steps[0].fight, kinds=(Rolled,), action_ids=tuple({roll.action_id for roll in ours.values()}))
    candidates = _rolls(log.records(same_actions))
    tries = {record for record, roll in candidates.items() if (roll.who, roll.what, roll.action_id) in purposes}
    for record, roll in ours.items():
        tries.update(_voided_just_before(log, record, roll, is_void))
    return sorted(tries - ours.keys())


def _voided_just_before(log: Log, record: Record, roll: Rolled, is_void: RecordTest) -> Iterator[Record]:
    """Goes back as far as that roller's last roll that holds."""
    for earlier in log.records(Filter(record.fight, kinds=(Rolled,)), last=record.seq - 1, backwards=True, page=50):
        earlier_roll = cast(Rolled, earlier.event)
        if earlier_roll.who != roll.who:
            continue
        if not is_void(earlier):
            return
        if earlier_roll.what == roll.what and earlier.round == record.round:
            yield earlier


def _voided_dice(log: Log, steps: list[Record], *, players: bool) -> list[Record]:
    """All that these rollers had voided in the fight, and anyone in these rounds. Dice can be used up out of sight."""
    # Going by a hidden roller would show players who "someone" is.
    ours, fight = _rolls(step for step in steps if told(step, players=players)), steps[0].fight
    if not ours or not log.last_jump(fight, END):
        return []
    ids, names = {roll.who for roll in ours.values()}, {name_key(record.names) for record in ours}
    rounds = {record.round for record in ours}
    voided = _rolls(record for each in corrections(log, fight, players=players) for record in each.voided)
    # Someone who is removed and added again has a new id, and someone who is renamed a new name.
    return sorted(
        record
        for record, roll in voided.items()
        if record.round in rounds or roll.who in ids or name_key(record.names) in names
    )


def _unbroken_runs(steps: list[Record]) -> list[list[int]]:
    """The numbers of the steps, cut wherever another event came between two."""
    runs: list[list[int]] = []
    for step in steps:
        if not runs or runs[-1][-1] != step.seq - 1:
            runs.append([])
        runs[-1].append(step.seq)
    return runs


def _changes(timeline: Timeline, steps: list[Record], *, players: bool) -> Iterator[str]:
    """What these events alone did to each sheet, whatever else happened in between."""
    changed: dict[str, dict[str, Change]] = {}
    for run in _unbroken_runs(steps):
        before = timeline.fight(steps[0].fight, run[0] - 1)
        after = timeline.fight(steps[0].fight, run[-1])
        audiences = Audience(before, players=players), Audience(after, players=players)
        for who in after.combatants:
            if who not in before.combatants or not all(audience.knows(who) for audience in audiences):
                continue
            so_far = changed.setdefault(after[who].name, {})
            for change in changes_between(before[who], after[who], system_of(after).fields):
                first = so_far.get(change.key, change)
                so_far[change.key] = Change(change.key, first.old or "none", change.new)
    for name, changes in changed.items():
        if changes:
            yield f"{name}: {tell_changes(list(changes.values()))}"


def _with_their_commands(log: Log, rolls: list[Record]) -> Iterator[Record]:
    """A dispute names a roll's result as often as the roll."""
    return (record for roll in rolls for record in _whole_command(log, roll))


def _disputes(timeline: Timeline, records: list[Record]) -> Iterator[Record]:
    seqs, is_void = {record.seq for record in records}, void_test(timeline)
    for record in timeline.log.records(Filter(fight=CAMPAIGN, kinds=(Disputed, Ruled)), min(seqs)):
        if isinstance(event := record.event, Disputed | Ruled) and event.about in seqs and not is_void(record):
            yield record
