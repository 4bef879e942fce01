"""Spending Hero Points: bids before the roll, and Last Ditch Defense after it."""

from typing import Annotated, cast

from events.base import Id
from events.fight import INITIATIVE
from events.megs import Bid, Effort, LastDitched, PointsBid, PointsSpent, Value
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Who
from tracker.fight.parse_context import ParseContext
from tracker.language.params import Choice, Number
from tracker.prose import counted
from tracker.systems.megs import outcomes, sheet
from tracker.systems.megs.actions import left_after
from tracker.systems.megs.check import own_points, own_total, targets_own
from tracker.systems.megs.house_rules import LAST_DITCH_COST
from tracker.systems.megs.params import OneType
from tracker.systems.megs.state import Action, MegsFight
from tracker.systems.megs.tables import column
from tracker.systems.megs.team_defense import MOST_COLUMNS_BELOW_BEST, TeamDefense, type_served

Points = Annotated[int, Number("how many Hero Points", 1, placed=True)]


class Spend(Decision, frozen=True, tag="spend"):
    """Bid Hero Points on a value, up to doubling it. Both sides may raise until the first die."""

    example = "spend Ada 2 av"
    key = "s"
    who: Annotated[Id, Who("who pays")]
    points: Points
    value: Annotated[str, Choice("what to raise", ("av", "ev", "ov", "rv", "initiative"), placed=True)]
    type: OneType = ""

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        fight = deciding.state
        left = left_after(fight.able_to_act(self.who) if self.value in ("ov", "rv") else fight[self.who], self.points)
        if self.value == "initiative":
            if self.who in fight.initiative or self.who in fight.done or not fight[self.who].standing:
                raise Refusal(f"{fight[self.who].name} has no initiative roll to come. Spend before the die is rolled.")
            action_id = fight.initiative_bid(self.who).action_id or fight.new_action_id
            deciding.emit(PointsSpent(self.who, self.points, INITIATIVE, left, action_id=action_id))
            return
        action = self._action(fight)
        bid, room = self._bid(fight, action, cast(Value, self.value))
        if self.points > room:
            raise Refusal(
                "Points at most double a value, or the attribute that Martial Artist stands in for: "
                f"{self.value.upper()} has room for {room} more, not {self.points}."
            )
        self._check_not_outdone(fight, action, bid.value)
        deciding.emit(PointsBid(bid, left, action_id=action.action_id))

    def _action(self, fight: MegsFight) -> Action:
        def takes_part(action: Action) -> bool:
            return self.who in (action.members if self.value in ("av", "ev") else action.opposing)

        found = sorted(filter(takes_part, fight.actions.values()), key=lambda action: not fight.can_be_rolled(action))
        if not found:
            part = "has declared no action" if self.value in ("av", "ev") else "is not a target or a defender"
            raise Refusal(f"{fight[self.who].name} {part}. Points are bid after the declaration and before the dice.")
        if found[0].bidding_closed:
            raise Refusal("The dice are already rolling, and that closes the bidding. `undo` reopens it.")
        return found[0]

    def _bid(self, fight: MegsFight, action: Action, value: Value) -> tuple[Bid, int]:
        """The bid, and how many points could still raise something."""
        contribution = next((each for each in action.defenders if each.who == self.who), None)
        if contribution and value in ("ov", "rv"):
            defense = TeamDefense.of(action, contribution.target)
            if self.who not in defense.strong_enough:
                raise Refusal(
                    f"That contribution is over {MOST_COLUMNS_BELOW_BEST} "
                    "columns below the best, so points would raise nothing."
                )
            served = type_served(fight[self.who], contribution, self.type)
            bid = Bid(self.who, self.points, value, served, guarding=contribution.target)
            return bid, defense.room(bid, action.types)
        efforts = [
            each
            for each in action.efforts
            if self.type in ("", each.type) and (value in ("ov", "rv") or each.who == self.who)
        ]
        rooms = (
            own_total(fight, action, each, self.who, value).most_points - own_points(action, self.who, value, each.type)
            for each in efforts
        )
        return Bid(self.who, self.points, value, self.type), max([0, *rooms])

    def _check_not_outdone(self, fight: MegsFight, action: Action, value: Value) -> None:
        """The check uses the best of the target's own value, the team's, and in a Multi-Attack the other targets'."""
        if value in ("av", "ev") or any(each.who == self.who for each in action.defenders):
            return
        outdone_by = [self._outdone_by(fight, action, effort, value) for effort in action.efforts]
        if all(outdone_by):
            raise Refusal(f"Even doubled, their own {value.upper()} would not beat {outdone_by[0]}")

    def _outdone_by(self, fight: MegsFight, action: Action, effort: Effort, value: Value) -> str:
        own = targets_own(fight, action, effort, self.who, value)
        most_points = own_total(fight, action, effort, self.who, value).most_points
        reach = own.column + column(own.base + most_points) - column(own.base + own.points)
        for target in (self.who,) if effort.use.area else action.targets:
            team = TeamDefense.of(action, target).rating(value, effort.type)
            if team and reach <= team.column:
                return "the Team Defense's. A defender can raise that."
            if target != self.who and reach <= targets_own(fight, action, effort, target, value).column:
                return f"{fight[target].name}'s, which this Multi-Attack has to meet."
        return ""


def cancellable(fight: MegsFight, who: Id) -> dict[str, int]:
    """The RAPs that they could still cancel on each track. They spend at most its full value, and at most the RAPs."""
    combatant = fight.combatants.get(who)
    cost = int(LAST_DITCH_COST(fight))
    if not combatant or combatant.object or combatant.stats.get("hp", 0) < cost:
        return {}
    limits = (
        (track, min(hit.raps, combatant.stats.get(track, hit.raps)) // cost - hit.cancelled)
        for track, hit in fight.hits.get(who, {}).items()
    )
    return {track: raps for track, raps in limits if raps > 0}


class Victim(Who):
    implied = True

    def imply(self, context: ParseContext) -> object:
        fight = context.fight
        able = [who for who in fight.hits if cancellable(fight, who)] if isinstance(fight, MegsFight) else []
        if len(able) != 1:
            raise Refusal("Name who was hit, like this: last-ditch Ada 3")
        return able[0]


class LastDitch(Decision, frozen=True, tag="last-ditch"):
    """Pay Hero Points to cancel RAPs of the hit that just landed, even one that knocked them out."""

    example = "last-ditch Ada 3"
    key = "l"
    who: Annotated[Id, Victim("who was hit")]
    points: Points
    type: OneType = ""

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        fight, combatant = deciding.state, deciding.state[self.who]
        left, cost = left_after(combatant, self.points), int(LAST_DITCH_COST(fight))
        tracks = {
            track: raps
            for track, raps in cancellable(fight, self.who).items()
            if not self.type or track == sheet.TYPES[self.type].track
        }
        if not tracks:
            raise Refusal(
                f"{combatant.name} has no RAPs left that can be cancelled. The chance also lapses as play moves on."
            )
        track, most = next(iter(tracks.items()))
        if self.points % cost or self.points > most * cost:
            raise Refusal(
                f"At {counted(cost, 'point')} a RAP, {combatant.name} can cancel up to {most} for {most * cost}."
            )
        hit, now = fight.hits[self.who][track], sheet.current(combatant, track)
        cancelled = self.points // cost
        lost = outcomes.loss(None if now is None else now + hit.lost, hit.raps - hit.cancelled - cancelled, hit.killing)
        regained = min(hit.lost - lost, sheet.damage(combatant, track))
        deciding.emit(PointsSpent(self.who, self.points, "Last Ditch Defense", left, action_id=hit.action_id))
        deciding.emit(
            LastDitched(
                self.who, track, cancelled, regained, None if now is None else now + regained, action_id=hit.action_id
            )
        )
