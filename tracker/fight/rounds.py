"""Rounds, and turns in initiative order."""

from abc import abstractmethod

from events.base import Id
from events.fight import EffectEnded, InitiativeSet, RoundBegan, TurnBegan
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.state import Combatant, Fight, Initiative
from tracker.fight.system import F, Referee, system_of
from tracker.prose import listed

Rank = tuple[int, ...]
"""Sorts first to act first."""


def begin_round(deciding: Deciding[F]) -> None:
    fight = deciding.state
    if not fight.combatants:
        raise Refusal("Nobody is in the fight yet. Use `add NAME` or `join NAME` first.")
    for combatant in fight.combatants.values():
        for effect in combatant.effects:
            if 0 < effect.last_round <= fight.round:
                deciding.emit(EffectEnded(combatant.id, effect.name, "its rounds ran out", effect.reminder))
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
    def rank(self, combatant: Combatant, initiative: Initiative) -> Rank: ...

    def can_act(self, fight: F, combatant: Combatant) -> bool:
        return combatant.standing

    def has_turn_to_come(self, fight: F, who: Id) -> bool:
        return super().has_turn_to_come(fight, who) and self.can_act(fight, fight[who])

    def teams(self, fight: F) -> list[tuple[Id, ...]]:
        """Those who act together."""
        return []

    def end_round(self, deciding: Deciding[F]) -> None:
        begin_round(deciding)

    def unrolled(self, fight: F, who: Id | None = None) -> list[Combatant]:
        """Those who owe initiative: of everyone, or of just this one."""
        return [
            each
            for each in (fight.combatants.values() if who is None else filter(None, [fight.combatants.get(who)]))
            if fight.round
            and each.id not in fight.initiative
            and each.id not in fight.done
            and self.can_act(fight, each)
        ]

    def slots(self, fight: F) -> dict[Id, tuple[Rank, int]]:
        """When each acts, and on what count: a team goes with its slowest member."""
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
        waiting = {
            who: slot
            for who, slot in self.slots(fight).items()
            if who not in fight.done and who not in after and self.can_act(fight, fight.combatants[who])
        }
        first = min(waiting.values(), default=None)
        return tuple(who for who in fight.combatants if who in waiting and waiting[who] == first)

    def set_initiative(
        self, deciding: Deciding[F], who: Id, initiative: Initiative, working: str, action_id: int
    ) -> None:
        fight = deciding.state
        now = self.slots(fight).get(fight.turn[0]) if fight.turn else None
        missed = now is not None and self.rank(fight[who], initiative) < now[0]
        deciding.emit(InitiativeSet(who, initiative.count, initiative.base, working, missed, action_id=action_id))

    def reorder(self, deciding: Deciding[F]) -> None:
        """Give the turn to whoever is first, without ending anyone's."""
        if (who := self.up_next(deciding.state)) and who != deciding.state.turn:
            deciding.emit(TurnBegan(who))

    def advance(self, deciding: Deciding[F], *, whole_round: bool = False, named: Id | None = None) -> None:
        if named is not None:
            raise Refusal("Initiative decides who is next here. Use `next` alone.")
        turn = deciding.state.turn
        if not whole_round and (who := self.up_next(deciding.state, turn)):
            deciding.emit(TurnBegan(who, turn))
        else:
            self.end_round(deciding)
