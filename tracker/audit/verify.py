"""Checks the record: its chain, its receipts, its witnessed rolls, and every decision in it."""

from contextlib import suppress
from functools import partial
from itertools import islice

from events.chain import Receipt
from events.refusal import Corrupt
from events.store.log import END, Log
from tracker.audit import helpers
from tracker.audit.findings import Findings
from tracker.audit.helpers import Rechecked, Stream, Streams
from tracker.audit.recheck import recheck
from tracker.audit.row_checks import RowChecks


def verify(log: Log, receipt: Receipt | None = None) -> Findings:
    """Raises `Corrupt` for the first bad event. It uses no stored snapshot, and no index before checking it."""
    with helpers.for_campaign(log.path) as streams:
        return verify_with(streams, log, receipt)


def verify_with(streams: Streams, log: Log, receipt: Receipt | None) -> Findings:
    """For a caller that has started the helpers."""
    rows, count = RowChecks(receipt), END
    with suppress(Corrupt):  # With no count, every row is read, which names the first that is damaged.
        count = log.tip().seq
    is_sound = log.is_sound()
    for record in islice(log.chained(), count if is_sound else None):  # Another terminal may be adding more.
        if is_sound and record.fight not in rows.stream_sizes:
            streams.add([Stream(log.path, record.fight, count)])
        rows.take(record)
        log.progress(record.seq, 2 * count)
    found = rows.findings()
    if not is_sound:
        found.repaired = log.repair_indexes()
        streams.add(Stream(log.path, each, found.tip.seq) for each in rows.stream_sizes)
    check_decisions(log, found, streams)
    return found


def check_decisions(log: Log, found: Findings, streams: Streams) -> None:
    """The second half of the work, which it adds to `found`. A stream may be in `streams` twice."""
    last = found.tip.seq
    finished = under_way = 0

    def advance(events: int) -> None:
        nonlocal under_way
        under_way += events
        log.progress(last + finished + under_way, 2 * last)

    results: list[Rechecked] = []
    for result in streams.results(partial(recheck, log, advance)):
        finished, under_way = finished + result.events, 0
        results.append(result)
    fullest = _fullest_of_each_stream(results)
    found.commands += sum(result.commands for result in fullest)
    found.corrected += [seq for result in fullest for seq in result.corrected]
    if faults := [result.fault for result in fullest if result.fault]:
        raise Corrupt("Event #{} does not follow from what came before: {}".format(*min(faults)))


def _fullest_of_each_stream(results: list[Rechecked]) -> list[Rechecked]:
    """A stream that went on after it was handed out has been checked again, and the first result no longer counts."""
    by_stream = {result.stream.id: result for result in sorted(results, key=lambda each: each.stream.last)}
    return list(by_stream.values())
