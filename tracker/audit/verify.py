"""Checks the record: its chain, its receipts, its witnessed rolls, and every decision in it."""

from contextlib import AbstractContextManager, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from events.chain import Receipt
from events.refusal import Corrupt
from events.store.log import Log
from tracker import cores
from tracker.audit.findings import Findings
from tracker.audit.recheck import Fault, Rechecked, recheck, recheck_file
from tracker.audit.row_checks import RowChecks

_EVENTS_WORTH_HELPERS = 20_000
"""Fewer are checked before a helper has started."""
Streams = cores.Jobs[int, Rechecked]


def streams_to_recheck(path: Path, events: int) -> AbstractContextManager[Streams]:
    """For deciding again all that a file with that many events holds."""
    helpers = 0 if events < _EVENTS_WORTH_HELPERS else cores.spare_cores()
    return cores.shared(helpers, partial(recheck_file, path, events))


def verify(log: Log, receipt: Receipt | None = None) -> Findings:
    """Raises `Corrupt` for the first bad event. It uses no stored snapshot, and no index before checking it."""
    rows, count = RowChecks(receipt), None
    with suppress(Corrupt):  # Reading every row names the first that is damaged.
        count = log.tip().seq
    with streams_to_recheck(log.path, count or 0) as streams:
        is_sound = log.is_sound()
        for record in islice(log.chained(), count if is_sound else None):  # Another terminal may be adding more.
            if is_sound and record.fight not in rows.stream_sizes:
                streams.add([record.fight])
            rows.take(record)
            log.progress(record.seq, 2 * (count or 0))
        found = rows.findings()
        if not is_sound:
            found.repaired = log.repair_indexes()
            streams = Streams(())  # The helpers were told a last event that the damage may have hidden.
            streams.add(rows.stream_sizes)
        check_decisions(log, found, streams)
    return found


def check_decisions(log: Log, found: Findings, streams: Streams) -> None:
    """The second half of the work, which it adds to `found`. `streams` has been given every stream."""
    last = found.tip.seq
    finished = under_way = 0

    def advance(events: int) -> None:
        nonlocal under_way
        under_way += events
        log.progress(last + finished + under_way, 2 * last)

    faults: list[Fault] = []
    for stream in streams.results(partial(recheck, log, last, advance)):
        finished, under_way = finished + stream.events, 0
        found.commands += stream.commands
        found.corrected += stream.corrected
        faults += filter(None, [stream.fault])
    if faults:
        raise Corrupt("Event #{} does not follow from what came before: {}".format(*min(faults)))
