"""What the GM's app and the players' share: the theme, the stylesheet, and following the file."""

from contextlib import suppress
from pathlib import Path
from typing import cast

from platformdirs import user_config_path
from textual.app import App
from textual.dom import DOMNode
from textual.message import Message

from events.refusal import Refusal
from tracker.session import Session

POLL = 0.25
PATIENCE = 0.7
"""Seconds to wait for a locked file before saying so. The screen stands still for that long."""


def _theme_file() -> Path:
    return user_config_path("roundbook", appauthor=False) / "theme"


class Complaining(DOMNode):
    """The file can be locked under any key. A refusal that no handler expects is shown, and the screen goes on."""

    async def _dispatch_message(self, message: Message) -> None:
        try:
            await super()._dispatch_message(message)
        except Refusal as refusal:
            app_of(self).complain(refusal)


class BaseApp(App[None], Complaining):
    CSS_PATH = "roundbook.tcss"
    TITLE = "Roundbook"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        _ = session.fight  # A damaged fight is refused before the screen opens.
        self._stale = False
        self.in_place = True
        """Whether the file that is open is still the one at its path."""
        self.animation_level = "none"
        session.log.set_patience(PATIENCE)
        with suppress(OSError, ValueError):
            if (theme := _theme_file().read_text("utf-8").strip()) in self.available_themes:
                self.theme = theme

    def show(self) -> None:
        """Run until it is quit. An error is left to the caller."""
        self.run()
        if self._exception:
            raise self._exception

    def _fatal_error(self) -> None:
        """Textual would print each frame's variables, and so the GM's secrets, even on the players' screen."""
        self.panic()

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self._remember_theme())
        self.set_interval(POLL, self.follow)

    def _remember_theme(self) -> None:
        with suppress(OSError):
            _theme_file().parent.mkdir(parents=True, exist_ok=True)
            _theme_file().write_text(self.theme, "utf-8")

    def follow(self) -> None:
        """Show what other connections have done. It never waits for their locks: the next poll will do."""
        log = self.session.log
        was_in_place, self.in_place = self.in_place, log.is_in_place
        log.set_patience(0)
        with suppress(Refusal):
            self._stale |= was_in_place != self.in_place or self.session.refresh()
        log.set_patience(PATIENCE)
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

    def complain(self, refusal: Refusal | str) -> None:
        self.notify(str(refusal), severity="error", markup=False, timeout=8)


def app_of(node: DOMNode) -> BaseApp:
    return cast(BaseApp, node.app)
