"""The Watcher's part in a round: the whole side's posts, interrupting, and resolving."""

from collections import Counter
from functools import cache
from typing import Annotated

from events.base import Id
from events.fight import TurnBegan
from events.refusal import Refusal
from tracker import limits
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Who
from tracker.fight.rounds import refuse_if_owed
from tracker.fight.verbs import rolling
from tracker.language.params import Flag
from tracker.language.words import quote
from tracker.systems.heroic import plot_points, pools, simultaneous, turns
from tracker.systems.heroic.dice import Pool
from tracker.systems.heroic.house_rules import by_turns
from tracker.systems.heroic.posting import PostPool
from tracker.systems.heroic.referee import open_posts, roll_owed, unposted_npcs
from tracker.systems.heroic.state import HeroicFight, is_hostile


class _Targets:
    """Hands the NPCs their targets in turn."""

    def __init__(self, fight: HeroicFight) -> None:
        self.fight = fight
        self.foes = cache(lambda side_key: [each.id for each in fight.standing if each.side_key != side_key])
        posts = (post for post in fight.posts.values() if fight.pays_in_doom(post.who))
        attackers = Counter(target for post in posts for target in post.declared.targets)
        # Someone hidden comes last, as if the whole fight were already attacking them.
        self.load = {each.id: attackers[each.id] + each.hidden * limits.COMBATANTS for each in fight.standing}

    def take(self, who: Id) -> tuple[Id, ...]:
        foes, last = self.foes(self.fight[who].side_key), self.fight.usual.get(who)
        if not foes:
            return ()
        again = [target for target in last.targets if target in foes] if last else []
        target = again[0] if again else min(foes, key=self.load.__getitem__)
        self.load[target] += 1
        return (target,)


class Watcher(Decision, frozen=True, tag="watcher"):
    """Post and roll for every NPC who has not yet: their usual pool, against their usual target.

    That is whom they last attacked, or else the foe with the fewest attackers. A doom pool that has posted rolls too.
    """

    example = "watcher pay"
    key = "w"
    pay: Annotated[bool, Flag("they all pay to react if behind")] = False

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        fight, already = deciding.state, len(deciding.events)
        targets = _Targets(fight)
        for who in unposted_npcs(fight):
            if not pools.usual(fight, who):
                name = fight[who].name
                raise Refusal(f'{name} has no usual pool. Paste their datafile, or: set {quote(name)} pool="d8 d8 d6"')
            last = fight.usual.get(who)
            harm = (last.intent.name,) if last and is_hostile(last.intent) else ()
            prefer = "effect" if last and last.prefer_effect else "total"
            PostPool((who,), targets.take(who), harm=harm, pay=self.pay, prefer=prefer).decide(deciding)
        for post in open_posts(fight):
            pool = Pool(post.declared.pool)
            if fight.pays_in_doom(post.who) and not post.chosen and post.who not in fight.commitments:
                owed = roll_owed(post)
                rolling.emit_roll(deciding, owed, rolling.program_roll(deciding, owed, pool))
        if len(deciding.events) == already:
            raise Refusal("No NPC has a post to make now.")


class Resolve(Decision, frozen=True, tag="resolve"):
    """Work out the round: rank the posts, charge the fees, step the dice back and apply them."""

    example = "resolve"

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        fight = deciding.state
        refuse_if_owed(fight)
        if action := turns.action(fight):
            turns.resolve(deciding, action)
        elif fight.round and not (fight.resolved or by_turns(fight)):
            simultaneous.resolve(deciding)
        else:
            raise Refusal("There is nothing to resolve. `next` moves play on.")


class Interrupt(Decision, frozen=True, tag="interrupt"):
    """Turn by turn, spend a doom die to have an NPC act before whoever was named."""

    example = "interrupt Brute"
    who: Annotated[Id, Who("which NPC")]

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        fight = deciding.state
        begun = any(fight.posts[who].chosen for who in fight.turn if who in fight.posts)
        if not (by_turns(fight) and fight.turn and fight[self.who].npc and self.who in turns.waiting(fight)) or begun:
            raise Refusal("With `rule order=turns`, an NPC who has not acted can interrupt before the actor rolls.")
        plot_points.charge(deciding, self.who, "an interruption")
        deciding.emit(TurnBegan((self.who,)))
