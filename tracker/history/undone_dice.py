"""Program dice that undo and amend void, kept to come up again."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from events.chain import Record
from events.fight import Discarded, Rolled
from events.history import UndoneDice
from tracker.engine.dice import StoredDice
from tracker.engine.state import State
from tracker.fight.state import Fight

Queues = defaultdict[tuple[str, int], list[int]]
"""Faces, by roller's name and die size."""


def queues_of(state: State) -> Queues:
    """A copy of its undone dice."""
    queues: Queues = defaultdict(list)
    for roller, by_size in state.undone_dice.items():
        for sides, faces in by_size.items():
            queues[roller, sides] = list(faces)
    return queues


def as_stored(queues: Queues) -> tuple[UndoneDice, ...]:
    return tuple(UndoneDice(roller, sides, tuple(faces)) for (roller, sides), faces in sorted(queues.items()) if faces)


def queued_dice(
    state: State, front: Iterable[UndoneDice] = (), taken: Iterable[UndoneDice] = ()
) -> tuple[UndoneDice, ...]:
    """The state's undone dice, with `front` put at the front of their queues and `taken` removed from there."""
    queues = queues_of(state)
    for dice in taken:
        del queues[dice.who, dice.sides][: len(dice.faces)]
    for dice in reversed(list(front)):
        queues[dice.who, dice.sides][:0] = dice.faces
    return as_stored(queues)


def unused(dice: StoredDice, state: State) -> list[UndoneDice]:
    """Those that have not been drawn."""
    return [UndoneDice(state.roller(who), sides, tuple(faces)) for (who, sides), faces in dice.left.items() if faces]


def dice_to_bring_back(records: list[Record]) -> StoredDice:
    """The program dice of a command that is undone. For a re-roll, those that it threw away and not the new ones."""
    events = [record.event for record in records]
    for at, event in enumerate(events):
        if isinstance(event, Discarded) and event.faces:
            # The new roll always comes straight after.
            events[at + 1] = Rolled(event.who, "", "program", event.sides, event.faces)
    return StoredDice(events)


def under_new_names(dice: Iterable[UndoneDice], old: Fight, new: Fight) -> tuple[UndoneDice, ...]:
    """The same dice, under the names that their rollers have in another history."""
    in_both = (old.combatants | old.removed).keys() & (new.combatants | new.removed).keys()
    renamed = {old.roller(who): new.roller(who) for who in in_both if old.roller(who) != new.roller(who)}
    return tuple(replace(each, who=renamed.get(each.who, each.who)) for each in dice)
