"""What an attack does to one target in the rounds that follow, as exact chances.

It lands before the target's turn in the first round. Nobody blocks, dodges, heals or attacks otherwise.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache, partial
from itertools import product
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from events.jags import Attack, Resisted
from events.sheet import Sheet
from tracker.fight.odds import Spread, checkpoint, mean, regrouped
from tracker.fight.state import Combatant
from tracker.systems.jags import blows, conditions, entries, recurring, saves, sheet, tables
from tracker.systems.jags.dice import DICE
from tracker.systems.jags.entries import Entry
from tracker.systems.jags.sheet import Condition
from tracker.systems.jags.state import JagsFight

T = TypeVar("T", bound=Hashable)
_NO_END = 1_000_000
_MOST_PLIGHTS = 3000


class TooManyOutcomes(Exception):
    """Damage of many sizes, round after round, on a target who can take it."""


class Plight(NamedTuple):
    """The target at one moment."""

    damage: int = 0
    """From this attack."""
    condition: Condition = Condition.NONE
    modifier: int = 0
    psionic: bool = False
    rounds: int = 0
    """Of the condition, that are still to be served."""
    words: Entry | None = None
    """The attack's entry whose words they have, with the rounds that it has left."""
    level: int = 0
    """That entry's place in its list."""
    was_out: bool = False


class Outlook(NamedTuple):
    """The first three are means, and the last two are chances."""

    stunned: float
    lost: float
    """Rounds spent dazed, helpless or out."""
    damage: float
    out: float
    dies: float


@cache
def rolls() -> Spread[int]:
    return {total: ways / 6**4 for total, ways in Counter(map(DICE.total, product(range(1, 7), repeat=4))).items()}


def at_or_under(number: int) -> float:
    return mean(rolls(), lambda roll: roll <= number)


def hit_chance(target: Combatant, attack: Attack) -> float:
    return 1.0 if attack.skill is None else at_or_under(blows.to_hit(target, attack).needs)


def by_margin(needs: int, outcome: Callable[[int], T]) -> Spread[T]:
    return regrouped(dict(sorted(rolls().items())), lambda roll: outcome(needs - roll))


def levels(fight: JagsFight, target: Sheet, attack: Resisted) -> Spread[tuple[str, str]]:
    needs = saves.target_number(fight, target, attack).needs
    return by_margin(needs, lambda margin: saves.level(fight, attack, margin))


def blows_landed(fight: JagsFight, target: Combatant, attack: Attack) -> Spread[blows.Blow]:
    """The chances add up to that of a hit."""
    landed: Spread[blows.Blow] = defaultdict(float)
    for margin, hits in by_margin(blows.to_hit(target, attack).needs, int).items():
        holds = 1.0
        if blows.calls_for_an_armour_save(target, attack, margin, tables.blows(fight)):
            holds = at_or_under(saves.armour_save(fight, target, attack.damage or 0).needs)
        for (failed, its_chance), (roll, chance) in product(((False, holds), (True, 1 - holds)), rolls().items()):
            if margin >= 0 and its_chance:
                landed[blows.blow(target, attack, roll + margin, failed_armour_save=failed)] += (
                    hits * its_chance * chance
                )
    return landed


def _mixed(parts: Iterable[tuple[float, Spread[Plight]]]) -> Spread[Plight]:
    """Each spread comes with the chance that it is the one."""
    mixed: Spread[Plight] = defaultdict(float)
    for weight, spread in parts:
        checkpoint()
        for plight, chance in spread.items() if weight > 0 else ():
            mixed[plight] += weight * chance
    return mixed


def _then(spread: Spread[Plight], step: Callable[[Plight], Spread[Plight]]) -> Spread[Plight]:
    if len(spread) > _MOST_PLIGHTS:
        raise TooManyOutcomes
    return _mixed((chance, step(plight)) for plight, chance in spread.items())


def _suffering(plight: Plight, entry: Entry, *, psionic: bool = False) -> Plight:
    if entry.condition < max(plight.condition, Condition.STUNNED):
        return plight
    rounds = entry.rounds_of_condition or _NO_END
    if entry.condition > plight.condition:
        plight = plight._replace(was_out=plight.was_out or entry.condition >= Condition.UNCONSCIOUS)
        return plight._replace(condition=entry.condition, modifier=entry.modifier, psionic=psionic, rounds=rounds)
    return plight._replace(modifier=min(plight.modifier, entry.modifier), rounds=max(plight.rounds, rounds))


def _with_words(plight: Plight, entry: Entry, level: int) -> Plight:
    if entry == Entry() or (plight.words and plight.level > level):
        return plight
    words = Entry(helpless=entry.helpless, rounds=entry.rounds or _NO_END)
    return plight._replace(words=words, level=level) if entry.words else plight._replace(words=None, level=0)


def _a_round_later(plight: Plight) -> Plight:
    if plight.words and plight.words.rounds == 1:
        plight = plight._replace(words=None, level=0)
    elif plight.words and plight.words.rounds < _NO_END:
        plight = plight._replace(words=plight.words._replace(rounds=plight.words.rounds - 1))
    return plight._replace(rounds=plight.rounds - 1) if 0 < plight.rounds < _NO_END else plight


class _Target:
    def __init__(self, fight: JagsFight, combatant: Combatant) -> None:
        self.fight, self.combatant = fight, combatant
        self.after = cache(self._sheet_after)
        self.levels = cache(lambda damage, attack: levels(fight, self.after(damage), attack))
        self.blows = cache(lambda attack: blows_landed(fight, combatant, attack))
        self.wound_effects = cache(self._wound_effects)

    def _sheet_after(self, damage: int) -> Sheet:
        stats = self.combatant.stats
        on_adp = min(damage, sheet.adp_left(self.combatant))
        lost = {"adp-damage": stats.get("adp-damage", 0) + on_adp, "damage": stats.get("damage", 0) + damage - on_adp}
        return replace(self.combatant, stats=stats | lost)

    def _stat(self, key: str) -> int:
        return self.combatant.stats.get(key, sheet.NORMAL)

    def _wound_effects(self, wound: str) -> Spread[Entry]:
        return by_margin(
            self._stat("con"), lambda margin: Entry(blows.condition_from(blows.wound_effect(wound, margin)))
        )

    def is_out(self, plight: Plight) -> bool:
        return plight.condition >= Condition.UNCONSCIOUS or sheet.has_lost_all_adp(self.after(plight.damage))

    def loses_the_round(self, plight: Plight) -> bool:
        return (
            plight.condition == Condition.DAZED or self.is_out(plight) or bool(plight.words and plight.words.helpless)
        )

    def hurt(self, plight: Plight, amount: int) -> Spread[Plight]:
        before = self.after(plight.damage)
        wound = conditions.wound_from(before, amount)
        taken = min(amount, sheet.adp_left(before)) if sheet.has_adp_alone(before) else amount
        hurt = plight._replace(damage=plight.damage + taken)
        if not wound:
            return {hurt: 1.0}
        return _mixed([(chance, {_suffering(hurt, entry): 1.0}) for entry, chance in self.wound_effects(wound).items()])

    def save(self, plight: Plight, attack: Resisted) -> Spread[Plight]:
        out = "out" if self.is_out(plight) else self.combatant.out
        if plight.condition == Condition.DEAD or not recurring.must_save(self.after(plight.damage), attack, out):
            return {plight: 1.0}
        parts = []
        for (_, effect), chance in self.levels(plight.damage, attack).items():
            entry = entries.read(effect)
            level = attack.effects.index(effect) if effect in attack.effects else 0
            saved = _with_words(_suffering(plight, entry, psionic=attack.psionic), entry, level)
            parts.append((chance, self.hurt(saved, entry.damage)))
        return _mixed(parts)

    def attacked(self, plight: Plight, attack: Attack) -> Spread[Plight]:
        hits = hit_chance(self.combatant, attack)
        parts = [(1 - hits, {plight: 1.0})]
        if attack.resisted:
            return _mixed([*parts, (hits, self.save(plight, attack.resisted))])
        for blow, chance in self.blows(attack).items():
            hurt = self.hurt(plight, blow.through)
            if (carried := attack.carries) and not blow.stops(carried):
                hurt = _then(hurt, partial(self.save, attack=carried))
            parts.append((chance, hurt))
        return _mixed(parts)

    def as_a_round_opens(self, plight: Plight) -> Spread[Plight]:
        plight = _a_round_later(plight)
        if plight.rounds or not plight.condition:
            return {plight: 1.0}
        clear = plight._replace(condition=Condition.NONE, modifier=0, psionic=False)
        if plight.condition != Condition.DAZED:
            return {clear: 1.0}
        recovers = at_or_under(self._stat("wil" if plight.psionic else "con") + plight.modifier)
        return {clear: recovers, plight: 1 - recovers}


def outlook(fight: JagsFight, combatant: Combatant, attack: Attack, times: int, rounds: int) -> Outlook:
    """The attack comes in each of the first `times` of those rounds."""
    target, stunned, lost = _Target(fight, combatant), 0.0, 0.0
    condition = Condition(sheet.condition(combatant))
    spread = {_suffering(Plight(), Entry(condition)) if condition >= Condition.UNCONSCIOUS else Plight(): 1.0}
    for number in range(rounds):
        spread = _then(spread, target.as_a_round_opens)
        if number < times:
            spread = _then(spread, partial(target.attacked, attack=attack))
        lost += mean(spread, target.loses_the_round)
        stunned += mean(spread, lambda each: each.condition == Condition.STUNNED and not target.loses_the_round(each))
    damage = mean(spread, lambda each: each.damage)
    out = mean(spread, lambda each: each.was_out or target.is_out(each))
    return Outlook(stunned, lost, damage, out, mean(spread, lambda each: each.condition >= Condition.DYING))
