"""Campaigns for the benchmark, played by the tame random GMs."""

from contextlib import suppress
from itertools import count, cycle

from events.refusal import Refusal
from events.store.log import Log
from tests.players import PLAYERS, Megs
from tests.table import Table

FIGHT = 330
"""Events in a usual fight."""
PICK_UP = {
    "megs": "body-damage=0 mind-damage=0 hp=30",
    "heroic": "physical=none mental=none",
    "jags": "condition=none damage=0",
}


def play(table, player, events):
    """Gives the lines that were stored. The fallen are picked up, so that a long fight goes on."""
    goal = table.tip.seq + events
    while table.tip.seq < goal:
        fallen = [each.name for each in table.fight.combatants.values() if each.out]
        line = (
            f"set {fallen[0]} {PICK_UP[player.system]}"
            if len(fallen) > 2 and player.random.random() < 0.3
            else player.line()
        )
        with suppress(Refusal):
            table._run(line)
            yield line


def fight(table, kind, seed, events, size=6):
    player = kind(table, seed, wild=False)
    opening = player.opening(f"Fight {seed}", size)
    for line in opening:
        table._run(line)
    return [*opening, *play(table, player, events)]


def build(path, events=0, *, last_fight=FIGHT, size=6):
    """Finished fights of all three games up to `events`, then one MEGS fight in progress."""
    if not path.exists():
        with Log(path.with_suffix(".partial"), "write") as log:
            table = Table(log)
            for seed, kind in zip(count(1), cycle(PLAYERS.values())):
                with table.writing():
                    if table.tip.seq >= events:
                        fight(table, Megs, 0, last_fight, size)
                        break
                    fight(table, kind, seed, FIGHT)
                    table._run("end")
        path.with_suffix(".partial").rename(path)
    return path
