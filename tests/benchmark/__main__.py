"""Prints each speed goal as a ratio, with both sides measured in this run."""

import argparse
import compileall
import tempfile
from pathlib import Path

from tests.benchmark import campaigns
from tests.benchmark.features import features
from tests.benchmark.measure import print_header
from tests.benchmark.reading import reading
from tests.benchmark.release import checking_against_the_release, simulating_against_the_release
from tests.benchmark.reports import reports
from tests.benchmark.screens import launching, repainting
from tests.benchmark.simulating import simulating, team_odds
from tests.benchmark.sizes import large_campaign, long_fight, ten_times
from tests.benchmark.store import against_eventsourcing, one_command
from tests.benchmark.tasks import tasks

GOALS = (
    against_eventsourcing,
    one_command,
    launching,
    repainting,
    large_campaign,
    long_fight,
    ten_times,
    reading,
    reports,
    simulating_against_the_release,
    checking_against_the_release,
    simulating,
    team_odds,
)
PARTS = {part.__name__: part for part in (*GOALS, features, tasks)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the campaigns between runs")
    options = parser.parse_args()
    for package in ("tracker", "events"):  # As an install does, and as the libraries already are.
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    print_header("Work", "Goal", "Ratio", "Measured")
    with tempfile.TemporaryDirectory() as folder:

        def files(events, **shape):
            name = "-".join(map(str, (events, *shape.values())))
            return campaigns.build((options.keep or Path(folder)) / f"{name}.db", events, **shape)

        for name in options.parts or PARTS:
            with tempfile.TemporaryDirectory() as scratch:
                PARTS[name](files, Path(scratch))


if __name__ == "__main__":
    main()
