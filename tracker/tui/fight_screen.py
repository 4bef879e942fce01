"""The screen that a fight is run from."""

from collections.abc import Callable
from itertools import islice

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Label
from textual.worker import get_current_worker

from events.chain import Tip
from events.history import Commanded
from events.refusal import Refusal
from events.store.filter import Filter
from tracker.fight.display import Panel
from tracker.fight.odds import interruptible
from tracker.fight.pending import Pending
from tracker.language.completion import Completions, complete, narrow, starts_with_a_verb, verb_of
from tracker.tui import hints, jobs, keys, steps, welcome
from tracker.tui.base import ShowsRefusals, app_of, key_bar
from tracker.tui.fight_view import FightView
from tracker.tui.lines import Lines
from tracker.tui.messages import OpenForm, OpenPage, Submit, UsePaste
from tracker.tui.prompt import Prompt
from tracker.views import preview, rows
from tracker.views.board import Board
from tracker.views.rows import row

RECALLED = 200
ODDS_DELAY = 0.12
"""Odds wait for a pause in the typing."""


_MOVES = {"less_than_sign": -1, "shift+up": -1, "greater_than_sign": 1, "shift+down": 1}


class FightScreen(Screen[None], ShowsRefusals):
    AUTO_FOCUS = "Prompt"
    BINDINGS = keys.bindings()

    def __init__(self) -> None:
        super().__init__()
        self.session = app_of(self).session
        self.view = FightView(self.session.timeline)
        self.prompt = Prompt(self._complete, self._past, self._is_post)
        self.hint = Lines("hint", focusable=False)
        self._refused: str | None = None
        """What the prompt held when a command was refused. The reason stays in view for as long as it does."""
        self._odds_timer: Timer | None = None
        self._asked_at: Tip | None = None
        """When Enter last asked about a life at stake. It asks once."""
        self.news: tuple[Tip | None, list[str]] = (None, [])
        """What a command did outside the fight. It is shown until anything else is stored."""

    def compose(self) -> ComposeResult:
        yield self.view
        yield Horizontal(Label(">"), self.prompt, classes="line")
        yield self.hint
        yield key_bar()

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        # The status comes first, since a file in trouble may not give the rest.
        if trouble := app_of(self).trouble:
            self.view.set_status(trouble, "bad")
        else:
            self.view.set_status(f"saved · #{self.session.tip.seq}")
        fight, (told_at, news) = self.session.fight, self.news
        self.view.news = news if told_at == self.session.tip else ()
        if fight is None:
            self.view.set_title("Roundbook")
            self.view.show_nothing(*welcome.greeting())
        else:
            board = Board(fight.copy())  # A command that is refused half way leaves its state spoilt.
            self.view.set_title(board.title)
            self.view.show(board, self.session.tip.seq, more=welcome.first_steps(board))
        self._update_hint()

    @property
    def step(self) -> steps.Step:
        board, roster = self.view.board, self.session.campaign.roster.values()
        return steps.step_for_enter(
            board, roster=board is not None and any(each.system == board.fight.system for each in roster)
        )

    @property
    def line(self) -> str:
        return steps.expand(self.view.board, self.prompt.value)

    def _complete(self, typed: str) -> Completions:
        """A page's name is offered where no verb fits."""
        found = complete(typed, self.session.verbs, self.session.parse_context())
        return found if found.options or found.stem.strip() else narrow(typed, keys.BY_NAME)

    def on_input_changed(self) -> None:
        self._update_hint()

    def _update_hint(self) -> None:
        self._stop_odds()
        if self.focused is self.prompt and self.prompt.value == self._refused:
            return
        self._refused = None
        self.hint.remove_class("long")
        if self.focused is self.view.order:
            self.hint.show(hints.verb_keys(self.session.verbs, self.app.size.width - 2))
            self.hint.set_class(len(self.hint.rows) > 2, "long")
        elif self.focused is self.view.history:
            self.hint.show(hints.enter("opens the account of that event"))
        elif self.focused is self.view.waiting:
            self.hint.show(hints.enter("starts the answer"))
        elif typed := keys.typed_page(self.prompt.value):
            self.hint.show([row(f"→ {typed[0].name}: {typed[0].help}", "good")])
        elif self.prompt.value.strip():
            self.hint.show(hints.typing(self.session, self.view.board, self.prompt.value, self.prompt.completions()))
        elif (step := self.step).at_stake and self.view.board and self._asked_at == self.session.tip:
            self.hint.show(hints.question(self.view.board, step.at_stake, step))
        else:
            self.hint.show(hints.resting(step, self.view.board))
        self._odds_timer = self.set_timer(ODDS_DELAY, self._start_odds)

    def _stop_odds(self) -> None:
        if self._odds_timer:
            self._odds_timer.stop()
        self.workers.cancel_group(self, "odds")

    def on_descendant_focus(self) -> None:
        self.view.follow_the_focus()
        self._update_hint()

    def _start_odds(self) -> None:
        wide, typing = self.view.wide, bool(self.prompt.value.strip())
        try:
            work = preview.odds(self.session, self.line) if wide or typing else list
        except Refusal:
            work = list

        def run() -> None:
            try:
                with interruptible(jobs.stop_if_cancelled):
                    panels = work()
            except Refusal:
                panels = []
            if not get_current_worker().is_cancelled:
                self.app.call_from_thread(self._show_odds, panels, typing)

        self.run_worker(run, thread=True, exclusive=True, group="odds")

    def _show_odds(self, panels: list[Panel], typing: bool) -> None:
        self.view.odds.show(rows.of_panels(panels) or [row("Type an action to see its odds.", "dim", hang=0)])
        # There are odds only of a command that would be taken, so the hint is its preview.
        if panels and typing and self.focused is self.prompt and self._refused is None:
            self.hint.show(hints.with_odds(self.hint.rows, panels[0].title))

    def on_input_submitted(self) -> None:
        typed = self.prompt.value
        if found := keys.typed_page(typed):
            page, words = found
            self.post_message(OpenPage(page.name, words, self.prompt.forget))
        elif self._is_a_post_that_came_as_keys(typed):
            self.post_message(UsePaste(typed, "", self.prompt.forget))
        elif self._waits_for_more_dice(typed):
            self.prompt.put(f"{typed} ")
        elif typed.strip():
            self.action_run(typed, self.prompt.forget)
        else:
            self._take_step(self.step)

    def _waits_for_more_dice(self, typed: str) -> bool:
        """After the space that this puts in, Enter stops there."""
        try:
            return bool(typed) and not typed.endswith(" ") and steps.is_still_rolling(self.session, self.line)
        except Refusal:
            return False

    def _take_step(self, step: steps.Step) -> None:
        if step.at_stake and self._asked_at != self.session.tip:
            self._asked_at, self._refused = self.session.tip, None
            self._update_hint()
        elif step.run:
            self.action_run(step.run)
        elif step.form:
            self.post_message(OpenForm(step.form))
        else:
            self.prompt.put(step.start)

    def action_run(self, line: str, stored: Callable[[], None] = lambda: None) -> None:
        self._refused = None
        try:
            self.post_message(Submit(steps.expand(self.view.board, line), stored, self._show_refusal))
        except Refusal as refusal:
            self._show_refusal(refusal)

    def _show_refusal(self, refusal: Refusal) -> None:
        self._refused = self.prompt.value
        self._stop_odds()
        message = f"✗ Not saved. {refusal}"
        self.hint.show([row(message, "bad")])
        self.hint.set_class(len(message) > 2 * self.hint.size.width - 14, "long")

    def _past(self) -> list[str]:
        """History is read from the log, so it outlasts the program."""
        typed = islice(self.session.log.records(Filter(kinds=(Commanded,)), backwards=True, page=RECALLED), RECALLED)
        return list(dict.fromkeys(each.text for each in typed if verb_of(each.text, self.session.verbs)))[::-1]

    def _names_typed_for_post(self) -> str | None:
        """Who posts at whom, if the prompt is empty or holds the start of a post. Otherwise None."""
        reader = self.view.board.system.post_reader if self.view.board else None
        verb, _, names = self.prompt.value.strip().partition(" ")
        return names if reader and reader.verb.startswith(verb.casefold()) else None

    def _is_post(self, pasted: str) -> bool:
        """One pasted line is a post or a character, unless it is a command or goes into one."""
        from tracker.campaign.importing import holds_characters

        if starts_with_a_verb(pasted, self.session.verbs):
            return False
        if self._names_typed_for_post() is None:
            return not self.prompt.value and holds_characters(pasted)
        return self.prompt.value[-1:] in ("", " ") or len(pasted.split()) > 3

    def _is_a_post_that_came_as_keys(self, typed: str) -> bool:
        """Not every terminal marks a paste. No command starts with a name and a colon."""
        has_reader = bool(self.view.board and self.view.board.system.post_reader)
        return has_reader and typed.partition(" ")[0].endswith(":")

    def on_prompt_pasted(self, event: Prompt.Pasted) -> None:
        names = self._names_typed_for_post()
        self.post_message(UsePaste(event.text, names or "", (lambda: None) if names is None else self.prompt.forget))

    def on_paste(self, event: events.Paste) -> None:
        """It came while another panel had the focus."""
        self.prompt.focus()
        self.prompt.take_paste(event.text)

    def on_key(self, event: events.Key) -> None:
        if self.focused is self.view.order and event.key == "z":
            self.view.toggle_fold()
        elif self.focused is self.view.order and event.key in _MOVES:
            self.action_run(self.view.line_to_move_picked(_MOVES[event.key]))
        elif self.focused is self.view.order and (
            verb := next((name for name, each in self.session.verbs.items() if each.key == event.key), None)
        ):
            self.post_message(OpenForm(verb, self.view.picked))
            self.prompt.focus()
        elif self.focused is not self.prompt and event.is_printable and event.character:
            self.prompt.focus()
            self.prompt.insert_text_at_cursor(event.character)

    def on_lines_chosen(self, event: Lines.Chosen) -> None:
        if event.lines is self.view.order:
            self.action_page("sheet")
        elif isinstance(event.value, int):
            self.post_message(OpenPage("account", str(event.value)))
        elif isinstance(value := event.value, Pending | str) and self.view.board:
            self.prompt.put(value if isinstance(value, str) else steps.answer(self.view.board, value))
            self.prompt.focus()

    def action_to_prompt(self) -> None:
        self.prompt.focus()

    def action_page(self, name: str) -> None:
        """By its key, a page is about what is typed or picked."""
        words = ""
        if name == "help":
            words = self.prompt.value
        elif name == "odds":
            words = self.line
        elif name == "sheet" and self.view.board and self.view.picked:
            words = self.view.board.fight[self.view.picked].name
        self.post_message(OpenPage(name, words))
