"""Marvel Heroic events in a few words, for a post."""

from collections.abc import Sequence

from events import heroic as events
from events.base import Event
from tracker.fight.display import Clause
from tracker.prose import when
from tracker.systems.heroic import dice, simultaneous

_VERDICTS = {
    "counters": "strikes back",
    "defence": "defends",
    "unpaid": "does not pay: no effect",
    "broke": "cannot pay: no effect",
    "lost": "is stepped back below d4: no effect",
    "fails": "fails",
    "holds": "holds",
}


def _lands(judged: events.Judged) -> str:
    if judged.against is not None:
        return "succeeds"
    reasons = {step.reason for step in judged.steps}
    if "behind" in reasons:
        return "is behind and ties" if "tied" in reasons else "is behind"
    return "ties" if "tied" in reasons else "strikes first"


def _rated(rated: events.Rated) -> Clause:
    if rated.kind == "mob":
        return Clause(harm="loses a die" if rated.new < rated.old else "has that die back")
    if rated.kind == "asset" and not rated.new:
        return Clause()
    size = dice.in_words(rated.new) if rated.new else "rid of"
    name = rated.name.replace("-", " ") if rated.kind == "trauma" else rated.name
    way = when(rated.old and rated.new, "down to " if rated.new < rated.old else "up to ")
    return Clause(harm=f"{way}{size} {name}")


def _doom_changed(change: events.DoomChanged, said: str) -> Clause:
    """The reason is given only if players were told it. They are not where it is a hidden combatant's."""
    spent, gained = dice.grouped(change.spent), dice.grouped(change.gained)
    if change.reason == simultaneous.REACTING or not (spent or gained):
        return Clause(when(spent, f"doom pays {spent}"))
    move = f"turns {spent} into {gained}" if spent and gained else f"gains {gained}" if gained else f"pays {spent}"
    return Clause(f"doom {move}{when(change.reason in said, f' for {change.reason}')}", is_an_aside=True)


def _attempt(aim: events.Posted | events.Reaimed, said: str, action: Sequence[Event]) -> Clause:
    """A result that lands nothing names no target, so the last aim stays beside it."""
    aims = [each for each in action if isinstance(each, events.Posted | events.Reaimed)]
    verdicts = {each.verdict for each in action if isinstance(each, events.Judged)}
    if aims and aims[-1] is aim and verdicts & {"unpaid", "broke", "lost"} and "someone" not in said:
        return Clause(said.removeprefix("now ").partition(", and will pay")[0])
    return Clause(said, until_resolved=True)


def clause(event: Event, said: str, action: Sequence[Event]) -> Clause | None:
    match event:
        case events.Resolved():
            return Clause()
        case _ if not event.action_id:
            return None
        case events.Posted():
            return _attempt(event, said.replace(f" with {dice.names(event.pool)}", "") if event.pool else said, action)
        case events.Reaimed():
            return _attempt(event, said, action)
        case events.Chose():
            effect = f"effect {dice.names(event.effects) or 'none'}"
            return Clause(effect, total=event.total, is_an_aside=True, until_resolved=True)
        case events.OpportunitiesBought():
            return Clause(said, is_an_aside=True)
        case events.PayChanged() | events.Opposed():
            return Clause(said, until_resolved=True)
        case events.Judged():
            return Clause(_VERDICTS.get(event.verdict) or _lands(event), total=event.total)
        case events.PlotPointsChanged():
            if event.by > 0:
                return Clause(f"earns {event.by} PP for {event.reason}", is_an_aside=True)
            if event.reason == simultaneous.REACTING:
                return Clause(f"pays {-event.by} PP")
            return Clause(f"pays {-event.by} PP for {event.reason}", is_an_aside=True)
        case events.DoomChanged():
            return _doom_changed(event, said)
        case events.Rated():
            return _rated(event)
        case events.Shrugged():
            return Clause(harm="unharmed")
    return None


def harm(event: Event) -> int:
    """Steps of stress or of a complication, and a mob's dice."""
    if not isinstance(event, events.Rated) or event.kind in ("asset", "trauma"):
        return 0
    if event.kind == "mob":
        return int(event.new < event.old)
    return max(0, event.new - max(event.old, dice.SIZES[0] - 2)) // 2
