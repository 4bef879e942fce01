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
        self.redraw()

    def redraw(self) -> None:
        session = self.session
        self.view.set_status("✗ out of date: start it again" if self.trouble else "players' screen · q quits")
        if not session.campaign.current:
            self.view.set_title("Roundbook")
            self.view.show_nothing(row("Waiting for the GM to start a fight.", "dim"))
            return
        fight = session.timeline.fight(session.fight_named(players=True), session.tip.seq)
        board = Board(fight, players=True, unasked=True)
        self.view.set_title(board.title)
        self.view.show(board, session.tip.seq)
