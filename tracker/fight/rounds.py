"""Rounds, and turns in initiative order."""

from abc import abstractmethod
from collections.abc import Iterable
from itertools import filterfalse

from events.base import Id
from events.fight import INITIATIVE, EffectEnded, InitiativeSet, Rolled, RoundBegan, TurnBegan
from events.refusal import Refusal
from tracker import limits
from tracker.engine.decider import Deciding
from tracker.fight.state import Combatant, Fight, Initiative
from tracker.fight.system import F, Rank, Referee, system_of
from tracker.prose import listed


def begin_round(deciding: Deciding[F]) -> None:
    fight = deciding.state
    if not fight.combatants:
        raise Refusal("Nobody is in the fight yet. Use `add NAME` or `join NAME` first.")
    for combatant in fight.under_effects():
        for effect in combatant.effects:
            if 0 < effect.last_round <= fight.round:
                why = "its time is up" if effect.until or effect.through else "its rounds ran out"
                deciding.emit(EffectEnded(combatant.id, effect.name, why, effect.reminder))
    deciding.emit(RoundBegan(fight.round + 1))


class StillOwed(Refusal):
    """Play cannot move on until something that is owed has been answered."""


def refuse_if_owed(fight: Fight) -> None:
    if owed := list(system_of(fight).referee.owed(fight)):
        all_owed = listed((f"{fight.sheet(each.who).name} {each.phrase}" for each in owed), most=4)
        raise StillOwed(f"Not yet: {all_owed}. `{owed[0].command.partition(' ')[0] or 'roll'}` answers, `skip` waives.")


class InitiativeReferee(Referee[F]):
    """Turns go down the count. Who is next is worked out afresh each time, so a fall or an arrival skips nobody."""

    @abstractmethod
    def initiative_from(self, deciding: Deciding[F], combatant: Combatant, roll: int) -> tuple[Initiative, str]:
        """With its working."""

    @abstractmethod
    def has_used_turn(self, fight: F, who: Id) -> bool:
        """They have spent any of it."""

    def tie_break(self, combatant: Combatant, initiative: Initiative) -> Rank:
        return (-initiative.base,)

    def rank(self, combatant: Combatant, initiative: Initiative) -> Rank:
        """A tie goes as the GM has settled it, then by the game's rule, then to whoever was added first."""
        return (
            -initiative.count,
            initiative.tie,
            *self.tie_break(combatant, initiative),
            combatant.squad or combatant.id,
        )

    def can_act(self, fight: F, combatant: Combatant) -> bool:
        return combatant.takes_turns

    def turn_has_passed(self, fight: F, who: Id) -> bool:
        slots = self.slots(fight)
        if not (fight.turn and who in slots and fight.turn[0] in slots) or self.has_turn_to_come(fight, who):
            return False
        return slots[who] < slots[fight.turn[0]]

    def has_turn_to_come(self, fight: F, who: Id) -> bool:
        return super().has_turn_to_come(fight, who) and self.can_act(fight, fight[who])

    def teams(self, fight: F) -> list[tuple[Id, ...]]:
        """Those who act together."""
        return []

    def end_round(self, deciding: Deciding[F]) -> None:
        begin_round(deciding)

    def _lacks_initiative(self, fight: F, combatant: Combatant) -> bool:
        return (
            combatant.id not in fight.initiative and combatant.id not in fight.done and self.can_act(fight, combatant)
        )

    def _sharing_a_roll(self, fight: F, combatant: Combatant) -> Iterable[Combatant]:
        """Those of their squad who have no count yet. Someone whose roll is to be witnessed makes their own."""
        if not combatant.squad or combatant.id in fight.commitments:
            return [combatant]
        squad = (each for each in fight.combatants.values() if each.squad == combatant.squad)
        return (each for each in squad if each.id not in fight.commitments and self._lacks_initiative(fight, each))

    def unrolled(self, fight: F, who: Id | None = None) -> list[Combatant]:
        """Those who owe initiative: of everyone, or of just this one. A squad's first member owes it for all."""
        if not fight.round:
            return []
        owing = []
        asked = fight.combatants if who is None else fight.combatants.keys() & {who}
        for without_a_count in filterfalse(fight.initiative.__contains__, asked):
            each = fight.combatants[without_a_count]
            if not each.out and self._lacks_initiative(fight, each) and self._rolls_for_their_squad(fight, each):
                owing.append(each)
        return owing

    def _rolls_for_their_squad(self, fight: F, combatant: Combatant) -> bool:
        return next(iter(self._sharing_a_roll(fight, combatant))) is combatant

    def slots(self, fight: F) -> dict[Id, tuple[Rank, int]]:
        """A team goes with its slowest member."""
        own = {
            who: (self.rank(fight.combatants[who], initiative), initiative.count)
            for who, initiative in fight.initiative.items()
            if who in fight.combatants
        }
        for team in self.teams(fight):
            if rolled := [who for who in team if who in own]:
                own |= dict.fromkeys(rolled, max(own[who] for who in rolled))
        return own

    def order(self, fight: F) -> list[tuple[Id, int | None]]:
        slots = self.slots(fight)
        counted = [(who, slots[who][1]) for who in sorted(slots, key=slots.__getitem__)]
        return [*counted, *((who, None) for who in fight.combatants if who not in slots)]

    def up_next(self, fight: F, after: tuple[Id, ...] = ()) -> tuple[Id, ...]:
        waiting = (fight.initiative.keys() & fight.combatants.keys()).difference(fight.done, after)
        if self.teams(fight):
            slots = self.slots(fight)
            ranks = {who: slots[who][0] for who in waiting if self.can_act(fight, fight[who])}
        else:
            highest = self._on_the_highest_count(fight, waiting)
            if len(highest) < 2:  # There is no tie to break.
                return tuple(highest)
            ranks = {who: self.rank(fight[who], fight.initiative[who]) for who in highest}
        first = min(ranks.values(), default=None)
        return tuple(who for who in fight.combatants if who in ranks and ranks[who] == first)

    def _on_the_highest_count(self, fight: F, waiting: Iterable[Id]) -> list[Id]:
        """Of those who can act."""
        highest = -limits.NUMBER
        first: list[Id] = []
        for who in waiting:
            count = fight.initiative[who].count
            if count >= highest and self.can_act(fight, fight.combatants[who]):
                if count > highest:
                    highest, first = count, []
                first.append(who)
        return first

    def set_initiative(self, deciding: Deciding[F], who: Id, roll: Rolled) -> None:
        fight = deciding.state
        now = self.slots(fight).get(fight.turn[0]) if fight.turn else None
        sharing = [fight[who]] if roll.source == "witnessed" else list(self._sharing_a_roll(fight, fight[who]))
        for each in sharing:
            initiative, working = self.initiative_from(deciding, each, roll.total)
            missed = now is not None and self.rank(each, initiative) < now[0]
            deciding.emit(
                InitiativeSet(each.id, initiative.count, initiative.base, working, missed, action_id=roll.action_id)
            )

    def _begin_turn(self, deciding: Deciding[F], who: tuple[Id, ...], after: tuple[Id, ...]) -> None:
        """The helpless whose count it passes have lost their turn, even if they are freed later in the round."""
        fight = deciding.state
        if helpless := [each.id for each in fight.under_effects() if each.helpless and each.id not in fight.done]:
            slots = self.slots(fight)
            after += tuple(one for one in helpless if one in slots and slots[one] < slots[who[0]] and one not in after)
        deciding.emit(TurnBegan(who, after))

    def reorder(self, deciding: Deciding[F]) -> None:
        """Give the turn to whoever is first, without ending anyone's."""
        if (who := self.up_next(deciding.state)) and who != deciding.state.turn:
            self._begin_turn(deciding, who, after=())

    def take_up_new_order(self, deciding: Deciding[F]) -> None:
        """A turn that is under way is played out first."""
        fight = deciding.state
        is_rolling = any(owed.kind != INITIATIVE for owed in self.owed(fight))
        if fight.turn and not is_rolling and not any(self.has_used_turn(fight, who) for who in fight.turn):
            self.reorder(deciding)

    def advance(self, deciding: Deciding[F], *, whole_round: bool = False, named: Id | None = None) -> None:
        if named is not None:
            raise Refusal("Initiative decides who is next here. Use `next` alone.")
        turn = deciding.state.turn
        if deciding.state.round and not whole_round and (who := self.up_next(deciding.state, turn)):
            self._begin_turn(deciding, who, after=turn)
        else:
            self.end_round(deciding)
