"""Program dice that undo and amend void, kept to come up again."""

from collections.abc import Iterable

from msgspec.structs import replace

from events.chain import Record
from events.fight import Discarded, Rolled
from events.history import Spare
from tracker.engine.dice import Recorded
from tracker.engine.state import State
from tracker.fight.state import Fight


def spares(state: State, front: Iterable[Spare] = (), taken: Iterable[Spare] = ()) -> tuple[Spare, ...]:
    """The state's spare dice, with some put at the front of their queues or taken from there."""
    queues = {(who, sides): tuple(faces) for who, dice in state.spare.items() for sides, faces in dice.items()}
    for spare in taken:
        queues[spare.who, spare.sides] = queues.get((spare.who, spare.sides), ())[len(spare.faces) :]
    for spare in reversed(list(front)):
        queues[spare.who, spare.sides] = spare.faces + queues.get((spare.who, spare.sides), ())
    return tuple(Spare(*key, faces) for key, faces in sorted(queues.items()) if faces)


def unused(dice: Recorded, state: State) -> list[Spare]:
    return [Spare(state.roller(who), sides, tuple(faces)) for (who, sides), faces in dice.left.items() if faces]


def first_dice(records: list[Record]) -> Recorded:
    """Undoing a re-roll brings back the dice that it threw away, not those that it drew."""
    events = [record.event for record in records]
    for at, event in enumerate(events):
        if isinstance(event, Discarded) and event.faces:
            events[at + 1] = Rolled(event.who, "", "program", event.sides, event.faces)
    return Recorded(events)


def following(dice: Iterable[Spare], old: Fight, new: Fight) -> tuple[Spare, ...]:
    """The same dice, under the names that their rollers have in another history."""
    everyone = (old.combatants | old.removed).keys() & (new.combatants | new.removed).keys()
    names = {old.roller(who): new.roller(who) for who in everyone if old.roller(who) != new.roller(who)}
    return tuple(replace(spare, who=names.get(spare.who, spare.who)) for spare in dice)
