"""Reads one post. Every die, number and game word in it is used, passed over with a reason, or asked about."""

import re
from typing import NamedTuple

from events.base import Id
from events.refusal import Refusal
from tracker.language.words import quote, quote_all
from tracker.prose import listed, when
from tracker.systems.heroic import dice, turns
from tracker.systems.heroic.abilities import DISTINCTION
from tracker.systems.heroic.posts import (
    afterthoughts,
    aims,
    command,
    doubts,
    forms,
    game_words,
    leftovers,
    next_steps,
    ones,
    pool_doubts,
    remarks,
    rewording,
    rolls,
    spends,
    story,
)
from tracker.systems.heroic.posts.aims import Aim
from tracker.systems.heroic.posts.grammar import shoves_someone
from tracker.systems.heroic.posts.listing import Item, groups_of, sizes_of
from tracker.systems.heroic.posts.results import Effect, Roll
from tracker.systems.heroic.posts.shares import is_for_each
from tracker.systems.heroic.posts.spends import Spends
from tracker.systems.heroic.posts.tokens import PASS_OVER, STORY, Token, Words
from tracker.systems.heroic.state import DOOM, HeroicFight

_BOUGHT_DICE = {"push": 6, "stunt": 8}
_BEFORE_A_PURCHASE = re.compile(r"\b(?:to|for|buy|like) a $")
_AFTER_A_PUSH = re.compile(r"(?: (?:it|this|this one|this roll|the roll|myself))?(?:[.:!]|$)")
_USUAL = "their usual pool"


class Post(NamedTuple):
    targets: str
    options: str
    shown: str
    brief: str
    roll: Roll
    before: list[str]
    """The commands for what it buys apart from its roll."""
    has_added_a_die: bool


class Afterthought(NamedTuple):
    commands: list[str]


def read(
    words: Words, fight: HeroicFight, poster: Id, earlier: afterthoughts.Earlier | None, *, has_a_target: bool
) -> Post | Afterthought:
    """`earlier` is their post, if they have one already. `has_a_target` says that the GM has named one."""
    before = ones.bought(words, fight, poster)
    story.set_aside(words)
    rewording.reword(words)
    doubts.ask_about_hedges(words)
    allies = {who for who in fight.combatants if fight.are_allies(poster, who)}
    spent = spends.read(words, allies)
    roll = rolls.read(words, spent.terms, buys_an_effect="effect" in spent.bought)
    story.ask_whose_numbers(words, roll, poster)
    if rest_of_the_roll := next_steps.ask_for_options(words, fight, poster, roll, spent):
        name = quote(fight[poster].name)
        return Afterthought([*before, f"correct {name} {rest_of_the_roll}", *afterthoughts.orders(name, spent)])
    if earlier is not None and afterthoughts.has_no_roll(roll):
        changes = afterthoughts.read(words, fight, poster, roll, spent, earlier)
        if changes is not None:
            return Afterthought([*before, *changes])
    needs_a_target = not has_a_target and poster not in turns.reacting(fight)
    aim = aims.read(words, fight, poster, roll, spent, needs_a_target=needs_a_target)
    if needs_a_target and not (aim.targets or aim.purpose) and (roll.faces or roll.total is not None):
        words.pass_over([effect.die for effect in roll.effects], "a defence lands nothing")
        roll.effects, aim.harms = [], []
    leftovers.ask(words, roll, spent.terms)
    is_aimed = has_a_target or (needs_a_target and bool(aim.targets or aim.purpose))
    _fill_in(words, fight, roll, aim, spent, is_aimed=is_aimed)
    _bought_dice(words, roll, spent)
    _other_pushes_and_stunts(words, spent)
    _effects_and_sfx(words, roll, spent)
    prefers_effect = _prefers_effect(words, roll)
    doubts.ask_about_the_result(words, roll)
    pool_doubts.ask(words, roll, buys_dice=bool(spent.sfx or spent.bought or aim.targets[1:]))
    game_words.settle(words, roll)
    remarks.ask(words, roll, spent, aim)
    earned = _earned(words, roll, spent)
    _ask_if_an_offer_stands(words, fight, poster, spent)
    targets = [fight.gm_name_in_commands if who == DOOM else fight[who].name for who in aim.targets]
    foes = listed(targets) or when(has_a_target, "the target that you gave")
    brief = command.in_brief(roll, spent, aim, foes, prefers_effect=prefers_effect)
    options = command.options(roll, spent, aim, earned=earned, prefers_effect=prefers_effect)
    shown = command.summary(roll, spent, earned=earned, prefers_effect=prefers_effect)
    return Post(
        quote_all(targets),
        options,
        shown,
        brief + when(before, ", buys a 1"),
        roll,
        before,
        bool(roll.adds or "adds" in spent.bought),
    )


def _fill_in(words: Words, fight: HeroicFight, roll: Roll, aim: Aim, spent: Spends, *, is_aimed: bool) -> None:
    """What a post has to have, and does not say."""
    if roll.total is None and not roll.faces and roll.effects:
        if not roll.pool:
            raise Refusal("It has an effect die, but no total.")
        words.ask([each.die for each in roll.effects], "It has the effect {}, but no total.", "roll the pool")
        roll.effects = []
    elif roll.total is None and not sizes_of(roll.pool):
        words.ask([], "There is no pool and no total. What do they roll?", _USUAL)
    elif roll.total is not None and not (roll.faces or roll.effects) and is_aimed:
        _ask_for_the_effect_dice(words, fight, roll, aim)
    if len(roll.effects) == 1 < len(aim.targets) and is_for_each(words, roll):
        roll.effects *= len(aim.targets)
    if "effect" in spent.bought and len(roll.effects) == len(aim.targets) > 1 and roll.total is not None:
        spent.bought[spent.bought.index("effect")] = "other"  # An Area Attack's would be free, but they chose to pay.
    wanted = max(len(aim.targets), 1) + 1
    if "effect" in spent.bought and max(len(roll.effects), len(aim.harms)) < wanted:
        raise Refusal("It buys one more effect die, but does not say what that is for.")


def _ask_for_the_effect_dice(words: Words, fight: HeroicFight, roll: Roll, aim: Aim) -> None:
    """One for each target."""
    sizes = {dice.name(size): size for size in dice.SIZES}
    for whose in [f" on {fight.name_of(who)}" for who in aim.targets] if aim.targets[1:] else [""]:
        answer = words.ask([], f"What is the effect die{whose}?", *sizes, "none: it is a defence")
        if answer not in sizes:
            roll.effects, aim.targets, aim.harms, aim.purpose = [], [], [], ""
            return
        roll.effects.append(Effect(sizes[answer], words.tokens[0]))


def _bought_dice(words: Words, roll: Roll, spent: Spends) -> None:
    """A die that is labelled as a push is one. A push that has no die may be among those that have no label."""
    labelled = [
        name
        for name in _BOUGHT_DICE
        for item in roll.pool
        if item.label and item.label.kind == "G" and item.label.value.startswith(name)
    ]
    spent.bought += [name for name in labelled if name not in spent.bought]
    is_unrolled = not roll.faces and roll.total is None
    for name, size in _BOUGHT_DICE.items():
        bare = [item for item in roll.pool if not item.label and item.sizes == [size]]
        may_be_written = name in spent.bought and name not in labelled and is_unrolled and bare
        question = f"Is the {name}'s d{size} among the dice that are written?"
        if may_be_written and words.ask([], question, "yes", "no: add it") == "yes":
            roll.pool.remove(bare[-1])
    if roll.total is not None and all(item.label and item.label.kind == "G" for item in roll.pool):
        words.pass_over([item.token for item in roll.pool], leftovers.IN_THE_TOTAL)  # As in "a push (d6), so 14".
        roll.pool = []


def _other_pushes_and_stunts(words: Words, spent: Spends) -> None:
    """Each such word that is left is bought, or is story, or gets a question."""
    for token in words.unsettled("G"):
        name = next(name for name in _BOUGHT_DICE if token.value.startswith(name))
        if name not in spent.bought and forms.says_yes(words.sentence_of(token)):
            spent.bought.append(name)
        if name in spent.bought:
            words.use([token])
        elif not _is_a_game_word(words, token, name) or shoves_someone(token, words.sentences[token.sentence]):
            words.pass_over([token], STORY)
        elif words.ask([token], f"Is {{}} a {name}, for 1 PP?", "yes", PASS_OVER) == "yes":
            spent.bought.append(name)


def _is_a_game_word(words: Words, token: Token, name: str) -> bool:
    before, after = words.before(token), words.after(token)
    is_a_noun = re.match(r" (?:die|dice)\b", after) or _BEFORE_A_PURCHASE.search(before)
    stands_alone = (before.endswith("(") and after.startswith(")")) or not words.sentence_has(token, "wC")
    is_declared = not token.is_spoken and (name == "stunt" or stands_alone or _AFTER_A_PUSH.match(after))
    return bool(is_a_noun or is_declared or words.sentence_has(token, "DA"))


def _effects_and_sfx(words: Words, roll: Roll, spent: Spends) -> None:
    """An effect die that came with no faces may be given before its SFX steps it up, or after."""
    words.use(words.unsettled("X"))
    words.use(each for each in words.unsettled("F") if spent.sfx and words.before(each).endswith("the "))
    steps = len(spent.terms.steps_up)
    if not steps or roll.faces:
        return
    for effect in roll.effects:
        stepped = dice.stepped_in_a_pool(effect.size, steps)
        if not effect.die.is_stepped:
            answer = words.ask(
                [effect.die],
                "What is the effect die, once the SFX has stepped it up?",
                dice.name(effect.size),
                dice.name(stepped),
            )
            effect.size = int(answer[1:])


def _ask_if_an_offer_stands(words: Words, fight: HeroicFight, poster: Id, spent: Spends) -> None:
    """A new version of a post may not repeat an offer to pay, which they may have made in a message of its own."""
    old = fight.post_by(poster)
    offers = [order for order, is_made in (("pay", old.pay), ("pay-tie", old.pay_tie)) if is_made] if old else []
    question = "They have offered to pay, and this does not say so again. Does the offer stand?"
    if offers and not spends.ORDERS & set(spent.bought) and words.ask([], question, "yes", "no") == "yes":
        spent.bought += offers


def _prefers_effect(words: Words, roll: Roll) -> bool:
    runs = words.find("BE") if roll.total is None and not roll.effects else []
    for run in runs:
        words.use(run)
    return bool(runs)


def _earned(words: Words, roll: Roll, spent: Spends) -> int:
    """A Distinction at d4 earns its point, however that is written."""

    def is_called_one(item: Item) -> bool:
        return item.sizes == [4] and "distinction" in words.before(item.token)[-35:] + words.after(item.token)[:15]

    by_dice = sum(command.hinders(item) or (not item.trait and is_called_one(item)) for item in roll.pool)
    claimed, fours = len(spent.earned), sizes_of(roll.pool).count(4)
    if claimed and not fours:
        question = "It earns {}, but its pool has no d4. `pp` gives a point by hand."
        if words.ask(spent.earned, question, PASS_OVER, f"no: {remarks.PAYS}") != PASS_OVER:
            spent.settle_paying(pays=True)
    if not (by_dice or claimed) and _may_have_a_nameless_distinction(roll):
        return int(words.ask([], "Is its d4 a Distinction, for 1 PP?", "yes", "no") == "yes")
    return max(by_dice, min(claimed, fours))


def _may_have_a_nameless_distinction(roll: Roll) -> bool:
    """As in "Team d8, Hot d4, Flight d10": it lacks a Distinction, and its d4 may be one by a shortened name."""
    groups = groups_of(roll.pool)
    has_a_bare_d4 = any(item.sizes == [4] and not item.label for item in roll.pool)
    return has_a_bare_d4 and len(groups) > 1 and DISTINCTION not in groups
