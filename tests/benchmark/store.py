"""Reading, rebuilding and writing, against `eventsourcing` and bare SQLite."""

import shutil
import sqlite3
from functools import partial

from events.store import statements
from events.store.file import DURABLE
from events.store.filter import Filter
from events.store.log import END, Log
from tests.benchmark import campaigns, peer
from tests.benchmark.measure import in_turn, report, timed
from tests.players import PLAYERS
from tests.table import NoSnapshots, Table
from tracker.history.timeline import Timeline


def against_eventsourcing(files, scratch):
    with Log(files(100_000)) as log:
        timeline = Timeline(log, NoSnapshots())
        everything, live = peer.open_peer(scratch / "all.db"), peer.open_peer(scratch / "live.db")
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
        report("Rebuild state from them: `eventsourcing` / ours", "≥ 3", *rebuild)


def one_command(files, scratch):
    with Log(scratch / "script.db", "write") as log, (table := Table(log)).writer.transaction():
        kinds = enumerate([*PLAYERS.values()] * 2, 5000)
        lines = [line for seed, kind in kinds for line in campaigns.finished_fight(table, kind, seed)]
    ours = bare = 0
    with Log(scratch / "ours.db", "write") as log:
        table, db = Table(log), sqlite3.connect(shutil.copy(log.path, scratch / "bare.db"), isolation_level=None)
        db.executescript(DURABLE)

        def commit(rows):
            db.execute("BEGIN")
            db.executemany(statements.APPEND, rows)
            db.execute("COMMIT")

        for line in lines:
            ours += timed(partial(table.run, line))
            bare += timed(partial(commit, table.writer.written))
    report("One command / a bare commit of its rows", "≤ 2", ours / len(lines), bare / len(lines))
