"""The one filter between the GM's record and what players see."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from events.base import Id
from tracker.engine.state import State
from tracker.prose import listed

S_co = TypeVar("S_co", bound=State, covariant=True)


class Audience(Generic[S_co]):
    """Whom something is told to. Every name and every number of a sheet is put through it."""

    __slots__ = ("named", "players", "state", "veiled")

    def __init__(self, state: S_co, *, players: bool = False, unasked: bool = False) -> None:
        """`unasked` is for what players see without the GM choosing the moment, such as their own screen."""
        self.state = state
        self.players = players
        self.veiled = players and unasked and state.preparing
        """The GM may be preparing an ambush, so the players know only that they are in it."""
        self.named: dict[str, None] = {}
        """The names that have been given so far, in order."""

    def sees(self, *who: Id) -> bool:
        if not self.players:
            return True
        return not self.state.private and not any(map(self._is_kept_back, who))

    def _is_kept_back(self, who: Id) -> bool:
        sheet = self.state.sheet(who)
        return sheet.hidden or (self.veiled and (sheet.npc is not False or sheet.object or sheet.villain))

    def fight_name(self, name: str) -> str:
        return "The next fight" if self.veiled else name

    def seen(self, who: Iterable[Id]) -> list[Id]:
        return [one for one in who if self.sees(one)]

    def knows(self, *who: Id) -> bool:
        """Whether their sheets and remaining points are open."""
        return not self.players or (self.sees(*who) and all(self.state.sheet(one).npc is False for one in who))

    def name(self, who: Id) -> str:
        if not self.sees(who):
            return "someone"
        name = self.state.sheet(who).name
        self.named[name] = None
        return name

    def names(self, who: Iterable[Id]) -> str:
        """However many are hidden, they are one "someone"."""
        ordered = sorted(who, key=lambda one: not self.sees(one))
        return listed(dict.fromkeys(map(self.name, ordered)), most=1000)

    def of(self, who: Id, text: str) -> str:
        """A sentence that starts with their name. Of someone hidden, nothing is said."""
        gap = "" if text.startswith(("'", ":")) else " "
        return f"{self.name(who)}{gap}{text}" if self.sees(who) else ""

    def sheet(self, text: str, *who: Id) -> str:
        """Text that gives away something on these sheets."""
        return text if self.knows(*who) else ""

    def gm(self, text: str) -> str:
        return "" if self.players else text
