"""What can go into a pool: a sheet's traits, what the fight has left lying about, and someone's usual dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from events.base import Id
from events.names import name_key
from events.sheet import Ability
from tracker.systems.heroic import abilities, dice, notation, sheet
from tracker.systems.heroic.abilities import AFFILIATION, DISTINCTION, new_trait, standard_group
from tracker.systems.heroic.state import DOOM, HeroicFight

ASSET, STRESS, COMPLICATION = "asset", "stress", "complication"
"""The groups of traits that are on no sheet."""
FULL_POOL = 4
"""Traits: an Affiliation, a Distinction, a power and a Specialty."""


def is_a_power(trait: Ability) -> bool:
    return not standard_group(trait.group) and trait.group not in (ASSET, STRESS, COMPLICATION)


_TRAUMAS = tuple(f"{kind}-trauma" for kind in sheet.STRESSES)


def weaknesses(fight: HeroicFight, foe: Id) -> Iterator[Ability]:
    """Their stress, trauma and complications, as these stood when the round began."""
    opening, combatant = fight.opening.get(foe, {}), fight[foe]
    for key in (*sheet.STRESSES, *_TRAUMAS):
        if key in opening or key in combatant.stats:
            yield new_trait(key, (opening.get(key, sheet.rated(combatant, key)),), STRESS)
    for name, size in fight.complications.get(foe, {}).items():
        yield new_trait(name, (opening.get(name, size),), COMPLICATION)


def worst_weakness(fight: HeroicFight, foes: Sequence[Id]) -> Ability | None:
    """The largest stress or complication."""
    found = (each for foe in foes for each in weaknesses(fight, foe) if not each.name.endswith("-trauma"))
    return max((each for each in found if each.dice[0] in dice.SIZES), key=lambda each: each.dice, default=None)


def _mob_dice(fight: HeroicFight, who: Id) -> list[Ability]:
    count = fight.sheet(who).stats.get("mob", 0)
    return [new_trait("Team", (sheet.mob_die(fight[who]),) * count, AFFILIATION)] if count else []


def own_traits(fight: HeroicFight, who: Id) -> list[Ability]:
    return [each for each in fight.sheet(who).abilities_of(abilities.KIND) if each.dice]


def offered(fight: HeroicFight, who: Id, foes: Sequence[Id]) -> dict[str, Ability]:
    """Their traits and assets, the scene's Distinctions, and their foes' weaknesses.

    A name that is in two groups has its group added.
    """
    traits = [
        *_mob_dice(fight, who),
        *own_traits(fight, who),
        *(new_trait(name, (8,), DISTINCTION) for name in fight.scene),
    ]
    traits += [new_trait(name, (size,), ASSET) for name, size in fight.assets.get(who, {}).items()]
    # Of several foes' stress of one kind, the largest comes last and so is kept.
    traits += sorted((each for foe in foes for each in weaknesses(fight, foe)), key=lambda each: each.dice)
    usable = {(trait.name, trait.group): trait for trait in traits if trait.dice[0] in dice.SIZES}
    uses = Counter(name for name, _ in usable)
    return {
        f"{name} ({group or 'no group'})" if uses[name] > 1 else name: trait for (name, group), trait in usable.items()
    }


def from_the_datafile(fight: HeroicFight, who: Id) -> list[Ability]:
    """The Affiliation that fits their side, and their largest trait of each other group."""
    combatant = fight[who]
    working = (each for each in own_traits(fight, who) if not combatant.is_shut_down(each.name, each.group))
    side = combatant.side_key
    allies = (each for each in fight.combatants.values() if each.standing and each.side_key == side)
    fitting = abilities.AFFILIATIONS[max(len(list(islice(allies, 3))), 1) - 1]
    chosen = _mob_dice(fight, who)
    for group, traits in abilities.by_group(working).items():
        if not ("mob" in combatant.stats and standard_group(group) == AFFILIATION):
            chosen.append(max(traits, key=lambda each: (name_key(each.name) == fitting, each.dice)))
    return chosen


def stated_usual(fight: HeroicFight, who: Id) -> list[int]:
    """The sheet's pool, to which a mob adds its Team dice, or else the last that they rolled."""
    if who == DOOM:
        return list(fight.doom)
    combatant = fight[who]
    if "pool" in combatant.texts:
        return [
            *(size for each in _mob_dice(fight, who) for size in each.dice),
            *notation.pool(combatant.texts["pool"]),
        ]
    last = fight.usual.get(who)
    if not last or "mob" in combatant.stats:
        return []
    own = last.pool if last.own_dice is None else last.own_dice
    return [] if (combatant.shut_down or len(own) < 2) and own_traits(fight, who) else list(own)


def usual(fight: HeroicFight, who: Id) -> list[int]:
    if who == DOOM:
        return list(fight.doom)
    return stated_usual(fight, who) or [size for trait in from_the_datafile(fight, who) for size in trait.dice]
