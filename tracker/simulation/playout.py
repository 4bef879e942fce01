"""One play of a fight to its end, by the commands that play uses, on dice of its own."""

from random import Random
from typing import Any

from events.fight import INITIATIVE
from tracker.engine.decider import Decision, Memory, Remembering
from tracker.fight.odds import checkpoint
from tracker.fight.pending import Pending
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.fight.tactics import Foes, Tactician
from tracker.fight.verbs.rolling import emit_roll, program_roll
from tracker.fight.verbs.turns import Next, Skip

_NEXT = Next()


class Playout:
    def __init__(self, fight: Fight, tactician: Tactician[Any, Any], seed: int, memory: Memory) -> None:
        """It owns `fight`, and changes it. `memory` is shared by the plays of one version of a fight."""
        random = Random(seed)
        fraction = random.random
        self.fight, self.tactician, self.system = fight, tactician, system_of(fight)
        self.deciding = Remembering(self.system, fight, lambda _, sides: int(fraction() * sides) + 1, memory)
        self.foes = Foes(tactician, fight, random)

    def play(self, last_round: int) -> None:
        """Until at most one side stands, or that round is over."""
        fight = self.fight
        self._answer_all_that_is_owed()
        while not self.foes.is_decided:
            checkpoint()
            turn = fight.turn
            self._take_turn()
            if self.foes.is_decided or fight.turn != turn:  # A team can hand the turn on as it forms.
                continue
            self._give(_NEXT)
            if fight.round > last_round:
                return
            self._answer_all_that_is_owed()

    def _take_turn(self) -> None:
        for commands in self.tactician.turn(self.fight, self.foes):
            for command in commands:
                self._give(command)
            self._answer_all_that_is_owed()

    def _answer_all_that_is_owed(self) -> None:
        fight, tactician = self.fight, self.tactician
        while True:
            while tactician.reacts and (reaction := tactician.reaction(fight)):
                self._give(reaction)
            owed = list(self.system.referee.owed(fight))
            if not owed:
                return
            if rolls := [each for each in owed if each.dice]:
                self._roll(rolls)
                continue
            for each in owed:
                self._give(tactician.answer(fight, each, self.foes) or Skip((each.who,)))

    def _roll(self, rolls: list[Pending]) -> None:
        """As the `roll` verb does, but without looking for the first roll again."""
        first = rolls[0]
        for listed in rolls:
            owed: Pending | None = listed
            if listed is not first and listed.kind != INITIATIVE:
                if self.tactician.reacts and listed.action_id != first.action_id:
                    break  # Its dice would let an offer lapse.
                owed = self.system.referee.owed_by(self.fight, listed.who, listed.what)
            if owed and owed.dice:
                emit_roll(self.deciding, owed, program_roll(self.deciding, owed, owed.dice))
        self._follow_up()

    def _give(self, command: Decision) -> None:
        command.decide(self.deciding)
        self._follow_up()

    def _follow_up(self) -> None:
        deciding = self.deciding
        self.system.follow_up(deciding)
        if deciding.shaken:
            self.foes.look_again_at(deciding.shaken)
            deciding.shaken.clear()
