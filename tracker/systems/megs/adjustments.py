"""The verbs with which the GM states damage and healing outright."""

from typing import Annotated

from events.base import Id
from tracker.engine.decider import Deciding, Decision
from tracker.fight.for_each import ForEach
from tracker.fight.params import Group
from tracker.language.params import Flag, Number
from tracker.systems.megs import outcomes, sheet
from tracker.systems.megs.hero_points import OneType
from tracker.systems.megs.state import MegsFight


class Damage(ForEach, frozen=True, tag="damage"):
    """State RAPs of damage outright. They are physical unless `type=` says otherwise."""

    example = "damage Brute 3"
    who: Annotated[tuple[Id, ...], Group("who takes it")]
    raps: Annotated[int, Number("how much", 1, placed=True)]
    type: OneType = "physical"
    killing: Annotated[bool, Flag("killing damage, which goes below 0")] = False

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        track, killing = sheet.TYPES[self.type].track, self.raps if self.killing else 0
        outcomes.hurt(deciding, who, track, self.raps, killing, deciding.state.new_action_id)


class Heal(Decision, frozen=True, tag="heal"):
    """Give back lost BODY, MIND or SPIRIT, up to full. Without `type=`, the first of those that is hurt."""

    example = "heal Ada 3"
    who: Annotated[tuple[Id, ...], Group("who is healed", fallen="all")]
    amount: Annotated[int, Number("how much, at most", 1, placed=True)]
    type: OneType = ""

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        tracks, emitted = [sheet.TYPES[self.type].track] if self.type else sheet.TRACKS, len(deciding.drafts)
        for who in self.who:
            if hurt := [track for track in tracks if sheet.damage(deciding.state[who], track)]:
                outcomes.heal(deciding, who, hurt[0], self.amount)
        if len(deciding.drafts) == emitted:
            outcomes.heal(deciding, self.who[0], tracks[0], self.amount)  # The log says that there was nothing to heal.
