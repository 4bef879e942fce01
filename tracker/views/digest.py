"""The log in short: one line for each result, with its roll and what followed from it.

It is made from the stored sentences, so names stay as they were. The players' is made from theirs alone.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from events.base import Declaration, Event, Id, Result
from events.fight import INITIATIVE, InitiativeSet, Rolled, RoundBegan, TurnBegan, WentOut
from tracker.audit.entry import Entry
from tracker.fight.system import Presenter
from tracker.prose import in_runs, listed, when

_FEWEST_TOGETHER = 3


@dataclass(eq=False)
class Line:
    entry: Entry
    """The event whose account explains the line."""
    event: Event
    said: str
    command: int
    """The last command that added to it."""
    roll: int | None = None
    then: list[str] = field(default_factory=list)
    """What followed."""
    subject: Id | None = None
    """Whom the last of that was about."""
    counts: dict[str, int | None] = field(default_factory=dict)
    """For a round's initiative, each one's count."""
    entries: list[Entry] = field(default_factory=list)
    """All that it stands for."""

    @property
    def text(self) -> str:
        return self.said + when(self.then, f" → {', '.join(self.then)}")


class _Digest:
    def __init__(self, presenter: Presenter[Any], *, players: bool) -> None:
        self.presenter, self.players = presenter, players
        self.lines: dict[Line, None] = {}
        """In order. A dict, so that one can be taken out at no cost."""
        self.last: Line | None = None
        self.declarations: dict[tuple[int, bool], list[Line]] = {}
        self.rolls: dict[tuple[int, Id | None, bool], Line] = {}
        self.initiative: Line | None = None
        self.results: dict[tuple[int, Id | None], list[Line]] = {}
        """By their command, and whom they are about."""

    def take(self, entry: Entry) -> None:
        event = entry.record.event
        if isinstance(event, InitiativeSet) or (isinstance(event, Rolled) and event.what == INITIATIVE):
            self._add_to_initiative(entry, event)
            return
        roll = self.rolls.pop((event.action_id, self.presenter.roller(event), entry.void), None)
        if roll:
            del self.lines[roll]
        if isinstance(event, Result):
            line = self._add_result(entry, event, roll.event if roll else None)
        else:
            line = self._add_to_its_action(entry, event) or self._add_alone(entry, event)
        line.entries += [*(roll.entries if roll else ()), entry]

    def _add(self, entry: Entry, event: Event, said: str) -> Line:
        line = Line(entry, event, said, entry.record.command, subject=self.presenter.subject(event))
        self._put_last(line)
        return line

    def _put_last(self, line: Line) -> None:
        is_a_turn = self.last and isinstance(self.last.event, TurnBegan) and self.last.entry.void == line.entry.void
        if self.last and is_a_turn and isinstance(line.event, Declaration | Rolled | Result):
            self.lines.pop(self.last, None)  # What they do says whose turn it is.
        self.lines.pop(line, None)
        self.lines[line], self.last = None, line

    def _add_alone(self, entry: Entry, event: Event) -> Line:
        line = self._add(entry, event, entry.headline)
        if isinstance(event, Declaration):
            self.declarations.setdefault((event.action_id, entry.void), []).append(line)
        elif isinstance(event, Rolled):
            self.rolls[event.action_id, event.who, entry.void] = line
        elif isinstance(event, RoundBegan | TurnBegan):
            self.initiative = None
        if isinstance(event, TurnBegan) and not self.players:
            line.said = f"Turn: {listed(in_runs(entry.record.names.splitlines()))}"
        return line

    def _add_to_initiative(self, entry: Entry, event: InitiativeSet | Rolled) -> None:
        if self.initiative is None or self.initiative.entry.void != entry.void:
            self.initiative = Line(entry, event, "", 0)
        self.initiative.counts[entry.subject] = event.count if isinstance(event, InitiativeSet) else None
        self.initiative.command = entry.record.command
        self.initiative.entries.append(entry)
        self._put_last(self.initiative)

    def _add_result(self, entry: Entry, event: Result, roll: Event | None) -> Line:
        declared: list[Entry] = []
        for action_id in (event.action_id, roll.cause if isinstance(roll, Rolled) else 0):
            for declaration in self.declarations.pop((action_id, entry.void), ()):
                del self.lines[declaration]
                declared += declaration.entries
        gist, before = None if self.players else self.presenter.gist(event), self.last
        line = self._add(entry, event, f"{entry.subject}{gist}" if gist else entry.headline)
        self.results.setdefault((line.command, line.subject), []).append(line)
        if isinstance(roll, Rolled):
            line.roll = self.presenter.total_used(event, roll)
        elif before and self._share_a_roll(before, line):
            line.roll = before.roll
        line.entries += declared
        return line

    def _share_a_roll(self, before: Line, line: Line) -> bool:
        """As the targets of an area attack do."""
        one, other = (
            (each.command, each.event.action_id, self.presenter.roller(each.event)) for each in (before, line)
        )
        return one == other

    def _add_to_its_action(self, entry: Entry, event: Event) -> Line | None:
        gist = event.how if isinstance(event, WentOut) else self.presenter.gist(event)
        line = None if gist is None else self._line_to_follow(entry, event)
        if line is None:
            return None
        who = getattr(event, "who", None)
        if isinstance(event, WentOut) and who == line.subject and f" {gist}" in line.said:
            gist = ""  # The result has said so.
        if gist and self.players:
            line.then.append(entry.headline)
        elif gist:
            line.then.append(gist if who == line.subject else f"{entry.subject} {gist}".strip())
            line.subject = who
        line.command = entry.record.command
        self._put_last(line)
        return line

    def _line_to_follow(self, entry: Entry, event: Event) -> Line | None:
        last, who = self.last, getattr(event, "who", None)
        about_them = self.results.get((entry.record.command, who), ()) if who else ()
        if len(about_them) == 1 and event.action_id in (0, about_them[0].event.action_id):
            return about_them[0]
        if last and last.command == entry.record.command and not isinstance(last.event, Rolled | Declaration):
            is_one_action = event.action_id in (0, last.event.action_id) and last.event.action_id
            if is_one_action and not self._is_one_of_several_results(last):
                return last
        return next(reversed(self.declarations.get((event.action_id, entry.void), [])), None)

    def _is_one_of_several_results(self, line: Line) -> bool:
        """What a Team Attack does in all belongs to none of its members' lines."""
        before = next((each for each in reversed(self.lines) if each is not line), None)
        if before is None or before.then or not isinstance(line.event, Result):
            return False
        return isinstance(before.event, Result) and (before.command, before.event.action_id) == (
            line.command,
            line.event.action_id,
        )


def _initiative(counts: dict[str, int | None]) -> str:
    """Highest first. Players are not told an NPC's count."""
    known = sorted((name for name in counts if counts[name] is not None), key=lambda name: -(counts[name] or 0))
    parts = [f"{name} {count}" for count, names in groupby(known, counts.__getitem__) for name in in_runs(names)]
    others = ", ".join(in_runs(name for name in counts if counts[name] is None))
    return f"Initiative: {', '.join(parts)}{when(parts and others, '; also rolled: ')}{others}"


def _copy_in(line: Line) -> str:
    """The last numbered name that it gives, such as Goon 3."""
    numbered = (name for name in reversed(line.entry.record.names.split("\n")) if name[-1:].isdigit())
    return next((name for name in numbered if name in line.said), "")


def _with_copies_together(lines: Iterable[Line]) -> Iterator[Line]:
    """Where one command says the very same of several copies, that is one line."""

    def likeness(line: Line) -> object:
        copy = _copy_in(line)
        return (line.command, line.roll, line.entry.void, line.text.replace(copy, "\n")) if copy else line

    for _, alike in groupby(lines, likeness):
        same = list(alike)
        if len(same) < _FEWEST_TOGETHER:
            yield from same
            continue
        first = same[0]
        copy, names = _copy_in(first), listed(in_runs(map(_copy_in, same)), most=20)
        first.said = first.said.replace(copy, f"{'Each' if first.said.startswith(copy) else 'each'} of {names}")
        first.then = [each.replace(copy, "each") for each in first.then]
        yield first


def lines_of(entries: Iterable[Entry], presenter: Presenter[Any], *, players: bool = False) -> list[Line]:
    """`entries` are oldest first. Each is in one of the lines, except the start of a turn that an action follows."""
    building = _Digest(presenter, players=players)
    for entry in entries:
        building.take(entry)
    for line in building.lines:
        if line.counts:
            line.said = _initiative(line.counts)
    return list(building.lines)


def digest(entries: Iterable[Entry], presenter: Presenter[Any], *, players: bool = False) -> list[Line]:
    return list(_with_copies_together(lines_of(entries, presenter, players=players)))
