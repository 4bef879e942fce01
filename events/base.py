"""What all events share."""

from msgspec import Struct

Id = int
"""A combatant within a fight, or a character within the roster. Names can change; ids cannot."""


class Fact(Struct, frozen=True, omit_defaults=True, gc=False):
    """An immutable part of an event. Defaults are not stored, so a released default never changes."""


class Event(Fact, frozen=True, kw_only=True, tag_field="type"):
    """Something that happened. Its tag is its name on disk, for good."""

    thread: int = 0
    """Ties one action's declaration, spends, rolls and results together, within a fight."""


Kind = type[Event]


class Spend(Event, frozen=True):
    """Points or dice that are spent, earned or returned, in any game."""


class Result(Event, frozen=True):
    """What a roll came to, in any game."""


def tag_of(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)
