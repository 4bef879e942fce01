"""Shares long work between this process and helpers on the other cores."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult, Pool

J = TypeVar("J")
R = TypeVar("R")

_MOST_CORES = 8
_JOBS_AHEAD = 3
"""For each helper, so that it has work while this process is busy with a job of its own."""


def spare_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_CORES) - 1


class Team(Generic[J, R]):
    """This process and its helpers, with the jobs that they have to do."""

    def __init__(self, there: Callable[[J], R], pool: "Pool | None" = None, helpers: int = 0) -> None:
        self._there, self._pool, self._helpers = there, pool, helpers
        self._left: deque[J] = deque()
        self._handed_out: deque[tuple[J, AsyncResult[R]]] = deque()
        self._returned: deque[AsyncResult[R]] = deque()

    def add(self, jobs: Iterable[J]) -> None:
        """The helpers start on them at once."""
        self._left += jobs
        self._keep_helpers_busy()

    def _keep_helpers_busy(self) -> None:
        while self._handed_out and self._handed_out[0][1].ready():
            self._returned.append(self._handed_out.popleft()[1])
        while self._pool and self._left and len(self._handed_out) < _JOBS_AHEAD * self._helpers:
            job = self._left.popleft()
            self._handed_out.append((job, self._pool.apply_async(self._there, (job,))))

    def results(self, here: Callable[[J], R]) -> Iterator[R]:
        """One for each job, in any order. `here` does a job in this process.

        It never waits. With no other job left, it does one that a helper has not yet returned. So a helper that is
        slow to start, or has died, holds nothing up.
        """
        while self._left or self._handed_out or self._returned:
            self._keep_helpers_busy()
            if self._returned:
                yield self._returned.popleft().get()
            else:
                yield here(self._left.popleft() if self._left else self._handed_out.pop()[0])


@contextmanager
def team(helpers: int, work: "partial[R]") -> Iterator[Team[Any, R]]:
    """Helpers call `work`, which has to pickle. They are spawned, as they have to be on Windows."""
    if not helpers:
        yield Team(work)
        return
    from multiprocessing import get_context

    with redirect_stderr(sys.__stderr__):  # They inherit it, and the TUI's stand-in is no file.
        pool = get_context("spawn").Pool(helpers, _start, (work.func.__module__,))
    with pool:
        yield Team(work, pool, helpers)


def _start(module: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the main process, which then ends its helpers.
    gc.disable()  # As in `cli/main.py`.
    import_module(module)
    start_collecting()


def start_collecting() -> None:
    """After the imports. What they made is there for good, and the work makes many objects but few cycles."""
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()
