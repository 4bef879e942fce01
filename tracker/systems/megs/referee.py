"""The MEGS round: initiative, one Dice Action each, and what is owed or on offer."""

from collections.abc import Iterator
from itertools import groupby

from events.base import Id
from events.fight import INITIATIVE, Rolled
from events.megs import Freed
from tracker.engine.decider import Deciding
from tracker.fight.pending import Pending, offer
from tracker.fight.rounds import InitiativeReferee, Rank
from tracker.fight.state import Combatant, Initiative
from tracker.language.words import quote
from tracker.prose import listed, when
from tracker.systems.megs import actions, outcomes, sheet, team_attack
from tracker.systems.megs.check import work_out
from tracker.systems.megs.dice import INITIATIVE_DIE, CheckDice
from tracker.systems.megs.hero_points import cancellable
from tracker.systems.megs.state import Action, MegsFight


def _to_stay_up(fight: MegsFight, who: Id) -> str:
    short = [
        hit.raps - hit.cancelled - (left + hit.lost) + 1
        for track, hit in fight.hits[who].items()
        if (left := sheet.current(fight[who], track)) is not None and left <= 0
    ]
    return when(short, f", and needs {sum(short)} to stay up")


class MegsReferee(InitiativeReferee[MegsFight]):
    def rank(self, combatant: Combatant, initiative: Initiative) -> Rank:
        """Ties go to player characters, then the higher base, then whoever was added first."""
        return -initiative.count, bool(combatant.npc), -initiative.base, combatant.id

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

    def offers(self, fight: MegsFight) -> list[Pending]:
        offers = [
            offer(
                "last-ditch",
                who,
                f"cancel up to {max(tracks.values())} RAPs{_to_stay_up(fight, who)}",
                f"last-ditch {quote(fight[who].name)} ",
            )
            for who in fight.hits
            if (tracks := cancellable(fight, who))
        ]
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
            self._initiative(deciding, deciding.state[owed.who], roll)
            return
        action = deciding.state.actions[owed.action_id]
        if not action.bidding_closed:
            actions.close_bidding(deciding, action)
        self._resolve_if_rolled(deciding, action)

    def _resolve_if_rolled(self, deciding: Deciding[MegsFight], action: Action) -> None:
        if action.rolls and len(action.rolls) == len(action.members):
            outcomes.resolve(deciding, action)

    def _initiative(self, deciding: Deciding[MegsFight], combatant: Combatant, roll: Rolled) -> None:
        parts = ["init"] if "init" in combatant.stats else [type.acting for type in sheet.TYPES.values()]
        base = sum(combatant.stats.get(part, 0) for part in parts)
        points = deciding.state.initiative_bid(combatant.id).points
        working = f"{roll.total} + {base}" + when(points, f" + {points} HP")
        if missing := [part.upper() for part in parts if part not in combatant.stats]:
            working += f"; no {listed(missing, 'or')} on the sheet"
        self.set_initiative(
            deciding, combatant.id, Initiative(roll.total + base + points, base), working, roll.action_id
        )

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
        # Until its turn comes, Last Ditch Defense may yet put either side back on their feet.
        if (
            not fight[who].standing
            and action.purpose != "recovery"
            and (fight.can_be_rolled(action) or who not in fight.hits)
        ):
            return "out of the fight"
        return ""
