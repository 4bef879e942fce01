"""The fight on screen. Live play, replay and the players' screen all show this."""

import math
from collections.abc import Container as Holds
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import cast

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from events.refusal import Refusal
from events.store.log import END
from tracker.audit.entry import Entry
from tracker.audit.search import Search, entries
from tracker.history.timeline import Timeline
from tracker.language.words import quote
from tracker.prose import when
from tracker.tui.base import ShowsRefusals
from tracker.tui.lines import Lines
from tracker.views import board_rows, fights, rows
from tracker.views.board import Board
from tracker.views.board_rows import Waiting
from tracker.views.digest import digest
from tracker.views.rows import Row, fit, row

LOG_TAIL = 100
"""Events in the log panel. The audit screen has the rest."""
WIDE, TALL = 120, 32
SIDE = 38
_AROUND = 5
"""Lines of the screen outside the panels: the heading, the prompt, its hints and the keys."""
_LEAST_TOP, _LEAST_LOG = 6, 5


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
        self.news: Sequence[str] = ()
        """What the last command did outside this fight. It is shown at the end of the log."""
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
        self.show_order()
        self.show_sheet()
        log, outcome = self._log_rows(board, upto)
        self.history.show(log, follow=True)
        since = (
            fights.round_began(self.timeline, board.fight.id, upto) if any(each.command for each in board.owed) else ""
        )
        waiting = board_rows.waiting(board, since, roomy=self.roomy or len(board.owed) < 3)
        self._share_out(waiting._replace(held=[*waiting.held, *(more or ())]), outcome, is_deciding=self.is_deciding)

    def _log_rows(self, board: Board, upto: int) -> tuple[list[Row], list[Row]]:
        """All of the panel's rows, and those at their end that the last command gave."""
        tail = list(islice((entry for entry in self._latest(board.fight.id, upto) if entry.is_news), LOG_TAIL))
        lines = digest(reversed(tail), board.system.presenter, players=self.players)
        if len(tail) == LOG_TAIL and len(lines) > 1:
            del lines[0]  # It may have lost its start.
        log, news = [*map(rows.of_line, lines)], [row(f"      {each}", "accent", hang=8) for each in self.news]
        latest = sum(1 for _ in takewhile(lambda line: line.command == lines[-1].command, reversed(lines)))
        return [*log, *news], [*log[len(log) - latest :], *news]

    def _latest(self, fight: int, upto: int) -> Iterator[Entry]:
        """Newest first. A what-if goes on into the fight that it branched from."""
        search = Search(fight=fight)
        yield from entries(self.timeline, search, players=self.players, upto=upto, backwards=True, page=2 * LOG_TAIL)
        if branch := self.timeline.start_of(fight).branch:
            yield from self._latest(branch.fight, branch.seq)

    @property
    def is_deciding(self) -> bool:
        """Nothing is owed, and the GM has something to look over before going on."""
        board = self.board
        return bool(
            board and not (board.owed or self.players) and board.system.presenter.awaits_a_decision(board.fight)
        )

    @property
    def roomy(self) -> bool:
        return self.app.size.height >= TALL

    @property
    def wide(self) -> bool:
        """There is room for the sheet and the odds, which are the GM's."""
        return self.app.size.width >= WIDE and not self.players

    def _share_out(self, waiting: Waiting, outcome: list[Row], *, is_deciding: bool) -> None:
        """The offers get their lines first, then the last command's outcome, then the order and all else that waits.

        While the GM `is_deciding`, what waits comes before that outcome, and may take the order's room too.
        """
        width, height = self.app.size
        room, lines = width - SIDE if self.wide else width, height - _AROUND
        log_needs = self.history.height_at(outcome[-lines:], room - 2) + 1
        most = lines - max(log_needs, _LEAST_LOG) if not self.roomy else min(lines - log_needs, height // 2)
        order_width, wanted = self._order_width(waiting, room, lines if is_deciding else most)
        fits_beside = self.waiting.height_at(waiting.rows(), room - order_width - 3) + 2 <= lines - 3
        if is_deciding and not (fits_beside or self.screen.focused is self.order):
            order_width = 0  # It stays in the layout, so that Tab still reaches it.
        self.order.set_class(not order_width, "folded-away")

        def height_of(shown: list[Row]) -> int:
            return self.waiting.height_at(shown, room - order_width - 3) + 2

        def waiting_needs(most_owed: int) -> int:
            return height_of(waiting._replace(held=[]).rows(most_owed)[: most_owed + 1 + len(waiting.offers)])

        needed = height_of(waiting.rows()) if is_deciding else waiting_needs(1)
        top = min(max(min(max(wanted, 9), most), needed, _LEAST_TOP), lines - 3)
        owed_in_view = max(count for count in range(1, max(2, top)) if count == 1 or waiting_needs(count) <= top)
        self.waiting.show(waiting.rows(owed_in_view))
        self.order.styles.width, self.top.styles.height = order_width, top
        is_cut = log_needs > lines - top and not (self.players or is_deciding)
        self.history.border_title = Text(
            f"Log{when(is_cut, f' · the last command gave {len(outcome)} lines: Shift+Tab scrolls')}"
        )

    def _order_width(self, waiting: Waiting, room: int, most: int) -> tuple[int, int]:
        """The width at which the two upper panels are lowest, and that height. Beyond `most` lines, they scroll."""
        left, right = ([cell_len(each.plain) for each in panel] for panel in (self.order.rows, waiting.rows()))

        def heights(at: int) -> tuple[int, int]:
            """Of the taller panel, and then of the order, which should wrap least."""
            taller = max(_height(left, at - 3), _height(right, room - at - 3)) + 2
            return min(taller, most), _height(left, at - 3)

        best = min(range(32, max(33, room * 3 // 5), 4), key=heights)
        return best, heights(best)[0]

    def show_nothing(self, *lines: Row) -> None:
        self.board = None
        for panel in (self.order, self.waiting, self.sheet, self.odds):
            panel.show([])
        self.history.show([*lines, *(row(each, "accent") for each in self.news)])

    def follow_the_focus(self) -> None:
        if self.board and self.is_deciding:
            self.show(self.board, *self._shown)
        else:
            self.show_order()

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

    @property
    def picked_name(self) -> str:
        """As a command would name them. A folded row stands for all its copies."""
        return self._name_of_row(self.picked) if self.picked else ""

    def _name_of_row(self, who: int) -> str:
        fight = cast(Board, self.board).fight
        group, with_rows = fight[who].group, set(self.order.values)
        is_folded = any(each.group == group and each.id not in with_rows for each in fight.combatants.values())
        return quote(group if group and is_folded and fight.turn != (who,) else fight[who].name)

    def line_to_move_picked(self, by: int) -> str:
        """One row up for -1, and one down for 1."""
        order = cast(list[int], self.order.values)
        at = order.index(self.picked) + by if self.picked in order else -1
        if not 0 <= at < len(order):
            raise Refusal(f"Nobody comes {'before' if by < 0 else 'after'} them.")
        return f"place {self.picked_name} {'before' if by < 0 else 'after'}={self._name_of_row(order[at])}"

    def show_sheet(self) -> None:
        if self.board and self.wide:
            self.sheet.show(self.board.sheet(self.picked) if self.picked else [])
            needed = self.sheet.height_at(self.sheet.rows[: self.app.size.height], SIDE - 3) + 2
            self.sheet.styles.height = max(14, min(needed, self.app.size.height - _AROUND - 6))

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
