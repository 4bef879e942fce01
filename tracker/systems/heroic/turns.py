"""Turn by turn: the actor rolls, each target reacts, and the actor names who is next."""

from msgspec.structs import replace

from events.base import Id
from events.fight import TurnBegan
from events.heroic import Judged
from events.refusal import Refusal
from tracker.engine.decider import Play
from tracker.fight.rounds import begin_round
from tracker.systems.heroic import contest, funds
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
        if who in fight.combatants and fight[who].standing and who not in fight.excused
    ]


def resolve(play: Play[HeroicFight], post: Post) -> None:
    fight = play.state
    if post.declared.intent.aim == "recovery":
        contest.recover(play, post)
        return
    shots = contest.aimed(fight, post)
    if not shots:
        play.emit(Judged(post.who, post.total, "defence", thread=post.thread))
    for target, effect in shots:
        reaction = fight.reactions.get(target)
        against = reaction.total if reaction else None
        if reaction and reaction.total > post.total:
            play.emit(
                Judged(post.who, post.total, "fails", (effect,), rival=target, against=against, thread=post.thread)
            )
            if not reaction.judged:
                _counter(play, reaction, post)
            continue
        steps = tuple(contest.margin_steps(post, effect, reaction, extraordinary=True, compare=True))
        after = (contest.after(fight, effect, steps),)
        play.emit(
            Judged(
                post.who,
                post.total,
                "lands" if any(after) else "lost",
                (effect,),
                after,
                steps,
                target,
                against,
                thread=post.thread,
            )
        )
        contest.land(play, post, [target], after)


def _counter(play: Play[HeroicFight], reaction: Post, action: Post) -> None:
    """A reactor who wins may pay to use their own effect die."""
    effects = (
        reaction.effects[:1]
        if reaction.pay and action.who != DOOM and funds.available(play.state, reaction.who)
        else ()
    )
    held = Judged(reaction.who, reaction.total, "holds", rival=action.who, against=action.total, thread=reaction.thread)
    play.emit(replace(held, verdict="counters", before=effects, after=effects) if effects else held)
    if effects:
        funds.charge(play, reaction.who, "a counter-effect", reaction.thread)
        contest.land(play, reaction, [action.who], effects)


def waiting(fight: HeroicFight) -> list[Id]:
    return [each.id for each in fight.standing if each.id not in fight.done and each.id not in fight.turn]


def advance(play: Play[HeroicFight], *, whole_round: bool, named: Id | None) -> None:
    """Whoever acts names who goes next, and the last names who opens the next round."""
    fight = play.state
    if whole_round or fight.resolved or not fight.round or not waiting(fight):
        begin_round(play)
    if named is not None and fight.able(named).id not in waiting(fight):
        raise Refusal(f"{fight[named].name} has had a turn this round. Name someone who has not.")
    posted_first = sorted(waiting(fight), key=lambda who: who not in fight.posts)
    if up := [named] if named is not None else posted_first[:1]:
        play.emit(TurnBegan(tuple(up), fight.turn))
