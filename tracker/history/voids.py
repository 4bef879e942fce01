"""Which events have been undone or amended away."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

from events.chain import CAMPAIGN, Record
from events.history import Jump
from events.store.log import END
from tracker.history.timeline import Timeline


class _Stream:
    """Reads a stream's stretches only as far back as it is asked about."""

    def __init__(self, timeline: Timeline, stream: int, upto: int) -> None:
        self._stretches = timeline.stretches(stream, upto)
        self._read: list[tuple[int, int]] = []

    def holds(self, seq: int) -> bool:
        while not self._read or self._read[-1][0] > seq:
            self._read.append(next(self._stretches))
        # The stretches are latest first, so only the first one that starts at or before `seq` can hold it.
        _, last = self._read[bisect_left(self._read, True, key=lambda span: span[0] <= seq)]
        return seq <= last


def void_test(timeline: Timeline, upto: int = END) -> Callable[[Record], bool]:
    """A test for whether a record was void as of event `upto`. An undo itself never is."""
    campaign = _Stream(timeline, CAMPAIGN, upto)
    stream = lru_cache(64)(lambda fight: _Stream(timeline, fight, upto))

    def is_void(record: Record) -> bool:
        if record.is_a(Jump):
            return False
        if record.fight == CAMPAIGN:
            return not campaign.holds(record.seq)
        return not (campaign.holds(record.fight) and stream(record.fight).holds(record.seq))

    return is_void
