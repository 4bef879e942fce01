"""The verbs with which the GM states damage and healing outright."""

from typing import Annotated

from events.base import Id
from events.jags import Damaged
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Group
from tracker.fight.verbs.editing import Set
from tracker.language.params import Number
from tracker.systems.jags import conditions
from tracker.systems.jags.state import JagsFight


class Damage(Decision, frozen=True, tag="damage"):
    """State damage outright, after armour. Any wound is still owed its CON roll."""

    example = "damage Ada 7"
    key = "d"
    who: Annotated[tuple[Id, ...], Group("who takes it")]
    amount: Annotated[int, Number("how much", 1, placed=True)]

    def decide(self, deciding: Deciding[JagsFight]) -> None:
        for who in self.who:
            conditions.hurt(deciding, Damaged(who, self.amount, 0, action_id=deciding.state.new_action_id))


class Heal(Decision, frozen=True, tag="heal"):
    """Give back lost DP, then ADP, up to full. A condition stays until it is `set`."""

    example = "heal Ada 5"
    key = "h"
    who: Annotated[tuple[Id, ...], Group("who is healed", fallen="all")]
    amount: Annotated[int, Number("how much, at most", 1, placed=True)]

    def decide(self, deciding: Deciding[JagsFight]) -> None:
        for who in self.who:
            stats, edits = deciding.state[who].stats, {"damage-": str(self.amount)}
            left_over = self.amount - stats.get("damage", 0)
            if left_over > 0 and stats.get("adp-damage"):
                edits["adp-damage-"] = str(left_over)
            Set((who,), edits).decide(deciding)
