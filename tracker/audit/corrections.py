"""What each undo, amendment, re-roll and dropped commitment of a fight took back of what had been told."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from events.chain import Record
from events.fight import CommitmentClosed, Discarded
from events.history import Amended, Commanded, Jump, Redone, Rewound, Undone
from events.store.filter import Filter
from events.store.log import END, Log
from tracker.audit.entry import told


class Correction(NamedTuple):
    record: Record
    """The jump, re-roll or dropped commitment."""
    voided: list[Record]
    """What had been told, and no longer holds. A line that an amendment tells again unchanged is left out."""
    instead: list[Record]
    restored: bool = False
    """It was an undo, and a redo followed."""

    @property
    def rounds(self) -> set[int]:
        return {each.round for each in (self.record, *self.voided, *self.instead)}


class _Told(NamedTuple):
    """A line that was told, linked to the one before it in its own history. All the histories make one tree."""

    record: Record
    previous: "_Told | None"


def _between(old: _Told | None, new: _Told | None) -> tuple[list[Record], list[Record]]:
    """The lines of each history since the two parted, oldest first."""
    lost, gained = [], []
    while old is not new:
        if old and (not new or old.record.seq > new.record.seq):
            lost.append(old.record)
            old = old.previous
        elif new:
            gained.append(new.record)
            new = new.previous
    return lost[::-1], gained[::-1]


def _not_in(records: list[Record], others: list[Record], *, players: bool) -> Iterator[Record]:
    unmatched = Counter((each.round, told(each, players=players)) for each in others)
    for record in records:
        line = record.round, told(record, players=players)
        unmatched[line] -= 1
        if unmatched[line] < 0:
            yield record


def _changes(records: Iterable[Record], *, players: bool) -> Iterator[tuple[Record, list[Record], list[Record]]]:
    """Each record that corrects something, with the lines that were lost and gained by it."""
    latest: _Told | None = None
    latest_at: dict[int, _Told | None] = {0: None}
    amending: tuple[Record, _Told | None] | None = None
    for record in records:
        if record.is_a(Jump):
            before, latest = latest, latest_at.get(cast(Jump, record.event).to, latest)
            if record.is_a(Rewound):
                amending = record, before
            else:
                yield record, *_between(before, latest)
        elif record.is_a(Amended) and amending:
            yield amending[0], *_between(amending[1], latest)
            amending = None
        elif record.is_a(Commanded):
            latest_at[record.seq - 1] = latest  # An amendment jumps to here, which may be another stream's row.
        elif told(record, players=players):
            latest = _Told(record, latest)
            if not amending and _is_a_correction_itself(record):
                yield record, [], []
        latest_at[record.seq] = latest


def _is_a_correction_itself(record: Record) -> bool:
    if record.is_a(CommitmentClosed):
        return bool(cast(CommitmentClosed, record.event).dropped_because)
    return record.is_a(Discarded)


def corrections(log: Log, fight: int, upto: int = END, *, players: bool = True) -> list[Correction]:
    """Oldest first. One that touched nothing which this audience had been told is left out."""
    found: list[Correction] = []
    for record, lost, gained in _changes(log.records(Filter(fight=fight), last=upto), players=players):
        if record.is_a(Redone) and (undo := _undo_that_it_cancels(found, record)) is not None:
            found[undo] = found[undo]._replace(voided=[], instead=[], restored=True)
        elif lost or gained or not record.is_a(Jump):
            voided, instead = _not_in(lost, gained, players=players), _not_in(gained, lost, players=players)
            found.append(Correction(record, list(voided), list(instead)))
    return found


def _undo_that_it_cancels(found: list[Correction], redo: Record) -> int | None:
    """Its place in `found`, if no other correction has come between the two."""
    for at in reversed(range(len(found))):
        if not found[at].restored:
            event = found[at].record.event
            is_the_undo = isinstance(event, Undone) and event.command == cast(Redone, redo.event).command
            return at if is_the_undo else None
    return None
