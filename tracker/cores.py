"""Shares long work between this process and helpers on the other cores."""

import gc
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

J = TypeVar("J")
R = TypeVar("R")

_MOST_CORES = 8
_JOBS_AHEAD = 4
"""For each helper, so that it has work while this process is busy with a job of its own."""


def spare_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_CORES) - 1


def start_collecting() -> None:
    """After the imports. What they made is there for good, and the work makes many objects but few cycles."""
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()


class Jobs(Generic[J, R]):
    """Work to be done, by whichever process is free."""

    def __init__(self, helpers: Iterable["Connection"]) -> None:
        self._left: deque[J] = deque()
        self._handed_out = {helper: deque[J]() for helper in helpers}
        self.from_helpers: deque[R] = deque()
        self._has_taken_back = False
        """A helper still returns that job's result, which must not pass for a later job's."""

    def add(self, jobs: Iterable[J]) -> None:
        """The helpers start on them at once."""
        self._left += jobs
        self._keep_helpers_busy()

    def _keep_helpers_busy(self) -> None:
        for helper, its_jobs in list(self._handed_out.items()):
            try:
                while its_jobs and helper.poll():
                    self.from_helpers.append(helper.recv())
                    its_jobs.popleft()
                while self._left and len(its_jobs) < _JOBS_AHEAD and not self._has_taken_back:
                    its_jobs.append(self._left.popleft())
                    helper.send(its_jobs[-1])
            except (EOFError, OSError):  # It has died, or has given up.
                self._left += self._handed_out.pop(helper)

    def results(self, here: Callable[[J], R]) -> Iterator[R]:
        """One for each job, in any order. `here` does a job in this process.

        It never waits. With no other job left, it takes back the last that a helper has not yet returned. So a helper
        that is slow to start holds nothing up.
        """
        while True:
            self._keep_helpers_busy()
            if self.from_helpers:
                yield self.from_helpers.popleft()
            elif self._left:
                yield here(self._left.popleft())
            elif longest := max(self._handed_out.values(), key=len, default=None):
                self._has_taken_back = True
                yield here(longest.pop())
            else:
                return


@contextmanager
def shared(helpers: int, work: Callable[[J], R] | str) -> Iterator[Jobs[J, R]]:
    """Starts that many helpers, which call `work`, and ends them afterwards. It may be named, as module:function.

    A `multiprocessing.Pool` hangs as it ends if a worker has died, and an executor cannot end a job that is running.
    """
    pickled = pickle.dumps(work) if helpers else b""
    with ExitStack() as started:
        yield Jobs([started.enter_context(_helper(pickled)) for _ in range(helpers)])


@contextmanager
def _helper(work: bytes) -> Iterator["Connection"]:
    from multiprocessing import get_context

    spawn = get_context("spawn")  # Windows has no other way, and forking is not safe beside the TUI's threads.
    ours, theirs = spawn.Pipe()
    process = spawn.Process(target=_serve, args=(theirs, work), daemon=True)
    with ours:
        with theirs, redirect_stderr(sys.__stderr__):  # It inherits that, and the TUI's stand-in is no file.
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


def _serve(main: "Connection", pickled_work: bytes) -> None:
    """On any error it just ends. The main process then does that job, and so meets the error itself."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the main process, which then ends its helpers.
    gc.disable()  # Unpickling imports, as `cli/main.py` does.
    with suppress(Exception):
        work = pickle.loads(pickled_work)
        if isinstance(work, str):
            work = resolve_name(work)
        start_collecting()
        while True:
            main.send(work(main.recv()))
