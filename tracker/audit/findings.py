"""What `verify` has to say of a record that is not damaged."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from events.chain import Receipt, Tip
from tracker import prose
from tracker.audit.commitments import Fate


@dataclass
class Findings:
    tip: Tip = field(default_factory=Tip)
    commands: int = 0
    commitments: Counter[Fate] = field(default_factory=Counter)
    opened_again: list[int] = field(default_factory=list)
    receipt: Receipt | None = None
    repaired: Path | None = None
    """The copy of the file as it was, if its indexes had to be rebuilt."""
    corrected: list[int] = field(default_factory=list)
    """Events that other rules decided, and that today's would decide differently."""

    def lines(self) -> list[str]:
        said = [f"The record is whole: {prose.counted(self.tip.seq, 'event')}, each chained to the last."]
        if self.commands:
            said.append(f"{prose.counted(self.commands, 'command')} decided again from the stored inputs.")
        if opened := self.commitments["opened"]:
            said.append(f"{prose.counted(opened, 'witnessed roll')} checked against the commitment and the word.")
        if self.commitments:
            fates = ", ".join(f"{self.commitments[fate]:,} {fate}" for fate in get_args(Fate))
            said.append(f"{prose.counted(self.commitments.total(), 'commitment')}: {fates}.")
        if self.opened_again:
            events = prose.listed(f"#{seq}" for seq in self.opened_again)
            said.append(f"A secret that was already published gave other dice at {events}. Those prove nothing.")
        if self.receipt:
            said.append(f"The receipt holds: its {self.receipt.seq:,} events are still the start of this log.")
        if self.repaired:
            said.append(f"An index was damaged, and has been rebuilt. The file as it was is in {self.repaired}.")
        if self.corrected:
            said.append(
                f"A rule has been corrected since: {prose.counted(len(self.corrected), 'command')} would come out "
                f"differently today, first at event #{min(self.corrected)}. What was played stands. "
                "Only a receipt can show that those events are as they were written."
            )
        return said
