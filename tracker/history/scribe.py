"""Decides commands against the latest state, and appends what they cause."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import msgspec

from events.campaign import Carried
from events.chain import CAMPAIGN, Draft, Record, Tip
from events.history import Commanded
from events.refusal import Refusal
from events.store.log import Log
from tracker.campaign import carry
from tracker.campaign.state import Campaign
from tracker.fight import dice
from tracker.fight.decider import Decision, Draw, Play
from tracker.fight.scope import Scope
from tracker.fight.state import Fight
from tracker.fight.verbs.combatants import CatchUp
from tracker.history.timeline import Head, Timeline
from tracker.language.verbs import Command


class Scribe:
    """Keeps the campaign and one fight projected. Whatever it cannot vouch for, it drops and rebuilds."""

    def __init__(self, log: Log, draw: Draw = dice.fresh) -> None:
        self.log = log
        self.timeline = Timeline(log)
        self._live = Timeline(log, checked=log.can_write)
        """Nothing is decided on an event that has been damaged."""
        self.draw = draw
        self.tip = log.tip()
        self.written: list[Record] = []
        self._heads: dict[int, Head[Any]] = {}

    def head(self, stream: int) -> Head[Any]:
        if stream not in self._heads:
            self._heads = {key: head for key, head in self._heads.items() if key == CAMPAIGN or stream == CAMPAIGN}
            self._heads[stream] = self._live.head(stream, self.tip.seq)
        return self._heads[stream]

    @property
    def campaign(self) -> Campaign:
        return cast(Campaign, self.head(CAMPAIGN).state)

    @property
    def fight(self) -> Fight | None:
        current = self.campaign.current
        return cast(Fight, self.head(current).state) if current else None

    def scope(self, pasted: str = "") -> Scope:
        return Scope(self.fight, self.campaign.roster, self.campaign.fights, self.tip.seq + 1, pasted)

    def of_a_fight(self, seq: int) -> Record:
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
        self.tip, self._heads = tip, {}

    @contextmanager
    def writing(self) -> Iterator[list[Record]]:
        """One transaction, on up-to-date state. Gives the list that collects what it writes."""
        stored = self.tip
        try:
            with self.log.writing():
                self.refresh()
                stored, self.written = self.tip, []
                yield self.written
        except BaseException:
            if self.tip != stored:
                self._start_from(stored)
            raise

    def store(self, work: Callable[[], None]) -> list[Record]:
        """Run `work` as one transaction, and give what it wrote."""
        with self.writing() as written:
            work()
        return written

    def append(self, stream: int, drafts: list[Draft], command: int = 0) -> list[Record]:
        records = self.log.append(self.tip, stream, drafts, command)
        self.tip = Tip(records[-1].seq, records[-1].hash)
        self.written += records
        return records

    def mark(self, stream: int, draft: Draft, command: int = 0) -> Record:
        """Append an event about the stream's own history. The state is then rebuilt from the log."""
        self._heads.pop(stream, None)
        return self.append(stream, [draft], command)[0]

    def perform(self, stream: int, command: Decision, line: str, draw: Draw | None = None) -> list[Record]:
        head = self.head(stream)
        commanded = Commanded(line, msgspec.Raw(msgspec.json.encode(command)), head.decider.version, command.automatic)
        heading = Draft(commanded, head.state.round, line)
        try:
            drafts = Play(head.decider, head.state, draw or self.draw).decide(command)
            records = self.append(stream, [heading, *drafts])
        except BaseException:
            del self._heads[stream]
            raise
        self.timeline.moved(head, self.tip.seq, len(records))
        return records

    def _carried(self, stream: int) -> Carried:
        last = self.campaign.carried.get(stream)
        return cast(Carried, self.log.record(last).event) if last else Carried(stream, 0, {}, {})

    def carry(self, stream: int) -> None:
        """Bring the roster in step with a fight that has ended, been reopened or been amended."""
        fight, earlier = self.head(stream).state, self._carried(stream)
        finals, gains = carry.outcome(fight)
        if gains != earlier.gains and not fight.private:
            self.perform(CAMPAIGN, carry.Carry(self.tip.seq + 2, finals, gains, earlier), f"(carry from {fight.name})")

    def catch_up(self) -> None:
        """Bring the current fight in step with the roster."""
        fight = self.fight
        if (
            fight
            and not (fight.ended or fight.private)
            and (behind := carry.behind(fight, self.campaign, self._carried(fight.id)))
        ):
            self.perform(fight.id, CatchUp(behind), "(catch up with the roster)")


class Procedure(Command, frozen=True):
    """A command that has to read the log, or that changes which history holds."""

    def run(self, scribe: Scribe, line: str) -> None:
        raise NotImplementedError
