"""The verbs that spend REA: blows and other actions, and what every attack's declaration shares."""

from typing import Annotated

from events.base import Id
from events.jags import Attack, Declared, ReaSpent
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.kept_attacks import KeptAttackName
from tracker.fight.params import FirstActor, Group
from tracker.language.params import Choice, Flag, Number
from tracker.sheet.fields import needed
from tracker.systems.jags import conditions
from tracker.systems.jags.referee import JagsReferee
from tracker.systems.jags.state import JagsFight

ACTIONS = {"short": 3, "medium": 5, "long": 8}
Targets = Annotated[tuple[Id, ...], Group("whom")]
Now = Annotated[bool, Flag("take it at once, and leave the turn order and REA alone")]
Ranged = Annotated[bool, Flag("at range, where the target's AGI counts half")]
Rea = Annotated[int, Number("its cost in REA; by default a Medium action's 5", most=1000)]


def declare(deciding: Deciding[JagsFight], who: Id, targets: tuple[Id, ...], attack: Attack, *, now: bool) -> None:
    fight = deciding.state
    actor = fight[who] if now and not fight[who].helpless else fight.able_to_act(who)
    targets = tuple(fight[target].id for target in targets)
    if actor.out or (not now and (who in fight.done or not JagsReferee().can_act(fight, actor))):
        raise Refusal(f"{actor.name} has no turn left this round. Add `now` to allow it anyway.")
    promised = sum(held.attack.rea for held in fight.held.values() if held.who == who)
    if not now and (left := conditions.rea_left(fight, who) - promised) < attack.rea:
        raise Refusal(
            f"{actor.name} has {max(0, left)} REA left, and this takes {attack.rea}. Use `next`, or add `now`."
        )
    deciding.emit(Declared(who, targets, attack, now, action_id=fight.new_action_id))


class Strike(Decision, frozen=True, tag="attack"):
    """Declare a blow: a roll to hit, then a damage roll. Declared early, it is held until their turn."""

    example = "attack Ada Brute skill=13 damage=6"
    key = "b"
    who: Annotated[tuple[Id, ...], FirstActor("who strikes; by default, whoever's turn it is")]
    target: Targets
    skill: Annotated[int | None, Number("the number to hit; by default the sheet's", most=1000)] = None
    damage: Annotated[int | None, Number("the base damage; by default the sheet's", 1)] = None
    penetrating: Annotated[bool, Flag("use the penetrating column, not impact")] = False
    ranged: Ranged = False
    use: Annotated[str, KeptAttackName()] = ""
    now: Now = False
    rea: Rea = ACTIONS["medium"]

    def decide(self, deciding: Deciding[JagsFight]) -> None:
        fight = deciding.state
        for target in map(fight.__getitem__, self.target):
            if not target.object:
                needed(target, "dp")
        for who in self.who:
            skill = needed(fight[who], "skill", "state skill=N") if self.skill is None else self.skill
            damage = self.damage or needed(fight[who], "base-damage", "state damage=N")
            blow = Attack(skill, self.ranged, damage, self.penetrating, rea=self.rea)
            declare(deciding, who, self.target, blow, now=self.now)


class Act(Decision, frozen=True, tag="act"):
    """Spend REA on some other action: Short 3, Medium 5, Long 8."""

    example = "act Ada short"
    who: Annotated[tuple[Id, ...], FirstActor("who acts")]
    length: Annotated[str, Choice("how long it takes", tuple(ACTIONS), placed=True)]

    def decide(self, deciding: Deciding[JagsFight]) -> None:
        fight, cost = deciding.state, ACTIONS[self.length]
        for actor in map(fight.able_to_act, self.who):
            left = conditions.rea_left(fight, actor.id) if fight.round and JagsReferee().can_act(fight, actor) else 0
            if left < cost:
                raise Refusal(f"{actor.name} has {left} REA left this round, and that takes {cost}.")
            deciding.emit(ReaSpent(actor.id, cost, f"a {self.length.title()} action"))
