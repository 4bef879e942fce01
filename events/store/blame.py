"""Tells a fault of the program from one of the record."""

from collections.abc import Iterator
from contextlib import contextmanager

from events.chain import Tip
from events.refusal import Refusal
from events.store.log import Log


def check_record(log: Log) -> None:
    """Raises `Corrupt` for the first event that is not as it was written."""
    tip = Tip()
    for record in log.until_damage():
        tip = tip.extended(record.for_players())


@contextmanager
def blaming_damage(log: Log) -> Iterator[None]:
    """A damaged event can still read as one, and then break whatever uses it. That is named, in place of a crash."""
    try:
        yield
    except (Refusal, OSError):
        raise
    except Exception:
        check_record(log)
        raise
