"""What can be checked of each row of a sound chain without the rules: its form, the receipt, and witnessed rolls."""

import re
from collections import Counter
from datetime import datetime

from events.chain import PublicRecord, Receipt, Record, Tip
from events.codec import TYPES, decode
from events.refusal import Corrupt
from tracker import prose
from tracker.audit.commitments import Commitments
from tracker.audit.findings import Findings

_ESCAPED_CONTROL = re.compile(r"\\[ubfr]")


class RowChecks:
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


def _check_form(record: Record) -> None:
    try:
        fits = type(decode(record.body)) is TYPES.get(record.type) and datetime.fromisoformat(record.at).year > 1
    except (Corrupt, ValueError):
        fits = False
    if not fits:
        raise Corrupt(f"Event #{record.seq} cannot be read. It is damaged, or from a newer Roundbook.")
    said = f"{record.at}{record.public}{record.names}{record.text}{record.body}"
    if prose.UNSAFE.search(said) or _ESCAPED_CONTROL.search(record.body.replace("\\\\", "")):
        raise Corrupt(f"Event #{record.seq} holds a control character, which Roundbook never writes.")
