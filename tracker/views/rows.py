"""Rows of styled text, for the terminal. Users' text only ever goes in as plain spans, never as markup."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from rich.cells import cell_len, set_cell_size

from events.base import Result
from events.fight import RoundBegan
from events.history import Commanded
from tracker.audit.entry import Entry, Section, local
from tracker.fight.display import Panel
from tracker.prose import when
from tracker.views.digest import Line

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


def _tone_of(entry: Entry) -> Tone:
    if entry.void:
        return "void"
    if entry.record.is_a(Commanded):
        return "dim"
    if entry.record.is_a(RoundBegan):
        return "accent"
    return "strong" if entry.record.is_a(Result) else ""


def of_entry(entry: Entry, *, dated: bool = False) -> Iterator[Row]:
    record = entry.record
    lead = f"#{record.seq}".rjust(5) + " "
    if dated:
        lead += f"{local(record.at)} "
    headline = entry.without_working().text or f"({record.type})"
    if record.is_a(Commanded):
        headline = f"> {headline}"
    indent = len(lead) + 2
    yield Row(((lead, "dim"), (when(entry.void, "void: "), "warn"), (headline, _tone_of(entry))), record.seq, indent)
    for line in entry.working:
        yield Row(((" " * indent, ""), (line, "void" if entry.void else "dim")), record.seq, indent + 2)


def of_line(line: Line) -> Row:
    entry = line.entry
    lead = f"#{entry.record.seq}".rjust(5) + " "
    roll = when(line.roll is not None, f" · roll {line.roll}")
    spans: list[Span] = [
        (lead, "dim"),
        (when(entry.void, "void: "), "warn"),
        (line.text, _tone_of(entry)),
        (roll, "dim"),
    ]
    return Row(tuple(spans), entry.record.seq, len(lead) + 2)


def of_sections(sections: Iterable[Section]) -> list[Row]:
    rows = []
    for section in sections:
        rows += [row(""), row(section.title, "accent")]
        for entry in section.entries:
            rows += of_entry(entry)
        rows += [row(f"  {line}", hang=4) for line in section.lines]
    return rows[1:]


def _is_a_number(cell: str) -> bool:
    """Such as 12, #40, <0.1% or 3-4. A lone letter or dash stands in for one."""
    return len(cell) < 2 or (cell.lstrip("#+-<>")[:1].isdigit() and " " not in cell)


class _Columns:
    """Those of numbers line up on the right. A last column of words wraps."""

    def __init__(self, panel: Panel) -> None:
        with_header = [panel.header, *panel.rows] if panel.header else panel.rows
        self.widths = [max(map(cell_len, column)) for column in zip(*with_header, strict=True)]
        self.numeric = [all(map(_is_a_number, column)) for column in zip(*panel.rows, strict=True)]
        self.gap = " " if panel.tight or len(self.widths) > 8 else "  "
        last_starts_at = sum(width + len(self.gap) for width in self.widths[:-1])
        self.hang = None if self.numeric[-1] else last_starts_at

    def spans(self, cells: Sequence[str], tone: Tone, marked: Container[int] = ()) -> list[Span]:
        spans: list[Span] = []
        for column, cell in enumerate(cells):
            lead = "›" if column in marked else self.gap
            spans.append((when(column > 0, lead), "accent"))
            spans.append((self._padded(cell, column), "mark" if column in marked else tone))
        return spans

    def _padded(self, cell: str, column: int) -> str:
        padding = " " * (self.widths[column] - cell_len(cell))
        if self.numeric[column]:
            return padding + cell
        return cell if column == len(self.widths) - 1 else cell + padding


def of_panel(panel: Panel, values: Sequence[object] = ()) -> Iterator[Row]:
    """`values` are what choosing each of its rows chooses."""
    if panel.title:
        yield row(panel.title, "accent")
    if not panel.rows:
        return
    columns = _Columns(panel)
    if panel.header:
        yield Row(tuple(columns.spans(panel.header, "dim")), hang=columns.hang)
    marks = set(panel.marks)
    for at, cells in enumerate(panel.rows):
        spans = columns.spans(cells, "", [column for column in range(len(cells)) if (at, column) in marks])
        if panel.bars:
            spans.append((f" {bar(panel.bars[at], _BAR)}", "good"))
        yield Row(tuple(spans), values[at] if values else None, columns.hang)


def of_panels(panels: Iterable[Panel]) -> list[Row]:
    """With a blank row between two."""
    rows = []
    for panel in panels:
        rows += [row(""), *of_panel(panel)]
    return rows[1:]
