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
_WORTH_A_BAR = 0.004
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


def regrouped(spread: Spread[A], by: Callable[[A], B]) -> Spread[B]:
    """The chance of each value that `by` gives for its outcomes."""
    checkpoint()
    chances: Spread[B] = defaultdict(float)
    for outcome, chance in spread.items():
        chances[by(outcome)] += chance
    return chances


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
    """At most a dozen bars of equal width. The last takes in the long, thin tail."""
    possible = sorted(outcome for outcome, chance in spread.items() if chance > 0)
    likely = [outcome for outcome in possible if spread[outcome] >= _WORTH_A_BAR] or possible
    lowest, span = possible[0], likely[-1] - possible[0]
    width = span // _BARS + 1
    last_start = lowest + span // width * width

    chances: dict[str, float] = defaultdict(float)
    for outcome in possible:
        start = min(outcome - (outcome - lowest) % width, last_start)
        if start == last_start and possible[-1] > start:
            label = f"{start}+"
        elif width > 1:
            label = f"{start}-{start + width - 1}"
        else:
            label = str(start)
        chances[label] += spread[outcome]
    return bars(title, chances)
