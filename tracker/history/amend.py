"""Corrects one old command, and decides the rest of that fight again with the dice that it had."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

from events.base import Event
from events.campaign import CharacterSaved
from events.chain import CAMPAIGN, Draft, Record, Tip
from events.fight import Added, Rolled
from events.history import Amended, Commanded, Rewound, UndoneDice
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.engine.dice import StoredDice, no_dice
from tracker.fight.parse_context import ParseContext
from tracker.fight.parsing import read_command
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.fight.verbs.rolling import Commit, Roll
from tracker.fight.verbs.settings import Configure
from tracker.history import roster_sync
from tracker.history.jumps import tell_jump
from tracker.history.undone_dice import queued_dice, under_new_names, unused
from tracker.history.upcast import upcast_command
from tracker.history.writer import HistoryCommand, Writer
from tracker.language.params import Choice, Flag, Number, RestOfCommand
from tracker.prose import counted, when
from tracker.sheet.edits import changes_between, tell_changes

PREVIEW_HEADING = "Nothing is stored yet. This would change:"


class AmendPreview(NamedTuple):
    """An amendment, worked out in memory."""

    tip: Tip
    """It holds only while the log ends here."""
    changes: list[str]
    fight: int
    opening: Draft
    commands: list[list[Draft]]
    closing: Draft


class _OldCommand(NamedTuple):
    seq: int
    commanded: Commanded
    records: list[Record]

    @property
    def events(self) -> list[Event]:
        return [record.event for record in self.records]


class Amend(HistoryCommand, frozen=True, tag="amend"):
    """Replace or drop an old command, or insert one before it, without undoing what followed.

    The fight's later commands are decided again with the dice that they had, and those that no longer hold are
    voided. Without `yes` it only shows what would change.
    """

    example = "amend 42 replace roll Ada total=12"
    in_any_fight = True
    seq: Annotated[int, Number("any event of the old command", 1, placed=True)]
    how: Annotated[str, Choice("what to do", ("replace", "insert", "drop"), placed=True)]
    command: Annotated[str, RestOfCommand("the new command")] = ""
    yes: Annotated[bool, Flag("agree to the changes")] = False

    @property
    def agreed_line(self) -> str:
        return f"amend {self.seq} yes {self.how} {self.command}".strip()

    def run(self, writer: Writer, line: str) -> None:
        preview = self.work_out(writer, line)
        if not self.yes:
            raise Refusal("\n".join([PREVIEW_HEADING, *preview.changes, f"To agree: {self.agreed_line}"]))
        opened_at = writer.next_seq
        for drafts in ([preview.opening], *preview.commands):
            writer.append(preview.fight, drafts)
        writer.append(preview.fight, [preview.closing], command=opened_at)

    def work_out(self, writer: Writer, line: str) -> AmendPreview:
        """It writes nothing."""
        if (self.how == "drop") == bool(self.command):
            raise Refusal("`replace` and `insert` need the new command after them, and `drop` takes none.")
        fight, (target, *later) = self._commands_from_the_target(writer)
        before = writer.projection(fight).state
        rewound = Rewound(target.seq - 1, target.seq, line)
        history = _NewHistory(before, writer.checked_timeline.fight(fight, rewound.to), rewound)

        replaced = None if self.how == "insert" else target
        if replaced:
            history.changes.append(f"- #{target.seq} {target.commanded.line}")
        else:
            later.insert(0, target)
        dice = StoredDice(replaced.events if replaced else ())  # The new command inherits these, and draws no others.
        if self.command:
            command = self._new_command(writer, history, target.seq, replaced)
            drafts = history.decide(command, self.command, dice)
            history.changes += [f"+ {self.command}", *_differences(replaced.records if replaced else [], drafts)]
        history.free(dice)
        for done, old in enumerate(later):
            writer.log.progress(done, len(later))
            history.decide_again(old)

        after, summary = history.state, f"{counted(len(later), 'later command')} decided again"
        summary += f", {len(history.voided)} voided"
        return AmendPreview(
            tip=writer.tip,
            changes=[summary, *_sheet_changes(before, after), *_roster_changes(writer, after), *history.changes],
            fight=fight,
            opening=tell_jump(before, rewound, "amends", target.seq, line),
            commands=history.commands,
            closing=tell_jump(after, history.closing_event(), "has amended", target.seq, summary),
        )

    def _commands_from_the_target(self, writer: Writer) -> tuple[int, list[_OldCommand]]:
        record = writer.record_of_a_fight(self.seq)
        commands = []
        for _, group in groupby(writer.timeline.live(record.fight, since=record.command), lambda each: each.command):
            heading, *rest = group
            if isinstance(commanded := heading.event, Commanded):
                commands.append(_OldCommand(heading.seq, commanded, rest))
        if not commands or commands[0].seq != record.command:
            raise Refusal(f"#{self.seq} is void, or is itself an undo or an amendment. Name a command that holds.")
        return record.fight, commands

    def _new_command(self, writer: Writer, history: "_NewHistory", at: int, replaced: _OldCommand | None) -> Decision:
        """Its names are looked up in the fight and the roster as they were then."""
        added = [event for event in (replaced.events if replaced else ()) if isinstance(event, Added)]
        context = ParseContext(
            history.state,
            writer.timeline.campaign(at).roster,
            first_id=history.before.new_id,
            replaced={event.sheet.name: event.who for event in added},
        )
        command = read_command(self.command, history.system.verbs, context)
        # A new secret or a new word for an old roll would be a re-roll.
        witnessed = isinstance(command, Commit) or (isinstance(command, Roll) and command.word)
        if not isinstance(command, Decision) or witnessed or (isinstance(command, Configure) and command.default):
            raise Refusal("An amendment cannot hold a commitment, a witnessed roll or a campaign default.")
        return command


class _NewHistory:
    """The fight as it goes on from the amended command, and how that differs from the old history."""

    def __init__(self, before: Fight, start: Fight, rewound: Rewound) -> None:
        self.before = before
        """The fight as it stands without the amendment."""
        self.system = system_of(before)
        self.state = start
        self.system.evolve.fold(start, [rewound])
        self.commands: list[list[Draft]] = []
        self.changes: list[str] = []
        self.voided: list[int] = []
        self._freed: list[UndoneDice] = []
        self._checkpoint = start.copy()
        self._since_checkpoint: list[Event] = []

    def decide(self, command: Decision, line: str, dice: StoredDice) -> list[Draft]:
        """Gives its events."""
        heading, *drafts = Deciding(self.system, self.state, dice).with_heading(command, line)
        self.commands.append([heading, *drafts])
        self._since_checkpoint += [draft.event for draft in drafts]
        return drafts

    def decide_again(self, old: _OldCommand) -> None:
        dice, title = StoredDice(old.events), f"#{old.seq} {old.commanded.line}"
        try:
            command = upcast_command(self.state, self.system.stored_command(old.commanded))
            drafts = self.decide(command, old.commanded.line, dice)
        except Refusal as refusal:
            self._restore_state()
            self.free(StoredDice(old.events))
            self.voided.append(old.seq)
            self.changes.append(f"{title} is voided: {refusal}")
            return
        self.free(dice)
        if differences := list(_differences(old.records, drafts)):
            newer = when(old.commanded.rules != self.system.version, " (under this release's rules)")
            self.changes += [f"{title}{newer}", *differences]

    def _restore_state(self) -> None:
        """A refusal leaves the state half changed. This is cheaper than copying it before every command."""
        self.system.evolve.fold(self._checkpoint, self._since_checkpoint)
        self.state, self._since_checkpoint = self._checkpoint.copy(), []

    def free(self, dice: StoredDice) -> None:
        """Program dice that the new history has not used will come up again."""
        self._freed += unused(dice, self.before)

    def closing_event(self) -> Amended:
        freed = under_new_names(self._freed, self.before, self.state)
        undone_dice = under_new_names(queued_dice(self.before, front=self._freed), self.before, self.state)
        return Amended(tuple(self.voided), freed, undone_dice)


def _gist(told: Record | Draft) -> object:
    """A roll that came up again after an undo is told differently, but is the same roll."""
    roll = told.event
    return (roll.who, roll.what, roll.faces, roll.total) if isinstance(roll, Rolled) else told.headline


def _differences(old: Sequence[Record], new: Sequence[Draft]) -> Iterator[str]:
    was = {_gist(record): record.headline for record in old if record.text}
    now = {_gist(draft): draft.headline for draft in new if draft.text}
    yield from (f"    was: {text}" for gist, text in was.items() if gist not in now)
    yield from (f"    now: {text}" for gist, text in now.items() if gist not in was)


def _sheet_changes(before: Fight, after: Fight) -> Iterator[str]:
    for who, each in (before.combatants | after.combatants).items():
        if who not in before.combatants or who not in after.combatants:
            yield f"{each.name} ends up {'in' if who in after.combatants else 'out of'} the fight"
        elif changes := changes_between(before[who], after[who], system_of(after).fields):
            yield f"{each.name} ends up with {tell_changes(changes)}"


def _roster_changes(writer: Writer, after: Fight) -> list[str]:
    command = roster_sync.carry_from(writer, after)
    if not command:
        return []
    campaign = writer.projection(CAMPAIGN)
    drafts = Deciding(campaign.decider, campaign.state.copy(), no_dice).decide(command)
    return [draft.text for draft in drafts if isinstance(draft.event, CharacterSaved)]
