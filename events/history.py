"""Events about the log itself: commands, and the jumps that void and restore them."""

from msgspec import Raw, field

from events.base import Event, EventPart


class Commanded(Event, frozen=True, tag="command"):
    """Heads the events that one command caused."""

    line: str
    inputs: Raw
    """The command as data, with names resolved to ids: all that is needed to decide it again."""
    rules: int
    """The version of the rules that decided it."""
    automatic: bool = False
    """The program gave it, to keep fights and the roster in step. Undo and redo look past it."""


class UndoneDice(EventPart, frozen=True):
    """Faces of voided program rolls, which come up again before any new ones."""

    who: str
    """The roller's name in lower case: someone who is added again has a new id, but the same dice."""
    sides: int
    faces: tuple[int, ...]


class Jump(Event, frozen=True):
    """History goes on from the state just after event `to`. What lies between is void."""

    to: int


class Undone(Jump, frozen=True, tag="undone"):
    command: int
    undone_dice: tuple[UndoneDice, ...] = field(default=(), name="spare")


class Redone(Jump, frozen=True, tag="redone"):
    command: int


class Rewound(Jump, frozen=True, tag="rewound"):
    """Opens an amendment. The commands that follow, up to `Amended`, are decided again."""

    command: int
    line: str


class Amended(Event, frozen=True, tag="amended"):
    voided: tuple[int, ...] = ()
    """The old commands that no longer held, for whoever reads the record."""
    freed: tuple[UndoneDice, ...] = ()
    """The program dice that the new history did not use."""
    drawn: tuple[UndoneDice, ...] = ()
    """The program dice that it used, and the old history did not. They come up again if it is undone."""
    undone_dice: tuple[UndoneDice, ...] = field(default=(), name="spare")
