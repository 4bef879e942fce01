"""How everyone stood as a fight went on, as far as players knew. Only changes are kept."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from events.base import Event, Id
from events.chain import Record
from events.fight import Ended, RoundBegan
from tracker.fight.display import Gauge
from tracker.fight.state import Combatant, Fight
from tracker.history.timeline import Timeline
from tracker.views.board import Board


class Tile(NamedTuple):
    name: str
    side: int
    gauges: tuple[Gauge, ...]
    tags: tuple[str, ...]
    out: bool


class Change(NamedTuple):
    seq: int
    who: int
    """Counted in the order in which players first saw them. An id would show where someone hidden is."""
    tile: Tile | None
    """None once they are gone."""


class Shift(NamedTuple):
    """At an event, a side's total changes by so much."""

    seq: int
    side: int
    by: int


class Course:
    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.sides: dict[str, int] = {}
        """Each with its place."""
        self.harm: list[Shift] = []
        self.points: list[Shift] = []
        self._places: dict[Id, int] = {}
        self._tiles: dict[Id, Tile | None] = {}
        self._taken: Counter[Id] = Counter()
        self._held: dict[Id, tuple[int, int]] = {}
        self._ids: dict[str, Id] = {}

    @property
    def last_tiles(self) -> list[tuple[int, Tile]]:
        return [(self._places[who], tile) for who, tile in self._tiles.items() if tile]

    def peaks(self) -> dict[str, int]:
        """For the bars of gauges that have no full value."""
        peaks: dict[str, int] = {}
        for gauge in (gauge for change in self.changes if change.tile for gauge in change.tile.gauges):
            peaks[gauge.label] = max(1, gauge.value, peaks.get(gauge.label, 0))
        return peaks

    def look_at_everyone(self, fight: Fight, seq: int) -> None:
        self._ids = {each.name: each.id for each in fight.combatants.values()}
        self._look_at(Board(fight, players=True), seq, dict.fromkeys([*fight.combatants, *self._tiles]))

    def take(self, record: Record, fight: Fight) -> None:
        """It looks at those whom the event concerns, and at everyone only as a round starts or the fight ends."""
        event: Any = record.event
        board, who = Board(fight, players=True), getattr(event, "who", None)
        if isinstance(who, int) and who in fight.combatants:
            self._ids[fight[who].name] = who
            self._note_harm(board, record, event, fight[who])
        if isinstance(event, RoundBegan | Ended):
            self.look_at_everyone(fight, record.seq)
        else:
            named = (self._ids.get(name, 0) for name in record.names.split("\n"))
            self._look_at(board, record.seq, dict.fromkeys([who if isinstance(who, int) else 0, *named]))

    def _side_of(self, board: Board, combatant: Combatant) -> int:
        return self.sides.setdefault(board.side_of(combatant, self.sides), len(self.sides))

    def _note_harm(self, board: Board, record: Record, event: Event, victim: Combatant) -> None:
        if record.public and board.audience.sees(victim.id) and (amount := board.system.presenter.harm(event)):
            self._taken[victim.id] += amount
            self.harm.append(Shift(record.seq, self._side_of(board, victim), amount))

    def _look_at(self, board: Board, seq: int, some: Iterable[Id]) -> None:
        for who in some:
            is_seen = who in board.fight.combatants and board.audience.sees(who)
            tile = self._tile(board, board.fight[who]) if is_seen else None
            if tile != self._tiles.get(who):
                self._tiles[who] = tile
                self.changes.append(Change(seq, self._places.setdefault(who, len(self._places)), tile))
                self._note_points(board, seq, who, tile)

    def _tile(self, board: Board, combatant: Combatant) -> Tile:
        """An NPC's sheet is closed, so it shows what has been seen to land on them."""
        gauges = board.gauges(combatant)
        if not gauges and self._taken[combatant.id]:
            gauges = (Gauge("taken", self._taken[combatant.id]),)
        return Tile(combatant.name, self._side_of(board, combatant), gauges, board.tags(combatant), bool(combatant.out))

    def _note_points(self, board: Board, seq: int, who: Id, tile: Tile | None) -> None:
        known = tile and board.audience.knows(who)
        side = tile.side if tile else 0
        points = board.fight[who].stats.get(board.system.points, 0) if known else 0
        old_side, old_points = self._held.get(who, (0, 0))
        if (side, points) != (old_side, old_points):
            self._held[who] = side, points
            shifts = Shift(seq, old_side, -old_points), Shift(seq, side, points)
            self.points += [each for each in shifts if each.by]


def course_of(timeline: Timeline, fight: int, first: int, last: int) -> Course:
    """Between those two events. Nothing is shown of the fight's preparation, unless that is all there is."""
    course, opening = Course(), timeline.fight(fight, first - 1)
    has_begun = not opening.preparing
    if has_begun:
        course.look_at_everyone(opening, 0)
    for record, state in timeline.walk(fight, first):
        if record.seq > last:
            break
        if has_begun:
            course.take(record, state)
        elif has_begun := not state.preparing:
            course.look_at_everyone(state, 0)
    if last:
        course.look_at_everyone(timeline.fight(fight, last), last if has_begun else 0)
    return course
