"""Shows pasted characters as they were read, one at a time, and asks whose they are."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from textual import events

from tracker.campaign import importing
from tracker.campaign.roster import Enrolment
from tracker.language.questions import Asker, Question
from tracker.prose import counted, when
from tracker.session import Session
from tracker.tui import asking, jobs
from tracker.tui.base import app_of
from tracker.tui.confirm import Agreement
from tracker.tui.pager import Key
from tracker.views import arrivals
from tracker.views.rows import Row, row

_USUAL_SIDES = {False: "heroes", True: "villains"}


class PastedSheets(Agreement):
    def __init__(self, pasted: str, expected_fight: int, used: Callable[[], object]) -> None:
        keys = [
            Key("p", "a player's", partial(self._settle, False), closes=False),
            Key("n", "an NPC", partial(self._settle, True), closes=False),
            Key("k", "keep private", partial(self._settle, None), closes=False),
            Key("P", "N K all the rest", partial(self._settle, False, rest=True), closes=False),
        ]
        super().__init__("Pasted characters", [], used, *keys)
        self.pasted, self.expected_fight = pasted, expected_fight
        self.answers: list[int] = []
        self.questions: list[Question] = []
        self.found = importing.Imported((), [], is_a_table=False)
        self.settled: list[Enrolment] = []

    def on_mount(self) -> None:
        self.app.clear_notifications()
        self._read()

    def _read(self) -> None:
        asker = Asker(self.answers)

        def show(found: importing.Imported) -> None:
            self.found, self.questions, self.busy = found, asker.open, False
            self._show_next()

        self.busy = True
        jobs.start(self.lines, lambda _: importing.read(self.pasted, asker), show, self.refused)

    def _show_next(self) -> None:
        entries = self.found.entries
        at = min(self.questions[0].about if self.questions else len(self.settled), len(entries) - 1)
        session = app_of(self).session
        (sheet,) = arrivals.sheets(session, entries[at : at + 1])
        top = asking.question_rows(self.questions) if self.questions else self._whose(session, at)
        self.rows = [*top, *(row(note, "dim") for note in self.found.notes), *sheet]
        self.lines.show(self.rows)
        self.lines.scroll_home(animate=False)
        self.lines.focus()

    def _whose(self, session: Session, at: int) -> list[Row]:
        entry, fight = self.found.entries[at], session.fight
        joins = fight and fight.system == entry.system and not fight.ended
        place = when(len(self.found.entries) > 1, f"{at + 1} of {counted(len(self.found.entries), 'character')}. ")
        return [
            row(f"{place}Whose is {entry.name}? They go on the roster{when(joins, ', and into this fight')}.", "warn")
        ]

    def on_key(self, event: events.Key) -> None:
        choice = asking.choice_of(event.key, self.questions)
        if choice and not self.busy:
            self.answers.append(choice)
            self._read()
        elif event.key in ("N", "K", "enter"):
            self._settle(True if event.key == "N" else None, rest=event.key != "enter")

    def _settle(self, npc: bool | None, _: object = None, *, rest: bool = False) -> None:
        if self.busy or self.questions or not self.found.entries:
            return
        start = len(self.settled)
        for entry in self.found.entries[start : None if rest else start + 1]:
            self.settled.append(entry if npc is None else self._given_to(entry, npc))
        if len(self.settled) < len(self.found.entries):
            self._show_next()
        else:
            self.try_storing()

    def _given_to(self, entry: Enrolment, npc: bool) -> Enrolment:
        """Someone known keeps their side. Others take that of their like in this fight."""
        session = app_of(self).session
        known = (
            each for each in session.campaign.roster.values() if (each.name, each.system) == (entry.name, entry.system)
        )
        alike = [*known, *(session.fight.combatants.values() if session.fight else ())]
        side = next(
            (each.side for each in alike if each.npc is npc and each.side and not each.object), _USUAL_SIDES[npc]
        )
        sided = entry.with_values({"side": side})
        return replace(sided, values=sided.values | {"npc": "yes" if npc else "no"})

    def shows_in_the_log(self) -> bool:
        fight = app_of(self).session.fight
        return bool(fight and not fight.ended and all(each.system == fight.system for each in self.found.entries))

    def store(self, session: Session) -> bool:
        session.enrol(tuple(self.settled), self.expected_fight)
        return True
