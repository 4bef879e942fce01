"""Checks the record: its chain, its receipts, its witnessed rolls, and every decision in it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from events.base import tag_of
from events.chain import PublicRecord, Receipt, Record, Tip
from events.refusal import Corrupt
from events.store.log import Log
from tracker import prose
from tracker.audit.findings import Findings
from tracker.audit.recheck import first_fault
from tracker.engine import dice
from tracker.history.snapshots import InMemory
from tracker.history.timeline import Timeline

_COMMITMENT = re.compile(r"next roll is witnessed\. Commitment: ([0-9a-f]{64})$")
_WITNESSED = re.compile(r"Witnessed: secret ([0-9a-f]{64}) gives ((?:d(?:[1-9][0-9]?):[0-9]{1,2} )+)with the word (.+)")
_ESCAPED_CONTROL = re.compile(r"\\[ubfr]")


def check_proofs(chained: Iterable[Record | PublicRecord], receipt: Receipt | None = None) -> Findings:
    """The receipt and the witnessed rolls, which need none of the private parts."""
    found, commitments = Findings(receipt=receipt), set()
    for record in chained:
        found.tip = Tip(record.seq, record.hash)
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

    def sound() -> Iterable[Record]:
        for record in log.chained():
            yield record
            _check_form(record)
            streams[record.fight] = None
            advance(1)

    found = check_proofs(sound(), receipt)
    found.repaired = log.repair_indexes()
    timeline = Timeline(log, InMemory())
    faults = [fault for stream in streams if (fault := first_fault(timeline, stream, found, advance))]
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
    if prose.UNSAFE.search(said) or _ESCAPED_CONTROL.search(record.body.replace("\\\\", "")):
        raise Corrupt(f"Event #{record.seq} holds a control character, which Roundbook never writes.")
