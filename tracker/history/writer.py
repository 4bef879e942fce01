"""Holds the latest state of the campaign and of one fight, and appends to the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, cast

from msgspec.structs import replace

from events.base import Event, Kind
from events.chain import CAMPAIGN, Draft, Record, Tip
from events.refusal import Refusal
from events.store.filter import Filter
from events.store.log import Log
from tracker.campaign.state import Campaign
from tracker.engine import dice
from tracker.engine.decider import Decision, Draw, Telling
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Fight
from tracker.history.timeline import Projection, Timeline
from tracker.language.verbs import Command, describe

# A name is completed from no further back than these, since it is looked for at each letter.
_RECENT_EVENTS = 20_000
_MOST_NAMES = 300


class Writer:
    """The states are a cache. A refusal, an undo or another terminal's command clears it, and it is rebuilt."""

    def __init__(self, log: Log, draw: Draw = dice.random_die) -> None:
        self.log = log
        self.timeline = Timeline(log)
        self.checked_timeline = Timeline(log, checked=log.can_write)
        """Checks the hash of each event that it folds, so that nothing is decided on a damaged one."""
        self.draw = draw
        self.tip = log.tip()
        self.written: list[Record] = []
        """What the open transaction, or else the last one, has appended."""
        self.remarks: list[str] = []
        """What it has to tell the GM that no event does."""
        self._projections: dict[int, Projection[Any]] = {}

    def projection(self, stream: int) -> Projection[Any]:
        if stream not in self._projections:
            if stream != CAMPAIGN:  # One fight at a time, so that a long script's memory stays flat.
                self._projections = {key: each for key, each in self._projections.items() if key == CAMPAIGN}
            self._projections[stream] = self.checked_timeline.projection(stream, self.tip.seq)
        return self._projections[stream]

    @property
    def campaign(self) -> Campaign:
        return cast(Campaign, self.projection(CAMPAIGN).state)

    @property
    def fight(self) -> Fight | None:
        current = self.campaign.current
        return cast(Fight, self.projection(current).state) if current else None

    @property
    def next_seq(self) -> int:
        """The number that the next command will have."""
        return self.tip.seq + 1

    def parse_context(self, pasted: str = "") -> ParseContext:
        campaign = self.campaign
        context = ParseContext(self.fight, campaign.roster, campaign.fights, self.next_seq, pasted)
        return replace(context, archived=campaign.archived, latest=self._latest)

    def _latest(self, kind: Kind) -> list[Event]:
        records = self.log.records(Filter(kinds=(kind,)), max(0, self.tip.seq - _RECENT_EVENTS), backwards=True)
        return [record.event for record in islice(records, _MOST_NAMES)]

    def record_of_a_fight(self, seq: int) -> Record:
        record = self.log.record(seq)
        if record.fight not in self.campaign.fights.values():
            raise Refusal(f"#{seq} belongs to no fight. `undo campaign` takes such commands back.")
        return record

    def refresh(self) -> bool:
        """Catch up with other terminals. Says whether there was anything new."""
        self.log.forget_cached_pages()
        tip = self.log.tip()
        if tip == self.tip:
            return False
        self.log.check_holds(self.tip)
        self._start_from(tip)
        return True

    def _start_from(self, tip: Tip) -> None:
        self.tip, self._projections = tip, {}

    @contextmanager
    def transaction(self) -> Iterator[list[Record]]:
        """All or nothing, on up-to-date state. Gives the list that collects what it writes."""
        committed = self.tip
        try:
            with self.log.writing():
                self.refresh()
                committed, self.written, self.remarks = self.tip, [], []
                yield self.written
        except BaseException:
            if self.tip != committed:
                self._start_from(committed)
            raise

    def decide_and_append(self, stream: int, command: Decision, line: str) -> None:
        projection = self.projection(stream)
        del self._projections[stream]  # A refusal leaves the state half changed, so only success puts it back.
        drafts = Telling(projection.decider, projection.state, self.draw).decide_with_heading(command, line)
        self.append(stream, drafts)
        self._projections[stream] = projection
        self.timeline.snapshot_if_due(projection, self.tip.seq, len(drafts))

    def append(self, stream: int, drafts: list[Draft], command: int = 0) -> None:
        """The first draft heads a new command, unless `command` names the one that they belong to."""
        self._projections.pop(stream, None)
        records = self.log.append(self.tip, stream, drafts, command)
        self.tip = Tip(records[-1].seq, records[-1].hash)
        self.written += records


class HistoryCommand(Command, frozen=True):
    """A command that has to read the log, or that changes which history holds."""

    def run(self, writer: Writer, line: str) -> None:
        raise NotImplementedError

    def preview(self, writer: Writer) -> list[str]:
        """What it would do, in a line or two."""
        about = [writer.log.record(seq)] if (seq := getattr(self, "seq", 0)) else []
        return [*(f"#{each.seq} is: {each.headline}" for each in about if each.text), describe(type(self)).summary]
