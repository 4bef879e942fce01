"""Shows what a change would do, and stores it once the GM agrees."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Input

from events.refusal import Refusal
from tracker.history.amend.command import PREVIEW_HEADING, Amend, AmendPreview
from tracker.history.amend.new_history import ProgramRoll
from tracker.session import Session
from tracker.tui import jobs
from tracker.tui.base import app_of
from tracker.tui.pager import Key, Pager
from tracker.views.rows import Row, row


def _change_rows(changes: Sequence[str]) -> list[Row]:
    return [row(each, hang=9) for each in changes]


class Agreement(Pager):
    """A script or an amendment may hold thousands of commands, so it is stored in the background."""

    def __init__(self, title: str, rows: Sequence[Row], stored: Callable[[], object], *keys: Key) -> None:
        """`keys` take the place of y."""
        super().__init__(title, rows, *keys or [Key("y", "agree", lambda _: self.try_storing(), closes=False)])
        self.stored = stored
        self.busy = False

    def store(self, session: Session) -> bool:
        """Runs in the background. Says whether it has stored anything."""
        raise NotImplementedError

    def shows_in_the_log(self) -> bool:
        return False

    def not_stored(self) -> None:
        """What was shown no longer holds, so `store` has stored nothing."""

    def try_storing(self) -> None:
        def store(session: Session) -> list[str] | None:
            return session.writer.remarks if self.store(session) else None

        if not self.busy:
            self.busy = True
            jobs.start(self.lines, store, self._done, self.refused, write=True)

    def _done(self, remarks: list[str] | None) -> None:
        if remarks is None:
            self.not_stored()
            return
        app = app_of(self)
        while not self.is_active:  # The palette was opened over it meanwhile.
            app.pop_screen()
        app.follow()
        if not self.shows_in_the_log():  # A notice would cover it.
            self.notify("Saved.", timeout=2)
        self.dismiss()
        self.stored()
        if remarks:
            app.push_screen(Pager("Saved", _change_rows(remarks)))

    def refused(self, refusal: Refusal) -> None:
        self.busy = False
        self.app.clear_notifications()
        self.lines.show([row(f"✗ Not saved. {refusal}", "bad"), *self.rows])


class Script(Agreement):
    def __init__(self, lines: Sequence[str], script: str, expected_fight: int) -> None:
        super().__init__("Pasted commands", [row(line.expandtabs(4)) for line in lines], lambda: None)
        self.script, self.expected_fight = script, expected_fight

    def store(self, session: Session) -> bool:
        session.play(self.script, self.expected_fight)
        return True


class _Faces(Input):
    def on_key(self, event: events.Key) -> None:
        if event.key == "y":  # It still agrees to the page.
            event.prevent_default()


class Amendment(Agreement):
    """It asks for each roll that the amendment makes owed. If play has gone on, it shows the changes afresh."""

    def __init__(self, amend: Amend, line: str, stored: Callable[[], object]) -> None:
        super().__init__(line, [], stored)
        self.amend = amend
        self.line = line if amend.yes else amend.agreed_line
        self.preview: AmendPreview | None = None
        self.faces = _Faces(compact=True, classes="answer")
        self.faces.display = False

    def under_the_text(self) -> ComposeResult:
        yield self.faces

    def on_mount(self) -> None:
        self.app.clear_notifications()  # They would cover what has to be read.
        if self.amend.yes:
            self.try_storing()
        else:
            self._look_ahead(self.amend)

    def _look_ahead(self, amend: Amend, *above: Row) -> None:
        def show(preview: AmendPreview) -> None:
            self.amend, self.line, self.preview, self.busy = amend, amend.agreed_line, preview, False
            self.rows = [*above, row(PREVIEW_HEADING, "accent"), *_change_rows(preview.changes)]
            self.lines.show(self.rows)
            self._ask_for(preview.next_roll)

        self.busy = True
        jobs.start(self.lines, lambda session: amend.look_ahead(session.writer), show, self.refused)

    def _ask_for(self, roll: ProgramRoll | None) -> None:
        self.faces.display, self.faces.value = roll is not None, ""
        if roll:
            self.faces.border_title = Text(f"{roll}: {roll.dice}")
            self.faces.placeholder = "The table's faces or total=N. Enter alone leaves it to the program."
        (self.faces if roll else self.lines).focus()

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        submitted.stop()
        if self.busy or not (self.preview and self.preview.next_roll):
            return
        if faces := submitted.value.strip():
            self._look_ahead(self.amend.with_roll(self.preview.next_roll, faces))
        else:
            self._ask_for(None)

    def try_storing(self) -> None:
        if self.faces.display and self.faces.value.strip():
            raise Refusal("Press Enter to use those faces first, or clear them.")
        super().try_storing()

    def store(self, session: Session) -> bool:
        with session.writer.transaction():
            is_as_shown = self.amend.yes or bool(self.preview and self.preview.tip == session.tip)
            if is_as_shown:
                session.execute(replace(self.amend, yes=True), self.line)
        return is_as_shown

    def not_stored(self) -> None:
        warning = [row("Play has gone on meanwhile, so look again.", "warn")] if self.preview else []
        self._look_ahead(self.amend, *warning)
