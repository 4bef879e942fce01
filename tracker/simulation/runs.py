"""Plays the versions of a fight many times, on every core."""

import pickle
from collections.abc import Generator, Sequence
from functools import lru_cache, partial
from time import perf_counter
from typing import NamedTuple

from tracker.cores import spare_cores, team
from tracker.simulation.tally import UNDECIDED, Tally
from tracker.simulation.version import Version

HOPELESS = 30
"""If none of the first so many plays ends, no more are tried."""
_BATCH_SECONDS = 0.04
_WORTH_MORE_CORES = 0.6
"""Seconds of work. A process takes a third of that to start."""


class Simulation(NamedTuple):
    moment: str
    """What it is played from, in words."""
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


def run(simulation: Simulation, cores: int = 0) -> Generator[Results, None, None]:
    """Gives the results so far, again and again. They are one object, which the next step changes."""
    results, started = Results(len(simulation.versions)), perf_counter()
    while results.runs < simulation.runs and (results.none_ended or perf_counter() - started < _BATCH_SECONDS):
        results.take_in(play(simulation, range(results.runs, results.runs + 1)))
        yield results
        if results.none_ended and results.runs == HOPELESS:
            return
    each_takes, left = (perf_counter() - started) / results.runs, range(results.runs, simulation.runs)
    size = max(1, int(_BATCH_SECONDS / each_takes))
    batches = (left[at : at + size] for at in range(0, len(left), size))
    is_long = len(left) * each_takes > _WORTH_MORE_CORES
    helpers = cores - 1 if cores else spare_cores() * is_long
    with team(helpers, partial(_play_pickled, pickle.dumps(simulation))) as players:
        players.add(batches)
        for batch in players.results(partial(play, simulation)):
            results.take_in(batch)
            yield results


_unpickled = lru_cache(1)(pickle.loads)
"""So that a helper keeps what its versions remember, from one batch to the next."""


def _play_pickled(simulation: bytes, runs: range) -> Results:
    return play(_unpickled(simulation), runs)
