from contextlib import asynccontextmanager

import pytest
from textual import events

from tracker.tui.app import Roundbook
from tracker.tui.messages import OpenForm


def key_event(key):
    named = {"\n": "enter", "\t": "tab", " ": "space"}.get(key, key)
    return events.Key(named, {"enter": "\r", "tab": "\t"}.get(named, key if len(key) == 1 else None))


class Seat:
    """The GM at the real TUI. It counts the keys pressed."""

    def __init__(self, pilot):
        self.pilot, self.app, self.keys = pilot, pilot.app, 0

    async def press(self, *keys):
        self.keys += len(keys)
        for key in keys:
            await self.pilot.press(key)
        await self.settle()

    async def type(self, line):
        """⏎ is Enter."""
        await self.press(*("enter" if key == "⏎" else key for key in line))

    async def burst(self, *keys):
        """All at once, as a terminal sends a paste that it does not mark."""
        for key in keys:
            self.app.post_message(key_event(key))
        await self.settle()

    async def open_form(self, *arguments, **options):
        self.app.post_message(OpenForm(*arguments, **options))
        await self.settle()

    async def settle(self):
        await self.pilot.pause()
        while self.app.keyboard.busy or any(worker.is_running for worker in self.app.workers):
            await self.pilot.pause(0.01)
        await self.pilot.pause()

    async def sees(self, text):
        """For what comes by itself, after a poll or a pause."""
        for _ in range(200):
            if text in self.screen:
                return
            await self.pilot.pause(0.03)
        pytest.fail(f"{text!r} is not on the screen:\n{self.screen}")

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)


async def paste(gm, text):
    gm.app.post_message(events.Paste(text))
    await gm.settle()


@pytest.fixture
def tui():
    @asynccontextmanager
    async def launch(session, size=(80, 24), app=Roundbook, **options):
        async with app(session, **options).run_test(size=size, notifications=True) as pilot:
            seat = Seat(pilot)
            await seat.settle()
            yield seat

    return launch
