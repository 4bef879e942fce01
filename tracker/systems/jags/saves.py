"""Saves on the Intensity table: the number needed, and the level that a margin gives."""

from typing import NamedTuple

from events.jags import Resisted, Target
from events.names import same_name
from events.sheet import Sheet
from tracker.fight.state import Fight
from tracker.prose import when
from tracker.sheet.fields import needed
from tracker.systems.jags import entries, sheet, tables
from tracker.systems.jags.dice import rounded
from tracker.systems.jags.sheet import Condition

EVEN = 10
"""The base when the score equals the Intensity."""


class Base(NamedTuple):
    """What the Intensity table gives for a score."""

    number: int
    divisor: int
    over_the_cap: int
    rulings: tuple[str, ...]

    def __str__(self) -> str:
        return f"{when(self.divisor > 1, f'÷{self.divisor} ')}gives {self.number}{when(self.over_the_cap, ' (capped)')}"


def _singular(kind: str) -> str:
    """A sheet may say psionics, or psionic attacks."""
    return kind.casefold().removesuffix("s").removesuffix(" attack").removesuffix("s")


def immunity(target: Sheet, attack: Resisted) -> str:
    """The kind of this attack to which they are immune, if there is one."""
    immunities = list(map(_singular, sheet.immunities(target.texts.get("immune", ""))))
    kinds = (attack.kind, when(attack.psionic, "psionic"))
    return next((kind for kind in kinds if immunities and same_name(_singular(kind), immunities)), "")


def on_the_table(fight: Fight, score: int, intensity: int) -> Base:
    table = tables.intensity(fight)
    smaller = max(1, min(score, intensity))
    row = next(row for row in table.scale if smaller in row)
    divisor = row.divisor * (-(-smaller // row.per) if row.per else 1)
    raw = EVEN + rounded(score, divisor) - rounded(intensity, divisor)
    number = raw if table.cap is None else min(raw, table.cap)
    rulings = ("the Intensity table", "the cap on the base") if number < raw else ("the Intensity table",)
    return Base(number, divisor, raw - number, rulings if table is tables.OUR_INTENSITY else ())


def score(target: Sheet) -> int:
    dp = 0 if sheet.has_adp_alone(target) else needed(target, "dp", "state save=N")
    return dp + sheet.adp_left(target)


def target_number(fight: Fight, target: Sheet, attack: Resisted) -> Target:
    if attack.save is not None:
        return Target(attack.save, "stated outright")
    base = on_the_table(fight, score(target), attack.intensity or 0)
    key = "wil" if attack.psionic else "con"
    resistance, adp = needed(target, key, "state save=N"), sheet.adp_left(target)
    points = f"full DP {target.stats['dp']}{when(adp, f' + ADP {adp}')}" if "dp" in target.stats else f"ADP {adp}"
    working = f"{points} v Intensity {attack.intensity} {base}, + {key.upper()} {resistance} − Power {attack.power}"
    return Target(base.number + resistance - attack.power, working, base.rulings)


def armour_save(fight: Fight, target: Sheet, base_damage: int) -> Target:
    defence = target.stats.get("penetration", 0)
    base = on_the_table(fight, defence, base_damage)
    return Target(base.number, f"defence {defence} v base damage {base_damage} {base}", base.rulings)


def level(fight: Fight, attack: Resisted, margin: int) -> tuple[str, str]:
    """The level's name and its effect. By the basic rule, a failed save suffers the one entry."""
    if len(attack.effects) == 1:
        return ("made", "-") if margin >= 0 else ("failed", attack.effects[0])
    band = next(band for band in tables.bands(fight) if margin in band)
    return band.level, attack.effects[tables.LEVELS.index(band.level)]


def band_is_ours(fight: Fight, attack: Resisted, margin: int) -> bool:
    """The source gives only two points of the bands: made by 0, and missed by 10 or more."""
    return len(attack.effects) > 1 and tables.bands(fight) is tables.OUR_BANDS and margin != 0 and margin > -10


def reaches_the_fallen(attack: Resisted) -> bool:
    return any(entry.condition >= Condition.DYING or entry.damage for entry in map(entries.read, attack.effects))
