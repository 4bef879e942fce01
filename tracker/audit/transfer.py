"""The log out to JSON Lines, and in again."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, cast

from events import export
from events.chain import CAMPAIGN, PublicRecord, Receipt, Record, Tip
from events.refusal import Corrupt, Refusal
from events.store.log import Log
from events.store.statements import Filter
from tracker.audit.verify import Findings, Progress, check_chain, verify
from tracker.history.timeline import Timeline


def readable(log: Log) -> tuple[int, str]:
    """How many events make up the whole commands that can still be read, and what stops there."""
    tip, command = Tip(), 1
    try:
        for record in log.everything(page=1):
            tip, command = tip.extended(record.for_players()), record.command
    except Corrupt as damage:
        return command - 1, str(damage)
    return tip.seq, ""


def write(
    log: Log, file: BinaryIO, *, players: bool, count: int | None = None, progress: Progress | None = None
) -> None:
    """With a `count`, it reads row by row and never past that: the file may be damaged there."""
    total = log.tip().seq if count is None else count
    records = log.records(Filter(), last=total) if count is None else map(log.record, range(1, count + 1))
    for done, line in enumerate(export.write(records, total, players=players)):
        file.write(line)
        if progress:
            progress(done, total)


@contextmanager
def _staged(
    reader: export.Reader, receipt: Receipt | None, progress: Progress | None
) -> Iterator[tuple[Log, Findings]]:
    """The export as a campaign of its own, verified."""
    with TemporaryDirectory() as folder, Log(Path(folder, "staged.db"), "write") as log:
        with log.writing():
            log.insert(cast(Iterator[Record], iter(reader)))
        yield log, verify(log, receipt, progress)


def verify_export(file: BinaryIO, receipt: Receipt | None, progress: Progress | None = None) -> Findings:
    reader = export.Reader(file)
    if reader.header.players:
        return check_chain(cast(Iterator[PublicRecord], iter(reader)), receipt)
    with _staged(reader, receipt, progress) as (_, findings):
        return findings


def load(file: BinaryIO, path: Path, progress: Progress | None = None) -> int:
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
            timeline.head(stream)  # Leaves the snapshots that play would have.
        return found.tip.seq - ours.seq
