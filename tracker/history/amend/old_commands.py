"""The commands that an amendment decides again, each with how the fight stood when it was given."""

from itertools import groupby
from typing import NamedTuple

from events.base import Event, Id
from events.chain import Record
from events.history import Commanded
from events.refusal import Refusal
from tracker.engine.decider import Decision
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.history.timeline import Timeline
from tracker.history.upcast import stored_command, stored_evolvers


class OldCommand(NamedTuple):
    seq: int
    commanded: Commanded
    command: Decision
    records: list[Record]
    events: list[Event]
    round: int
    turn: frozenset[Id]
    waiting_for: frozenset[str]
    """The kinds of thing that were owed, such as initiative."""


def commands_from(timeline: Timeline, record: Record, start: Fight) -> list[OldCommand]:
    """The command that `record` belongs to, and all that follow it. `start` is the fight just before that."""
    fight, system = start.copy(), system_of(start)
    commands = []
    for _, group in groupby(timeline.live(fight.id, since=record.command), lambda each: each.command):
        heading, *records = group
        if not isinstance(commanded := heading.event, Commanded):
            continue
        events = [each.event for each in records]
        commands.append(
            OldCommand(
                seq=heading.seq,
                commanded=commanded,
                command=stored_command(system, fight, commanded),
                records=records,
                events=events,
                round=fight.round,
                turn=frozenset(fight.turn),
                waiting_for=frozenset(() if fight.ended else (owed.what for owed in system.referee.owed(fight))),
            )
        )
        if commands[0].seq != record.command:
            break
        stored_evolvers(system).fold(fight, events)
    if not commands or commands[0].seq != record.command:
        raise Refusal(f"#{record.seq} is void, or is itself an undo or an amendment. Name a command that holds.")
    return commands
