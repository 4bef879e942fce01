"""The page that plays a fight to its end many times. Its figures settle while it is open."""

import re
from contextlib import closing
from time import monotonic

from textual.app import ComposeResult
from textual.widgets import Input

from events.refusal import Refusal
from events.store.log import END
from tracker import limits, text
from tracker.fight.parse_context import ParseContext
from tracker.language.completion import Completions, complete
from tracker.language.matching import choose
from tracker.language.words import unquote
from tracker.session import Session
from tracker.simulation.request import Request, prepare, verbs_for
from tracker.simulation.runs import run
from tracker.tui import jobs
from tracker.tui.base import app_of
from tracker.tui.pager import Key, Pager
from tracker.tui.prompt import Completing
from tracker.views import simulation
from tracker.views.rows import Row, row

_REDRAW_SECONDS = 0.3
OPTIONS = ("given", "versus", "fight", "at", "set-up", "runs", "seed", "rounds")
_AFTER_A_REFUSAL = "`t` edits the commands that are given first, and `v` those of the second version."
_TACTICS = "tactics "
_TITLES = {
    "given": "Commands to give first, like `tactics all target=spread`; Tab completes",
    "versus": "Commands that make a second version, with ; between two; Tab completes",
}


def read_request(session: Session, typed: str) -> Request:
    """The shell's options, with no quotes needed. Any words before the first are `--given`."""
    given, *pieces = re.split(r"(?:^|\s)--([\w-]+)[\s=]?", typed)
    words = {"given": unquote(given.strip()), "versus": ""}
    for typed_name, value in zip(pieces[::2], pieces[1::2], strict=True):
        name, value = choose(typed_name, OPTIONS, "option"), unquote(value.strip())
        if name in ("given", "versus"):
            value = " ; ".join(filter(None, [words[name], value]))
        elif name in words:
            raise Refusal(f"--{name} is given twice. Keep one.")
        words[name] = value
    if words.get("set-up") or {"at", "set-up"} <= words.keys():
        raise Refusal("--set-up takes no value, and does not go with --at.")

    def number(name: str, usual: int, least: int, most: int = limits.NUMBER) -> int:
        return text.number(words[name].removeprefix("#"), f"--{name}", least, most) if name in words else usual

    at = session.log.record(number("at", 0, 1)).seq if "at" in words else END
    return Request(
        session.fight_named(words.get("fight", ""), upto=at),
        at,
        from_set_up="set-up" in words,
        given=words["given"],
        versus=words["versus"],
        runs=number("runs", limits.USUAL_PLAYS, 1, limits.PLAYS),
        seed=number("seed", 1, 0),
        most_rounds=number("rounds", limits.USUAL_ROUNDS, 1, limits.ROUNDS),
    )


class SimulationPage(Pager):
    def __init__(self, request: Request) -> None:
        super().__init__(
            "Simulate",
            [row("Playing…", "dim")],
            Key("t", "tactics", lambda _: self._edit("given", self.request.given or _TACTICS), closes=False),
            Key("v", "versus", lambda _: self._edit("versus", self.request.versus), closes=False),
            Key("s", "from set-up or not", lambda _: self._switch_moment(), closes=False),
        )
        self.request, self.editing = request, ""
        self.commands = Completing(self._complete, cycles=True)
        self.commands.add_class("answer")
        self.commands.display = False

    def under_the_text(self) -> ComposeResult:
        yield self.commands

    def on_mount(self) -> None:
        self.app.clear_notifications()
        self._start(self.request)

    def _start(self, request: Request) -> None:
        """Any simulation that is under way is given up."""
        self.request = request

        def show(rows: list[Row]) -> None:
            if self.request is request:
                self.lines.show(rows)

        def work(session: Session) -> list[Row]:
            asked, drawn_at = prepare(session, request), monotonic()
            with closing(run(asked)) as refining:
                for results in refining:
                    jobs.stop_if_cancelled()
                    if monotonic() - drawn_at > _REDRAW_SECONDS:
                        progress = jobs.progress_row(results.runs / asked.runs)
                        heading, *rest = simulation.page(asked, results)
                        self.call_later(show, [heading, progress, *rest])
                        drawn_at = monotonic()
            return simulation.page(asked, results)

        jobs.start(self, work, show, lambda refusal: show([row(f"✗ {refusal}", "bad"), row(""), row(_AFTER_A_REFUSAL)]))

    def _switch_moment(self) -> None:
        self._start(self.request._replace(from_set_up=not self.request.from_set_up))

    def _edit(self, which: str, commands: str) -> None:
        self.editing, self.commands.border_title, self.commands.display = which, _TITLES[which], True
        self.commands.put(commands)
        self.commands.focus()

    def _complete(self, typed: str) -> Completions:
        fight = app_of(self).session.timeline.fight(self.request.fight, self.request.at)
        earlier, semicolon, last = typed.rpartition("; ")
        stem, options = complete(last, verbs_for(fight), ParseContext(fight))
        return Completions(earlier + semicolon + stem, options)

    def _stop_editing(self) -> None:
        self.commands.display = False
        self.lines.focus()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._stop_editing()
        typed = "" if event.value == _TACTICS else event.value
        self._start(
            self.request._replace(given=typed) if self.editing == "given" else self.request._replace(versus=typed)
        )

    async def action_dismiss(self, result: None = None) -> None:
        if self.commands.display:
            self._stop_editing()
        else:
            await super().action_dismiss(result)
