"""Plays the versions of a fight many times, on every core."""

from collections.abc import Generator, Sequence
from functools import partial
from time import perf_counter
from typing import NamedTuple

from tracker.cores import shared, spare_cores
from tracker.simulation.totals import UNDECIDED, Totals
from tracker.simulation.version import Version

_HOPELESS_PLAYS, _HOPELESS_ROUNDS = 30, 3000
"""If no play has ended after that many of both, no more are tried."""
_BATCH_SECONDS = 0.04
_SECONDS_WORTH_HELPERS = 0.6
"""A helper takes a third of that to start."""


class Simulation(NamedTuple):
    moment: str
    """What it is played from, in words."""
    left_out: Sequence[str]
    """Those who joined the fight after its set-up, if it is played from there."""
    versions: Sequence[Version]
    runs: int
    seed: int
    most_rounds: int


class Results:
    def __init__(self, versions: int) -> None:
        self.by_version = [Totals() for _ in range(versions)]
        self.change = Totals()
        """The second version less the first, play by play."""

    @property
    def runs(self) -> int:
        return self.by_version[0].runs

    @property
    def none_ended(self) -> bool:
        return all(totals.sums[UNDECIDED] == totals.runs for totals in self.by_version)

    def take_in(self, other: "Results") -> None:
        for ours, theirs in zip((*self.by_version, self.change), (*other.by_version, other.change), strict=True):
            ours.take_in(theirs)


def play(simulation: Simulation, runs: range) -> Results:
    """A run's dice follow from its number and the seed alone. Both versions get the same."""
    results = Results(len(simulation.versions))
    for run in runs:
        plays = [version.play(simulation.seed << 32 | run, simulation.most_rounds) for version in simulation.versions]
        for totals, measures in zip(results.by_version, plays, strict=True):
            totals.count(measures)
        first, *others = plays
        for second in others:
            results.change.count({key: second.get(key, 0) - first.get(key, 0) for key in first | second})
    return results


def is_hopeless(simulation: Simulation, results: Results) -> bool:
    enough = max(_HOPELESS_PLAYS, _HOPELESS_ROUNDS // simulation.most_rounds)
    return results.none_ended and results.runs >= enough


def run(simulation: Simulation, cores: int = 0) -> Generator[Results, None, None]:
    """Gives the results so far, again and again. They are one object, which the next step changes."""
    results, started = Results(len(simulation.versions)), perf_counter()
    while results.runs < simulation.runs and (results.none_ended or perf_counter() - started < _BATCH_SECONDS):
        results.take_in(play(simulation, range(results.runs, results.runs + 1)))
        yield results
        if is_hopeless(simulation, results):
            return
    each_takes, left = (perf_counter() - started) / results.runs, range(results.runs, simulation.runs)
    size = max(1, int(_BATCH_SECONDS / each_takes))
    batches = (left[at : at + size] for at in range(0, len(left), size))
    worth_starting = spare_cores() if len(left) * each_takes > _SECONDS_WORTH_HELPERS else 0
    helpers = cores - 1 if cores else worth_starting
    with shared(helpers, partial(play, simulation)) as jobs:
        jobs.add(batches)
        for batch in jobs.results(partial(play, simulation)):
            results.take_in(batch)
            yield results
