"""MEGS events in a few words, for a post."""

from collections.abc import Sequence

from events import megs as events
from events.base import Event
from tracker.fight.display import Clause
from tracker.prose import counted, when


def _is_a_rolled_team_attack(action: Sequence[Event]) -> bool:
    return any(isinstance(each, events.Declared) and each.team for each in action) and any(
        isinstance(each, events.Resolved) for each in reversed(action)
    )


def clause(event: Event, said: str, action: Sequence[Event]) -> Clause | None:
    match event:
        case events.Declared() if _is_a_rolled_team_attack(action):
            return Clause(said.partition(": ")[0], leads=True)
        case events.Resolved() if _is_a_rolled_team_attack(action):
            return Clause(counted(event.raps, "RAP") if event.roll >= event.needs else "misses")
        case events.PointsBid(bid=bid):
            return Clause(f"bids {bid.points} HP on {bid.value.upper()}", is_an_aside=True)
        case events.Damaged():
            kind = " killing" if event.killing == event.raps else when(event.killing, " mixed")
            return Clause(when(action[0] is event, "takes"), f"{event.raps}{kind} to {event.track.upper()}")
        case events.KnockedBack():
            return Clause(said.removeprefix("is ").partition(" (")[0])
        case events.Defended():
            return Clause(f"defends{when(not event.counts, ', too weakly')}", is_an_aside=True)
        case events.AmmoLeft() | events.TurnGivenUp() if event.action_id:
            return Clause()
    return None
