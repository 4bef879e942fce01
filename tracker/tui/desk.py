"""What every screen of the GM's can ask for: run a command, open a form, take a paste."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, cast

from textual.dom import DOMNode
from textual.events import ScreenResume

from events.chain import CAMPAIGN
from events.fight import Sheet
from events.refusal import Refusal
from tracker import text
from tracker.fight import sheets
from tracker.fight.scope import Stats, Who
from tracker.fight.system import load
from tracker.history.amend import Amend, Unagreed
from tracker.language.completion import verb_of
from tracker.language.verbs import Verb, describe
from tracker.language.words import quote
from tracker.session import Session
from tracker.tui.base import BaseApp
from tracker.tui.pager import Key, Pager
from tracker.views import foresight
from tracker.views.rows import Row, row

if TYPE_CHECKING:
    from tracker.tui.pages import Pages


_UNREMARKABLE = ("command", "carried", "fight-started", "fight-resumed")


def sheet_pairs(system: str, sheet: Sheet | None = None) -> dict[str, tuple[str, str]]:
    """Each key of a sheet for a form: its help, and what it is now."""
    fields = load(system).fields
    now = sheets.written(sheet, fields) if sheet else {}
    helps = {"name": "what they are called", "side": "such as heroes"} | dict.fromkeys(sheets.FLAGS, "yes or no")
    helps |= {key: field.help for key, field in fields.items()}
    return {key: (help, now.get(key, "")) for key, help in helps.items()}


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

    def submit(self, line: str, pasted: str = "") -> str:
        """Gives the reason if it was refused, and otherwise nothing."""
        try:
            if (verb := verb_of(line, self.session.verbs)) and verb.command is Amend and self.session.read(line):
                self.call_later(self._amend, line)
                return ""
            written = self.session.run(line, pasted)
        except Refusal as refusal:
            return str(refusal)
        self.catch_up()
        # The log panel is the fight's own, so the campaign's news has to be told apart.
        news = [each.text for each in written if each.fight == CAMPAIGN and each.type not in _UNREMARKABLE]
        if news:
            self.notify("\n".join(news[:6]), markup=False, timeout=4)
        return ""

    def _amend(self, line: str) -> None:
        """It may decide thousands of commands again, so both the preview and the real thing run in the background."""
        agreed: list[str] = []

        def preview(session: Session) -> list[Row]:
            try:
                session.run(line)
            except Unagreed as unagreed:
                agreed.append(unagreed.agreed)
                return [
                    row("Nothing is stored yet. This would change:", "accent"),
                    *(row(each, hang=9) for each in unagreed.changes),
                ]
            except Refusal as refusal:
                return [row(f"✗ Not saved. {refusal}", "bad")]
            return [row("Amended.", "good")]

        def amended(_: object) -> None:
            self.notify("Amended.")
            self.screen.post_message(ScreenResume())  # A page that is open reads the log again.

        def agree(_: object) -> None:
            if agreed:
                self.background(
                    lambda session: session.run(agreed[0]),
                    amended,
                    self.screen_stack[-1].children[0],
                    write=True,
                )

        self.push_screen(Pager(line, preview, Key("y", "agree", agree), write=True))

    def open_form(
        self,
        name: str,
        picked: int | None = None,
        given: Mapping[str, str] = {},
        pairs: Mapping[str, tuple[str, str]] = {},
    ) -> None:
        from tracker.tui.form import FormScreen

        verb, fight = describe(self.session.verbs[name]), self.session.fight
        if not pairs and fight and any(isinstance(slot.param, Stats) for slot in verb.slots) and name != "character":
            pairs = sheet_pairs(fight.system, fight.combatants.get(picked or 0) if name == "set" else None)
        self.push_screen(FormScreen(verb, self.submit, {**self._cast(verb, picked), **given}, pairs))

    def _cast(self, verb: Verb, picked: int | None) -> dict[str, str]:
        """Whoever's turn it is acts, and a foe who is picked is the target. Otherwise the one picked acts."""
        fight = self.session.fight
        slots = [slot for slot in verb.placed if isinstance(slot.param, Who)]
        if not (fight and slots):
            return {}
        cast: list[int | None] = [picked or next(iter(fight.turn), None)]
        if slots[0].param.implied and picked in (None, *fight.turn):
            with suppress(Refusal):
                implied = slots[0].param.imply(self.session.scope())
                cast = [implied] if isinstance(implied, int) else cast
        if slots[0].param.implied and len(slots) > 1 and picked and fight.turn and picked not in fight.turn:
            allied = fight[picked].camp == fight[fight.turn[0]].camp and bool(fight[picked].side)
            cast = [picked] if allied else [fight.turn[0], picked]
        return {slot.field: quote(fight[who].name) for slot, who in zip(slots, cast, strict=False) if who}

    def take_paste(self, pasted: str, cast: str, used: Callable[[], None]) -> None:
        """A player's post, or else a script of commands. Either is shown before it is used."""
        from tracker.tui.paste import PasteScreen

        def submit(line: str) -> str:
            if not (refusal := self.submit(line, pasted)):
                used()
            return refusal

        try:
            lines = [line for line in text.clean(pasted).split("\n") if line.strip() and not line.startswith("#")]
            fight = self.session.fight
            if all(line.split()[0].casefold() in self.session.verbs for line in lines) or not (
                fight and load(fight.system).reader
            ):
                run = Key(
                    "y",
                    "run it all",
                    lambda _: self.background(lambda session: session.play(pasted), lambda _: None, write=True),
                )
                self.push_screen(Pager("Pasted commands", [row(line.expandtabs(4)) for line in lines], run))
            else:
                self.push_screen(PasteScreen(pasted, self._reading(pasted), cast, submit))
        except Refusal as refusal:
            self.complain(refusal)

    def _reading(self, post: str) -> foresight.Pasted:
        """A post that cannot be read is still shown, with the reason, so that the GM can type its command."""
        try:
            return foresight.read_post(self.session, post)
        except Refusal as refusal:
            reader = self.session.scope().system.reader
            return foresight.Pasted(reader.verb if reader else "", "", "", "", [str(refusal)], [])


def desk_of(node: DOMNode) -> Desk:
    return cast(Desk, node.app)
