"""Tells a fault of the program from one of the record."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from events.refusal import Refusal
from events.store.log import Log


@contextmanager
def blaming_damage(log: Log) -> Iterator[None]:
    """A damaged event can still read as one, and then break whatever uses it. That is named, in place of a crash."""
    try:
        yield
    except (Refusal, OSError):
        raise
    except Exception:
        deque(log.chained(), maxlen=0)
        raise
