"""Large campaigns and long fights, against small ones."""

import shutil

from events.store.log import Log
from tests.benchmark.measure import in_turn, launch, report, report_with_memory, subcommand, timed
from tests.platforms import ROUNDBOOK
from tests.table import Table
from tracker.history.timeline import Timeline
from tracker.views.board import Board


def _at_two_sizes(what, goal, large, small, scratch):
    large, small = (shutil.copy(path, scratch / f"{name}.db") for name, path in (("large", large), ("small", small)))
    launches = in_turn(lambda: launch(*ROUNDBOOK, "-c", large), lambda: launch(*ROUNDBOOK, "-c", small), 9)
    report_with_memory(f"Launch, {what}", goal, goal, *launches)
    with Log(large, "write") as one, Log(small, "write") as other:
        tables = Table(one), Table(other)
        # Enough of them to pass several snapshots on both sides.
        for work, line in (("A command", "set heroes hp+=1"), ("Undo", "undo")):
            times = in_turn(*(lambda each=each, line=line: timed(lambda: each.run(line)) for each in tables), 200)
            report(f"{work}, {what}", goal, *times)
    for work, line in (("A command", "set heroes hp+=1"), ("Undo", "undo")):
        runs = (lambda path=path, line=line: subcommand("-c", path, "do", line) for path in (large, small))
        report_with_memory(f"{work} by `do`, {what}", goal, goal, *in_turn(*runs, 5))


def large_campaign(files, scratch):
    _at_two_sizes("1,000,000 events / new", "≤ 1.2", files(1_000_000), files(0), scratch)


def long_fight(files, scratch):
    what, long, short = "a fight of 20,000 / a short one", files(0, last_fight=20_000), files(0)
    _at_two_sizes(what, "≤ 1.5", long, short, scratch)

    def jumps(log):
        timeline, tip = Timeline(log), log.tip().seq
        fight = timeline.campaign().current
        seqs = range(fight + 20, tip, tip // 97)
        return lambda: timed(lambda: [Board(timeline.fight(fight, seq)).order_rows for seq in seqs]) / len(seqs)

    with Log(long) as one, Log(short) as other:
        report(f"A replay jump, {what}", "≤ 1.5", *in_turn(jumps(one), jumps(other), 5))


def ten_times(files, scratch):
    for work, arguments in {
        "`verify`": lambda size: (files(size), "verify"),
        "`export`": lambda size: (files(size), "export", "-o", scratch / f"{size}.jsonl"),
        "`import`": lambda size: (scratch / f"{size}.db", "import", scratch / f"{size}.jsonl"),
        "`stats`": lambda size: (files(size), "stats"),
        "Search": lambda size: (files(size), "log", "--text", "past d12"),
    }.items():
        runs = (subcommand("-c", *arguments(size)) for size in (1_000_000, 100_000))
        report_with_memory(f"{work}, 1,000,000 / 100,000", "≤ 11", "≤ 1.2", *runs)

    def play(fights):
        rounds = 'next round\nroll\nattack "A 1" "A 2" now\nroll\n' * 15
        lines = (f'fight "F{n}" megs\nadd A count=6 side=a dex=5 str=1 body=900\n{rounds}' for n in range(fights))
        (scratch / f"{fights}.txt").write_text("".join(lines))
        return subcommand("-c", scratch / f"{fights}.db", "play", scratch / f"{fights}.txt")[0]

    report("`play`, 1,000 fights / 100", "≤ 11", play(1000), play(100))
