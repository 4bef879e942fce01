"""The log out to an export or a backup, and in again."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, cast

from events import export
from events.chain import CAMPAIGN, PublicRecord, Receipt, Record
from events.refusal import Corrupt, Refusal
from events.store.file import Progress
from events.store.filter import Filter
from events.store.log import Log
from tracker.audit.findings import Findings
from tracker.audit.verify import check_proofs, verify
from tracker.history.timeline import Timeline
from tracker.prose import counted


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


def _records(reader: export.Reader, progress: Progress) -> Iterator[Record | PublicRecord]:
    for record in reader:
        progress(record.seq, reader.header.events)
        yield record


@contextmanager
def _staged(reader: export.Reader, receipt: Receipt | None, progress: Progress) -> Iterator[tuple[Log, Findings]]:
    """The export as a campaign of its own, verified."""
    with TemporaryDirectory() as folder, Log(Path(folder, "staged.db"), "write", progress) as log:
        with log.writing():
            log.insert(cast(Iterator[Record], _records(reader, progress)))
        yield log, verify(log, receipt)


def verify_export(file: BinaryIO, receipt: Receipt | None, progress: Progress) -> Findings:
    reader = export.Reader(file)
    if reader.header.players:
        return check_proofs(_records(reader, progress), receipt)
    with _staged(reader, receipt, progress) as (_, findings):
        return findings


def load(file: BinaryIO, path: Path, progress: Progress) -> int:
    """Add what the campaign lacks, if its history is the start of the export's. Gives how many events that was."""
    reader = export.Reader(file)
    if reader.header.players:
        raise Refusal(
            "That is a players' export, without the GM's side. `verify` can check it, but it cannot be played."
        )
    with _staged(reader, None, progress) as (staged, found), Log(path, "write") as log, log.writing():
        ours = log.tip()
        if log.holds(found.tip):
            return 0
        if not staged.holds(ours):
            raise Refusal(f"{path} has a different history. Import into a new file, with -c.")
        log.insert(staged.records(Filter(), ours.seq + 1))
        timeline = Timeline(log)
        for stream in (CAMPAIGN, *timeline.campaign().fights.values()):
            progress(stream, found.tip.seq)
            timeline.projection(stream)  # Leaves the snapshots that play would have.
        return found.tip.seq - ours.seq
