"""Corrects one old command, and decides the rest of that fight again with the dice that it had."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, NamedTuple

from events.campaign import CharacterSaved
from events.chain import Record
from events.fight import Added, Rolled
from events.history import Amended, Commanded, Rewound, Spare
from events.refusal import Corrupt, Refusal
from events.store.faults import Unusable
from tracker.fight import sheets
from tracker.fight.decider import Decision
from tracker.fight.dice import Recorded
from tracker.fight.parsing import read_command
from tracker.fight.scope import Scope
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.fight.verbs.rolling import Commit, Roll
from tracker.fight.verbs.settings import Configure
from tracker.history.scribe import Procedure, Scribe
from tracker.history.spare_dice import following, spares, unused
from tracker.history.undo import tell_jump
from tracker.language.params import Choice, Flag, Number, Syntax
from tracker.prose import counted, when


class Unagreed(Refusal):
    """What an amendment would change. Nothing is stored until the GM agrees."""

    HEADING = "Nothing is stored yet. This would change:"

    def __init__(self, changes: list[str], agreed: str) -> None:
        super().__init__("\n".join([self.HEADING, *changes, f"To agree: {agreed}"]))
        self.changes = changes
        self.agreed = agreed


class _Old(NamedTuple):
    seq: int
    commanded: Commanded
    records: list[Record]


class Amend(Procedure, frozen=True, tag="amend"):
    """Replace or drop an old command, or insert one before it, without undoing what followed.

    The fight's later commands are decided again with the dice that they had, and those that no longer hold are
    voided. Without `yes` it only shows what would change.
    """

    example = "amend 42 replace roll Ada total=12"
    seq: Annotated[int, Number("any event of the old command", 1, placed=True)]
    how: Annotated[str, Choice("what to do", ("replace", "insert", "drop"), placed=True)]
    command: Annotated[str, Syntax("the new command")] = ""
    yes: Annotated[bool, Flag("agree to the changes")] = False

    def run(self, scribe: Scribe, line: str) -> None:
        if (self.how == "drop") == bool(self.command):
            raise Refusal("`replace` and `insert` need the new command after them, and `drop` takes none.")
        stream, later = self._later(scribe)
        target = later[0]
        before = scribe.head(stream).state.copy()
        written = len(scribe.written)
        rewound = Rewound(target.seq - 1, target.seq, line)
        opened = scribe.mark(stream, tell_jump(scribe, stream, rewound, "amends", target.seq, line))
        again = _Again(scribe, stream, before)
        if self.how != "insert":
            later = later[1:]
            again.changes.append(f"- #{target.seq} {target.commanded.line}")
        self._begin(again, target, before)
        for done, old in enumerate(later):
            scribe.log.progress(done, len(later))
            again.decide(old)
        after = scribe.head(stream).state
        freed, spare = (following(dice, before, after) for dice in (again.freed, spares(before, again.freed)))
        amended = Amended(tuple(again.voided), freed, spare)
        detail = f"{counted(len(later), 'later command')} decided again, {len(again.voided)} voided"
        scribe.mark(stream, tell_jump(scribe, stream, amended, "has amended", target.seq, detail), opened.seq)
        outcome = [detail, *_sheet_changes(before, after)]
        scribe.carry(stream)
        if not self.yes:
            carried = [each.text for each in scribe.written[written:] if each.is_a(CharacterSaved)]
            raise Unagreed(
                [*outcome, *carried, *again.changes], f"amend {self.seq} yes {self.how} {self.command}".strip()
            )
        scribe.catch_up()

    def _later(self, scribe: Scribe) -> tuple[int, list[_Old]]:
        record = scribe.of_a_fight(self.seq)
        live = scribe.timeline.live(record.fight, since=record.command)
        groups = (list(group) for _, group in groupby(live, lambda each: each.command))
        later = [_Old(head.seq, event, rest) for head, *rest in groups if isinstance(event := head.event, Commanded)]
        if not later or later[0].seq != record.command:
            raise Refusal(f"#{self.seq} is void, or is itself an undo or an amendment. Name a command that holds.")
        return record.fight, later

    def _begin(self, again: "_Again", target: _Old, before: Fight) -> None:
        """Put the new command in. It inherits the dice of one that it replaces, and draws no others."""
        dice = Recorded(each.event for each in target.records if self.how != "insert")
        if self.command:
            scribe, system = again.scribe, system_of(before)
            old = [each.event for each in target.records if self.how == "replace"]
            scope = Scope(
                scribe.head(again.stream).state,
                scribe.timeline.campaign(target.seq).roster,
                first_id=before.new_id,
                replaced={each.sheet.name: each.who for each in old if isinstance(each, Added)},
            )
            command = read_command(self.command, system.verbs, scope)
            # A new secret or a new word for an old roll would be a re-roll.
            witnessed = isinstance(command, Commit) or (isinstance(command, Roll) and command.word)
            if not isinstance(command, Decision) or witnessed or (isinstance(command, Configure) and command.default):
                raise Refusal("An amendment cannot hold a commitment, a witnessed roll or a campaign default.")
            records = scribe.perform(again.stream, command, self.command, dice)
            again.changes += [
                f"+ {self.command}",
                *_differences(target.records if self.how == "replace" else [], records[1:]),
            ]
        again.freed += unused(dice, before)


class _Again:
    """Decides old commands again, and notes how they turn out differently."""

    def __init__(self, scribe: Scribe, stream: int, before: Fight) -> None:
        self.before = before
        self.scribe = scribe
        self.stream = stream
        self.changes: list[str] = []
        self.voided: list[int] = []
        self.freed: list[Spare] = []

    def decide(self, old: _Old) -> None:
        decider = self.scribe.head(self.stream).decider
        events = [each.event for each in old.records]
        dice, title = Recorded(events), f"#{old.seq} {old.commanded.line}"
        try:
            records = self.scribe.perform(self.stream, decider.recall(old.commanded), old.commanded.line, dice)
        except (Unusable, Corrupt):
            raise
        except Refusal as refusal:
            dice = Recorded(events)
            self.voided.append(old.seq)
            self.changes.append(f"{title} is voided: {refusal}")
        else:
            if differences := list(_differences(old.records, records[1:])):
                newer = when(old.commanded.rules != decider.version, " (under this release's rules)")
                self.changes += [f"{title}{newer}", *differences]
        self.freed += unused(dice, self.before)


def _gist(record: Record) -> object:
    """A roll that came up again after an undo is told differently, but is the same roll."""
    roll = record.event
    return (roll.who, roll.what, roll.faces, roll.total) if isinstance(roll, Rolled) else record.headline


def _differences(old: list[Record], new: list[Record]) -> Iterator[str]:
    was, now = ({_gist(each): each.headline for each in records if each.text} for records in (old, new))
    yield from (f"    was: {text}" for gist, text in was.items() if gist not in now)
    yield from (f"    now: {text}" for gist, text in now.items() if gist not in was)


def _sheet_changes(before: Fight, after: Fight) -> Iterator[str]:
    for who, each in (before.combatants | after.combatants).items():
        if who not in before.combatants or who not in after.combatants:
            yield f"{each.name} ends up {'in' if who in after.combatants else 'out of'} the fight"
        elif changes := sheets.changes(before[who], after[who], system_of(after).fields):
            yield f"{each.name} ends up with {sheets.tell_changes(changes)}"
