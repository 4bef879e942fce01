"""Rows of styled text, for the terminal. Users' text only ever goes in as plain spans, never as markup."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from rich.cells import cell_len, set_cell_size

from events.fight import RoundBegan
from events.history import Commanded
from tracker.audit.entry import Entry, Section, local
from tracker.fight.display import Panel
from tracker.prose import when

Tone = Literal["", "dim", "strong", "accent", "good", "bad", "warn", "void", "mark"]
TONES: tuple[Tone, ...] = get_args(Tone)
Span = tuple[str, Tone]
_BAR = 16


class Row(NamedTuple):
    spans: tuple[Span, ...]
    value: object = None
    """What choosing the row chooses."""
    hang: int | None = 2
    """The indent of wrapped lines. With None, the row is cut off instead."""

    @property
    def plain(self) -> str:
        return "".join(text for text, _ in self.spans)


def row(text: str, tone: Tone = "", value: object = None, hang: int | None = 2) -> Row:
    return Row(((text, tone),), value, hang)


def fit(text: str, width: int) -> str:
    """Exactly that many cells wide, whatever the script."""
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def bar(share: float, width: int) -> str:
    eighths = round(max(0.0, min(1.0, share)) * width * 8)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def of_entry(entry: Entry, *, dated: bool = False) -> Iterator[Row]:
    record = entry.record
    first, *working = (entry.text or f"({record.type})").split("\n")
    lead = f"{f'#{record.seq}':>5} " + (f"{local(record.at)} " if dated else "")
    tone: Tone = "void" if entry.void else "accent" if record.is_a(RoundBegan) else "strong" if working else ""
    if record.is_a(Commanded):
        first, tone = f"> {first}", "void" if entry.void else "dim"
    yield Row(((lead, "dim"), (when(entry.void, "void: "), "warn"), (first, tone)), record.seq, len(lead) + 2)
    for line in working:
        yield Row(((" " * (len(lead) + 2), ""), (line, "void" if entry.void else "dim")), record.seq, len(lead) + 4)


def of_sections(sections: Iterable[Section]) -> list[Row]:
    rows = []
    for section in sections:
        rows += [
            row(""),
            row(section.title, "accent"),
            *(each for entry in section.entries for each in of_entry(entry)),
        ]
        rows += [row(f"  {line}", hang=4) for line in section.lines]
    return rows[1:]


def of_panel(panel: Panel, values: Sequence[object] = ()) -> Iterator[Row]:
    """Columns of numbers line up on the right. A last column of words wraps."""
    if panel.title:
        yield row(panel.title, "accent")
    table = [*filter(None, [panel.header]), *panel.rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    numeric = [
        all(len(cell) < 2 or (cell.lstrip("#+-<>")[:1].isdigit() and " " not in cell) for cell in column)
        for column in zip(*panel.rows, strict=True)
    ]
    gap = " " if len(widths) > 8 else "  "
    for at, cells in enumerate(table if panel.rows else (), -bool(panel.header)):
        spans: list[Span] = []
        for index, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            padding, marked = " " * (width - cell_len(cell)), (at, index) in panel.marks
            text = padding + cell if numeric[index] else cell + when(index < len(widths) - 1, padding)
            spans += [
                (when(index, "›" if marked else gap), "accent"),
                (text, "mark" if marked else "dim" if at < 0 else ""),
            ]
        if panel.bars and at >= 0:
            spans.append((f" {bar(panel.bars[at], _BAR)}", "good"))
        hang = None if numeric[-1] else sum(widths[:-1]) + len(gap) * (len(widths) - 1)
        yield Row(tuple(spans), values[at] if values and at >= 0 else None, hang)


def of_panels(panels: Iterable[Panel]) -> list[Row]:
    return [each for panel in panels for each in (row(""), *of_panel(panel))][1:]
