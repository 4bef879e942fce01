"""Shows what a change would do, and stores it once the GM agrees."""

from collections.abc import Callable, Sequence

from events.refusal import Refusal
from tracker.history.amend import Unagreed
from tracker.session import Session
from tracker.tui import jobs
from tracker.tui.base import app_of
from tracker.tui.pager import Key, Pager
from tracker.views.rows import Row, row


class Agreement(Pager):
    """A script or an amendment may hold thousands of commands, so it is stored in the background."""

    def __init__(
        self, title: str, rows: Sequence[Row], store: Callable[[Session], object], stored: Callable[[], object]
    ) -> None:
        super().__init__(title, rows, Key("y", "agree", lambda _: self.try_storing(), closes=False))
        self.store, self.stored = store, stored
        self.storing = False

    def try_storing(self) -> None:
        if not self.storing:
            self.storing = True
            jobs.start(self.lines, self.store, self._done, self._refused, write=True)

    def _done(self, _: object) -> None:
        app_of(self).follow()
        self.notify("Saved.")
        self.dismiss()
        self.stored()

    def _refused(self, refusal: Refusal) -> None:
        self.storing = False
        if isinstance(refusal, Unagreed):
            self.store = lambda session: session.run(refusal.agreed)
            self.rows = [row(Unagreed.HEADING, "accent"), *(row(each, hang=9) for each in refusal.changes)]
            self.lines.show(self.rows)
        else:
            self.lines.show([row(f"✗ Not saved. {refusal}", "bad"), *self.rows])


class Amendment(Agreement):
    """Running it is what finds out the changes."""

    def __init__(self, line: str, stored: Callable[[], object]) -> None:
        super().__init__(line, [], lambda session: session.run(line), stored)

    def on_mount(self) -> None:
        self.try_storing()
