"""Checks the record: its chain, its receipts, its witnessed rolls, and every decision in it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from events import codec
from events.base import tag_of
from events.chain import PublicRecord, Receipt, Record, Tip
from events.history import Amended, Commanded, Redone, Rewound, Undone
from events.refusal import Damaged, Refusal
from events.store.log import Log
from events.store.statements import Filter
from tracker import text
from tracker.fight import dice
from tracker.fight.decider import Play
from tracker.history.snapshots import InMemory
from tracker.history.timeline import Head, Timeline
from tracker.history.undo import redoing, undoing

Progress = Callable[[int, int], None]

_COMMITMENT = re.compile(r"next roll is witnessed\. Commitment: ([0-9a-f]{64})$")
_WITNESSED = re.compile(r"Witnessed: secret ([0-9a-f]{64}) gives ((?:d(?:[1-9][0-9]?):[0-9]{1,2} )+)with the word (.+)")
_ESCAPED_CONTROL = re.compile(r"\\[ubfr]")


@dataclass
class Findings:
    """What is known of a record that is not damaged."""

    tip: Tip = field(default_factory=Tip)
    commands: int = 0
    witnessed: int = 0
    receipt: Receipt | None = None
    corrected: list[int] = field(default_factory=list)
    """Events that other rules decided, and that today's would decide differently."""

    def lines(self) -> list[str]:
        said = [f"The record is whole: {text.counted(self.tip.seq, 'event')}, each chained to the last."]
        if self.commands:
            said.append(f"{text.counted(self.commands, 'command')} decided again from the stored inputs.")
        if self.witnessed:
            said.append(
                f"{text.counted(self.witnessed, 'witnessed roll')} checked against the commitment and the word."
            )
        if self.receipt:
            said.append(f"The receipt holds: its {self.receipt.seq:,} events are still the start of this log.")
        if self.corrected:
            said.append(
                f"A rule has been corrected since: {text.counted(len(self.corrected), 'command')} would come out "
                f"differently today, first at event #{min(self.corrected)}. What was played stands."
            )
        return said


def check_chain(records: Iterable[PublicRecord], receipt: Receipt | None = None) -> Findings:
    """All that can be checked without the private parts."""
    found, commitments = Findings(receipt=receipt), set()
    for record in records:
        found.tip = found.tip.extended(record)
        if receipt and receipt.seq == record.seq and Receipt.of(found.tip) != receipt:
            raise Damaged(f"The receipt does not match: the history up to event #{receipt.seq} has been rewritten.")
        if committed := _COMMITMENT.search(record.public):
            commitments.add(committed[1])
        elif opened := _WITNESSED.fullmatch(record.public):
            secret, rolled, word = opened.groups()
            draw, faces = dice.witnessed(secret, word), re.findall("d([0-9]+):([0-9]+)", rolled)
            if dice.commitment(secret) not in commitments or any(
                draw(0, int(sides)) != int(face) for sides, face in faces
            ):
                raise Damaged(f"Event #{record.seq}: the witnessed dice do not follow from a commitment and the word.")
            found.witnessed += 1
    if receipt and receipt.seq > found.tip.seq:
        raise Damaged(
            f"The log has been cut off: the receipt covers {receipt.seq:,} events, and #{found.tip.seq + 1} is missing."
        )
    return found


def verify(log: Log, receipt: Receipt | None = None, progress: Progress | None = None) -> Findings:
    """Raises `Damaged` for the first bad event. No stored snapshot is used."""
    total, streams, done = 2 * log.tip().seq, dict[int, None](), 0

    def advance(events: int) -> None:
        nonlocal done
        done += events
        if progress:
            progress(done, total)

    def sound() -> Iterable[PublicRecord]:
        for record in log.everything():
            yield record.for_players()
            _check_form(record)
            streams[record.fight] = None
            advance(1)

    found = check_chain(sound(), receipt)
    timeline = Timeline(log, InMemory())
    faults = [fault for stream in streams if (fault := _decide_again(timeline, stream, found, advance))]
    if faults:
        raise Damaged("Event #{} does not follow from what came before: {}".format(*min(faults)))
    return found


def _check_form(record: Record) -> None:
    try:
        fits = tag_of(type(record.event)) == record.type
    except Damaged:
        fits = False
    if not fits:
        raise Damaged(f"Event #{record.seq} cannot be read. It is damaged, or from a newer Roundbook.")
    said = f"{record.at}{record.public}{record.names}{record.text}{record.body}"
    if text.UNSAFE.search(said) or _ESCAPED_CONTROL.search(record.body.replace("\\\\", "")):
        raise Damaged(f"Event #{record.seq} holds a control character, which Roundbook never writes.")


def _decide_again(
    timeline: Timeline, stream: int, found: Findings, advance: Callable[[int], None]
) -> tuple[int, str] | None:
    """The stream's first fault, if it has one."""
    head = None
    for _, group in groupby(timeline.log.records(Filter(fight=stream), last=found.tip.seq), lambda each: each.command):
        records = list(group)
        try:
            head = head or timeline.head(stream, records[0].seq - 1)
            fault, moved_on = _check_command(timeline, head, records, found)
        except (Refusal, LookupError, AttributeError, TypeError, ValueError) as error:
            return records[0].seq, str(error) if isinstance(error, Refusal) else "it does not fit the fight."
        if fault:
            return fault
        if moved_on:
            timeline.moved(head, records[-1].seq, len(records))
        else:
            head = None
        advance(len(records))
    return None


def _check_command(
    timeline: Timeline, head: Head[Any], records: list[Record], found: Findings
) -> tuple[tuple[int, str] | None, bool]:
    """Any fault, and whether `head` now stands after the command."""
    (first, *events), seq = codec.decode_all(each.body for each in records), records[0].seq
    if not isinstance(first, Commanded):
        expected = (
            undoing(timeline, head.stream, seq - 1, head.state) if isinstance(first, Undone)
            else redoing(timeline, head.stream, seq - 1) if isinstance(first, Redone)
            else first if isinstance(first, Rewound | Amended)
            else None
        )  # fmt: skip
        alone = not events or (isinstance(first, Rewound) and [*map(type, events)] == [Amended])
        return None if first == expected and alone else (seq, "no command caused it."), False
    found.commands += 1
    play = Play(head.decider, head.state, dice.Recorded(events), silent=True)
    try:
        decided, why = (
            [draft.event for draft in play.decide(head.decider.recall(first))],
            "the rules give another result.",
        )
    except Refusal as refusal:
        decided, why = None, f"its command is refused. {refusal}"
    if decided == events:
        return None, True
    pairs = zip(records[1:], events, decided or (), strict=False)
    where = next((record.seq for record, stored, again in pairs if stored != again), seq)
    if not 0 < first.rules < head.decider.version:
        return (where, why + " It claims the rules of a newer Roundbook." * (first.rules > head.decider.version)), False
    found.corrected.append(where)
    return None, False
