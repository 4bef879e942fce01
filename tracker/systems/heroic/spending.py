"""The verbs for what comes after the roll: paying, choosing dice, and buying more."""

from typing import Annotated, Self

from msgspec.structs import replace

from events.base import Id
from events.heroic import Chose, OpportunitiesBought, PayChanged, Reaimed, Said
from events.refusal import Refusal
from tracker import text
from tracker.engine.decider import Deciding, Decision
from tracker.fight.for_each import ForEach
from tracker.fight.params import Group, Who
from tracker.fight.parse_context import ParseContext
from tracker.fight.verbs.rolling import Faces
from tracker.language.params import Choice, Flag, Number, RestOfLine
from tracker.prose import counted
from tracker.systems.heroic import choosing, dice, intents, plot_points
from tracker.systems.heroic.params import Harm
from tracker.systems.heroic.state import HeroicFight, Post

Poster = Annotated[Id, Who("whose post", or_gm=True)]


def open_post(fight: HeroicFight, who: Id) -> Post:
    post = fight.post_by(who)
    if not post or post.judged or fight.resolved:
        raise Refusal(f"{fight.name_of(who)} has no post that is waiting to be resolved.")
    return post


def _rolled_post(fight: HeroicFight, who: Id) -> tuple[Post, Chose]:
    post = open_post(fight, who)
    if not (post.chosen and post.dice):
        raise Refusal(f"{fight.name_of(who)}'s post has no faces to choose from. Roll it first.")
    return post, post.chosen


class Pay(ForEach, frozen=True, tag="pay"):
    """Change whether a post pays to react, or to break a tie, until it is resolved."""

    example = "pay Brute no"
    key = "p"
    who: Annotated[tuple[Id, ...], Group("whose post", or_gm=True)]
    tie: Annotated[bool, Flag("the payment that breaks a tie")] = False
    no: Annotated[bool, Flag("they do not pay")] = False

    def decide_for(self, deciding: Deciding[HeroicFight], who: Id) -> None:
        post = open_post(deciding.state, who)
        pay, pay_tie = (post.pay, not self.no) if self.tie else (not self.no, post.pay_tie)
        deciding.emit(PayChanged(who, pay, pay_tie, action_id=post.action_id))


class Ooc(Decision, frozen=True, tag="ooc"):
    """Keep what a player says after their post, such as why they pay. Only the GM sees it."""

    example = "ooc Ada I'll pay if I have to"
    who: Annotated[Id, Who("whose words")]
    words: Annotated[str, RestOfLine("what they say; by default, what was pasted")] = ""

    def bind(self, context: ParseContext) -> Self:
        return replace(self, words=self.words or text.clean(context.pasted))

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        if not self.words:
            raise Refusal(f"Give their words after the name, like this: {self.example}")
        deciding.emit(Said(deciding.state[self.who].id, self.words))


class Choose(Decision, frozen=True, tag="choose"):
    """Choose a rolled pool's dice by hand, by their places in it, counted from 1."""

    example = "choose Ada total=1,3 effect=2"
    who: Poster
    total: Annotated[tuple[int, ...], Faces("the places of the dice to add up")]
    effect: Annotated[tuple[int, ...], Faces("the places of the effect dice; by default the largest left")] = ()

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        post, chosen = _rolled_post(deciding.state, self.who)
        summed = [at - 1 for at in self.total]
        kept = [at - 1 for at in self.effect]
        usable = dice.usable(post.dice, post.declared.terms.dropped)
        if len({*summed, *kept} & set(usable)) != len(summed) + len(kept):
            places = ", ".join(str(at + 1) for at in usable) or "none"
            raise Refusal(f"Use each die once, and no 1s. The usable places are {places}.")
        if len(summed) > len(chosen.summed) or len(kept) > len(chosen.effects):
            raise Refusal(
                f"They may add {len(chosen.summed)} dice and keep {len(chosen.effects)}. `buy` gets one more."
            )
        kept += dice.largest_first(post.dice, (at for at in usable if at not in summed + kept))
        choice = dice.Choice(tuple(summed), tuple(kept[: len(chosen.effects)]))
        choosing.emit_choice(deciding, post, choice, choice.effects(post.dice, len(chosen.effects)), "by hand")


class Buy(Decision, frozen=True, tag="buy"):
    """After the roll, pay for one more die in the total, or one more effect die."""

    example = "buy Ada total"
    key = "b"
    who: Poster
    what: Annotated[str, Choice("where the die goes", ("total", "effect"), placed=True)]
    harm: Annotated[str, Harm("what one more effect die is for, which has to be something new")] = ""

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        post, chosen = _rolled_post(deciding.state, self.who)
        left = [
            at for at in dice.usable(post.dice, post.declared.terms.dropped) if at not in chosen.summed + chosen.kept
        ]
        if not left:
            raise Refusal("No usable die is left over. `choose` can free one.")
        to_total = self.what == "total"
        best = (dice.highest_first if to_total else dice.largest_first)(post.dice, left)[:1]
        plot_points.charge(
            deciding, self.who, f"one more {self.what} die", post.action_id, at_least=post.dice[best[0]][0]
        )
        count = len(chosen.effects) + (not to_total)
        if not to_total:
            self._aim_one_more(deciding, post, count)
        choice = (
            dice.Choice((*chosen.summed, *best), chosen.kept)
            if to_total
            else dice.Choice(chosen.summed, (*chosen.kept, *best))
        )
        choosing.emit_choice(deciding, post, choice, choice.effects(post.dice, count), "bought")

    def _aim_one_more(self, deciding: Deciding[HeroicFight], post: Post, count: int) -> None:
        declared = post.declared
        if self.harm:
            so_far = [intent for _, intent in intents.aims(declared, count - 1)]
            new = intents.of(self.harm, asset=declared.intent.aim == "asset")
            deciding.emit(
                Reaimed(post.who, declared.targets, (*so_far, new), bool(declared.meets_doom), action_id=post.action_id)
            )
        intents.check(deciding.state, post.declared, count)


class Opportunity(Decision, frozen=True, tag="opportunity"):
    """Buy the 1s in a roll.

    The Watcher pays a player 1 PP for theirs, and grows the doom pool. A player pays 1 PP for each of the Watcher's,
    until the next round is resolved, and their next push or stunt steps up.
    """

    example = "opportunity Ada count=2"
    key = "o"
    who: Poster
    count: Annotated[int, Number("how many 1s for the one PP: they add a d6, d8, d10 or d12", 1, 4)] = 1
    step: Annotated[bool, Flag("step up the smallest doom die instead of adding a d6")] = False
    by: Annotated[Id | None, Who("the player's character who buys the Watcher's", placed=False)] = None

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        fight = deciding.state
        posts = (fight.reactions.get(self.who), fight.last_round.get(self.who), fight.posts.get(self.who))
        with_ones = [each for each in posts if each and each.opportunities >= self.count]
        # Of a total that came with no faces, only the GM knows how many 1s it had.
        untold = [each for each in posts if each and each.chosen and not (each.dice or each.declared.ones)]
        post = next(iter(with_ones or untold), None)
        if not post:
            raise Refusal(f"{fight.name_of(self.who)} does not have {counted(self.count, 'unbought 1')} this round.")
        if fight.pays_in_doom(self.who) != (self.by is not None) or (self.by and fight.pays_in_doom(self.by)):
            raise Refusal("The Watcher buys a player's 1s. A player buys the Watcher's, with by=NAME.")
        deciding.emit(OpportunitiesBought(self.who, self.count, self.by or 0, action_id=post.action_id))
        if self.by is not None:
            plot_points.change_points(deciding, self.by, -self.count, "the Watcher's opportunity", post.action_id)
            return
        plot_points.change_points(deciding, self.who, 1, "an opportunity", post.action_id)
        smallest = min(fight.doom, default=dice.SIZES[-1])
        if self.step and (self.count > 1 or smallest == dice.SIZES[-1]):
            raise Refusal("`step` buys a single 1, and needs a doom die below d12.")
        spent, gained = ([smallest], [dice.stepped(smallest, 1)]) if self.step else ([], [dice.SIZES[self.count]])
        plot_points.change_doom(deciding, "an opportunity", spent=spent, gained=gained, action_id=post.action_id)
