"""What every attack's declaration shares, and the verbs for the other uses of a turn."""

from itertools import chain
from typing import Annotated

from events.base import Event, Id
from events.jags import Attack, Declared, Held, OwedRoll, ReaSpent, RollCalledFor, Target, Withdrawn
from events.refusal import Refusal
from tracker import text
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.params import FirstActor, Group
from tracker.fight.parse_context import ParseContext
from tracker.fight.verbs.holding import HoldUntil
from tracker.language.params import Choice, Flag, Number
from tracker.language.words import Word
from tracker.sheet.fields import needed
from tracker.systems.jags import blows, conditions, sheet, tables
from tracker.systems.jags.state import JagsFight

MEDIUM, LONG = 5, 8
"""The REA of those actions."""
_LENGTHS = ("short", "medium", "long")
Targets = Annotated[tuple[Id, ...], Group("whom")]
Now = Annotated[bool, Flag("take it at once, and leave the turn order and REA alone")]
Ranged = Annotated[bool, Flag("at range, where the target's AGI counts half")]
Rea = Annotated[int, Number("its cost in REA; by default a Medium action's 5", most=1000)]
Modifier = Annotated[int, Number("added to the number to roll against", -1000, 1000)]
Ap = Annotated[int | None, Number("its AP cost, by which `odds` divides")]


def declare(deciding: Deciding[JagsFight], who: Id, targets: tuple[Id, ...], attack: Attack, *, now: bool) -> None:
    fight = deciding.state
    actor = fight[who] if now and not fight[who].helpless else fight.able_to_act(who)
    targets = tuple(fight[target].id for target in targets)
    if actor.out or (not now and (who in fight.done or not conditions.can_act(actor))):
        raise Refusal(f"{actor.name} has no turn left this round. Add `now` to allow it anyway.")
    promised = sum(held.attack.rea for held in fight.held.values() if held.who == who)
    if not now and (left := conditions.rea_left(fight, who) - promised) < attack.rea:
        raise Refusal(
            f"{actor.name} has {max(0, left)} REA left, and this takes {attack.rea}. Use `next`, or add `now`."
        )
    deciding.emit(Declared(who, targets, attack, now, action_id=fight.new_action_id))


def _spend(deciding: Deciding[JagsFight], who: Id, cost: int, on: str, action_id: int = 0) -> None:
    fight, actor = deciding.state, deciding.state.able_to_act(who)
    left = conditions.rea_left(fight, who) if fight.round and conditions.can_act(actor) else 0
    if left < cost:
        raise Refusal(f"{actor.name} has {left} REA left this round, and that takes {cost}.")
    deciding.emit(ReaSpent(who, cost, on, action_id=action_id))


class Length(Choice):
    def read(self, word: Word, label: str, context: ParseContext) -> object:
        if word.text[:1].isalpha():
            return super().read(word, label, context)
        return str(text.number(word.text, "REA", 1, 1000))


class Act(ForEach, frozen=True, tag="act"):
    """Spend REA on some other action: Short 3, Medium 5, Long 8, or any number."""

    example = "act Ada short"
    who: Annotated[tuple[Id, ...], FirstActor("who acts")]
    length: Annotated[str, Length("short, medium, long, or its REA", _LENGTHS, placed=True)]

    def decide_for(self, deciding: Deciding[JagsFight], who: Id) -> None:
        costs = dict(zip(_LENGTHS, (tables.blows(deciding.state).short_action, MEDIUM, LONG), strict=True))
        if self.length in costs:
            _spend(deciding, who, costs[self.length], f"a {self.length.title()} action")
        else:
            _spend(deciding, who, int(self.length), "an action")


class Check(ForEach, frozen=True, tag="check"):
    """Call for a plain roll, against a stat or a stated number. It takes no turn."""

    example = "check Ada con mod=-2"
    who: Annotated[tuple[Id, ...], FirstActor("who rolls")]
    stat: Annotated[str, Flag("the stat to roll against", tuple(chain(*sheet.STAT_ROWS)))] = ""
    skill: Annotated[int | None, Number("or the number", most=1000)] = None
    mod: Modifier = 0
    rea: Annotated[int, Number("any cost in REA", most=1000)] = 0
    now: Annotated[bool, Flag("it costs no REA, whatever rea= says")] = False

    def decide_for(self, deciding: Deciding[JagsFight], who: Id) -> None:
        fight = deciding.state
        if bool(self.stat) == (self.skill is not None):
            raise Refusal("A check is against a stat or a number. Like this: `check Ada con`, or `check Ada skill=12`.")
        number = needed(fight[who], self.stat, "state skill=N") if self.skill is None else self.skill
        working = f"{self.stat.upper() or 'skill'} {number}{blows.as_modified(self.mod)}"
        owed = OwedRoll("check", who, fight.new_action_id, target=Target(number + self.mod, working))
        deciding.emit(RollCalledFor(who, owed, action_id=owed.action_id))
        if self.rea and not self.now:
            _spend(deciding, who, self.rea, "the check", owed.action_id)


class Hold(HoldUntil, frozen=True, tag="hold"):
    """Hold what is left of a turn until a later count of this round."""

    example = "hold Ada -2"
    key = "t"

    def has_a_turn_to_hold(self, fight: JagsFight, who: Id) -> bool:
        return who not in fight.done and conditions.can_act(fight[who]) and bool(conditions.rea_left(fight, who))

    def held(self, who: Id) -> Event:
        return Held(who, self.count)


class Withdraw(ForEach, frozen=True, tag="withdraw"):
    """Take back the last declared attack, before its dice. Its REA is returned."""

    example = "withdraw Ada"
    key = "w"
    who: Annotated[tuple[Id, ...], FirstActor("whose attack")]

    def decide_for(self, deciding: Deciding[JagsFight], who: Id) -> None:
        fight = deciding.state
        waiting = [action_id for action_id, each in (fight.launched | fight.held).items() if each.who == who]
        if not waiting:
            raise Refusal(f"{fight[who].name} has no declared attack that is still waiting for its dice.")
        launched = fight.launched.get(max(waiting))
        paid = launched.attack.rea if launched and not launched.now else 0
        deciding.emit(Withdrawn(who, "withdrawn", paid, action_id=max(waiting)))
