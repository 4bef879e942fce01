"""A dialog that builds one command, and shows what it would do."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from events.refusal import Refusal
from tracker.tui.base import ShowsRefusals, app_of
from tracker.tui.lines import Lines
from tracker.tui.messages import OpenPage, Submit
from tracker.tui.prompt import Completing
from tracker.views import preview
from tracker.views.rows import Row, row


class CommandDialog(ModalScreen[None], ShowsRefusals):
    """Builds one command. Enter runs it, and a refusal keeps the dialog open."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Cancel"),
        Binding("f8", "odds", "Odds"),
        Binding("up", "app.focus_previous", show=False, priority=True),
        Binding("down", "app.focus_next", show=False, priority=True),
    ]
    CSS_PATH = "dialogs.tcss"
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.session = app_of(self).session
        self.outcome = Lines("outcome", focusable=False)
        self._refused: str | None = None

    def line(self) -> str:
        raise NotImplementedError

    def frame(self, title: str) -> Vertical:
        dialog = Vertical(classes="dialog")
        dialog.border_title = Text(title)
        dialog.border_subtitle = Text("enter run · tab next · space tick · F8 odds · esc cancel")
        return dialog

    def check(self) -> None:
        """Refuse what the dialog can tell is unfinished."""

    def preview(self) -> None:
        if self.line() == self._refused:  # The reason stays in view until the line changes.
            return
        self._refused = None
        try:
            self.check()
            seen = preview.preview_of(self.session, self.line())
            said = [row(f"→ {line}", "good") for line in seen.said]
        except Refusal as refusal:
            said = [row(str(refusal), "dim")]
        choices = self.focused.completions().options if isinstance(self.focused, Completing) else []
        self._say(*([row(f"choices: {'  '.join(choices)}", "dim", hang=None)] if len(choices) > 1 else []), *said)

    def _say(self, *rows: Row) -> None:
        self.outcome.show([row(f"> {self.line()}", "strong"), *rows])

    def on_key(self, event: events.Key) -> None:
        """Before a tick box can take Enter for itself."""
        if event.key == "enter":
            event.stop()
            self.action_submit()

    def on_input_changed(self) -> None:
        self.preview()

    def on_checkbox_changed(self) -> None:
        self.preview()

    def on_descendant_focus(self) -> None:
        self.preview()

    def action_odds(self) -> None:
        self.post_message(OpenPage("odds", self.line()))

    def action_submit(self) -> None:
        try:
            self.check()
        except Refusal as refusal:
            self.refused(refusal)
        else:
            self.post_message(Submit(self.line(), self.stored, self.refused))

    def refused(self, refusal: Refusal) -> None:
        self._refused = self.line()
        self._say(row(f"✗ Not saved. {refusal}", "bad"))

    def stored(self) -> None:
        if self.is_active:
            self.dismiss()
