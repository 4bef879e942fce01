"""The `stance` verb: dodging, laying back and pressing."""

from typing import Annotated

from events.base import Id
from events.megs import StanceTaken
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.params import FirstActor
from tracker.language.params import Choice, Number
from tracker.systems.megs import actions
from tracker.systems.megs.abilities import aps_of
from tracker.systems.megs.declarations import power_of
from tracker.systems.megs.manoeuvres import STANCES
from tracker.systems.megs.sheet import MOST_APS
from tracker.systems.megs.state import MegsFight


class TakeStance(ForEach, frozen=True, tag="stance"):
    """Take a stance for the rest of the round.

    Dodge costs the Dice Action. Full Acrobatic Dodge adds Acrobatics to OV, and costs the next turn.
    """

    example = "stance Ada dodge"
    key = "t"
    who: Annotated[tuple[Id, ...], FirstActor("who takes it")]
    stance: Annotated[str, Choice("which", tuple(STANCES), placed=True)]
    aps: Annotated[int | None, Number("Acrobatics, if it is not among their powers", 1, MOST_APS)] = None

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        fight, combatant, aps = deciding.state, deciding.state.able_to_act(who), 0
        if not fight.round:
            raise Refusal("A stance lasts for a round. Start one with `next`.")
        if who in fight.stances:
            raise Refusal(f"{combatant.name} has already taken a stance this round.")
        if any(
            action.bidding_closed and who in (*action.targets, *action.members) for action in fight.actions.values()
        ):
            raise Refusal("The dice are already rolling. Take the stance before them, or after the result.")
        if self.stance == "dodge" and (not fight.has_action_left(who) or fight.waiting_action(who)):
            raise Refusal(f"A Dodge costs the Dice Action, and {combatant.name}'s is spent or declared.")
        if self.stance == "acrobatic-dodge":
            actions.check_can_give_up_turn(fight, who)
            power = power_of(combatant, "Acrobatics", stated=self.aps is not None)
            aps = self.aps or (aps_of(power) if power else 0)
            actions.give_up_turn(deciding, who, STANCES[self.stance].title)
        deciding.emit(StanceTaken(who, self.stance, aps, takes_action=self.stance == "dodge"))
