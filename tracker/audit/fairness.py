"""Whether anyone's dice stray further from even than chance explains."""

from collections import Counter, defaultdict
from statistics import NormalDist

from events.fight import Rolled
from tracker.audit.search import Search, entries
from tracker.fight.display import Panel
from tracker.fight.odds import percent
from tracker.history.timeline import Timeline
from tracker.prose import counted, shown, when

FEWEST_A_FACE = 5
"""Below this many expected of each face, the chi-squared test does not hold."""
SURPRISE = 0.01
"""How often fair dice may raise an alarm anywhere in one report."""


def chance_of_spread(counts: list[int]) -> float:
    """How often fair dice are at least this uneven: chi-squared, by the Wilson-Hilferty approximation."""
    expected, freedom = sum(counts) / len(counts), len(counts) - 1
    chi_squared = sum((count - expected) ** 2 for count in counts) / expected
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, variance**0.5).cdf((chi_squared / freedom) ** (1 / 3))


def verdict(counts: list[int], tests: int) -> str:
    if sum(counts) < FEWEST_A_FACE * len(counts):
        return f"Too few rolls to tell: it takes {FEWEST_A_FACE * len(counts)}."
    chance = chance_of_spread(counts)
    # Among many sets of dice, some always look odd. So the bar rises with their number.
    if chance < SURPRISE / tests:
        return f"Hard to put down to luck: fair dice are this uneven {percent(chance)} of the time."
    return f"Within ordinary luck: fair dice are this uneven {percent(chance)} of the time."


def fairness(timeline: Timeline, fight: int | None = None, who: str = "") -> list[Panel]:
    """A chart for each roller, source and die size. Void rolls are left out, since their dice come up again."""
    faces: defaultdict[tuple[str, str, int], Counter[int]] = defaultdict(Counter)
    for record, *_ in entries(timeline, Search(fight=fight, who=who, kind="rolled", void=False)):
        if isinstance(roll := record.event, Rolled):
            for sides, face in zip(roll.sides, roll.faces, strict=True):
                faces[record.names, "table" if roll.source == "table" else "program", sides][face] += 1
    panels = []
    for (name, source, sides), seen in sorted(faces.items()):
        counts = [seen[face] for face in range(1, sides + 1)]
        title = f"{name}, {source} d{sides}: {counted(sum(counts), 'face')}. {verdict(counts, len(faces))}"
        rows = [(str(face), str(count), f"{sum(counts) / sides:.1f}") for face, count in enumerate(counts, 1)]
        panels.append(Panel(title, rows, ("face", "seen", "expected"), [count / max(counts) for count in counts]))
    return panels or [
        Panel(f"No dice have been rolled{when(who, f' by {shown(who)}')}{when(fight, ' in that fight')}.", [])
    ]
