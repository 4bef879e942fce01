"""A read-only scrubber over a fight, on the same view as live play."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Input, Label

from events.chain import Record, first_event_of
from events.fight import RoundBegan, TurnBegan
from events.refusal import Refusal
from events.store.filter import Filter
from events.store.log import END
from tracker.audit.entry import Entry
from tracker.language.completion import Completions
from tracker.text import number
from tracker.tui.base import ShowsRefusals, app_of, key_bar
from tracker.tui.fight_view import FightView
from tracker.tui.messages import OpenForm, OpenPage
from tracker.tui.pager import Pager
from tracker.tui.prompt import Completing
from tracker.views import rows
from tracker.views.board import Board
from tracker.views.chart import fight_chart

AUTOPLAY = 0.8
_STOPS = {"event": None, "turn": (TurnBegan, RoundBegan), "round": (RoundBegan,)}


class ReplayScreen(Screen[None], ShowsRefusals):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "back"),
        Binding("left", "step('event', True)", show=False),
        Binding("right", "step('event', False)", "event", key_display="←→"),
        Binding("up", "step('turn', True)", show=False),
        Binding("down", "step('turn', False)", "turn", key_display="↑↓"),
        Binding("pageup,left_square_bracket", "step('round', True)", show=False),
        Binding("right_square_bracket", "step('round', False)", "round", key_display="[]"),
        Binding("pagedown", "step('round', False)", show=False),
        Binding("home", "edge(False)", show=False),
        Binding("end", "edge(True)", show=False),
        Binding("g", "ask_where", "go"),
        Binding("space", "autoplay", "play", key_display="␣"),
        Binding("enter", "account", "why", key_display="⏎"),
        Binding("c", "chart", "chart"),
        Binding("w", "what_if", "what if"),
        Binding("s,f9", "simulate", "sim", key_display="s"),
    ]

    def __init__(self, fight: int, seq: int = 0) -> None:
        super().__init__(classes="replaying")
        self.timeline = app_of(self).session.timeline
        self.fight, self.seq = fight, seq or first_event_of(fight)
        self.view = FightView(self.timeline, focusable=False)
        self.where = Completing(
            lambda typed: Completions(typed, []), placeholder="an event's number, or r and a round's"
        )
        self.asking = Horizontal(Label("go to"), self.where, classes="line")
        self.playing = False

    def compose(self) -> ComposeResult:
        self.asking.display = self.view.odds.display = False
        yield self.view
        yield self.asking
        yield key_bar()

    def on_mount(self) -> None:
        self.timer = self.set_interval(AUTOPLAY, lambda: self.call_later(self._tick), pause=True)
        first = self._find("round", backwards=False) if self.seq == first_event_of(self.fight) else None
        self._go(self.timeline.end_of_command(self.fight, first.seq) if first else self.seq)

    def _find(self, unit: str, *, backwards: bool, start: int | None = None) -> Record | None:
        at = self.seq if start is None else start
        if backwards and unit != "event":
            at = self.timeline.log.record(at).command
        span = (0, at - 1) if backwards else (at + 1, END)
        records = self.timeline.log.records(Filter(self.fight, kinds=_STOPS[unit]), *span, backwards=backwards, page=4)
        return next((each for each in records if Entry(each, each.text).is_news), None)

    def _go(self, seq: int) -> None:
        before = (
            {order_row.who: (order_row.gauges, order_row.tags) for order_row in self.view.board.order_rows}
            if self.view.board
            else None
        )
        self.seq, board = seq, Board(self.timeline.fight(self.fight, seq))
        changed = {
            order_row.who
            for order_row in board.order_rows
            if before is not None and before.get(order_row.who) != (order_row.gauges, order_row.tags)
        }
        self.view.show(board, seq, changed)
        self._show_heading()

    def _show_heading(self) -> None:
        if self.view.board:
            self.view.set_title(f"REPLAY · {self.view.board.title}")
            self.view.set_status(f"{'playing' if self.playing else 'read-only'} · #{self.seq}", "strong")

    def _move(self, unit: str, *, backwards: bool, start: int | None = None) -> bool:
        if record := self._find(unit, backwards=backwards, start=start):
            self._go(record.seq if unit == "event" else self.timeline.end_of_command(self.fight, record.seq))
        return record is not None

    def action_step(self, unit: str, backwards: bool) -> None:
        if not self._move(unit, backwards=backwards) and unit != "event":
            self.action_edge(not backwards)

    def action_edge(self, end: bool) -> None:
        self._move("event", backwards=end, start=END if end else 0)

    def action_autoplay(self) -> None:
        self.playing = not self.playing
        (self.timer.resume if self.playing else self.timer.pause)()
        self._show_heading()

    def _tick(self) -> None:
        if not self._move("event", backwards=False):
            self.action_autoplay()

    def action_ask_where(self) -> None:
        self.asking.display = True
        self.where.focus()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        typed = event.value.strip().casefold().removeprefix("#")
        self.action_back()
        if not typed.startswith("r"):
            if not self._move("event", backwards=False, start=number(typed, "The event") - 1):
                raise Refusal("This fight ends before that event.")
        elif first := self.timeline.log.find(Filter(self.fight, number(typed.lstrip("round"), "The round"))):
            self._go(first.seq)
        else:
            raise Refusal("This fight has no such round.")

    def action_back(self) -> None:
        if self.asking.display:
            self.asking.display, self.where.value = False, ""
            self.set_focus(None)
        else:
            self.dismiss()

    def action_account(self) -> None:
        self.post_message(OpenPage("account", str(self.seq)))

    def action_chart(self) -> None:
        self.app.push_screen(
            Pager("Chart", lambda session: list(rows.of_panel(fight_chart(session.timeline, self.fight))))
        )

    def action_simulate(self) -> None:
        self.post_message(OpenPage("simulate", f"--at {self.seq}"))

    def action_what_if(self) -> None:
        self.post_message(OpenForm("what-if", given={"at": str(self.seq)}))
