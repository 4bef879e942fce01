"""Shows how pasted posts were read, part by part, and asks about what is unclear, before they are used."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Input

from events.refusal import Refusal
from tracker.language.completion import complete
from tracker.language.questions import Asker, Question
from tracker.prose import counted, when
from tracker.session import Session
from tracker.tui import asking, jobs
from tracker.tui.base import app_of
from tracker.tui.confirm import Agreement
from tracker.tui.pager import Key
from tracker.tui.prompt import Completing
from tracker.views import pasted_posts
from tracker.views.pasted_posts import Tried
from tracker.views.rows import Row, row

_LEGEND = Row(
    (
        ("How each was read: ", "dim"),
        ("used", "good"),
        (" · ", "dim"),
        ("passed over", "void"),
        (" · ", "dim"),
        ("«asked about»", "mark"),
    )
)
_LATEST_SKIPPED = 3
"""They are listed at the top too, in case one says something that matters."""


class PastedPosts(Agreement):
    def __init__(self, pasted: str, names: str, expected_fight: int, used: Callable[[], object]) -> None:
        keys = (
            Key("enter", "use", lambda _: self._use(), closes=False),
            Key("e", "edit the command", self._edit, closes=False),
            Key("u", "undo an answer", lambda _: self._undo_an_answer(), closes=False),
        )
        super().__init__("Pasted posts", [], used, *keys)
        self.pasted, self.names, self.expected_fight = pasted, names, expected_fight
        self.answers: list[tuple[int, int]] = []
        """Each is a post's number, and the choice made."""
        self.by_hand: dict[int, str] = {}
        self.questions: list[Question] = []
        self.posts: list[Tried] = []
        session = app_of(self).session
        self.command = Completing(lambda typed: complete(typed, session.verbs, session.parse_context()), cycles=True)
        self.command.add_class("answer")
        self.command.display = False
        self.editing = 0

    def under_the_text(self) -> ComposeResult:
        yield self.command

    def on_mount(self) -> None:
        self.app.clear_notifications()
        self._read()

    def _read(self) -> None:
        asker = Asker([choice for _, choice in self.answers])

        def read(session: Session) -> list[Tried]:
            return pasted_posts.read(session, self.pasted, asker, self.names, self.by_hand)

        def show(posts: list[Tried]) -> None:
            self.posts, self.questions, self.busy = posts, asker.open, False
            self._show_posts()

        self.busy = True
        jobs.start(self.lines, read, show, self.refused)

    def _show_posts(self) -> None:
        """While a question is open, only its post."""
        numbers = [self.questions[0].about] if self.questions else range(len(self.posts))
        in_order = sorted(numbers, key=lambda number: not self.posts[number].reading.line)
        top = asking.question_rows(self.questions) if self.questions else self._summary()
        posts = (pasted_posts.as_rows(self.posts[at], at, is_in_question=bool(self.questions)) for at in in_order)
        self.rows = [*top, *(each for rows in posts for each in rows)]
        self.lines.show(self.rows, cursor=in_order[0])
        self.lines.scroll_home(animate=False)
        self.lines.focus()

    def _summary(self) -> list[Row]:
        used = [each.reading for each in self.posts if each.reading.line]
        skipped = [each.reading for each in self.posts if not each.reading.line]
        posts = counted(sum(bool(each.pasted) for each in used), "post")
        stores = row(f"Enter stores {posts}{when(skipped, f', {len(skipped)} skipped')}.", "warn")
        left_out = [each for each in skipped[:-_LATEST_SKIPPED] if each.marks]  # Table talk is not read, so has none.
        listed = (*used, *left_out, *skipped[-_LATEST_SKIPPED:])
        return [stores, *map(pasted_posts.in_brief, listed), row(""), _LEGEND]

    def on_key(self, event: events.Key) -> None:
        choice = asking.choice_of(event.key, self.questions)
        if choice and not self.busy:
            self.answers.append((self.questions[0].about, choice))
            self.app.clear_notifications()
            self._read()

    def _undo_an_answer(self) -> None:
        if self.answers and not self.busy:
            self.answers.pop()
            self._read()

    def _use(self) -> None:
        if self.questions:
            raise Refusal("Answer the question first, with its number. Or press e, and type the command.")
        self.try_storing()

    def _edit(self, value: object) -> None:
        number = value[0] if isinstance(value, tuple) else value
        if isinstance(number, int) and not self.busy:
            self.editing = number
            self._show_command(shown=True)
            self.command.border_title = Text("Enter takes this command for that post. An empty one leaves it out.")
            self.command.put(self.posts[number].reading.line or "post ")
            self.command.focus()

    def _show_command(self, *, shown: bool) -> None:
        self.command.display = shown
        self.refresh(layout=True)  # That input never asks for a layout itself.

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        submitted.stop()
        self.by_hand[self.editing] = submitted.value.strip()
        self._show_command(shown=False)
        self.answers = [each for each in self.answers if each[0] != self.editing]
        self._read()

    def shows_in_the_log(self) -> bool:
        return True

    def store(self, session: Session) -> bool:
        session.post((each.reading for each in self.posts), self.expected_fight)
        return True
