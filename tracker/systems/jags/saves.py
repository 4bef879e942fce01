"""The save against a Resisted Attack: the number needed, and the level that a margin gives."""

from events.jags import Resisted, Target
from events.names import same_name
from events.sheet import Sheet
from tracker.fight.state import Fight
from tracker.prose import when
from tracker.sheet.fields import needed
from tracker.systems.jags import sheet, tables
from tracker.systems.jags.dice import rounded

EVEN = 10
"""The base when the score equals the Intensity."""


def is_immune(target: Sheet, attack: Resisted) -> bool:
    return same_name(attack.kind, sheet.immunities(target.texts.get("immune", ""))) is not None


def target_number(fight: Fight, target: Sheet, attack: Resisted) -> Target:
    if attack.save is not None:
        return Target(attack.save, "stated outright")
    table = tables.intensity(fight)
    intensity = attack.intensity or 0
    key = "wil" if attack.psionic else "con"
    dp, adp = needed(target, "dp", "state save=N"), sheet.adp_left(target)
    score = dp + adp
    smaller = min(score, intensity)
    row = next(row for row in table.scale if smaller in row)
    divisor = row.divisor * (-(-smaller // row.per) if row.per else 1)
    raw = EVEN + rounded(score, divisor) - rounded(intensity, divisor)
    base = raw if table.cap is None else min(raw, table.cap)
    resistance = needed(target, key, "state save=N")
    scaled = when(divisor > 1, f"÷{divisor} ")
    working = (
        f"full DP {dp}{when(adp, f' + ADP {adp}')} v Intensity "
        f"{intensity} {scaled}gives {base}{when(base < raw, ' (capped)')}"
    )
    working += f", + {key.upper()} {resistance} − Power {attack.power}"
    rulings = ("the Intensity table", "the cap on the base") if base < raw else ("the Intensity table",)
    return Target(base + resistance - attack.power, working, rulings if table is tables.OUR_INTENSITY else ())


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
    return any(effect == "X" or tables.damage_of(effect) for effect in attack.effects)
