"""Runs a program in a real pseudo-terminal."""

import os
import re
import select
import subprocess
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

QUIET = 0.08


class Terminal:
    def __init__(self, process, screen):
        self.process, self.screen = process, screen

    def send(self, keys, until, patience=20):
        """Waits for the screen to show that, and gives what was drawn just before it."""
        seen = b""
        os.write(self.screen, keys)
        while until not in seen:
            if not select.select([self.screen], [], [], patience)[0]:
                raise TimeoutError(seen[-500:])
            seen = seen[-500:] + os.read(self.screen, 65536)
        return seen.partition(until)[0]

    def settle(self, patience=QUIET):
        """When the last byte of this repaint came."""
        last = None
        while select.select([self.screen], [], [], QUIET if last else patience)[0]:
            os.read(self.screen, 65536)
            last = perf_counter()
        return last

    def press(self, key):
        """Gives how long it took to the last byte of its repaint."""
        self.settle(0.15)
        started = perf_counter()
        os.write(self.screen, key)
        return self.settle(10) - started

    @property
    def megabytes(self):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024


@contextmanager
def launched(*command, ready=b"Enter"):
    """At 80x24, once it shows `ready`. In Roundbook that is under the prompt, where the fight has been drawn."""
    import termios  # Only Unix has it.

    screen, keyboard = os.openpty()
    termios.tcsetwinsize(keyboard, (24, 80))
    with subprocess.Popen(
        command, stdin=keyboard, stdout=keyboard, stderr=keyboard, env=os.environ | {"TERM": "xterm-256color"}
    ) as process:
        try:
            terminal = Terminal(process, screen)
            terminal.send(b"", until=ready)
            yield terminal
        finally:
            process.kill()
            os.close(screen)
            os.close(keyboard)
