"""What the state of a fight and that of the campaign have in common."""

from typing import Self

import msgspec
from msgspec import Struct

from events.base import Event, Id
from events.sheet import Sheet


class State(Struct, kw_only=True):
    round: int = 0
    undone_dice: dict[str, dict[int, list[int]]] = {}
    """Voided program dice, by roller and die size, first to come up first."""
    private: bool = False
    """Players are told nothing of it."""

    def sheet(self, who: Id) -> Sheet:
        raise NotImplementedError

    @property
    def sheet_count(self) -> int:
        """Its number of sheets and the like. A larger state is saved less often, to keep in step with the log."""
        raise NotImplementedError

    @property
    def preparing(self) -> bool:
        """Play has not begun."""
        return False

    def is_public(self, event: Event) -> bool:
        return not self.private

    def roller(self, who: Id) -> str:
        return self.sheet(who).name.casefold()

    def undone_dice_of(self, who: Id) -> dict[int, list[int]]:
        return self.undone_dice.get(self.roller(who), {}) if self.undone_dice else {}

    def copy(self) -> Self:
        return msgspec.msgpack.decode(msgspec.msgpack.encode(self), type=type(self))
