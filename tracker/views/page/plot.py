"""A running total for each side, as the lines of a chart."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tracker.views.page.course import Shift

WIDTH, HEIGHT = 600, 100


class Plot(NamedTuple):
    title: str
    top: int
    lines: list[tuple[int, str, int]]
    """Each is a side, its SVG path, and its last value."""


def plot(title: str, shifts: Sequence[Shift], steps: Sequence[int]) -> Plot:
    """`steps` are the last event of each step of the replay."""
    totals: dict[int, dict[int, int]] = defaultdict(lambda: {0: 0})
    for seq, side, amount in shifts:
        by_step = totals[side]
        by_step[min(bisect_left(steps, seq), len(steps) - 1)] = next(reversed(by_step.values())) + amount
    top = max([1, *(value for by_step in totals.values() for value in by_step.values())])

    def path(by_step: dict[int, int]) -> str:
        across = WIDTH / max(1, len(steps) - 1)
        corners = [f"H{step * across:.1f}V{HEIGHT - value * HEIGHT / top:.1f}" for step, value in by_step.items()]
        return f"M0 {HEIGHT - by_step[0] * HEIGHT / top:.1f}{''.join(corners[1:])}H{WIDTH}"

    return Plot(
        title, top, [(side, path(each), next(reversed(each.values()))) for side, each in sorted(totals.items())]
    )
