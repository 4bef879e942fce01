"""What every screen of the GM's can ask for: run a command, open a form, take a paste."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, cast

from textual.dom import DOMNode

from events.campaign import Carried, FightResumed, FightStarted
from events.chain import CAMPAIGN
from events.history import Commanded
from events.refusal import Refusal
from tracker import text
from tracker.fight.parsing import is_command, tidy
from tracker.fight.posts import Reading
from tracker.history.amend import Amend
from tracker.language.completion import verb_of
from tracker.language.verbs import describe
from tracker.tui.base import BaseApp

if TYPE_CHECKING:
    from tracker.tui.pages import Pages

_UNREMARKABLE = (Commanded, Carried, FightStarted, FightResumed)


class Desk(BaseApp):
    """Forms and pages are imported when first opened, which keeps them out of the launch."""

    @cached_property
    def pages(self) -> "Pages":
        from tracker.tui.pages import Pages

        return Pages(self)

    def replay(self, fight: int, seq: int = 0) -> None:
        from tracker.tui.replay import ReplayScreen

        if fight:
            self.push_screen(ReplayScreen(fight, seq))

    def submit(self, line: str, stored: Callable[[], object] = lambda: None, pasted: str = "") -> None:
        """Run a command, or raise its refusal. What was typed may be cleared once `stored` is called, and no sooner."""
        if (verb := verb_of(line, self.session.verbs)) and verb.command is Amend:
            from tracker.tui.agreement import Amendment

            self.push_screen(Amendment(cast(Amend, self.session.read(line)), tidy(line), stored))
            return
        before = self.session.campaign.current
        written = self.session.run(line, pasted)
        self.redraw_if_new()
        stored()
        # The log panel is the fight's own, so the campaign's news has to be told apart.
        if news := [each.text for each in written if each.fight == CAMPAIGN and not each.is_a(*_UNREMARKABLE)]:
            self.notify("\n".join(news[:6]), markup=False, timeout=4)
        while len(self.screen_stack) > 1 and self.session.campaign.current != before:
            self.pop_screen()

    def open_form(
        self,
        name: str,
        picked: int | None = None,
        given: Mapping[str, str] = {},
        pairs: Mapping[str, tuple[str, str]] = {},
    ) -> None:
        from tracker.tui import prefill
        from tracker.tui.form import FormScreen

        verb, scope = describe(self.session.verbs[name]), self.session.scope()
        given = {**prefill.cast(scope, verb, picked), **given}
        self.push_screen(FormScreen(verb, given, pairs or prefill.pairs(scope, verb, picked)))

    def take_paste(self, pasted: str, cast: str, used: Callable[[], None]) -> None:
        """A player's post, or else a script of commands. Either is shown before it is used."""
        from tracker.tui.agreement import Script
        from tracker.tui.paste import PasteScreen

        lines, scope = list(filter(is_command, text.clean(pasted).split("\n"))), self.session.scope()
        reader = scope.system.reader if scope.current else None
        if not reader or all(line.split()[0].casefold() in self.session.verbs for line in lines):
            self.push_screen(Script(lines, pasted, self.session.campaign.current))
            return
        try:
            reading = reader.read(scope.fight, pasted)
        except Refusal as refusal:  # It is still shown, so that the GM can type its command.
            reading = Reading(reader.verb, questions=[str(refusal)])
        self.push_screen(PasteScreen(pasted, reading.with_cast(cast), used))


def desk_of(node: DOMNode) -> Desk:
    return cast(Desk, node.app)
