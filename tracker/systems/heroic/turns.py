"""Turn by turn: the actor rolls, each target reacts, and the actor names who is next."""

from msgspec.structs import replace

from events.base import Id
from events.fight import TurnBegan
from events.heroic import Judged
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.rounds import begin_round
from tracker.fight.state import Initiative
from tracker.fight.system import Rank
from tracker.systems.heroic import contest, plot_points
from tracker.systems.heroic.house_rules import by_turns
from tracker.systems.heroic.state import DOOM, HeroicFight, Post, is_hostile


def action(fight: HeroicFight) -> Post | None:
    """The post of whoever's turn it is, until it is resolved."""
    post = fight.posts.get(fight.turn[0]) if fight.turn and by_turns(fight) else None
    return post if post and not post.judged else None


def reacting(fight: HeroicFight) -> list[Id]:
    post = action(fight)
    if not (post and post.chosen and post.effects and is_hostile(post.declared.intent)):
        return []
    return [
        who
        for who in post.declared.targets
        if who in fight.combatants and fight[who].standing and not fight[who].helpless and who not in fight.excused
    ]


def resolve(deciding: Deciding[HeroicFight], post: Post) -> None:
    fight = deciding.state
    if post.declared.meets_doom:
        contest.against_doom(deciding, post)
        return
    shots = contest.aimed(fight, post)
    if not shots:
        deciding.emit(Judged(post.who, post.total, "defence", action_id=post.action_id))
    for shot in shots:
        target, effect = shot.target, shot.effect
        reaction = fight.reactions.get(target)
        against = reaction.total if reaction else None
        if reaction and reaction.total > post.total:
            deciding.emit(
                Judged(
                    post.who, post.total, "fails", (effect,), rival=target, against=against, action_id=post.action_id
                )
            )
            if not reaction.judged:
                _counter(deciding, reaction, post)
            continue
        steps = tuple(contest.margin_steps(post, effect, reaction, extraordinary=True, compare=True))
        after = (contest.after(fight, effect, steps),)
        deciding.emit(
            Judged(
                post.who,
                post.total,
                "lands" if any(after) else "lost",
                (effect,),
                after,
                steps,
                target,
                against,
                action_id=post.action_id,
            )
        )
        contest.land(deciding, post, [shot], after)
    if shots and all(
        shot.target in fight.reactions and fight.reactions[shot.target].total > post.total for shot in shots
    ):
        contest.fail(deciding, post)


def _counter(deciding: Deciding[HeroicFight], reaction: Post, action: Post) -> None:
    """A reactor who wins may pay to use their own effect die."""
    is_free = reaction.declared.terms.no_fee
    pays = reaction.pay and plot_points.available(deciding.state, reaction.who)
    effects = reaction.effects[:1] if (is_free or pays) and action.who != DOOM else ()
    held = Judged(
        reaction.who, reaction.total, "holds", rival=action.who, against=action.total, action_id=reaction.action_id
    )
    deciding.emit(replace(held, verdict="counters", before=effects, after=effects) if effects else held)
    if effects and not is_free:
        plot_points.charge(deciding, reaction.who, "a counter-effect", reaction.action_id)
    contest.land(
        deciding, reaction, [contest.Shot(action.who, reaction.declared.intent, each) for each in effects], effects
    )


def slots(fight: HeroicFight) -> dict[Id, tuple[Rank, int]]:
    """The order in which turns go when nobody is named: as they were added, unless the GM has placed them."""
    counts = {who: fight.initiative.get(who, Initiative(0, 0)) for who in fight.combatants}
    return {who: ((-each.count, each.tie, at), each.count) for at, (who, each) in enumerate(counts.items())}


def in_order(fight: HeroicFight) -> list[Id]:
    return sorted(fight.combatants, key=slots(fight).__getitem__)


def waiting(fight: HeroicFight) -> list[Id]:
    return [
        who for who in in_order(fight) if fight[who].takes_turns and who not in fight.done and who not in fight.turn
    ]


def advance(deciding: Deciding[HeroicFight], *, whole_round: bool, named: Id | None) -> None:
    """Whoever acts names who goes next, and the last names who opens the next round."""
    fight = deciding.state
    if whole_round or fight.resolved or not fight.round or not waiting(fight):
        begin_round(deciding)
    if named is not None and named not in waiting(fight):
        fight.able_to_act(named)  # That may be the reason.
        raise Refusal(f"{fight[named].name} has had a turn this round. Name someone who has not.")
    posted_first = sorted(waiting(fight), key=lambda who: who not in fight.posts)
    if up := [named] if named is not None else posted_first[:1]:
        deciding.emit(TurnBegan(tuple(up), fight.turn))
