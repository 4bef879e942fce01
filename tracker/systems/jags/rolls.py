"""Each roll that can be owed: the number that it needs, and what its result does."""

from msgspec.structs import replace

from events import jags as events
from events.base import Id
from events.jags import Attack, Damaged, Declared, OwedRoll, Resisted, Target
from tracker.engine.decider import Deciding
from tracker.prose import signed, when
from tracker.sheet.fields import needed
from tracker.systems.jags import blows, conditions, entries, recurring, saves, tables, words
from tracker.systems.jags.entries import Entry
from tracker.systems.jags.sheet import Condition
from tracker.systems.jags.state import JagsFight


def target(fight: JagsFight, owed_roll: OwedRoll) -> Target | None:
    """A damage roll has no number to make."""
    roller = fight[owed_roll.who]
    if owed_roll.target or owed_roll.what == "damage":
        return owed_roll.target
    if owed_roll.what == "save" and owed_roll.attack.resisted:
        return saves.target_number(fight, roller, owed_roll.attack.resisted)
    if owed_roll.what == "armour save":
        return saves.armour_save(fight, roller, owed_roll.attack.damage or 0)
    if owed_roll.what == "to-hit":
        return blows.to_hit(fight[owed_roll.other], owed_roll.attack)
    if owed_roll.what == "wound":
        con = needed(roller, "con", "`skip` the wound roll")
        return Target(con, f"CON {con}, {owed_roll.wound} wound")
    daze = fight.conditions.get(owed_roll.who)  # A replay can stop between its end and the roll's lapsing.
    key, modifier = "wil" if daze and daze.psionic else "con", daze.modifier if daze else 0
    stat = needed(roller, key, "`skip` the recovery roll")
    return Target(
        stat + modifier, f"{key.upper()} {stat}{when(modifier, f' {signed(modifier)}')}", ("how a daze ends",)
    )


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


def answer(deciding: Deciding[JagsFight], owed_roll: OwedRoll, roll: int) -> None:
    number = target(deciding.state, owed_roll)
    if number is None:
        _damage(deciding, owed_roll, roll)
        return
    who, other, action_id, margin = owed_roll.who, owed_roll.other, owed_roll.action_id, number.needs - roll
    match owed_roll.what:
        case "to-hit":
            owes = _after_a_hit(deciding.state, owed_roll, margin) if margin >= 0 else ()
            weapon = owed_roll.attack.weapon
            deciding.emit(
                events.HitResolved(who, other, number, margin, margin >= 0, owes, weapon, action_id=action_id)
            )
        case "block" | "dodge" as how:
            deciding.emit(events.ReactionResolved(who, other, how, number, margin, action_id=action_id))
        case "armour save":
            deciding.emit(events.ArmourResolved(who, other, number, margin, action_id=action_id))
        case "check":
            deciding.emit(events.CheckResolved(who, number, margin, action_id=action_id))
        case "wound":
            _wound(deciding, owed_roll, number, margin)
        case "save" if owed_roll.attack.resisted:
            _save(deciding, owed_roll, owed_roll.attack.resisted, number, margin)
        case "recovery":
            deciding.emit(events.RecoveryResolved(who, number, margin, action_id=action_id))
            if margin >= 0:
                conditions.impose(deciding, who, Condition.NONE, "recovered", action_id)


def _after_a_hit(fight: JagsFight, to_hit: OwedRoll, margin: int) -> tuple[OwedRoll, ...]:
    attacker, victim, attack = to_hit.who, to_hit.other, to_hit.attack
    if attack.resisted:
        return (OwedRoll("save", victim, fight.new_action_id, to_hit.cause, attacker, attack, margin),)
    damage = replace(to_hit, what="damage", margin=margin)
    if blows.calls_for_an_armour_save(fight[victim], attack, margin, tables.blows(fight)):
        return OwedRoll("armour save", victim, fight.new_action_id, to_hit.action_id, attacker, attack), damage
    return (damage,)


def _save(deciding: Deciding[JagsFight], owed_roll: OwedRoll, attack: Resisted, number: Target, margin: int) -> None:
    who, source, action_id = owed_roll.who, owed_roll.other, owed_roll.action_id
    level, effect = saves.level(deciding.state, attack, margin)
    if saves.band_is_ours(deciding.state, attack, margin):
        number = replace(number, rulings=(*number.rulings, "the margin bands"))
    deciding.emit(events.SaveResolved(who, source, number, margin, level, effect, action_id=action_id))
    entry = entries.read(effect)
    if entry.damage:
        conditions.hurt(deciding, Damaged(who, entry.damage, 0, by=source, action_id=action_id))
    conditions.suffer(deciding, who, entry, "from the save", action_id, psionic=attack.psionic)
    if effect in attack.effects:
        words.replace_milder(deciding, who, attack.effects, effect, action_id)


def _damage(deciding: Deciding[JagsFight], owed_roll: OwedRoll, roll: int) -> None:
    fight, attack, action_id = deciding.state, owed_roll.attack, owed_roll.action_id
    victim = fight[owed_roll.other]
    blow = blows.blow(victim, attack, roll + owed_roll.margin, failed_armour_save=action_id in fight.pierced)
    column = "penetrating" if blow.penetrates else f"impact{when(attack.penetrating, ' (turned by the armour)')}"
    working = (
        f"roll {roll} + margin {owed_roll.margin}{blows.as_modified(attack.damage_modifier)} "
        f"on base {attack.damage} {column} gives {blow.dealt}, − {victim.stats.get('armour', 0)} armour"
    )
    damaged = Damaged(victim.id, blow.through, 0, by=owed_roll.who, working=working, rolled=True, action_id=action_id)
    conditions.hurt(deciding, replace(damaged, weapon=attack.weapon))
    if attack.carries:
        _deliver(deciding, owed_roll, attack.carries, blow.stops(attack.carries))


def _deliver(deciding: Deciding[JagsFight], blow: OwedRoll, carried: Resisted, stopped_by: str) -> None:
    victim = blow.other
    if stopped_by or recurring.affected(deciding, (victim,), carried, blow.action_id):
        save = OwedRoll(
            "save", victim, deciding.state.new_action_id, blow.action_id, blow.who, Attack(resisted=carried)
        )
        owes = () if stopped_by else (save,)
        deciding.emit(events.Delivered(victim, blow.who, carried.name, owes, stopped_by, action_id=blow.action_id))


def _wound(deciding: Deciding[JagsFight], owed_roll: OwedRoll, number: Target, margin: int) -> None:
    who, action_id, effect = owed_roll.who, owed_roll.action_id, blows.wound_effect(owed_roll.wound, margin)
    deciding.emit(events.WoundResolved(who, owed_roll.wound, number, margin, effect, action_id=action_id))
    if effect == blows.INTERNAL_DAMAGE:
        words.put(deciding, who, Entry(words=(effect,)), action_id)
    conditions.suffer(deciding, who, Entry(blows.condition_from(effect)), "from the wound", action_id)
