"""Events of a JAGS fight."""

from typing import Literal

from events.base import Declaration, Event, EventPart, Id, Result

Stage = Literal["recovery", "saves", "initiative"]
Reaction = Literal["block", "dodge"]


class Resisted(EventPart, frozen=True):
    """A Resisted Attack."""

    effects: tuple[str, ...]
    intensity: int | None = None
    power: int = 12
    save: int | None = None
    kind: str = ""
    psionic: bool = False
    name: str = ""
    ap: int | None = None
    contact: bool = False
    """On a blow, any hit delivers it. Otherwise it is a blood toxin."""


class Attack(EventPart, frozen=True):
    """A blow or a Resisted Attack. With a skill, it has to hit first."""

    skill: int | None = None
    ranged: bool = False
    damage: int | None = None
    penetrating: bool = False
    resisted: Resisted | None = None
    rea: int = 0
    weapon: str = ""
    modifier: int = 0
    damage_modifier: int = 0
    carries: Resisted | None = None
    ap: int | None = None
    """A blow's cost. A Resisted Attack has its own."""


class Target(EventPart, frozen=True):
    """The number to roll at or under, and how it came about."""

    needs: int
    working: str
    rulings: tuple[str, ...] = ()


class OwedRoll(EventPart, frozen=True):
    what: Literal["to-hit", "damage", "save", "recovery", "wound", "block", "dodge", "armour save", "check"]
    who: Id
    action_id: int
    cause: int = 0
    other: Id = 0
    """The victim of the roller's attack, or whoever attacks the roller."""
    attack: Attack = Attack()
    margin: int = 0
    wound: str = ""
    recurring: bool = False
    target: Target | None = None
    """Where the number was fixed as the roll was called for."""


Owes = tuple[OwedRoll, ...] | None
"""The rolls that an event leaves owed. None in format 0001, where they were implied."""


class Declared(Declaration, frozen=True, tag="jags.declared"):
    who: Id
    targets: tuple[Id, ...]
    attack: Attack
    now: bool = False


class Launched(Event, frozen=True, tag="jags.launched"):
    who: Id
    targets: tuple[Id, ...]
    to_hit: bool
    owes: Owes = None


class Withdrawn(Event, frozen=True, tag="jags.withdrawn"):
    who: Id
    reason: str
    rea: int = 0
    """What they get back, for an attack that was paid for."""


class Held(Event, frozen=True, tag="jags.held"):
    who: Id
    count: int


class RollCalledFor(Declaration, frozen=True, tag="jags.roll-called-for"):
    """A block, a dodge or a plain check."""

    who: Id
    owed: OwedRoll


class SourceBegan(Event, frozen=True, tag="jags.source-began"):
    """An every-round attack starts, or gains targets."""

    who: Id
    targets: tuple[Id, ...]
    resisted: Resisted
    last_round: int = 0
    persists: bool = False


class SourceEnded(Event, frozen=True, tag="jags.source-ended"):
    """An every-round attack stops, for these targets."""

    who: Id
    targets: tuple[Id, ...]
    reason: str


class StageOpened(Event, frozen=True, tag="jags.stage"):
    stage: Stage
    recovering: tuple[Id, ...] = ()
    saves: tuple[tuple[int, Id], ...] = ()
    """Each is a source's action id and a target."""
    owes: Owes = None


class Unaffected(Event, frozen=True, tag="jags.unaffected"):
    who: Id
    kind: str


class Lapsed(Event, frozen=True, tag="jags.lapsed"):
    """A roll that was owed no longer is."""

    who: Id
    what: str
    reason: str


class HitResolved(Result, frozen=True, tag="jags.to-hit"):
    who: Id
    victim: Id
    target: Target
    margin: int
    hit: bool
    owes: Owes = None
    weapon: str = ""


class ReactionResolved(Result, frozen=True, tag="jags.reaction"):
    """One that is made ends the attack."""

    who: Id
    by: Id
    how: Reaction
    target: Target
    margin: int


class ArmourResolved(Result, frozen=True, tag="jags.armour-save"):
    who: Id
    by: Id
    target: Target
    margin: int


class CheckResolved(Result, frozen=True, tag="jags.check"):
    who: Id
    target: Target
    margin: int


class Delivered(Event, frozen=True, tag="jags.delivered"):
    """What came of the Resisted Attack that a blow carries."""

    who: Id
    by: Id
    name: str
    owes: tuple[OwedRoll, ...] = ()
    stopped_by: str = ""


class SaveResolved(Result, frozen=True, tag="jags.save"):
    who: Id
    by: Id
    target: Target
    margin: int
    level: str
    effect: str


class RecoveryResolved(Result, frozen=True, tag="jags.recovery"):
    who: Id
    target: Target
    margin: int


class Damaged(Result, frozen=True, tag="jags.damaged"):
    bears_on_standing = True
    who: Id
    amount: int
    adp: int
    """How much of the amount ADP took."""
    wound: str = ""
    by: Id = 0
    working: str = ""
    rolled: bool = False
    """It answers a damage roll."""
    owes: Owes = None
    weapon: str = ""
    beyond: int = 0
    """How much of the amount was more than someone with ADP alone had left."""

    @property
    def on_dp(self) -> int:
        return self.amount - self.adp - self.beyond


class WordsKept(Event, frozen=True, tag="jags.words-kept"):
    """They take these entries away from the fight."""

    who: Id
    entries: tuple[str, ...]


class WoundResolved(Result, frozen=True, tag="jags.wound"):
    who: Id
    wound: str
    target: Target
    margin: int
    effect: str


class ConditionSet(Event, frozen=True, tag="jags.condition"):
    bears_on_standing = True
    who: Id
    condition: int
    reason: str
    round: int = 0
    """The first round that a stun or a daze costs."""
    modifier: int = 0
    more_rounds: int = 0
    psionic: bool = False

    @property
    def last_round(self) -> int:
        """With 0, no round ends it."""
        return self.round + self.more_rounds


class ReaSpent(Event, frozen=True, tag="jags.rea"):
    who: Id
    points: int
    on: str
    reacts: bool = False
    """It is no use of their turn."""
