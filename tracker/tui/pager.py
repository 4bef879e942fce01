"""A page of text over the screen, with any keys of its own."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from events.chain import Tip
from events.refusal import Refusal
from tracker.session import Session
from tracker.tui import clipboard, jobs
from tracker.tui.base import ShowsRefusals, app_of
from tracker.tui.lines import Lines
from tracker.views.rows import Row, row


class Key(NamedTuple):
    key: str
    label: str
    act: Callable[[object], object]
    """Called with the value under the cursor."""
    closes: bool = True


class Pager(ModalScreen[None], ShowsRefusals):
    CSS_PATH = "dialogs.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss", "Close"), Binding("c", "copy", "Copy")]

    def __init__(
        self, title: str, rows: Sequence[Row] | Callable[[Session], Sequence[Row]], *keys: Key, cursor: object = None
    ) -> None:
        """Rows that take time to find come from a function, which runs in the background."""
        super().__init__()
        self.heading, self.keys, self.cursor = title, keys, cursor
        self.source = rows if callable(rows) else None
        self.rows: Sequence[Row] = () if callable(rows) else rows
        self.lines = Lines("page")
        self._read_at: Tip | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Text(self.heading)
            dialog.border_subtitle = Text(
                " · ".join([*(f"{key.key} {key.label}" for key in self.keys), "c copy", "esc close"])
            )
            yield self.lines
            yield from self.under_the_text()

    def under_the_text(self) -> ComposeResult:
        yield from ()

    def on_screen_resume(self) -> None:
        """Also when a form that one of its keys opened closes, which may have changed what it shows."""
        tip = app_of(self).session.tip
        if self.source and (self._read_at is None or (self.keys and tip != self._read_at)):
            jobs.start(self.lines, self.source, self._show, lambda refusal: self._show([row(f"✗ {refusal}", "bad")]))
        elif self._read_at is None:
            self._show(self.rows)
        self._read_at = tip

    def _show(self, rows: Sequence[Row]) -> None:
        cursors = (self.lines.value, self.cursor, *(each.value for each in rows))
        self.lines.show(rows, cursor=next((each for each in cursors if each is not None), None))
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
        text = "\n".join(each.plain.rstrip() for each in self.lines.rows)
        clipboard.copy(self.app, text, "This page", "select it with Shift and the mouse")

    def on_paste(self) -> None:
        raise Refusal("A page takes no paste. Esc closes it.")
