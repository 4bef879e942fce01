"""Finds what can still be read of a damaged campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from events.chain import Record
from events.history import Amended, Rewound
from events.refusal import Corrupt
from events.store.faults import Damaged
from events.store.file import Progress
from events.store.log import Log

_SMALLEST_ROW = 120
"""The bytes of its time, salt and hash. That bounds how many events a file of some size can hold."""


class Survey(NamedTuple):
    sound: int
    """How many events make up the whole commands, and the whole amendments, before any damage."""
    damaged: bool


def survey(log: Log) -> Survey:
    seq, unfinished, amending = 0, 1, False
    try:
        for record in log.chained():
            seq, unfinished = record.seq, unfinished if amending else record.command
            amending = record.is_a(Rewound) or (amending and not record.is_a(Amended))
    except Corrupt:
        return Survey(unfinished - 1, damaged=True)
    return Survey(seq, damaged=False)


def survivors(log: Log) -> Iterator[Record]:
    """Every row that can be read, sound or not."""
    most = log.path.stat().st_size // _SMALLEST_ROW
    for row in log.everything():
        log.progress(min(row.seq, most), most)
        if isinstance(row, Record):
            yield row
        elif row.seq > most:
            return


@contextmanager
def salvaging(campaign: Path, progress: Progress) -> Iterator[tuple[Log, Survey]]:
    hopeless = Corrupt(f"Nothing in {campaign} can be read as a campaign. Restore a backup.")
    try:
        log = Log(campaign, "salvage", progress)
    except Damaged as damage:
        raise hopeless from damage
    with log:
        found = survey(log)
        if found.damaged and not any(survivors(log)):
            raise hopeless
        yield log, found
