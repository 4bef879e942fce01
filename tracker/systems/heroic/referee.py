"""The Marvel Heroic round, either way of playing it: what is owed, and what is on offer."""

from collections.abc import Iterable, Iterator

from events.base import Id
from events.fight import Rolled, TurnBegan
from events.heroic import OPPOSITION, Chose, Opposed
from events.refusal import Refusal
from events.sheet import Tallies
from tracker.engine.decider import Deciding
from tracker.fight.pending import Pending, offer
from tracker.fight.rounds import begin_round
from tracker.fight.state import Combatant
from tracker.fight.system import Rank, Referee
from tracker.language.words import quote
from tracker.prose import when
from tracker.systems.heroic import choosing, dice, harm, intents, plot_points, pools, sfx, sheet, turns
from tracker.systems.heroic.dice import Pool
from tracker.systems.heroic.house_rules import by_turns
from tracker.systems.heroic.state import DOOM, HeroicFight, Post


def open_posts(fight: HeroicFight, among: Iterable[Id] | None = None) -> list[Post]:
    """Those being played now, in the order of the fight rather than of posting. `among` only saves time."""
    if by_turns(fight):
        action = turns.action(fight)
        reactions = (fight.reactions[who] for who in turns.reacting(fight) if who in fight.reactions)
        return [action, *reactions] if action else []
    posts = (fight.posts.get(who) for who in among or (*fight.combatants, DOOM))
    return [
        post
        for post in posts
        if post and not post.judged and (post.chosen or post.who == DOOM or fight[post.who].takes_turns)
    ]


def unposted(fight: HeroicFight) -> list[Id]:
    """Those who owe a post, or turn by turn a reaction."""
    if not fight.round or fight.resolved:
        return []
    if by_turns(fight):
        return [who for who in turns.reacting(fight) if who not in fight.reactions]
    able = (each for each in fight.combatants.values() if each.takes_turns)
    return [each.id for each in able if each.id not in fight.posts and each.id not in fight.excused]


def unposted_npcs(fight: HeroicFight) -> list[Id]:
    """Turn by turn nobody owes their own action, but with no reaction owed it is the next thing to post."""
    acting = [who for who in fight.turn if who not in fight.posts and who not in fight.excused and not fight.resolved]
    return [who for who in unposted(fight) or acting if fight[who].npc and fight[who].takes_turns]


def ignorable(fight: HeroicFight, who: Id) -> str:
    """The SFX with which they could ignore what has just landed, if they have one and can pay for it."""
    if who not in fight.combatants or not harm.is_as_the_blows_left_it(fight, who):
        return ""
    points = plot_points.available(fight, who)
    costs = {each.name: each.steps.cost for each in sfx.working(fight, who) if each.steps and each.steps.ignores}
    return next((name for name, cost in costs.items() if cost <= points), "")


def roll_owed(post: Post) -> Pending:
    what = "reaction" if post.declared.reaction else "action"
    return Pending("roll", post.who, what, dice=Pool(post.declared.pool), action_id=post.action_id)


def unresolved(fight: HeroicFight) -> bool:
    return bool(fight.round and not fight.resolved and open_posts(fight))


class HeroicReferee(Referee[HeroicFight]):
    def out(self, fight: HeroicFight, combatant: Combatant) -> str:
        return harm.out(fight, combatant)

    def is_acting(self, fight: HeroicFight, who: Id) -> bool:
        """A simultaneous round is everyone's turn."""
        return who in fight.turn or not by_turns(fight)

    def slots(self, fight: HeroicFight) -> dict[Id, tuple[Rank, int]]:
        if not by_turns(fight):
            raise Refusal("In a simultaneous round the totals give the order. `rule order=turns` plays turn by turn.")
        return turns.slots(fight)

    def take_up_new_order(self, deciding: Deciding[HeroicFight]) -> None:
        fight = deciding.state
        if fight.turn and fight.turn[0] not in fight.posts:
            first = min([*fight.turn, *turns.waiting(fight)], key=turns.slots(fight).__getitem__)
            if first not in fight.turn:
                deciding.emit(TurnBegan((first,)))

    def after_fight(self, tallies: Tallies) -> Tallies:
        """Between scenes all stress steps back once. One who was stressed out has the trauma in its place."""
        stresses = {key: tallies[key] for key in sheet.STRESSES if key in tallies}
        return tallies | {
            key: 0 if dice.size_of(rating) == dice.OUT else rating - 1 for key, rating in stresses.items()
        }

    def owed(self, fight: HeroicFight, who: Id | None = None) -> Iterator[Pending]:
        if fight.resolved:
            return
        for post in open_posts(fight, [who] if who else None):
            if not post.chosen:
                yield roll_owed(post)
            elif post.declared.meets_doom and post.opposed is None and (pool := self._opposition(fight, post)):
                yield Pending("roll", DOOM, OPPOSITION, dice=Pool(pool), action_id=post.action_id)
        what = "reaction" if by_turns(fight) else "post"
        for one in unposted(fight):
            yield Pending("post", one, what, command=f"post {quote(fight[one].name)} ")

    def _opposition(self, fight: HeroicFight, post: Post) -> tuple[int, ...]:
        ailment = min(harm.ailment(fight, (*post.declared.targets, post.who)[0], post.declared.intent), dice.SIZES[-1])
        return (*fight.doom, ailment) if ailment else fight.doom

    def offers(self, fight: HeroicFight) -> list[Pending]:
        offers = []
        action = turns.action(fight)
        for post in fight.recent_posts:
            name = quote(fight.name_of(post.who))
            if post.opportunities:
                offers.append(offer("opportunity", post.who, "have an opportunity bought", f"opportunity {name} "))
            wins = action and post.declared.reaction and post.total > action.total
            if wins and not post.pay and post.effects and plot_points.available(fight, post.who):
                offers.append(offer("counter", post.who, "pay for a counter-effect", f"pay {name}"))
        for who in fight.landed:
            if name := ignorable(fight, who):
                offers.append(
                    offer("ignore", who, f"ignore what has landed, with {name}", f"ignore {quote(fight[who].name)} ")
                )
        return offers

    def life_at_stake(self, fight: HeroicFight) -> Pending | None:
        for who, blows in fight.landed.items():
            if who in fight.combatants and fight[who].out and not fight[who].npc and (name := ignorable(fight, who)):
                command = f"ignore {quote(fight[who].name)} from={quote(fight.sheet(blows[-1].by or DOOM).name)}"
                return offer("ignore", who, f"stay up with {name}", command)
        return None

    def own_next_verb(self, fight: HeroicFight) -> str:
        npcs, owed = unposted_npcs(fight), list(self.owed(fight))
        players_are_done = all(fight.pays_in_doom(each.who) for each in owed)
        if npcs and players_are_done and all(pools.usual(fight, who) for who in npcs):
            return "watcher"
        return "resolve" if unresolved(fight) and not owed else ""

    def answer(self, deciding: Deciding[HeroicFight], owed: Pending, roll: Rolled) -> None:
        rolled = list(zip(roll.sides, roll.faces, strict=True))
        post = deciding.state.post_in(roll.action_id)
        if post is None:
            raise Refusal("That post is no longer open.")
        declared = post.declared
        if owed.what == OPPOSITION:
            total = dice.choose(rolled).total(rolled) if rolled else roll.total
            deciding.emit(Opposed(post.who, total, action_id=roll.action_id))
            return
        if rolled:
            choosing.choose_best(deciding, post)
        elif declared.pool and declared.targets and not declared.effects:
            raise Refusal(
                "A total alone does not tell the effect die. Give the faces, or post again with total= and effect=."
            )
        else:
            effects = intents.stepped_up(declared, declared.effects)
            how = when(effects != declared.effects, f"stepped up from {dice.names(declared.effects)}")
            deciding.emit(Chose(post.who, roll.total, effects, how=how, action_id=roll.action_id))
        choosing.use_up_assets(deciding, post)

    def waive(self, deciding: Deciding[HeroicFight], owed: Pending) -> None:
        """Nothing follows: a skipped poster has no total, and can be hit."""

    def advance(self, deciding: Deciding[HeroicFight], *, whole_round: bool = False, named: Id | None = None) -> None:
        if unresolved(deciding.state):
            raise Refusal("The posts are in, but not yet resolved. Use `resolve` first.")
        if by_turns(deciding.state):
            turns.advance(deciding, whole_round=whole_round, named=named)
        elif named is not None:
            raise Refusal("In a simultaneous round everyone acts at once. Use `next` alone, or `rule order=turns`.")
        else:
            begin_round(deciding)

    def settle(self, deciding: Deciding[HeroicFight]) -> None:
        """A change of `order` takes hold at once."""
        fight = deciding.state
        if fight.turn and not by_turns(fight):
            deciding.emit(TurnBegan(()))
        elif by_turns(fight) and fight.round and not (fight.turn or fight.resolved) and turns.waiting(fight):
            turns.advance(deciding, whole_round=False, named=None)
