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
from tracker.audit.commitments import Commitments
from tracker.audit.findings import Findings
from tracker.audit.recheck import first_fault
from tracker.history.snapshots import InMemory
from tracker.history.timeline import Timeline

_ESCAPED_CONTROL = re.compile(r"\\[ubfr]")


def check_proofs(chained: Iterable[Record | PublicRecord], receipt: Receipt | None = None) -> Findings:
    """The receipt and the witnessed rolls, which need none of the private parts."""
    found, commitments = Findings(receipt=receipt), Commitments()
    for record in chained:
        found.tip = Tip(record.seq, record.hash)
        if receipt and receipt.seq == record.seq and Receipt.of(found.tip) != receipt:
            raise Corrupt(f"The receipt does not match: the history up to event #{receipt.seq} has been rewritten.")
        if record.public:
            commitments.take(record)
    found.commitments, found.opened_again = commitments.fates(), commitments.opened_again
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
