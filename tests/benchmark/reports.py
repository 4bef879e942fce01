"""A fight's post and page, at two sizes of crowd."""

from functools import partial

from events.store.log import Log
from tests.benchmark.measure import in_turn, report, timed
from tests.table import Table
from tracker.views.report import report as written


def _brawl(table, each_side):
    """Three rounds, in which everyone strikes."""
    table(f"fight Crowd{each_side} jags")
    for side, whose in (("A", ""), ("B", "npc")):
        table(f"add {side} count={each_side} side=side{side} {whose} dp=900 con=12 skill=14 base-damage=6")
    for _ in range(3):
        table("next round\nroll")
        for _ in range(2 * each_side):
            side, number = table.fight[table.fight.turn[0]].name.split()
            table(f'attack "{"B" if side == "A" else "A"} {number}"\nroll')
            while table.fight.owed_rolls:
                table("roll")
            if len(table.fight.done) < 2 * each_side - 1:
                table("next")
    return table.fight.id


def reports(_, scratch):
    with Log(scratch / "reports.db", "write") as log:
        log.execute("PRAGMA synchronous = OFF")
        table = Table(log)
        fights = [_brawl(table, each_side) for each_side in (50, 5)]
        for what, format in (("post", "discord"), ("page", "html")):
            runs = [partial(written, table.timeline, fight, format=format) for fight in fights]
            report(f"A {what} for 100 fighters / 10", "≤ 11", *in_turn(*(partial(timed, run) for run in runs), 5))
        report("The size of that page", "≤ 11", *(len(run().encode()) / 1000 for run in runs), "kB")
