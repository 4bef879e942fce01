"""Shows how a player's pasted post was read, before it is used."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label

from tracker.fight.posts import Reading
from tracker.language.completion import complete
from tracker.tui.dialog import CommandDialog
from tracker.tui.lines import Lines
from tracker.tui.prompt import Completing
from tracker.views.rows import Row, row


class PasteScreen(CommandDialog):
    def __init__(self, post: str, reading: Reading, used: Callable[[], None]) -> None:
        super().__init__()
        self.pasted, self.reading, self.used = post, reading, used
        self.questions, self.proposed = reading.all_questions, reading.line
        self.asked = False
        session = self.session
        self.command = Completing(
            lambda typed: complete(typed, session.verbs, session.parse_context()), self.proposed, cycles=True
        )

    def compose(self) -> ComposeResult:
        page = Lines("post", focusable=False)
        reading = [
            row(f"Read as: {self.reading.shown or 'nothing'}", "accent"),
            *(row(f"? {each}", "warn") for each in self.questions),
        ]
        page.show([*reading, row(""), *(row(f"│ {line.expandtabs(4)}", "dim") for line in self.pasted.split("\n"))])
        with self.frame("Pasted post") as dialog:
            dialog.border_subtitle = Text("enter use it · type to correct it · esc cancel")
            yield page
            yield Horizontal(Label(">"), self.command, classes="line")
            yield self.outcome

    def on_mount(self) -> None:
        # Names go straight after the verb and any poster, so that is where typing should start.
        at = len(self.proposed) - len(self.reading.options) - bool(self.reading.options)
        self.command.focus()
        self.command.call_later(setattr, self.command, "cursor_position", at if self.questions else len(self.proposed))

    def _say(self, *rows: Row) -> None:
        self.outcome.show(rows)

    def line(self) -> str:
        return self.command.value

    def action_submit(self) -> None:
        if self.questions and self.line() == self.proposed and not self.asked:
            self.asked = True
            self._say(row("? Answer by correcting the command, or press Enter again to use it as it stands.", "warn"))
        else:
            super().action_submit()

    def stored(self) -> None:
        self.used()
        super().stored()
