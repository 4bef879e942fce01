"""JAGS, with Resisted Attacks."""

from tracker.fight import kept_attacks
from tracker.fight.system import System
from tracker.fight.verbs.general import GENERAL
from tracker.sheet.fields import by_key
from tracker.systems.jags import odds, sheet
from tracker.systems.jags.adjustments import Damage, Heal
from tracker.systems.jags.declarations import Act, Strike
from tracker.systems.jags.narration import tell
from tracker.systems.jags.presenter import JagsPresenter
from tracker.systems.jags.referee import JagsReferee
from tracker.systems.jags.resisted import Afflict, Lift
from tracker.systems.jags.state import JagsFight, evolve
from tracker.systems.jags.table_verbs import KeepList, Tables

SYSTEM = System(
    title="JAGS",
    version=2,
    state=JagsFight,
    commands=(Afflict, Lift, Strike, Damage, Heal, Act, KeepList, Tables, *GENERAL),
    evolve=evolve,
    tell=tell,
    fields=by_key(*sheet.FIELDS, kept_attacks.field(Afflict, Strike)),
    points="points",
    house_rules=(),
    referee=JagsReferee(),
    presenter=JagsPresenter(),
    odds=odds.odds,
    compare=odds.compare,
    first_steps=(
        "add Ada side=party dp=30 con=12 rea=12 skill=13 base-damage=8",
        "add Brute side=foes npc dp=40 con=12 rea=10",
    ),
)
