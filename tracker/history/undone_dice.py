"""Program dice that undo and amend void, kept to come up again."""

from collections.abc import Iterable

from msgspec.structs import replace

from events.chain import Record
from events.fight import Discarded, Rolled
from events.history import UndoneDice
from tracker.engine.dice import StoredDice
from tracker.engine.state import State
from tracker.fight.state import Fight


def queued_dice(
    state: State, front: Iterable[UndoneDice] = (), taken: Iterable[UndoneDice] = ()
) -> tuple[UndoneDice, ...]:
    """The state's spare dice, with some put at the front of their queues or taken from there."""
    queues = {(who, sides): tuple(faces) for who, dice in state.undone_dice.items() for sides, faces in dice.items()}
    for undone_dice in taken:
        queues[undone_dice.who, undone_dice.sides] = queues.get((undone_dice.who, undone_dice.sides), ())[
            len(undone_dice.faces) :
        ]
    for undone_dice in reversed(list(front)):
        queues[undone_dice.who, undone_dice.sides] = undone_dice.faces + queues.get(
            (undone_dice.who, undone_dice.sides), ()
        )
    return tuple(UndoneDice(*key, faces) for key, faces in sorted(queues.items()) if faces)


def unused(dice: StoredDice, state: State) -> list[UndoneDice]:
    return [UndoneDice(state.roller(who), sides, tuple(faces)) for (who, sides), faces in dice.left.items() if faces]


def first_dice(records: list[Record]) -> StoredDice:
    """Undoing a re-roll brings back the dice that it threw away, not those that it drew."""
    events = [record.event for record in records]
    for at, event in enumerate(events):
        if isinstance(event, Discarded) and event.faces:
            events[at + 1] = Rolled(event.who, "", "program", event.sides, event.faces)
    return StoredDice(events)


def under_new_names(dice: Iterable[UndoneDice], old: Fight, new: Fight) -> tuple[UndoneDice, ...]:
    """The same dice, under the names that their rollers have in another history."""
    everyone = (old.combatants | old.removed).keys() & (new.combatants | new.removed).keys()
    names = {old.roller(who): new.roller(who) for who in everyone if old.roller(who) != new.roller(who)}
    return tuple(replace(undone_dice, who=names.get(undone_dice.who, undone_dice.who)) for undone_dice in dice)
