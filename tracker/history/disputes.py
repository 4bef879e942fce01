"""Objections to a roll, and what the GM rules on them."""

from typing import Annotated

from events.campaign import Disputed, Ruled
from events.chain import CAMPAIGN
from tracker.campaign.fights import RecordDispute
from tracker.history.writer import HistoryCommand, Writer
from tracker.language.params import Name, Number, RestOfLine

Seq = Annotated[int, Number("the event's number in the log", 1, placed=True)]


class Dispute(HistoryCommand, frozen=True, tag="dispute"):
    """Record an objection to a roll. It stays open until there is a ruling."""

    example = "dispute 42 Sam that was a 6, not a 9"
    in_any_fight = True
    seq: Seq
    by: Annotated[str, Name("who objects", placed=True)]
    why: Annotated[str, RestOfLine("what they object to")]

    def run(self, writer: Writer, line: str) -> None:
        writer.record_of_a_fight(self.seq)
        writer.decide_and_append(CAMPAIGN, RecordDispute(Disputed(self.seq, self.by, self.why)), line)


class Ruling(HistoryCommand, frozen=True, tag="ruling"):
    """Record what was decided about a roll, and close its disputes."""

    example = "ruling 42 the roll stands"
    in_any_fight = True
    seq: Seq
    decision: Annotated[str, RestOfLine("what was decided")]

    def run(self, writer: Writer, line: str) -> None:
        writer.record_of_a_fight(self.seq)
        writer.decide_and_append(CAMPAIGN, RecordDispute(Ruled(self.seq, self.decision)), line)
