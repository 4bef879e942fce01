"""What `verify` has to say of a record that is not damaged."""

from dataclasses import dataclass, field
from pathlib import Path

from events.chain import Receipt, Tip
from tracker import prose


@dataclass
class Findings:
    tip: Tip = field(default_factory=Tip)
    commands: int = 0
    witnessed: int = 0
    receipt: Receipt | None = None
    repaired: Path | None = None
    """The copy of the file as it was, if its indexes had to be rebuilt."""
    corrected: list[int] = field(default_factory=list)
    """Events that other rules decided, and that today's would decide differently."""

    def lines(self) -> list[str]:
        said = [f"The record is whole: {prose.counted(self.tip.seq, 'event')}, each chained to the last."]
        if self.commands:
            said.append(f"{prose.counted(self.commands, 'command')} decided again from the stored inputs.")
        if self.witnessed:
            said.append(
                f"{prose.counted(self.witnessed, 'witnessed roll')} checked against the commitment and the word."
            )
        if self.receipt:
            said.append(f"The receipt holds: its {self.receipt.seq:,} events are still the start of this log.")
        if self.repaired:
            said.append(f"An index was damaged, and has been rebuilt. The file as it was is in {self.repaired}.")
        if self.corrected:
            said.append(
                f"A rule has been corrected since: {prose.counted(len(self.corrected), 'command')} would come out "
                f"differently today, first at event #{min(self.corrected)}. What was played stands."
            )
        return said
