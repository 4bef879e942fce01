"""Saved projections, so that no rebuild folds more than a few events. Any of them may be lost."""

import zlib
from bisect import bisect_right
from functools import cache
from typing import Protocol

import msgspec

from events.store.log import Log
from tracker.engine.decider import S
from tracker.engine.state import State
from tracker.version import __version__

INTERVAL = 128
"""The fewest events between two snapshots."""


class Snapshots(Protocol):
    def last(self, stream: int, first: int, last: int, kind: type[S]) -> tuple[int, S] | None:
        """The latest sound one in that span, with the event that it follows."""

    def keep(self, stream: int, seq: int, state: State) -> bool: ...


@cache
def _shape(kind: type[State]) -> int:
    """Changes with the name, type or default of any field, however deep in the state it is."""
    return zlib.crc32(repr(msgspec.inspect.type_info(kind)).encode())


def _checksum(kind: type[State], stream: int, event_hash: str, packed: bytes) -> int:
    made_for = f"{__version__} {_shape(kind)} {stream} {event_hash}"
    return zlib.crc32(packed, zlib.crc32(made_for.encode()))


class Stored:
    """In the campaign file. One of another release, shape of state or history is passed over, as is a damaged one."""

    def __init__(self, log: Log) -> None:
        self.log = log

    def last(self, stream: int, first: int, last: int, kind: type[S]) -> tuple[int, S] | None:
        while found := self.log.last_snapshot(stream, first, last):
            try:
                if found.checksum == _checksum(kind, stream, found.hash, found.state):
                    return found.seq, msgspec.msgpack.decode(found.state, type=kind)
            except (msgspec.DecodeError, TypeError):
                pass
            last = found.seq - 1
        return None

    def keep(self, stream: int, seq: int, state: State) -> bool:
        can_keep = self.log.is_writing and not self.log.older_format
        if can_keep:
            packed = msgspec.msgpack.encode(state)
            checksum = _checksum(type(state), stream, self.log.record(seq).hash, packed)
            self.log.keep_snapshot(stream, seq, checksum, packed)
        return can_keep


class InMemory:
    """Only what this process folded itself, for one stream at a time: all that `verify` will trust."""

    def __init__(self) -> None:
        self._stream = -1
        self._seqs: list[int] = []
        self._packed: list[bytes] = []

    def last(self, stream: int, first: int, last: int, kind: type[S]) -> tuple[int, S] | None:
        at = bisect_right(self._seqs, last) - 1
        if stream != self._stream or at < 0 or self._seqs[at] < first:
            return None
        return self._seqs[at], msgspec.msgpack.decode(zlib.decompress(self._packed[at]), type=kind)

    def keep(self, stream: int, seq: int, state: State) -> bool:
        if stream != self._stream:
            self._stream, self._seqs, self._packed = stream, [], []
        at = bisect_right(self._seqs, seq)
        self._seqs.insert(at, seq)
        self._packed.insert(at, zlib.compress(msgspec.msgpack.encode(state), 1))
        return True
