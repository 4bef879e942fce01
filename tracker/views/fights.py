"""The campaign's fights: a list of them, and the course of one."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from events.fight import Ended, RoundBegan
from events.store.filter import Filter
from events.store.log import END
from tracker.fight.display import Panel
from tracker.fight.narration import outcome
from tracker.fight.system import load
from tracker.history.timeline import Timeline
from tracker.text import when
from tracker.views.board import Board

_LEVELS = "_▁▂▃▄▅▆"
"""Short of a full block, so that one row stands clear of the next."""
_CHART_WIDTH = 40


class Summary(NamedTuple):
    id: int
    date: str
    name: str
    system: str
    sides: str
    rounds: int
    outcome: str


def local(at: str, form: str) -> str:
    return datetime.fromisoformat(at).astimezone().strftime(form)


def round_began(timeline: Timeline, fight: int, upto: int = END) -> str:
    began = timeline.latest(fight, RoundBegan, upto)
    return local(began.at, "%a %d %b %H:%M") if began else ""


def summaries(timeline: Timeline) -> Iterator[Summary]:
    """Oldest first. A fight that has ended says so in its last event, and needs no rebuilding."""
    campaign = timeline.campaign()
    for done, (name, number) in enumerate(campaign.fights.items()):
        timeline.log.progress(done, len(campaign.fights))
        started, last = timeline.start_of(number), timeline.last(number)
        if last and isinstance(ended := last.event, Ended):
            sides, rounds, result = ended.sides, last.round, outcome(ended)
        else:
            fight = timeline.fight(number)
            sides, rounds = tuple(fight.sides()), fight.round
            unfinished = "current" if number == campaign.current else "paused" if rounds else "prepared"
            result = outcome(fight.outcome()) if fight.ended else unfinished
        date = local(timeline.log.record(number).at, "%Y-%m-%d")
        yield Summary(
            number,
            date,
            name,
            load(started.system).title,
            " v ".join(sides),
            rounds,
            f"{when(started.branch, 'what if: ')}{result}",
        )


def table(fights: list[Summary]) -> Panel:
    rows = [
        (each.date, each.name, each.system, str(each.rounds), "; ".join(filter(None, (each.outcome, each.sides))))
        for each in fights
    ]
    return Panel("", rows, ("date", "fight", "game", "rounds", "outcome; sides"))


def course(timeline: Timeline, fight: int) -> Panel:
    """Everyone's damage and points from the first round on, sampled evenly through the fight's events."""
    first = timeline.log.find(Filter(fight=fight, kinds=(RoundBegan,)))
    seqs = [record.seq for record in timeline.live(fight, since=first.seq if first else 0)] or [END]
    samples = [seqs[round(at * (len(seqs) - 1) / (_CHART_WIDTH - 1))] for at in range(_CHART_WIDTH)]
    series: dict[tuple[int, str], dict[int, int]] = {}
    names = {}
    for at, seq in enumerate(samples):
        for seat in Board(timeline.fight(fight, seq)).seats:
            names[seat.who] = seat.name
            for gauge in seat.gauges:
                series.setdefault((seat.who, gauge.label), {})[at] = gauge.value
    rows = []
    for (who, label), values in sorted(series.items(), key=lambda pair: pair[0][0]):
        top = max(1, *values.values())
        line = "".join(
            _LEVELS[-(-max(0, values[at]) * (len(_LEVELS) - 1) // top)] if at in values else " "
            for at in range(_CHART_WIDTH)
        )
        rows.append((names[who], label, str(values[min(values)]), line, str(values[max(values)])))
    return Panel("Damage and points over the fight", rows, ("", "", "from", "", "to"))
