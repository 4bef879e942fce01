"""The simultaneous round: rank every post, charge those who are behind, step back, and apply."""

from itertools import groupby, islice

from msgspec.structs import replace

from events.base import Id
from events.heroic import Judged, Resolved, Step
from tracker.engine.decider import Deciding
from tracker.systems.heroic import contest, plot_points
from tracker.systems.heroic.house_rules import COMPARE, EXTRAORDINARY, TIES
from tracker.systems.heroic.state import DOOM, HeroicFight, Post

REACTING = "reacting"
"""What the fee is for."""


def ranked(fight: HeroicFight) -> list[Post]:
    """By total, then the largest effect die, then who was added first. Never by the order of posting."""
    added = {who: at for at, who in enumerate((*fight.combatants, DOOM))}
    rolled = (post for post in fight.posts.values() if post.chosen)
    return sorted(rolled, key=lambda post: (-post.total, -max(post.effects, default=0), added[post.who]))


def sides(fight: HeroicFight) -> dict[Id, frozenset[str]]:
    """The doom pool is on every side that has no player's character."""
    teams = {each.id: frozenset([each.side_key]) for each in fight.combatants.values()}
    players = {each.side_key for each in fight.combatants.values() if not (each.npc or each.object)}
    return teams | {DOOM: frozenset().union(*teams.values()) - players | {""}}


def resolve(deciding: Deciding[HeroicFight]) -> None:
    posts, side = ranked(deciding.state), sides(deciding.state)
    opposing = {own: {each.who: each for each in posts if side[each.who].isdisjoint(own)} for own in set(side.values())}
    level = {total: list(equals) for total, equals in groupby(posts, lambda post: post.total)}
    for post in posts:
        if post.judged:
            continue
        if post.declared.meets_doom:
            contest.against_doom(deciding, post)
        else:
            _judge(deciding, post, opposing[side[post.who]], level[post.total])
    deciding.emit(Resolved())


def _judge(deciding: Deciding[HeroicFight], post: Post, rivals: dict[Id, Post], level: list[Post]) -> None:
    """`rivals` are the opposing posts, best first. `level` are all those with the same total."""
    fight, shots = deciding.state, contest.aimed(deciding.state, post)
    judged = Judged(post.who, post.total, "defence", post.effects, action_id=post.action_id)
    if not shots:
        deciding.emit(judged)
        return
    ahead = (best for best in islice(rivals.values(), 1) if best.total > post.total)
    ties = (other for other in level if other.who in rivals and _ties(fight, post, other))
    behind = [Step(-1, "behind", other.who, other.total) for other in ahead]
    tied = [Step(-1, "tied", other.who, other.total) for other in islice(ties, 1)]
    purse = plot_points.available(fight, post.who)
    fees = 0 if post.declared.terms.no_fee else len(behind)
    if fees and not (post.pay and purse):
        deciding.emit(replace(judged, verdict="broke" if post.pay else "unpaid", steps=tuple(behind)))
        contest.fail(deciding, post)
        return
    house = {"extraordinary": EXTRAORDINARY(fight) == "on", "compare": COMPARE(fight) == "on"}
    margins = [contest.margin_steps(post, effect, rivals.get(target), **house) for target, _, effect in shots]

    def outcome(steps: list[Step]) -> tuple[int, ...]:
        return tuple(contest.after(fight, shot.effect, steps + own) for shot, own in zip(shots, margins, strict=True))

    # With funds for only one, the fee comes first. A payment that would change no die is not taken.
    paid_off = [replace(step, paid_off=True) for step in tied]
    if post.pay_tie and purse > fees and outcome(behind + paid_off) != outcome(behind + tied):
        tied = paid_off
    effects = outcome(behind + tied)
    steps = (*behind, *tied, *(step for own in margins for step in own))
    deciding.emit(replace(judged, verdict="lands" if any(effects) else "lost", after=effects, steps=steps))
    if any(effects):
        for reason in [REACTING] * fees + ["breaking the tie" for step in tied if step.paid_off]:
            plot_points.charge(deciding, post.who, reason, post.action_id)
        contest.land(deciding, post, shots, effects)
    if behind:
        contest.fail(deciding, post)


def _ties(fight: HeroicFight, post: Post, other: Post) -> bool:
    face_to_face = other.who in post.declared.targets and post.who in other.declared.targets
    return TIES(fight) == "all" or face_to_face
