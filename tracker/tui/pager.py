"""A page of text over the screen, with any keys of its own."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from tracker.session import Session
from tracker.tui.base import app_of
from tracker.tui.lines import Lines
from tracker.views.rows import Row


class Key(NamedTuple):
    key: str
    label: str
    act: Callable[[object], object]
    """Called with the value under the cursor."""
    closes: bool = True


class Pager(ModalScreen[None]):
    CSS_PATH = "dialogs.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss", "Close"), Binding("c", "copy", "Copy")]

    def __init__(
        self,
        title: str,
        rows: Sequence[Row] | Callable[[Session], Sequence[Row]],
        *keys: Key,
        cursor: object = None,
        write: bool = False,
    ) -> None:
        """Rows that take time to find come from a function, which runs in the background."""
        super().__init__()
        self.heading = title
        self.source = rows
        self.keys = keys
        self.cursor = cursor
        self.write = write
        self.lines = Lines("page")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Text(self.heading)
            dialog.border_subtitle = Text(
                " · ".join([*(f"{key.key} {key.label}" for key in self.keys), "c copy", "esc close"])
            )
            yield self.lines

    def on_screen_resume(self) -> None:
        """Also when a form above it closes, which may have changed what it shows."""
        if callable(self.source):
            app_of(self).background(self.source, self._show, self.lines, write=self.write)
        else:
            self._show(self.source)

    def _show(self, rows: Sequence[Row]) -> None:
        first = next((row.value for row in rows if row.value is not None), None)
        self.lines.show(
            rows, cursor=next((each for each in (self.lines.value, self.cursor, first) if each is not None), None)
        )
        self.lines.focus()

    def _press(self, pressed: str) -> None:
        for key in self.keys:
            if key.key == pressed:
                if key.closes:
                    self.dismiss()
                key.act(self.lines.value)

    def on_key(self, event: events.Key) -> None:
        if event.key != "enter":
            self._press(event.key)

    def on_lines_chosen(self) -> None:
        self._press("enter")

    def action_copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(row.plain.rstrip() for row in self.lines.rows))
        self.notify("Copied as text.")
