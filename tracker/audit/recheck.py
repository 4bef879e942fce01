"""Decides a stream's stored commands again, and compares the results with what was stored."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from events.base import Event
from events.fight import Added, CaughtUp, Edited, RosterEdited, SettingChanged
from events.history import Amended, Commanded, Redone, Rewound, Undone
from events.refusal import Refusal
from events.store.faults import Unusable
from events.store.log import Log
from tracker.audit.helpers import Fault, Rechecked, Stream
from tracker.engine import dice
from tracker.engine.decider import Memory, Remembering
from tracker.history.jumps import redo_jump, undo_jump
from tracker.history.snapshots import InMemory
from tracker.history.timeline import Projection, Timeline
from tracker.history.upcast import (
    as_told_in_0001,
    close_commitments_as_in_0001,
    stored_command,
    stored_evolvers,
    upcast_event,
)
from tracker.history.voids import void_test
from tracker.prose import when

_EDITS = {Added, Edited, CaughtUp, RosterEdited, SettingChanged}
"""These change a sheet or a setting, so what was remembered before them no longer holds."""
_ANOTHER_RESULT = "the rules give another result."


def recheck(log: Log, advance: Callable[[int], None], stream: Stream) -> Rechecked:
    """`advance` is told how many more events have been gone through."""
    found = Rechecked(stream)
    found.fault = _first_fault(Timeline(log, InMemory()), stream.id, stream.last, found, advance)
    return found


_opened = cache(Log)
"""A helper keeps its file open until it is ended."""


def recheck_file(stream: Stream) -> Rechecked:
    """For a helper."""
    return recheck(_opened(stream.path), lambda _: None, stream)


def _first_fault(
    timeline: Timeline, stream: int, last: int, found: Rechecked, advance: Callable[[int], None]
) -> Fault | None:
    projection, amending, memory = None, 0, Memory()
    for seqs, (first, *events) in timeline.log.commands(stream, last):
        try:
            if not projection:
                projection, memory = timeline.projection(stream, seqs[0] - 1), {}
            if not isinstance(first, Commanded):
                if not _is_sound_jump(timeline, projection, seqs[0], first, events):
                    return Fault(seqs[0], "no command caused it.")
                projection = None
            elif fault := _check_command(projection, first, events, seqs, memory, found):
                return fault
            else:
                timeline.snapshot_if_due(projection, seqs[-1], len(seqs))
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


def _is_sound_jump(timeline: Timeline, projection: Projection[Any], seq: int, jump: Event, rest: list[Event]) -> bool:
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
            return timeline.log.record(timeline.log.record(seq).command).is_a(Rewound)
    return False


class _Differs(Exception):
    """The rules emit an event that is not the next one stored."""


class _Comparing(Remembering[Any]):
    """Takes in the stored events, one for each that the rules emit, for as long as the two are the same.

    So the state is always what play had. An old event says less than today's, and later commands went by the old one.
    """

    def __init__(self, projection: Projection[Any], stored: list[Event], rules: int, memory: Memory) -> None:
        super().__init__(projection.decider, projection.state, dice.StoredDice(stored), memory)
        self.stored, self.rules = stored, rules

    def emit(self, event: Event) -> None:
        try:
            stored = upcast_event(self.state, self.stored[len(self.events)])
        except LookupError as error:  # There is no more, or it is about something that this state does not have.
            raise _Differs from error
        if stored != event and not (self.rules == 1 and stored == as_told_in_0001(event)):
            raise _Differs
        if type(event) in _EDITS:
            self.memory.clear()
        super().emit(stored)

    def take_in_the_rest(self) -> None:
        """What was played stands, though the rules have changed."""
        stored_evolvers(self.decider).fold(self.state, self.stored[len(self.events) :])
        self.memory.clear()


def _difference(deciding: _Comparing, commanded: Commanded, seqs: Sequence[int]) -> Fault | None:
    """Decides a command again. `seqs` number its heading, and then its events."""
    close_commitments_as_in_0001(deciding.state, commanded, deciding.stored)
    try:
        deciding.decide(stored_command(deciding.decider, deciding.state, commanded))
    except Refusal as refusal:
        return Fault(seqs[0], f"its command is refused. {refusal}")
    except _Differs:
        unmatched = seqs[1 + len(deciding.events) :]
        return Fault(unmatched[0] if unmatched else seqs[0], _ANOTHER_RESULT)
    return Fault(seqs[0], _ANOTHER_RESULT) if len(deciding.events) < len(deciding.stored) else None


def _check_command(
    projection: Projection[Any],
    commanded: Commanded,
    stored: list[Event],
    seqs: Sequence[int],
    memory: Memory,
    found: Rechecked,
) -> Fault | None:
    """Moves `projection` on past the command."""
    deciding, todays_rules = _Comparing(projection, stored, commanded.rules, memory), projection.decider.version
    if not (fault := _difference(deciding, commanded, seqs)):
        return None
    if 0 < commanded.rules < todays_rules:
        found.corrected.append(fault.seq)
        deciding.take_in_the_rest()
        return None
    return Fault(
        fault.seq, fault.why + when(commanded.rules > todays_rules, " It claims the rules of a newer Roundbook.")
    )
