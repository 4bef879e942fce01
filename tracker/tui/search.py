"""Screens that search as you type: the audit of every event, and the list of fights."""

from functools import partial
from itertools import islice
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Label

from events.fight import Rolled
from events.store.filter import has_words
from tracker.audit.search import Search, entries
from tracker.fight.parsing import tidy
from tracker.language import parser
from tracker.language.completion import Completions, complete
from tracker.language.verbs import describe
from tracker.language.words import quote
from tracker.session import Session
from tracker.tui import jobs
from tracker.tui.base import ShowsRefusals, app_of, key_bar
from tracker.tui.lines import Lines
from tracker.tui.messages import OpenPage, Submit
from tracker.tui.prompt import Completing
from tracker.tui.replay import ReplayScreen
from tracker.views import fights, rows
from tracker.views.rows import Row, row

MOST_FOUND = 300
_MORE = row(f"These are the latest {MOST_FOUND}. Narrow the search for earlier ones.", "dim")
_BACK = Binding("escape", "dismiss", "back")


class SearchScreen(Screen[None], ShowsRefusals):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
    ]

    def __init__(self, title: str, placeholder: str) -> None:
        super().__init__()
        self.session = app_of(self).session
        self.search = Completing(self.complete, placeholder=placeholder, cycles=True)
        self.found = Lines("found", title, focusable=False)
        self.found.marks_cursor = True
        self._shown_for: str | None = None
        self._chosen: str | None = None
        """The search on which Enter was pressed before its rows were in."""

    def compose(self) -> ComposeResult:
        yield self.found
        yield Horizontal(Label("find"), self.search, classes="line")
        yield key_bar()

    def complete(self, typed: str) -> Completions:
        return Completions(typed, [])

    def find(self, session: Session, typed: str) -> tuple[list[Row], object]:
        """The rows, and the one to start on. It runs in the background."""
        raise NotImplementedError

    def on_input_changed(self) -> None:
        typed = self.search.value

        def show(rows: list[Row], cursor: object = None) -> None:
            self.found.show(rows, cursor=cursor)
            self._shown_for, chosen, self._chosen = typed, self._chosen, None
            if chosen == typed and self.is_active:
                self.found.action_choose()

        work = partial(self.find, typed=typed)
        jobs.start(self.found, work, lambda found: show(*found), lambda refusal: show([row(str(refusal), "warn")]))

    def on_screen_resume(self) -> None:
        if not self.found.rows:
            self.on_input_changed()

    def action_move(self, by: int) -> None:
        self.found.action_move(by)

    def action_choose(self) -> None:
        if self._shown_for == self.search.value:
            self.found.action_choose()
        else:
            self._chosen = self.search.value


class AuditScreen(SearchScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        _BACK,
        Binding("enter", "choose", "account", priority=True),
        Binding("f5", "app.page('disputes')", "open disputes"),
        Binding("f6", "app.page('stats')", "dice"),
        Binding("f7", "app.page('verify')", "verify"),
    ]

    def __init__(self) -> None:
        super().__init__("Audit", "any words, and fight= round= who= kind= since= until= void")

    def complete(self, typed: str) -> Completions:
        stem, options = complete(f"find {typed}", {"find": Search}, self.session.parse_context())
        return Completions(stem.removeprefix("find "), options)

    def find(self, session: Session, typed: str) -> tuple[list[Row], object]:
        search = cast(Search, parser.parse(describe(Search), tidy(typed), session.parse_context(), {"void": False}))
        found = list(
            islice((entry for entry in entries(session.timeline, search, backwards=True) if entry.text), MOST_FOUND)
        )
        page = [each for entry in reversed(found) for each in rows.of_entry(entry, dated=True)]
        if len(found) == MOST_FOUND:
            page.insert(0, _MORE)
        start = sorted(found, key=lambda entry: not entry.record.is_a(Rolled))
        return page or [row("Nothing matches.", "dim")], start[0].record.seq if start else None

    def on_lines_chosen(self, event: Lines.Chosen) -> None:
        self.post_message(OpenPage("account", str(event.value)))


class FightsScreen(SearchScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        _BACK,
        Binding("enter", "choose", "replay", priority=True),
        Binding("f5", "resume", "resume this fight"),
    ]

    def __init__(self) -> None:
        super().__init__("Fights", "any words of its date, name, game, sides or outcome; or archived")

    def find(self, session: Session, typed: str) -> tuple[list[Row], object]:
        words = typed.casefold().split()
        every = fights.summaries(session.timeline, archived="archived" in words)
        typed = " ".join(word for word in words if word != "archived")
        fitting = (each for each in every if has_words(" ".join(map(str, each[1:])), typed))
        found = list(islice(fitting, MOST_FOUND))
        page = list(rows.of_panel(fights.table(found), [each.id for each in found]))
        if len(found) == MOST_FOUND:
            page.append(_MORE)
        return page or [row("No fight matches.", "dim")], found[0].id if found else None

    def on_lines_chosen(self, event: Lines.Chosen) -> None:
        self.app.push_screen(ReplayScreen(int(str(event.value))))

    def action_resume(self) -> None:
        if isinstance(fight := self.found.value, int) and fight in self.found.values:
            self.post_message(Submit(f"resume {quote(self.session.campaign.name_of(fight))}"))
