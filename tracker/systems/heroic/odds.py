"""Exact odds of a pool, from the same choice of dice that play makes."""

from collections import defaultdict
from functools import lru_cache

from events.heroic import Terms
from events.refusal import Refusal
from tracker.fight.display import Panel
from tracker.fight.odds import Spread, bars, chart, checkpoint, mean, percent
from tracker.systems.heroic import dice, intents, pools
from tracker.systems.heroic.dice import Die
from tracker.systems.heroic.state import HeroicFight, Post


@lru_cache(256)
def outcomes(
    pool: tuple[int, ...], *, prefer_effect: bool = False, terms: Terms = dice.PLAIN
) -> Spread[tuple[int, int]]:
    """The chance of each total and first effect die.

    Dice are added one at a time, largest first. A die that `choose` passes over can never be chosen later,
    so only those that it drops or picks are carried on.
    """
    hands: Spread[tuple[Die, ...]] = {(): 1.0}
    for size in sorted(pool, reverse=True):
        checkpoint()
        following: Spread[tuple[Die, ...]] = defaultdict(float)
        for hand, chance in hands.items():
            for face in range(1, size + 1):
                following[_picked((*hand, (size, face)), prefer_effect, terms)] += chance / size
        hands = following
    spread: Spread[tuple[int, int]] = defaultdict(float)
    for hand, chance in hands.items():
        choice = dice.choose(hand, prefer_effect=prefer_effect, terms=terms)
        spread[choice.total(hand), choice.effects(hand, 1)[0]] += chance
    return spread


@lru_cache(100_000)
def _picked(rolled: tuple[Die, ...], prefer_effect: bool, terms: Terms) -> tuple[Die, ...]:
    choice = dice.choose(rolled, prefer_effect=prefer_effect, terms=terms)
    dropped = dice.highest_first(rolled, dice.usable(rolled))[: terms.dropped]
    # Once it is out of the total for good, an effect die's face no longer matters.
    kept = (rolled[at] if prefer_effect else (rolled[at][0], 2) for at in choice.kept)
    return (*(rolled[at] for at in (*dropped, *choice.summed)), *kept)


def _part(spread: Spread[tuple[int, int]], index: int) -> Spread[int]:
    part: Spread[int] = defaultdict(float)
    for outcome, chance in sorted(spread.items(), key=lambda pair: pair[0][index]):
        part[outcome[index]] += chance
    return part


def _of(post: Post) -> Spread[tuple[int, int]]:
    if post.chosen:
        return {(post.total, max(post.effects, default=0)): 1.0}
    declared = post.declared
    spread: Spread[tuple[int, int]] = defaultdict(float)
    for (total, effect), chance in outcomes(
        declared.pool, prefer_effect=declared.prefer_effect, terms=declared.terms
    ).items():
        spread[total, intents.stepped_up(declared, [effect])[0]] += chance
    return spread


def _against(label: str, ours: Spread[int], theirs: Spread[int]) -> tuple[str, ...]:
    ahead = mean(ours, lambda total: mean(theirs, lambda other: total > other))
    tied = mean(ours, lambda total: theirs.get(total, 0.0))
    return label, percent(ahead), percent(tied), percent(1 - ahead - tied)


def _post(fight: HeroicFight, action_id: int) -> Post:
    post = fight.post_in(action_id) or next((post for post in fight.posts.values() if not post.chosen), None)
    if post is None:
        raise Refusal('There are no odds without a pool. Ask about one, like this: post Ada Brute pool="d10 d8 d6"')
    return post


_HEADER = ("against", "ahead", "tied", "behind")


def odds(fight: HeroicFight, action_id: int) -> list[Panel]:
    post = _post(fight, action_id)
    totals, effects, rows = _part(_of(post), 0), _part(_of(post), 1), []
    for rival in fight.turn if post.declared.reaction else post.declared.targets[:3]:
        theirs = _of(fight.posts[rival]) if rival in fight.posts else outcomes(tuple(pools.usual(fight, rival)))
        if rival in fight.posts or pools.usual(fight, rival):
            rows.append(_against(fight.name_of(rival), totals, _part(theirs, 0)))
    total = f"total {post.total}" if post.chosen else f"total {mean(totals, float):.1f} on average"
    title = total + (f", ahead of {rows[0][0]} {rows[0][1]}" if rows else "")
    effect_chart = bars("Effect die", {dice.name(size): chance for size, chance in effects.items()})
    return [Panel(title, rows, _HEADER if rows else ()), chart("Total", totals), effect_chart]


def compare(first: HeroicFight, action_id: int, second: HeroicFight, other_action_id: int) -> list[Panel]:
    ours = _part(_of(_post(first, action_id)), 0)
    theirs = _part(_of(_post(second, other_action_id)), 0)
    return [Panel("The first pool's total", [_against("the second", ours, theirs)], _HEADER)]
