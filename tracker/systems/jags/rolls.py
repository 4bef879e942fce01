"""Each roll that can be owed: the number that it needs, and what its result does."""

from msgspec.structs import replace

from events.base import Id
from events.fight import EffectBegan
from events.jags import Declared, HitResolved, OwedRoll, RecoveryResolved, Resisted, SaveResolved, Target, WoundResolved
from tracker.engine.decider import Play
from tracker.prose import signed, when
from tracker.sheet.fields import needed
from tracker.systems.jags import blows, book, conditions, saves
from tracker.systems.jags.sheet import CONDITIONS, Condition
from tracker.systems.jags.state import JagsFight


def target(fight: JagsFight, debt: OwedRoll) -> Target | None:
    """A damage roll has no number to make."""
    roller = fight[debt.who]
    if debt.what == "save" and debt.attack.resisted:
        return saves.target_number(fight, roller, debt.attack.resisted)
    if debt.what == "to-hit":
        return blows.to_hit(fight[debt.other], debt.attack)
    if debt.what == "damage":
        return None
    con = needed(roller, "con", f"`skip` the {debt.what} roll")
    if debt.what == "wound":
        return Target(con, f"CON {con}, {debt.wound} wound")
    daze = fight.conditions.get(debt.who)  # Gone, in a replay, an event before the debt lapses.
    modifier = daze.modifier if daze else 0
    return Target(con + modifier, f"CON {con}{when(modifier, f' {signed(modifier)}')}", ("how a daze ends",))


def opening_rolls(fight: JagsFight, declared: Declared, targets: tuple[Id, ...]) -> tuple[OwedRoll, ...]:
    """An attack with a skill has to hit each target first. Otherwise each target saves."""
    attack, numbered = declared.attack, enumerate(targets, fight.new_thread)
    if attack.skill is not None:
        return tuple(OwedRoll("to-hit", declared.who, thread, declared.thread, who, attack) for thread, who in numbered)
    return tuple(OwedRoll("save", who, thread, declared.thread, declared.who, attack) for thread, who in numbered)


def _after_a_hit(fight: JagsFight, to_hit: OwedRoll, margin: int) -> OwedRoll:
    if to_hit.attack.resisted:
        return OwedRoll("save", to_hit.other, fight.new_thread, to_hit.cause, to_hit.who, to_hit.attack)
    return replace(to_hit, what="damage", margin=margin)


def answer(play: Play[JagsFight], debt: OwedRoll, roll: int) -> None:
    number = target(play.state, debt)
    if number is None:
        _damage(play, debt, roll)
        return
    margin = number.needs - roll
    if debt.what == "to-hit":
        owes = (_after_a_hit(play.state, debt, margin),) if margin >= 0 else ()
        play.emit(HitResolved(debt.who, debt.other, number, margin, hit=margin >= 0, owes=owes, thread=debt.thread))
    elif debt.what == "wound":
        _wound(play, debt, number, margin)
    elif debt.attack.resisted:
        _save(play, debt, debt.attack.resisted, number, margin)
    else:
        play.emit(RecoveryResolved(debt.who, number, margin, thread=debt.thread))
        if margin >= 0:
            conditions.impose(play, debt.who, Condition.NONE, "recovered", thread=debt.thread)


def _save(play: Play[JagsFight], debt: OwedRoll, attack: Resisted, number: Target, margin: int) -> None:
    level, effect = saves.level(play.state, attack, margin)
    if saves.band_is_ours(play.state, attack, margin):
        number = replace(number, rulings=(*number.rulings, "the margin bands"))
    play.emit(SaveResolved(debt.who, debt.other, number, margin, level, effect, thread=debt.thread))
    if condition := book.condition_of(effect):
        conditions.suffer(play, debt.who, condition[0], "from the save", condition[1], debt.thread)
    elif amount := book.damage_of(effect):
        conditions.hurt(play, debt.who, amount, debt.thread, debt.other)
    elif effect not in ("-", "0"):
        _begin_effect(play, debt, effect)


def _begin_effect(play: Play[JagsFight], debt: OwedRoll, name: str) -> None:
    play.emit(EffectBegan(debt.who, play.state[debt.who].effect_called(name), thread=debt.thread))


def _damage(play: Play[JagsFight], debt: OwedRoll, roll: int) -> None:
    attack, armour = debt.attack, play.state[debt.other].stats.get("armour", 0)
    dealt = blows.damage(attack.damage or 0, roll + debt.margin, penetrating=attack.penetrating)
    kind = "penetrating" if attack.penetrating else "impact"
    working = f"roll {roll} + margin {debt.margin} on base {attack.damage} {kind} gives {dealt}, − {armour} armour"
    conditions.hurt(play, debt.other, max(0, dealt - armour), debt.thread, debt.who, working, rolled=True)


def _wound(play: Play[JagsFight], debt: OwedRoll, number: Target, margin: int) -> None:
    effect = blows.wound_effect(debt.wound, margin)
    play.emit(WoundResolved(debt.who, debt.wound, number, margin, effect, thread=debt.thread))
    if effect == "internal damage":
        _begin_effect(play, debt, effect)
    if effect != "nothing":
        condition = Condition(CONDITIONS.index(effect)) if effect in CONDITIONS else Condition.UNCONSCIOUS
        conditions.suffer(play, debt.who, condition, "from the wound", 0, debt.thread)
