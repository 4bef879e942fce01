"""JAGS events in a few words, for a post."""

from collections.abc import Sequence

from events import jags as events
from events.base import Event
from events.fight import EffectBegan, EffectEnded
from tracker.fight.display import Clause
from tracker.prose import signed, when
from tracker.systems.jags.sheet import CONDITIONS, Condition


def clause(event: Event, said: str, action: Sequence[Event]) -> Clause | None:
    follows = len(action) > 1
    match event:
        case events.StageOpened():
            return Clause()
        case events.ReaSpent() | EffectEnded() if event.action_id:
            return Clause()
        case events.SaveResolved():
            is_the_first = next(each for each in action if isinstance(each, events.SaveResolved)) is event
            against = said.rpartition(f": {event.level}")[0]
            return Clause(f"{when(is_the_first, f'{against} and ')}gets {event.level}")
        case events.ReactionResolved():
            return Clause(f"{event.how}s" if event.margin >= 0 else f"fails to {event.how}")
        case events.ArmourResolved() | events.RecoveryResolved():
            return Clause(said.partition(" (")[0])
        case events.Damaged():
            return Clause(when(action[0] is event, "takes"), f"{event.amount} damage")
        case events.WoundResolved():
            return Clause(f"{event.wound} wound")
        case events.ConditionSet(condition=Condition.NONE):
            return Clause()  # Its roll has said so, or else it has only run out.
        case events.ConditionSet() if follows and event.condition < Condition.UNCONSCIOUS:
            return Clause(harm=CONDITIONS[event.condition] + when(event.modifier, f" {signed(event.modifier)}"))
        case EffectBegan() if follows:
            return Clause(harm=event.name)
    return None
