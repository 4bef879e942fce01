"""The kinds of value that several MEGS verbs take."""

from collections.abc import Sequence
from typing import Annotated

from tracker.fight.parse_context import ParseContext
from tracker.language.params import Choice, Flag, Name, Number
from tracker.systems.megs import powers
from tracker.systems.megs.sheet import MOST_APS, TYPES
from tracker.systems.megs.state import MegsFight

Av = Annotated[int | None, Number("the Acting Value, stated outright", most=MOST_APS)]
Ev = Annotated[int | None, Number("the Effect Value, stated outright", most=MOST_APS)]
Ov = Annotated[int | None, Number("the Opposing Value, stated outright", most=MOST_APS)]
Rv = Annotated[int | None, Number("the Resistance Value, stated outright", most=MOST_APS)]
Columns = Annotated[int, Number("column shifts stated outright; positive helps the defender", -100, 100)]
StopAt = Annotated[int | None, Number("program dice stop rolling on doubles at this total")]
Now = Annotated[bool, Flag("take it at once, and leave the turn order alone")]
Unskilled = Annotated[bool, Flag("without the skill: OV and RV +2 columns")]
OneType = Annotated[str, Choice("the damage type", tuple(TYPES))]


class PowerName(Name, kw_only=True):
    key: str = "with"

    def options(self, context: ParseContext) -> Sequence[str]:
        """Those of whoever's turn it is come first."""
        fight = context.fight
        owners = sorted(fight.standing, key=lambda each: each.id not in fight.turn)
        return [name for each in owners for name in powers.on_sheet(each, fight)]


class HoldName(Name):
    def options(self, context: ParseContext) -> Sequence[str]:
        fight = context.fight
        return [state for holds in fight.holds.values() for state in holds] if isinstance(fight, MegsFight) else ()
