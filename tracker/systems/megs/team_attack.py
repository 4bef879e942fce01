"""Team Attack: the members wait for their slowest, share their best roll and lower the target's OV."""

from collections.abc import Mapping

from events.base import Id
from events.megs import Shift
from tracker.systems.megs.dice import FUMBLE
from tracker.systems.megs.house_rules import TEAM_ROLL
from tracker.systems.megs.state import Action, MegsFight
from tracker.systems.megs.tables import team_columns


def forming(fight: MegsFight, targets: tuple[Id, ...], *, now: bool) -> Action | None:
    """The attacks marked `team` on one target are one Team Attack, until its first die."""
    teams = (each for each in fight.actions.values() if each.team and not each.bidding_closed)
    return next((each for each in teams if each.targets == targets and each.now == now), None)


def acting_together(fight: MegsFight) -> list[tuple[Id, ...]]:
    if not fight.actions:
        return fight.teams
    return [*fight.teams, *(each.members for each in fight.actions.values() if each.team and not each.now)]


def ov_shift(action: Action) -> Shift:
    members = action.members_at_first_roll or len(action.members)
    return Shift(-team_columns(members), f"{members} attackers")


def shares_best(fight: MegsFight, action: Action) -> bool:
    return action.team and TEAM_ROLL(fight) == "best"


def has_jammed(action: Action, who: Id) -> bool:
    """Their first pair is at or under their gadget's R#."""
    first_pair = action.first_pairs.get(who, 0)
    return any(0 < first_pair <= effort.use.jams_at and effort.who == who for effort in action.efforts)


def rolls_that_count(fight: MegsFight, action: Action) -> Mapping[Id, int]:
    """Double ones are the lowest roll there is, so the team fails only if all fumble. A jam fails alone."""
    jams = {each.who: FUMBLE for each in action.efforts if each.use.jams_at and has_jammed(action, each.who)}
    own = action.rolls | jams
    return dict.fromkeys(own, max(own.values())) | jams if shares_best(fight, action) else own
