"""Times programs from outside, in a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

ROUNDBOOK = str(Path(sys.executable).with_name("roundbook"))
EMPTY_APP = """
import sqlmodel
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("saved")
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
        self.table.add_columns("saved", "name", "body", "hp")
        self.table.add_rows([(n, f"Thug {n}", 5, 9) for n in range(60)])
    def on_key(self):
        self.presses += 1
        self.table.update_cell_at((3, 2), self.presses)
Table().run()
"""
QUIET = 0.08


class Terminal:
    def __init__(self, process, screen):
        self.process, self.screen = process, screen

    def wait_for(self, text):
        seen = b""
        while text not in seen:
            if not select.select([self.screen], [], [], 30)[0]:
                raise TimeoutError(seen[-500:])
            seen += os.read(self.screen, 65536)

    def settle(self, patience=QUIET):
        """When the last byte of this repaint came."""
        last = None
        while select.select([self.screen], [], [], QUIET if last else patience)[0]:
            os.read(self.screen, 65536)
            last = perf_counter()
        return last

    def press(self, key):
        self.settle(0.15)
        started = perf_counter()
        os.write(self.screen, key)
        return self.settle(10) - started

    @property
    def megabytes(self):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024


@contextmanager
def launched(*command, ready=b"saved"):
    """Gives the terminal, and how long the first screen took."""
    screen, keyboard = pty.openpty()
    fcntl.ioctl(keyboard, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    started = perf_counter()
    with subprocess.Popen(
        command, stdin=keyboard, stdout=keyboard, stderr=keyboard, env=os.environ | {"TERM": "xterm-256color"}
    ) as process:
        try:
            terminal = Terminal(process, screen)
            terminal.wait_for(ready)
            yield terminal, perf_counter() - started
        finally:
            process.kill()
            os.close(screen)
            os.close(keyboard)


def launch(*command):
    with launched(*command) as (terminal, seconds):
        return seconds, terminal.megabytes


_MEASURED = """
import atexit, re, sys
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr))
from tracker.cli.main import main
main()
"""


def run(*arguments):
    """Seconds and peak megabytes of a subcommand."""
    started = perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _MEASURED, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
    )
    return perf_counter() - started, int(done.stderr.split()[-1]) / 1024
