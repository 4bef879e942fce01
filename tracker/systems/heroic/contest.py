"""What both ways of playing a round share: stepping dice, and landing them."""

from collections.abc import Sequence
from itertools import cycle

from events.base import Id
from events.heroic import Judged, Step
from tracker.engine.decider import Deciding
from tracker.systems.heroic import dice, harm
from tracker.systems.heroic.house_rules import FLOOR
from tracker.systems.heroic.state import HeroicFight, Post, is_hostile


def aimed(fight: HeroicFight, post: Post) -> list[tuple[Id, int]]:
    """Each effect die with its target. Dice beyond one each go round the targets again."""
    targets = post.declared.targets or ((post.who,) if not is_hostile(post.declared.intent) else ())
    shots = zip(cycle(targets), post.effects, strict=False)
    return [(target, effect) for target, effect in shots if target in fight.combatants]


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


def land(deciding: Deciding[HeroicFight], post: Post, targets: Sequence[Id], effects: Sequence[int]) -> None:
    for target, effect in zip(targets, effects, strict=True):
        if effect:
            harm.land(deciding, target, post.declared.intent, effect, post.who, post.action_id)


def recover(deciding: Deciding[HeroicFight], post: Post) -> None:
    """A recovery action has only the doom pool to beat."""
    shots, works = aimed(deciding.state, post), post.total >= (post.opposed or 0)
    after = post.effects if works else ()
    deciding.emit(
        Judged(
            post.who,
            post.total,
            "lands" if works else "fails",
            post.effects,
            after,
            against=post.opposed,
            action_id=post.action_id,
        )
    )
    if works:
        land(deciding, post, [target for target, _ in shots], [effect for _, effect in shots])
