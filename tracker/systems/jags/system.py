"""JAGS, with Resisted Attacks."""

from typing import Any

from tracker.fight import kept_attacks
from tracker.fight.system import System
from tracker.fight.tactics import Tactician
from tracker.fight.verbs.general import GENERAL
from tracker.sheet.fields import by_key
from tracker.sheet.stat_blocks import SheetReader
from tracker.systems.jags import odds, sheet
from tracker.systems.jags.adjustments import Damage, Heal
from tracker.systems.jags.declarations import Act, Check, Hold, Withdraw
from tracker.systems.jags.narration import tell
from tracker.systems.jags.presenter import JagsPresenter
from tracker.systems.jags.reactions import Block, Dodge
from tracker.systems.jags.referee import JagsReferee
from tracker.systems.jags.resisted import Afflict, Lift
from tracker.systems.jags.state import JagsFight, evolve
from tracker.systems.jags.strike import Strike
from tracker.systems.jags.table_verbs import KeepList, Tables


def _sheet_reader() -> SheetReader:
    from tracker.systems.jags.stat_block import READER

    return READER


def _tactician() -> type[Tactician[JagsFight, Any]]:
    from tracker.systems.jags.tactics import JagsTactician

    return JagsTactician


SYSTEM = System(
    title="JAGS",
    version=2,
    state=JagsFight,
    commands=(
        Afflict,
        Lift,
        Strike,
        Block,
        Dodge,
        Damage,
        Heal,
        Act,
        Check,
        Hold,
        Withdraw,
        KeepList,
        Tables,
        *GENERAL,
    ),
    evolve=evolve,
    tell=tell,
    fields=by_key(*sheet.FIELDS, kept_attacks.field(Afflict, Strike)),
    points="points",
    house_rules=(),
    referee=JagsReferee(),
    presenter=JagsPresenter(),
    odds=odds.odds,
    compare=odds.compare,
    sheet_reader=_sheet_reader,
    tactician=_tactician,
    first_steps=(
        "add Ada side=party dp=30 con=12 rea=12 skill=13 base-damage=8",
        "add Brute side=foes npc dp=40 con=12 rea=10",
    ),
)
