"""The `post` verb."""

import re
from collections.abc import Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from events.base import Id
from events.fight import Rolled
from events.heroic import DoomChanged, Intent, Posted
from events.names import name_key, same_name
from events.refusal import Refusal
from tracker import limits, text
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.kept_attacks import KeptAttackName
from tracker.fight.params import Group
from tracker.fight.parse_context import ParseContext
from tracker.fight.verbs import rolling
from tracker.language.params import Choice, Flag, Name, Number, Param
from tracker.language.words import Word
from tracker.prose import shown
from tracker.systems.heroic import dice, notation, plot_points, pools, sheet, turns
from tracker.systems.heroic.dice import Pool
from tracker.systems.heroic.house_rules import by_turns
from tracker.systems.heroic.referee import roll_owed
from tracker.systems.heroic.state import DOOM, HeroicFight, is_hostile


class Sizes(Param):
    shape = "d8,…"

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        return notation.pool(word.text)


class Traits(Param):
    shape = "NAME,…"

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        return tuple(map(text.name, word.items))

    def options(self, context: ParseContext) -> Sequence[str]:
        fight = context.fight
        everyone = list(fight.combatants)
        return (
            [name for who in everyone for name in pools.offered(fight, who, [who])]
            if isinstance(fight, HeroicFight)
            else ()
        )


class Harm(Name, kw_only=True):
    key: str = "as"

    def options(self, context: ParseContext) -> Sequence[str]:
        return sheet.STRESSES


def intent_of(name: str, *, asset: bool = False) -> Intent:
    if asset and not name:
        raise Refusal('An asset needs a name, like this: as="High ground"')
    if asset:
        return Intent("asset", name)
    stress = same_name(name or "physical", sheet.STRESSES)
    return Intent("stress", stress) if stress else Intent("complication", name)


def _check_labels(pool: str) -> None:
    """Words may label a die. Between two signs and without a die, they stand for one that would be lost."""
    for term in filter(str.strip, re.split("[+,]", pool)):
        if not re.search("[0-9]", term):
            raise Refusal(f"{shown(term)} has no die. Give its size, or name it in traits= beside pool=.")


class PostPool(ForEach, frozen=True, tag="post"):
    """Post an action, or a reaction that is owed. It can be replaced until its dice are rolled.

    Give a `pool=` or `traits=` to roll, or a `total=` that was rolled elsewhere. With none of them it is their
    usual pool. Without an effect die it is a defence. Several targets make an Area Attack. `post doom` acts with
    the doom pool.
    """

    example = 'post Ada Brute pool="d10 d8 d6" pay'
    key = "a"
    who: Annotated[tuple[Id, ...], Group("who posts", or_gm=True)]
    target: Annotated[tuple[Id, ...], Group("whom the effect is for")] = ()
    pool: Annotated[str, Param("dice, written any way; used as written, so with any Area Attack d6s")] = ""
    traits: Annotated[tuple[str, ...], Traits("their traits and assets, and the target's stress or complications")] = ()
    total: Annotated[int | None, Number("a total that was rolled elsewhere", most=12 * dice.LARGEST_POOL)] = None
    effect: Annotated[tuple[int, ...], Sizes("its effect dice, one for each target")] = ()
    pay: Annotated[bool, Flag("pay to react if behind")] = False
    pay_tie: Annotated[bool, Flag("pay to cancel the step back for a tie")] = False
    no_pay: Annotated[bool, Flag("set their standing order aside")] = False
    harm: Annotated[str, Harm("the kind of stress, or a complication's or asset's name")] = ""
    purpose: Annotated[str, Flag("make an asset, or recover from stress", ("asset", "recover"))] = ""
    faces: Annotated[tuple[int, ...], rolling.Faces("what the pool showed, in its order")] = ()
    prefer: Annotated[str, Choice("which to make the most of", ("total", "effect"))] = "total"
    hinder: Annotated[str, Name("a Distinction to take at d4, for 1 PP")] = ""
    push: Annotated[bool, Flag("1 PP for a d6")] = False
    stunt: Annotated[bool, Flag("1 PP for a d8")] = False
    sfx: Annotated[str, Name("1 PP for this SFX")] = ""
    use: Annotated[str, KeptAttackName()] = ""
    text: str = ""
    passed_over: str = ""

    def bind(self, context: ParseContext) -> Self:
        written = notation.read(self.pool)
        labels = notation.other_words(written) if written.pool else []
        if labels:
            _check_labels(self.pool)
        return replace(self, text=text.clean(context.pasted), passed_over=" ".join(labels))

    def decide_for(self, deciding: Deciding[HeroicFight], who: Id) -> None:
        fight = deciding.state
        reaction = who in turns.reacting(fight)
        if reaction and self.purpose:
            raise Refusal(f"{fight[who].name} owes a reaction first, and that can only defend or counter.")
        action_id = self._make_room(deciding, who, reaction=reaction)
        targets = tuple(fight[target].id for target in self.target) if not reaction else ()
        intent = self._intent(fight, who, targets)
        built, faces = self._build(fight, who, fight.turn if reaction else targets, area=is_hostile(intent))
        if faces and (self.total is not None or self.effect):
            raise Refusal("Give the faces, or total= and effect=, but not both.")
        if len(self.who) > 1 and (faces or self.total is not None):
            raise Refusal("Each makes their own roll. Post the pool for all, then give each one's faces to `roll`.")
        self._check_effects(targets, intent, reaction=reaction)
        order = "never" if self.no_pay else sheet.STANDING_ORDERS[fight.sheet(who).stats.get("pays", 0)]
        pay = self.pay or order in ("react", "both")
        pay_tie = self.pay_tie or order in ("tie", "both")
        pool, traits, prefer = tuple(built.dice), tuple(built.traits), self.prefer == "effect"
        deciding.emit(
            Posted(
                who,
                targets,
                intent,
                pool=pool,
                traits=traits,
                effects=self.effect,
                prefer_effect=prefer,
                pay=pay,
                pay_tie=pay_tie,
                reaction=reaction,
                text=self.text,
                passed_over=self.passed_over,
                meets_doom=intent.aim == "recovery",
                action_id=action_id,
            )
        )
        for reason in built.earnings:
            plot_points.earn(deciding, who, reason, action_id)
        for reason in built.costs:
            plot_points.charge(deciding, who, reason, action_id)
        owed = roll_owed((fight.reactions if reaction else fight.posts)[who])
        if faces:
            rolling.emit_roll(deciding, owed, rolling.rolled(owed, Pool(pool), faces))
        elif self.total is not None:
            Pool(pool or (dice.SIZES[-1],) * dice.LARGEST_POOL).check_total(self.total)
            rolling.emit_roll(deciding, owed, Rolled(who, owed.what, "table", total=self.total))

    def _make_room(self, deciding: Deciding[HeroicFight], who: Id, *, reaction: bool) -> int:
        """Refuse a post that is out of place, or make good the one that it replaces. Gives its action id."""
        fight = deciding.state
        name = fight.gm_name if who == DOOM else fight.able_to_act(who).name
        if fight.resolved:
            raise Refusal("This round is resolved. `next` starts the next one.")
        if by_turns(fight) and not reaction and (who in fight.done or who == DOOM):
            raise Refusal(f"{name} has no turn left this round, and owes no reaction.")
        old = (fight.reactions if reaction else fight.posts).get(who)
        if old is None:
            return fight.new_action_id
        if old.chosen:
            raise Refusal(
                f"{name}'s dice are rolled, so the post stands. `pay` changes who pays; `undo` or `amend` the rest."
            )
        for paid in reversed(old.paid):
            if isinstance(paid, DoomChanged):
                plot_points.change_doom(deciding, "a replaced post", spent=paid.gained, gained=paid.spent, who=who)
            else:
                plot_points.change_points(deciding, who, -paid.by, "a replaced post")
        return old.action_id

    def _intent(self, fight: HeroicFight, who: Id, targets: tuple[Id, ...]) -> Intent:
        if self.purpose != "recover":
            for target in map(fight.__getitem__, targets):
                if target.out:
                    raise Refusal(f"{target.name} is already {target.out}. Choose another target.")
            if who in targets and self.purpose != "asset":
                raise Refusal("Nobody attacks themselves. Name another target, or none for a defence.")
            return intent_of(self.harm, asset=self.purpose == "asset")
        patient = fight.sheet((*targets, who)[0])
        hurt = [kind for kind in sheet.STRESSES if sheet.rated(patient, kind) and kind.startswith(name_key(self.harm))]
        if len(hurt) != 1 or len(targets) > 1:
            raise Refusal(f"A recovery is for one stress of one character. Name one that {patient.name} has, with as=.")
        return Intent("recovery", hurt[0])

    def _build(
        self, fight: HeroicFight, who: Id, foes: tuple[Id, ...], *, area: bool
    ) -> tuple[pools.BuiltPool, Sequence[int]]:
        built, written, names = pools.BuiltPool(), notation.read(self.pool), list(self.traits)
        if written.questions or written.total is not None or written.effects:
            raise Refusal(
                (*written.questions, "pool= holds dice and their faces. Give a total with total= and effect=.")[0]
            )
        if written.pool:
            built.dice, built.earnings = written.pool, ["a Distinction at d4"] * written.earned
        else:
            names += filter(None, map(str.strip, re.split("[+,]", self.pool)))
        if names or self.hinder:
            pools.from_traits(fight, who, foes, names, self.hinder, built)
        if not built.dice and self.total is None and not (pools.usual(fight, who)):
            raise Refusal(f'{fight.name_of(who)} has no usual pool. Give pool="d8 d8 d6", traits= or total=.')
        if not built.dice and self.total is None:
            built.dice = pools.usual(fight, who)
        if built.dice and not written.pool and area and len(foes) > 1:
            built.add("Area Attack", [6] * (len(foes) - 1))
        if self.push:
            built.buy("a push", "push", [6])
        if self.stunt:
            built.buy("a stunt", "stunt", [8])
        if self.sfx:
            built.buy("an SFX", self.sfx, [])
        limits.within(len(built.dice), dice.LARGEST_POOL, "dice in a pool")
        return built, self.faces or written.faces

    def _check_effects(self, targets: tuple[Id, ...], intent: Intent, *, reaction: bool) -> None:
        if self.effect and not (targets or reaction or not is_hostile(intent)):
            raise Refusal("An effect die needs a target. Name one, or leave effect= out for a defence.")
        if self.effect and len(self.effect) < len(targets):
            raise Refusal(f"An Area Attack has an effect die for each target: {len(targets)} here, like effect=d8,d6.")
