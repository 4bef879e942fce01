"""What a system hands to the views to draw."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Gauge(NamedTuple):
    label: str
    value: int
    full: int = 0
    """With one, it is drawn as a bar."""
    text: str = ""
    """Shown instead of the value."""


class Panel(NamedTuple):
    """A titled table, chart or list of lines, for any view to draw."""

    title: str
    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()
    bars: Sequence[float] = ()
    """One for each row, from 0 to 1."""
    marks: Sequence[tuple[int, int]] = ()
    """Cells to pick out, by row and column."""
    tight: bool = False
    """One space between its columns, and not two."""


class SheetLayout(NamedTuple):
    panels: list[Panel]
    keys: Collection[str]
    """The fields that they show. Any others are listed below them."""
