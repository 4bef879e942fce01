"""Whole fights as Hypothesis state machines. A failure shrinks, and prints the commands that lead to it."""

import random
import shutil

import pytest
from hypothesis import note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from events.refusal import Refusal
from events.store.log import Log
from tests.players import PLAYERS
from tests.robustness import laws
from tests.table import NoSnapshots, Table, seeded
from tracker.audit.verify import verify
from tracker.fight.system import load, system_names
from tracker.history.timeline import Timeline
from tracker.views.board import Board

seeds = st.integers(0, 2**16)


class RolledBack(Exception):
    pass


class Fight(RuleBasedStateMachine):
    def __init__(self, path, system, reached):
        super().__init__()
        self.log, self.system, self.reached = Log(path, "write"), system, reached
        self.log.execute("PRAGMA synchronous = OFF")
        self.table = Table(self.log)
        self.seen = {}
        self.undoable, self.redoable = [], []
        """The model of history: the states that undo and redo have to bring back."""

    def state(self):
        """Undone dice are the one thing that undo does not put back."""
        return replace(self.table.fight.copy(), undone_dice={})

    def give(self, line):
        before, tip, verb = self.state(), self.table.tip, line.split()[0]
        if verb == "dispute" and self.redoable:
            return  # The model has one history. A dispute is in the campaign's, and leaves the fight's redo open.
        try:
            written = self.table.run(line)
        except Refusal:
            assert (self.state(), self.log.tip()) == (before, tip)
            assert not {"undo": self.undoable, "redo": self.redoable}.get(verb)
            return
        note(line)
        self.reached.update(record.type for record in written)
        self.seen[self.table.tip.seq] = self.table.fight.copy()
        if verb in ("undo", "redo"):
            back, forth = (self.undoable, self.redoable) if verb == "undo" else (self.redoable, self.undoable)
            assert self.state() == back.pop()
            forth.append(before)
        else:
            if not any(record.type == "undone" for record in written):  # A re-roll takes its command's place.
                self.undoable.append(before)
            self.redoable.clear()

    @initialize(seed=seeds)
    def begin(self, seed):
        self.table.writer.draw = seeded(seed)
        self.player = PLAYERS[self.system](self.table, seed, wild=False)
        for line in self.player.opening("F"):
            if self.table.fight:
                self.give(line)
            else:
                note(line)
                self.table.run(line)
        self.points = {each.name: each.stats.get(load(self.system).points, 0) for each in self.roster}

    @property
    def roster(self):
        return self.table.campaign.roster.values()

    @rule(seed=seeds, commands=st.integers(1, 25))
    def play(self, seed, commands):
        self.player.random = random.Random(seed)
        for _ in range(commands):
            self.give(self.player.line())

    @rule(seed=seeds, commands=st.integers(1, 6))
    def meddle_and_play(self, seed, commands):
        self.player.random = random.Random(seed)
        self.give(self.player.meddle())
        self.play(seed, commands)

    @rule(undos=st.integers(1, 4), redos=st.integers(0, 5))
    def undo_and_redo(self, undos, redos):
        for line in ["undo"] * undos + ["redo"] * redos:
            self.give(line)

    @rule(back=st.integers(0, 120), how=st.sampled_from(["drop", "insert", "replace"]), seed=seeds)
    def amend(self, back, how, seed):
        self.player.random = random.Random(seed)
        new = self.player.pick(self.player.line(), f"set {self.player.name()} {self.player.edit()}")
        self.give(f"amend {max(1, self.table.tip.seq - back)} yes {how} {new * (how != 'drop')}")

    @invariant()
    def the_live_state_is_the_rebuilt_state(self):
        for timeline in (Timeline(self.log), Timeline(self.log, NoSnapshots())):
            assert (timeline.campaign(), timeline.fight(self.table.fight.id)) == (self.table.campaign, self.table.fight)

    @invariant()
    def the_laws_hold(self):
        for law in (laws.points_are_conserved, laws.nobody_acts_twice):
            law((record.event, fight) for record, fight in self.table.timeline.walk(self.table.fight.id))

    @invariant()
    def exactly_those_whose_wounds_say_so_are_out(self):
        fight, referee = self.table.fight, load(self.system).referee
        for each in fight.combatants.values():
            assert each.out == (each.stated_out or referee.out(fight, each))

    @invariant()
    def the_roster_has_the_points_of_a_fight_that_has_ended_and_of_no_other(self):
        fight, key = self.table.fight, load(self.system).points
        everyone = {each.character: each for each in (*fight.removed.values(), *fight.combatants.values())}
        for each in self.roster:
            ended_with = everyone[each.id].stats.get(key, 0) if fight.ended and each.id in everyone else None
            assert each.stats.get(key, 0) == (self.points[each.name] if ended_with is None else ended_with)

    @precondition(lambda self: not (self.table.fight and self.table.fight.ended))
    @invariant()
    def some_command_lets_play_go_on(self):
        other = Table(self.log)  # Rolling back would make the table under test rebuild its state.
        with pytest.raises(RolledBack), other.writer.transaction():
            other.carry_out(self.player.go_on(Board(other.fight)))
            assert other.fight != self.table.fight
            raise RolledBack

    def teardown(self):
        with self.log:
            verify(self.log)
            assert {seq: Timeline(self.log).fight(each.id, seq) for seq, each in self.seen.items()} == self.seen


@pytest.mark.soak
@pytest.mark.parametrize("system", system_names())
def test_any_fight_keeps_the_laws(system, blank, tmp_path, times):
    reached = set()
    run_state_machine_as_test(
        lambda: Fight(shutil.copy(blank, tmp_path / "fight.db"), system, reached),
        settings=settings(max_examples=times(12, 300), stateful_step_count=times(25, 40)),
    )
    assert reached >= {PLAYERS[system].blow, "undone", "redone", "amended", "round-began"}
