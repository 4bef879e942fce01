"""Exact odds of a save, from the same number and levels that play uses."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product

from msgspec.structs import replace

from events.jags import Attack, Resisted
from events.refusal import Refusal
from events.sheet import Sheet
from tracker.fight.display import Panel
from tracker.fight.odds import Spread, bars, chart, mean, percent
from tracker.fight.state import Combatant
from tracker.systems.jags import blows, conditions, recurring, saves, sheet, tables
from tracker.systems.jags.dice import DICE
from tracker.systems.jags.sheet import Condition
from tracker.systems.jags.state import JagsFight

HORIZON = 10
"""Rounds to look ahead for an attack that runs until lifted."""
SCORES = (10, 20, 30, 40, 60, 100, 200)
SAMPLE_CON = 12

State = tuple[Condition, int]
"""A condition, and its modifier to recover."""
_FINE: State = (Condition.NONE, 0)


@cache
def rolls() -> Spread[int]:
    return {total: ways / 6**4 for total, ways in Counter(map(DICE.total, product(range(1, 7), repeat=4))).items()}


def _at_or_under(number: int) -> float:
    return mean(rolls(), lambda roll: roll <= number)


def levels(fight: JagsFight, target: Sheet, attack: Resisted) -> Spread[tuple[str, str]]:
    needs = saves.target_number(fight, target, attack).needs
    spread: Spread[tuple[str, str]] = defaultdict(float)
    for roll, chance in sorted(rolls().items()):
        spread[saves.level(fight, attack, needs - roll)] += chance
    return spread


def rounds_lost(fight: JagsFight, target: Sheet, attack: Resisted, rounds: int) -> tuple[float, float]:
    """Rounds spent dazed or out, and rounds spent stunned, under this attack alone. Wounds are left out."""
    effects = [
        (tables.condition_of(effect) or _FINE, chance) for (_, effect), chance in levels(fight, target, attack).items()
    ]
    con, lost, stunned = target.stats.get("con", sheet.NORMAL), 0.0, 0.0
    states: Spread[State] = {_FINE: 1.0}
    for _ in range(rounds):
        following: Spread[State] = defaultdict(float)
        for (condition, modifier), chance in states.items():
            ends = (
                _at_or_under(con + modifier) if condition == Condition.DAZED else float(condition == Condition.STUNNED)
            )
            for (before, weight), (effect, likelihood) in product(
                ((_FINE, ends), ((condition, modifier), 1 - ends)), effects
            ):
                following[max(before, effect, key=lambda state: (state[0], -state[1]))] += chance * weight * likelihood
        states = following
        lost += mean(states, lambda state: state[0] >= Condition.DAZED)
        stunned += mean(states, lambda state: state[0] == Condition.STUNNED)
    return lost, stunned


def _attack(fight: JagsFight, action_id: int) -> tuple[Attack, list[Combatant], int]:
    """The attack, its targets, and for how many rounds it recurs."""
    if source := fight.sources.get(action_id):
        rounds = min(source.last_round - fight.round, 1000) if source.last_round else HORIZON
        saving = [who for who in reversed(source.targets) if recurring.must_save(fight[who], source.resisted)]
        return Attack(resisted=source.resisted), [fight[who] for who in saving], rounds
    if held := fight.held.get(action_id):
        return held.attack, [fight[who] for who in held.targets], 0
    open_rolls = [owed_roll for owed_roll in fight.owed_rolls if owed_roll.what in ("save", "to-hit")]
    found = [owed_roll for owed_roll in open_rolls if owed_roll.cause == (action_id or open_rolls[0].cause)]
    if not found:
        raise Refusal(
            "There are no odds without an attack that can affect its target. Ask about an `afflict` or `attack`."
        )
    return (
        found[0].attack,
        [fight[owed_roll.who if owed_roll.what == "save" else owed_roll.other] for owed_roll in found],
        0,
    )


def _blow(attack: Attack, target: Combatant) -> list[Panel]:
    needs, armour = blows.to_hit(target, attack).needs, target.stats.get("armour", 0)
    title = f"hits {target.name} {percent(_at_or_under(needs))}"
    if not attack.damage:
        return [Panel(title, [])]
    damage: Spread[int] = defaultdict(float)
    for (to_hit, chance), (roll, likelihood) in product(rolls().items(), repeat=2):
        dealt = blows.damage(attack.damage, roll + needs - to_hit, penetrating=attack.penetrating) - armour
        damage[max(0, dealt) if to_hit <= needs else 0] += chance * likelihood
    wounds: Spread[str] = defaultdict(float)
    for amount, chance in sorted(damage.items()):
        wounds[conditions.wound_from(target, amount) or "no wound"] += chance
    return [bars(f"{title}, {mean(damage, float):.1f} damage on average", wounds), chart("Damage", damage)]


def odds(fight: JagsFight, action_id: int) -> list[Panel]:
    attack, targets, rounds = _attack(fight, action_id)
    panels = []
    for target in targets[:12]:
        if attack.skill is not None:
            panels += _blow(attack, target)
        if attack.resisted and saves.is_immune(target, attack.resisted):
            panels.append(Panel(f"{target.name} is immune", []))
        elif attack.resisted:
            spread = levels(fight, target, attack.resisted)
            needs = saves.target_number(fight, target, attack.resisted).needs
            title = f"{target.name} needs {needs}, affected {percent(mean(spread, lambda level: level[1] != '-'))}"
            panels.append(bars(title, {f"{level} {effect[:12]}": chance for (level, effect), chance in spread.items()}))
            if rounds:
                lost, stunned = rounds_lost(fight, target, attack.resisted, rounds)
                panels.append(Panel(f"Of {rounds} rounds: {lost:.1f} lost, {stunned:.1f} stunned", []))
    return panels


def power_in_intensity(fight: JagsFight, target: Sheet, attack: Resisted) -> str:
    """The least added Intensity that lowers the save as much as one more Power does."""
    if attack.intensity is None or attack.save is not None:
        return "-"
    goal = saves.target_number(fight, target, replace(attack, power=attack.power + 1)).needs
    stronger = ((more, replace(attack, intensity=attack.intensity + more)) for more in range(1, 2001))
    return next(
        (f"+{more}" for more, each in stronger if saves.target_number(fight, target, each).needs <= goal), ">2000"
    )


def compare(first: JagsFight, action_id: int, second: JagsFight, other_action_id: int) -> list[Panel]:
    one = _attack(first, action_id)[0].resisted
    other = _attack(second, other_action_id)[0].resisted
    if not (one and other):
        raise Refusal("Only two Resisted Attacks can be set side by side.")
    rows = []
    for score in SCORES:
        target = Sheet("", stats={"dp": score, "con": SAMPLE_CON, "wil": SAMPLE_CON})
        cells = [str(score)]
        for attack in (one, other):
            affected = mean(levels(first, target, attack), lambda level: level[1] != "-")
            cells += [
                str(saves.target_number(first, target, attack).needs),
                percent(affected),
                f"{rounds_lost(first, target, attack, HORIZON)[0]:.1f}",
            ]
        rows.append([*cells, power_in_intensity(first, target, one)])
    header = ("DP", "1st needs", "affected", "lost", "2nd needs", "affected", "lost", "+1 Power =")
    return [
        Panel(
            f"Against CON and WIL {SAMPLE_CON}: rounds lost of {HORIZON}, and a point of Power in Intensity",
            rows,
            header,
        )
    ]
