"""Saved projections, so that no rebuild folds more than a few events. Any of them may be lost."""

import zlib
from functools import cache
from typing import Protocol

import msgspec

from events.store.log import Log
from tracker.engine.decider import S
from tracker.engine.state import State
from tracker.version import __version__

INTERVAL = 128
"""The fewest events between two snapshots."""
_MOST_IN_MEMORY = 32
"""An undo seldom goes further back. One that does is folded from the start."""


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
    """The latest few that this process folded itself, of one stream: all that `verify` will trust."""

    def __init__(self) -> None:
        self._packed: dict[int, bytes] = {}
        self._stream = -1

    def last(self, stream: int, first: int, last: int, kind: type[S]) -> tuple[int, S] | None:
        seq = max((each for each in self._packed if first <= each <= last), default=None)
        if stream != self._stream or seq is None:
            return None
        return seq, msgspec.msgpack.decode(self._packed[seq], type=kind)

    def keep(self, stream: int, seq: int, state: State) -> bool:
        if stream != self._stream:
            self._stream, self._packed = stream, {}
        if len(self._packed) == _MOST_IN_MEMORY:
            del self._packed[next(iter(self._packed))]
        self._packed[seq] = msgspec.msgpack.encode(state)
        return True
