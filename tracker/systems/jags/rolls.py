"""Each roll that can be owed: the number that it needs, and what its result does."""

from msgspec.structs import replace

from events.base import Id
from events.fight import EffectBegan
from events.jags import Declared, HitResolved, OwedRoll, RecoveryResolved, Resisted, SaveResolved, Target, WoundResolved
from tracker.engine.decider import Deciding
from tracker.prose import signed, when
from tracker.sheet.fields import needed
from tracker.systems.jags import blows, conditions, saves, tables
from tracker.systems.jags.sheet import CONDITIONS, Condition
from tracker.systems.jags.state import JagsFight


def target(fight: JagsFight, owed_roll: OwedRoll) -> Target | None:
    """A damage roll has no number to make."""
    roller = fight[owed_roll.who]
    if owed_roll.what == "save" and owed_roll.attack.resisted:
        return saves.target_number(fight, roller, owed_roll.attack.resisted)
    if owed_roll.what == "to-hit":
        return blows.to_hit(fight[owed_roll.other], owed_roll.attack)
    if owed_roll.what == "damage":
        return None
    con = needed(roller, "con", f"`skip` the {owed_roll.what} roll")
    if owed_roll.what == "wound":
        return Target(con, f"CON {con}, {owed_roll.wound} wound")
    daze = fight.conditions.get(owed_roll.who)  # A replay can stop between its end and the roll's lapsing.
    modifier = daze.modifier if daze else 0
    return Target(con + modifier, f"CON {con}{when(modifier, f' {signed(modifier)}')}", ("how a daze ends",))


def opening_rolls(fight: JagsFight, declared: Declared, targets: tuple[Id, ...]) -> tuple[OwedRoll, ...]:
    """An attack with a skill has to hit each target first. Otherwise each target saves."""
    attack, numbered = declared.attack, enumerate(targets, fight.new_action_id)
    if attack.skill is not None:
        return tuple(
            OwedRoll("to-hit", declared.who, action_id, declared.action_id, who, attack) for action_id, who in numbered
        )
    return tuple(
        OwedRoll("save", who, action_id, declared.action_id, declared.who, attack) for action_id, who in numbered
    )


def _after_a_hit(fight: JagsFight, to_hit: OwedRoll, margin: int) -> OwedRoll:
    if to_hit.attack.resisted:
        return OwedRoll("save", to_hit.other, fight.new_action_id, to_hit.cause, to_hit.who, to_hit.attack)
    return replace(to_hit, what="damage", margin=margin)


def answer(deciding: Deciding[JagsFight], owed_roll: OwedRoll, roll: int) -> None:
    number = target(deciding.state, owed_roll)
    if number is None:
        _damage(deciding, owed_roll, roll)
        return
    margin = number.needs - roll
    if owed_roll.what == "to-hit":
        owes = (_after_a_hit(deciding.state, owed_roll, margin),) if margin >= 0 else ()
        deciding.emit(
            HitResolved(
                owed_roll.who,
                owed_roll.other,
                number,
                margin,
                hit=margin >= 0,
                owes=owes,
                action_id=owed_roll.action_id,
            )
        )
    elif owed_roll.what == "wound":
        _wound(deciding, owed_roll, number, margin)
    elif owed_roll.attack.resisted:
        _save(deciding, owed_roll, owed_roll.attack.resisted, number, margin)
    else:
        deciding.emit(RecoveryResolved(owed_roll.who, number, margin, action_id=owed_roll.action_id))
        if margin >= 0:
            conditions.impose(deciding, owed_roll.who, Condition.NONE, "recovered", action_id=owed_roll.action_id)


def _save(deciding: Deciding[JagsFight], owed_roll: OwedRoll, attack: Resisted, number: Target, margin: int) -> None:
    level, effect = saves.level(deciding.state, attack, margin)
    if saves.band_is_ours(deciding.state, attack, margin):
        number = replace(number, rulings=(*number.rulings, "the margin bands"))
    deciding.emit(
        SaveResolved(owed_roll.who, owed_roll.other, number, margin, level, effect, action_id=owed_roll.action_id)
    )
    if condition := tables.condition_of(effect):
        conditions.suffer(deciding, owed_roll.who, condition[0], "from the save", condition[1], owed_roll.action_id)
    elif amount := tables.damage_of(effect):
        conditions.hurt(deciding, owed_roll.who, amount, owed_roll.action_id, owed_roll.other)
    elif effect not in ("-", "0"):
        _begin_effect(deciding, owed_roll, effect)


def _begin_effect(deciding: Deciding[JagsFight], owed_roll: OwedRoll, name: str) -> None:
    deciding.emit(
        EffectBegan(owed_roll.who, deciding.state[owed_roll.who].effect_called(name), action_id=owed_roll.action_id)
    )


def _damage(deciding: Deciding[JagsFight], owed_roll: OwedRoll, roll: int) -> None:
    attack, armour = owed_roll.attack, deciding.state[owed_roll.other].stats.get("armour", 0)
    dealt = blows.damage(attack.damage or 0, roll + owed_roll.margin, penetrating=attack.penetrating)
    kind = "penetrating" if attack.penetrating else "impact"
    working = f"roll {roll} + margin {owed_roll.margin} on base {attack.damage} {kind} gives {dealt}, − {armour} armour"
    conditions.hurt(
        deciding, owed_roll.other, max(0, dealt - armour), owed_roll.action_id, owed_roll.who, working, rolled=True
    )


def _wound(deciding: Deciding[JagsFight], owed_roll: OwedRoll, number: Target, margin: int) -> None:
    effect = blows.wound_effect(owed_roll.wound, margin)
    deciding.emit(WoundResolved(owed_roll.who, owed_roll.wound, number, margin, effect, action_id=owed_roll.action_id))
    if effect == "internal damage":
        _begin_effect(deciding, owed_roll, effect)
    if effect != "nothing":
        condition = Condition(CONDITIONS.index(effect)) if effect in CONDITIONS else Condition.UNCONSCIOUS
        conditions.suffer(deciding, owed_roll.who, condition, "from the wound", 0, owed_roll.action_id)
