"""MEGS: DC Heroes and Blood of Heroes."""

from tracker.fight import kept_attacks
from tracker.fight.system import System
from tracker.fight.verbs.general import GENERAL
from tracker.sheet.fields import by_key
from tracker.systems.megs import abilities, house_rules, odds, sheet
from tracker.systems.megs.adjustments import Damage, Heal
from tracker.systems.megs.declarations import Attack, Escape, PlainCheck, Recover
from tracker.systems.megs.defend import Defend
from tracker.systems.megs.hero_points import LastDitch, Spend
from tracker.systems.megs.hold import Hold, Withdraw
from tracker.systems.megs.narration import tell
from tracker.systems.megs.presenter import MegsPresenter
from tracker.systems.megs.referee import MegsReferee
from tracker.systems.megs.release import Release
from tracker.systems.megs.stance import TakeStance
from tracker.systems.megs.state import MegsFight, evolve

SYSTEM = System(
    title="MEGS",
    version=2,
    state=MegsFight,
    commands=(
        Attack,
        Defend,
        Spend,
        LastDitch,
        TakeStance,
        Hold,
        Withdraw,
        PlainCheck,
        Recover,
        Escape,
        Release,
        Damage,
        Heal,
        *GENERAL,
    ),
    evolve=evolve,
    tell=tell,
    fields=by_key(*sheet.FIELDS, abilities.FIELD, kept_attacks.field(Attack)),
    points="hp",
    house_rules=house_rules.HOUSE_RULES,
    referee=MegsReferee(),
    presenter=MegsPresenter(),
    odds=odds.odds,
    first_steps=(
        "add Ada side=heroes dex=7 str=8 body=6 init=20 hp=15",
        "add Brute side=villains npc dex=5 str=9 body=8 init=12",
    ),
)
