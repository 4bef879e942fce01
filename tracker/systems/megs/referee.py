"""The MEGS round: initiative, one Dice Action each, and what is owed or on offer."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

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
from tracker.systems.megs.check import checks_of, work_out
from tracker.systems.megs.dice import INITIATIVE_DIE, CheckDice
from tracker.systems.megs.hero_points import LastDitch, cancellable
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


def way_to_stay_up(fight: MegsFight, who: Id) -> tuple[LastDitch, int] | None:
    """For someone just hit: the first command of those that would put them back up, and what all of them cost."""
    fallen = fight.combatants.get(who)
    if not fallen or not fallen.out or fallen.stated_out:
        return None
    needed, most = _raps_to_stay_up(fight, who), cancellable(fight, who)
    points = {track: raps * int(LAST_DITCH_COST(fight)) for track, raps in needed.items()}
    is_enough = all(raps <= most.get(track, 0) for track, raps in needed.items())
    if not (needed and is_enough and sum(points.values()) <= fallen.stats["hp"]):
        return None
    type = next(name for name, each in sheet.TYPES.items() if each.track in points)
    return LastDitch(who, points[sheet.TYPES[type].track], type), sum(points.values())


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
    if combatant.effects and combatant.standing and not combatant.takes_turns:
        return "helpless"
    if fight.holds:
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


def _initiative_bonus(fight: MegsFight, combatant: Combatant, points: int) -> tuple[int, str]:
    """What their sheet adds to the die, and the working for that and for any Hero Points."""
    own, *changes = parts = values.initiative(fight, combatant.id)
    working = f"{own.aps}" + "".join(f" {signed(part.aps)} {part.name}" for part in changes)
    working += when(points, f" + {points} HP")
    missing = [type.acting.upper() for type in sheet.TYPES.values() if type.acting not in combatant.stats]
    if missing and "init" not in combatant.stats:
        working += f"; no {listed(missing, 'or')} on the sheet"
    return sum(part.aps for part in parts), working


def _rolls_owed(fight: MegsFight, who: Id | None) -> list[Pending]:
    """One for each member of an action, however many efforts they have. An attack waits for a block of it."""
    owed: dict[tuple[int, Id], Pending] = {}
    being_blocked = [each.barrier.attack for each in fight.actions.values() if each.barrier]
    for action_id, action in fight.actions.items():
        if action_id in being_blocked or not fight.can_be_rolled(action):
            continue
        cause = action.barrier.attack if action.barrier else 0
        for effort in action.efforts:
            if effort.who not in action.rolls and who in (None, effort.who):
                dice = CheckDice(stop_at=effort.stop_at)
                roll = Pending("roll", effort.who, action.purpose, dice=dice, action_id=action_id, cause=cause)
                owed.setdefault((action_id, effort.who), roll)
    return list(owed.values())


class MegsReferee(InitiativeReferee[MegsFight]):
    def initiative_from(self, deciding: Deciding[MegsFight], combatant: Combatant, roll: int) -> tuple[Initiative, str]:
        fight, who = deciding.state, combatant.id
        points = fight.initiative_bid(who).points
        key = (INITIATIVE, who, points, fight.circumstances(who))
        base, working = deciding.recall(key, _initiative_bonus, fight, combatant, points)
        return Initiative(roll + base + points, base), f"{roll} + {working}"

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
        if fight.actions:
            yield from _rolls_owed(fight, who)
            if fight.holds and any(action.purpose == "repeat" for action in fight.actions.values()):
                return  # A poison comes before initiative.
        for one in () if fight.turn else self.undeclared(fight):
            yield Pending(DECLARATION, one, DECLARATION, command="attack ")
        for each in self.unrolled(fight, who):
            action_id = fight.initiative_bid(each.id).action_id
            yield Pending(INITIATIVE, each.id, INITIATIVE, dice=INITIATIVE_DIE, action_id=action_id)

    def with_numbers(self, fight: MegsFight, owed: list[Pending]) -> list[Pending]:
        """Someone with several checks in one action needs the lowest of their numbers."""
        needs: dict[tuple[int, Id], list[int]] = defaultdict(list)
        against: dict[int, tuple[Id, ...]] = {}
        for action_id in {each.action_id for each in owed if each.kind == "roll"}:
            action = fight.actions[action_id]
            against[action_id] = (*action.opposing, *sources_of(fight, action))
            for check in work_out(fight, action):
                needs[action_id, check.effort.who].append(check.needs)
        return [
            replace(each, needs=min(needs[each.action_id, each.who]), against=against[each.action_id])
            if each.kind == "roll"
            else each
            for each in owed
        ]

    def life_at_stake(self, fight: MegsFight) -> Pending | None:
        for who in fight.hits:
            if (way := way_to_stay_up(fight, who)) and not fight[who].npc:
                command, in_all = way
                what = f"stay up for {counted(in_all, 'Hero Point')}"
                line = f"last-ditch {quote(fight[who].name)} {command.points} type={command.type}"
                return offer("last-ditch", who, what, line)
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
                checks_of(deciding, action)  # Refuses an edit that takes away a number that it needs.
                self._resolve_if_rolled(deciding, action)
        if fight.holds:
            holds.end_those_that_cannot_last(deciding)
            for action in [each for each in fight.actions.values() if each.purpose == "repeat"]:
                if reason := self._cannot_go_on(fight, action, action.members[0]):
                    actions.withdraw(deciding, action, action.members[0], reason)

    def _cannot_go_on(self, fight: MegsFight, action: Action, who: Id) -> str:
        if who not in fight.combatants:
            return "no longer in the fight"
        if not all(map(fight.combatants.__contains__, action.targets)):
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
