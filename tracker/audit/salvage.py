"""Finds what can still be read of a damaged campaign."""

from collections.abc import Iterator
from typing import NamedTuple

from events.chain import Record
from events.refusal import Corrupt
from events.store.log import Log

_SMALLEST_ROW = 120
"""The bytes of its time, salt and hash. That bounds how many events a file of some size can hold."""


class Survey(NamedTuple):
    sound: int
    """How many events make up the whole commands before any damage."""
    damaged: bool


def survey(log: Log) -> Survey:
    seq, command = 0, 1
    try:
        for record in log.chained():
            seq, command = record.seq, record.command
    except Corrupt:
        return Survey(command - 1, damaged=True)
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
