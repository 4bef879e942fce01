"""The players' screen, for a second terminal or a TV. It cannot write."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.session import Session
from tracker.tui.base import BaseApp
from tracker.tui.fight_view import FightView
from tracker.views.board import Board
from tracker.views.rows import row


class WatchApp(BaseApp):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "quit")]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = FightView(session.timeline, players=True, focusable=False)

    def compose(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self.catch_up()

    def redraw(self) -> None:
        session, status = self.session, "players' screen · q quits"
        if not session.campaign.current:
            self.view.set_heading("Roundbook", status)
            self.view.show_nothing(row("Waiting for the GM to start a fight.", "dim"))
            return
        board = Board(session.timeline.fight(session.fight_named(players=True), session.tip.seq), players=True)
        self.view.set_heading(board.title, status)
        self.view.show(board, session.tip.seq)
