"""The log out to an export or a backup, and in again."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, cast

from events import export
from events.chain import PublicRecord, Receipt, Record
from events.refusal import Corrupt, Refusal
from events.store.file import Progress
from events.store.filter import Filter
from events.store.log import Log
from events.store.schema import has_a_journal
from tracker.audit import helpers
from tracker.audit.findings import Findings
from tracker.audit.row_checks import RowChecks
from tracker.audit.verify import check_decisions
from tracker.history.timeline import Timeline
from tracker.prose import counted

_SHORT_FIGHT = 500
"""Events."""
_BATCH = 2000
"""Events that are staged in one commit. Helpers can read them only after it."""


def _sound(log: Log, count: int) -> Iterator[Record]:
    for record in islice(log.chained(), count):
        log.progress(record.seq, count)
        yield record


def lines(log: Log, *, players: bool) -> Iterator[bytes]:
    """An export that `import` would refuse is no copy, so the chain is checked on the way."""
    count = log.tip().seq
    try:
        yield from export.write(_sound(log, count), count, players=players)
    except Corrupt as damage:
        raise Corrupt(f"{damage} `export --salvage -o FILE` saves what is readable.") from damage


def back_up(log: Log, target: Path) -> str:
    """The copy is read back, so that damage is found while an older backup may still be at hand."""
    log.back_up(target)
    with Log(target, "read", log.progress) as copy:
        try:
            count = sum(1 for _ in _sound(copy, copy.tip().seq))
        except Corrupt as damage:
            raise Corrupt(f"Copied to {target}, but keep your older backups. {damage}") from damage
    return f"Backed up {counted(count, 'event')} to {target}."


def _checked(reader: export.Reader, rows: RowChecks, progress: Progress) -> Iterator[Record | PublicRecord]:
    """The reader itself checks the chain."""
    total = reader.header.events * (1 if reader.header.players else 2)
    for record in reader:
        rows.take(record)
        progress(record.seq, total)
        yield record


@contextmanager
def _staged(reader: export.Reader, rows: RowChecks, progress: Progress) -> Iterator[tuple[Log, Findings]]:
    """The export as a campaign of its own, verified."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "staged.db")
        with helpers.for_events(reader.header.events) as streams, Log(path, "write") as log:
            log.execute("PRAGMA synchronous = OFF")  # After a crash, nobody reads this file.
            _stage(cast(Iterator[Record], _checked(reader, rows, progress)), log, streams)
            log.progress = progress  # Not before now, since each commit would show the work as done.
            found = rows.findings()
            check_decisions(log, found, streams)
            yield log, found


def _stage(records: Iterator[Record], log: Log, streams: helpers.Streams) -> None:
    """A stream is handed out when it first falls silent, so that helpers work while the rest is read.

    One that goes on after that is handed out again at the end.
    """
    ends: dict[int, int] = {}
    handed_out: dict[int, int] = {}
    active: set[int] = set()
    while batch := list(islice(records, _BATCH)):
        with log.writing():
            log.insert(batch)
        batch_ends = {record.fight: record.seq for record in batch}
        ends |= batch_ends
        silent = {stream: ends[stream] for stream in active - batch_ends.keys() if stream not in handed_out}
        streams.add(helpers.Stream(log.path, stream, end) for stream, end in silent.items())
        handed_out |= silent
        active = set(batch_ends)
    streams.add(helpers.Stream(log.path, stream, end) for stream, end in ends.items() if handed_out.get(stream) != end)


def verify_export(file: BinaryIO, receipt: Receipt | None, progress: Progress) -> Findings:
    reader, rows = export.Reader(file), RowChecks(receipt)
    if reader.header.players:
        for _ in _checked(reader, rows, progress):
            pass
        return rows.findings()
    with _staged(reader, rows, progress) as (_, findings):
        return findings


def load(file: BinaryIO, path: Path, progress: Progress) -> int:
    """Add what the campaign lacks, if its history is the start of the export's. Gives how many events that was."""
    reader, rows = export.Reader(file), RowChecks(None)
    if reader.header.players:
        raise Refusal(
            "That is a players' export, without the GM's side. `verify` can check it, but it cannot be played."
        )
    with _staged(reader, rows, progress) as (staged, found):
        if not (path.exists() or has_a_journal(path)):  # Copying the file is much quicker than copying its rows.
            with staged.writing():
                _leave_snapshots(staged, rows.stream_sizes)
            path.parent.mkdir(parents=True, exist_ok=True)
            staged.back_up(path)
            return found.tip.seq
        with Log(path, "write") as log, log.writing():
            ours = log.tip()
            if log.holds(found.tip):
                return 0
            if not staged.holds(ours):
                raise Refusal(f"{path} has a different history. Import into a new file, with -c.")
            log.insert(staged.records(Filter(), ours.seq + 1))
            _leave_snapshots(log, rows.stream_sizes)
            return found.tip.seq - ours.seq


def _leave_snapshots(log: Log, stream_sizes: Mapping[int, int]) -> None:
    """Those that play would have left, but for past fights that are short enough to rebuild at once."""
    timeline = Timeline(log)
    campaign = timeline.campaign()
    for fight in campaign.fights.values():
        if fight == campaign.current or stream_sizes.get(fight, 0) > _SHORT_FIGHT:
            timeline.projection(fight)
