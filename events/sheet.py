"""A character's sheet, as events store it."""

from msgspec import Struct

from events.base import EventPart
from events.names import name_key

Tallies = dict[str, int]
"""The numbers that outlast a fight: wounds and points."""


Options = dict[str, bool | int | str | tuple[int | str, ...] | None]
"""Values for the fields of a command."""


class Ability(EventPart, frozen=True):
    """A power, a trait or a kept attack. It is read from text once, as it goes onto the sheet."""

    kind: str
    name: str
    group: str = ""
    """Such as a Power Set. Two abilities of one name can be in different groups."""
    rating: int | None = None
    dice: tuple[int, ...] = ()
    """The sizes of its dice, in a game that rates it so."""
    tags: tuple[str, ...] = ()
    does: str = ""
    """What its game's rules use it for, such as armour."""
    options: dict[str, Options] = {}
    """For a kept attack, what it gives each verb that can take it."""
    words: str = ""
    """As the GM wrote it, where the rest does not say all of that."""

    @property
    def id(self) -> tuple[str, str, str]:
        """The same through any edit that keeps its group and name, and different for any two on one sheet."""
        return self.kind, name_key(self.group), name_key(self.name)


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
    abilities: tuple[Ability, ...] = ()

    def abilities_of(self, kind: str) -> list[Ability]:
        return [ability for ability in self.abilities if ability.kind == kind]


class Change(EventPart, frozen=True):
    key: str
    old: str
    new: str
