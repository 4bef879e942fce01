"""Works out the jump that undoes or redoes a stream's last command. `verify` works it out again."""

from events.base import Event
from events.chain import CAMPAIGN, Draft, Record
from events.fight import Edited
from events.history import Amended, Commanded, Redone, Undone
from events.refusal import Refusal
from events.store.filter import Filter
from tracker.engine.state import State
from tracker.fight.state import Fight
from tracker.history.timeline import Timeline
from tracker.history.undone_dice import dice_to_bring_back, queued_dice, under_new_names, unused

_Jumps = tuple[type[Undone | Redone], ...]


def _last_record(timeline: Timeline, stream: int, upto: int, skip_through: _Jumps) -> Record | None:
    """The stream's last record. If that is a jump to `skip_through`, the one that it leads to, and so on."""
    record = timeline.last(stream, upto)
    while record and isinstance(event := record.event, skip_through):
        record = timeline.last(stream, min(event.to, record.seq - 1))
    return record


def last_by_the_gm(timeline: Timeline, stream: int, upto: int, skip_through: _Jumps = ()) -> Record | None:
    """The same, looking past commands that the program gave itself."""
    while record := _last_record(timeline, stream, upto, skip_through):
        heading = timeline.log.record(record.command).event
        if not (isinstance(heading, Commanded) and heading.automatic):
            break
        upto = record.command - 1
    return record


def undoable(timeline: Timeline, stream: int, upto: int) -> Record | None:
    """The last record of the GM's last command that still holds."""
    return last_by_the_gm(timeline, stream, upto, skip_through=(Undone, Redone))


def redoable(timeline: Timeline, stream: int, upto: int) -> Record | None:
    """The last undo that has not been redone, unless the GM has given a command since."""
    record = last_by_the_gm(timeline, stream, upto, skip_through=(Redone,))
    return record if record and record.is_a(Undone) else None


def last_command(timeline: Timeline, stream: int, upto: int) -> list[Record]:
    last = undoable(timeline, stream, upto)
    if not last:
        where = "" if stream == CAMPAIGN else " in this fight. `undo campaign` takes back its start"
        raise Refusal(f"There is nothing to undo{where}.")
    return list(timeline.log.records(Filter(fight=stream), last.command, last.seq))


def undo_jump(timeline: Timeline, stream: int, upto: int, state: State) -> Undone:
    """The event that voids the last command, as of event `upto`."""
    records = last_command(timeline, stream, upto)
    command = records[0].seq
    before = _last_record(timeline, stream, command - 1, skip_through=(Undone, Redone))
    back_to = before.seq if before else 0

    last = records[-1].event
    if isinstance(last, Amended):
        # The old history holds again and uses the freed dice itself. Those that were drawn come up again.
        undone_dice = queued_dice(state, front=last.drawn, taken=last.freed)
    else:
        rolled = unused(dice_to_bring_back(records), state)
        undone_dice = queued_dice(state, front=rolled)
    may_have_renamed = any(each.is_a(Amended, Edited) for each in records)
    if undone_dice and may_have_renamed and isinstance(state, Fight):
        undone_dice = under_new_names(undone_dice, state, timeline.fight(stream, back_to))
    return Undone(back_to, command, undone_dice)


def redo_jump(timeline: Timeline, stream: int, upto: int) -> Redone:
    """The event that returns to just before the last undo."""
    undo = redoable(timeline, stream, upto)
    if not undo or not isinstance(undone := undo.event, Undone):
        raise Refusal("There is nothing to redo: it only follows an undo.")
    before = _last_record(timeline, stream, undo.seq - 1, skip_through=(Redone,))
    return Redone(before.seq if before else 0, undone.command)


def tell_jump(state: State, event: Event, wording: str, target_seq: int, detail: str) -> Draft:
    """Players are told that it happened, but not the GM's words."""
    said = f"The GM {wording} #{target_seq}"
    return Draft(event, state.round, f"{said}: {detail}", "" if state.private else said)
