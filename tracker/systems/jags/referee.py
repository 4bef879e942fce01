"""The JAGS round: its opening stages, initiative, and attacks that wait for their turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.base import Id
from events.fight import INITIATIVE, Rolled
from events.jags import Declared, Lapsed, Launched, OwedRoll, ReaSpent, StageOpened, Withdrawn
from events.refusal import Refusal
from events.sheet import Tallies
from tracker.engine.decider import Deciding
from tracker.fight.pending import Pending
from tracker.fight.rounds import InitiativeReferee
from tracker.fight.state import Combatant, Initiative
from tracker.fight.system import shaken_in_order
from tracker.prose import when
from tracker.systems.jags import conditions, reactions, recurring, rolls, sheet, words
from tracker.systems.jags.dice import DICE
from tracker.systems.jags.sheet import CONDITIONS, Condition
from tracker.systems.jags.state import REACTIONS, JagsFight

_KINDS = {"save": "save", "armour save": "save", "recovery": "recovery"}
"""Any other is just a roll."""


class JagsReferee(InitiativeReferee[JagsFight]):
    def initiative_from(self, deciding: Deciding[JagsFight], combatant: Combatant, roll: int) -> tuple[Initiative, str]:
        """The best margin acts first, then the higher number."""
        stats = combatant.stats
        number = stats.get("init", stats.get("rea", sheet.NORMAL))
        missing = when(stats.keys().isdisjoint(("init", "rea")), "; no REA on the sheet")
        return Initiative(number - roll, number), f"{number} − {roll}{missing}"

    def has_used_turn(self, fight: JagsFight, who: Id) -> bool:
        return bool(fight.rea_on_actions.get(who))

    def can_act(self, fight: JagsFight, combatant: Combatant) -> bool:
        return conditions.can_act(combatant)

    def out(self, fight: JagsFight, combatant: Combatant) -> str:
        condition = sheet.condition(combatant)
        if condition >= Condition.UNCONSCIOUS:
            return CONDITIONS[condition]
        return when(sheet.has_lost_all_adp(combatant), "down")

    def see_off(self, deciding: Deciding[JagsFight], combatant: Combatant) -> None:
        if combatant.character:
            words.keep(deciding, combatant)

    def offers(self, fight: JagsFight) -> list[Pending]:
        return reactions.offers(fight)

    def after_fight(self, tallies: Tallies) -> Tallies:
        return {key: value for key, value in tallies.items() if key != "condition" or value >= Condition.DYING}

    def owed(self, fight: JagsFight, who: Id | None = None) -> Iterator[Pending]:
        for roll in fight.due_rolls(who):
            kind = _KINDS.get(roll.what, "roll")
            yield Pending(kind, roll.who, roll.what, dice=DICE, action_id=roll.action_id, cause=roll.cause)
        if fight.stage == "initiative":
            for each in self.unrolled(fight, who):
                yield Pending(INITIATIVE, each.id, INITIATIVE, dice=DICE)

    def with_numbers(self, fight: JagsFight, owed: list[Pending]) -> list[Pending]:
        by_id = {roll.action_id: roll for roll in fight.owed_rolls}
        return [_with_number(fight, each, by_id[each.action_id]) if each.action_id else each for each in owed]

    def answer(self, deciding: Deciding[JagsFight], owed: Pending, roll: Rolled) -> None:
        if owed.kind == INITIATIVE:
            self.set_initiative(deciding, owed.who, roll)
        else:
            was = sheet.condition(deciding.state[owed.who])
            rolls.answer(deciding, deciding.state.owed_roll(owed.action_id), roll.total)
            if sheet.condition(deciding.state[owed.who]) != was:  # Their other rolls of this command may have lapsed.
                self._drop_lapsed_rolls(deciding, owed.who)

    def waive(self, deciding: Deciding[JagsFight], owed: Pending) -> None:
        """Nothing follows: the roll is simply not made."""

    def end_round(self, deciding: Deciding[JagsFight]) -> None:
        for held in list(deciding.state.held.values()) if deciding.state.round else ():
            deciding.emit(Withdrawn(held.who, "the round ended", action_id=held.action_id))
        recurring.open_round(deciding)

    def settle(self, deciding: Deciding[JagsFight]) -> None:
        fight = deciding.state
        for each in shaken_in_order(deciding):
            held = fight.conditions.get(each.id)
            if sheet.condition(each) != (held.condition if held else Condition.NONE):
                conditions.impose(deciding, each.id, sheet.condition(each), "as the sheet says")
            words.take_up_lasting(deciding, each)
        recurring.end_fallen_sources(deciding)
        self._drop_lapsed_rolls(deciding)
        if fight.stage == "recovery" and not fight.owed_rolls:
            recurring.open_saves(deciding)
        if fight.stage == "saves" and not fight.owed_rolls:
            deciding.emit(StageOpened("initiative", owes=()))
        if fight.round and fight.stage == "initiative" and not fight.turn and not self.unrolled(fight):
            self.reorder(deciding)
        for declared in list(fight.held.values()):
            self._launch_if_due(deciding, declared)

    def _drop_lapsed_rolls(self, deciding: Deciding[JagsFight], who: Id | None = None) -> None:
        if not deciding.state.owed_rolls:
            return
        theirs = [owed_roll for owed_roll in deciding.state.owed_rolls if who in (None, owed_roll.who)]
        for owed_roll in sorted(theirs, key=lambda roll: roll.what == "armour save"):  # That lapses with its blow.
            if reason := self._lapsed(deciding.state, owed_roll):
                deciding.emit(Lapsed(owed_roll.who, owed_roll.what, reason, action_id=owed_roll.action_id))

    def _lapsed(self, fight: JagsFight, owed_roll: OwedRoll) -> str:
        roller = fight.combatants.get(owed_roll.who)
        if roller is None or (owed_roll.what in ("to-hit", "damage") and owed_roll.other not in fight.combatants):
            return "someone left the fight"
        if owed_roll.what in (*REACTIONS, "armour save"):
            is_open = any(hit.action_id == owed_roll.cause for hit in fight.owed_rolls)
            return when(owed_roll.what in REACTIONS, roller.out) if is_open else "the attack is over"
        resisted = owed_roll.attack.resisted
        if owed_roll.what == "save" and resisted and not recurring.must_save(roller, resisted, roller.out):
            return roller.out or "immune"
        if owed_roll.recurring and not fight.saves_begun:
            source = fight.sources.get(owed_roll.cause)
            return "" if source and owed_roll.who in source.targets else "the attack has stopped"
        if owed_roll.what == "recovery" and sheet.condition(roller) != Condition.DAZED:
            return "no longer dazed"
        return roller.out if owed_roll.what == "to-hit" or roller.out == "dead" else ""

    def _launch_if_due(self, deciding: Deciding[JagsFight], declared: Declared) -> None:
        fight, attack, action_id = deciding.state, declared.attack, declared.action_id
        actor = fight.combatants.get(declared.who)
        targets = tuple(who for who in declared.targets if who in fight.combatants)
        if actor is None or actor.out or not targets or (actor.helpless and (declared.now or not actor.takes_turns)):
            deciding.emit(Withdrawn(declared.who, "someone is out of the fight", action_id=action_id))
        elif not declared.now and _has_an_attack_open(fight, declared.who):
            return
        elif declared.who in fight.turn and not declared.now and conditions.rea_left(fight, declared.who) < attack.rea:
            deciding.emit(Withdrawn(declared.who, "too little REA", action_id=action_id))
        elif declared.now or declared.who in fight.turn:
            if attack.rea and not declared.now:
                deciding.emit(ReaSpent(declared.who, attack.rea, "the attack", action_id=action_id))
            reached = recurring.affected(deciding, targets, attack.resisted, action_id) if attack.resisted else targets
            owes = rolls.opening_rolls(fight, declared, reached)
            deciding.emit(Launched(declared.who, reached, attack.skill is not None, owes, action_id=action_id))
            self._drop_lapsed_rolls(deciding)


def _with_number(fight: JagsFight, owed: Pending, owed_roll: OwedRoll) -> Pending:
    try:
        target = rolls.target(fight, owed_roll)
        needs, working = (target.needs, target.working) if target else (None, "")
    except Refusal as missing:
        needs, working = None, str(missing)
    if owed_roll.attack.resisted and owed_roll.attack.resisted.name and needs is not None:
        working = f"{owed_roll.attack.resisted.name}: {working}"
    against = (owed_roll.other,) if owed_roll.other else ()
    return replace(owed, needs=needs, working=working, against=against, tells_needs=owed.what in ("save", "recovery"))


def _has_an_attack_open(fight: JagsFight, who: Id) -> bool:
    """A wound does not say whose blow it came from, so any holds up the next."""
    return any(roll.what == "wound" or who in (roll.who, roll.other) for roll in fight.owed_rolls)
