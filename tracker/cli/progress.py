"""A bar on standard error, for any work that turns out to take time."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import TypeVar

T = TypeVar("T")

_AFTER = 0.4
_EVERY = 0.1


class Bar:
    """The work only notes how far it is. A thread draws that, and pulses until it has been told."""

    def __init__(self) -> None:
        self._done, self._total = 0, 0
        self._finished = Event()
        self._drawing: Thread | None = None

    def __call__(self, done: int, total: int) -> None:
        self._done, self._total = done, total

    @contextmanager
    def shown(self, doing: str) -> Iterator[None]:
        self._finished.clear()
        if sys.stderr.isatty():
            self._drawing = Thread(target=self._draw, args=(doing,))
            self._drawing.start()
        try:
            yield
        finally:
            self.finish()

    def _draw(self, doing: str) -> None:
        if self._finished.wait(_AFTER):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

        columns = (doing, BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
            task = progress.add_task(doing, total=None)
            while not self._finished.wait(_EVERY):
                progress.update(task, completed=self._done, total=self._total or None)

    def finish(self) -> None:
        self._finished.set()
        if self._drawing:
            self._drawing.join()
            self._drawing = None

    def giving_way(self, output: Iterable[T]) -> Iterator[T]:
        """The bar ends at the first of this output, which may reach the same terminal, unless it goes to a file."""
        shares_terminal = self._drawing and not stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
        for each in output:
            if shares_terminal:
                self.finish()
            yield each


BAR = Bar()
"""A process has one terminal."""
