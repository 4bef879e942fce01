"""What an effect die does when it lands."""

from events.base import Id
from events.heroic import Intent, Rated, Rating, Shrugged
from events.names import same_name
from tracker.engine.decider import Deciding
from tracker.fight.state import Combatant
from tracker.fight.system import emit_knockouts
from tracker.systems.heroic import dice, sheet
from tracker.systems.heroic.dice import OUT
from tracker.systems.heroic.state import HeroicFight

FIRST_TRAUMA = 6


def out(fight: HeroicFight, combatant: Combatant) -> str:
    if combatant.stats.get("mob") == 0:
        return "beaten"
    for kind in sheet.STRESSES:
        if sheet.rated(combatant, f"{kind}-trauma") == OUT:
            return "lost to trauma"
        if sheet.rated(combatant, kind) == OUT:
            return "stressed out"
    return "taken out" if OUT in fight.complications.get(combatant.id, {}).values() else ""


def land(
    deciding: Deciding[HeroicFight], target: Id, intent: Intent, effect: int, by: Id | None, action_id: int = 0
) -> None:
    fight = deciding.state
    victim = fight[target]

    def rate(kind: Rating, name: str, old: int, new: int) -> None:
        deciding.emit(Rated(target, kind, name, old, new, effect, by, action_id=action_id))

    if intent.aim == "recovery":
        stress = sheet.rated(victim, intent.name)
        rate("stress", intent.name, stress, 0 if effect >= stress else dice.stepped(stress, -1))
    elif victim.out:
        deciding.emit(Shrugged(target, by or 0, effect, "already out", action_id=action_id))
    elif intent.aim != "stress":
        ratings = fight.ratings(intent.aim, target)
        name = same_name(intent.name, ratings) or intent.name
        old = ratings.get(name, 0)
        rate(intent.aim, name, old, min(dice.climbed(old, effect), dice.SIZES[-1] if intent.aim == "asset" else OUT))
    elif "mob" not in victim.stats:
        stress = sheet.rated(victim, intent.name)
        rate("stress", intent.name, stress, new := dice.climbed(stress, effect))
        if new == OUT:
            trauma = sheet.rated(victim, key := f"{intent.name}-trauma")
            rate("trauma", key, trauma, dice.climbed(trauma, FIRST_TRAUMA))
    elif effect > sheet.mob_die(victim):
        rate("mob", "mob", victim.stats["mob"], victim.stats["mob"] - 1)
    else:
        deciding.emit(Shrugged(target, by or 0, effect, "not larger than the mob's die", action_id=action_id))
    emit_knockouts(deciding, target)
