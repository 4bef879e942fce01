"""The MEGS round: initiative, one Dice Action each, and what is owed or on offer."""

from collections.abc import Iterator
from itertools import groupby

from events.base import Id
from events.fight import INITIATIVE, Rolled
from tracker.engine.decider import Deciding
from tracker.fight.pending import Pending, offer
from tracker.fight.rounds import InitiativeReferee
from tracker.fight.state import Combatant, Initiative
from tracker.fight.system import Rank
from tracker.language.words import quote
from tracker.prose import counted, listed, signed, when
from tracker.systems.megs import actions, holds, outcomes, powers, sheet, team_attack, values
from tracker.systems.megs.check import work_out
from tracker.systems.megs.dice import INITIATIVE_DIE, CheckDice
from tracker.systems.megs.hero_points import cancellable
from tracker.systems.megs.house_rules import DECLARE, LAST_DITCH_COST
from tracker.systems.megs.state import DECLARATION, Action, MegsFight
from tracker.systems.megs.team_defense import DEFENSIBLE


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


def sources_of(fight: MegsFight, action: Action) -> Iterator[Id]:
    """Those from whose sheets its stated OV and RV come."""
    if action.barrier and action.barrier.attack in fight.actions:
        yield from fight.actions[action.barrier.attack].members
    grip = action.efforts[0].use.grip
    if action.purpose == "escape" and grip and grip.strength == "power":
        yield from (who for hold in fight.holds_on(action.members[0]) for who in hold.by)


def _what_it_has_lost(fight: MegsFight, action: Action, who: Id) -> str:
    """What has happened since it was declared that leaves them unable to make it."""
    combatant = fight[who]
    if combatant.standing and not combatant.takes_turns:
        return "helpless"
    if action.purpose not in ("escape", "recovery") and (state := actions.hindrance(fight, who)):
        return state
    if action.purpose == "attack" and holds.grapples_another(fight, who, action.targets):
        return "in a grapple with someone else"
    if combatant.shut_down:
        off = powers.on_sheet(combatant, fight).keys() - {power.label for power in powers.working(fight, who)}
        uses = ((each.power, each.use.av.name, each.use.ev.name) for each in action.efforts if each.who == who)
        return when(any(off.intersection(names) for names in uses), "what it needs is not working")
    return ""


def blockable(fight: MegsFight, action: Action) -> list[Id]:
    """The targets who could block it now."""
    is_aimed = any(effort.type == "physical" and not effort.use.area for effort in action.efforts)
    if action.purpose != "attack" or action.bidding_closed or not is_aimed or not fight.can_be_rolled(action):
        return []
    busy = {*action.blocks, *(each.members[0] for each in fight.actions.values() if each.barrier)}
    busy.update(each.who for each in action.defenders)
    able = (who for who in action.targets if who in fight.combatants and fight[who].takes_turns)
    return [who for who in able if who not in busy and fight.has_action_left(who) and not actions.hindrance(fight, who)]


class MegsReferee(InitiativeReferee[MegsFight]):
    def initiative_from(self, fight: MegsFight, combatant: Combatant, roll: int) -> tuple[Initiative, str]:
        own, *changes = parts = values.initiative(fight, combatant.id)
        base, points = sum(part.aps for part in parts), fight.initiative_bid(combatant.id).points
        working = f"{roll} + {own.aps}" + "".join(f" {signed(part.aps)} {part.name}" for part in changes)
        working += when(points, f" + {points} HP")
        missing = [type.acting.upper() for type in sheet.TYPES.values() if type.acting not in combatant.stats]
        if missing and "init" not in combatant.stats:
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

    def undeclared(self, fight: MegsFight) -> list[Id]:
        """At a table that declares first, those who have still to, from the lowest initiative up."""
        if fight.turn or not fight.round or DECLARE(fight) == "freely" or self.unrolled(fight):
            return []
        slots = self.slots(fight)
        able = (who for who in slots if self.has_turn_to_come(fight, who) and fight.has_action_left(who))
        silent = [who for who in able if who not in fight.passed and not fight.waiting_action(who)]
        return sorted(silent, key=lambda who: tuple(-part for part in slots[who][0]))

    def actors(self, fight: MegsFight) -> tuple[Id, ...]:
        undeclared, slots = self.undeclared(fight), self.slots(fight)
        return tuple(who for who in undeclared if slots[who] == slots[undeclared[0]]) or fight.turn

    def owed(self, fight: MegsFight, who: Id | None = None) -> Iterator[Pending]:
        being_blocked = {each.barrier.attack for each in fight.actions.values() if each.barrier}
        for action in filter(fight.can_be_rolled, fight.actions.values()):
            if action.action_id in being_blocked:
                continue
            unrolled = [each for each in action.efforts if each.who not in action.rolls and who in (None, each.who)]
            against = (*action.opposing, *sources_of(fight, action))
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
                    cause=action.barrier.attack if action.barrier else 0,
                )
        if any(action.purpose == "repeat" for action in fight.actions.values()):
            return  # A poison comes before initiative.
        for one in self.undeclared(fight):
            yield Pending(DECLARATION, one, DECLARATION, command="attack ")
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
                defensible = action.targets if action.purpose in DEFENSIBLE else ()
                offers += [offer("team-defense", who, "get a Team Defense", "defend ") for who in defensible]
                offers += [
                    offer("block", who, "block", f"block {quote(fight[who].name)} ") for who in blockable(fight, action)
                ]
        for who, knockback in fight.knockbacks.items():
            if who in fight.combatants and knockback.by in fight.combatants:
                offers.append(offer("collision", who, "hit something", f"collide {quote(fight[who].name)} "))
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
        holds.end_with_the_round(deciding)
        super().end_round(deciding)
        holds.repeat_poisons(deciding)

    def wind_up(self, deciding: Deciding[MegsFight]) -> None:
        for action in list(deciding.state.actions.values()):
            for who in action.members:
                actions.withdraw(deciding, action, who, "the fight ended")

    def settle(self, deciding: Deciding[MegsFight]) -> None:
        fight = deciding.state
        if fight.round and not fight.turn and not self.unrolled(fight) and not self.undeclared(fight):
            self.reorder(deciding)
        for action in list(fight.actions.values()):
            for who in action.members:
                if reason := self._cannot_go_on(fight, action, who):
                    actions.withdraw(deciding, action, who, reason)
            if action.efforts:
                work_out(fight, action)  # Refuses an edit that takes away a number that it needs.
                self._resolve_if_rolled(deciding, action)
        holds.end_those_that_cannot_last(deciding)
        for action in [each for each in fight.actions.values() if each.purpose == "repeat"]:
            if reason := self._cannot_go_on(fight, action, action.members[0]):
                actions.withdraw(deciding, action, action.members[0], reason)

    def _cannot_go_on(self, fight: MegsFight, action: Action, who: Id) -> str:
        if who not in fight.combatants:
            return "no longer in the fight"
        if any(target not in fight.combatants for target in action.targets):
            return "a target left the fight"
        if action.barrier and action.barrier.attack not in fight.actions:
            return "the attack is off"
        if action.purpose == "repeat":
            return when(action.efforts[0].use.repeats not in fight.holds.get(action.targets[0], ()), "it has ended")
        if action.purpose == "collision":
            return ""
        if not action.bidding_closed and (lost := _what_it_has_lost(fight, action, who)):
            return lost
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
