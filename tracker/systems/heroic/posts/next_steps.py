"""A post may be stored before its roll is finished. A later paste then brings its faces, or the choice among them."""

from msgspec.structs import replace

from events.base import Id
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts.command import result_options
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.spends import ORDERS, Spends
from tracker.systems.heroic.posts.tokens import Words, of_kind
from tracker.systems.heroic.state import HeroicFight, Post

_MOST_WORDS_BEFORE_A_ROLL = 4
_OF_THE_GAME = "DNLPGBEFHUYZVK"
"""The kinds of token for dice, numbers and game words. One that is still unread may change the post."""


def ask_for_options(words: Words, fight: HeroicFight, poster: Id, roll: Roll, spent: Spends) -> str:
    """Those of `correct`, which keep the post's target, purpose and payments. Empty if this is a post of its own."""
    post = fight.post_by(poster)
    if not post or _says_more(words, poster, spent):
        return ""
    faces = _in_the_pools_order(roll, post)
    if not (faces or _is_a_choice(roll, post)):
        return ""
    question = f"{fight[poster].name} has posted already. Is this the rest of that roll?"
    if words.ask([], question, "yes", "no: it is a new post") != "yes":
        return ""
    return result_options(faces, roll.total or None, roll.effects)  # Faces that are all 1s need no total.


def _says_more(words: Words, poster: Id, spent: Spends) -> bool:
    """Only a few words may lead up to the roll, as "Sam rolled" does, and only an order about paying may follow it."""
    names_another = any(each.value != poster for each in of_kind(words.tokens, "C"))
    buys = spent.sfx or set(spent.bought) - ORDERS
    unread = [each for each in words.unsettled("w") if each.sentence not in spent.sentences]
    roll_starts = min((each.start for each in of_kind(words.tokens, "N") if each.fate == "used"), default=0)
    is_long = len(unread) > _MOST_WORDS_BEFORE_A_ROLL
    has_a_remark = is_long or any(each.start > roll_starts or each.is_i for each in unread)
    has_terms = of_kind(words.tokens, "SJW") or words.unsettled(_OF_THE_GAME)
    return bool(names_another or buys or has_a_remark or has_terms)


def _in_the_pools_order(roll: Roll, post: Post) -> list[int]:
    """Its faces, if they are of a stored pool that is still to roll."""
    if post.chosen or sorted(size for size, _ in roll.dice) != sorted(post.declared.pool):
        return []
    by_size = {size: iter([face for each, face in roll.dice if each == size]) for size in post.declared.pool}
    return [next(by_size[size]) for size in post.declared.pool]


def _is_a_choice(roll: Roll, post: Post) -> bool:
    """It is a total and effect dice that the stored faces can give."""
    effects = [effect.size for effect in roll.effects]
    if roll.pool or roll.total is None or not (effects and post.dice):
        return False
    summed = len(post.chosen.summed) if post.chosen else 0  # They may have bought a die since.
    terms = replace(post.declared.terms, summed=max(summed, post.declared.terms.summed))
    return bool(dice.choice_that_gives(post.dice, roll.total, effects, terms))
