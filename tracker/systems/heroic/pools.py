"""Builds a pool from a sheet's traits, and from what the fight has left lying about."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from events.base import Id
from events.names import name_key
from events.refusal import Refusal
from tracker.language.matching import pick
from tracker.systems.heroic import dice, notation, sheet
from tracker.systems.heroic.sheet import Trait
from tracker.systems.heroic.state import DOOM, HeroicFight


@dataclass
class Built:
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


def offered(fight: HeroicFight, who: Id, foes: Sequence[Id]) -> dict[str, Trait]:
    """Their traits and assets, and their foes' stress and complications as the round began."""
    traits = [*sheet.read_traits(fight.sheet(who).texts.get("traits", "")).values()]
    traits += [Trait(name, (size,), "asset") for name, size in fight.assets.get(who, {}).items()]
    for foe in foes:
        opening = fight.opening.get(foe, {})
        for key in (*sheet.STRESSES, *(f"{kind}-trauma" for kind in sheet.STRESSES)):
            size = opening.get(key, sheet.rated(fight[foe], key))
            traits.append(Trait(key, (size,), "stress"))
        traits += [
            Trait(name, (opening.get(name, size),), "complication")
            for name, size in fight.complications.get(foe, {}).items()
        ]
    return {trait.name: trait for trait in traits if trait.dice[0] in dice.SIZES}


def from_traits(
    fight: HeroicFight, who: Id, foes: Sequence[Id], names: Sequence[str], hinder: str, built: Built
) -> None:
    on_offer, what = offered(fight, who, foes), f"trait for {fight.name_of(who)} called"
    hindered = pick(hinder, on_offer, what) if hinder else None
    chosen = list(dict.fromkeys([*(pick(name, on_offer, what) for name in names), *filter(None, [hindered])]))
    if hindered and name_key(hindered.group).rstrip("s") not in ("distinction", ""):
        raise Refusal(f"Only a Distinction can hinder, and {hindered.name} is none.")
    if sum(name_key(trait.group) == "affiliation" for trait in chosen) > 1:
        raise Refusal("A pool takes one Affiliation. Choose Solo, Buddy or Team.")
    for trait in chosen:
        built.add(trait.name, (4,) if trait is hindered else trait.dice)
    if hindered:
        built.earnings.append("a Distinction at d4")
    for count in Counter(name_key(trait.group) for trait in chosen if trait.group).values():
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
