"""Playing on from an earlier moment, in a fight of its own."""

from typing import Annotated

from events.campaign import Branch
from events.chain import CAMPAIGN
from tracker.campaign.fights import StartFight
from tracker.history.writer import HistoryCommand, Writer
from tracker.language.params import Name, Number


class WhatIf(HistoryCommand, frozen=True, tag="what-if"):
    """Branch from any moment into a separate, private fight. The real one and the roster are untouched."""

    example = 'what-if "Had she dodged" at=42'
    name: Annotated[str, Name("what to call the branch", placed=True)]
    at: Annotated[int, Number("the event to go on from; without this, now", 1)] = 0

    def run(self, writer: Writer, line: str) -> None:
        fight = writer.record_of_a_fight(self.at).fight if self.at else writer.parse_context().fight.id
        # Half a command is no state to play on from.
        seq = writer.timeline.end_of_command(fight, self.at or writer.tip.seq)
        system = writer.timeline.start_of(fight).system
        writer.decide_and_append(CAMPAIGN, StartFight(self.name, system, writer.next_seq, Branch(fight, seq)), line)
