"""Events of a Marvel Heroic fight. A die is written as its size; 14 stands for "past d12"."""

from typing import Literal

from events.base import Declaration, Event, EventPart, Id, Result, Spend

Aim = Literal["stress", "complication", "asset", "recovery", "relief", "doom", "test"]
"""Relief gets rid of a complication. Doom grows the doom pool, and a test only has to beat it."""
Rating = Literal["stress", "trauma", "complication", "asset", "mob"]


OPPOSITION = "opposition"
"""The `what` of the doom pool's roll against a post."""


class Intent(EventPart, frozen=True):
    aim: Aim = "stress"
    name: str = "physical"


class Terms(EventPart, frozen=True):
    """What SFX and spent points do to a post once its pool is rolled."""

    summed: int = 2
    """How many dice make the total."""
    dropped: int = 0
    """How many of the highest faces are not used."""
    steps_up: tuple[Aim, ...] = ()
    """An effect die steps up once for each time that its aim is here."""
    free_effects: int = 0
    """Beyond one for each target."""
    no_fee: bool = False
    doom_on_failure: tuple[int, ...] = ()


class Posted(Declaration, frozen=True, tag="heroic.posted"):
    who: Id
    targets: tuple[Id, ...]
    intent: Intent
    pool: tuple[int, ...] = ()
    traits: tuple[str, ...] = ()
    effects: tuple[int, ...] = ()
    """The effect dice, where the player stated them."""
    prefer_effect: bool = False
    pay: bool = False
    pay_tie: bool = False
    reaction: bool = False
    text: str = ""
    """The player's own words, if they were pasted."""
    passed_over: str = ""
    """The words of `pool=` that were no dice."""
    meets_doom: bool | None = None
    """The doom pool owes a roll against it. None in format 0001."""
    more_intents: tuple[Intent, ...] = ()
    """Where its effect dice are for different things, those of the second and later ones."""
    terms: Terms = Terms()
    own_dice: tuple[int, ...] | None = None
    """Its pool without what was only for this roll, to be their usual one. None if that is all of it."""
    assets: tuple[str, ...] = ()
    """Those that its roll uses up."""
    opportunities_used: int = 0
    """How many of the Watcher's opportunities, bought earlier, it uses."""
    lasting: bool = False
    """The asset that it makes is for the whole scene."""
    ones: int = 0
    """With a total that was rolled elsewhere, how many 1s that roll had."""

    @property
    def intents(self) -> tuple[Intent, ...]:
        return self.intent, *self.more_intents


class Reaimed(Event, frozen=True, tag="heroic.reaimed"):
    """A post is corrected, and keeps its dice."""

    who: Id
    targets: tuple[Id, ...]
    intents: tuple[Intent, ...]
    meets_doom: bool


class Said(Event, frozen=True, tag="heroic.said"):
    """A player's words that came after their post."""

    who: Id
    text: str


class AssetKept(Event, frozen=True, tag="heroic.asset-kept"):
    who: Id
    name: str


class SceneSet(Event, frozen=True, tag="heroic.scene"):
    distinctions: tuple[str, ...]


class Ignored(Event, frozen=True, tag="heroic.ignored"):
    """What has just landed on them is about to be taken back."""

    who: Id
    by: Id
    sfx: str


class Chose(Event, frozen=True, tag="heroic.chose"):
    who: Id
    total: int
    effects: tuple[int, ...]
    summed: tuple[int, ...] = ()
    """Places in the pool, from 0."""
    kept: tuple[int, ...] = ()
    how: str = ""


class Opposed(Event, frozen=True, tag="heroic.opposed"):
    """The doom pool's total against a post."""

    who: Id
    total: int


class PayChanged(Event, frozen=True, tag="heroic.pay-changed"):
    who: Id
    pay: bool
    pay_tie: bool


class PlotPointsChanged(Spend, frozen=True, tag="heroic.pp"):
    who: Id
    by: int
    reason: str
    left: int


class DoomChanged(Spend, frozen=True, tag="heroic.doom"):
    pool: tuple[int, ...]
    reason: str
    spent: tuple[int, ...] = ()
    gained: tuple[int, ...] = ()
    who: Id = 0


class OpportunitiesBought(Event, frozen=True, tag="heroic.opportunities-bought"):
    who: Id
    count: int
    by: Id = 0


class Step(EventPart, frozen=True):
    by: int
    reason: Literal["behind", "tied", "extraordinary", "larger effect"]
    rival: Id
    total: int
    paid_off: bool = False


class Judged(Result, frozen=True, tag="heroic.judged"):
    """What became of one post's effect dice."""

    who: Id
    total: int
    verdict: Literal["lands", "counters", "defence", "unpaid", "broke", "lost", "fails", "holds"]
    before: tuple[int, ...] = ()
    after: tuple[int, ...] = ()
    """0 for a die that was lost."""
    steps: tuple[Step, ...] = ()
    rival: Id = 0
    against: int | None = None
    """The one total that it had to meet, in a contest of two rolls."""


class Rated(Event, frozen=True, tag="heroic.rated"):
    """A stress, trauma, complication, asset or mob has a new rating."""

    bears_on_standing = True
    who: Id
    kind: Rating
    name: str
    old: int
    new: int
    effect: int = 0
    by: Id | None = None


class Shrugged(Event, frozen=True, tag="heroic.shrugged"):
    who: Id
    by: Id
    effect: int
    reason: str
    intent: Intent | None = None
    """Where they were already out, what it would have inflicted."""


class Resolved(Event, frozen=True, tag="heroic.resolved"):
    """The simultaneous round has been worked out."""
