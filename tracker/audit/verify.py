"""Checks the record: its chain, its receipts, its witnessed rolls, and every decision in it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from events import codec
from events.base import Event, tag_of
from events.chain import PublicRecord, Receipt, Record, Tip
from events.history import Amended, Commanded, Redone, Rewound, Undone
from events.refusal import Corrupt, Refusal
from events.store.faults import Unusable
from events.store.filter import Filter
from events.store.log import Log
from tracker import text
from tracker.fight import dice
from tracker.fight.decider import Play
from tracker.history.snapshots import InMemory
from tracker.history.timeline import Head, Timeline
from tracker.history.undo import redoing, undoing
from tracker.text import when

_COMMITMENT = re.compile(r"next roll is witnessed\. Commitment: ([0-9a-f]{64})$")
_WITNESSED = re.compile(r"Witnessed: secret ([0-9a-f]{64}) gives ((?:d(?:[1-9][0-9]?):[0-9]{1,2} )+)with the word (.+)")
_ESCAPED_CONTROL = re.compile(r"\\[ubfr]")


class Fault(NamedTuple):
    seq: int
    why: str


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
            raise Corrupt(f"The receipt does not match: the history up to event #{receipt.seq} has been rewritten.")
        if committed := _COMMITMENT.search(record.public):
            commitments.add(committed[1])
        elif opened := _WITNESSED.fullmatch(record.public):
            secret, rolled, word = opened.groups()
            draw, faces = dice.witnessed(secret, word), re.findall("d([0-9]+):([0-9]+)", rolled)
            if dice.commitment(secret) not in commitments or any(
                draw(0, int(sides)) != int(face) for sides, face in faces
            ):
                raise Corrupt(f"Event #{record.seq}: the witnessed dice do not follow from a commitment and the word.")
            found.witnessed += 1
    if receipt and receipt.seq > found.tip.seq:
        raise Corrupt(
            f"The log has been cut off: the receipt covers {receipt.seq:,} events, and #{found.tip.seq + 1} is missing."
        )
    return found


def verify(log: Log, receipt: Receipt | None = None) -> Findings:
    """Raises `Corrupt` for the first bad event. It uses no stored snapshot, and no index before checking it."""
    streams, done, total = dict[int, None](), 0, 0
    with suppress(Corrupt):  # Reading every row names the first that is damaged.
        total = 2 * log.tip().seq

    def advance(events: int) -> None:
        nonlocal done
        done += events
        log.progress(done, total)

    def sound() -> Iterable[PublicRecord]:
        for record in log.until_damage():
            yield record.for_players()
            _check_form(record)
            streams[record.fight] = None
            advance(1)

    found = check_chain(sound(), receipt)
    log.check_pages()
    timeline = Timeline(log, InMemory())
    faults = [fault for stream in streams if (fault := _decide_again(timeline, stream, found, advance))]
    if faults:
        raise Corrupt("Event #{} does not follow from what came before: {}".format(*min(faults)))
    return found


def _check_form(record: Record) -> None:
    try:
        fits = tag_of(type(record.event)) == record.type and datetime.fromisoformat(record.at).year > 1
    except (Corrupt, ValueError):
        fits = False
    if not fits:
        raise Corrupt(f"Event #{record.seq} cannot be read. It is damaged, or from a newer Roundbook.")
    said = f"{record.at}{record.public}{record.names}{record.text}{record.body}"
    if text.UNSAFE.search(said) or _ESCAPED_CONTROL.search(record.body.replace("\\\\", "")):
        raise Corrupt(f"Event #{record.seq} holds a control character, which Roundbook never writes.")


def _decide_again(timeline: Timeline, stream: int, found: Findings, advance: Callable[[int], None]) -> Fault | None:
    """The stream's first fault, if it has one."""
    head = None
    for _, group in groupby(timeline.log.records(Filter(fight=stream), last=found.tip.seq), lambda each: each.command):
        records = list(group)
        first, *events = codec.decode_all(each.body for each in records)
        try:
            head = head or timeline.head(stream, records[0].seq - 1)
            if not isinstance(first, Commanded):
                if not _is_sound_jump(timeline, head, records[0].seq, first, events):
                    return Fault(records[0].seq, "no command caused it.")
                head = None
            elif not (fault := _difference(head, first, events, records)):
                timeline.moved(head, records[-1].seq, len(records))
            elif 0 < first.rules < head.decider.version:
                found.corrected.append(fault.seq)
                head = None  # What was played stands, so the state comes from the stored events again.
            else:
                return fault
        except Unusable:
            raise
        except (Refusal, LookupError, AttributeError, TypeError, ValueError) as error:
            return Fault(records[0].seq, str(error) if isinstance(error, Refusal) else "it does not fit the fight.")
        found.commands += isinstance(first, Commanded)
        advance(len(records))
    return None


def _is_sound_jump(timeline: Timeline, head: Head[Any], seq: int, jump: Event, rest: list[Event]) -> bool:
    match jump, rest:
        case Undone(), []:
            return jump == undoing(timeline, head.stream, seq - 1, head.state)
        case Redone(), []:
            return jump == redoing(timeline, head.stream, seq - 1)
        # The commands between these two are checked like any others.
        case (Rewound() | Amended(), []) | (Rewound(), [Amended()]):
            return True
    return False


def _difference(head: Head[Any], commanded: Commanded, stored: list[Event], records: list[Record]) -> Fault | None:
    """Decide a command again, which moves `head` on."""
    play = Play(head.decider, head.state, dice.Recorded(stored), silent=True)
    newer = when(commanded.rules > head.decider.version, " It claims the rules of a newer Roundbook.")
    try:
        decided = [draft.event for draft in play.decide(head.decider.recall(commanded))]
    except Refusal as refusal:
        return Fault(records[0].seq, f"its command is refused. {refusal}{newer}")
    if decided == stored:
        return None
    differing = (record for record, old, new in zip(records[1:], stored, decided, strict=False) if old != new)
    return Fault(next(differing, records[0]).seq, f"the rules give another result.{newer}")
