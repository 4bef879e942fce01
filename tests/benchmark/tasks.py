"""What a GM does with each game, through each interface, at a usual size and at ten times that."""

import shutil
from collections.abc import Callable
from typing import NamedTuple

from events.store.log import Log
from tests import terminal
from tests.benchmark.measure import print_header, print_row, subcommand, timed
from tests.benchmark.reading import POST
from tests.core.test_datafiles import WREN
from tests.core.test_stat_blocks import GRID
from tests.platforms import ROUNDBOOK
from tests.systems.pier_nine import SETUP
from tests.table import Table
from tracker.campaign import importing
from tracker.language.questions import Asker
from tracker.simulation.request import Request, prepare
from tracker.simulation.runs import run
from tracker.views import preview
from tracker.views.report import report

_USUAL = 6


class Task(NamedTuple):
    fight: Callable[[int], str]
    text: Callable[[int], str]
    """What is typed or pasted."""
    kind: str
    shows: bytes = b""
    """On the screen, once work in the background is done."""


def _megs(n):
    return (
        f'fight F megs\nadd A count={n} side=a dex=7 str=7 body=90 powers="Flame Project 9, Force Field 2, Snare 6"\n'
        f'add B count={n} together side=b npc dex=5 body=90 powers="Skin Armor 2"\nnext\nroll'
    )


def _heroic(n):
    return f'{SETUP}\nadd Hero count={n} side=heroes traits="Team d8; Distinction: Act First; Wings: Flight d10"'


def _jags(n):
    return f"fight F jags\nadd A count={n} side=a dp=30 con=12 skill=12 base-damage=6\nadd Bot side=b npc dp=90 con=12"


def _played(n):
    return f'{_megs(n)}\nattack a "B 1" now\nroll\nnext round'


def _thread(n):
    return "\n".join(f"Hero {at + 1} - Today at 9:14 PM\n{POST}" for at in range(n))


_AURA = "afflict Bot a effects=-,4,8,S+12,D+20,X intensity=30 every-round rounds=10"
TASKS = {
    "Attacks with a power, for a side": Task(_megs, lambda _: 'attack a "B 1" with=Flame now', "command"),
    "`damage` for a side": Task(_megs, lambda _: "damage b 2", "command"),
    "`place` for a group": Task(_megs, lambda _: "place B 77", "command"),
    "`watcher`": Task(_heroic, lambda _: "watcher", "command"),
    "Odds of a Team Attack": Task(_megs, lambda _: 'attack a "B 1" team now', "odds", b"each alone"),
    "Odds of a damaging aura": Task(_jags, lambda _: _AURA, "odds", b"Catastrophic"),
    "Stat blocks": Task(_megs, lambda n: "\n".join(f"Wren{at}\n{GRID}" for at in range(n)), "sheets", b"DEX"),
    "Datafiles": Task(
        _heroic, lambda n: "\n".join(WREN.replace("Wren", f"Wren{at}") for at in range(n)), "sheets", b"Solo"
    ),
    "A thread": Task(_heroic, _thread, "posts", b"Act First"),
    "A round's post": Task(_played, lambda _: "", "report", b"clipboard"),
    "`simulate`, 100 plays": Task(_jags, lambda _: "", "simulate", b"100 plays,"),
}


def _by_script(path, kind, text):
    with Log(path, "write") as log:
        table = Table(log)
        fight = table.fight.id
        work = {
            "command": lambda: table.run(text),
            "odds": lambda: preview.odds(table, text)(),
            "sheets": lambda: table.enrol(importing.read(text, Asker()).entries),
            "posts": lambda: table.paste(text),
            "report": lambda: report(table.timeline, fight, format="discord"),
            "simulate": lambda: list(run(prepare(table, Request(fight, runs=100)))),
        }
        return timed(work[kind])


def _by_shell(path, kind, text):
    file = path.with_suffix(".txt")
    file.write_text(text, "utf-8")
    arguments = {
        "command": ("do", text),
        "odds": ("odds", text),
        "sheets": ("roster", "import", file),
        "posts": ("paste", "--yes"),
        "report": ("report",),
        "simulate": ("simulate", "--runs", 100),
    }
    with file.open() as stdin:
        return subcommand("-c", path, *arguments[kind], stdin=stdin)[0]


def _by_tui(path, kind, text, shows):
    """A line is typed before the clock starts."""
    is_pasted = kind in ("sheets", "posts")
    line = {"odds": f"odds {text}", "report": "report", "simulate": "simulate --runs 100"}.get(kind, text)
    with terminal.launched(*ROUNDBOOK, "-c", path) as screen:
        if not is_pasted:
            screen.send(line.encode(), line[-4:].encode(), patience=120)
        screen.settle(1)
        if not shows:
            return screen.press(b"\r")
        keys = f"\x1b[200~{text}\x1b[201~" if is_pasted else "\r"
        return timed(lambda: screen.send(keys.encode(), shows, patience=120))


def tasks(_, scratch):
    print_header(f"Task, for {_USUAL} and {10 * _USUAL}", "A script", "The shell", "The TUI")
    for number, (title, task) in enumerate(TASKS.items()):
        seconds = []
        for size in (_USUAL, 10 * _USUAL):
            with Log(scratch / f"{number}-{size}.db", "write") as log:
                Table(log)(task.fight(size))
            paths = [log.path.with_stem(f"{log.path.stem}-{copy}") for copy in range(3)]
            for path in paths:
                shutil.copy(log.path, path)
            how = task.kind, task.text(size)
            seconds.append((_by_script(paths[0], *how), _by_shell(paths[1], *how), _by_tui(paths[2], *how, task.shows)))
        print_row(
            title, *(f"{1000 * usual:,.0f}, {1000 * large:,.0f} ms" for usual, large in zip(*seconds, strict=True))
        )
