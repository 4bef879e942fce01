"""Launching and repainting, against plain Textual apps."""

import shutil
import sys
from time import perf_counter

from events.store.log import Log
from tests import terminal
from tests.benchmark.measure import in_turn, launch, report, subcommand
from tests.platforms import ROUNDBOOK
from tests.table import Table

EMPTY_APP = """
import sqlmodel
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("Enter")
    def on_key(self, key): self.query_one(Static).update(key.character)
Empty().run()
"""
TABLE_APP = """
from textual.app import App
from textual.widgets import DataTable
class Table(App):
    presses = 0
    def compose(self): yield DataTable()
    def on_mount(self):
        self.table = self.query_one(DataTable)
        self.table.add_columns("Enter", "name", "body", "hp")
        self.table.add_rows([(n, f"Thug {n}", 5, 9) for n in range(60)])
    def on_key(self):
        self.presses += 1
        self.table.update_cell_at((3, 2), self.presses)
Table().run()
"""


def _to_first_key(*command):
    started = perf_counter()
    with terminal.launched(*command) as screen:
        screen.send(b"@", until=b"@")
        return perf_counter() - started


def launching(files, scratch):
    ours, empty = (*ROUNDBOOK, "-c", files(0)), (sys.executable, "-c", EMPTY_APP)
    report("Launch / an empty app", "≤ 1.5", *in_turn(lambda: launch(*ours)[0], lambda: launch(*empty)[0], 15))
    typed = in_turn(lambda: _to_first_key(*ours), lambda: _to_first_key(*empty), 15)
    report("Launch, and a first key shown / the same", "≤ 1.5", *typed)
    report("`--help` / an empty app", "≤ 0.4", *in_turn(lambda: subcommand("--help")[0], lambda: launch(*empty)[0], 9))


def repainting(files, scratch):
    crowd = shutil.copy(files(0, size=60, last_fight=1500), scratch / "crowd.db")
    with Log(crowd, "write") as log:
        Table(log)("roll\n" * bool(Table(log).owed) + "next round\nroll")
    with (
        terminal.launched(sys.executable, "-c", TABLE_APP) as plain,
        terminal.launched(*ROUNDBOOK, "-c", crowd) as ours,
    ):
        for work, before, key in (
            ("End a turn among 60, saved", (), b"\r"),
            ("Type a letter", (b"note ",), b"x"),
            ("Move the cursor", (b"\x15\t\x1b[H",), b"\x1b[B"),
            ("Replay step forward", (b"\x1bOR", b"\r"), b"\x1b[C"),
            ("Replay step back", (), b"\x1b[D"),
        ):
            for keys in before:
                ours.press(keys)
                ours.settle(0.5)
            times = in_turn(lambda key=key: ours.press(key), lambda: plain.press(b"x"), 21)
            report(f"{work} / one cell", "≤ 2", *times)
