"""The JAGS round: its opening stages, initiative, and attacks that wait for their turn."""

from collections.abc import Iterator

from events.base import Id
from events.fight import INITIATIVE, Rolled
from events.jags import Declared, Lapsed, Launched, OwedRoll, ReaSpent, StageOpened, Withdrawn
from events.refusal import Refusal
from events.sheet import Tallies
from tracker.engine.decider import Play
from tracker.fight.pending import Pending
from tracker.fight.rounds import InitiativeReferee, Rank
from tracker.fight.state import Combatant, Initiative
from tracker.prose import when
from tracker.systems.jags import conditions, recurring, rolls, sheet
from tracker.systems.jags.dice import DICE
from tracker.systems.jags.sheet import CONDITIONS, Condition
from tracker.systems.jags.state import JagsFight


class JagsReferee(InitiativeReferee[JagsFight]):
    def rank(self, combatant: Combatant, initiative: Initiative) -> Rank:
        """The best margin acts first, then the higher number."""
        return -initiative.count, -initiative.base, combatant.id

    def can_act(self, fight: JagsFight, combatant: Combatant) -> bool:
        return combatant.standing and sheet.condition(combatant) != Condition.DAZED

    def out(self, fight: JagsFight, combatant: Combatant) -> str:
        condition = sheet.condition(combatant)
        return CONDITIONS[condition] if condition >= Condition.UNCONSCIOUS else ""

    def after_fight(self, tallies: Tallies) -> Tallies:
        return {key: value for key, value in tallies.items() if key != "condition" or value >= Condition.DYING}

    def owed(self, fight: JagsFight, who: Id | None = None) -> Iterator[Pending]:
        for debt in fight.debts:
            if who in (None, debt.who):
                yield self._pending(fight, debt)
        if fight.stage == "initiative":
            for each in self.unrolled(fight, who):
                yield Pending(INITIATIVE, each.id, INITIATIVE, dice=DICE)

    def _pending(self, fight: JagsFight, debt: OwedRoll) -> Pending:
        try:
            target = rolls.target(fight, debt)
            needs, working = (target.needs, target.working) if target else (None, "")
        except Refusal as missing:
            needs, working = None, str(missing)
        if debt.attack.resisted and debt.attack.resisted.name and needs is not None:
            working = f"{debt.attack.resisted.name}: {working}"
        own = debt.what in ("save", "recovery")
        return Pending(
            debt.what if own else "roll",
            debt.who,
            debt.what,
            dice=DICE,
            needs=needs,
            working=working,
            against=(debt.other,) if debt.other else (),
            tells_needs=own,
            thread=debt.thread,
            cause=debt.cause,
        )

    def answer(self, play: Play[JagsFight], owed: Pending, roll: Rolled) -> None:
        if owed.kind == INITIATIVE:
            stats = play.state[owed.who].stats
            number = stats.get("init", stats.get("rea", sheet.NORMAL))
            working = f"{number} − {roll.total}" + when(
                stats.keys().isdisjoint(("init", "rea")), "; no REA on the sheet"
            )
            self.set_initiative(play, owed.who, Initiative(number - roll.total, number), working, roll.thread)
        else:
            was = sheet.condition(play.state[owed.who])
            rolls.answer(play, play.state.debt(owed.thread), roll.total)
            if sheet.condition(play.state[owed.who]) != was:  # Their other rolls of this command may have lapsed.
                self._drop_debts(play, owed.who)

    def waive(self, play: Play[JagsFight], owed: Pending) -> None:
        """Nothing follows: the roll is simply not made."""

    def end_round(self, play: Play[JagsFight]) -> None:
        for held in list(play.state.held.values()) if play.state.round else ():
            play.emit(Withdrawn(held.who, "the round ended", thread=held.thread))
        recurring.open_round(play)

    def settle(self, play: Play[JagsFight]) -> None:
        fight = play.state
        for each in fight.combatants.values():
            held = fight.conditions.get(each.id)
            if sheet.condition(each) != (held.condition if held else Condition.NONE):
                conditions.impose(play, each.id, sheet.condition(each), "as the sheet says")
        recurring.end_fallen_sources(play)
        self._drop_debts(play)
        if fight.stage == "recovery" and not fight.debts:
            recurring.open_saves(play)
        if fight.stage == "saves" and not fight.debts:
            play.emit(StageOpened("initiative", owes=()))
        if fight.round and fight.stage == "initiative" and not fight.turn and not self.unrolled(fight):
            self.reorder(play)
        for declared in list(fight.held.values()):
            self._launch_if_due(play, declared)

    def _drop_debts(self, play: Play[JagsFight], who: Id | None = None) -> None:
        for debt in [debt for debt in play.state.debts if who in (None, debt.who)]:
            if reason := self._lapsed(play.state, debt):
                play.emit(Lapsed(debt.who, debt.what, reason, thread=debt.thread))

    def _lapsed(self, fight: JagsFight, debt: OwedRoll) -> str:
        roller = fight.combatants.get(debt.who)
        if roller is None or (debt.what in ("to-hit", "damage") and debt.other not in fight.combatants):
            return "someone left the fight"
        if debt.what == "save" and debt.attack.resisted and not recurring.must_save(roller, debt.attack.resisted):
            return roller.out or "immune"
        if debt.recurring and not fight.saves_begun:
            source = fight.sources.get(debt.cause)
            return "" if source and debt.who in source.targets else "the attack has stopped"
        if debt.what == "recovery" and sheet.condition(roller) != Condition.DAZED:
            return "no longer dazed"
        return roller.out if debt.what == "to-hit" or roller.out == "dead" else ""

    def _launch_if_due(self, play: Play[JagsFight], declared: Declared) -> None:
        fight, attack, thread = play.state, declared.attack, declared.thread
        actor = fight.combatants.get(declared.who)
        targets = tuple(who for who in declared.targets if who in fight.combatants)
        if actor is None or actor.out or not targets:
            play.emit(Withdrawn(declared.who, "someone is out of the fight", thread=thread))
        elif declared.who in fight.turn and not declared.now and conditions.rea_left(fight, declared.who) < attack.rea:
            play.emit(Withdrawn(declared.who, "too little REA", thread=thread))
        elif declared.now or declared.who in fight.turn:
            if attack.rea and not declared.now:
                play.emit(ReaSpent(declared.who, attack.rea, "the attack", thread=thread))
            reached = recurring.affected(play, targets, attack.resisted, thread) if attack.resisted else targets
            owes = rolls.opening_rolls(fight, declared, reached)
            play.emit(Launched(declared.who, reached, attack.skill is not None, owes, thread=thread))
            self._drop_debts(play)
