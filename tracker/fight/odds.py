"""Exact distributions, and how they are shown."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from events.refusal import Refusal
from tracker.fight.display import Panel

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)
Spread = dict[A, float]
"""The chance of each outcome."""

_MOST_PAIRS = 3_000_000
_BARS = 12


_checkpoint: ContextVar[Callable[[], None]] = ContextVar("checkpoint", default=lambda: None)


@contextmanager
def interruptible(check: Callable[[], None]) -> Iterator[None]:
    """Odds that are worked out inside call `check` often. It raises to give them up."""
    token = _checkpoint.set(check)
    try:
        yield
    finally:
        _checkpoint.reset(token)


def checkpoint() -> None:
    _checkpoint.get()()


def combine(first: Spread[A], second: Spread[B], join: Callable[[A, B], A]) -> Spread[A]:
    if len(first) * len(second) > _MOST_PAIRS:
        raise Refusal("That has too many outcomes to work out exactly. Ask about fewer attackers or types.")
    joined: Spread[A] = defaultdict(float)
    for one, chance in first.items():
        checkpoint()
        for other, likelihood in second.items():
            joined[join(one, other)] += chance * likelihood
    return joined


def mean(spread: Spread[A], value: Callable[[A], float]) -> float:
    checkpoint()
    return sum(chance * value(outcome) for outcome, chance in spread.items())


def percent(chance: float) -> str:
    """Never rounds a chance to a certainty."""
    if 1e-12 < chance < 0.0005 or 0.9995 <= chance < 1 - 1e-12:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{abs(chance):.1%}"


def bars(title: str, chances: dict[str, float]) -> Panel:
    tallest = max(chances.values()) or 1
    return Panel(
        title,
        [(label, percent(each)) for label, each in chances.items()],
        bars=[each / tallest for each in chances.values()],
    )


def chart(title: str, spread: Spread[int]) -> Panel:
    """At most a dozen bars. The last takes in the long, thin tail."""
    spread = {outcome: chance for outcome, chance in spread.items() if chance > 0}
    likely = sorted(outcome for outcome, chance in spread.items() if chance >= 0.004) or sorted(spread)
    low, width = min(spread), (likely[-1] - min(spread)) // _BARS + 1
    last = (likely[-1] - low) // width
    bins: Spread[int] = defaultdict(float)
    for outcome in sorted(spread):
        bins[min(last, (outcome - low) // width)] += spread[outcome]

    def label(at: int) -> str:
        start = low + at * width
        return (
            f"{start}+"
            if at == last and max(spread) > start
            else f"{start}-{start + width - 1}"
            if width > 1
            else str(start)
        )

    return bars(title, {label(at): chance for at, chance in bins.items()})
