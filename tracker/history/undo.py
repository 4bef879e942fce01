"""Undo, redo and re-roll. Each appends."""

from typing import Annotated, Any, cast

from msgspec.structs import replace

from events.base import Event, Id
from events.chain import CAMPAIGN, Draft, Record
from events.fight import Edited, Rolled
from events.history import Amended, Commanded, Redone, Undone
from events.refusal import Refusal
from events.store.filter import Filter
from tracker.fight.names import Who
from tracker.fight.state import Fight, State
from tracker.fight.verbs.rolling import Roll, owed_rolls
from tracker.history.scribe import Procedure, Scribe
from tracker.history.spare_dice import first_dice, following, spares, unused
from tracker.history.timeline import Timeline
from tracker.language.params import Flag, RestOfLine


def _through(timeline: Timeline, stream: int, upto: int, *jumps: type[Undone | Redone]) -> Record | None:
    """The stream's last record, following these kinds of jump."""
    record = timeline.last(stream, upto)
    while record and isinstance(event := record.event, jumps):
        record = timeline.last(stream, min(event.to, record.seq - 1))
    return record


def _by_the_gm(timeline: Timeline, stream: int, upto: int, *jumps: type[Undone | Redone]) -> Record | None:
    """The same, looking past commands that the program gave itself."""
    while record := _through(timeline, stream, upto, *jumps):
        head = timeline.log.record(record.command).event
        if not (isinstance(head, Commanded) and head.automatic):
            break
        upto = record.command - 1
    return record


def _last_command(timeline: Timeline, stream: int, upto: int) -> list[Record]:
    if not (last := _by_the_gm(timeline, stream, upto, Undone, Redone)):
        where = "" if stream == CAMPAIGN else " in this fight. `undo campaign` takes back its start"
        raise Refusal(f"There is nothing to undo{where}.")
    return list(timeline.log.records(Filter(fight=stream), last.command, last.seq))


def undoing(timeline: Timeline, stream: int, upto: int, state: State) -> Undone:
    """The event that voids the last command, as of event `upto`."""
    records = _last_command(timeline, stream, upto)
    last = records[-1].event
    if isinstance(last, Amended):
        spare = spares(state, taken=last.freed)
    else:
        spare = spares(state, unused(first_dice(records), state))
    before = _through(timeline, stream, records[0].seq - 1, Undone, Redone)
    to = before.seq if before else 0
    if spare and isinstance(state, Fight) and any(each.is_a(Amended, Edited) for each in records):
        spare = following(spare, state, timeline.fight(stream, to))
    return Undone(to, records[0].seq, spare)


def redoing(timeline: Timeline, stream: int, upto: int) -> Redone:
    """The event that returns to just before the last undo."""
    record = _by_the_gm(timeline, stream, upto, Redone)
    if not record or not isinstance(undone := record.event, Undone):
        raise Refusal("There is nothing to redo: it only follows an undo.")
    before = _through(timeline, stream, record.seq - 1, Redone)
    return Redone(before.seq if before else 0, undone.command)


def tell_jump(scribe: Scribe, stream: int, event: Event, verb: str, about: int, detail: str) -> Draft:
    state = scribe.head(stream).state
    public = "" if state.private else f"The GM {verb} #{about}"
    return Draft(event, state.round, f"The GM {verb} #{about}: {detail}", public)


def _jump(scribe: Scribe, stream: int, event: Undone | Redone, verb: str) -> None:
    line = cast(Any, scribe.log.record(event.command).event).line
    carried = scribe.campaign.carried.copy() if stream == CAMPAIGN else {}
    scribe.mark(stream, tell_jump(scribe, stream, event, verb, event.command, line))
    fights = [stream]
    if stream == CAMPAIGN:
        # The jump may have passed over carries, and those belong to their fights' own histories.
        moved = sorted({fight for fight, _ in carried.items() ^ scribe.campaign.carried.items()})
        fights = [fight for fight in moved if fight in scribe.campaign.fights.values()]
    for fight in fights:
        scribe.carry(fight)
    scribe.catch_up()


class _InHistory(Procedure, frozen=True):
    campaign: Annotated[bool, Flag("what belongs to no fight: the roster, defaults, starting a fight")] = False

    def stream(self, scribe: Scribe) -> int:
        return CAMPAIGN if self.campaign else scribe.campaign.current


class Undo(_InHistory, frozen=True, tag="undo"):
    """Void the current fight's last command. Program dice that it rolled will come up again."""

    example = "undo"

    def run(self, scribe: Scribe, line: str) -> None:
        stream = self.stream(scribe)
        _jump(scribe, stream, undoing(scribe.timeline, stream, scribe.tip.seq, scribe.head(stream).state), "undoes")


class Redo(_InHistory, frozen=True, tag="redo"):
    """Restore what was last undone."""

    example = "redo"

    def run(self, scribe: Scribe, line: str) -> None:
        stream = self.stream(scribe)
        _jump(scribe, stream, redoing(scribe.timeline, stream, scribe.tip.seq), "restores")


class Reroll(Procedure, frozen=True, tag="reroll"):
    """Roll again with new dice, for a reason that goes on the record.

    It replaces their roll in the last command, or else a roll that was undone and is owed again.
    """

    example = "reroll Ada the die was cocked"
    who: Annotated[Id, Who("who rolls again", or_gm=True)]
    reason: Annotated[str, RestOfLine("why")]

    def run(self, scribe: Scribe, line: str) -> None:
        fight = scribe.scope().fight
        if any(fight.spare_of(self.who).values()) and owed_rolls(fight, self.who):
            roll = Roll(self.who).bind(scribe.scope())
        else:
            head, *events = (record.event for record in _last_command(scribe.timeline, fight.id, scribe.tip.seq))
            last = scribe.head(fight.id).decider.recall(head) if isinstance(head, Commanded) else None
            if not (
                isinstance(last, Roll) and any(isinstance(each, Rolled) and each.who == self.who for each in events)
            ):
                raise Refusal(f"The last command was no `roll` by {fight.name_of(self.who)}. Undo back to one first.")
            Undo().run(scribe, line)
            roll = Roll(last.who, stop_at=last.stop_at, answers=last.answers)
        scribe.perform(fight.id, replace(roll, reroll=(self.who, self.reason)), line)
