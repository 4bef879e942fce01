"""What the GM's app and the players' share: the theme, the stylesheet, and following the file."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_config_path
from textual.app import App
from textual.dom import DOMNode
from textual.widget import Widget
from textual.worker import get_current_worker

from events.refusal import Refusal
from events.store.log import Log
from tracker.session import Session

T = TypeVar("T")

POLL = 0.25
BUSY_AFTER = 0.2
"""Quicker work shows no spinner, which would only flicker."""
PATIENCE = 0.7
"""Seconds to wait for a locked file before saying so. The screen stands still for that long."""


def _theme_file() -> Path:
    return user_config_path("roundbook", appauthor=False) / "theme"


class BaseApp(App[None]):
    CSS_PATH = "roundbook.tcss"
    TITLE = "Roundbook"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        _ = session.fight  # A damaged fight is refused before the screen opens.
        self._stale = False
        self.animation_level = "none"
        session.log.set_patience(PATIENCE)
        with suppress(OSError, ValueError):
            if (theme := _theme_file().read_text("utf-8").strip()) in self.available_themes:
                self.theme = theme

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self._remember_theme())
        self.set_interval(POLL, self._poll)

    def _remember_theme(self) -> None:
        with suppress(OSError):
            _theme_file().parent.mkdir(parents=True, exist_ok=True)
            _theme_file().write_text(self.theme, "utf-8")

    def _poll(self) -> None:
        """Never waits for another terminal's lock: the next poll will do."""
        self.session.log.set_patience(0)
        with suppress(Refusal):
            self._stale |= self.session.refresh()
        self.session.log.set_patience(PATIENCE)
        if self._stale:
            self.catch_up()

    def catch_up(self) -> None:
        """Show the file as it now is. If it cannot be read just now, the next poll tries again."""
        self._stale = True
        with suppress(Refusal):
            self.redraw()
            self._stale = False

    def redraw(self) -> None:
        raise NotImplementedError

    def complain(self, refusal: Refusal) -> None:
        self.notify(str(refusal), severity="error", markup=False, timeout=8)

    def background(
        self, work: Callable[[Session], T], done: Callable[[T], Any], busy: Widget | None = None, *, write: bool = False
    ) -> None:
        """Run slow work on a connection of its own. A later call for the same widget supersedes it."""

        finished = False

        def finish(then: Callable[[], Any]) -> None:
            nonlocal finished
            finished = True
            if busy:
                busy.set_loading(False)
            then()

        def run() -> None:
            try:
                with Log(self.session.log.path, "change" if write else "read") as log:
                    then = partial(done, work(Session(log)))
            except Refusal as refusal:
                then = partial(self.complain, refusal)
            if not get_current_worker().is_cancelled:
                self.call_from_thread(finish, then)

        def show_busy(widget: Widget) -> None:
            if not (finished or worker.is_cancelled):
                widget.set_loading(True)

        worker = (busy or self).run_worker(run, thread=True, exclusive=busy is not None, group="background")
        if busy:
            busy.set_timer(BUSY_AFTER, partial(show_busy, busy))


def app_of(node: DOMNode) -> BaseApp:
    return cast(BaseApp, node.app)
