"""The `post` verb."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from events.base import Id
from events.fight import Restored, Rolled, ShutDown
from events.heroic import DoomChanged, PlotPointsChanged, Posted, Rated
from events.refusal import Refusal
from tracker import limits, text
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.kept_attacks import KeptAttackName
from tracker.fight.params import Group
from tracker.fight.parse_context import ParseContext
from tracker.fight.verbs import rolling
from tracker.language.params import Choice, Flag, Name, Number, Param
from tracker.prose import shown
from tracker.systems.heroic import building, choosing, dice, intents, notation, plot_points, pools, sfx, sheet, turns
from tracker.systems.heroic.house_rules import by_turns
from tracker.systems.heroic.params import Harms, OneDie, SfxNames, Sizes, Traits
from tracker.systems.heroic.referee import roll_owed
from tracker.systems.heroic.state import DOOM, HeroicFight, Payment, Post, is_hostile

EXTRA_EFFECT = "one more effect die"


def _check_labels(pool: str) -> None:
    """Words may label a die. Between two signs and without a die, they stand for one that would be lost."""
    for term in filter(str.strip, re.split("[+,]", pool)):
        if not re.search("[0-9]", term):
            raise Refusal(f"{shown(term)} has no die. Give its size, or name it in traits= beside pool=.")


def give_back(deciding: Deciding[HeroicFight], payments: Iterable[Payment], action_id: int = 0) -> None:
    """Undoes what a post has cost or earned, since that post no longer stands as it was."""
    reason = "a replaced post"
    for paid in payments:
        match paid:
            case DoomChanged():
                spent, gained = paid.gained, paid.spent
                plot_points.change_doom(deciding, reason, spent=spent, gained=gained, who=paid.who, action_id=action_id)
            case PlotPointsChanged():
                plot_points.change_points(deciding, paid.who, -paid.by, reason, action_id)
            case Rated():
                deciding.emit(Rated(paid.who, paid.kind, paid.name, paid.new, paid.old))
            case ShutDown() if deciding.state[paid.who].is_shut_down(paid.name, paid.group):
                deciding.emit(Restored(paid.who, paid.name, paid.group))


class PostPool(ForEach, frozen=True, tag="post"):
    """Post an action, or a reaction that is owed. It can be replaced until its dice are rolled, and then corrected.

    Give a `pool=` or `traits=` to roll, or a `total=` that was rolled elsewhere. With none of them it is their
    usual pool. Without an effect die it is a defence. Several targets make an Area Attack. `post doom` acts with
    the doom pool. With `doom` as the target, a villain grows it, and a hero rolls against it. Where a
    combatant has Doom in their name, type "doom pool".
    """

    example = 'post Ada Brute pool="d10 d8 d6" pay'
    key = "a"
    who: Annotated[tuple[Id, ...], Group("who posts", or_gm=True)]
    target: Annotated[tuple[Id, ...], Group("whom the effect is for", or_gm=True)] = ()
    pool: Annotated[str, Param("dice, written any way; used as written, so with those of any Area Attack or SFX")] = ""
    traits: Annotated[tuple[str, ...], Traits("their traits and assets, and the target's stress or complications")] = ()
    total: Annotated[int | None, Number("a total that was rolled elsewhere", most=12 * dice.LARGEST_POOL)] = None
    effect: Annotated[tuple[int, ...], Sizes("its effect dice: one for each target, and more at 1 PP each")] = ()
    pay: Annotated[bool, Flag("pay to react if behind")] = False
    pay_tie: Annotated[bool, Flag("pay to cancel the step back for a tie")] = False
    no_pay: Annotated[bool, Flag("set their standing order aside")] = False
    harm: Annotated[
        tuple[str, ...], Harms("a stress, complication or asset: for all the effect dice, or for each")
    ] = ()
    purpose: Annotated[str, Flag("make an asset, or recover from a stress or complication", ("asset", "recover"))] = ""
    lasting: Annotated[bool, Flag("1 PP to keep the asset for the scene")] = False
    faces: Annotated[tuple[int, ...], rolling.Faces("what the pool showed, in its order")] = ()
    prefer: Annotated[str, Choice("which to make the most of", ("total", "effect"))] = "total"
    hinder: Annotated[str, Name("a Distinction to take at d4, for 1 PP")] = ""
    push: Annotated[bool, Flag("1 PP for a d6; the Watcher's doom die joins the pool itself")] = False
    stunt: Annotated[bool, Flag("1 PP for a d8")] = False
    sfx: Annotated[tuple[str, ...], SfxNames("SFX, on the first power unless up=, double= or split= names one")] = ()
    up: Annotated[tuple[str, ...], Traits("traits or dice to step up")] = ()
    down: Annotated[tuple[str, ...], Traits("traits or dice to step back")] = ()
    double: Annotated[tuple[str, ...], Traits("traits or dice to roll twice")] = ()
    split: Annotated[tuple[str, ...], Traits("each becomes two dice, a step lower")] = ()
    thirds: Annotated[tuple[str, ...], Traits("each becomes three dice, two steps lower")] = ()
    doom_die: Annotated[int | None, OneDie("the doom die to push with or borrow; by default the smallest")] = None
    adds: Annotated[int, Number("more dice in the total, at 1 PP each", most=3)] = 0
    spends: Annotated[int, Number("other Plot Points that it takes", most=10)] = 0
    ones: Annotated[int, Number("with total=, how many 1s that roll had", most=dice.LARGEST_POOL)] = 0
    final: Annotated[bool, Flag("the dice given already hold every push, stunt and SFX; take only their costs")] = False
    use: Annotated[str, KeptAttackName()] = ""
    text: str = ""
    passed_over: str = ""

    def bind(self, context: ParseContext) -> Self:
        written = notation.read(self.pool)
        labels = written.other_words if written.pool else []
        if labels:
            _check_labels(self.pool)
        return replace(self, text=text.clean(context.pasted), passed_over=" ".join(labels))

    def decide_for(self, deciding: Deciding[HeroicFight], who: Id) -> None:
        fight = deciding.state
        reaction = who in turns.reacting(fight)
        if reaction and self.purpose:
            raise Refusal(f"{fight[who].name} owes a reaction first, and that can only defend or counter.")
        replaced = self._make_room(deciding, who, reaction=reaction)
        action_id = replaced.action_id if replaced else fight.new_action_id
        named = () if reaction else self.target
        first, *more = intents.of_a_post(fight, who, named, self.harm, self.purpose)
        targets = intents.combatants_among(fight, named)
        foes = fight.turn if reaction else targets
        pool = building.GrowingPool(fight, who, replaced)
        faces = self._build(pool, foes, is_an_attack=is_hostile(first))
        order = "never" if self.no_pay else sheet.STANDING_ORDERS[fight.sheet(who).stats.get("pays", 0)]
        posted = Posted(
            who,
            targets,
            first,
            more_intents=tuple(more),
            pool=tuple(pool.dice),
            traits=pool.told,
            effects=self.effect,
            prefer_effect=self.prefer == "effect",
            pay=self.pay or order in ("react", "both"),
            pay_tie=self.pay_tie or order in ("tie", "both"),
            reaction=reaction,
            text=self.text,
            passed_over=self.passed_over,
            meets_doom=intents.meets_doom(fight, who, first),
            terms=pool.terms,
            own_dice=None if pool.own_dice == tuple(pool.dice) else pool.own_dice,
            assets=pool.assets,
            opportunities_used=pool.opportunities_used,
            lasting=self.lasting,
            ones=self.ones,
            action_id=action_id,
        )
        is_a_stated_defence = self.total is not None and not faces and not self.effect
        effects = 0 if is_a_stated_defence else len(self.effect) or intents.effects_wanted(posted)
        self._check(fight, posted, faces, effects)
        deciding.emit(posted)
        pool.costs += [EXTRA_EFFECT] * intents.extra_effects(posted, effects)
        _settle_up(deciding, pool, action_id)
        self.roll(deciding, (fight.reactions if reaction else fight.posts)[who], faces)

    def _check(self, fight: HeroicFight, posted: Posted, faces: Sequence[int], effects: int) -> None:
        if len(self.who) > 1 and (faces or self.total is not None):
            raise Refusal("Each makes their own roll. Post the pool for all, then give each one's faces to `roll`.")
        if self.lasting and self.purpose != "asset":
            raise Refusal("`lasting` is for an asset that this post makes. `retain` keeps one that they have.")
        if self.ones and (faces or self.total is None):
            raise Refusal("ones= goes with a total= that has no faces.")
        intents.check(fight, posted, effects)

    def roll(self, deciding: Deciding[HeroicFight], post: Post, faces: Sequence[int]) -> None:
        owed, pool = roll_owed(post), dice.Pool(post.declared.pool)
        if faces:
            rolling.emit_roll(deciding, owed, rolling.rolled(owed, pool, faces))
            choosing.choose_as_stated(deciding, post, self.total, self.effect)
        elif self.total is not None:
            choosing.check_total(post, self.total)
            rolling.emit_roll(deciding, owed, Rolled(post.who, owed.what, "table", total=self.total))

    def _make_room(self, deciding: Deciding[HeroicFight], who: Id, *, reaction: bool) -> Post | None:
        """Refuses a post that is out of place. Gives the one that it replaces, whose payments are given back."""
        fight = deciding.state
        name = fight.gm_name if who == DOOM else fight.able_to_act(who).name
        if fight.resolved:
            raise Refusal("This round is resolved. `next` starts the next one.")
        if by_turns(fight) and not reaction and (who in fight.done or who == DOOM):
            raise Refusal(f"{name} has no turn left this round, and owes no reaction.")
        old = (fight.reactions if reaction else fight.posts).get(who)
        if old is None:
            return None
        self.check_can_replace(old, name)
        give_back(deciding, reversed(old.paid))
        return old

    def check_can_replace(self, old: Post, name: str) -> None:
        if old.chosen:
            raise Refusal(f"{name}'s dice are rolled, so the post stands. `correct` or `pay` changes it.")

    def _build(self, pool: building.GrowingPool, foes: tuple[Id, ...], *, is_an_attack: bool) -> Sequence[int]:
        """Gives its faces, if the post has them."""
        written = notation.read(self.pool)
        if written.questions or written.says_more:
            raise Refusal(
                (*written.questions, "pool= holds dice and their faces. Give a total with total= and effect=.")[0]
            )
        pool.add_dice(written.pool)
        pool.earnings += [building.HINDRANCE] * written.earned
        names = (
            self.traits if written.pool else (*self.traits, *filter(None, map(str.strip, re.split("[+,]", self.pool))))
        )
        if names or self.hinder:
            pool.add_traits(names, self.hinder, foes)
        pool.keep_bare_dice_to_this_roll(hold_extras=self.final)
        if not pool.entries and self.total is None:
            _add_usual(pool, foes if is_an_attack else ())
        pool.is_as_written = self.final or bool(written.pool)
        self._apply_steps_and_sfx(pool)
        if is_an_attack:
            pool.add_extra("Area Attack", [6] * (len(foes) - 1))
        pool.is_as_written = self.final  # A push or a stunt is added even to a pool that is written out.
        self._buy(pool)
        limits.within(len(pool.dice), dice.LARGEST_POOL, "dice in a pool")
        return self.faces or written.faces

    def _apply_steps_and_sfx(self, pool: building.GrowingPool) -> None:
        steps = {"up": self.up, "double": self.double, "split": self.split, "thirds": self.thirds, "back": self.down}
        named = [(how, pool.find(name)) for how, names in steps.items() for name in names]
        for how, entry in named:
            if entry.trait or not self.final:  # A final pool's bare die is only named, for an SFX's price.
                entry.change(how)
        for each in dict.fromkeys(sfx.named(pool.fight, pool.who, name) for name in self.sfx):
            if each.steps and each.steps.ignores:
                raise Refusal(f"{each.name} is used after `resolve`, with `ignore`.")
            fitting = _STEPS_THAT_SERVE.get(each.steps.power if each.steps else "", ())
            taken = next((pair for pair in named if pair[0] in fitting), None)
            named = [pair for pair in named if pair is not taken]
            pool.use(each, taken[1] if taken else None, self.doom_die)
        pool.charge_for_second_traits()
        if self.final and self.effect and not self.faces:
            pool.terms = replace(pool.terms, steps_up=())

    def _buy(self, pool: building.GrowingPool) -> None:
        if self.push and pool.fight.pays_in_doom(pool.who):
            pool.push_with_doom(self.doom_die)
        elif self.push:
            pool.buy_a_die("push", 6)
        if self.stunt:
            pool.buy_a_die("stunt", 8)
        if self.doom_die and not any(spent for _, spent, _ in pool.doom_moves):
            raise Refusal("doom-die= is for the Watcher's `push`, or an SFX that borrows from the doom pool.")
        pool.terms = replace(pool.terms, summed=pool.terms.summed + self.adds)
        pool.costs += (
            ["one more total die"] * self.adds + ["the post"] * self.spends + ["a lasting asset"] * self.lasting
        )


_STEPS_THAT_SERVE = {
    "up": ("up", "double"),
    "double": ("up", "double"),
    "split": ("split", "thirds"),
    "back": ("back",),
}
"""For what an SFX does to a power, the steps with which a post can name that power."""


def _add_usual(pool: building.GrowingPool, foes: Sequence[Id]) -> None:
    fight, who = pool.fight, pool.who
    pool.add_dice(pools.stated_usual(fight, who))
    for trait in () if pool.entries or who == DOOM else pools.from_the_datafile(fight, who):
        pool.add_trait(trait.name, trait)
        pool.entries[-1].is_their_own = False  # So that it is built afresh, as allies fall and powers shut down.
    if not pool.entries:
        raise Refusal(f'{fight.name_of(who)} has no usual pool. Give pool="d8 d8 d6", traits= or total=.')
    if weakness := pools.worst_weakness(fight, foes):
        pool.add_trait(weakness.name, weakness)


def _settle_up(deciding: Deciding[HeroicFight], pool: building.GrowingPool, action_id: int) -> None:
    who = pool.who
    for reason in pool.earnings:
        plot_points.earn(deciding, who, reason, action_id)
    for reason, spent, gained in pool.doom_moves:
        plot_points.change_doom(deciding, reason, spent=spent, gained=gained, who=who, action_id=action_id)
    for reason in pool.costs:
        plot_points.charge(deciding, who, reason, action_id)
    for kind in pool.stress_moved:
        deciding.emit(Rated(who, "stress", kind, sheet.rated(deciding.state[who], kind), 0, action_id=action_id))
    for power in pool.shut_down:
        deciding.emit(ShutDown(who, power.name, power.group, action_id=action_id))
