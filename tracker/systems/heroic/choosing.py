"""From a post's faces, or from its stated total, to the total and the effect dice that count."""

from collections.abc import Sequence

from events.heroic import Chose, Rated
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.prose import when
from tracker.systems.heroic import dice, intents
from tracker.systems.heroic.state import HeroicFight, Post


def emit_choice(
    deciding: Deciding[HeroicFight], post: Post, choice: dice.Choice, effects: Sequence[int], how: str
) -> None:
    """`effects` are as rolled, before any SFX steps them up."""
    stepped = intents.stepped_up(post.declared, effects)
    how += when(stepped != tuple(effects), f", stepped up from {dice.names(effects)}")
    deciding.emit(Chose(post.who, choice.total(post.dice), stepped, *choice, how, action_id=post.action_id))


def check_total(post: Post, total: int) -> None:
    """Of one that was rolled elsewhere. A single die, such as a Distinction's d4, is only part of its pool."""
    pool = post.declared.pool
    dice.Pool(pool if len(pool) > 1 else (dice.SIZES[-1],) * dice.LARGEST_POOL).check_total(total)


def choose_best(deciding: Deciding[HeroicFight], post: Post) -> None:
    declared, wanted = post.declared, intents.effects_wanted(post.declared)
    choice = dice.choose(post.dice, wanted, prefer_effect=declared.prefer_effect, terms=post.terms)
    how = "best effect" if declared.prefer_effect else "best total"
    emit_choice(deciding, post, choice, choice.effects(post.dice, wanted), how)


def choose_as_stated(deciding: Deciding[HeroicFight], post: Post, total: int | None, effects: Sequence[int]) -> None:
    """The player has said which total, or which effect dice, they take from their faces."""
    if post.chosen and total in (None, post.total) and tuple(effects) in ((), post.effects):
        return
    choice = dice.choice_that_gives(post.dice, total, effects, post.terms)
    if not choice:
        stated = when(total is not None, f" a total of {total}") + when(effects, f" effect {dice.names(effects)}")
        raise Refusal(f"No choice among those faces gives{stated}. One more die in the total is adds=1.")
    if not effects:
        left = (at for at in dice.usable(post.dice, post.declared.terms.dropped) if at not in choice.summed)
        wanted = intents.effects_wanted(post.declared)
        choice = dice.Choice(choice.summed, tuple(dice.largest_first(post.dice, left)[:wanted]))
        effects = choice.effects(post.dice, wanted)
    emit_choice(deciding, post, choice, effects, "as stated")


def use_up_assets(deciding: Deciding[HeroicFight], post: Post) -> None:
    for name in post.declared.assets:
        size = deciding.state.assets.get(post.who, {}).get(name)
        if size and name not in deciding.state.lasting_assets.get(post.who, ()):
            deciding.emit(Rated(post.who, "asset", name, size, 0, action_id=post.action_id))
