"""What both ways of playing a round share: stepping dice, and landing them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from events.base import Id
from events.heroic import AssetKept, Intent, Judged, Step
from events.names import same_name
from tracker.engine.decider import Deciding
from tracker.systems.heroic import dice, harm, intents, plot_points
from tracker.systems.heroic.house_rules import FLOOR
from tracker.systems.heroic.state import HeroicFight, Post


class Shot(NamedTuple):
    target: Id
    intent: Intent
    effect: int


def aimed(fight: HeroicFight, post: Post) -> list[Shot]:
    aims = zip(intents.aims(post.declared, len(post.effects)), post.effects, strict=False)
    return [Shot(target, intent, effect) for (target, intent), effect in aims if target in fight.combatants]


def after(fight: HeroicFight, effect: int, steps: Sequence[Step]) -> int:
    """Steps up come first, and stop one past d12."""
    up = dice.stepped(effect, sum(step.by for step in steps if step.by > 0))
    back = dice.stepped(up, sum(step.by for step in steps if step.by < 0 and not step.paid_off))
    return dice.SIZES[0] if not back and FLOOR(fight) == "d4" else back


def margin_steps(post: Post, effect: int, rival: Post | None, *, extraordinary: bool, compare: bool) -> list[Step]:
    """Each full 5 of margin steps the effect up. A larger effect die against it steps it back."""
    steps = []
    if rival and extraordinary and (ups := (post.total - rival.total) // 5) > 0:
        steps.append(Step(ups, "extraordinary", rival.who, rival.total))
    if rival and compare and max(rival.effects, default=0) > effect:
        steps.append(Step(-1, "larger effect", rival.who, rival.total))
    return steps


def land(deciding: Deciding[HeroicFight], post: Post, shots: Sequence[Shot], effects: Sequence[int]) -> None:
    """`effects` are the shots' dice after any steps."""
    for (target, intent, _), effect in zip(shots, effects, strict=True):
        if effect:
            harm.land(deciding, target, intent, effect, post.who, post.action_id)
        made = same_name(intent.name, deciding.state.assets.get(target, ()))
        if post.declared.lasting and made and made not in deciding.state.lasting_assets.get(target, ()):
            deciding.emit(AssetKept(target, made, action_id=post.action_id))


def fail(deciding: Deciding[HeroicFight], post: Post) -> None:
    """The price of an SFX such as Unleashed. A full doom pool takes no more."""
    room = dice.LARGEST_POOL - len(deciding.state.doom)
    if gained := post.declared.terms.doom_on_failure[:room]:
        plot_points.change_doom(deciding, "an SFX that failed", gained=gained, who=post.who, action_id=post.action_id)


def against_doom(deciding: Deciding[HeroicFight], post: Post) -> None:
    """Such a post has only the doom pool to beat."""
    shots, works = aimed(deciding.state, post), post.total >= (post.opposed or 0)
    verdict: Literal["lands", "fails"] = "lands" if works else "fails"
    landing = post.effects if works else ()
    deciding.emit(
        Judged(post.who, post.total, verdict, post.effects, landing, against=post.opposed, action_id=post.action_id)
    )
    if works:
        land(deciding, post, shots, [shot.effect for shot in shots])
    else:
        fail(deciding, post)
