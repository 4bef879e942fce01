"""The state after any event, from the log alone.

A stream is one fight's events, or the campaign's. Undo, redo and amend each append a jump that says "go on from
event N". So the history that holds at any moment is a few stretches of the stream, and the state after a given
event never changes, so a snapshot of it stays true.
"""

from collections.abc import Iterator
from typing import Any, Generic

from msgspec import Struct

from events.base import Kind
from events.campaign import FightStarted
from events.chain import CAMPAIGN, Record, first_event_of
from events.refusal import Corrupt
from events.store.filter import Filter
from events.store.log import END, Log
from tracker.campaign.decider import CAMPAIGN_DECIDER
from tracker.campaign.state import Campaign
from tracker.engine.decider import Decider, S
from tracker.fight.state import Fight
from tracker.fight.system import load
from tracker.history.snapshots import INTERVAL, Snapshots, Stored
from tracker.history.upcast import stored_evolvers


class Projection(Struct, Generic[S]):
    """A stream's state, and how many events have been folded into it since its last snapshot."""

    stream: int
    decider: Decider[S]
    state: S
    unsaved: int = 0


class Timeline:
    def __init__(self, log: Log, snapshots: Snapshots | None = None, *, checked: bool = False) -> None:
        self.log = log
        self._events = log.checked_events if checked else log.events
        self.snapshots = snapshots or Stored(log)

    def campaign(self, upto: int = END) -> Campaign:
        state: Campaign = self.projection(CAMPAIGN, upto).state
        return state

    def fight(self, fight: int, upto: int = END) -> Fight:
        state: Fight = self.projection(fight, upto).state
        return state

    def start_of(self, fight: int) -> FightStarted:
        started = self.log.record(first_event_of(fight)).event
        if not isinstance(started, FightStarted) or started.fight != fight:
            raise Corrupt(f"Event #{first_event_of(fight)} should start a fight, and does not. Run `verify`.")
        return started

    def stretches(self, stream: int, upto: int = END) -> Iterator[tuple[int, int]]:
        """The first and last event of each stretch that holds after event `upto`, latest first."""
        while found := self.log.last_jump(stream, upto):
            seq, jump = found
            yield seq, upto
            upto = jump.to
        yield 0, upto

    def projection(self, stream: int, upto: int = END) -> Projection[Any]:
        """The stream's state just after event `upto`."""
        projection, to_fold = self._starting_point(stream, upto)
        evolvers = stored_evolvers(projection.decider)
        for first, last in to_fold:
            for seq, events in self._events(stream, first, last, INTERVAL):
                try:
                    evolvers.fold(projection.state, events)
                except (LookupError, AttributeError, ValueError) as error:
                    raise Corrupt(f"The events up to #{seq} do not fit together. Run `verify`.") from error
                self.snapshot_if_due(projection, seq, len(events))
        return projection

    def _starting_point(self, stream: int, upto: int) -> tuple[Projection[Any], list[tuple[int, int]]]:
        """The latest snapshot that holds, or else the opening state; and the stretches after it, oldest first."""
        decider: Decider[Any] = CAMPAIGN_DECIDER if stream == CAMPAIGN else load(self.start_of(stream).system)
        to_fold: list[tuple[int, int]] = []
        for first, last in self.stretches(stream, upto):
            if snapshot := self.snapshots.last(stream, first, last, decider.state):
                seq, state = snapshot
                return Projection(stream, decider, state), [(seq + 1, last), *reversed(to_fold)]
            to_fold.append((first, last))
        return self.opening(stream), to_fold[::-1]

    def snapshot_if_due(self, projection: Projection[Any], seq: int, new_events: int) -> None:
        """`projection` has taken in that many more events, and now stands just after event `seq`."""
        projection.unsaved += new_events
        is_due = projection.unsaved >= INTERVAL and projection.unsaved >= projection.state.sheet_count
        if is_due and self.snapshots.keep(projection.stream, seq, projection.state):
            projection.unsaved = 0

    def opening(self, stream: int) -> Projection[Any]:
        """A stream before its first event."""
        if stream == CAMPAIGN:
            return Projection(stream, CAMPAIGN_DECIDER, Campaign())
        started = self.start_of(stream)
        system = load(started.system)
        if started.branch:
            if max(started.branch.fight, started.branch.seq) >= stream:
                raise Corrupt(f"Event #{first_event_of(stream)} branches from a later moment. Run `verify`.")
            fight = self.fight(started.branch.fight, started.branch.seq)
            fight.id, fight.name, fight.private, fight.ended = stream, started.name, True, False
            fight.forget_the_tables_dice()
        else:
            fight = system.state(id=stream, name=started.name, system=started.system)
            for setting in started.defaults:
                fight.configure(setting)
        return Projection(stream, system, fight)

    def live(self, stream: int, upto: int = END, since: int = 0) -> Iterator[Record]:
        """The records that hold after event `upto`, oldest first."""
        spans = []
        for first, last in self.stretches(stream, upto):
            spans.append((max(first, since), last))
            if first <= since:
                break
        for first, last in reversed(spans):
            yield from self.log.records(Filter(fight=stream), first, last)

    def walk(self, stream: int, since: int = 0) -> Iterator[tuple[Record, Any]]:
        """Each record that holds, with the state just after it. That is one object, which the next step changes."""
        projection = self.projection(stream, since - 1) if since else self.opening(stream)
        for record in self.live(stream, since=since):
            stored_evolvers(projection.decider).fold(projection.state, (record.event,))
            yield record, projection.state

    def last(self, stream: int, upto: int = END) -> Record | None:
        return self.log.find(Filter(fight=stream), last=upto, backwards=True)

    def latest(self, stream: int, kind: Kind, upto: int = END) -> Record | None:
        """The latest event of a kind that has not been undone or amended away."""
        wanted = Filter(stream, kinds=(kind,))
        found = (self.log.find(wanted, first, last, backwards=True) for first, last in self.stretches(stream, upto))
        return next(filter(None, found), None)

    def end_of_command(self, stream: int, seq: int) -> int:
        for record in self.log.records(Filter(fight=stream), seq + 1, page=20):
            if record.command == record.seq:
                break
            seq = record.seq
        return seq
