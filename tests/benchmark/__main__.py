"""Prints each speed goal as a ratio, with both sides measured in this run."""

import argparse
import compileall
import shutil
import sqlite3
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from events.store import statements
from events.store.log import END, Log
from events.store.statements import Filter
from tests.benchmark import campaigns, peer, terminal
from tests.benchmark.terminal import ROUNDBOOK
from tests.players import PLAYERS
from tests.table import Table
from tracker.history.timeline import Timeline
from tracker.views.board import Board


def timed(work):
    started = perf_counter()
    work()
    return perf_counter() - started


def in_turn(first, second, times):
    """Medians, with the two taken alternately so that a noisy moment hits both."""
    pairs = [(first(), second()) for _ in range(times)]
    if not isinstance(pairs[0][0], tuple):
        return tuple(map(median, zip(*pairs, strict=True)))
    return tuple(tuple(map(median, zip(*side, strict=True))) for side in zip(*pairs, strict=True))


def report(work, goal, top, bottom, unit="ms"):
    ratio, scale = top / bottom, 1000 if unit == "ms" else 1
    bound = float(goal.split()[-1])
    met = ratio >= bound if "≥" in goal else ratio <= bound
    print(
        f"| {work} | {goal} | {ratio:.2f}{'' if met else ' (missed)'} "
        f"| {top * scale:,.1f} / {bottom * scale:,.1f} {unit} |",
        flush=True,
    )


def report_both(work, goals, large, small):
    report(work, goals[0], large[0], small[0])
    if goals[1:]:
        report(f"{work}, memory", goals[1], large[1], small[1], "MB")


class NoSnapshots:
    def last(self, *_):
        return None

    def keep(self, *_):
        return False


def against_eventsourcing(files, scratch):
    with Log(files(100_000)) as log:
        timeline, everything, live = (
            Timeline(log, NoSnapshots()),
            peer.open_peer(scratch / "all.db"),
            peer.open_peer(scratch / "live.db"),
        )
        fights = list(timeline.campaign().fights.values())
        for fight in fights:
            peer.put(everything, fight, log.records(Filter(fight=fight)))
            peer.put(live, fight, timeline.live(fight))  # The peer is spared the undone events.
        folds = {fight: peer.same_fold(timeline.opening(fight).decider.evolve) for fight in fights}
        starts = {fight: timeline.start_of(fight) for fight in fights}
        kinds = {fight: timeline.opening(fight).decider.state for fight in fights}

        def theirs(fight):
            state = kinds[fight](id=fight, name=starts[fight].name, system=starts[fight].system)
            folds[fight].fold(state, peer.get(live, fight))
            return state

        assert all(theirs(fight).combatants == timeline.fight(fight).combatants for fight in fights)
        read = in_turn(
            lambda: timed(lambda: [sum(1 for _ in peer.get(everything, fight)) for fight in fights]),
            lambda: timed(lambda: [sum(len(page) for _, page in log.events(fight, 0, END)) for fight in fights]),
            7,
        )
        report("Read and decode 100,000 events: `eventsourcing` / ours", "≥ 4", *read)
        rebuild = in_turn(
            lambda: timed(lambda: [*map(theirs, fights)]), lambda: timed(lambda: [*map(timeline.fight, fights)]), 7
        )
        report("Rebuild state from them: `eventsourcing` / ours", "≥ 2", *rebuild)


def scripts(scratch, fights):
    with Log(scratch / f"script-{fights}.db", "write") as log:
        table = Table(log)
        with table.writing():
            kinds = [*PLAYERS.values()] * fights
            return [
                line
                for seed in range(fights)
                for line in campaigns.fight(table, kinds[seed], 5000 + seed, campaigns.FIGHT)
            ]


def one_command(files, scratch):
    lines, ours, bare = scripts(scratch, 6), [], []
    with Log(scratch / "ours.db", "write") as log:
        table, db = Table(log), sqlite3.connect(shutil.copy(log.path, scratch / "bare.db"), isolation_level=None)
        db.execute("PRAGMA synchronous = FULL")
        for line in lines:
            ours.append(timed(lambda line=line: table.run(line)))
            rows = [record._asdict() for record in table.written]
            bare.append(
                timed(
                    lambda rows=rows: (
                        db.execute("BEGIN"),
                        db.executemany(statements.APPEND, rows),
                        db.execute("COMMIT"),
                    )
                )
            )
    report("One command / a bare commit of its rows", "≤ 2", sum(ours) / len(ours), sum(bare) / len(bare))


def launching(files, scratch):
    def empty():
        return terminal.launch(sys.executable, "-c", terminal.EMPTY_APP)[0]

    report("Launch / an empty app", "≤ 1.3", *in_turn(lambda: terminal.launch(ROUNDBOOK, "-c", files(0))[0], empty, 9))
    report("`--help` / an empty app", "≤ 0.4", *in_turn(lambda: terminal.run("--help")[0], empty, 9))


def repainting(files, scratch):
    crowd = shutil.copy(files(0, size=60, last_fight=1500), scratch / "crowd.db")
    with Log(crowd, "write") as log:
        Table(log)("roll\n" * bool(Table(log).owed) + "next round\nroll")
    with ExitStack() as stack:
        plain, _ = stack.enter_context(terminal.launched(sys.executable, "-c", terminal.TABLE_APP))
        ours, _ = stack.enter_context(terminal.launched(ROUNDBOOK, "-c", crowd))
        for work, before, key in (
            ("End a turn among 60, saved", b"", b"\r"),
            ("Type a letter", b"note ", b"x"),
            ("Move the cursor", b"\x15\t\x1b[H", b"\x1b[B"),
            ("Replay step forward", b"\x1bOR", b"\x1b[C"),
            ("Replay step back", b"", b"\x1b[D"),
        ):
            for keys in filter(None, (before, b"\r" * (before == b"\x1bOR"))):
                ours.press(keys)
                ours.settle(0.5)
            report(
                f"{work} / one cell", "≤ 2", *in_turn(lambda key=key: ours.press(key), lambda: plain.press(b"x"), 21)
            )


def _at_two_sizes(what, goal, large, small, scratch):
    large, small = (shutil.copy(path, scratch / f"{name}.db") for name, path in (("large", large), ("small", small)))
    launches = in_turn(
        lambda: terminal.launch(ROUNDBOOK, "-c", large), lambda: terminal.launch(ROUNDBOOK, "-c", small), 9
    )
    report_both(f"Launch, {what}", [goal, goal], *launches)
    with Log(large, "write") as one, Log(small, "write") as other:
        tables = Table(one), Table(other)
        for work, line in (("A command", "set heroes hp+=1"), ("Undo", "undo")):
            report(
                f"{work}, {what}",
                goal,
                *in_turn(*(lambda each=each, line=line: timed(lambda: each.run(line)) for each in tables), 100),
            )
        return [(Timeline(log), table.fight.id) for log, table in zip((Log(large), Log(small)), tables, strict=True)]


def large_campaign(files, scratch):
    _at_two_sizes("1,000,000 events / new", "≤ 1.2", files(1_000_000), files(0), scratch)


def long_fight(files, scratch):
    what = "a fight of 20,000 / a short one"

    def jumps(timeline, fight):
        seqs = range(fight + 20, timeline.log.tip().seq, timeline.log.tip().seq // 97)
        return lambda: timed(lambda: [Board(timeline.fight(fight, seq)).seats for seq in seqs]) / len(seqs)

    sides = _at_two_sizes(what, "≤ 1.5", files(0, last_fight=20_000), files(0), scratch)
    report(f"A replay jump, {what}", "≤ 1.5", *in_turn(*(jumps(*side) for side in sides), 5))


def ten_times(files, scratch):
    sizes = {
        size: (files(size), scratch / f"{size}.jsonl", scratch / f"{size}-again.db") for size in (1_000_000, 100_000)
    }
    for work, arguments in {
        "`verify`": lambda db, export, again: (db, "verify"),
        "`export`": lambda db, export, again: (db, "export", "-o", export),
        "`import`": lambda db, export, again: (again, "import", export),
        "`stats`": lambda db, export, again: (db, "stats"),
        "Search": lambda db, export, again: (db, "log", "--text", "past d12"),
    }.items():
        report_both(
            f"{work}, 1,000,000 / 100,000",
            ["≤ 11", "≤ 1.2"],
            *(terminal.run("-c", *arguments(*each)) for each in sizes.values()),
        )
    for fights in (300, 30):
        lines = (
            f'fight "F{n}" megs\nadd A count=6 side=a dex=5 str=1 body=90\n'
            + 'next round\nroll\nattack "A 1" "A 2" now\nroll\n' * 15
            for n in range(fights)
        )
        (scratch / f"{fights}.txt").write_text("".join(lines))
    report_both(
        "`play`, 300 fights / 30",
        ["≤ 11"],
        *(terminal.run("-c", scratch / f"{n}.db", "play", scratch / f"{n}.txt") for n in (300, 30)),
    )


PARTS = {
    part.__name__: part
    for part in (against_eventsourcing, one_command, launching, repainting, large_campaign, long_fight, ten_times)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the campaigns between runs")
    options = parser.parse_args()
    for package in ("tracker", "events"):  # As an install does, and as the libraries already are.
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    print("| Work | Goal | Ratio | Measured |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:

        def files(events, **shape):
            name = "-".join(map(str, (events, *shape.values())))
            return campaigns.build((options.keep or Path(folder)) / f"{name}.db", events, **shape)

        for name in options.parts or PARTS:
            with tempfile.TemporaryDirectory() as scratch:
                PARTS[name](files, Path(scratch))


if __name__ == "__main__":
    main()
