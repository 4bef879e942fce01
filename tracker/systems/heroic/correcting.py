"""The `correct` verb, which changes a post that is not yet resolved."""

from msgspec.structs import fields, replace

from events.base import Id
from events.heroic import Chose, DoomChanged, PayChanged, PlotPointsChanged, Posted, Reaimed
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.systems.heroic import choosing, dice, intents, plot_points
from tracker.systems.heroic.posting import EXTRA_EFFECT, PostPool, give_back
from tracker.systems.heroic.spending import open_post
from tracker.systems.heroic.state import DOOM, HeroicFight, Post, is_healing

_KEEP_THE_POOL = {"who", "target", "harm", "purpose", "faces", "total", "effect", "pay", "pay_tie", "no_pay"}
"""With no options but these, the post keeps its pool and what it has paid for that."""


def _purpose_of(declared: Posted) -> str:
    return "recover" if is_healing(declared.intent) else "asset" if declared.intent.aim == "asset" else ""


class Correct(PostPool, frozen=True, tag="correct"):
    """Correct a post until it is resolved: its target, `as=`, `faces=`, `total=`, `effect=` or paying.

    The rest stays as it was. With any other option, give its dice again too: that replaces the post, and gives back
    what it had paid. Dice that the program rolled cannot be changed.
    """

    example = "correct Ada Goon as=mental"
    key = "g"

    def decide_for(self, deciding: Deciding[HeroicFight], who: Id) -> None:
        post = open_post(deciding.state, who)
        given = {each.name for each in fields(self) if getattr(self, each.name) != each.default}
        merged = self if self.text else self._with_what_stays(deciding.state, post)
        if given <= _KEEP_THE_POOL:
            merged._keep_the_pool(deciding, post)
            return
        has_its_dice = self.pool or self.traits or (self.total is not None and (self.effect or not post.effects))
        if not (has_its_dice or self.text):
            raise Refusal("That replaces the post, so give its pool= or traits= again, or its total= and effect=.")
        PostPool.decide_for(merged, deciding, who)

    def _with_what_stays(self, fight: HeroicFight, post: Post) -> "Correct":
        """A pasted post is whole, so this is not for one."""
        declared = post.declared
        at_doom = declared.intent.aim in ("doom", "test")
        keeps_its_aim = not (self.harm or self.purpose or at_doom or DOOM in self.target)
        turns_on_a_foe = self.harm and any(
            fight.pays_in_doom(who) != fight.pays_in_doom(post.who) for who in self.target
        )
        return replace(
            self,
            target=self.target or ((DOOM,) if at_doom else declared.targets),
            harm=tuple(intent.name for intent in declared.intents) if keeps_its_aim else self.harm,
            purpose=self.purpose or ("" if turns_on_a_foe or DOOM in self.target else _purpose_of(declared)),
            pay=self.pay or (post.pay and not self.no_pay),
            pay_tie=self.pay_tie or (post.pay_tie and not self.no_pay),
        )

    def check_can_replace(self, old: Post, name: str) -> None:
        if old.source not in ("", "table") or old.ones_bought:
            why = "has had an opportunity bought" if old.ones_bought else "was rolled by the program"
            raise Refusal(f"{name}'s post {why}, so its dice stay. `undo` or `amend` goes back further.")

    def _keep_the_pool(self, deciding: Deciding[HeroicFight], post: Post) -> None:
        old, paid_for = post.declared, _extra_effects(post)
        self._aim_again(deciding, post)
        if (self.pay, self.pay_tie) != (post.pay, post.pay_tie):
            deciding.emit(PayChanged(post.who, self.pay, self.pay_tie, action_id=post.action_id))
        if self.faces:
            self.check_can_replace(post, deciding.state.name_of(post.who))
            self.roll(deciding, post, self.faces)
        elif self.total is not None or self.effect or post.declared != old:
            self._choose_again(deciding, post, old)
        intents.check(deciding.state, post.declared, intents.effect_count(post))
        _pay_the_difference(deciding, post, _extra_effects(post) - paid_for)

    def _aim_again(self, deciding: Deciding[HeroicFight], post: Post) -> None:
        fight, old = deciding.state, post.declared
        named = () if old.reaction else self.target
        aims = intents.of_a_post(fight, post.who, named, self.harm, self.purpose)
        targets = intents.combatants_among(fight, named)
        pool_may_depend = old.traits and (old.own_dice is not None or len(targets) != len(old.targets))
        if targets != old.targets and pool_may_depend and not post.chosen:
            raise Refusal("That post is not rolled yet, and its pool may depend on its target. `post` replaces it.")
        if old.lasting and aims[0].aim != "asset":
            raise Refusal("That post has paid to keep its asset. Give its dice again, to replace it.")
        if (targets, aims) != (old.targets, old.intents):
            meets_doom = intents.meets_doom(fight, post.who, aims[0])
            deciding.emit(Reaimed(post.who, targets, aims, meets_doom, action_id=post.action_id))

    def _choose_again(self, deciding: Deciding[HeroicFight], post: Post, old: Posted) -> None:
        is_stated, chosen = self.total is not None or self.effect, post.chosen
        if not chosen:
            if is_stated:
                raise Refusal("That post is not rolled yet. `post` replaces it, and `roll` gives its dice.")
        elif not post.dice:
            total = post.total if self.total is None else self.total
            choosing.check_total(post, total)
            effects = intents.stepped_up(post.declared, self.effect or intents.stepped_up(old, post.effects, by=-1))
            deciding.emit(Chose(post.who, total, effects, how="corrected", action_id=post.action_id))
        elif is_stated:
            choosing.choose_as_stated(deciding, post, self.total, self.effect)
        elif intents.effects_wanted(old) != intents.effects_wanted(post.declared):
            choosing.choose_best(deciding, post)
        elif post.declared.terms.steps_up:
            same = dice.Choice(chosen.summed, chosen.kept)
            choosing.emit_choice(deciding, post, same, same.effects(post.dice, len(chosen.effects)), "corrected")


def _extra_effects(post: Post) -> int:
    return intents.extra_effects(post.declared, intents.effect_count(post))


def _pay_the_difference(deciding: Deciding[HeroicFight], post: Post, more_effects: int) -> None:
    for _ in range(more_effects):
        plot_points.charge(deciding, post.who, EXTRA_EFFECT, post.action_id)
    points = (each for each in reversed(post.paid) if isinstance(each, DoomChanged | PlotPointsChanged))
    for_effects = [each for each in points if each.reason == EXTRA_EFFECT]
    give_back(deciding, for_effects[: max(0, -more_effects)], post.action_id)
