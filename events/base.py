"""What all events share."""

from typing import ClassVar

from msgspec import Struct, field

Id = int
"""A combatant within a fight, or a character within the roster. Names can change; ids cannot."""


class EventPart(Struct, frozen=True, omit_defaults=True, gc=False):
    """An immutable part of an event. Defaults are not stored, so a released default never changes."""


class Event(EventPart, frozen=True, kw_only=True, tag_field="type"):
    """Something that happened. Its tag is its name on disk, for good."""

    action_id: int = field(default=0, name="thread")
    """Ties one action's declaration, spends, rolls and results together, within a fight."""
    bears_on_standing: ClassVar = False
    """It has a `who`, and can put them out of the fight, bring them back, or move them nearer to either."""


Kind = type[Event]


class Spend(Event, frozen=True):
    """Points or dice that are spent, earned or returned, in any game."""


class Declaration(Event, frozen=True):
    """An action is announced, in any game."""


class Result(Event, frozen=True):
    """What a roll came to, in any game."""


def tag_of(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)
