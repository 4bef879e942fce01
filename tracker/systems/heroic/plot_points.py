"""Plot Points and the doom pool. A doom die pays for whatever a Plot Point would."""

from collections.abc import Iterable

from events.base import Id
from events.heroic import DoomChanged, PlotPointsChanged
from events.refusal import Refusal
from tracker import limits
from tracker.engine.decider import Deciding
from tracker.prose import counted
from tracker.systems.heroic import dice
from tracker.systems.heroic.state import DOOM, HeroicFight


def available(fight: HeroicFight, who: Id) -> int:
    return len(fight.doom) if fight.pays_in_doom(who) else fight[who].stats.get("pp", 0)


def change_points(deciding: Deciding[HeroicFight], who: Id, by: int, reason: str, action_id: int = 0) -> None:
    combatant = deciding.state[who]
    has = combatant.stats.get("pp", 0)
    if has + by < 0:
        raise Refusal(f"{combatant.name} has {counted(has, 'Plot Point')}, too few for {reason}.")
    deciding.emit(PlotPointsChanged(who, by, reason, has + by, action_id=action_id))


def change_doom(
    deciding: Deciding[HeroicFight],
    reason: str,
    *,
    spent: Iterable[int] = (),
    gained: Iterable[int] = (),
    who: Id = DOOM,
    action_id: int = 0,
) -> None:
    spent, gained, pool = tuple(spent), tuple(gained), list(deciding.state.doom)
    for size in spent:
        if size not in pool:
            raise Refusal(f"The doom pool is {dice.grouped(deciding.state.doom) or 'empty'}: too little for {reason}.")
        pool.remove(size)
    limits.within(len(pool) + len(gained), dice.LARGEST_POOL, "dice in the doom pool")
    deciding.emit(DoomChanged(tuple(sorted((*pool, *gained))), reason, spent, gained, who, action_id=action_id))


def charge(
    deciding: Deciding[HeroicFight], who: Id, reason: str, action_id: int = 0, at_least: int = dice.SIZES[0]
) -> None:
    """One Plot Point, or the smallest doom die that is large enough."""
    if deciding.state.pays_in_doom(who):
        size = min((size for size in deciding.state.doom if size >= at_least), default=at_least)
        change_doom(deciding, reason, spent=[size], who=who, action_id=action_id)
    else:
        change_points(deciding, who, -1, reason, action_id)


def earn(deciding: Deciding[HeroicFight], who: Id, reason: str, action_id: int = 0) -> None:
    if deciding.state.pays_in_doom(who):
        change_doom(deciding, reason, gained=[6], who=who, action_id=action_id)
    else:
        change_points(deciding, who, 1, reason, action_id)
