"""Shows what a change would do, and stores it once the GM agrees."""

from collections.abc import Callable, Sequence

from events.chain import Tip
from events.refusal import Refusal
from tracker.history.amend import Unagreed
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

    def store(self, session: Session) -> object:
        raise NotImplementedError

    def try_storing(self) -> None:
        if not self.storing:
            self.storing = True
            jobs.start(self.lines, self.store, self._done, self.refused, write=True)

    def _done(self, _: object) -> None:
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
    def __init__(self, lines: Sequence[str], script: str) -> None:
        super().__init__("Pasted commands", [row(line.expandtabs(4)) for line in lines], lambda: None)
        self.script = script

    def store(self, session: Session) -> object:
        return session.play(self.script)


class Amendment(Agreement):
    """Running it is what finds out the changes. If play has gone on since they were shown, it shows them afresh."""

    def __init__(self, line: str, stored: Callable[[], object]) -> None:
        super().__init__(line, [], stored)
        self.line = line
        self.agreed: dict[Tip, str] = {}

    def on_mount(self) -> None:
        self.try_storing()

    def store(self, session: Session) -> object:
        try:
            return session.store(lambda: session.carry_out(self.agreed.get(session.tip, self.line)))
        except Unagreed as unagreed:
            again = [row("Play has gone on meanwhile, so look again.", "warn")] if self.agreed else []
            self.rows = [*again, row(Unagreed.HEADING, "accent"), *(row(each, hang=9) for each in unagreed.changes)]
            self.agreed = {session.tip: unagreed.agreed}
            raise

    def refused(self, refusal: Refusal) -> None:
        super().refused(refusal)
        if isinstance(refusal, Unagreed):
            self.lines.show(self.rows)
