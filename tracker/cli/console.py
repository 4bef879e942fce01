"""The shell's input and output: plain in a pipe, styled on a terminal."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Timer
from typing import BinaryIO

import msgspec

from events.chain import Record
from events.refusal import Refusal
from tracker.audit.search import Entry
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


def show(lines: Iterable[Row]) -> None:
    if not sys.stdout.isatty():
        sys.stdout.writelines(f"{each.plain.rstrip()}\n" for each in lines)
        return
    from rich.console import Console
    from rich.text import Text

    console = Console()
    for each in lines:
        console.print(Text.assemble(*((text, _STYLES.get(tone, tone)) for text, tone in each.spans)), soft_wrap=True)


def show_records(records: Iterable[Record]) -> None:
    told = (Entry(record, record.text) for record in records if record.text and record.type != "command")
    show(each for entry in told for each in rows.of_entry(entry))


def show_json(value: object, indent: int = 2) -> None:
    encoded = msgspec.json.encode(value)
    print((msgspec.json.format(encoded, indent=indent) if indent else encoded).decode())


@contextmanager
def source(path: Path) -> Iterator[BinaryIO]:
    if str(path) == "-":
        yield sys.stdin.buffer
    else:
        with path.open("rb") as file:
            yield file


@contextmanager
def target(path: Path | None) -> Iterator[BinaryIO]:
    """A new file, which is there whole or not at all."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        return
    if path.exists():
        raise Refusal(f"{path} already exists. Name a new file, or remove that one first.")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("xb") as file:
            yield file
        partial.rename(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """A bar on a terminal, once the work has taken half a second. Until it is told how far that is, it pulses."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, delay = bar.add_task(label, total=None), Timer(0.5, bar.start)
    delay.start()
    try:
        yield lambda done, total: bar.update(task, completed=done, total=total)
    finally:
        delay.cancel()
        delay.join()
        if bar.live.is_started:
            bar.stop()
