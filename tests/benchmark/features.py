"""Every other feature, through each interface, in a new campaign and in the three kinds of large one."""

import shutil
from contextlib import ExitStack, suppress
from functools import partial

from events.fight import Rolled
from events.refusal import Refusal
from events.store.log import Log
from tests import terminal
from tests.benchmark.measure import print_header, print_row, subcommand, timed
from tests.platforms import ROUNDBOOK
from tests.table import Table

CAMPAIGNS = {
    "New": (0, {}),
    "1,000,000 events": (1_000_000, {}),
    "A fight of 20,000": (0, {"last_fight": 20_000}),
    "990 fighting, 9,900 on the roster": (0, {"size": 990, "roster": 9900}),
}
ATTACK = "attack AdaMegs Dummy now"
REFUSED = "spend AdaMegs 999 initiative"

SCRIPTS = {
    "An attack and its roll": f"{ATTACK}\nroll AdaMegs",
    "A round's initiative": "next round\nroll",
    "A refused command": REFUSED,
    "Amend the last roll": "amend {roll} yes insert note x",
    "Amend the fight's start": "amend {start} yes insert note x",
    "Dispute, ruling": "dispute {roll} Sam why\nruling {roll} so",
    "Edit a character, award": "character AdaMegs megs dex=9\naward heroes 1",
    "Undo, redo campaign": "undo campaign\nredo campaign",
    "End, and undo it": "end\nundo",
    "What if, resume": 'what-if Branch\nresume "Fight 0"',
    "Start a fight, join, resume": 'fight Next megs\njoin heroes\nresume "Fight 0"',
}
SUBCOMMANDS = (
    "state",
    "state --all",
    "state --all --players",
    "log",
    "log --who AdaMegs --kind roll",
    "explain {roll}",
    "ledger AdaMegs",
    "fights",
    "disputes",
    "report",
    "report --format html",
    "odds " + ATTACK,
    "receipt",
    "roster list",
    "roster export -o {scratch}.csv",
    "roster import {scratch}.csv",
    "backup {scratch}.bak",
)
_F2, _F3, _F4, _F5, _ESCAPE = b"\x1bOQ", b"\x1bOR", b"\x1bOS", b"\x1b[15~", b"\x1b"
KEYS = {
    # The keys, what shows that they are done, and how many Escapes lead back.
    "A command": (b"note zzz\r", b"note: zzz", 0),
    "Undo": (b"\x1a", b"undoes", 0),
    "A preview": (ATTACK.encode(), b"attacks Dummy", 1),
    "Earlier commands": (b"\x1b[A", b"note zzz", 1),
    "The last roll's account": (b"\x0f", b", round ", 1),
    "A sheet and its ledger": (_F2, b"at the start", 1),
    "The roster": (_F5, b"role", 1),
    "Copy the post": (b"\x12", b"clipboard", 0),
    "Audit": (_F4, b"rolls", 0),
    "Audit, for what is not there": (b"qqq", b"Nothing matches", 1),
    "The fights": (_F3, b"current", 0),
    "A replay": (b"\r", b"REPLAY", 0),
    "Its chart": (b"c", b"over the fight", 3),
}


def _prepared(source, path):
    """A copy with a target that stays up, and the numbers of its fight's first command and last roll."""
    with Log(shutil.copy(source, path), "write") as log:
        table = Table(log)
        while table.owed:
            table("roll")
        table("set AdaMegs body=900 body-damage=0 mind-damage=0 init=999\nnext round\nroll")
        table(f"add Dummy object body=9000\n{ATTACK}\nroll")
        fight = table.fight.id
        roll = table.timeline.latest(fight, Rolled).seq
        return {"start": next(table.timeline.live(fight)).seq, "roll": roll, "scratch": path}


def _script(table, script):
    with suppress(*[Refusal] * (script == REFUSED)):
        table.play(script)


def _keys(screen, keys, until, back):
    screen.settle(0.3)
    seconds = timed(lambda: screen.send(keys, until, patience=120))
    for _ in range(back):
        screen.press(_ESCAPE)
    return seconds


def _row(interface, feature, seconds):
    new, *large = seconds
    print_row(interface, feature, f"{new * 1000:,.0f} ms", *(f"{each / new:.1f}" for each in large))


def features(files, scratch):
    """After the first, each column is a ratio to it."""
    paths = [scratch / f"{at}.db" for at in range(len(CAMPAIGNS))]
    facts = {
        path: _prepared(files(events, **shape), path)
        for path, (events, shape) in zip(paths, CAMPAIGNS.values(), strict=True)
    }
    print_header("Through", "Feature", *CAMPAIGNS)
    for line in SUBCOMMANDS:
        times = [subcommand("-c", path, *line.format(**facts[path]).split())[0] for path in paths]
        _row("The shell", f"`{line.partition(' {')[0].removesuffix(' -o')}`", times)
    with ExitStack() as stack:
        screens = [stack.enter_context(terminal.launched(*ROUNDBOOK, "-c", path)) for path in paths]
        for feature, how in KEYS.items():
            _row("The TUI", feature, [_keys(screen, *how) for screen in screens])
    with ExitStack() as stack:
        tables = {path: Table(stack.enter_context(Log(path, "write"))) for path in paths}
        for table in tables.values():
            table("note the campaign is open")
        for feature, script in SCRIPTS.items():
            times = [timed(partial(_script, tables[path], script.format(**facts[path]))) for path in paths]
            _row("A script", feature, times)
