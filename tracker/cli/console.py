"""The shell's input and output: plain in a pipe, styled on a terminal."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from events.chain import Record
from events.new_file import new_file
from tracker.audit.entry import Entry
from tracker.cli.progress import BAR
from tracker.views import rows
from tracker.views.rows import Row

_STYLES = {
    "strong": "bold",
    "accent": "bold cyan",
    "good": "green",
    "bad": "red",
    "warn": "yellow",
    "void": "dim strike",
    "mark": "reverse",
}


def say(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in BAR.giving_way(lines))


def remark(lines: Iterable[str]) -> None:
    """On standard error, so that what a script reads from the output stays the same."""
    sys.stderr.writelines(f"{line}\n" for line in lines)


def show(lines: Iterable[Row]) -> None:
    if not sys.stdout.isatty():
        say(each.plain.rstrip() for each in lines)
        return
    from rich.console import Console
    from rich.segment import Segment, Segments

    console = Console()
    styles = {tone: console.get_style(_STYLES.get(tone, tone or "none")) for tone in rows.TONES}
    for each in BAR.giving_way(lines):
        console.print(
            Segments([*(Segment(text, styles[tone]) for text, tone in each.spans), Segment.line()]), crop=False
        )


def show_records(records: Iterable[Record]) -> None:
    entries = (Entry(record, record.text) for record in records)
    show(each for entry in entries if entry.is_news for each in rows.of_entry(entry))


def show_json(value: object) -> None:
    say([msgspec.json.format(msgspec.json.encode(value)).decode()])


def show_json_lines(values: Iterable[object]) -> None:
    say(msgspec.json.encode(value).decode() for value in values)


@contextmanager
def source(path: Path) -> Iterator[BinaryIO]:
    if str(path) == "-":
        yield sys.stdin.buffer
    else:
        with path.open("rb") as file:
            yield file


def write(path: Path | None, content: Iterable[bytes]) -> None:
    """To a new file, or else to standard output."""
    if path is None or str(path) == "-":
        sys.stdout.buffer.writelines(BAR.giving_way(content))
        return
    with new_file(path) as partial, partial.open("wb") as file:
        file.writelines(content)
