"""What the table is waiting on."""

from msgspec import Struct

from events.base import Id
from events.fight import INITIATIVE
from tracker.engine.dice import Dice


class Pending(Struct, frozen=True, gc=False):
    kind: str
    who: Id
    what: str
    """What is owed, as a noun such as "attack"; or what is offered, as in "Ada may …". It names nobody."""
    required: bool = True
    """What is owed blocks the turn. An offer lapses when play moves on."""
    dice: Dice | None = None
    needs: int | None = None
    working: str = ""
    """How `needs` comes about."""
    against: tuple[Id, ...] = ()
    """Others whose sheets `needs` and `working` give away."""
    tells_needs: bool = False
    """A player is told `needs` even so, since they roll against it."""
    action_id: int = 0
    cause: int = 0
    command: str = ""
    """The start of the command that answers it, if that is not `roll`."""

    @property
    def noun(self) -> str:
        return f"{self.what} roll" if self.dice and not self.what.endswith(self.kind) else self.what

    @property
    def phrase(self) -> str:
        if not self.required:
            return f"may {self.what}"
        if self.kind == INITIATIVE:
            return f"owes {self.noun}"
        return f"owes {'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"


def offer(kind: str, who: Id, what: str, command: str) -> Pending:
    return Pending(kind, who, what, required=False, command=command)
