"""Builds a pool from a sheet's traits, and from what the fight has left lying about."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from events.base import Id
from events.names import name_key, same_name
from events.refusal import Refusal
from events.sheet import Ability
from tracker.language.matching import choose
from tracker.systems.heroic import abilities, dice, notation, sheet
from tracker.systems.heroic.abilities import new_trait
from tracker.systems.heroic.state import DOOM, HeroicFight


@dataclass
class BuiltPool:
    dice: list[int] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    costs: list[str] = field(default_factory=list)
    """What each Plot Point goes on."""
    earnings: list[str] = field(default_factory=list)

    def add(self, name: str, sizes: Sequence[int]) -> None:
        self.dice += sizes
        self.traits.append(f"{name} {dice.grouped(sizes)}")

    def buy(self, cost: str, name: str, sizes: Sequence[int]) -> None:
        """With a total that was rolled elsewhere there is no pool to add to, but it still costs."""
        self.costs.append(cost)
        if self.dice:
            self.add(name, sizes)


def _weaknesses(fight: HeroicFight, foe: Id) -> Iterator[Ability]:
    """Their stress, trauma and complications, as these stood when the round began."""
    opening = fight.opening.get(foe, {})
    for key in (*sheet.STRESSES, *(f"{kind}-trauma" for kind in sheet.STRESSES)):
        yield new_trait(key, (opening.get(key, sheet.rated(fight[foe], key)),), "stress")
    for name, size in fight.complications.get(foe, {}).items():
        yield new_trait(name, (opening.get(name, size),), "complication")


def offered(fight: HeroicFight, who: Id, foes: Sequence[Id]) -> dict[str, Ability]:
    """Their traits and assets, and their foes' weaknesses. A name that is in two groups has its group added."""
    traits = fight.sheet(who).abilities_of(abilities.KIND)
    traits += [new_trait(name, (size,), "asset") for name, size in fight.assets.get(who, {}).items()]
    for foe in foes:
        traits += _weaknesses(fight, foe)
    usable = {(trait.name, trait.group): trait for trait in traits if trait.dice[0] in dice.SIZES}
    uses = Counter(name for name, _ in usable)
    return {
        f"{name} ({group or 'no group'})" if uses[name] > 1 else name: trait for (name, group), trait in usable.items()
    }


def from_traits(
    fight: HeroicFight, who: Id, foes: Sequence[Id], names: Sequence[str], hinder: str, built: BuiltPool
) -> None:
    on_offer, what = offered(fight, who, foes), f"trait for {fight.name_of(who)} called"
    hindered = choose(hinder, on_offer, what) if hinder else ""
    # The whole list may be in one pair of quotes.
    names = [part.strip() for name in names for part in ([name] if same_name(name, on_offer) else name.split(","))]
    labels = [choose(name, on_offer, what) for name in names]
    chosen = {label: on_offer[label] for label in (*labels, hindered) if label}
    groups = Counter(name_key(trait.group) for trait in chosen.values() if trait.group)
    if hindered and name_key(chosen[hindered].group).rstrip("s") not in ("distinction", ""):
        raise Refusal(f"Only a Distinction can hinder, and {hindered} is none.")
    if groups[name_key(abilities.AFFILIATION)] > 1:
        raise Refusal("A pool takes one Affiliation. Choose Solo, Buddy or Team.")
    for label, trait in chosen.items():
        built.add(label, (4,) if label == hindered else trait.dice)
    if hindered:
        built.earnings.append("a Distinction at d4")
    for count in groups.values():
        built.costs += ["a second trait of one group"] * (count - 1)


def usual(fight: HeroicFight, who: Id) -> list[int]:
    """The sheet's pool, or else the last that they rolled. A mob adds its Team dice."""
    if who == DOOM:
        return list(fight.doom)
    combatant = fight[who]
    mob = [sheet.mob_die(combatant)] * combatant.stats.get("mob", 0)
    if "pool" in combatant.texts:
        return [*mob, *notation.pool(combatant.texts["pool"])]
    return mob or (list(fight.usual[who].pool) if who in fight.usual else [])
