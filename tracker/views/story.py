"""What every report of a round or a fight is made from."""

from typing import NamedTuple

from events.chain import Record, Tip
from events.fight import Rolled, RoundBegan
from events.history import Jump
from events.refusal import Refusal
from tracker.audit.corrections import Correction, corrections
from tracker.audit.elsewhere import fights_corrected_meanwhile, undone_disputes
from tracker.engine.audience import Audience
from tracker.history.timeline import Timeline
from tracker.prose import counted, when
from tracker.views.board import Board


class Story(NamedTuple):
    records: list[Record]
    """As it now stands. What was taken back is among the corrections."""
    corrections: list[Correction]
    notes: list[str]
    """Of other corrections."""
    then: Board
    """Where those records end."""
    now: Board
    tip: Tip


def story_of(timeline: Timeline, fight: int, round: int | None) -> Story:
    """A round's also has the corrections of the round before, which may have come after that round was posted."""
    tip = timeline.log.tip()
    now = Board(timeline.fight(fight, tip.seq), players=True)
    live = (each for each in timeline.live(fight, tip.seq) if not each.is_a(Jump))
    records = [each for each in live if round in (None, each.round)]
    if round is not None and not records:
        raise Refusal(f"That fight has no round {round}.")
    then = now if round is None else Board(timeline.fight(fight, records[-1].seq), players=True)

    every = corrections(timeline.log, fight, tip.seq)
    recent = [each for each in every if round is None or max(each.rounds) >= round - 1]
    earlier = len(every) - len(recent)
    notes = [f"The report of the whole fight lists {counted(earlier, 'earlier correction')}."] if earlier else []
    return Story(records, recent, notes + _corrected_elsewhere(timeline, fight, tip.seq), then, now, tip)


def _corrected_elsewhere(timeline: Timeline, fight: int, upto: int) -> list[str]:
    lines = [f"Void: {record.public}" for record in undone_disputes(timeline, fight, upto)]
    for other in fights_corrected_meanwhile(timeline, fight, upto):
        state = timeline.fight(other, upto)
        name = Audience(state, players=True, unasked=True).fight_name(state.name)
        lines.append(f"Another fight has been corrected, and its own report says how: {name}")
    return lines


class Quoted(NamedTuple):
    """The first line of what players were told, with words before and after it."""

    before: str
    record: Record
    after: str = ""

    def __str__(self) -> str:
        return f"{self.before}{self.record.public.splitlines()[0]}{self.after}"


def quoted(correction: Correction) -> list[Quoted]:
    """The correction itself, then what is void and what holds instead."""
    record = correction.record
    changes_nothing = record.is_a(Jump) and not (correction.voided or correction.instead)
    after = (
        ", and restores it" if correction.restored else when(changes_nothing, ", which changes nothing that was told")
    )
    lines = [Quoted(when(record.round, f"Round {record.round}: "), record, after)]
    for label, records in (("Void", correction.voided), ("Now", correction.instead)):
        lines += [
            Quoted(f"{label}{when(each.round != record.round, f', round {each.round}')}: ", each) for each in records
        ]
    return lines


def last_round(timeline: Timeline, fight: int) -> int:
    """The current one, unless nothing has happened in it yet."""
    current = timeline.fight(fight).round
    began = timeline.latest(fight, RoundBegan)
    since = timeline.live(fight, since=began.seq if began else 0)
    happened = any(each.is_a(Rolled) for each in since)
    return current if happened or current < 2 else current - 1
