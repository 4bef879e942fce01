"""Decides a stream's stored commands again, and compares the results with what was stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from events.base import Event
from events.chain import Record
from events.fight import Added, CaughtUp, Edited, RosterEdited, SettingChanged
from events.history import Amended, Commanded, Redone, Rewound, Undone
from events.refusal import Refusal
from events.store.faults import Unusable
from events.store.log import Log
from tracker.engine import dice
from tracker.engine.decider import Memory, Remembering
from tracker.history.jumps import redo_jump, undo_jump
from tracker.history.snapshots import InMemory
from tracker.history.timeline import Projection, Timeline
from tracker.history.upcast import as_told_in_0001, close_commitments_as_in_0001, stored_command, upcast_event
from tracker.history.voids import void_test
from tracker.prose import when

_EDITS = (Added, Edited, CaughtUp, RosterEdited, SettingChanged)
"""These change a sheet or a setting, so what was remembered before them no longer holds."""


class Fault(NamedTuple):
    seq: int
    why: str


@dataclass
class Rechecked:
    """What a stream came to."""

    events: int = 0
    commands: int = 0
    corrected: list[int] = field(default_factory=list)
    fault: Fault | None = None
    """The first."""


def recheck(log: Log, last: int, advance: Callable[[int], None], stream: int) -> Rechecked:
    """Up to event `last`. `advance` is told how many more events have been gone through."""
    found = Rechecked()
    found.fault = _first_fault(Timeline(log, InMemory()), stream, last, found, advance)
    return found


_opened = cache(Log)
"""A helper keeps its file open until it is ended."""


def recheck_file(path: Path, last: int, stream: int) -> Rechecked:
    """For a helper."""
    return recheck(_opened(path), last, lambda _: None, stream)


def _first_fault(
    timeline: Timeline, stream: int, last: int, found: Rechecked, advance: Callable[[int], None]
) -> Fault | None:
    projection, amending, memory = None, 0, Memory()
    for seqs, (first, *events) in timeline.log.commands(stream, last):
        try:
            if not projection:
                projection, memory = timeline.projection(stream, seqs[0] - 1), {}
            if not isinstance(first, Commanded):
                if not _is_sound_jump(timeline, projection, timeline.log.record(seqs[0]), first, events):
                    return Fault(seqs[0], "no command caused it.")
                projection = None
            elif not (fault := _difference(projection, first, events, seqs, memory)):
                timeline.snapshot_if_due(projection, seqs[-1], len(seqs))
            elif 0 < first.rules < projection.decider.version:
                found.corrected.append(fault.seq)
                projection = None  # What was played stands, so the state comes from the stored events again.
            else:
                return fault
        except Unusable:
            raise
        except (Refusal, LookupError, AttributeError, TypeError, ValueError) as error:
            return Fault(seqs[0], str(error) if isinstance(error, Refusal) else "it does not fit the fight.")
        if not isinstance(first, Commanded):
            amending = seqs[0] if isinstance((first, *events)[-1], Rewound) else 0
        found.commands += isinstance(first, Commanded)
        found.events += len(seqs)
        advance(len(seqs))
    return Fault(amending, "its amendment is never finished.") if amending else None


def _is_sound_jump(
    timeline: Timeline, projection: Projection[Any], record: Record, jump: Event, rest: list[Event]
) -> bool:
    seq = record.seq
    match jump, rest:
        case Undone(), []:
            return jump == undo_jump(timeline, projection.stream, seq - 1, projection.state)
        case Redone(), []:
            return jump == redo_jump(timeline, projection.stream, seq - 1)
        # The commands between these two are checked like any others.
        case Rewound(), [] | [Amended()]:
            amended = timeline.log.record(jump.command)
            heads_a_command = (
                amended.is_a(Commanded) and amended.fight == projection.stream and jump.to == amended.seq - 1
            )
            return heads_a_command and not void_test(timeline, seq - 1)(amended)
        case Amended(), []:
            return timeline.log.record(record.command).is_a(Rewound)
    return False


class _Comparing(Remembering[Any]):
    """Compares each event as it is emitted, since an old one is upcast with the state just before it."""

    def __init__(self, projection: Projection[Any], stored: list[Event], rules: int, memory: Memory) -> None:
        super().__init__(projection.decider, projection.state, dice.StoredDice(stored), memory)
        self.stored, self.rules = stored, rules
        self.matching = 0
        """How many events have been the same as those stored, from the first on."""

    def emit(self, event: Event) -> None:
        if self.matching == len(self.events) < len(self.stored):
            self.matching += self._is_as_stored(event, self.stored[self.matching])
        if isinstance(event, _EDITS):
            self.memory.clear()
        super().emit(event)

    def _is_as_stored(self, event: Event, stored: Event) -> bool:
        try:
            return upcast_event(self.state, stored) == (as_told_in_0001(event) if self.rules == 1 else event)
        except LookupError:  # The stored event is about something that this state does not have.
            return False


def _difference(
    projection: Projection[Any], commanded: Commanded, stored: list[Event], seqs: Sequence[int], memory: Memory
) -> Fault | None:
    """Decide a command again, which moves `projection` on. `seqs` number its heading, then the `stored` events."""
    close_commitments_as_in_0001(projection.state, commanded, stored)
    deciding = _Comparing(projection, stored, commanded.rules, memory)
    newer = when(commanded.rules > projection.decider.version, " It claims the rules of a newer Roundbook.")
    try:
        deciding.decide(stored_command(projection.decider, projection.state, commanded))
    except Refusal as refusal:
        return Fault(seqs[0], f"its command is refused. {refusal}{newer}")
    if deciding.matching == len(deciding.events) == len(stored):
        return None
    one_differs = deciding.matching < min(len(deciding.events), len(stored))
    return Fault(seqs[1 + deciding.matching if one_differs else 0], f"the rules give another result.{newer}")
