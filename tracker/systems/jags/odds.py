"""The odds of an attack, and of two side by side, from the same numbers and levels that play uses."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from events.jags import Attack, Resisted
from events.refusal import Refusal
from events.sheet import Sheet
from tracker.fight.display import Panel
from tracker.fight.odds import Spread, bars, chart, mean, percent
from tracker.fight.state import Combatant
from tracker.prose import counted, when
from tracker.systems.jags import conditions, entries, saves
from tracker.systems.jags.entries import Entry
from tracker.systems.jags.outlook import Outlook, TooManyOutcomes, blows_landed, hit_chance, levels, outlook
from tracker.systems.jags.state import JagsFight

HORIZON = 10
"""Rounds to look ahead, unless an attack is stated to last longer."""
LONGEST = 30
SCORES = (10, 20, 30, 40, 60, 100, 200)
SAMPLE_CON = 12
_MOST_LISTED = 12
_COLUMNS = ("affected", "stuns", "lost", "damage", "out", "dies")


class Asked(NamedTuple):
    fight: JagsFight
    attack: Attack
    targets: list[Combatant]
    times: int = 1
    """In how many rounds it comes, or 0 for all of them."""

    @property
    def ap(self) -> int:
        resisted = self.attack.resisted
        return (resisted.ap if resisted else self.attack.ap) or 0

    def affects(self, target: Combatant) -> float:
        """The chance that it does anything, each time that it comes."""
        if self.attack.resisted:
            return hit_chance(target, self.attack) * _affects(self.fight, target, self.attack.resisted)
        carried = self.attack.carries
        by_contact = _affects(self.fight, target, carried) if carried and carried.contact else 0
        return mean(blows_landed(self.fight, target, self.attack), lambda blow: 1 if blow.through else by_contact)

    def outlook(self, target: Combatant, rounds: int) -> Outlook:
        return outlook(self.fight, target, self.attack, self.times or rounds, rounds)


def _affects(fight: JagsFight, target: Sheet, attack: Resisted) -> float:
    if saves.immunity(target, attack):
        return 0
    return mean(levels(fight, target, attack), lambda level: entries.read(level[1]) != Entry())


def _asked(fight: JagsFight, action_id: int) -> Asked:
    """With no action id, it is the attack that has a roll owed, or else the last aura to start."""
    open_rolls = [roll for roll in fight.owed_rolls if roll.what in ("save", "to-hit")]
    action_id = action_id or (open_rolls[0].cause if open_rolls else max(fight.sources, default=0))
    its_rolls = [roll for roll in open_rolls if roll.cause == action_id]
    if source := fight.sources.get(action_id):
        left = source.last_round and source.last_round - fight.round + bool(its_rolls)
        if source.last_round and not left:
            raise Refusal("That attack has no saves left to call for. Ask about an `afflict` or `attack`.")
        return Asked(fight, Attack(resisted=source.resisted), [fight[who] for who in source.targets], left)
    declared = fight.held.get(action_id) or fight.launched.get(action_id) or fight.last_declared
    if declared and declared.action_id == action_id and (action_id in fight.launched or not its_rolls):
        return Asked(fight, declared.attack, [fight[who] for who in declared.targets if who in fight.combatants])
    if not its_rolls:
        raise Refusal(
            "There are no odds without an attack that can affect its target. Ask about an `afflict` or `attack`."
        )
    first = its_rolls[0]
    alike = [roll for roll in its_rolls if roll.what == first.what]
    if first.what == "save":  # It has hit already.
        return Asked(fight, Attack(resisted=first.attack.resisted), [fight[roll.who] for roll in alike])
    return Asked(fight, first.attack, [fight[roll.other] for roll in alike])


def _blow(asked: Asked, target: Combatant) -> list[Panel]:
    title = f"hits {target.name} {percent(hit_chance(target, asked.attack))}"
    if asked.attack.resisted:
        return [Panel(title, [])]
    damage: Spread[int] = defaultdict(float, {0: max(0, 1 - hit_chance(target, asked.attack))})
    for blow, chance in blows_landed(asked.fight, target, asked.attack).items():
        damage[blow.through] += chance
    wounds: Spread[str] = defaultdict(float)
    for amount, chance in sorted(damage.items()):
        wounds[conditions.wound_from(target, amount) or "no wound"] += chance
    return [bars(f"{title}, {mean(damage, float):.1f} damage on average", wounds), chart("Damage", damage)]


def _save(fight: JagsFight, target: Combatant, attack: Resisted) -> Panel:
    if saves.immunity(target, attack):
        return Panel(f"{target.name} is immune", [])
    needs = saves.target_number(fight, target, attack).needs
    title = f"{target.name} needs {needs}, affected {percent(_affects(fight, target, attack))}"
    return bars(
        title, {f"{level} {effect[:12]}": chance for (level, effect), chance in levels(fight, target, attack).items()}
    )


def _carried_save(asked: Asked, target: Combatant, carried: Resisted) -> Panel:
    reaches = mean(blows_landed(asked.fight, target, asked.attack), lambda blow: not blow.stops(carried))
    save = _save(asked.fight, target, carried)
    return save._replace(title=f"{carried.name} gets in {percent(reaches)}. Then {save.title}")


def _outlooks(asked: Asked, rounds: int) -> list[Outlook]:
    """Copies with the same sheet are worked out once."""
    known: dict[str, Outlook] = {}
    outlooks = []
    for target in asked.targets:
        likeness = repr((target.stats, target.texts, target.out, target.helpless, target.object))
        if likeness not in known:
            known[likeness] = asked.outlook(target, rounds)
        outlooks.append(known[likeness])
    return outlooks


def _rows(asked: Asked, rounds: int) -> Iterator[list[str]]:
    outlooks = _outlooks(asked, rounds)
    for target, each in zip(asked.targets[:_MOST_LISTED], outlooks, strict=False):
        means = (f"{value:.1f}" for value in (each.stunned, each.lost, each.damage))
        yield [target.name[:20], percent(asked.affects(target)), *means, percent(each.out), percent(each.dies)]
    sums = [sum(column) for column in zip(*outlooks, strict=True)]
    if len(outlooks) > 1:
        yield [
            f"all {len(outlooks)}",
            "",
            *(f"{value:.1f}" for value in sums[:3]),
            *(f"{value:.2f}" for value in sums[3:]),
        ]
    if asked.ap:
        yield [f"for each of {asked.ap} AP", "", *(f"{value / asked.ap:.3f}" for value in sums)]


def _rounds(*asked: Asked) -> int:
    return min(LONGEST, max(HORIZON, *(each.times for each in asked)))


def _toll(title: str, asked: Asked, rounds: int) -> Panel:
    name = asked.attack.resisted.name if asked.attack.resisted else asked.attack.weapon
    title += when(name, f" ({name})")
    comes = {0: "every round", 1: "once"}.get(asked.times, f"for {counted(min(asked.times, rounds), 'round')}")
    try:
        rows = list(_rows(asked, rounds))
    except TooManyOutcomes:
        return Panel(f"{title}, {comes}: too many outcomes to work out its toll. Try fewer with rounds=N.", [])
    unopposed = when(asked.attack.skill is not None, ", with no block or dodge")
    return Panel(f"{title}, {comes}{unopposed}: its toll in {rounds} rounds", rows, ("", *_COLUMNS))


def odds(fight: JagsFight, action_id: int) -> list[Panel]:
    asked, panels = _asked(fight, action_id), []
    attack = asked.attack
    for target in asked.targets[:_MOST_LISTED]:
        if attack.skill is not None:
            panels += _blow(asked, target)
        if attack.resisted:
            panels.append(_save(fight, target, attack.resisted))
        elif attack.carries:
            panels.append(_carried_save(asked, target, attack.carries))
    return [*panels, _toll("This attack", asked, _rounds(asked))]


def _power_in_intensity(fight: JagsFight, target: Sheet, intensity: int) -> str:
    """A point of Power lowers a save by one. So does a divisor's worth of Intensity, unless the base is at its cap."""
    base = saves.on_the_table(fight, saves.score(target), intensity)
    return "none soon: the base is at its cap" if base.over_the_cap else f"+{base.divisor}"


def _by_size_of_target(one: Asked, other: Asked, rounds: int) -> Panel:
    rows = []
    for score in SCORES:
        target = Combatant("", id=0, stats={"dp": score, "con": SAMPLE_CON, "wil": SAMPLE_CON})
        cells = [str(score)]
        for asked in (one, other):
            cells += [percent(asked.affects(target)), f"{asked.outlook(target, rounds).lost:.1f}"]
        rows.append(cells)
    header = ("DP", "1st affects", "lost", "2nd affects", "lost")
    return Panel(f"Against others, with CON and WIL {SAMPLE_CON} and no armour", rows, header)


def _worth_of_power(asked: Asked) -> list[Panel]:
    attack = asked.attack.resisted
    if not attack or attack.intensity is None or attack.save is not None:
        return []
    targets = [each for each in asked.targets[:_MOST_LISTED] if not saves.immunity(each, attack)]
    rows = [(each.name[:20], _power_in_intensity(asked.fight, each, attack.intensity)) for each in targets]
    return [Panel("The Intensity that does as much for the 1st as +1 Power", rows)]


def compare(first: JagsFight, action_id: int, second: JagsFight, other_action_id: int) -> list[Panel]:
    one, other = _asked(first, action_id), _asked(second, other_action_id)
    rounds = _rounds(one, other)
    tolls = [_toll("1st", one, rounds), _toll("2nd", other, rounds)]
    panels = [*tolls, *_worth_of_power(one)]
    with suppress(TooManyOutcomes):
        panels.append(_by_size_of_target(one, other, rounds))
    return panels
