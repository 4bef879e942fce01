"""The whole account of one roll or resolution, as data for any view to render."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, takewhile

from events.campaign import Disputed, Ruled
from events.chain import CAMPAIGN, Record
from events.fight import Rolled
from events.history import Jump
from events.refusal import Refusal
from events.sheet import Change
from events.store.filter import Filter
from events.store.log import END, Log
from tracker.audit.entry import Entry, Section, local, told
from tracker.engine.audience import Audience
from tracker.fight.system import system_of
from tracker.history.timeline import Timeline
from tracker.history.voids import void_test
from tracker.sheet.edits import changes_between, tell_changes

_MOST_ACTIONS = 60
"""An aura can call for saves without end. Its account shows the latest."""


def account(timeline: Timeline, seq: int, *, players: bool = False) -> list[Section]:
    asked, is_void = timeline.log.record(seq), void_test(timeline)
    steps = _steps(timeline.log, asked, _history_of(timeline, asked))

    def entries(records: Iterable[Record]) -> list[Entry]:
        return [Entry(each, text, is_void(each)) for each in records if (text := told(each, players=players))]

    if not entries(steps) or (players and not asked.public):
        raise Refusal(f"The players were told nothing of #{seq}." if players else f"#{seq} has nothing to explain.")
    if asked.fight == CAMPAIGN:
        return [Section(f"#{seq}, {local(asked.at)}", entries(steps))]
    fight = timeline.fight(asked.fight, steps[-1].seq)
    tries = list(_tries(timeline, steps, is_void))
    name = Audience(fight, players=players, unasked=True).fight_name(fight.name)
    title = f"#{seq} in {name}, round {asked.round}, {local(asked.at, '%Y-%m-%d %H:%M %Z')}"
    sections = [
        Section(title, entries(steps)),
        Section("Other tries at the same roll", entries(tries)),
        Section(
            "House rules in force",
            lines=[", ".join(f"{each.key}={each(fight)}" for each in system_of(fight).house_rules)],
        ),
        Section("Before and after", lines=list(_changes(timeline, steps, players=players))),
        Section("Disputes and rulings", entries(_disputes(timeline, [*steps, *tries]))),
    ]
    return [section for section in sections if section.entries or any(section.lines)]


def _history_of(timeline: Timeline, asked: Record) -> Callable[[Record], bool]:
    """A test for the events that stood together with this one. If it is void, that is as of just before it was."""
    jump = (
        timeline.log.find(Filter(fight=asked.fight, kinds=(Jump,)), asked.seq) if void_test(timeline)(asked) else None
    )
    upto = jump.seq - 1 if jump else END
    was_void = void_test(timeline, upto)
    # All the events of a fight whose start was undone are void together.
    return lambda record: record.seq <= upto and was_void(record) == was_void(asked)


def _command_of(log: Log, record: Record) -> Iterator[Record]:
    records = log.records(Filter(fight=record.fight), record.command, page=50)
    return takewhile(lambda each: each.command == record.command, records)


def _family(log: Log, fight: int, action_id: int, stands: Callable[[Record], bool]) -> list[Record]:
    """The events of a thread, of the threads that led to it, and of those that it called for."""
    below, above = {action_id}, {action_id}
    while True:
        known = below | above
        found = list(filter(stands, log.records(Filter(fight=fight, action_ids=tuple(known)))))
        rolls = [event for each in found if isinstance(event := each.event, Rolled)]
        below.update([roll.action_id for roll in rolls if roll.cause in below][-_MOST_ACTIONS:])
        above.update([roll.cause for roll in rolls if roll.action_id in above and roll.cause])
        if below | above == known:
            return [each for each in found if each.event.action_id in known]


def _steps(log: Log, asked: Record, stands: Callable[[Record], bool]) -> list[Record]:
    """Its family's events, with their commands and whatever followed directly from them."""
    own = list(_command_of(log, asked))
    nearest = sorted(own, key=lambda each: (each.seq > asked.seq, abs(each.seq - asked.seq)))
    action_id = next((each.event.action_id for each in nearest if each.event.action_id), 0)
    if not action_id:
        return own if asked in own else [asked]
    family, steps = _family(log, asked.fight, action_id, stands), []
    members = {each.seq for each in family}
    for first in {each.command: each for each in family}.values():
        ours = True
        for record in _command_of(log, first):
            if record.event.action_id:
                ours = record.seq in members
            if ours:
                steps.append(record)
    return steps


def _tries(timeline: Timeline, steps: list[Record], is_void: Callable[[Record], bool]) -> Iterator[Record]:
    """Rolls by the same roller for the same purpose: in the same thread, or voided just before this one."""
    rolls = Filter(fight=steps[0].fight, kinds=(Rolled,))
    ours = {each.seq: event for each in steps if isinstance(event := each.event, Rolled)}
    if not ours:
        return
    found = {}
    same = {(roll.who, roll.what, roll.action_id) for roll in ours.values()}
    for record in timeline.log.records(
        Filter(steps[0].fight, kinds=(Rolled,), action_ids=tuple({key[2] for key in same}))
    ):
        if isinstance(roll := record.event, Rolled) and (roll.who, roll.what, roll.action_id) in same:
            found[record.seq] = record
    for seq, ours_rolled in ours.items():
        for record in timeline.log.records(rolls, last=seq - 1, backwards=True, page=50):
            if not isinstance(roll := record.event, Rolled) or roll.who != ours_rolled.who:
                continue
            if not is_void(record):
                break
            if roll.what == ours_rolled.what and record.round == timeline.log.record(seq).round:
                found[record.seq] = record
    yield from (found[seq] for seq in sorted(found.keys() - ours.keys()))


def _changes(timeline: Timeline, steps: list[Record], *, players: bool) -> Iterator[str]:
    """What these events alone did to each sheet, whatever else happened in between."""
    changed: dict[str, dict[str, Change]] = {}
    for _, run in groupby(enumerate(steps), lambda pair: pair[1].seq - pair[0]):
        seqs = [record.seq for _, record in run]
        before, after = (timeline.fight(steps[0].fight, seq) for seq in (seqs[0] - 1, seqs[-1]))
        for who in (who for who in after.combatants if who in before.combatants):
            if all(Audience(state, players=players).knows(who) for state in (before, after)):
                so_far = changed.setdefault(after[who].name, {})
                for change in changes_between(before[who], after[who], system_of(after).fields):
                    so_far[change.key] = Change(change.key, so_far.get(change.key, change).old or "none", change.new)
    yield from (f"{name}: {tell_changes(list(changes.values()))}" for name, changes in changed.items() if changes)


def _disputes(timeline: Timeline, records: list[Record]) -> Iterator[Record]:
    seqs, is_void = {record.seq for record in records}, void_test(timeline)
    for record in timeline.log.records(Filter(fight=CAMPAIGN, kinds=(Disputed, Ruled)), min(seqs)):
        if isinstance(event := record.event, Disputed | Ruled) and event.about in seqs and not is_void(record):
            yield record
