"""Reading what GMs paste, at two sizes."""

from functools import partial

from events.store.log import Log
from tests.benchmark.measure import in_turn, report, timed
from tests.core.test_datafiles import WREN
from tests.core.test_stat_blocks import GRID
from tests.systems.pier_nine import SETUP
from tests.table import Table
from tracker.campaign import importing
from tracker.campaign.roster import Enrol
from tracker.language.questions import Asker

POST = "Team d8, Act First d8, Flight d10 at Mirage.\n1d8 + 1d8 + 1d10 ⇒ (7) + (5) + (8) = 20"
SHEETS = {
    "A stat block of 200 powers / 20": lambda n: (
        f"Wren\n{GRID}Powers: " + ", ".join(f"Ray{at}x: 5" for at in range(n // 5))
    ),
    "1,000 stat blocks / 100": lambda n: "\n".join(f"Wren{at}\n{GRID}Powers: Flight: 7\n" for at in range(n)),
    "1,000 datafiles / 100": lambda n: "\n".join(WREN.replace("Wren", f"Wren{at}") for at in range(n)),
}


def reading(_, scratch):
    with Log(scratch / "reading.db", "write") as log:
        table = Table(log)

        def sheets(content):
            table.dry_run(Enrol(importing.read(content, Asker()).entries, 1))

        for work, make in SHEETS.items():
            runs = (partial(timed, partial(sheets, make(size))) for size in (1000, 100))
            report(work, "≤ 12", *in_turn(*runs, 3))

        def thread(posts):
            """Each has a poster of its own, and all are in one fight."""
            return "\n".join(f"Hero {at + 1} - Today at 9:14 PM\n{POST}" for at in range(posts))

        table(f'{SETUP}\nadd Hero count=100 side=heroes traits="Team d8; Distinction: Act First; Wings: Flight d10"')
        runs = (partial(timed, partial(table.read_posts, thread(size))) for size in (100, 10))
        report("A thread of 100 posts / 10", "≤ 12", *in_turn(*runs, 5))
