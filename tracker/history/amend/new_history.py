"""The fight as it goes on from an amended command, and how that differs from the old history."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from events.base import Event, Id
from events.chain import Draft, Record
from events.fight import Rolled, Witnessed
from events.history import Amended, Rewound
from events.refusal import Refusal
from tracker.engine.decider import Decision, Draw, Telling
from tracker.engine.dice import StoredDice
from tracker.fight.pending import Pending
from tracker.fight.rounds import StillOwed
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.fight.verbs.commitments import CloseCommitment, Commit, passed_over_by
from tracker.fight.verbs.rolling import Roll
from tracker.fight.verbs.turns import Next, Skip
from tracker.history import published_secrets
from tracker.history.amend.extra_dice import ExtraDice
from tracker.history.amend.old_commands import OldCommand
from tracker.history.undone_dice import under_new_names, unused
from tracker.language.words import quote
from tracker.prose import when


class ProgramRoll(NamedTuple):
    """A roll for which the old history has no dice, or too few."""

    name: str
    what: str
    round: int
    dice: str = ""
    """What to roll, if the table could give it instead."""

    def __str__(self) -> str:
        return f"{self.name}'s {self.what}{when(self.round, f', in round {self.round}')}"


class NewHistory:
    def __init__(self, before: Fight, start: Fight, rewound: Rewound, draw: Draw, published: set[str]) -> None:
        """`before` is the fight as it stands without the amendment, and `start` as it was where that begins."""
        self.before = before
        self.system = system_of(before)
        self.state = start
        self.system.evolve.fold(start, [rewound])
        self.commands: list[list[Draft]] = []
        self.changes: list[str] = []
        self.voided: list[int] = []
        self.table_rolls: list[tuple[str, Roll]] = []
        """Rolls that the GM has given with the amendment, each to be used when its roller next needs one."""
        self.program_rolls: list[ProgramRoll] = []
        self.certain_changes = 0
        """How many of the changes came before the first program roll."""
        self._published = published
        self._extra_dice = ExtraDice(before, draw)
        self._checkpoint = start.copy()
        self._since_checkpoint: list[Event] = []

    # One command.

    def decide(self, command: Decision, line: str, own_dice: StoredDice | None = None) -> list[Draft]:
        """Gives its events. A refusal leaves everything but `own_dice` as it was."""
        own, extra = own_dice or StoredDice(()), Counter[tuple[Id, int]]()

        def draw(who: Id, sides: int) -> int:
            if own.left[who, sides]:
                return own(who, sides)
            extra[who, sides] += 1
            return self._extra_dice.peek(self._roller(who), who, sides, skipping=extra[who, sides] - 1)

        try:
            heading, *drafts = Telling(self.system, self.state, draw).decide_with_heading(command, line)
        except Refusal:
            self._restore_state()
            raise
        self.commands.append([heading, *drafts])
        self._since_checkpoint += [draft.event for draft in drafts]
        for who, sides in extra.elements():
            self._extra_dice.take(self._roller(who), sides)
        self._note_program_rolls(drafts, {who for who, _ in extra})
        return drafts

    def _roller(self, who: Id) -> str:
        """Dice are kept under the names of the old history, until the amendment closes."""
        is_new = who and who not in self.before.combatants and who not in self.before.removed
        return (self.state if is_new else self.before).roller(who)

    def _restore_state(self) -> None:
        """A refusal leaves the state half changed. This is cheaper than copying it before every command."""
        self.system.evolve.fold(self._checkpoint, self._since_checkpoint)
        self.state, self._since_checkpoint = self._checkpoint.copy(), []

    def _note_program_rolls(self, drafts: list[Draft], rollers: set[Id]) -> None:
        for draft in drafts:
            if isinstance(roll := draft.event, Rolled) and roll.who in rollers:
                if not self.program_rolls:
                    self.certain_changes = len(self.changes)
                self.program_rolls.append(ProgramRoll(self.state.sheet(roll.who).name, roll.what, draft.round))

    def free(self, dice: StoredDice) -> None:
        """Program dice that the new history has not used will come up again."""
        self._extra_dice.free(unused(dice, self.before))

    # The old commands.

    def decide_again(self, old: OldCommand) -> None:
        self._close_commitments_in_the_way(old)
        dice = StoredDice(old.events)
        try:
            try:
                drafts = self.decide(_with_its_witnessed_dice(old), old.commanded.line, dice)
            except StillOwed:
                self.answer_everything()
                drafts = self.decide(old.command, old.commanded.line, dice)
        except Refusal as refusal:
            self.void(old, str(refusal))
            return
        self.free(dice)
        if changed := list(differences(old.records, drafts)):
            newer = when(old.commanded.rules != self.system.version, " (under this release's rules)")
            self.changes += [f"#{old.seq} {old.commanded.line}{newer}", *changed]

    def void(self, old: OldCommand, why: str) -> None:
        self.voided.append(old.seq)
        self.changes.append(f"#{old.seq} {old.commanded.line} is voided: {why}")
        self.free(StoredDice(old.events))
        self.close_commitment_of(old)

    def close_commitment_of(self, old: OldCommand) -> None:
        """If it was a witnessed roll that will not be made again, its secret is out."""
        for event in old.events:
            if isinstance(event, Witnessed) and self.state.commitments.get(event.who) == event.secret:
                self.decide(CloseCommitment(event.who), published_secrets.LINE)

    def _close_commitments_in_the_way(self, old: OldCommand) -> None:
        """A plain roll, `remove` or `end` still holds, though a commitment may now be open at that point."""
        if any(isinstance(event, Witnessed) for event in old.events):
            return
        for who in passed_over_by(old.events, self.state):
            if self.state.commitments[who] in self._published:
                self._give(CloseCommitment(who), published_secrets.LINE)
            else:
                reason = "play went on without it"
                self._give(Commit(who, "drop", reason), f"commit {self._name(who)} drop {reason}")

    # What nobody played, because the old history did not call for it.

    def _name(self, who: Id) -> str:
        return quote(self.state.sheet(who).name)

    def _give(self, command: Decision, line: str) -> bool:
        """A command that the program adds. Says whether it was taken."""
        with suppress(Refusal):
            drafts = self.decide(command, line)
            self.changes += [f"+ {line}", *differences([], drafts)]
            return True
        return False

    def answer(self, owed: Pending) -> bool:
        """A roll is made, and anything else is waived."""
        if owed.dice and (self.use_table_roll(owed) or self._roll_by_program(owed)):
            return True
        return self._give(Skip((owed.who,)), f"skip {self._name(owed.who)}")

    def use_table_roll(self, owed: Pending) -> bool:
        for line, roll in self.table_rolls:
            if owed.who in roll.who:
                if taken := self._give(replace(roll, answers=((owed.who, owed.what),), fill_in=True), line):
                    self.table_rolls.remove((line, roll))
                return taken
        return False

    def _roll_by_program(self, owed: Pending) -> bool:
        if not self._give(
            Roll((owed.who,), answers=((owed.who, owed.what),), fill_in=True), f"roll {self._name(owed.who)}"
        ):
            return False
        self.program_rolls[-1] = self.program_rolls[-1]._replace(what=owed.noun, dice=str(owed.dice))
        return True

    def owed(self) -> list[Pending]:
        return [] if self.state.ended else list(self.system.referee.owed(self.state))

    def answer_everything(self) -> None:
        while (owed := self.owed()) and self.answer(owed[0]):
            pass

    def pass_turn(self, next_up: Id | None = None) -> bool:
        """Ends a turn that nobody played. `next_up` is named, in a game where the actor names who follows."""
        self.answer_everything()
        if next_up and self._give(Next(next_up), f"next {self._name(next_up)}"):
            return True
        if self._give(Next(), "next"):
            return True
        verb = self.system.referee.own_next_verb(self.state)
        command = self.system.verbs[verb]() if verb else None
        return isinstance(command, Decision) and self._give(command, verb)

    def closing_event(self) -> Amended:
        dice, names = self._extra_dice, (self.before, self.state)
        return Amended(
            voided=tuple(sorted(self.voided)),
            freed=under_new_names(dice.freed, *names),
            drawn=under_new_names(dice.drawn, *names),
            undone_dice=under_new_names(dice.left, *names),
        )


def _with_its_witnessed_dice(old: OldCommand) -> Decision:
    """A published secret gives the dice that it gave before, and no others."""
    for event in old.events:
        if isinstance(event, Witnessed) and isinstance(old.command, Roll):
            return replace(old.command, opened_for=event.sides)
    return old.command


def _gist(told: Record | Draft) -> object:
    """A roll that came up again after an undo is told differently, but is the same roll."""
    roll = told.event
    return (roll.who, roll.what, roll.faces, roll.total) if isinstance(roll, Rolled) else told.headline


def differences(old: Sequence[Record], new: Sequence[Draft]) -> Iterator[str]:
    was = {_gist(record): record.headline for record in old if record.text}
    now = {_gist(draft): draft.headline for draft in new if draft.text}
    yield from (f"    was: {text}" for gist, text in was.items() if gist not in now)
    yield from (f"    now: {text}" for gist, text in now.items() if gist not in was)
