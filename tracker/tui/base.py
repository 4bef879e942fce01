"""What the GM's app and the players' share: the theme, the stylesheet, and following the file."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import cast

from platformdirs import user_config_path
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.message import Message
from textual.widgets import Footer

from events.refusal import Refusal
from events.store.faults import Locked
from tracker.session import Session
from tracker.tui.keyboard import Keyboard

import_module("events.store.search")  # It loads SQLModel, which no key should have to wait for.

POLL = 0.25
BUSY_TIMEOUT = 0.7
"""Seconds to wait for a locked file before saying so. The screen stands still for that long."""


def _theme_file() -> Path:
    return user_config_path("roundbook", appauthor=False) / "theme"


class ShowsRefusals(DOMNode):
    """The file can be locked under any key. A refusal that no handler expects is shown, and the screen goes on."""

    async def _dispatch_message(self, message: Message) -> None:
        """Textual has no public hook between a handler's error and the end of the app."""
        try:
            await super()._dispatch_message(message)
        except Refusal as refusal:
            app_of(self).show_refusal(refusal)


class BaseApp(App[None], ShowsRefusals):
    CSS_PATH = "roundbook.tcss"
    TITLE = "Roundbook"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        _ = session.fight  # A damaged fight is refused before the screen opens.
        self.trouble = ""
        """Why what is shown may no longer be what is saved."""
        self._drawn = (session.tip, self.trouble)
        self.keyboard = Keyboard(self, super().on_event)
        self.animation_level = "none"
        session.log.set_busy_timeout(BUSY_TIMEOUT)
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

    async def on_event(self, event: events.Event) -> None:
        is_new_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if is_new_input:
            self.before_input()
        if is_new_input and isinstance(event, events.Key | events.Paste):
            self.keyboard.take(event)
        else:
            await super().on_event(event)

    def get_key_display(self, binding: Binding) -> str:
        """F1 and ^Z, as they are printed on keys and in the manual."""
        key = super().get_key_display(binding)
        return key.title() if len(key) > 1 else key

    def before_input(self) -> None:
        """Called as each key, paste or click arrives."""

    def _remember_theme(self) -> None:
        with suppress(OSError):
            _theme_file().parent.mkdir(parents=True, exist_ok=True)
            _theme_file().write_text(self.theme, "utf-8")

    def follow(self) -> None:
        """Show the file as it now is. It never waits for another connection's lock: the next poll will do."""
        log = self.session.log
        log.set_busy_timeout(0)
        with suppress(Locked):
            self.trouble = self._look()
            self.redraw_if_new()
        log.set_busy_timeout(BUSY_TIMEOUT)

    def _look(self) -> str:
        try:
            self.session.writer.refresh()
        except Locked:
            raise
        except Refusal:
            return "✗ the file is damaged, or overwritten"
        return "" if self.session.log.is_in_place else "✗ the file is gone: type backup"

    def redraw_if_new(self) -> None:
        """Draw what the session now holds, if that is new. If it cannot be read, the next poll tries again."""
        if self._drawn != (now := (self.session.tip, self.trouble)):
            with suppress(Refusal):
                self.redraw()
                self._drawn = now

    def redraw(self) -> None:
        raise NotImplementedError

    def show_refusal(self, refusal: Refusal) -> None:
        self.notify(str(refusal), severity="error", markup=False, timeout=8)


def key_bar() -> Footer:
    return Footer(compact=True, show_command_palette=False)


def app_of(node: DOMNode) -> BaseApp:
    return cast(BaseApp, node.app)
