"""Campaigns for the benchmark, played by the tame random GMs."""

from contextlib import suppress
from itertools import count, cycle

from events.refusal import Refusal
from events.store.log import Log
from tests.players import PLAYERS, Megs
from tests.table import Table

FIGHT = 330
"""Events in a usual fight."""


def _play(table, player, events):
    """The fallen are picked up, so that a long fight goes on."""
    goal = table.tip.seq + events
    while table.tip.seq < goal:
        fallen = [each.name for each in table.fight.combatants.values() if each.out]
        picks_up = len(fallen) > 2 and player.random.random() < 0.3
        line = f"set {fallen[0]} {player.fresh}" if picks_up else player.line()
        with suppress(Refusal):
            table.carry_out(line)
            yield line


def fight(table, kind, seed, events=FIGHT, size=6):
    """The roster's heroes, patched up, against new foes. Gives the lines that were stored."""
    player = kind(table, seed, wild=False)
    opening = player.opening(f"Fight {seed}", size)
    for line in opening:
        table.carry_out(line)
    return [*opening, *_play(table, player, events)]


def finished_fight(table, kind, seed):
    """Now and then a villain is written up afterwards, or a roll is disputed."""
    played, player = fight(table, kind, seed), kind(table, seed)
    after = ["end", "award heroes 2"]
    if seed % 5 == 0:
        after.append(f'character "Villain {seed}" {player.system} npc {player.sheet(npc=True)}')
    if seed % 20 == 0:
        after += [f"dispute {table.tip.seq} Sam that was a 6", f"ruling {table.tip.seq} it stands"]
    for line in after:
        table.carry_out(line)
    return played + after


def build(path, events=0, *, last_fight=FIGHT, size=6, roster=0):
    """Finished fights of all three games up to `events`, then one MEGS fight in progress."""
    if not path.exists():
        with Log(path.with_suffix(".partial"), "write") as log:
            table = Table(log)
            extra = Megs(table, 0)
            table("".join(f'character "Extra {n}" megs npc side=extras {extra.sheet(True)}\n' for n in range(roster)))
            for seed, kind in zip(count(1), cycle(PLAYERS.values())):
                with table.writer.transaction():
                    if table.tip.seq >= events:
                        fight(table, Megs, 0, last_fight, size)
                        break
                    finished_fight(table, kind, seed)
        path.with_suffix(".partial").rename(path)
    return path
