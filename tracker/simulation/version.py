"""A fight at one moment, with each side's tactics: what is played many times over."""

from collections.abc import Mapping
from typing import Any

from events.refusal import Refusal
from tracker.engine.decider import Memory
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.fight.tactics import Tactician, Tactics
from tracker.sheet.fields import MissingStat
from tracker.simulation.playout import Playout
from tracker.simulation.totals import DRAWN, ROUNDS, UNDECIDED, Measure


def tactician_of(fight: Fight) -> type[Tactician[Any, Any]]:
    system = system_of(fight)
    if not system.tactician:
        raise Refusal(f"{system.title} has no tactics, so its fights cannot be simulated.")
    return system.tactician()


class Version:
    def __init__(self, fight: Fight, tactics: Mapping[str, Tactics], changes: str) -> None:
        """`tactics` are by side. `changes` are the commands that made this version, as they were typed."""
        self.fight, self.tactics, self.changes = fight, tactics, changes
        self.tactician = tactician_of(fight)(fight, tactics)
        self._memory: Memory = {}
        self.purses = self.tactician.purses(fight)

    def play(self, seed: int, most_rounds: int) -> dict[Measure, int]:
        fight = self.fight.copy()
        playout, last_round = Playout(fight, self.tactician, seed, self._memory), max(0, fight.round - 1) + most_rounds
        try:
            playout.play(last_round)
        except Refusal as refusal:
            # Nobody is there to state a missing number, or to skip its roll.
            cause = f"{refusal.cause}." if isinstance(refusal, MissingStat) else refusal
            raise Refusal(
                f"The fight cannot be played on in round {fight.round}. {cause} A hazard is left out with `remove`. "
                "Either can be given to the simulation alone."
            ) from refusal
        rounds = min(fight.round, last_round)
        measures: dict[Measure, int] = {ROUNDS: rounds, **self._losses(fight)}
        if not playout.foes.is_decided:
            return measures | {UNDECIDED: 1}
        winner = next(iter(playout.foes.sides_standing()), None)
        return measures | {("ends in", rounds): 1, DRAWN if winner is None else ("wins", winner): 1}

    def _losses(self, fight: Fight) -> dict[Measure, int]:
        losses: dict[Measure, int] = {}
        for who, side in self.tactician.side_of.items():
            if fight[who].out:
                losses["falls", who] = 1
                losses["casualties", side] = losses.get(("casualties", side), 0) + 1
        for who, left in self.tactician.purses(fight).items():
            if left != self.purses[who]:
                losses["spent", who] = self.purses[who] - left
        return losses
