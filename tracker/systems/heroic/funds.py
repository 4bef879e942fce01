"""Plot Points and the doom pool. A doom die pays for whatever a Plot Point would."""

from collections.abc import Iterable

from events.base import Id
from events.heroic import DoomChanged, PlotPointsChanged
from events.refusal import Refusal
from tracker import limits
from tracker.engine.decider import Play
from tracker.prose import counted
from tracker.systems.heroic import dice
from tracker.systems.heroic.state import DOOM, HeroicFight


def available(fight: HeroicFight, who: Id) -> int:
    return len(fight.doom) if fight.pays_in_doom(who) else fight[who].stats.get("pp", 0)


def change_points(play: Play[HeroicFight], who: Id, by: int, reason: str, thread: int = 0) -> None:
    combatant = play.state[who]
    has = combatant.stats.get("pp", 0)
    if has + by < 0:
        raise Refusal(f"{combatant.name} has {counted(has, 'Plot Point')}, too few for {reason}.")
    play.emit(PlotPointsChanged(who, by, reason, has + by, thread=thread))


def change_doom(
    play: Play[HeroicFight],
    reason: str,
    *,
    spent: Iterable[int] = (),
    gained: Iterable[int] = (),
    who: Id = DOOM,
    thread: int = 0,
) -> None:
    spent, gained, pool = tuple(spent), tuple(gained), list(play.state.doom)
    for size in spent:
        if size not in pool:
            raise Refusal(f"The doom pool is {dice.grouped(play.state.doom) or 'empty'}: too little for {reason}.")
        pool.remove(size)
    limits.within(len(pool) + len(gained), dice.LARGEST_POOL, "dice in the doom pool")
    play.emit(DoomChanged(tuple(sorted((*pool, *gained))), reason, spent, gained, who, thread=thread))


def charge(play: Play[HeroicFight], who: Id, reason: str, thread: int = 0, at_least: int = dice.SIZES[0]) -> None:
    """One Plot Point, or the smallest doom die that is large enough."""
    if play.state.pays_in_doom(who):
        size = min((size for size in play.state.doom if size >= at_least), default=at_least)
        change_doom(play, reason, spent=[size], who=who, thread=thread)
    else:
        change_points(play, who, -1, reason, thread)


def earn(play: Play[HeroicFight], who: Id, reason: str, thread: int = 0) -> None:
    if play.state.pays_in_doom(who):
        change_doom(play, reason, gained=[6], who=who, thread=thread)
    else:
        change_points(play, who, 1, reason, thread)
