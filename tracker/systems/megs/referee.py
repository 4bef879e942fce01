"""The MEGS round: initiative, one Dice Action each, and what is owed or on offer."""

from collections.abc import Iterator
from itertools import groupby

from events.base import Id
from events.fight import INITIATIVE, Rolled
from events.megs import Freed
from tracker.engine.decider import Deciding
from tracker.fight.pending import Pending, offer
from tracker.fight.rounds import InitiativeReferee
from tracker.fight.state import Combatant, Initiative
from tracker.fight.system import Rank
from tracker.language.words import quote
from tracker.prose import counted, listed, when
from tracker.systems.megs import actions, outcomes, sheet, team_attack
from tracker.systems.megs.check import work_out
from tracker.systems.megs.dice import INITIATIVE_DIE, CheckDice
from tracker.systems.megs.hero_points import cancellable
from tracker.systems.megs.house_rules import LAST_DITCH_COST
from tracker.systems.megs.state import Action, MegsFight


def _raps_to_stay_up(fight: MegsFight, who: Id) -> dict[str, int]:
    """For each track that the last hit emptied, how many of its RAPs they have to cancel."""
    return {
        track: hit.raps - hit.cancelled - (left + hit.lost) + 1
        for track, hit in fight.hits[who].items()
        if (left := sheet.current(fight[who], track)) is not None and left <= 0
    }


def _last_ditch_offer(fight: MegsFight, who: Id, most: int) -> Pending:
    needed = sum(_raps_to_stay_up(fight, who).values())
    what = f"cancel up to {most} RAPs{when(needed, f', and needs {needed} to stay up')}"
    return offer("last-ditch", who, what, f"last-ditch {quote(fight[who].name)} ")


class MegsReferee(InitiativeReferee[MegsFight]):
    def initiative_from(self, fight: MegsFight, combatant: Combatant, roll: int) -> tuple[Initiative, str]:
        parts = ["init"] if "init" in combatant.stats else [type.acting for type in sheet.TYPES.values()]
        base = sum(combatant.stats.get(part, 0) for part in parts)
        points = fight.initiative_bid(combatant.id).points
        working = f"{roll} + {base}" + when(points, f" + {points} HP")
        if missing := [part.upper() for part in parts if part not in combatant.stats]:
            working += f"; no {listed(missing, 'or')} on the sheet"
        return Initiative(roll + base + points, base), working

    def tie_break(self, combatant: Combatant, initiative: Initiative) -> Rank:
        """Player characters go first, then the higher base."""
        return bool(combatant.npc), -initiative.base

    def has_used_turn(self, fight: MegsFight, who: Id) -> bool:
        return who in fight.acted

    def teams(self, fight: MegsFight) -> list[tuple[Id, ...]]:
        return team_attack.acting_together(fight)

    def out(self, fight: MegsFight, combatant: Combatant) -> str:
        return sheet.out(combatant)

    def owed(self, fight: MegsFight, who: Id | None = None) -> Iterator[Pending]:
        for action in filter(fight.can_be_rolled, fight.actions.values()):
            unrolled = [each for each in action.efforts if each.who not in action.rolls and who in (None, each.who)]
            against = action.opposing
            for member, checks in groupby(
                work_out(fight, action, unrolled) if unrolled else (), lambda check: check.effort.who
            ):
                first, *others = checks
                yield Pending(
                    "roll",
                    member,
                    action.purpose,
                    dice=CheckDice(stop_at=first.effort.stop_at),
                    needs=min(check.needs for check in (first, *others)),
                    against=against,
                    action_id=action.action_id,
                )
        for each in self.unrolled(fight, who):
            action_id = fight.initiative_bid(each.id).action_id
            yield Pending(INITIATIVE, each.id, INITIATIVE, dice=INITIATIVE_DIE, action_id=action_id)

    def life_at_stake(self, fight: MegsFight) -> Pending | None:
        for who in fight.hits:
            fallen = fight.combatants.get(who)
            if not fallen or fallen.npc or not fallen.out or fallen.stated_out:
                continue
            needed, most = _raps_to_stay_up(fight, who), cancellable(fight, who)
            points = {track: raps * int(LAST_DITCH_COST(fight)) for track, raps in needed.items()}
            is_enough = all(raps <= most.get(track, 0) for track, raps in needed.items())
            if needed and is_enough and sum(points.values()) <= fallen.stats["hp"]:
                type = next(name for name, each in sheet.TYPES.items() if each.track in points)
                cost = points[sheet.TYPES[type].track]
                what = f"stay up for {counted(sum(points.values()), 'Hero Point')}"
                return offer("last-ditch", who, what, f"last-ditch {quote(fallen.name)} {cost} type={type}")
        return None

    def offers(self, fight: MegsFight) -> list[Pending]:
        hit = ((who, cancellable(fight, who)) for who in fight.hits)
        offers = [_last_ditch_offer(fight, who, max(tracks.values())) for who, tracks in hit if tracks]
        for action in fight.actions.values():
            if fight.can_be_rolled(action) and not action.bidding_closed:
                bidders = dict.fromkeys((*action.members, *action.opposing))
                offers += [
                    offer("bid", who, "bid Hero Points", f"spend {quote(fight[who].name)} ")
                    for who in bidders
                    if fight[who].stats.get("hp")
                ]
                offers += [offer("team-defense", who, "get a Team Defense", "defend ") for who in action.targets]
        return offers

    def answer(self, deciding: Deciding[MegsFight], owed: Pending, roll: Rolled) -> None:
        if owed.kind == INITIATIVE:
            self.set_initiative(deciding, owed.who, roll)
            return
        action = deciding.state.actions[owed.action_id]
        if not action.bidding_closed:
            actions.close_bidding(deciding, action)
        self._resolve_if_rolled(deciding, action)

    def _resolve_if_rolled(self, deciding: Deciding[MegsFight], action: Action) -> None:
        if action.rolls and len(action.rolls) == len(action.members):
            outcomes.resolve(deciding, action)

    def waive(self, deciding: Deciding[MegsFight], owed: Pending) -> None:
        if action := deciding.state.actions.get(owed.action_id):
            actions.withdraw(deciding, action, owed.who, "skipped")

    def end_round(self, deciding: Deciding[MegsFight]) -> None:
        for action in list(deciding.state.actions.values()):
            for who in action.members if deciding.state.round and not action.now else ():
                actions.withdraw(deciding, action, who, "the round ended")
        super().end_round(deciding)

    def wind_up(self, deciding: Deciding[MegsFight]) -> None:
        for action in list(deciding.state.actions.values()):
            for who in action.members:
                actions.withdraw(deciding, action, who, "the fight ended")

    def settle(self, deciding: Deciding[MegsFight]) -> None:
        fight = deciding.state
        if fight.round and not fight.turn and not self.unrolled(fight):
            self.reorder(deciding)
        for action in list(fight.actions.values()):
            for who in action.members:
                if reason := self._cannot_go_on(fight, action, who):
                    actions.withdraw(deciding, action, who, reason)
            if action.efforts:
                work_out(fight, action)  # Refuses an edit that takes away a number that it needs.
                self._resolve_if_rolled(deciding, action)
        for held, hold in list(fight.grapples.items()):
            if held not in fight.combatants or not any(
                who in fight.combatants and fight[who].standing for who in hold.by
            ):
                deciding.emit(Freed(held, "nobody is holding on"))

    def _cannot_go_on(self, fight: MegsFight, action: Action, who: Id) -> str:
        if who not in fight.combatants:
            return "no longer in the fight"
        if any(target not in fight.combatants for target in action.targets):
            return "a target left the fight"
        if not action.now and not action.bidding_closed and who in fight.done:
            return "no turn to take it in"
        if not action.bidding_closed and fight[who].standing and not fight[who].takes_turns:
            return "helpless"
        # Until its turn comes, Last Ditch Defense may yet put either side back on their feet.
        if (
            not fight[who].standing
            and action.purpose != "recovery"
            and (fight.can_be_rolled(action) or who not in fight.hits)
        ):
            return "out of the fight"
        return ""
