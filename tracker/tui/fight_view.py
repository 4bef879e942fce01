"""The fight on screen. Live play, replay and the players' screen all show this."""

import math
from collections.abc import Container as Holds
from collections.abc import Iterator, Sequence
from itertools import islice

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from events.store.log import END
from tracker.audit.entry import Entry
from tracker.audit.search import Search, entries
from tracker.history.timeline import Timeline
from tracker.tui.base import ShowsRefusals
from tracker.tui.lines import Lines
from tracker.views import board_rows, fights, rows
from tracker.views.board import Board
from tracker.views.rows import Row, fit, row

LOG_TAIL = 40
"""Events in the log panel. The audit screen has the rest."""
WIDE, TALL = 120, 32
SIDE = 38


def _height(widths: Sequence[int], room: int) -> int:
    """Roughly, since a wrapped line is indented and ends short."""
    return sum(1 + max(0, math.ceil((width - room) / max(1, room - 8))) for width in widths)


class FightView(Vertical, ShowsRefusals):
    def __init__(self, timeline: Timeline, *, players: bool = False, focusable: bool = True) -> None:
        super().__init__()
        self.timeline = timeline
        self.players = players
        self.board: Board | None = None
        self.fold = True
        self.top = Horizontal(id="top")
        self.side = Vertical(id="side")
        self.side.display = False
        self.heading = Lines("heading", focusable=False)
        self.order = Lines("order", "Order", focusable=focusable)
        self.waiting = Lines("waiting", "Waiting on", focusable=focusable)
        self.history = Lines("history", "Log", focusable=focusable)
        self.sheet = Lines("sheet", "Sheet", focusable=False)
        self.odds = Lines("odds", "Odds", focusable=False)
        self._title = ""
        self._status: rows.Span = ("", "")
        self._shown: tuple[int, Holds[int], list[Row] | None] = (END, (), None)
        self._shown_at = Size()

    def compose(self) -> ComposeResult:
        yield self.heading
        with Horizontal(id="panels"):
            with Vertical():
                with self.top:
                    yield self.order
                    yield self.waiting
                yield self.history
            yield self.side

    def set_title(self, title: str) -> None:
        self._title = title
        self._show_heading()

    def set_status(self, status: str, tone: rows.Tone = "dim") -> None:
        self._status = (status, tone)
        self._show_heading()

    def _show_heading(self) -> None:
        room = max(4, self.app.size.width - len(self._status[0]) - 4)
        self.heading.show([Row(((f" {fit(self._title, room)} ", "strong"), self._status), hang=None)])

    def show(self, board: Board, upto: int = END, changed: Holds[int] = (), more: list[Row] | None = None) -> None:
        self.board = board
        self._shown = (upto, changed, more)
        self._shown_at = self.app.size
        fight = board.fight
        self.show_order()
        since = fights.round_began(self.timeline, fight.id, upto) if any(each.command for each in board.owed) else ""
        self.waiting.show([*board_rows.waiting(board, since, roomy=self.roomy or len(board.owed) < 3), *(more or ())])
        tail = list(islice((entry for entry in self._latest(fight.id, upto) if entry.is_news), LOG_TAIL))
        if not self.roomy:
            # Only the latest resolution keeps its working, so that a whole team's results fit.
            latest = next((entry for entry in tail if entry.working), None)
            tail = [entry if entry is latest else entry.without_working() for entry in tail]
        self.history.show([each for entry in reversed(tail) for each in rows.of_entry(entry)], follow=True)
        self.show_sheet()
        self._share_out()

    def _latest(self, fight: int, upto: int) -> Iterator[Entry]:
        """Newest first. A what-if goes on into the fight that it branched from."""
        search = Search(fight=fight)
        yield from entries(self.timeline, search, players=self.players, upto=upto, backwards=True, page=2 * LOG_TAIL)
        if branch := self.timeline.start_of(fight).branch:
            yield from self._latest(branch.fight, branch.seq)

    @property
    def roomy(self) -> bool:
        return self.app.size.height >= TALL

    @property
    def wide(self) -> bool:
        """There is room for the sheet and the odds, which are the GM's."""
        return self.app.size.width >= WIDE and not self.players

    def _share_out(self) -> None:
        """The panels grow to fit what they hold, and leave the log a few lines."""
        width, height = self.app.size
        room = width - SIDE if self.wide else width
        left, right = ([cell_len(each.plain) for each in panel.rows] for panel in (self.order, self.waiting))

        def heights(at: int) -> tuple[int, int]:
            """If the order is that wide: of the taller panel, and then of the order, which should wrap least."""
            return max(_height(left, at - 3), _height(right, room - at - 3)) + 2, _height(left, at - 3)

        self.order.styles.width = best = min(range(32, max(33, room * 3 // 5), 4), key=heights)
        needed, _ = heights(best)
        self.top.styles.height = min(max(needed, 9), max(height - 10, 6) if not self.roomy else height // 2)

    def show_nothing(self, *lines: Row) -> None:
        self.board = None
        for panel in (self.order, self.waiting, self.sheet, self.odds):
            panel.show([])
        self.history.show(lines)

    def show_order(self) -> None:
        if not self.board:
            return
        turn = self.board.audience.seen(self.board.fight.turn)
        order = board_rows.order(self.board, self.app.size.width // 2, fold=self.fold, changed=self._shown[1])
        # The cursor follows the turn, and so keeps it in view, unless the GM is using it.
        cursor = None if self.order.has_focus else next(iter(turn or [each.who for each in self.board.owed]), None)
        self.order.show(order or [row("Nobody yet.", "dim")], cursor=cursor)

    @property
    def picked(self) -> int | None:
        who = self.order.value
        return who if self.board and isinstance(who, int) and who in self.board.fight.combatants else None

    def show_sheet(self) -> None:
        if self.board and self.wide:
            self.sheet.show(list(rows.of_panel(self.board.sheet(self.picked))) if self.picked else [])

    def on_lines_moved(self) -> None:
        self.show_sheet()

    def toggle_fold(self) -> None:
        self.fold = not self.fold
        self.show_order()

    def on_resize(self) -> None:
        self._show_heading()
        self.side.display = self.wide
        if self.side.display and not self.side.children:
            self.side.mount(self.sheet, self.odds)
        if self.board and self._shown_at != self.app.size:
            self.show(self.board, *self._shown)
