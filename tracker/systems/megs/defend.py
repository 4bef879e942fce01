"""The `defend` verb, which joins a Team Defense."""

from typing import Annotated

from msgspec.structs import replace

from events.base import Id
from events.megs import Contribution, Defended
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Group, Who
from tracker.fight.state import Combatant
from tracker.language.params import Number
from tracker.systems.megs import actions, powers, values
from tracker.systems.megs.params import OneType, PowerName
from tracker.systems.megs.powers import Power
from tracker.systems.megs.sheet import MOST_APS
from tracker.systems.megs.state import Action, MegsFight
from tracker.systems.megs.team_defense import DEFENSIBLE, TeamDefense


class Defend(Decision, frozen=True, tag="defend"):
    """Join the Team Defense against the open attack, before its first die. It costs the next turn.

    Without `with=` or `aps=`, each brings their usual power: the last that they used, or their best shield.
    """

    example = 'defend Bo Ada with="Force Shield" aps=8'
    key = "d"
    who: Annotated[tuple[Id, ...], Group("who defends")]
    target: Annotated[Id | None, Who("whom they protect; by default the attack's target")] = None
    power: Annotated[str, PowerName("the power, skill or ability")] = ""
    aps: Annotated[int | None, Number("its APs", 1, MOST_APS)] = None
    type: OneType = ""

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        fight = deciding.state
        action, target = self._attack(fight)
        for who in self.who:
            actions.check_can_give_up_turn(fight, who)
            if who in action.members:
                raise Refusal(f"{fight[who].name} is making that attack.")
            contribution = self._contribution(fight, fight[who], target)
            defense = TeamDefense([*TeamDefense.of(action, target).contributions, contribution])
            deciding.emit(Defended(contribution, who in defense.strong_enough, action_id=action.action_id))

    def _attack(self, fight: MegsFight) -> tuple[Action, Id]:
        attacks = [
            (action, target)
            for action in filter(fight.can_be_rolled, fight.actions.values())
            for target in action.targets
            if self.target in (None, target) and action.purpose in DEFENSIBLE
        ]
        unrolled = [pair for pair in attacks if not pair[0].bidding_closed]
        if not unrolled:
            cause = "The dice are already rolling" if attacks else "No such attack is open"
            raise Refusal(f"{cause}. A Team Defense is joined after an attack is announced and before its first die.")
        if sum(action is unrolled[-1][0] for action, _ in unrolled) > 1:
            raise Refusal("Several are under attack. Name whom to protect.")
        return unrolled[-1]

    def _contribution(self, fight: MegsFight, defender: Combatant, target: Id) -> Contribution:
        power = powers.named_or_label(fight, defender.id, self.power, stated=self.aps is not None)
        if not power and self.aps is not None:
            return Contribution(defender.id, target, self.aps, self.type or "physical", self.power)
        last = fight.usual.get(defender.id)
        if not power and last and last.power not in powers.on_sheet(defender, fight):
            return replace(last, target=target, type=self.type or last.type)
        if not power or power.is_gadget:
            power = _usual_power(fight, defender, power.label if power else "")
        aps = self.aps or values.aps_now(fight, defender.id, power)
        return Contribution(defender.id, target, aps, self.type or power.entry.type, power.label)


def _usual_power(fight: MegsFight, defender: Combatant, gadget: str) -> Power:
    """The last that they defended with, or else their best shield, or else their best attack or fighting skill."""
    working = powers.members(fight, defender.id, gadget) if gadget else powers.working(fight, defender.id)
    last = fight.usual[defender.id].power if defender.id in fight.usual else None
    for is_fit in (
        lambda power: power.label == last,
        lambda power: power.entry.shields,
        lambda power: power.entry.does or power.entry.capped or (power.is_unknown and not power.entry.adds),
    ):
        if best := powers.best(filter(is_fit, working)):
            return best
    raise Refusal(f"{defender.name} has no power to defend with. State one, like this: with=Shield aps=6")
