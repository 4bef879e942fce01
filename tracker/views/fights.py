"""The campaign's fights, as a list."""

from collections.abc import Iterator
from typing import NamedTuple

from events.fight import Ended, RoundBegan
from events.store.log import END
from tracker.audit.entry import local
from tracker.fight.display import Panel
from tracker.fight.narration import outcome
from tracker.fight.system import load
from tracker.history.timeline import Timeline
from tracker.prose import when


class Summary(NamedTuple):
    id: int
    date: str
    name: str
    system: str
    sides: str
    rounds: int
    outcome: str


def round_began(timeline: Timeline, fight: int, upto: int = END) -> str:
    began = timeline.latest(fight, RoundBegan, upto)
    return local(began.at, "%a %d %b %H:%M") if began else ""


def summaries(timeline: Timeline, *, archived: bool = False) -> Iterator[Summary]:
    """Newest first. A fight that has ended says so in its last event, and needs no rebuilding."""
    campaign = timeline.campaign()
    for done, (name, number) in enumerate(reversed(campaign.fights.items())):
        timeline.log.progress(done, len(campaign.fights))
        if (number in campaign.archived) != archived:
            continue
        started, last = timeline.start_of(number), timeline.last(number)
        if last and isinstance(ended := last.event, Ended):
            sides, rounds, result = ended.sides, last.round, outcome(ended)
        else:
            fight = timeline.fight(number)
            sides, rounds = tuple(fight.sides()), fight.round
            unfinished = "current" if number == campaign.current else "paused" if rounds else "prepared"
            result = outcome(fight.outcome()) if fight.ended else unfinished
        date, game = local(timeline.log.record(number).at), load(started.system).title
        yield Summary(number, date, name, game, " v ".join(sides), rounds, when(started.branch, "what if: ") + result)


def table(fights: list[Summary]) -> Panel:
    rows = [
        (each.date, each.name, each.system, str(each.rounds), "; ".join(filter(None, (each.outcome, each.sides))))
        for each in fights
    ]
    return Panel("", rows, ("date", "fight", "game", "rounds", "outcome; sides"))
