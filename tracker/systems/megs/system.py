"""MEGS: DC Heroes and Blood of Heroes."""

from typing import Any

from tracker.fight import kept_attacks
from tracker.fight.system import System
from tracker.fight.tactics import Tactician
from tracker.fight.verbs.general import GENERAL
from tracker.sheet.fields import by_key
from tracker.sheet.stat_blocks import SheetReader
from tracker.systems.megs import abilities, house_rules, odds, sheet
from tracker.systems.megs.adjustments import Damage, Heal, Powers, Reload
from tracker.systems.megs.attack import Attack
from tracker.systems.megs.declarations import Escape, Interact, PlainCheck, Push, Recover
from tracker.systems.megs.defend import Defend
from tracker.systems.megs.evolve import evolve
from tracker.systems.megs.hero_points import LastDitch, Spend
from tracker.systems.megs.hold import Hold, Withdraw
from tracker.systems.megs.narration import tell
from tracker.systems.megs.presenter import MegsPresenter
from tracker.systems.megs.reactions import Block, Collide
from tracker.systems.megs.referee import MegsReferee
from tracker.systems.megs.release import Release
from tracker.systems.megs.stance import TakeStance
from tracker.systems.megs.state import MegsFight
from tracker.systems.megs.substitute import Substitute


def _sheet_reader() -> SheetReader:
    from tracker.systems.megs.stat_block import READER

    return READER


def _tactician() -> type[Tactician[MegsFight, Any]]:
    from tracker.systems.megs.tactics import MegsTactician

    return MegsTactician


SYSTEM = System(
    title="MEGS",
    other_names=("DC Heroes", "DCH", "Blood of Heroes", "BoH"),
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
        Block,
        Substitute,
        Collide,
        Push,
        Interact,
        Reload,
        Powers,
        *GENERAL,
    ),
    evolve=evolve,
    tell=tell,
    fields=by_key(*sheet.FIELDS, *abilities.FIELDS, kept_attacks.field(Attack)),
    points="hp",
    house_rules=house_rules.HOUSE_RULES,
    referee=MegsReferee(),
    presenter=MegsPresenter(),
    odds=odds.odds,
    sheet_reader=_sheet_reader,
    tactician=_tactician,
    first_steps=(
        "add Ada side=heroes dex=7 str=8 body=6 init=20 hp=15",
        "add Brute side=villains npc dex=5 str=9 body=8 init=12",
    ),
)
