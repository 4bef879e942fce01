"""Undo, redo and re-roll: which of the GM's commands each one is about."""

from typing import Annotated, cast

from msgspec.structs import replace

from events.base import Id
from events.campaign import FightResumed, FightStarted
from events.chain import CAMPAIGN, Record
from events.fight import Rolled
from events.history import Amended, Commanded, Jump, Redone, Rewound, Undone
from events.refusal import Refusal
from events.store.filter import Filter
from tracker.fight.params import Who
from tracker.fight.state import Fight
from tracker.fight.verbs.rolling import Roll, owed_rolls
from tracker.history import jumps
from tracker.history.published_secrets import close_spent_commitments
from tracker.history.upcast import stored_command
from tracker.history.writer import HistoryCommand, Writer
from tracker.language.params import Flag, RestOfLine

InCampaign = Annotated[bool, Flag("only what belongs to no fight: the roster, defaults, disputes, starting a fight")]
_Step = tuple[int, Undone | Redone]
"""A stream, and the jump to append to it."""


def _line_of(writer: Writer, heading_seq: int) -> str:
    return cast(Commanded | Rewound, writer.log.record(heading_seq).event).line


def _append_jump(writer: Writer, stream: int, jump: Undone | Redone) -> None:
    wording = "undoes" if isinstance(jump, Undone) else "restores"
    state = writer.projection(stream).state
    writer.append(stream, [jumps.tell_jump(state, jump, wording, jump.command, _line_of(writer, jump.command))])


def _undo_jump(writer: Writer, stream: int) -> Undone:
    jump = jumps.undo_jump(writer.timeline, stream, writer.tip.seq, writer.projection(stream).state)
    writer.log.check_hashes(stream, jump.command, writer.timeline.end_of_command(stream, jump.command))
    return jump


def _last_commands(writer: Writer, *streams: int) -> list[Record]:
    found = (jumps.undoable(writer.timeline, stream, writer.tip.seq) for stream in streams)
    return [record for record in found if record]


def _other_fights_changed(writer: Writer, since: int) -> set[int]:
    """A fight that is not current can be amended, and that amendment undone."""
    changed = {record.fight for record in writer.log.records(Filter(kinds=(Jump,)), since)}
    return {each for each in changed - {CAMPAIGN, writer.campaign.current} if each in writer.campaign.fights.values()}


def _typed_as_one(writer: Writer, first: int, second: int) -> bool:
    """A command such as `rule … default` is stored as two commands: one for the campaign, then one for the fight."""
    adjacent = writer.log.record(second - 1).command == first
    return adjacent and _line_of(writer, first) == _line_of(writer, second)


class _UndoOrRedo(HistoryCommand, frozen=True):
    def _steps(self, writer: Writer) -> list[_Step]:
        raise NotImplementedError

    def run(self, writer: Writer, line: str) -> None:
        for stream, jump in self._steps(writer):
            _append_jump(writer, stream, jump)

    def preview(self, writer: Writer) -> list[str]:
        _, jump = self._steps(writer)[0]
        wording = "Takes back" if isinstance(jump, Undone) else "Restores"
        return [f"{wording} #{jump.command}: {_line_of(writer, jump.command)}"]


class Undo(_UndoOrRedo, frozen=True, tag="undo"):
    """Take back the GM's last command. Program dice that it rolled will come up again.

    That is the current fight's last, or one about the roster, the defaults, a dispute or an old fight that came later.
    It goes back no further than the fight's start.
    """

    example = "undo"
    campaign: InCampaign = False

    def _steps(self, writer: Writer) -> list[_Step]:
        stream = CAMPAIGN if self.campaign else _stream_to_undo(writer)
        if stream == CAMPAIGN:
            _refuse_to_void_a_fight(writer)
        jump = _undo_jump(writer, stream)
        if stream != CAMPAIGN and _typed_as_one(writer, _last_commands(writer, CAMPAIGN)[0].command, jump.command):
            return [(stream, jump), (CAMPAIGN, _undo_jump(writer, CAMPAIGN))]
        return [(stream, jump)]


def _stream_to_undo(writer: Writer) -> int:
    """The stream in which the GM last did something that `undo` covers."""
    current = writer.campaign.current
    if not current:
        return CAMPAIGN
    candidates = _last_commands(writer, CAMPAIGN, current)
    since = max(record.seq for record in candidates)
    elsewhere = _last_commands(writer, *_other_fights_changed(writer, since))
    candidates += [record for record in elsewhere if record.is_a(Amended) and record.seq > since]
    seq_by_stream = {record.fight: record.seq for record in candidates if not record.is_a(FightStarted, FightResumed)}

    # A command that has just been redone is the last thing done, however old its number is.
    last_rows = (jumps.last_by_the_gm(writer.timeline, stream, writer.tip.seq) for stream in seq_by_stream)
    last_row = max(filter(None, last_rows), key=lambda record: record.seq, default=None)
    if last_row and last_row.is_a(Redone):
        return last_row.fight
    return max(seq_by_stream, key=seq_by_stream.__getitem__, default=current)


def _refuse_to_void_a_fight(writer: Writer) -> None:
    latest = _last_commands(writer, CAMPAIGN)
    started = latest[0].event if latest else None
    if not isinstance(started, FightStarted):
        return
    if _last_commands(writer, started.fight):
        raise Refusal(
            f"That would void all of {started.name}, which has commands of its own. "
            "`undo` takes those back one at a time, and `resume` leaves it for another fight."
        )
    told = writer.log.records(Filter(started.fight, players=True))
    if any(not record.is_a(Jump, Amended) for record in told):  # Its report has to keep what was undone.
        raise Refusal(
            f"The players have been told of {started.name}, so it stays. `resume` leaves it for another fight."
        )


class Redo(_UndoOrRedo, frozen=True, tag="redo"):
    """Restore what was last undone."""

    example = "redo"
    campaign: InCampaign = False

    def _steps(self, writer: Writer) -> list[_Step]:
        timeline, upto, current = writer.timeline, writer.tip.seq, writer.campaign.current
        stream = CAMPAIGN if self.campaign else _stream_to_redo(writer)
        jump = jumps.redo_jump(timeline, stream, upto)
        if stream != current and not self.campaign and jumps.redoable(timeline, current, upto):
            in_the_fight = jumps.redo_jump(timeline, current, upto)
            if _typed_as_one(writer, jump.command, in_the_fight.command):
                return [(stream, jump), (current, in_the_fight)]
        return [(stream, jump)]


def _stream_to_redo(writer: Writer) -> int:
    """The stream of the latest undo. Outside the current fight, it counts only if no command has come since."""
    current = writer.campaign.current
    last_command = max((record.seq for record in _last_commands(writer, CAMPAIGN, current)), default=0)
    streams = {CAMPAIGN, current, *_other_fights_changed(writer, since=last_command)}
    undos = filter(None, (jumps.redoable(writer.timeline, stream, writer.tip.seq) for stream in streams))
    counting = {undo.fight: undo.seq for undo in undos if undo.fight == current or undo.seq > last_command}
    return max(counting, key=counting.__getitem__, default=current)


class Reroll(HistoryCommand, frozen=True, tag="reroll"):
    """Roll again with new dice, for a reason that goes on the record.

    It replaces their roll in the last command, or else a roll that was undone and is owed again.
    """

    example = "reroll Ada the die was cocked"
    who: Annotated[Id, Who("who rolls again", or_gm=True)]
    reason: Annotated[str, RestOfLine("why the first dice do not count")]

    def run(self, writer: Writer, line: str) -> None:
        fight = writer.parse_context().fight
        self._check_players_would_see_it(writer, fight)
        has_undone_dice = any(fight.undone_dice_of(self.who).values())
        if has_undone_dice and owed_rolls(fight, self.who):
            roll = Roll((self.who,)).bind(writer.parse_context())
        else:
            last = self._last_roll(writer, fight)
            _append_jump(writer, fight.id, _undo_jump(writer, fight.id))
            close_spent_commitments(writer)
            roll = replace(last, faces=(), total=None, word="", fill_in=False, opened_for=())
        writer.decide_and_append(fight.id, replace(roll, reroll=(self.who, self.reason)), line)

    def _check_players_would_see_it(self, writer: Writer, fight: Fight) -> None:
        if self.who not in fight.combatants or not fight[self.who].hidden:
            return
        rolls = writer.log.records(Filter(fight.id, kinds=(Rolled,)), backwards=True)
        last = next((record for record in rolls if cast(Rolled, record.event).who == self.who), None)
        if last and last.public:
            raise Refusal(f"The players saw that roll, so they see a re-roll. `reveal` {fight[self.who].name} first.")

    def _last_roll(self, writer: Writer, fight: Fight) -> Roll:
        heading, *events = (record.event for record in jumps.last_command(writer.timeline, fight.id, writer.tip.seq))
        they_rolled = any(isinstance(event, Rolled) and event.who == self.who for event in events)
        if they_rolled and isinstance(heading, Commanded):
            command = stored_command(writer.projection(fight.id).decider, fight, heading)
            if isinstance(command, Roll):
                return command
        raise Refusal(f"The last command was no `roll` by {fight.name_of(self.who)}. Undo back to one first.")
