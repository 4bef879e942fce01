"""A post may be stored before its roll is finished. A later paste then brings its faces, or the choice among them."""

from events.base import Id
from tracker.prose import when
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.spends import ORDERS, Spends
from tracker.systems.heroic.posts.tokens import Words, of_kind
from tracker.systems.heroic.state import HeroicFight, Post


def options(words: Words, fight: HeroicFight, poster: Id, roll: Roll, spent: Spends) -> str:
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
    effects = ",".join(dice.name(effect.size) for effect in roll.effects)
    given = (when(faces, f"faces={','.join(map(str, faces))}"), when(roll.total, f"total={roll.total}"))
    return " ".join(filter(None, (*given, when(effects, f"effect={effects}"))))


def _says_more(words: Words, poster: Id, spent: Spends) -> bool:
    """It names someone else, a kind of effect or a purchase, or has a figure that is no part of its roll."""
    names_another = any(each.value != poster for each in of_kind(words.tokens, "C"))
    buys = spent.sfx or set(spent.bought) - ORDERS
    return bool(names_another or buys or of_kind(words.tokens, "SJW") or words.unsettled("DNLPG"))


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
    return bool(dice.choice_that_gives(post.dice, roll.total, effects, post.declared.terms))
