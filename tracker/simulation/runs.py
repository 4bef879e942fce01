"""Plays the versions of a fight many times, on every core."""

import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from functools import lru_cache
from multiprocessing import get_context
from multiprocessing.pool import AsyncResult, Pool
from time import perf_counter
from typing import NamedTuple

from tracker.simulation.tally import UNDECIDED, Tally
from tracker.simulation.version import Version

HOPELESS = 30
"""If none of the first so many plays ends, no more are tried."""
_MOST_CORES = 8
_BATCH_SECONDS = 0.04
_WORTH_MORE_CORES = 0.6
"""Seconds of work. A process takes a third of that to start."""


class Simulation(NamedTuple):
    versions: Sequence[Version]
    runs: int
    seed: int
    most_rounds: int


class Results:
    def __init__(self, versions: int) -> None:
        self.tallies = [Tally() for _ in range(versions)]
        self.change = Tally()
        """The second version less the first, play by play."""

    @property
    def runs(self) -> int:
        return self.tallies[0].runs

    @property
    def none_ended(self) -> bool:
        return all(tally.sums[UNDECIDED] == tally.runs for tally in self.tallies)

    def take_in(self, other: "Results") -> None:
        for ours, theirs in zip((*self.tallies, self.change), (*other.tallies, other.change), strict=True):
            ours.take_in(theirs)


def play(simulation: Simulation, runs: range) -> Results:
    """A run's dice follow from its number and the seed alone. Both versions get the same."""
    results = Results(len(simulation.versions))
    for run in runs:
        plays = [version.play(simulation.seed << 32 | run, simulation.most_rounds) for version in simulation.versions]
        for tally, measures in zip(results.tallies, plays, strict=True):
            tally.count(measures)
        first, *others = plays
        for second in others:
            results.change.count({key: second.get(key, 0) - first.get(key, 0) for key in first | second})
    return results


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_CORES)


def run(simulation: Simulation, cores: int = 0) -> Iterator[Results]:
    """Gives the results so far, again and again. They are one object, which the next step changes."""
    results, started = Results(len(simulation.versions)), perf_counter()
    while results.runs < simulation.runs and (results.none_ended or perf_counter() - started < _BATCH_SECONDS):
        results.take_in(play(simulation, range(results.runs, results.runs + 1)))
        yield results
        if results.none_ended and results.runs == HOPELESS:
            return
    each_takes, left = (perf_counter() - started) / results.runs, range(results.runs, simulation.runs)
    size = max(1, int(_BATCH_SECONDS / each_takes))
    batches = deque(left[at : at + size] for at in range(0, len(left), size))
    helpers = (cores or available_cores()) - 1 if cores or len(left) * each_takes > _WORTH_MORE_CORES else 0
    for batch in (
        _on_all_cores(simulation, batches, helpers) if helpers else (play(simulation, each) for each in batches)
    ):
        results.take_in(batch)
        yield results


def _on_all_cores(simulation: Simulation, batches: deque[range], helpers: int) -> Iterator[Results]:
    """This process plays too, and never waits: with nothing else left, it plays what a helper has not yet returned."""
    handed_out: deque[tuple[range, AsyncResult[Results]]] = deque()
    pickled = pickle.dumps(simulation)
    with _pool(helpers) as pool:
        while batches or handed_out:
            while batches and len(handed_out) < 3 * helpers:
                batch = batches.popleft()
                handed_out.append((batch, pool.apply_async(_play_pickled, (pickled, batch))))
            if handed_out[0][1].ready():
                yield handed_out.popleft()[1].get()
            else:
                yield play(simulation, batches.popleft() if batches else handed_out.pop()[0])


_unpickled = lru_cache(1)(pickle.loads)
"""So that a helper keeps what its versions remember, from one batch to the next."""


def _play_pickled(simulation: bytes, runs: range) -> Results:
    return play(_unpickled(simulation), runs)


@contextmanager
def _pool(helpers: int) -> Iterator[Pool]:
    """Processes are spawned, as they have to be on Windows. They leave Ctrl+C to this one, which ends them."""
    with redirect_stderr(sys.__stderr__):  # They inherit it, and the TUI's stand-in is no file.
        pool = get_context("spawn").Pool(helpers, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    with pool:
        yield pool
