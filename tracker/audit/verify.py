"""Checks the record: its chain, its receipts, its witnessed rolls, and every decision in it."""

import re
from collections import Counter
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path

from events.base import tag_of
from events.chain import PublicRecord, Receipt, Record, Tip
from events.refusal import Corrupt
from events.store.log import Log
from tracker import cores, prose
from tracker.audit.commitments import Commitments
from tracker.audit.findings import Findings
from tracker.audit.recheck import Fault, Rechecked, recheck, recheck_file

_ESCAPED_CONTROL = re.compile(r"\\[ubfr]")
_WORTH_MORE_CORES = 20_000
Checkers = cores.Team[int, Rechecked]
"""Each job is a stream."""


class Rows:
    """Checks each row of a sound chain by itself: its form, the receipt, and the witnessed rolls."""

    def __init__(self, receipt: Receipt | None) -> None:
        self._receipt, self._commitments = receipt, Commitments()
        self._last: Record | PublicRecord | None = None
        self.stream_sizes: Counter[int] = Counter()

    def take(self, record: Record | PublicRecord) -> None:
        self._last, receipt = record, self._receipt
        if receipt and receipt.seq == record.seq and Receipt.of(Tip(record.seq, record.hash)) != receipt:
            raise Corrupt(f"The receipt does not match: the history up to event #{receipt.seq} has been rewritten.")
        if record.public:
            self._commitments.take(record)
        if isinstance(record, Record):
            _check_form(record)
        self.stream_sizes[record.fight] += 1

    def findings(self) -> Findings:
        """Once it has taken them all."""
        tip, receipt = Tip(self._last.seq, self._last.hash) if self._last else Tip(), self._receipt
        if receipt and receipt.seq > tip.seq:
            raise Corrupt(
                f"The log has been cut off: the receipt covers {receipt.seq:,} events, and #{tip.seq + 1} is missing."
            )
        commitments = self._commitments
        return Findings(tip, commitments=commitments.fates(), opened_again=commitments.opened_again, receipt=receipt)


def checkers(path: Path, events: int, *, alone: bool = False) -> AbstractContextManager[Checkers]:
    """For deciding again all that a file with that many events holds."""
    helpers = 0 if alone or events < _WORTH_MORE_CORES else cores.spare_cores()
    return cores.team(helpers, partial(recheck_file, path, events))


def verify(log: Log, receipt: Receipt | None = None) -> Findings:
    """Raises `Corrupt` for the first bad event. It uses no stored snapshot, and no index before checking it."""
    rows, count, is_sound = Rows(receipt), None, log.is_sound()
    with suppress(Corrupt):  # Reading every row names the first that is damaged.
        count = log.tip().seq
    with checkers(log.path, count or 0, alone=not is_sound) as team:
        for record in islice(log.chained(), count if is_sound else None):  # Another terminal may be adding more.
            if record.fight not in rows.stream_sizes:
                team.add([record.fight])
            rows.take(record)
            log.progress(record.seq, 2 * (count or 0))
        found = rows.findings()
        found.repaired = None if is_sound else log.repair_indexes()
        check_decisions(log, found, team)
    return found


def check_decisions(log: Log, found: Findings, team: Checkers) -> None:
    """The second half of the work, which it adds to `found`. `team` has been given every stream."""
    last = found.tip.seq
    finished = under_way = 0

    def advance(events: int) -> None:
        nonlocal under_way
        under_way += events
        log.progress(last + finished + under_way, 2 * last)

    faults: list[Fault] = []
    for stream in team.results(partial(recheck, log, last, advance)):
        finished, under_way = finished + stream.events, 0
        found.commands += stream.commands
        found.corrected += stream.corrected
        faults += filter(None, [stream.fault])
    if faults:
        raise Corrupt("Event #{} does not follow from what came before: {}".format(*min(faults)))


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
