"""Hands keys to the app one at a time, and tells a paste from typing.

Some terminals, such as the console of Windows 10, send a paste as plain keys. Each of its lines would run as a command.
"""

import asyncio
import re
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.widgets import Input

KeyOrPaste = events.Key | events.Paste

_FIRST_WAIT = 0.005
"""Seconds that a lone key waits for more of its burst. All typing is that much later."""
_BURST_GAP = 0.025
"""Keys that follow each other more closely than this are one burst."""
_PASTE_GAP = 0.15
"""Once a burst is known to be a paste, its pieces may come this far apart."""
_LONGEST_HANDLING = 2
"""Seconds after which the next key goes on anyway, in case a widget has closed without answering."""
_WHITESPACE_KEYS = {"enter": "\r", "ctrl+j": "\n", "tab": "\t"}


def _character(event: KeyOrPaste) -> str:
    """What the key would put in a text, if anything."""
    if not isinstance(event, events.Key):
        return ""
    character = event.character or ""
    is_control = character < " " or character == "\x7f"
    return _WHITESPACE_KEYS.get(event.key, "" if is_control else character)


def _is_letter(event: KeyOrPaste) -> bool:
    return isinstance(event, events.Key) and event.is_printable


def _as_paste(burst: list[KeyOrPaste]) -> events.Paste | None:
    """Keys that go on past an Enter are a paste, unless they hold no text at all."""
    text = re.sub(r"\r\n?", "\n", "".join(map(_character, burst)))
    return events.Paste(text) if "\n" in text[:-1] and text.strip() else None


class Keyboard:
    """Textual sends each key to whatever has the focus as it arrives, though an earlier key may yet close that."""

    def __init__(self, app: App[None], deliver: Callable[[KeyOrPaste], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._waiting: deque[KeyOrPaste] = deque()
        self.busy = False

    def take(self, event: KeyOrPaste) -> None:
        self._waiting.append(event)
        if not self.busy:
            self.busy = True
            self._app.run_worker(self._deliver_all(), group="keyboard")

    async def _deliver_all(self) -> None:
        while self._waiting:
            burst = await self._next_burst()
            paste = _as_paste(burst)
            to_deliver = deque([paste] if paste else burst)
            while to_deliver:
                if _is_letter(to_deliver[0]) and isinstance(self._app.focused, Input):
                    await self._type_letters(to_deliver)
                else:
                    self._app.call_later(self._deliver, to_deliver.popleft())
                    await self._until_handled()
        self.busy = False

    async def _type_letters(self, keys: deque[KeyOrPaste]) -> None:
        """Letters that go into a field move no focus. They are drawn in one frame, with the preview that they cause."""
        with self._app.batch_update():
            while keys and _is_letter(keys[0]):
                self._app.call_later(self._deliver, keys.popleft())
            await self._until_handled()
        for node in self._focus_path():
            node.check_idle()  # Nothing else prompts the screen to draw what was held back.

    async def _next_burst(self) -> list[KeyOrPaste]:
        burst = [self._waiting.popleft()]
        if not _character(burst[0]):
            return burst
        gap = _BURST_GAP
        while True:
            if not self._waiting:
                gap = _PASTE_GAP if _as_paste(burst) else _BURST_GAP
                # On Windows, asyncio may end a sleep this short at once.
                await asyncio.to_thread(time.sleep, gap if len(burst) > 1 else _FIRST_WAIT)
            if not (self._waiting and _character(self._waiting[0]) and self._waiting[0].time - burst[-1].time < gap):
                return burst
            burst.append(self._waiting.popleft())

    async def _until_handled(self) -> None:
        """A key, and each message that it causes, rises from the focused widget to the app. This follows them up."""
        await _emptied(self._app)
        for _ in range(10):  # Background work may keep the queues from ever being empty.
            path = self._focus_path()
            for node in path:
                await _emptied(node)
            if path == self._focus_path() and not any(node.message_queue_size for node in path):
                return

    def _focus_path(self) -> list[MessagePump]:
        if not self._app.screen_stack:  # It is quitting.
            return []
        return list((self._app.focused or self._app.screen).ancestors_with_self)


async def _emptied(node: MessagePump) -> None:
    """Returns when it has handled the messages that it has now."""
    reached = asyncio.Event()
    if node.call_later(reached.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), _LONGEST_HANDLING)
