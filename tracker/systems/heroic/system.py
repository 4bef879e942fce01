"""Marvel Heroic Roleplaying, with simultaneous combat for play by post."""

from tracker.fight import kept_attacks
from tracker.fight.system import System
from tracker.fight.verbs.general import GENERAL
from tracker.sheet.fields import by_key
from tracker.systems.heroic import abilities, house_rules, odds, pasted, sheet
from tracker.systems.heroic.adjustments import Doom, Inflict, PlotPoints
from tracker.systems.heroic.narration import tell
from tracker.systems.heroic.posting import PostPool
from tracker.systems.heroic.presenter import HeroicPresenter
from tracker.systems.heroic.referee import HeroicReferee
from tracker.systems.heroic.spending import Buy, Choose, Opportunity, Pay
from tracker.systems.heroic.state import HeroicFight, evolve
from tracker.systems.heroic.watcher import Interrupt, Resolve, Watcher

SYSTEM = System(
    title="Marvel Heroic",
    other_names=("Marvel Heroic Roleplaying", "MHR", "MHRP"),
    version=2,
    state=HeroicFight,
    commands=(
        PostPool,
        Watcher,
        Resolve,
        Pay,
        Buy,
        Choose,
        Opportunity,
        PlotPoints,
        Doom,
        Inflict,
        Interrupt,
        *GENERAL,
    ),
    evolve=evolve,
    tell=tell,
    fields=by_key(*sheet.FIELDS, abilities.FIELD, kept_attacks.field(PostPool)),
    points="pp",
    newcomer={"pp": 1},
    house_rules=house_rules.HOUSE_RULES,
    referee=HeroicReferee(),
    presenter=HeroicPresenter(),
    odds=odds.odds,
    compare=odds.compare,
    post_reader=pasted.READER,
    first_steps=(
        "add Ada side=heroes pp=2",
        'add Brute side=villains npc pool="d10 d8 d6"',
    ),
)
