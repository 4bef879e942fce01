"""A fight as the players are told it: its actions, in the order in which they landed.

An action is the log's lines that have one cause. A post gives each a line, and the page a card.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from events.base import Declaration, Event, Result
from events.chain import Record
from events.fight import Committed, Noted, Rolled, RoundBegan, TurnBegan, WentOut, Witnessed
from tracker.audit.entry import Entry
from tracker.fight.display import Clause
from tracker.fight.system import Presenter
from tracker.prose import in_runs, listed, when
from tracker.views.digest import Line, lines_of
from tracker.views.formats import Part

_SOMEONE = "someone"


class Told(NamedTuple):
    """One event of an action."""

    entry: Entry
    event: Event
    subject: str
    clause: Clause
    """Empty where the action's line has no need of it."""

    @property
    def matters(self) -> bool:
        return bool(self.clause.words or self.clause.harm)


class Action(NamedTuple):
    told: list[Told]
    """Oldest first."""
    landed: Record
    """Its last result, or else its last event."""
    initiative: str = ""
    """For a round's initiative, all of it in one sentence."""

    @property
    def rolls(self) -> list[Told]:
        return [each for each in self.told if isinstance(each.event, Rolled)]

    @property
    def proofs(self) -> list[str]:
        """What a player needs word for word, to check a witnessed roll."""
        return [each.entry.headline for each in self.told if isinstance(each.event, Witnessed)]

    def line(self) -> list[Part]:
        if self.initiative:
            return [Part(self.initiative)]
        clauses = [each for each in self.told if each.matters]
        if not clauses:
            return []
        lead = min(clauses, key=lambda each: (not each.clause.leads, each.clause.is_an_aside))
        asides = [each for each in clauses if each.clause.is_an_aside and each is not lead]
        rest = [each for each in clauses if not each.clause.is_an_aside and each is not lead]
        totals = [f"{each.clause.total} " for each in clauses if each.clause.total is not None]
        parts = [*map(Part, totals[:1]), *_clause_after(None, lead)]
        if asides:
            parts += [Part(" ("), *list(_joined(lead, asides))[1:], Part(")")]
        return [*parts, *_joined(lead, rest)]


def _copies_together(clauses: Sequence[Told]) -> Iterator[Told]:
    """Where the very same is said of several in a row."""
    for _, group in groupby(clauses, lambda each: each.clause if each.subject else id(each)):
        same = list(group)
        names = list(dict.fromkeys(each.subject for each in same))
        if len(names) == len(same) > 2:
            yield same[0]._replace(subject=f"each of {listed(in_runs(names), most=len(names))}")
        else:
            yield from same


def _clause_after(previous: Told | None, told: Told) -> Iterator[Part]:
    """A name is not said twice running."""
    words, harm = told.clause.words, told.clause.harm
    is_possessive = words.startswith(("'", ":"))
    if told.subject and (is_possessive or not previous or told.subject != previous.subject):
        yield Part(told.subject, strong=previous is None and told.subject != _SOMEONE)
        yield Part("" if is_possessive else " ")
    yield Part(words + when(words and harm, " "), strong=told.clause.leads)
    yield Part(harm, strong=True)


def _joined(lead: Told, clauses: Sequence[Told]) -> Iterator[Part]:
    """Each with the mark before it. A colon comes before the first harm, and a semicolon before another's result."""
    previous, has_harmed = lead, bool(lead.clause.harm)
    for each in _copies_together(clauses):
        is_bare_harm = each.clause.harm and not each.clause.words
        is_anothers = isinstance(each.event, Result) and each.subject != previous.subject
        if previous.clause.leads or (is_bare_harm and not has_harmed):
            yield Part(": ")
        elif is_anothers and not is_bare_harm and not lead.clause.leads:
            yield Part("; ")
            has_harmed = False
        else:
            yield Part(", ")
        yield from _clause_after(previous, each)
        previous, has_harmed = each, has_harmed or bool(each.clause.harm)


def _clause(event: Event, said: str, action: Sequence[Event], presenter: Presenter[Any]) -> Clause:
    if isinstance(event, Rolled | Witnessed):
        return Clause()
    if isinstance(event, Noted):
        return Clause(event.text)
    if isinstance(event, WentOut):
        return Clause(harm=event.how) if len(action) > 1 else Clause("is", event.how)
    own = presenter.clause(event, said, action)
    return Clause(said, until_resolved=isinstance(event, Declaration)) if own is None else own


def _told(entries: list[Entry], presenter: Presenter[Any]) -> list[Told]:
    """What is declared gives way to its result, and to being declared again."""
    events = [entry.record.event for entry in entries]
    later: set[type[Event]] = set()
    told = []
    for entry, event in zip(reversed(entries), reversed(events), strict=True):
        subject = _SOMEONE if entry.text.startswith(_SOMEONE) and not entry.subject else entry.subject
        subject = "" if isinstance(event, Noted | Committed) else subject
        clause = _clause(event, entry.headline.removeprefix(subject).strip(), events, presenter)
        is_resolved = clause.until_resolved and any(issubclass(kind, Result) for kind in later)
        is_repeated = (clause.until_resolved or clause.leads) and type(event) in later
        told.append(
            Told(entry, event, "" if clause.leads else subject, Clause() if is_resolved or is_repeated else clause)
        )
        later.add(type(event))
    return told[::-1]


def _action(lines: list[Line], presenter: Presenter[Any]) -> Action:
    entries = sorted((entry for line in lines for entry in line.entries), key=lambda entry: entry.record.seq)
    told = _told(entries, presenter)
    results = [each.entry for each in told if isinstance(each.event, Result)]
    return Action(told, (results or entries)[-1].record, lines[0].said if lines[0].counts else "")


def actions(records: Sequence[Record], presenter: Presenter[Any]) -> list[Action]:
    """`records` are a fight's that hold, oldest first. The start of a round or a turn is no action."""
    every = lines_of((Entry(each, each.public) for each in records if each.public), presenter, players=True)
    lines = [line for line in every if not isinstance(line.event, RoundBegan | TurnBegan)]
    rolls = (each.event for each in records if each.is_a(Rolled))
    causes = {roll.action_id: roll.cause for roll in rolls if isinstance(roll, Rolled) and roll.cause}

    by_cause: dict[object, list[Line]] = {}
    for line in lines:
        first_cause = line.event.action_id
        while first_cause in causes:
            first_cause = causes[first_cause]
        stands_alone = line.counts or not first_cause or isinstance(line.event, presenter.stands_alone)
        by_cause.setdefault(line if stands_alone else (line.entry.record.round, first_cause), []).append(line)
    return sorted((_action(each, presenter) for each in by_cause.values()), key=lambda action: action.landed.seq)
