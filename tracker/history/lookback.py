"""Commands about an earlier event: disputes, rulings and what-ifs."""

from typing import Annotated

from events.campaign import Branch, Disputed, Ruled
from events.chain import CAMPAIGN
from tracker.campaign.fights import Minute, StartFight
from tracker.history.scribe import Procedure, Scribe
from tracker.language.params import Name, Number, RestOfLine

Seq = Annotated[int, Number("the event's number in the log", 1, placed=True)]


class Dispute(Procedure, frozen=True, tag="dispute"):
    """Record an objection to a roll. It stays open until there is a ruling."""

    example = "dispute 42 Sam that was a 6, not a 9"
    seq: Seq
    by: Annotated[str, Name("who objects", placed=True)]
    why: Annotated[str, RestOfLine("why")]

    def run(self, scribe: Scribe, line: str) -> None:
        scribe.of_a_fight(self.seq)
        scribe.perform(CAMPAIGN, Minute(Disputed(self.seq, self.by, self.why)), line)


class Ruling(Procedure, frozen=True, tag="ruling"):
    """Record what was decided about a roll, and close its disputes."""

    example = "ruling 42 the roll stands"
    seq: Seq
    decision: Annotated[str, RestOfLine("what was decided")]

    def run(self, scribe: Scribe, line: str) -> None:
        scribe.of_a_fight(self.seq)
        scribe.perform(CAMPAIGN, Minute(Ruled(self.seq, self.decision)), line)


class WhatIf(Procedure, frozen=True, tag="what-if"):
    """Branch from any moment into a separate, private fight. The real one and the roster are untouched."""

    example = 'what-if "Had she dodged" at=42'
    name: Annotated[str, Name("what to call the branch", placed=True)]
    at: Annotated[int, Number("the event to go on from; without this, now", 1)] = 0

    def run(self, scribe: Scribe, line: str) -> None:
        fight, seq = (
            (scribe.of_a_fight(self.at).fight, self.at) if self.at else (scribe.scope().fight.id, scribe.tip.seq)
        )
        seq = scribe.timeline.end_of_command(fight, seq)  # Half a command is no state to play on from.
        system = scribe.timeline.start_of(fight).system
        scribe.perform(CAMPAIGN, StartFight(self.name, system, scribe.tip.seq + 1, Branch(fight, seq)), line)
