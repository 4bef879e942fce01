"""Properties of whole fights, played at random with undo, redo and amend."""

import json
import re

import pytest

from events.refusal import Refusal
from events.store.filter import Filter
from tests.players import PLAYERS, SECRET
from tests.table import seeded
from tracker.audit.verify import verify
from tracker.fight.system import load
from tracker.history.snapshots import InMemory
from tracker.history.timeline import Timeline
from tracker.views import board_rows
from tracker.views.board import Board

pytestmark = [pytest.mark.soak, pytest.mark.parametrize("system", PLAYERS)]


class RolledBack(Exception):
    pass


def fights(table, system, count, commands=150):
    """Gives each fight's player after its opening, then each thing that it stored."""
    table.log.ask("PRAGMA synchronous = OFF")
    for seed in range(count):
        table.draw = seeded(seed)
        player = PLAYERS[system](table, seed)
        table.play("\n".join(player.opening(f"Fight {seed}")))
        began = table.tip.seq
        yield player, filter(None, (player.step() for _ in range(commands)))
        assert table.tip.seq - began > commands // 2, "hardly a command was accepted"


def test_live_state_equals_the_rebuilt_state_at_every_step_and_the_log_verifies(table, system, times):
    for _, steps in fights(table, system, times(4, 150)):
        seen = {written[-1].seq: table.fight.copy() for written in steps}
        for timeline in (table.timeline, Timeline(table.log, InMemory())):
            assert {seq: timeline.fight(table.fight.id, seq) for seq in seen} == seen
    assert verify(table.log).corrected == []


def test_some_command_always_lets_play_go_on(table, system, times):
    for player, steps in fights(table, system, times(4, 150)):
        for _ in steps:
            if not table.fight.ended:
                before = table.fight.copy()
                with pytest.raises(RolledBack), table.writing():
                    table.carry_out(player.go_on(Board(table.fight)))
                    assert table.fight != before
                    raise RolledBack


def test_points_are_conserved_and_nobody_acts_twice(table, system, times):
    key = load(system).points
    gains = {
        "megs.bid": lambda event: (event.bid.who, -event.bid.points),
        "megs.returned": lambda event: (event.bid.who, event.bid.points),
        "megs.spent": lambda event: (event.who, -event.points),
        "heroic.pp": lambda event: (event.who, event.by),
    }
    for _, steps in fights(table, system, times(4, 150)):
        list(steps)
        points, acted, turn = {}, set(), ()
        for record, fight in table.timeline.walk(table.fight.id):
            event = record.event
            if record.type in ("added", "edited"):
                points[event.who] = event.sheet.stats.get(key, 0)
            elif record.type in gains:
                who, gain = gains[record.type](event)
                points[who] += gain
            elif record.type == "turn-began":
                acted |= {(fight.round, who) for who in event.after}
                assert acted.isdisjoint((fight.round, who) for who in event.who)
            elif record.type == "megs.bidding-closed" and not fight.actions[event.thread].now:
                turn = {(fight.round, who, "dice") for who in event.members}
                assert acted.isdisjoint(turn)
                acted |= turn
            assert {who: fight.sheet(who).stats.get(key, 0) for who in points} == points
            assert min(points.values(), default=0) >= 0


def test_no_secret_reaches_the_players(table, shell, system, times):
    leak = re.compile(rf"{SECRET}|(?<![\w#.:-])7[0-9][0-9](?![\w-])", re.IGNORECASE)
    for _, steps in fights(table, system, times(3, 100), commands=100):
        list(steps)
        number, outputs = table.fight.id, []
        for record in table.log.records(Filter(fight=number)):
            board = Board(table.timeline.fight(number, record.seq), players=True)
            outputs += [json.dumps(board.as_json()), *(row.plain for row in board_rows.order(board, 200))]
            outputs += [row.plain for row in board_rows.waiting(board)]
            Board(board.fight).as_json()
            try:
                outputs.append(table.explain(record.seq, players=True) if record.seq % 5 == 0 else "")
            except Refusal as refusal:
                outputs.append(str(refusal))
        outputs += [shell("report", "--format", format).out for format in ("markdown", "bbcode", "discord", "html")]
        assert [found[0] for output in outputs if (found := leak.search(output) and [output])] == []
    exported = [json.loads(line) for line in shell("export", "--players").out.splitlines()[1:]]
    assert {key for line in exported for key in line} == {
        "seq",
        "at",
        "fight",
        "round",
        "command",
        "public",
        "seal",
        "hash",
    }
    assert not leak.search(" ".join(line["public"] for line in exported) + shell("log", "--players").out)
    assert leak.search(shell("log").out)
