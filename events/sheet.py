"""A character's sheet, as events store it."""

from msgspec import Struct

from events.base import Fact

Tallies = dict[str, int]
"""The numbers that outlast a fight: wounds and points."""


class Sheet(Struct, omit_defaults=True):
    name: str
    side: str = ""
    npc: bool | None = False
    """None where a file did not say. Such a sheet is private, like an NPC's."""
    villain: bool = False
    hidden: bool = False
    object: bool = False
    stats: dict[str, int] = {}
    texts: dict[str, str] = {}


class Change(Fact, frozen=True):
    key: str
    old: str
    new: str
