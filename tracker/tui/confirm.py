"""Shows what a change would do, and stores it once the GM agrees."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from events.chain import Tip
from events.refusal import Refusal
from tracker.history.amend import PREVIEW_HEADING, Amend
from tracker.session import Session
from tracker.tui import jobs
from tracker.tui.base import app_of
from tracker.tui.pager import Key, Pager
from tracker.views.rows import Row, row


class Agreement(Pager):
    """A script or an amendment may hold thousands of commands, so it is stored in the background."""

    def __init__(self, title: str, rows: Sequence[Row], stored: Callable[[], object]) -> None:
        super().__init__(title, rows, Key("y", "agree", lambda _: self.try_storing(), closes=False))
        self.stored = stored
        self.storing = False

    def store(self, session: Session) -> list[Row] | None:
        """Runs in the background. It may store nothing, and give new rows for the GM to agree to."""
        raise NotImplementedError

    def try_storing(self) -> None:
        if not self.storing:
            self.storing = True
            jobs.start(self.lines, self.store, self._done, self.refused, write=True)

    def _done(self, new_rows: list[Row] | None) -> None:
        if new_rows:
            self.storing, self.rows = False, new_rows
            self.lines.show(new_rows)
            return
        app = app_of(self)
        while not self.is_active:  # The palette was opened over it meanwhile.
            app.pop_screen()
        app.follow()
        self.notify("Saved.", timeout=2)
        self.dismiss()
        self.stored()

    def refused(self, refusal: Refusal) -> None:
        self.storing = False
        self.app.clear_notifications()
        self.lines.show([row(f"✗ Not saved. {refusal}", "bad"), *self.rows])


class Script(Agreement):
    def __init__(self, lines: Sequence[str], script: str, meant_for: int) -> None:
        super().__init__("Pasted commands", [row(line.expandtabs(4)) for line in lines], lambda: None)
        self.script, self.meant_for = script, meant_for

    def store(self, session: Session) -> None:
        session.play(self.script, self.meant_for)


class Amendment(Agreement):
    """If play has gone on since the changes were shown, they are shown afresh instead of being stored."""

    def __init__(self, amend: Amend, line: str, stored: Callable[[], object]) -> None:
        super().__init__(line, [], stored)
        self.amend = amend
        self.line = line if amend.yes else amend.agreed_line
        self.shown_at: Tip | None = None

    def on_mount(self) -> None:
        self.try_storing()

    def store(self, session: Session) -> list[Row] | None:
        if self.amend.yes or self.shown_at == session.tip:
            with session.writer.transaction():
                if self.amend.yes or self.shown_at == session.tip:  # Again, now that no other terminal can write.
                    session.execute(replace(self.amend, yes=True), self.line)
                    return None
        preview = self.amend.work_out(session.writer, self.line)
        again = [row("Play has gone on meanwhile, so look again.", "warn")] if self.shown_at else []
        self.shown_at = preview.tip
        return [*again, row(PREVIEW_HEADING, "accent"), *(row(each, hang=9) for each in preview.changes)]
