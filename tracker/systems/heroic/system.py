"""Marvel Heroic Roleplaying, with simultaneous combat for play by post."""

from typing import Any

from tracker.fight import kept_attacks
from tracker.fight.posts import Reader, Reading
from tracker.fight.system import System
from tracker.fight.tactics import Tactician
from tracker.fight.verbs.general import GENERAL
from tracker.language.questions import Asker
from tracker.sheet.fields import by_key
from tracker.sheet.stat_blocks import SheetReader
from tracker.systems.heroic import abilities, house_rules, odds, sheet
from tracker.systems.heroic.adjustments import Doom, Inflict, PlotPoints
from tracker.systems.heroic.correcting import Correct
from tracker.systems.heroic.evolve import evolve
from tracker.systems.heroic.narration import tell
from tracker.systems.heroic.posting import PostPool
from tracker.systems.heroic.presenter import HeroicPresenter
from tracker.systems.heroic.referee import HeroicReferee
from tracker.systems.heroic.sfx_verbs import Ignore, Limit, OwnSfx, Retain, Scene
from tracker.systems.heroic.spending import Buy, Choose, Ooc, Opportunity, Pay
from tracker.systems.heroic.state import HeroicFight
from tracker.systems.heroic.watcher import Interrupt, Resolve, Watcher

# The readers are imported on first use, so that a launch does not wait for their patterns.


def _read_posts(fight: HeroicFight, pasted: str, asker: Asker, typed: str) -> list[Reading]:
    from tracker.systems.heroic.posts import reader

    return reader.read(fight, pasted, asker, typed)


def _sheet_reader() -> SheetReader:
    from tracker.systems.heroic.datafile import READER

    return READER


def _tactician() -> type[Tactician[HeroicFight, Any]]:
    from tracker.systems.heroic.tactics import HeroicTactician

    return HeroicTactician


SYSTEM = System(
    title="Marvel Heroic",
    other_names=("Marvel Heroic Roleplaying", "MHR", "MHRP"),
    version=3,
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
        Correct,
        Limit,
        Ignore,
        Retain,
        Scene,
        OwnSfx,
        Ooc,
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
    sheet_reader=_sheet_reader,
    tactician=_tactician,
    compare=odds.compare,
    post_reader=Reader("post", _read_posts),
    first_steps=(
        "add Ada side=heroes pp=2",
        'add Brute side=villains npc pool="d10 d8 d6"',
    ),
)
