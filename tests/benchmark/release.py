"""Release 0.1.0, from this checkout's history, and what is measured against it."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

from events.store.log import Log
from tests.benchmark.measure import in_turn, report, subcommand, timed
from tests.table import Table

RELEASE = "4dccf41"
FIGHTS = 5000
MIRROR = "fight Mirror megs\n" + "".join(
    f"add {side}{letter} side={side} npc dex=7 str=7 body=7 init=20\n" for letter in "abc" for side in ("Red", "Blue")
)

_PLAY = f"""
import random, sys, time
from pathlib import Path
from events.store.log import Log
from tracker.fight.decider import Play
from tracker.fight.scope import Scope
from tracker.fight.verbs.rolling import Roll
from tracker.session import Session

session = Session(Log(Path(sys.argv[1]), "write"))
session.play({MIRROR!r})
head, end_turn, dice = session.head(session.fight.id), session.read("next"), random.Random(1)
cast = session.fight.combatants.values()
pairs = [(a, b) for a in cast for b in cast if a.side != b.side]
attacks = {{(a.id, b.id): session.read(f"attack {{a.name}} {{b.name}}") for a, b in pairs}}

def give(command):
    Play(head.decider, fight, lambda _, sides: dice.randrange(sides) + 1, silent=True).decide(command)

started = time.perf_counter()
for _ in range({FIGHTS}):
    fight = head.state.copy()
    give(end_turn)
    while len({{each.side for each in fight.combatants.values() if not each.out}}) > 1:
        actor = fight.turn and fight[fight.turn[0]]
        if actor:
            foe = next(each for each in fight.combatants.values() if each.side != actor.side and not each.out)
            give(attacks[actor.id, foe.id])
        give(Roll().bind(Scope(fight)))
        if actor:
            give(end_turn)
print(time.perf_counter() - started)
"""
_BUILD = (
    "import sys, pathlib; from tests.benchmark import campaigns; campaigns.build(pathlib.Path(sys.argv[1]), 100_000)"
)
_MAIN = "from tracker.cli.main import main; main()"


def _unpacked(scratch):
    """Gives a way to run Python in the release's folder, where its packages come before ours."""
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[2])
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(scratch / "release")
    return lambda code, *arguments: subprocess.check_output(
        [sys.executable, "-c", code, *map(str, arguments)], cwd=scratch / "release", text=True
    )


def simulating_against_the_release(_, scratch):
    release, plays = _unpacked(scratch), iter(range(9))
    with Log(scratch / "mirror.db", "write") as log:
        Table(log)(MIRROR)
    times = in_turn(
        lambda: float(release(_PLAY, scratch / f"{next(plays)}.db")),
        lambda: subcommand("-c", scratch / "mirror.db", "simulate", "--runs", FIGHTS)[0],
        3,
    )
    report(f"{FIGHTS:,} fights: the release's rules / `simulate`", "≥ 4", *times)


def checking_against_the_release(_, scratch):
    release, campaign, export = _unpacked(scratch), scratch / "old.db", scratch / "old.jsonl"
    release(_BUILD, campaign)
    release(_MAIN, "-c", campaign, "export", "-o", export)
    copies = (scratch / f"{number}.db" for number in range(99))
    for work, arguments in {
        "`verify`": lambda: ("-c", campaign, "verify"),
        "`import`": lambda: ("-c", next(copies), "import", export),
    }.items():
        times = in_turn(
            lambda arguments=arguments: timed(lambda: release(_MAIN, *arguments())),
            lambda arguments=arguments: subcommand(*arguments())[0],
            3,
        )
        report(f"{work} of the release's 100,000 events: the release / ours", "≥ 2", *times)
