"""Slow work, run beside the screen on a connection of its own."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import TypeVar

from textual.widget import Widget
from textual.worker import get_current_worker

from events.refusal import Refusal
from events.store.faults import Unusable
from tracker.fight.odds import interruptible
from tracker.session import Session
from tracker.tui.base import BUSY_TIMEOUT, app_of
from tracker.tui.lines import Lines
from tracker.views.rows import Row, bar

T = TypeVar("T")

_EVERY = 0.25
"""Quicker work shows no progress, which would only flicker."""
_WIDTH = 30


class _Abandoned(Unusable):
    """Nobody is waiting for the work any more."""


def stop_if_cancelled() -> None:
    """For work on a thread, which cannot be stopped from outside."""
    if get_current_worker().is_cancelled:
        raise _Abandoned


def progress_row(share: float | None, seconds: float | None = None) -> Row:
    drawn = bar(share or 0, _WIDTH)
    done = "" if share is None else f"{share:.0%}"
    taken = "" if seconds is None else f"{seconds:.0f} s"
    figures = f"{', '.join(filter(None, [done, taken]))} · Esc gives up"
    return Row((("Working ", ""), (drawn, "accent"), (f"{'·' * (_WIDTH - len(drawn))} {figures}", "dim")))


def start(
    owner: Widget,
    work: Callable[[Session], T],
    done: Callable[[T], object],
    refused: Callable[[Refusal], object],
    *,
    write: bool = False,
) -> None:
    """An owner that is `Lines` shows the progress. The work is given up when its owner closes, or starts another."""
    app, began, share = app_of(owner), monotonic(), None
    tip = app.session.tip

    def note(done: int, total: int) -> None:
        nonlocal share
        share = done / total if total else None
        stop_if_cancelled()

    def draw() -> None:
        if worker.is_cancelled:
            timer.stop()
        elif isinstance(owner, Lines):
            owner.show([progress_row(share, monotonic() - began)])

    def finish(then: Callable[[], object]) -> None:
        timer.stop()
        if not worker.is_cancelled:
            then()

    def run() -> None:
        try:
            with app.session.log.reopen("change" if write else "read", note, BUSY_TIMEOUT) as log, log.blaming_damage():
                log.check_holds(tip)
                with interruptible(stop_if_cancelled):
                    then = partial(done, work(Session(log)))
        except Refusal as refusal:
            then = partial(refused, refusal)
        owner.call_later(finish, then)

    timer = owner.set_interval(_EVERY, draw)
    worker = owner.run_worker(run, thread=True, exclusive=True, group="job")
