"""Events that a fight of any system has."""

from typing import Literal

from events.base import Event, EventPart, Id
from events.sheet import Change, Sheet, Tallies

Source = Literal["table", "program", "witnessed"]


INITIATIVE = "initiative"
"""The stored name of the roll that gives someone their place in the round."""


class Setting(EventPart, frozen=True):
    """A house rule, a kept attack or one of the GM's own tables."""

    section: str
    key: str
    value: str


class Added(Event, frozen=True, tag="added"):
    bears_on_standing = True
    who: Id
    sheet: Sheet
    character: Id = 0
    """The roster character to whom wounds and points are carried back, if any."""
    baseline: Tallies = {}
    copy_of: Id = 0
    """For a copy, the roster character whose edits it follows."""
    squad: Id = 0
    """For copies that share their initiative and their turn, the first of them."""


class Rejoined(Event, frozen=True, tag="rejoined"):
    """Someone who has just been added was in this fight before, and takes up the round where they left it."""

    who: Id
    was: Id


class Removed(Event, frozen=True, tag="removed"):
    who: Id


class Edited(Event, frozen=True, tag="edited"):
    bears_on_standing = True
    who: Id
    sheet: Sheet
    changes: tuple[Change, ...]


class Revealed(Event, frozen=True, tag="revealed"):
    who: Id


class CaughtUp(Event, frozen=True, tag="caught-up"):
    """Wounds and points that the roster gained elsewhere reach this fight."""

    bears_on_standing = True
    who: Id
    roster: Tallies
    sheet: Sheet
    changes: tuple[Change, ...]


class RosterEdited(Event, frozen=True, tag="roster-edited"):
    """Their character has been edited on the roster."""

    bears_on_standing = True
    who: Id
    roster: Sheet
    sheet: Sheet
    """Their sheet in this fight, with the edits that it has taken."""
    taken: tuple[Change, ...] = ()
    not_taken: tuple[Change, ...] = ()
    """From this fight's value to the roster's."""


class WentOut(Event, frozen=True, tag="went-out"):
    bears_on_standing = True
    who: Id
    how: str
    stated: bool = False
    """The GM says so, whatever their wounds. It holds until they come back."""


class CameBack(Event, frozen=True, tag="came-back"):
    bears_on_standing = True
    who: Id


class Noted(Event, frozen=True, tag="noted"):
    text: str
    public: bool = False


class SettingChanged(Event, frozen=True, tag="setting-changed"):
    setting: Setting


class RoundBegan(Event, frozen=True, tag="round-began"):
    round: int


class TurnBegan(Event, frozen=True, tag="turn-began"):
    who: tuple[Id, ...]
    after: tuple[Id, ...] = ()
    """Those whose turn this ends."""


class InitiativeSet(Event, frozen=True, tag="initiative-set"):
    who: Id
    count: int
    base: int
    working: str
    missed: bool = False
    """A latecomer whose count has already passed."""


class Placed(Event, frozen=True, tag="placed"):
    """The GM sets their count by hand."""

    who: tuple[Id, ...]
    count: int
    always: bool = False
    beside: Id = 0
    ties: tuple[tuple[Id, ...], ...] = ()
    """Where they were put beside someone, all the turns on that count, in their new order."""


class CountReleased(Event, frozen=True, tag="count-released"):
    """They no longer have the same count in every round."""

    who: Id


class Counted(Event, frozen=True, tag="counted"):
    """A counter of the GM's own has a new value."""

    who: Id
    name: str
    old: int
    new: int


class ShutDown(Event, frozen=True, tag="shut-down"):
    """An ability stops working. With no group, so does all that is in a group of that name."""

    who: Id
    name: str
    group: str = ""
    reason: str = ""


class Restored(Event, frozen=True, tag="restored"):
    who: Id
    name: str
    group: str = ""


class FightNamed(Event, frozen=True, tag="fight-named"):
    name: str


class Rolled(Event, frozen=True, tag="rolled"):
    who: Id
    what: str
    source: Source
    sides: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    """Empty where the table gave only a total."""
    total: int = 0
    cause: int = 0
    """The action that called for this roll, if the roll has an action id of its own."""
    reused: bool = False
    fill_in: bool = False
    """An amendment made it owed. It leaves any commitment open, since that was made for a later roll."""


class Waived(Event, frozen=True, tag="waived"):
    who: Id
    what: str


class Discarded(Event, frozen=True, tag="discarded"):
    """A deliberate re-roll, and the voided program dice that will now not come up again."""

    who: Id
    reason: str
    sides: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()


class Committed(Event, frozen=True, tag="committed"):
    who: Id
    secret: str


class CommitmentClosed(Event, frozen=True, tag="commitment-closed"):
    """It will give no dice: the GM has dropped it, or its secret is already published."""

    who: Id
    commitment: str
    dropped_because: str = ""


class Witnessed(Event, frozen=True, tag="witnessed"):
    who: Id
    secret: str
    word: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]


class EffectBegan(Event, frozen=True, tag="effect-began"):
    who: Id
    name: str
    last_round: int = 0
    reminder: bool = False
    until: Id = 0
    """It ends sooner in that round, as this one's turn starts."""
    through: Id = 0
    """Or as this one's turn ends."""
    helpless: bool = False


class EffectEnded(Event, frozen=True, tag="effect-ended"):
    who: Id
    name: str
    reason: str
    reminder: bool = False


class Ended(Event, frozen=True, tag="ended"):
    sides: tuple[str, ...]
    standing: tuple[str, ...]
    """The sides that still had someone on their feet."""
