"""The GM's app: it runs what the screens ask for. Forms and pages are imported on first use, to keep launch quick."""

from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, cast

from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.command import CommandPalette, Provider
from textual.screen import Screen
from textual.widgets import OptionList

from events.campaign import Carried, FightResumed, FightStarted
from events.chain import Record
from events.history import Commanded
from events.refusal import Refusal
from tracker import limits, text
from tracker.fight.parsing import is_command, tidy
from tracker.history.amend.command import Amend
from tracker.language.completion import starts_with_a_verb, verb_of
from tracker.language.verbs import describe
from tracker.session import FightChanged, Session
from tracker.tui.base import BaseApp
from tracker.tui.fight_screen import FightScreen
from tracker.tui.messages import OpenForm, OpenPage, Submit, UsePaste

if TYPE_CHECKING:
    from tracker.tui.pages import Pages

_PALETTE_PAGE = 6
_UNREMARKABLE = (Commanded, Carried, FightStarted, FightResumed)


def _palette() -> type[Provider]:
    from tracker.tui.palette import Everything

    return Everything


class Roundbook(BaseApp):
    COMMANDS: ClassVar = {_palette}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "page_palette(-1)", show=False, priority=True),
        Binding("pagedown", "page_palette(1)", show=False, priority=True),
    ]

    def __init__(self, session: Session, replay: int | None = None) -> None:
        """With `replay`, it opens on that fight's replay, or for 0 on the list of fights."""
        super().__init__(session)
        self._replay = replay
        self._expected_fight = session.campaign.current
        """The fight that the GM was looking at on starting to type, or on opening a form or a page."""

    def get_default_screen(self) -> Screen[None]:
        self.fight_screen = FightScreen()
        return self.fight_screen

    @cached_property
    def pages(self) -> "Pages":
        from tracker.tui.pages import Pages

        return Pages(self)

    def on_mount(self) -> None:
        if self._replay is not None:
            self.pages.replay_from(self._replay)

    def redraw(self) -> None:
        self.fight_screen.redraw()

    def before_input(self) -> None:
        if self.screen is self.fight_screen and not self.fight_screen.prompt.value:
            board = self.fight_screen.view.board
            self._expected_fight = board.fight.id if board else 0

    def on_submit(self, message: Submit) -> None:
        try:
            self._run(message)
        except Refusal as refusal:
            if isinstance(refusal, FightChanged) and self.screen is self.fight_screen:
                self._expected_fight = self.session.campaign.current
                refusal = Refusal(f"{refusal} Give it again to use it there.")
            (message.refused or self.show_refusal)(refusal)

    def _run(self, message: Submit) -> None:
        verb = verb_of(message.line, self.session.verbs)
        if verb and verb.command is Amend:
            from tracker.tui.confirm import Amendment

            self.push_screen(
                Amendment(cast(Amend, self.session.read(message.line)), tidy(message.line), message.stored)
            )
            return
        written = self.session.run(message.line, expected_fight=self._expected_fight)
        self._announce(written)
        self.redraw_if_new()
        message.stored()
        if any(record.is_a(FightStarted, FightResumed) for record in written):
            while self.screen is not self.fight_screen:
                self.pop_screen()
        if self.screen is self.fight_screen:
            self._expected_fight = self.session.campaign.current

    def _announce(self, written: list[Record]) -> None:
        """The log panel is the current fight's, so whatever else happened has to be told apart."""
        elsewhere = (record for record in written if record.fight != self.session.campaign.current or not record.fight)
        texts = (record.text for record in elsewhere if not record.is_a(*_UNREMARKABLE))
        news = [*self.session.writer.remarks, *filter(None, texts)][:6]
        self.fight_screen.news = (self.session.tip, news)
        if news and len(self.screen_stack) > 2:  # A page lies under the form, and covers the log.
            self.clear_notifications()  # A stack of them would cover the page.
            self.notify("\n".join(news), markup=False, timeout=4)

    def on_open_page(self, message: OpenPage) -> None:
        getattr(self.pages, message.name)(*filter(None, [message.words]))
        message.opened()

    def action_page(self, name: str, words: str = "") -> None:
        self.post_message(OpenPage(name, words))

    def on_open_form(self, message: OpenForm) -> None:
        from tracker.tui import prefill
        from tracker.tui.form import FormScreen

        if message.verb not in self.session.verbs:  # Another terminal has gone on to a different game.
            raise Refusal(f"The current fight has no `{message.verb}`.")
        verb, context = describe(self.session.verbs[message.verb]), self.session.parse_context()
        given = {**prefill.actor_and_target(context, verb, message.picked), **message.given}
        self.clear_notifications()  # They would cover its preview.
        self.push_screen(FormScreen(verb, given, message.pairs or prefill.pairs(context, verb, message.picked)))

    def on_use_paste(self, message: UsePaste) -> None:
        """A script of commands, characters, or a player's post."""
        from tracker.campaign.importing import holds_characters
        from tracker.tui.confirm import Script
        from tracker.tui.paste import PastedPosts
        from tracker.tui.pasted_sheets import PastedSheets

        limits.within(len(message.text), limits.FILE, "characters in a paste")
        lines, context = list(filter(is_command, text.clean(message.text).split("\n"))), self.session.parse_context()
        reader = context.system.post_reader if context.current else None
        is_a_script = all(starts_with_a_verb(line, self.session.verbs) for line in lines)
        if not is_a_script and holds_characters(message.text):
            self.push_screen(PastedSheets(message.text, self._expected_fight, message.used))
            return
        if is_a_script or not reader:
            self.push_screen(Script(lines, message.text, self._expected_fight))
            return
        self.push_screen(PastedPosts(message.text, message.names, self._expected_fight, message.used))

    def action_page_palette(self, direction: int) -> None:
        """Textual's own paging crashes on a list that it has not drawn yet."""
        if not isinstance(self.screen, CommandPalette):
            raise SkipAction
        found = self.screen.query_one(OptionList)
        if found.option_count:
            wanted = (found.highlighted or 0) + direction * _PALETTE_PAGE
            found.highlighted = max(0, min(wanted, found.option_count - 1))
