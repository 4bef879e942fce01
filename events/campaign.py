"""Events that belong to no fight."""

from typing import Literal

from events.base import Event, EventPart, Id
from events.fight import Setting
from events.sheet import Change, Sheet, Tallies

Reason = Literal["new", "edited", "rested", "awarded", "after the fight", "added to what changed meanwhile"]


class Branch(EventPart, frozen=True):
    fight: int
    seq: int


class FightStarted(Event, frozen=True, tag="fight-started"):
    """A fight's id is the number of the command that started it, so this is event id + 1."""

    fight: int
    name: str
    system: str
    defaults: tuple[Setting, ...] = ()
    branch: Branch | None = None


class FightResumed(Event, frozen=True, tag="fight-resumed"):
    fight: int


class FightRenamed(Event, frozen=True, tag="fight-renamed"):
    fight: int
    name: str


class FightArchived(Event, frozen=True, tag="fight-archived"):
    """It leaves the lists until it is resumed."""

    fight: int


class DefaultSet(Event, frozen=True, tag="default-set"):
    system: str
    setting: Setting


class CharacterSaved(Event, frozen=True, tag="character-saved"):
    who: Id
    system: str
    sheet: Sheet
    changes: tuple[Change, ...]
    reason: Reason


class CharacterRetired(Event, frozen=True, tag="character-retired"):
    who: Id


class Carried(Event, frozen=True, tag="carried"):
    """What a fight has added to the roster's wounds and points, in all."""

    fight: int
    seq: int
    """This event's own number, so that the projection need keep only that."""
    gains: dict[Id, Tallies]
    applied: dict[Id, Tallies]
    """Less than the gains where a number met its bound."""
    healed: dict[Id, Tallies] = {}
    """The wounds that a rest has healed since. No correction takes these off the roster a second time."""


class Disputed(Event, frozen=True, tag="disputed"):
    about: int
    by: str
    why: str


class Ruled(Event, frozen=True, tag="ruled"):
    about: int
    ruling: str
