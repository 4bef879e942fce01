"""The `amend` verb: corrects one old command, and decides the rest of that fight again with the dice that it had."""

from collections.abc import Iterator
from random import Random
from typing import Annotated, NamedTuple, Self

from msgspec.structs import replace

from events.campaign import CharacterSaved
from events.chain import CAMPAIGN, Draft, Tip
from events.fight import Added
from events.history import Rewound
from events.refusal import Refusal
from tracker.engine.decider import Decision, Draw, Telling
from tracker.engine.dice import StoredDice, no_dice
from tracker.fight.parse_context import ParseContext
from tracker.fight.parsing import commands_in, read_unbound
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.fight.verbs.commitments import Commit
from tracker.fight.verbs.rolling import Roll, owed_rolls
from tracker.fight.verbs.settings import Configure
from tracker.history import roster_sync
from tracker.history.amend.keeping_step import decide_all_again
from tracker.history.amend.new_history import NewHistory, ProgramRoll, differences
from tracker.history.amend.old_commands import OldCommand, commands_from
from tracker.history.jumps import tell_jump
from tracker.history.published_secrets import published_secrets
from tracker.history.writer import HistoryCommand, Writer
from tracker.language.params import Choice, Flag, Number, RestOfCommand
from tracker.language.words import quote
from tracker.prose import counted, listed, shown
from tracker.sheet.edits import changes_between, tell_changes

PREVIEW_HEADING = "Nothing is stored yet. This would change:"
OUTCOME_HEADING = "With the program's dice, the amendment has changed:"


class AmendPreview(NamedTuple):
    tip: Tip
    """It holds only while the log ends here."""
    changes: list[str]
    next_roll: ProgramRoll | None
    """The first roll that the program would make, if the table could give it instead."""


class _WorkedOut(NamedTuple):
    history: NewHistory
    opening: Draft
    closing: Draft
    outcome: list[str]
    """How the fight and the roster end up."""


class Amend(HistoryCommand, frozen=True, tag="amend"):
    """Replace or drop an old command, or insert others before it, without undoing what followed.

    The fight's later commands are decided again with the dice that they had, and those that have become impossible are
    voided. The program makes any roll that is now owed on the way, unless you give it. Without `yes` it only shows what
    would change.
    """

    example = "amend 42 replace roll Ada total=12"
    in_any_fight = True
    seq: Annotated[int, Number("any event of the old command", 1, placed=True)]
    how: Annotated[str, Choice("what to do", ("replace", "insert", "drop"), placed=True)]
    command: Annotated[str, RestOfCommand("the new commands, with ; between two")] = ""
    yes: Annotated[bool, Flag("agree to the changes")] = False

    @property
    def agreed_line(self) -> str:
        return f"amend {self.seq} yes {self.how} {self.command}".strip()

    def with_roll(self, roll: ProgramRoll, faces: str) -> Self:
        """The same, with the table's faces for a roll that the program would have made."""
        return replace(self, command=f"{self.command} ; roll {quote(roll.name)} {faces}")

    def run(self, writer: Writer, line: str) -> None:
        if not self.yes:
            changes = self.look_ahead(writer).changes
            raise Refusal("\n".join([PREVIEW_HEADING, *changes, f"To agree: {self.agreed_line}"]))
        worked_out = self._work_out(writer, line, writer.draw)
        fight, opened_at = worked_out.history.state.id, writer.next_seq
        for drafts in ([worked_out.opening], *worked_out.history.commands):
            writer.append(fight, drafts)
        writer.append(fight, [worked_out.closing], command=opened_at)
        if worked_out.history.program_rolls:  # No preview could show this.
            writer.remarks += [OUTCOME_HEADING, *worked_out.outcome, *worked_out.history.changes]

    def look_ahead(self, writer: Writer) -> AmendPreview:
        """It writes nothing and draws no real die. So it shows nothing past the program's first roll."""
        stand_in = Random(0)
        worked_out = self._work_out(writer, self.agreed_line, lambda _, sides: stand_in.randint(1, sides))
        history = worked_out.history
        if not history.program_rolls:
            return AmendPreview(writer.tip, [*worked_out.outcome, *history.changes], None)
        first, *others = history.program_rolls
        changes = [*history.changes[: history.certain_changes], f"The program rolls {first}, once you agree."]
        if others:
            changes.append(f"Depending on those dice, it may also roll {listed(map(str, others))}.")
        changes.append("All that follows from that is shown afterwards.")
        return AmendPreview(writer.tip, changes, first if first.dice and self.how != "drop" else None)

    def _work_out(self, writer: Writer, line: str, draw: Draw) -> _WorkedOut:
        if (self.how == "drop") == bool(self.command):
            raise Refusal("`replace` and `insert` need the new command after them, and `drop` takes none.")
        record = writer.record_of_a_fight(self.seq)
        rewound = Rewound(record.command - 1, record.command, line)
        before = writer.projection(record.fight).state
        start = writer.checked_timeline.fight(record.fight, rewound.to)
        writer.log.check_hashes(record.fight, record.command, writer.tip.seq)
        later = commands_from(writer.timeline, record, start)
        replaced = None if self.how == "insert" else later.pop(0)

        history = NewHistory(before, start, rewound, draw, published_secrets(writer.log, record.fight))
        self._put_in(writer, history, record.command, replaced)
        decide_all_again(history, later, writer.log.progress)
        _use_last_table_rolls(history)

        after = history.state
        summary = f"{counted(len(later), 'later command')} decided again, {len(history.voided)} voided"
        return _WorkedOut(
            history=history,
            opening=tell_jump(before, rewound, "amends", record.command, line),
            closing=tell_jump(after, history.closing_event(), "has amended", record.command, summary),
            outcome=[summary, *_sheet_changes(before, after), *_roster_changes(writer, after)],
        )

    def _put_in(self, writer: Writer, history: NewHistory, at: int, replaced: OldCommand | None) -> None:
        """The new commands inherit the dice of the one that they replace, and the ids of whoever it added."""
        old_records, old_events = (replaced.records, replaced.events) if replaced else ([], [])
        if replaced:
            history.changes.append(f"- #{at} {replaced.commanded.line}")
            history.close_commitment_of(replaced)
        dice, roster = StoredDice(old_events), writer.timeline.campaign(at).roster
        ids = {event.sheet.name: event.who for event in old_events if isinstance(event, Added)}
        for number, line in enumerate(commands_in(self.command, history.system.verbs)):
            fight = history.state
            context = ParseContext(fight, roster, first_id=max(history.before.new_id, fight.new_id), replaced=ids)
            command = _read(line, context)
            if number and isinstance(command, Roll) and command.who and _must_wait(history, command):
                history.table_rolls.append((line, command))
                continue
            if history.program_rolls:
                # A refusal now would depend on dice that nobody has seen, and trying again would give others.
                raise Refusal(
                    f"Only rolls can follow one that the program makes. Give its faces, or leave out {shown(line)}."
                )
            history.changes.append(f"+ {line}")
            drafts = history.decide(command.bind(context), line, dice)
            history.changes += differences([] if number else old_records, drafts)
            ids = {name: who for name, who in ids.items() if who not in history.state.combatants}
        history.free(dice)


def _read(line: str, context: ParseContext) -> Decision:
    command = read_unbound(line, context.system.verbs, context)
    # A new secret or a new word for an old roll would be a re-roll.
    witnessed = (isinstance(command, Commit) and not command.drop) or (isinstance(command, Roll) and command.word)
    if not isinstance(command, Decision) or witnessed or (isinstance(command, Configure) and command.default):
        raise Refusal("An amendment cannot hold a commitment, a witnessed roll or a campaign default.")
    return command


def _must_wait(history: NewHistory, roll: Roll) -> bool:
    """A roll that is not owed yet is kept until it is. So is any that follows a roll of the program's."""
    return bool(history.program_rolls or history.table_rolls) or not owed_rolls(history.state, *roll.who)


def _use_last_table_rolls(history: NewHistory) -> None:
    while history.table_rolls and any(history.use_table_roll(owed) for owed in history.owed() if owed.dice):
        pass
    for line, _ in history.table_rolls:
        unused = f"{shown(line)} answers no roll that the amendment makes owed, or does not fit its dice."
        if not history.program_rolls:
            raise Refusal(unused)
        history.changes.append(f"Passed over: {unused}")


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
    telling = Telling(campaign.decider, campaign.state.copy(), no_dice)
    telling.decide(command)
    return [draft.text for draft in telling.drafts if isinstance(draft.event, CharacterSaved)]
