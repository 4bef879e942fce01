"""Blows and wounds: to hit, the damage roll, and the CON roll that a wound calls for."""

from functools import lru_cache
from typing import NamedTuple

from events.jags import Attack, Resisted, Target
from events.sheet import Sheet
from tracker.fight.state import Combatant
from tracker.prose import when
from tracker.systems.jags import sheet
from tracker.systems.jags.dice import rounded
from tracker.systems.jags.sheet import CONDITIONS, Condition
from tracker.systems.jags.tables import Blows


class Row(NamedTuple):
    """The lowest roll that reaches it in each column, and what it does to the base damage."""

    impact: int | None
    penetrating: int | None
    percent: int
    steps: int = 0


# Below the first row, a hit does 1 point, unless its base is 0.
_DAMAGE = (
    Row(1, 1, 10),
    Row(2, 2, 25),
    Row(4, 4, 33),
    Row(6, 6, 50),
    Row(8, 7, 100, -3),
    Row(10, 9, 100, -2),
    Row(12, 11, 100, -1),
    Row(13, 12, 100),
    Row(15, 14, 100, +1),
    Row(16, 15, 100, +2),
    Row(18, 17, 100, +3),
    Row(21, None, 150),
    Row(26, None, 175),
    Row(30, 19, 200),
    Row(None, 26, 250),
    Row(None, 31, 300),
    Row(None, 36, 400),
    Row(None, 40, 800),
)

INTERNAL_DAMAGE = "internal damage"
# The lowest margin that gives each effect, and the effect below them all.
_WOUNDS = {
    "Minor": ({"nothing": 3, "stunned": 0, "dazed": -3, "unconscious": -5}, "internal damage"),
    "Major": ({"nothing": 8, "stunned": 5, "dazed": 3, "unconscious": -1, "internal damage": -3, "dying": -5}, "dead"),
    "Critical": (
        {"nothing": 10, "stunned": 7, "dazed": 5, "unconscious": 0, "internal damage": -3, "dying": -5},
        "dead",
    ),
}


def to_hit(victim: Combatant, attack: Attack) -> Target:
    """Someone who is out or helpless can only be easier to hit."""
    stated = victim.stats.get("to-be-hit-ranged" if attack.ranged else "to-be-hit")
    by_agility = int((sheet.NORMAL - victim.stats.get("agi", sheet.NORMAL)) / (2 if attack.ranged else 1))
    modifier, source = (by_agility, "AGI") if stated is None else (stated, "To Be Hit")
    rulings: tuple[str, ...] = ()
    if modifier < 0 and (victim.out or victim.helpless):
        modifier, source, rulings = 0, "a target who cannot move", ("no AGI for the helpless",)
    working = f"skill {attack.skill} {_added(modifier)} for {source}{as_modified(attack.modifier)}"
    return Target((attack.skill or 0) + modifier + attack.modifier, working, rulings)


def _added(number: int) -> str:
    return f"+ {number}" if number > 0 else f"− {-number}"


def as_modified(modifier: int) -> str:
    return when(modifier, f" {_added(modifier)} modifier")


def calls_for_an_armour_save(victim: Sheet, attack: Attack, margin: int, rules: Blows) -> bool:
    return attack.penetrating and bool(victim.stats.get("penetration")) and margin >= rules.penetrates_by


class Blow(NamedTuple):
    """What a damage roll comes to."""

    penetrates: bool
    dealt: int
    through: int
    """After armour."""

    def stops(self, carried: Resisted) -> str:
        """Why the Resisted Attack that it carries does not reach the victim, if it does not."""
        if carried.contact or (self.penetrates and self.through):
            return ""
        return "no damage got through" if self.penetrates else "the blow did not penetrate"


def blow(victim: Sheet, attack: Attack, roll_and_margin: int, *, failed_armour_save: bool) -> Blow:
    penetrates = attack.penetrating and (failed_armour_save or not victim.stats.get("penetration"))
    dealt = damage(attack.damage or 0, roll_and_margin + attack.damage_modifier, penetrating=penetrates)
    return Blow(penetrates, dealt, max(0, dealt - victim.stats.get("armour", 0)))


@lru_cache(4096)
def damage(base: int, roll: int, *, penetrating: bool) -> int:
    """Above a base of 10 a step is a tenth of it. A row never gives less than the one before."""
    starts = ((row.penetrating if penetrating else row.impact, row) for row in _DAMAGE)
    reached = (row for start, row in starts if start is not None and roll >= start)
    return max([min(base, 1), *(rounded(base * row.percent + row.steps * max(100, 10 * base), 100) for row in reached)])


def health(dp: int, taken: int) -> str:
    """Hurt, Injured or Serious, once the damage taken is as large as a fresh Minor, Major or Critical wound."""
    levels = {"Serious": 2 * dp, "Injured": dp, "Hurt": rounded(dp, 3)}
    return next((name for name, size in levels.items() if taken >= size), "")


def wound_sizes(dp: int, taken: int) -> dict[str, int]:
    """How large a hit must be for each wound, after the damage `taken` so far."""
    third = max(rounded(dp, 3), 1)
    return {
        "": {"Minor": third, "Major": dp, "Critical": 2 * dp},
        "Hurt": {"Minor": 1, "Major": dp, "Critical": 2 * dp},
        "Injured": {"Minor": 1, "Major": third, "Critical": dp},
        "Serious": {"Major": 1, "Critical": third},
    }[health(dp, taken)]


@lru_cache(4096)
def wound(dp: int, taken: int, hit: int) -> str:
    return next((name for name, size in reversed(wound_sizes(dp, taken).items()) if hit >= size), "")


def wound_effect(wound: str, margin: int) -> str:
    effects, worst = _WOUNDS[wound]
    return next((effect for effect, lowest in effects.items() if margin >= lowest), worst)


def condition_from(wound_effect: str) -> Condition:
    if wound_effect == INTERNAL_DAMAGE:
        return Condition.UNCONSCIOUS
    return Condition.NONE if wound_effect == "nothing" else Condition(CONDITIONS.index(wound_effect))
