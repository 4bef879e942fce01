"""Timing, and the rows of the benchmark's table."""

import subprocess
import sys
from statistics import median
from time import perf_counter

from tests import terminal

_MEASURED = """
import atexit, re, sys
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr))
from tracker.cli.main import main
main()
"""


def timed(work):
    started = perf_counter()
    work()
    return perf_counter() - started


def subcommand(*arguments, stdin=None):
    """Seconds and peak megabytes, as a process of its own."""
    started = perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _MEASURED, *map(str, arguments)],
        stdin=stdin,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    assert done.returncode == 0, (arguments, done.stderr)
    return perf_counter() - started, int(done.stderr.split()[-1]) / 1024


def launch(*command):
    """Seconds to the first screen, and peak megabytes by then."""
    started = perf_counter()
    with terminal.launched(*command) as screen:
        return perf_counter() - started, screen.megabytes


def in_turn(first, second, times):
    """Medians, with the two taken alternately so that a noisy moment hits both."""
    pairs = [(first(), second()) for _ in range(times)]
    if not isinstance(pairs[0][0], tuple):
        return tuple(map(median, zip(*pairs, strict=True)))
    return tuple(tuple(map(median, zip(*side, strict=True))) for side in zip(*pairs, strict=True))


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def report(work, goal, top, bottom, unit="ms"):
    ratio, scale, bound = top / bottom, 1000 if unit == "ms" else 1, float(goal.split()[-1])
    met = ratio >= bound if "≥" in goal else ratio <= bound
    measured = f"{top * scale:,.1f} / {bottom * scale:,.1f} {unit}"
    print_row(work, goal, f"{ratio:.2f}{'' if met else ' (missed)'}", measured)


def report_with_memory(work, goal, memory_goal, large, small):
    report(work, goal, large[0], small[0])
    report(f"{work}, memory", memory_goal, large[1], small[1], "MB")
