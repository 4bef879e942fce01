"""The processes that help to decide streams again: what they are given, what they return, and their start.

This file imports little, so that a subcommand can start them first, and they import the rules while it does.
"""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tracker import cores

_EVENTS_WORTH_HELPERS = 20_000
"""Fewer are checked before a helper has started."""
_BYTES_PER_EVENT = 400


class Stream(NamedTuple):
    """One to decide again."""

    path: Path
    id: int
    last: int
    """Later events are left out: another terminal may be adding more."""


class Fault(NamedTuple):
    seq: int
    why: str


@dataclass
class Rechecked:
    """What a stream came to."""

    stream: Stream
    events: int = 0
    commands: int = 0
    corrected: list[int] = field(default_factory=list)
    fault: Fault | None = None
    """The first."""


Streams = cores.Jobs[Stream, Rechecked]


def for_events(count: int) -> AbstractContextManager[Streams]:
    helpers = 0 if count < _EVENTS_WORTH_HELPERS else cores.spare_cores()
    return cores.shared(helpers, "tracker.audit.recheck:recheck_file")


def for_campaign(path: Path) -> AbstractContextManager[Streams]:
    """It goes by the size of the file, which need not be open yet."""
    return for_events(path.stat().st_size // _BYTES_PER_EVENT if path.exists() else 0)
