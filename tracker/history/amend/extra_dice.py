"""Dice for the rolls that an amendment's new history has, and the old one did not."""

from collections import defaultdict
from collections.abc import Iterable

from events.base import Id
from events.history import UndoneDice
from tracker.engine.decider import Draw
from tracker.fight.state import Fight
from tracker.history.undone_dice import Queues, as_stored, queues_of


class ExtraDice:
    """First come those that the amendment has freed, then those that were undone before it, and only then new ones.

    So neither dropping a roll nor undoing the amendment gives anyone another try.
    """

    def __init__(self, before: Fight, draw: Draw) -> None:
        self._draw = draw
        self._freed: Queues = defaultdict(list)
        self._undone = queues_of(before)
        self._drawn: Queues = defaultdict(list)

    def free(self, unused: Iterable[UndoneDice]) -> None:
        for dice in unused:
            self._freed[dice.who, dice.sides] += dice.faces

    def peek(self, roller: str, who: Id, sides: int, skipping: int) -> int:
        """The face that a command would get, after it has had that many. They are its own once `take` is called."""
        freed, undone = self._freed[roller, sides], self._undone[roller, sides]
        while len(freed) + len(undone) <= skipping:
            undone.append(self._draw(who, sides))
        return (freed + undone)[skipping]

    def take(self, roller: str, sides: int) -> None:
        if self._freed[roller, sides]:
            del self._freed[roller, sides][0]
        else:
            self._drawn[roller, sides].append(self._undone[roller, sides].pop(0))

    @property
    def freed(self) -> tuple[UndoneDice, ...]:
        """The old history's dice that are still unused."""
        return as_stored(self._freed)

    @property
    def drawn(self) -> tuple[UndoneDice, ...]:
        """Those that were used, and were not the old history's."""
        return as_stored(self._drawn)

    @property
    def left(self) -> tuple[UndoneDice, ...]:
        """All that will come up again after the amendment."""
        queues: Queues = defaultdict(list)
        for key in self._freed.keys() | self._undone.keys():
            queues[key] = self._freed[key] + self._undone[key]
        return as_stored(queues)
