"""An input that completes, and the prompt that also remembers."""

from collections.abc import Callable
from functools import partial
from os.path import commonprefix
from typing import Self

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Input

from events.refusal import Refusal
from tracker import limits, prose
from tracker.language.completion import Completions
from tracker.prose import when
from tracker.tui.base import ShowsRefusals


class Completing(Input, ShowsRefusals):
    """Tab completes the word, and then goes through the choices. With nothing to complete, it moves on."""

    _was_displayed = True

    def __init__(
        self, complete: Callable[[str], Completions], value: str = "", placeholder: str = "", *, cycles: bool = False
    ) -> None:
        super().__init__(value, placeholder, compact=True, select_on_focus=not cycles)
        self.set_reactive(Input.cursor_blink, False)
        self._complete = complete
        self._cycles = cycles
        self._cycle: list[str] = []

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """Its size never follows its text. Laying the screen out for each letter would cost a second frame."""
        comes_or_goes, self._was_displayed = self.display != self._was_displayed, self.display
        return super().refresh(*regions, repaint=repaint, layout=comes_or_goes, recompose=recompose)

    def completions(self) -> Completions:
        try:
            return self._complete(self.value)
        except Refusal:
            return Completions(self.value, [])

    def put(self, value: str) -> None:
        self.value = value
        self.cursor_position = len(value)

    def replace(self, text_: str, start: int, end: int) -> None:
        """Whatever is typed or pasted is drawn at once, so it must not hold anything that drives the terminal."""
        limits.within(len(self.value) - abs(end - start) + len(text_), limits.LINE, "characters in a line")
        super().replace(prose.UNSAFE.sub("\ufffd", text_).replace("\t", " "), start, end)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()  # Textual's own would keep only the first line.
        self.take_paste(event.text)

    def take_paste(self, pasted: str) -> None:
        self.replace(" ".join(pasted.splitlines()), *self.selection)

    def keys(self) -> dict[str, Callable[[], object]]:
        return {"tab": self.complete_word}

    def on_key(self, event: events.Key) -> None:
        if act := self.keys().get(event.key):
            event.stop()
            event.prevent_default()
            act()

    def complete_word(self) -> None:
        if self.value in self._cycle:
            self.put(self._cycle[(self._cycle.index(self.value) + 1) % len(self._cycle)])
            return
        stem, options = self.completions() if self.value else ("", [])
        lines = [stem + option for option in options]
        if len(lines) > 1 and self._cycles:
            shared = commonprefix(lines)  # noqa: RUF071 - these are no paths.
            self._cycle = [] if len(shared) > len(self.value) else lines
            self.put(lines[0] if self._cycle else shared)
        elif lines and self._cycles:
            self.put(lines[0] + when(not lines[0].endswith("="), " "))
        else:
            self.put(lines[0] if len(lines) == 1 else self.value)
            self.screen.focus_next()


class Prompt(Completing):
    class Pasted(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(
        self,
        complete: Callable[[str], Completions],
        past: Callable[[], list[str]],
        is_post: Callable[[str], bool],
    ) -> None:
        super().__init__(complete, cycles=True)
        self._past = past
        self._is_post = is_post
        self._recalled: list[str] = []
        self._at = 0

    def keys(self) -> dict[str, Callable[[], object]]:
        recall = {"up": partial(self._recall, -1), "down": partial(self._recall, 1)}
        return super().keys() | recall | {"escape": self.forget}

    def _recall(self, by: int) -> None:
        if self.value not in self._recalled[self._at : self._at + 1]:
            self._recalled = [*self._past(), self.value]
            self._at = len(self._recalled) - 1
        self._at = max(0, min(self._at + by, len(self._recalled) - 1))
        self.put(self._recalled[self._at])

    def forget(self) -> None:
        self._recalled, self._cycle = [], []
        self.put("")

    def take_paste(self, pasted: str) -> None:
        whole = pasted.replace("\r\n", "\n").replace("\r", "\n").strip()
        if "\n" in whole or self._is_post(whole):
            self.post_message(self.Pasted(whole))
        else:
            super().take_paste(pasted)
