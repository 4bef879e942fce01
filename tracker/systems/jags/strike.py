"""The verb that declares a blow."""

from typing import Annotated, Any, Self

from msgspec.structs import fields, replace

from events.base import Id
from events.jags import Attack, Resisted
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight import kept_attacks
from tracker.fight.kept_attacks import KeptAttackName
from tracker.fight.params import FirstActor
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Combatant
from tracker.language.matching import pick
from tracker.language.params import Flag, Number
from tracker.language.verbs import describe
from tracker.sheet.fields import needed
from tracker.systems.jags import sheet
from tracker.systems.jags.declarations import MEDIUM, Ap, Modifier, Now, Ranged, Rea, Targets, declare
from tracker.systems.jags.resisted import Afflict
from tracker.systems.jags.state import JagsFight


class Strike(Decision, frozen=True, tag="attack"):
    """Declare a blow: a roll to hit, then a damage roll. Declared early, it is held until their turn.

    Someone with no `base-damage` strikes with the first blow that their sheet keeps.
    """

    example = "attack Ada Brute skill=13 damage=6"
    key = "b"
    who: Annotated[tuple[Id, ...], FirstActor("who strikes; by default, whoever's turn it is")]
    target: Targets
    use: Annotated[str, KeptAttackName()] = ""
    skill: Annotated[int | None, Number("the number to hit; by default the sheet's", most=1000)] = None
    damage: Annotated[int | None, Number("the base damage; by default the sheet's")] = None
    mod: Modifier = 0
    damage_mod: Annotated[int, Number("added to the damage roll", -1000, 1000)] = 0
    penetrating: Annotated[bool, Flag("it can use the penetrating column, and not only impact")] = False
    ranged: Ranged = False
    carries: Annotated[str, KeptAttackName("a kept Resisted Attack that it delivers, such as a toxin")] = ""
    now: Now = False
    rea: Rea = MEDIUM
    ap: Ap = None

    def decide(self, deciding: Deciding[JagsFight]) -> None:
        fight = deciding.state
        for target in map(fight.__getitem__, self.target):
            if not (target.object or sheet.has_adp_alone(target)):
                needed(target, "dp")
        for who in self.who:
            blow = self.with_usual_weapon(fight[who]).as_attack(fight, fight[who])
            declare(deciding, who, self.target, blow, now=self.now)

    def with_usual_weapon(self, striker: Combatant) -> Self:
        if self.use or self.damage is not None or "base-damage" in striker.stats:
            return self
        unstated = {field.name for field in fields(self) if getattr(self, field.name) == field.default}
        for kept in striker.abilities_of(kept_attacks.KIND):
            options = kept.options.get("attack", {})
            if "damage" in options:
                return replace(self, use=kept.name, **{key: options[key] for key in unstated & options.keys()})
        return self

    def as_attack(self, fight: JagsFight, striker: Combatant) -> Attack:
        return Attack(
            needed(striker, "skill", "state skill=N") if self.skill is None else self.skill,
            self.ranged,
            needed(striker, "base-damage", "state damage=N") if self.damage is None else self.damage,
            self.penetrating,
            rea=self.rea,
            weapon=self.use,
            modifier=self.mod,
            damage_modifier=self.damage_mod,
            carries=self._carried(fight, striker.id) if self.carries else None,
            ap=self.ap,
        )

    def _carried(self, fight: JagsFight, who: Id) -> Resisted:
        kept = pick(self.carries, kept_attacks.available(ParseContext(fight), [who]), "kept attack")
        options: dict[str, Any] = kept_attacks.options_for(kept, describe(Afflict))
        afflict = Afflict((who,), self.target, use=kept.name, **options)
        if afflict.every_round:
            raise Refusal(f"A blow calls for one save, but {kept.name} comes `every-round`. Start that with `afflict`.")
        return afflict.resisted(fight)
