"""How a side fights in a simulated Marvel Heroic fight."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from events.base import Id
from tracker.engine.decider import Decision
from tracker.fight.pending import Pending
from tracker.fight.state import Combatant
from tracker.fight.tactics import Foes, Tactician, Tactics
from tracker.language.params import Choice, Flag
from tracker.systems.heroic import dice, plot_points, pools, sheet
from tracker.systems.heroic.house_rules import by_turns
from tracker.systems.heroic.posting import PostPool
from tracker.systems.heroic.referee import ignorable, unresolved
from tracker.systems.heroic.sfx_verbs import Ignore
from tracker.systems.heroic.state import DOOM, HeroicFight
from tracker.systems.heroic.watcher import Resolve


class HeroicTactics(Tactics, frozen=True, tag="tactics"):
    """Each posts their usual pool for stress, and pays only by their standing order. Nobody buys an opportunity."""

    example = "tactics heroes pay prefer=effect"
    stress: Annotated[str, Choice("the stress to inflict", sheet.STRESSES, key="as")] = "physical"
    prefer: Annotated[str, Choice("which to make the most of", ("total", "effect"))] = "total"
    pay: Annotated[bool, Flag("they pay to react, to break a tie and to counter")] = False
    push: Annotated[bool, Flag("they push each action, while they have 2 or more to spend")] = False
    ignore: Annotated[bool, Flag("they use an SFX such as Invulnerable on a blow that puts them out")] = False


class HeroicTactician(Tactician[HeroicFight, HeroicTactics]):
    options = HeroicTactics
    weakest = "most stress, or fewest mob dice"
    an_attack_takes = 'a datafile or a pool, as in `set NAME pool="d10 d8 d6"`'
    points = "Plot Points and doom dice"

    def __init__(self, fight: HeroicFight, tactics: Mapping[str, HeroicTactics]) -> None:
        super().__init__(fight, tactics)
        self.pools = {who: pools.usual(fight, who) for who in self.side_of}
        self.attack_words = {who: dice.names(pool) for who, pool in self.pools.items() if pool}
        self.reacts = any(each.ignore for each in tactics.values())

    def strength(self, combatant: Combatant) -> int:
        """Steps left before they are out."""
        worst = max(combatant.stats.get(kind, 0) for kind in sheet.STRESSES)
        return combatant.stats.get("mob", dice.rating_of(dice.OUT) - worst)

    def purses(self, fight: HeroicFight) -> dict[Id, int]:
        heroes = (who for who in self.side_of if not fight.pays_in_doom(who))
        return {who: plot_points.available(fight, who) for who in (*heroes, DOOM)}

    def turn(self, fight: HeroicFight, foes: Foes) -> Iterator[Iterable[Decision]]:
        """In a simultaneous round every post is owed, so all that is left is to resolve it."""
        for who in fight.turn if by_turns(fight) and not fight.resolved else ():
            can_post = fight[who].standing and not fight[who].helpless and who not in fight.posts
            if can_post and (post := self._action(fight, who, foes)):
                yield (post,)
        if unresolved(fight):
            yield (Resolve(),)

    def answer(self, fight: HeroicFight, owed: Pending, foes: Foes) -> Decision | None:
        if owed.what == "reaction":
            return self._post(fight, owed.who, ())
        return None if fight[owed.who].helpless else self._action(fight, owed.who, foes)

    def _action(self, fight: HeroicFight, who: Id, foes: Foes) -> PostPool | None:
        target = foes.target_for(who)
        return self._post(fight, who, (target,)) if target else None

    def _post(self, fight: HeroicFight, who: Id, target: tuple[Id, ...]) -> PostPool | None:
        if not self.pools[who]:
            return None
        own = self.tactics_of[who]
        pushes = bool(own.push and target and plot_points.available(fight, who) > 1)
        return PostPool(
            (who,), target, harm=(own.stress,), prefer=own.prefer, pay=own.pay, pay_tie=own.pay, push=pushes
        )

    def reaction(self, fight: HeroicFight) -> Decision | None:
        for who, blows in fight.landed.items():
            if who in self.tactics_of and self.tactics_of[who].ignore and fight[who].out and ignorable(fight, who):
                return Ignore(who, blows[-1].by)
        return None
