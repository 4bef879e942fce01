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
    word: str = ""
    """The label in full, where that is cut short."""

    @property
    def reading(self) -> str:
        """Such as 12/30, or d8."""
        amount = self.text or str(self.value)
        return f"{amount}/{self.full}" if self.full else amount


class Clause(NamedTuple):
    """An event in a few words, to follow the name of whom it is about. It tells players no more than its sentence."""

    words: str = ""
    harm: str = ""
    """What it did to them, which stands out."""
    total: int | None = None
    """By which its action is ranked."""
    is_an_aside: bool = False
    """It goes in brackets, after what was done."""
    until_resolved: bool = False
    """A result makes it needless."""
    leads: bool = False
    """Its action's line starts with it."""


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
