"""No output for players holds a secret, in fights played at random with undo, redo and amend."""

import json
import re

import pytest

from events.refusal import Refusal
from events.store.filter import Filter
from tests.players import PLAYERS, SECRET
from tests.table import seeded
from tracker.audit.search import Search, entries
from tracker.views import board_rows
from tracker.views.board import Board
from tracker.views.digest import digest
from tracker.views.formats import FORMATS

pytestmark = [pytest.mark.soak, pytest.mark.parametrize("system", PLAYERS)]


def play(table, system, seed, commands=100):
    table.writer.draw, player = seeded(seed), PLAYERS[system](table, seed)
    table.play("\n".join(player.opening(f"Fight {seed}")))
    accepted = sum(bool(player.step()) for _ in range(commands))
    assert accepted > commands // (10 if table.fight.ended else 4), "hardly a command was accepted"


def words_of_page(html):
    """Its text and its rows' sentences. Event numbers, and the places of things on it, may be any number."""
    start, _, rest = html.partition('<script id="log" type="application/json">')
    rows = json.loads(rest.partition("</script>")[0])["rows"]
    assert SECRET not in start.partition("<header>")[2].lower()
    return [re.sub("<[^>]*>", " ", start.partition("</style>")[2]), *(row[5] for row in rows)]


def test_no_secret_reaches_the_players(table, shell, system, times):
    leak = re.compile(rf"{SECRET}|(?<![\w#.:-])7[0-9][0-9](?![\w-])", re.IGNORECASE)
    table.log.execute("PRAGMA synchronous = OFF")
    for seed in range(times(3, 100)):
        play(table, system, seed)
        number, outputs = table.fight.id, []
        for record in table.log.records(Filter(fight=number)):
            board = Board(table.timeline.fight(number, record.seq), players=True)
            outputs += [json.dumps(board.as_json()), *(row.plain for row in board_rows.order(board, 200))]
            outputs += [row.plain for row in board_rows.waiting(board).rows()]
            Board(board.fight).as_json()
            try:
                outputs.append(table.explain(record.seq, players=True) if record.seq % 5 == 0 else "")
            except Refusal as refusal:
                outputs.append(str(refusal))
        told = entries(table.timeline, Search(fight=number), players=True)
        outputs += [line.text for line in digest(told, board.system.presenter, players=True)]
        outputs += [shell("report", "--format", each, *full).out for each in FORMATS for full in ([], ["--full"])]
        outputs += words_of_page(shell("report", "--format", "html").out)
        assert [found[0] for output in outputs if (found := leak.search(output) and [output])] == []
    exported = [json.loads(line) for line in shell("export", "--players").out.splitlines()[1:]]
    assert {" ".join(line) for line in exported} == {"seq at fight round command public seal hash"}
    assert not leak.search(" ".join(line["public"] for line in exported) + shell("log", "--players").out)
    assert leak.search(shell("log").out)
