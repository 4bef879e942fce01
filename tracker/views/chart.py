"""A chart of how a fight went."""

from events.fight import RoundBegan
from events.store.filter import Filter
from events.store.log import END
from tracker.fight.display import Panel
from tracker.history.timeline import Timeline
from tracker.views.board import Board

_LEVELS = "_▁▂▃▄▅▆"
"""Short of a full block, so that one row stands clear of the next."""
_CHART_WIDTH = 40


def fight_chart(timeline: Timeline, fight: int) -> Panel:
    """Everyone's damage and points from the first round on, sampled evenly through the fight's events."""
    first = timeline.log.find(Filter(fight=fight, kinds=(RoundBegan,)))
    seqs = [record.seq for record in timeline.live(fight, since=first.seq if first else 0)] or [END]
    samples = [seqs[round(at * (len(seqs) - 1) / (_CHART_WIDTH - 1))] for at in range(_CHART_WIDTH)]
    series: dict[tuple[int, str], dict[int, int]] = {}
    names = {}
    for at, seq in enumerate(samples):
        for order_row in Board(timeline.fight(fight, seq)).order_rows:
            names[order_row.who] = order_row.name
            for gauge in order_row.gauges:
                series.setdefault((order_row.who, gauge.label), {})[at] = gauge.value
    rows = []
    for (who, label), values in sorted(series.items(), key=lambda pair: pair[0][0]):
        top = max(1, *values.values())
        line = "".join(
            _LEVELS[-(-max(0, values[at]) * (len(_LEVELS) - 1) // top)] if at in values else " "
            for at in range(_CHART_WIDTH)
        )
        rows.append((names[who], label, str(values[min(values)]), line, str(values[max(values)])))
    return Panel("Damage and points over the fight", rows, ("", "", "from", "", "to"))
