"""The `stance` verb: dodging, laying back and pressing."""

from typing import Annotated

from events.base import Id
from events.megs import StanceTaken
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.params import FirstActor
from tracker.language.params import Choice, Number
from tracker.systems.megs import actions, powers, values
from tracker.systems.megs.manoeuvres import STANCES
from tracker.systems.megs.referee import MegsReferee
from tracker.systems.megs.sheet import MOST_APS
from tracker.systems.megs.state import MegsFight


class TakeStance(ForEach, frozen=True, tag="stance"):
    """Take a stance for the rest of the round.

    Dodge costs the Dice Action, or if that is spent the next turn. Full Acrobatic Dodge adds Acrobatics to OV, for a
    turn. Either lasts through the round that it costs, and counts against physical attacks only.
    """

    example = "stance Ada dodge"
    key = "t"
    who: Annotated[tuple[Id, ...], FirstActor("who takes it")]
    stance: Annotated[str, Choice("which", tuple(STANCES), placed=True)]
    aps: Annotated[int | None, Number("Acrobatics, if it is not among their powers", 1, MOST_APS)] = None

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        fight = deciding.state
        combatant, stance = actions.free_to_act(fight, who), STANCES[self.stance]
        if not fight.round:
            raise Refusal("A stance lasts for a round. Start one with `next`.")
        if who in fight.stances:
            raise Refusal(f"{combatant.name} has already taken a stance this round.")
        if any(
            action.bidding_closed and who in (*action.targets, *action.members) for action in fight.actions.values()
        ):
            raise Refusal("The dice are already rolling. Take the stance before them, or after the result.")
        if self.stance == "lay-back" and _winner_of_initiative(fight) != who:
            raise Refusal("Only the winner of this round's initiative may lay back.")
        takes_action = self.stance == "dodge" and fight.has_action_left(who)
        if takes_action and fight.waiting_action(who):
            raise Refusal(f"A Dodge costs the Dice Action, and {combatant.name}'s is declared. `withdraw` frees it.")
        aps = self._acrobatics(fight, who) if self.stance == "acrobatic-dodge" else 0
        lasts_next_round = stance.dodges and not fight.has_action_left(who)
        if stance.dodges and not takes_action:
            actions.check_can_give_up_turn(fight, who)
            actions.give_up_turn(deciding, who, stance.title)
        deciding.emit(StanceTaken(who, self.stance, aps, takes_action, lasts_next_round))

    def _acrobatics(self, fight: MegsFight, who: Id) -> int:
        skill = powers.best(powers.serving(fight, who, "dodging"))
        if not (self.aps or skill):
            raise Refusal(f"{fight[who].name} has no Acrobatics. State it, like this: aps=6")
        return self.aps or (values.aps_now(fight, who, skill) if skill else 0)


def _winner_of_initiative(fight: MegsFight) -> Id | None:
    """Known once all have rolled. Joining a team, which then goes later, does not undo it."""
    referee = MegsReferee()
    rolled = [] if referee.unrolled(fight) else [who for who in fight.initiative if who in fight.combatants]
    return min(rolled, key=lambda who: referee.rank(fight[who], fight.initiative[who]), default=None)
