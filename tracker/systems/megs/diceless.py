"""The verbs that need no dice: defending, stances, holding and taking back."""

from typing import Annotated

from events.base import Id
from events.megs import Contribution, Defended, Freed, Held, StanceTaken
from events.refusal import Refusal
from events.sheet import Ability
from tracker.engine.decider import Decision, Play
from tracker.fight.names import Actor, Group, Who
from tracker.fight.state import Combatant
from tracker.language.params import Choice, Number
from tracker.systems.megs import actions
from tracker.systems.megs.abilities import aps_of, damage_type, new_power, powers
from tracker.systems.megs.declarations import PowerName, power_of
from tracker.systems.megs.hero_points import OneType
from tracker.systems.megs.manoeuvres import STANCES
from tracker.systems.megs.referee import MegsReferee
from tracker.systems.megs.sheet import MOST_APS
from tracker.systems.megs.state import Action, MegsFight
from tracker.systems.megs.team_defense import TeamDefense


class Defend(Decision, frozen=True, tag="defend"):
    """Join the Team Defense against the open attack, before its first die. It costs the next turn.

    Without `with=` or `aps=`, each brings their usual power: the last that they used, or their best defence.
    """

    example = 'defend Bo Ada with="Force Shield" aps=8'
    key = "d"
    who: Annotated[tuple[Id, ...], Group("who defends")]
    target: Annotated[Id | None, Who("whom they protect; by default the attack's target")] = None
    power: Annotated[str, PowerName("the power, skill or ability")] = ""
    aps: Annotated[int | None, Number("its APs", 1, MOST_APS)] = None
    type: OneType = ""

    def decide(self, play: Play[MegsFight]) -> None:
        fight = play.state
        action, target = self._attack(fight)
        for who in self.who:
            actions.check_can_give_up_turn(fight, who)
            if who in action.members:
                raise Refusal(f"{fight[who].name} is making that attack.")
            contribution = self._contribution(fight, fight[who], target)
            defense = TeamDefense([*TeamDefense.of(action, target).contributions, contribution])
            play.emit(Defended(contribution, who in defense.strong_enough, thread=action.thread))

    def _attack(self, fight: MegsFight) -> tuple[Action, Id]:
        attacks = [
            (action, target)
            for action in filter(fight.is_open, fight.actions.values())
            for target in action.targets
            if self.target in (None, target)
        ]
        unrolled = [pair for pair in attacks if not pair[0].bidding_closed]
        if not unrolled:
            cause = "The dice are already rolling" if attacks else "No such attack is open"
            raise Refusal(f"{cause}. A Team Defense is joined after an attack is announced and before its first die.")
        if sum(action is unrolled[-1][0] for action, _ in unrolled) > 1:
            raise Refusal("Several are under attack. Name whom to protect.")
        return unrolled[-1]

    def _contribution(self, fight: MegsFight, defender: Combatant, target: Id) -> Contribution:
        power = power_of(defender, self.power, stated=self.aps is not None)
        if not power and self.aps is not None:
            return Contribution(defender.id, target, self.aps, self.type or "physical", self.power)
        power = power or _usual_power(fight, defender)
        aps, type = self.aps or aps_of(power), self.type or damage_type(power)
        return Contribution(defender.id, target, aps, type, power.name)


def _usual_power(fight: MegsFight, defender: Combatant) -> Ability:
    """The last that they defended with, or else their best defence, or else their best attack."""
    on_sheet = powers(defender)
    if last := fight.usual.get(defender.id):
        return on_sheet.get(last.power) or new_power(last.power, last.aps, last.type)
    usable = [power for power in on_sheet.values() if power.does != "armour"]
    if not usable:
        raise Refusal(f"{defender.name} has no power to defend with. State one, like this: with=Shield aps=6")
    return max(usable, key=lambda power: (power.does == "defence", aps_of(power)))


class TakeStance(Decision, frozen=True, tag="stance"):
    """Take a stance for the rest of the round.

    Dodge costs the Dice Action. Full Acrobatic Dodge adds Acrobatics to OV, and costs the next turn.
    """

    example = "stance Ada dodge"
    key = "t"
    who: Annotated[Id, Actor("who takes it")]
    stance: Annotated[str, Choice("which", tuple(STANCES), placed=True)]
    aps: Annotated[int | None, Number("Acrobatics, if it is not among their powers", 1, MOST_APS)] = None

    def decide(self, play: Play[MegsFight]) -> None:
        fight, combatant, aps = play.state, play.state.able(self.who), 0
        if not fight.round:
            raise Refusal("A stance lasts for a round. Start one with `next`.")
        if self.who in fight.stances:
            raise Refusal(f"{combatant.name} has already taken a stance this round.")
        if any(
            action.bidding_closed and self.who in (*action.targets, *action.members)
            for action in fight.actions.values()
        ):
            raise Refusal("The dice are already rolling. Take the stance before them, or after the result.")
        if self.stance == "dodge" and (not fight.has_turn(self.who) or fight.waiting_action(self.who)):
            raise Refusal(f"A Dodge costs the Dice Action, and {combatant.name}'s is spent or declared.")
        if self.stance == "acrobatic-dodge":
            actions.check_can_give_up_turn(fight, self.who)
            power = power_of(combatant, "Acrobatics", stated=self.aps is not None)
            aps = self.aps or (aps_of(power) if power else 0)
            actions.give_up_turn(play, self.who, STANCES[self.stance].title)
        play.emit(StanceTaken(self.who, self.stance, aps, takes_action=self.stance == "dodge"))


class Hold(Decision, frozen=True, tag="hold"):
    """Hold an action until a later count of this round."""

    example = "hold Ada 10"
    key = "h"
    who: Annotated[Id, Actor("who waits")]
    count: Annotated[int, Number("the count to act on", -MOST_APS, placed=True)]

    def decide(self, play: Play[MegsFight]) -> None:
        fight, name = play.state, play.state.able(self.who).name
        if self.who not in fight.initiative or not fight.has_turn(self.who):
            raise Refusal(f"{name} has no turn to hold: initiative comes first, and the action must be unspent.")
        if self.count >= fight.initiative[self.who].count:
            raise Refusal(f"{name} can only wait for a count below {fight.initiative[self.who].count}.")
        play.emit(Held(self.who, self.count))
        if self.who in fight.turn:
            MegsReferee().reorder(play)


class Withdraw(Decision, frozen=True, tag="withdraw"):
    """Take back a declared action before its dice. Points bid on it are returned."""

    example = "withdraw Ada"
    key = "w"
    who: Annotated[Id, Actor("whose action")]

    def decide(self, play: Play[MegsFight]) -> None:
        fight = play.state
        unrolled = [each for each in fight.actions.values() if self.who in each.members and not each.bidding_closed]
        if not unrolled:
            raise Refusal(f"{fight[self.who].name} has no declared action that is still waiting for its dice.")
        actions.withdraw(play, unrolled[-1], self.who, "withdrawn")


class Release(Decision, frozen=True, tag="release"):
    """Let go of someone who is held in a grapple."""

    example = "release Brute"
    who: Annotated[Id, Who("who is held")]

    def decide(self, play: Play[MegsFight]) -> None:
        if self.who not in play.state.grapples:
            raise Refusal(f"Nobody is holding {play.state[self.who].name}.")
        play.emit(Freed(self.who, "let go"))
