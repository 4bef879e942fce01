"""The GM's app: its screens, and the command palette."""

from collections.abc import Iterable
from functools import partial

from textual.app import SystemCommand
from textual.screen import Screen

from tracker.language.verbs import describe
from tracker.session import Session
from tracker.tui.desk import Desk
from tracker.tui.play import PlayScreen
from tracker.views.formats import FORMATS

_PAGES = {
    "fights": "Past fights: search, replay, resume",
    "audit": "Find any event, and open its account",
    "disputes": "Those with no ruling yet",
    "roster": "The campaign's characters",
    "rules": "House rules, and the campaign's defaults",
    "tables": "The game's tables, with the current check marked",
    "stats": "Each roller's dice against the expected spread",
    "verify": "Check the whole record",
    "help": "Keys, verbs and stats",
}


class Roundbook(Desk):
    def __init__(self, session: Session, replay: int | None = None) -> None:
        """With `replay`, it opens on that fight's replay, or for 0 on the list of fights."""
        super().__init__(session)
        self._replay = replay

    def get_default_screen(self) -> Screen[None]:
        self.play = PlayScreen()
        return self.play

    def on_mount(self) -> None:
        if self._replay:
            self.replay(self._replay)
        elif self._replay is not None:
            self.pages.fights()

    def redraw(self) -> None:
        self.play.redraw()

    def action_page(self, name: str, *arguments: str) -> None:
        getattr(self.pages, name)(*arguments)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        for verb in map(describe, self.session.verbs.values()):
            yield SystemCommand(verb.name, verb.summary, partial(self.open_form, verb.name))
        for name, help in _PAGES.items():
            yield SystemCommand(f"Show {name}", help, partial(self.action_page, name))
        for format in FORMATS:
            copy = partial(self.action_page, "copy_post", format)
            yield SystemCommand(f"Copy post as {format}", "The last round, for the players", copy)
        yield SystemCommand("Back up", "Copy the campaign to a file beside it", partial(self.action_page, "back_up"))
        yield from (each for each in super().get_system_commands(screen) if each.title in ("Theme", "Quit"))
