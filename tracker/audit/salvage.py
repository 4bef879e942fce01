"""Finds what can still be read of a damaged campaign."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from events.chain import Record
from events.history import Amended, Rewound
from events.refusal import Corrupt
from events.store.faults import Unusable
from events.store.file import Progress, check_exists
from events.store.log import Log

_PAGE_COUNT_AT = 28
"""Where in an SQLite file's header its length is."""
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


def _readable_copy(campaign: Path, folder: Path) -> Path:
    """SQLite refuses a file that is shorter than its header says, so this copy's header gives no length."""
    check_exists(campaign)
    copy = folder / campaign.name
    shutil.copyfile(campaign, copy)
    with suppress(FileNotFoundError):  # After a crash, it holds what the file should be rolled back to.
        shutil.copyfile(f"{campaign}-journal", f"{copy}-journal")
    with copy.open("r+b") as file:
        file.seek(_PAGE_COUNT_AT)
        file.write(bytes(4))  # With a count of 0, SQLite goes by the file's size.
    return copy


@contextmanager
def salvaging(campaign: Path, progress: Progress) -> Iterator[tuple[Log, Survey]]:
    hopeless = Corrupt(f"Nothing in {campaign} can be read as a campaign. Restore a backup.")
    with TemporaryDirectory() as folder, ExitStack() as stack:
        try:
            log = stack.enter_context(Log(_readable_copy(campaign, Path(folder)), "salvage", progress))
            found = survey(log)
        except Unusable as fault:
            raise hopeless from fault
        if found.damaged and not any(survivors(log)):
            raise hopeless
        yield log, found
