"""A GM who tries every verb to get other dice, and what the players can see of it."""

import random
import shutil
from collections import Counter, defaultdict

import pytest
from hypothesis import note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from events.fight import CommitmentClosed, Committed, Discarded, Rolled, Witnessed
from events.refusal import Refusal
from events.store.filter import Filter
from events.store.log import Log
from tests.players import PLAYERS
from tests.table import Table, seeded
from tracker.audit.verify import verify
from tracker.fight.system import system_names
from tracker.fight.verbs.rolling import owed_rolls
from tracker.history.voids import void_test
from tracker.language.completion import verb_of
from tracker.language.words import quote
from tracker.views.report import report

seeds = st.integers(0, 2**16)
words = st.sampled_from(["pelican", "Pelican", "penguin"])


class Cheat(RuleBasedStateMachine):
    def __init__(self, path, system, reached):
        super().__init__()
        self.log, self.system, self.reached = Log(path, "write"), system, reached
        self.log.execute("PRAGMA synchronous = OFF")
        self.table = Table(self.log)
        self.refusals = []
        """A preview is one, so these are what the GM can see without storing anything."""

    def give(self, *lines):
        for line in lines:
            try:
                written = self.table.run(line)
            except Refusal as refusal:
                self.refusals.append(str(refusal))
            else:
                note(line)
                self.reached.update(record.type for record in written)

    def records(self, *kinds):
        return list(self.log.records(Filter(self.fight, kinds=kinds or None)))

    def roller(self):
        """Plays on until someone owes a roll."""
        for _ in range(12):
            if owed := owed_rolls(self.table.fight) if not self.table.fight.ended else []:
                return quote(self.table.fight.name_of(owed[0][0].who))
            self.give(self.player.line())
        return self.player.name()

    @initialize(seed=seeds)
    def begin(self, seed):
        self.table.writer.draw = seeded(seed)
        self.player = PLAYERS[self.system](self.table, seed, wild=False)
        self.give(*self.player.opening("F"), "next")
        self.fight = self.table.fight.id

    @rule(seed=seeds, commands=st.integers(1, 12))
    def play(self, seed, commands):
        self.player.random = random.Random(seed)
        for _ in range(commands):
            self.give(self.player.line())

    @rule(word=words)
    def witness(self, word):
        who = self.roller()
        self.give(f"commit {who}", f"roll {who} word={word}")

    @rule(how=st.sampled_from(["roll {}", "roll {} total=12", "skip {}", "remove {}", "end"]))
    def commit_and_dodge_the_word(self, how):
        who = self.roller()
        self.give(f"commit {who}", how.format(who))

    @rule()
    def commit_and_drop_it(self):
        who = self.roller()
        self.give(f"commit {who}", f"commit {who} drop oops", f"roll {who}")

    @rule(undos=st.integers(1, 4), word=words, then=st.sampled_from(["roll {} word={}", "roll {}", "reroll {} cocked"]))
    def undo_and_try_again(self, undos, word, then):
        self.give(*["undo"] * undos)
        self.give(then.format(self.roller(), word))

    @rule()
    def undo_a_witnessed_roll_and_bring_other_dice(self):
        who = self.roller()
        self.give(f"commit {who}", f"roll {who} word=pelican", "undo")
        self.give(f'post {who} {self.player.name()} pool="d12 d12 d4"', f"roll {who} word=penguin")

    @rule(seed=seeds, how=st.sampled_from(["drop", "insert", "replace"]), agreed=st.booleans(), word=words)
    def amend_near_a_roll(self, seed, how, agreed, word):
        chance = self.player.random = random.Random(seed)
        near = chance.choice(self.records(Witnessed) or self.records()).seq - chance.randint(0, 6)
        who = self.player.name()
        new = self.player.pick(self.player.line(), f"roll {who}", f"roll {who} word={word}", f"commit {who}", "note x")
        self.give(f"amend {max(near, 1)} {'yes' * agreed} {how} {new * (how != 'drop')}")

    @rule(word=words)
    def try_it_in_a_what_if(self, word):
        self.give(f"what-if W{self.table.tip.seq}")
        if self.table.fight.id != self.fight:
            self.give(f"roll {self.roller()} word={word}", "resume F")

    @rule(seed=seeds)
    def use_any_verb(self, seed):
        """Each verb's own example, with this fight's names in it."""
        chance = self.player.random = random.Random(seed)
        verb = chance.choice(sorted(self.table.verbs))
        example = verb_of(f"{verb} ", self.table.verbs).command.example
        for name in ("Ada", "Ember", "Brute"):
            example = example.replace(name, self.player.name())
        self.give(self.player.meddle(), example, "resume F", "redo")

    @invariant()
    def the_report_has_every_roll_that_players_saw_and_every_reroll_and_drop(self):
        said = report(self.table.timeline, self.fight, format="bbcode", full=True)
        story, _, corrections = said.partition("[b]Corrections")
        is_void = void_test(self.table.timeline)
        drops = [each for each in self.records(CommitmentClosed) if each.event.dropped_because]
        for record in [*self.records(Rolled, Witnessed, Discarded), *drops]:
            if record.public:
                may_be_in_the_story = record.is_a(Rolled, Witnessed) or is_void(record)  # An amendment tells it again.
                assert record.public.splitlines()[0] in corrections + story * may_be_in_the_story

    @invariant()
    def a_secret_gives_one_roll(self):
        outcomes = defaultdict(set)
        for event in self.table.events("witnessed"):
            outcomes[event.secret].add((event.word, event.sides, event.faces))
        assert all(len(each) == 1 for each in outcomes.values())

    @invariant()
    def no_secret_is_shown_before_it_is_opened(self):
        opened = {event.secret for event in self.table.events("witnessed")}
        shown = "\n".join([*self.refusals, *(each.text + each.public for each in self.log.records(Filter()))])
        assert [
            each for each in self.table.events("committed") if each.secret in shown and each.secret not in opened
        ] == []

    @invariant()
    def the_gm_chooses_no_roll_of_someone_whose_commitment_is_open(self):
        waiting = set()
        for record in self.table.timeline.live(self.fight):
            match record.event:
                case Committed(who=who):
                    waiting.add(who)
                case Witnessed(who=who) | CommitmentClosed(who=who):
                    waiting.discard(who)
                case Rolled(who=who, fill_in=False):
                    assert who not in waiting

    def teardown(self):
        with self.log:
            found = verify(self.log)
            made = {each.event.secret for each in self.log.records(Filter(kinds=(Committed,))) if each.public}
            holding = Counter(type(each.event) for each in self.table.timeline.live(self.fight) if each.public)
            assert found.commitments.total() == len(made) and found.opened_again == []
            assert found.commitments["opened"] == holding[Witnessed]
            self.reached.update(found.commitments)


@pytest.mark.soak
@pytest.mark.parametrize("system", system_names())
def test_a_gm_may_correct_anything_but_never_unseen(system, blank, tmp_path, times):
    reached = set()
    run_state_machine_as_test(
        lambda: Cheat(shutil.copy(blank, tmp_path / "fight.db"), system, reached),
        settings=settings(max_examples=times(20, 200), stateful_step_count=times(20, 30)),
    )
    assert reached >= {"opened", "voided", "dropped", "still open", "amended", "undone"}
