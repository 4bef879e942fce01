"""The verbs that start and stop a Resisted Attack."""

from typing import Annotated

from events.base import Id
from events.jags import Attack, Resisted, SourceBegan, SourceEnded
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.kept_attacks import KeptAttackName
from tracker.fight.params import FirstActor, Who
from tracker.fight.parse_context import ParseContext
from tracker.fight.verbs.notes import Rounds
from tracker.language.matching import choose
from tracker.language.params import Flag, Name, Number
from tracker.systems.jags import recurring, saves, tables
from tracker.systems.jags.declarations import MEDIUM, Ap, Modifier, Now, Ranged, Rea, Targets, declare
from tracker.systems.jags.state import JagsFight
from tracker.systems.jags.table_verbs import Effects


class Afflict(Decision, frozen=True, tag="afflict"):
    """Declare a Resisted Attack. With `every-round` it takes no turn, and its targets save as each round opens.

    Repeat an every-round attack with other targets to add them.
    """

    example = "afflict Brute Ada effects=stun-beam intensity=40 every-round"
    key = "a"
    who: Annotated[tuple[Id, ...], FirstActor("its source; by default, whoever's turn it is")]
    target: Targets
    effects: Annotated[tuple[str, ...], Effects("a list's name, its five or six entries, or one entry")] = ()
    intensity: Annotated[int | None, Number("set against DP and ADP", 1)] = None
    power: Annotated[int, Number("set against CON or WIL; 12 unless stated", most=1000)] = 12
    every_round: Annotated[bool, Flag("its targets save at the start of every round")] = False
    use: Annotated[str, KeptAttackName()] = ""
    save: Annotated[int | None, Number("the number to save at, stated outright", -1000, 1000)] = None
    kind: Annotated[str, Name("such as gas; it does nothing to the immune")] = ""
    psionic: Annotated[bool, Flag("resisted with WIL")] = False
    rounds: Rounds = 0
    persists: Annotated[bool, Flag("it goes on when its source falls")] = False
    skill: Annotated[int | None, Number("it has to hit first, with this skill", most=1000)] = None
    mod: Modifier = 0
    ranged: Ranged = False
    contact: Annotated[bool, Flag("where a blow carries it, any hit will do: it is no blood toxin")] = False
    now: Now = False
    rea: Rea = MEDIUM
    ap: Ap = None

    def resisted(self, fight: JagsFight) -> Resisted:
        if not self.effects or (self.intensity is None and self.save is None):
            raise Refusal("A Resisted Attack needs effects= and either intensity= or save=; or use= for a kept one.")
        effects, name = tables.effects_of(fight, self.effects)
        numbers = (self.intensity, self.power, self.save)
        resisted = Resisted(effects, *numbers, self.kind, self.psionic, self.use or name, self.ap, self.contact)
        for target in map(fight.__getitem__, self.target):
            if not saves.immunity(target, resisted):
                saves.target_number(fight, target, resisted)  # Asks now for any number that it lacks.
        return resisted

    def decide(self, deciding: Deciding[JagsFight]) -> None:
        resisted = self.resisted(deciding.state)
        if (self.rounds or self.persists) and not self.every_round:
            raise Refusal("rounds= and `persists` are for an attack that comes `every-round`.")
        if self.mod and self.skill is None:
            raise Refusal("mod= is for a roll to hit, which takes skill=. power= makes the save harder.")
        attack = Attack(self.skill, self.ranged, resisted=resisted, rea=self.rea, modifier=self.mod)
        for who in self.who:
            if self.every_round:
                self._every_round(deciding, who, resisted)
            else:
                declare(deciding, who, self.target, attack, now=self.now)

    def _every_round(self, deciding: Deciding[JagsFight], source: Id, resisted: Resisted) -> None:
        fight, owner = deciding.state, deciding.state[source]
        if self.skill is not None:
            raise Refusal("An every-round attack does not roll to hit. Leave out skill=.")
        if owner.out and not self.persists:
            raise Refusal(f"{owner.name} is {owner.out}. Add `persists` for an attack that goes on without them.")
        last_round = self.rounds and fight.round + self.rounds
        same = {
            action_id: each
            for action_id, each in fight.sources.items()
            if (each.who, each.resisted) == (source, resisted)
        }
        alike = (
            action_id
            for action_id, each in same.items()
            if (each.persists, each.last_round) == (self.persists, last_round)
        )
        action_id = next(alike, fight.new_action_id)
        new = tuple(who for who in self.target if not any(who in each.targets for each in same.values()))
        if not new:
            raise Refusal("They are already under that attack.")
        deciding.emit(SourceBegan(source, new, resisted, last_round, self.persists, action_id=action_id))
        recurring.affected(deciding, new, resisted, action_id)


class SourceName(Who):
    """A source can outlast its owner."""

    def named(self, context: ParseContext) -> dict[str, Id]:
        fight = context.fight
        owners = [source.who for source in fight.sources.values()] if isinstance(fight, JagsFight) else []
        return super().named(context) | {fight.sheet(who).name: who for who in owners}


class Lift(Decision, frozen=True, tag="lift"):
    """Stop a source's every-round attacks, for some targets or for all."""

    example = "lift Brute Ada"
    key = "l"
    who: Annotated[Id, SourceName("the source")]
    target: Targets = ()
    attack: Annotated[str, Name("only the attack or list of this name")] = ""

    def decide(self, deciding: Deciding[JagsFight]) -> None:
        sources = {action_id: source for action_id, source in deciding.state.sources.items() if source.who == self.who}
        only = self.attack and choose(self.attack, (each.resisted.name for each in sources.values()), "attack")
        lifted = [
            SourceEnded(self.who, targets, "lifted", action_id=action_id)
            for action_id, source in sources.items()
            if only in ("", source.resisted.name)
            and (targets := tuple(who for who in source.targets if not self.target or who in self.target))
        ]
        if not lifted:
            raise Refusal("They have no such every-round attack. `clear` lifts a named effect.")
        for event in lifted:
            deciding.emit(event)
