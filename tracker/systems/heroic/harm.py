"""What an effect die does when it lands."""

from events.base import Id
from events.heroic import Intent, Rated, Rating, Shrugged
from events.names import same_name
from tracker.engine.decider import Deciding
from tracker.fight.state import Combatant
from tracker.fight.system import emit_knockouts
from tracker.systems.heroic import dice, plot_points, sheet
from tracker.systems.heroic.dice import OUT
from tracker.systems.heroic.state import HeroicFight, is_healing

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


def ailment(fight: HeroicFight, who: Id, intent: Intent) -> int:
    """The die of the stress or complication that a post means to get rid of, or 0."""
    if intent.aim == "relief":
        return fight.complications.get(who, {}).get(intent.name, 0)
    return sheet.rated(fight.sheet(who), intent.name) if intent.aim == "recovery" else 0


def is_as_the_blows_left_it(fight: HeroicFight, who: Id) -> bool:
    """Nothing else has changed what has just landed on them, so that it can be taken back."""
    victim = fight[who]
    ratings = {key: sheet.rated(victim, key) for kind in sheet.STRESSES for key in (kind, f"{kind}-trauma")}
    ratings |= {"mob": victim.stats.get("mob", 0)} | fight.ratings("complication", who)
    for blow in reversed(fight.landed.get(who, ())):
        if ratings.get(blow.name) != blow.new:
            return False
        ratings[blow.name] = blow.old
    return True


def land(
    deciding: Deciding[HeroicFight], target: Id, intent: Intent, effect: int, by: Id | None, action_id: int = 0
) -> None:
    fight = deciding.state
    victim = fight[target]

    def rate(kind: Rating, name: str, old: int, new: int) -> None:
        deciding.emit(Rated(target, kind, name, old, new, effect, by, action_id=action_id))

    if intent.aim == "test":
        return
    if intent.aim == "doom":
        gained = [min(effect, dice.SIZES[-1])][: dice.LARGEST_POOL - len(fight.doom)]
        plot_points.change_doom(deciding, "a villain's action", gained=gained, who=target, action_id=action_id)
    elif is_healing(intent):
        old = ailment(fight, target, intent)
        if old or intent.aim == "recovery":
            kind: Rating = "stress" if intent.aim == "recovery" else "complication"
            rate(kind, intent.name, old, 0 if effect >= old else dice.stepped(old, -1))
    elif victim.out:
        deciding.emit(Shrugged(target, by or 0, effect, "already out", intent, action_id=action_id))
    elif intent.aim == "asset" or intent.aim == "complication":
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
