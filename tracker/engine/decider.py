"""The two halves of every command: `decide` gives its events, and `evolve` changes the state by each of them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Any, ClassVar, Generic, NoReturn, TypeVar, get_type_hints

import msgspec
from msgspec import Struct

from events.base import Event, Id, Kind
from events.chain import Draft
from events.history import Commanded
from events.refusal import Refusal
from tracker.engine.audience import Audience
from tracker.engine.state import State
from tracker.language.verbs import Command, typeable

S = TypeVar("S", bound=State)
T = TypeVar("T")
H = TypeVar("H", bound=Callable[..., Any])

Draw = Callable[[Id, int], int]
"""Gives a face, for a roller and a die size."""
Memory = dict[Hashable, Any]
_MOST_REMEMBERED = 20_000


def _event_of(handler: Callable[..., Any]) -> Kind:
    """A handler says which event it takes by the type of its `event` parameter."""
    kind: Kind = get_type_hints(handler)["event"]
    return kind


class Tellers(dict[Kind, Callable[[Any, Any], str]]):
    """How each event is put into words: a sentence, then any lines of working."""

    def on(self, teller: H) -> H:
        self[_event_of(teller)] = teller
        return teller


def _unchanged(state: State, event: Event) -> None:
    """For an event that is only for the record."""


class Evolvers(dict[Kind, Callable[[Any, Any], None]]):
    """How each event changes the state. A second handler for an event runs after the first."""

    def on(self, handler: H) -> H:
        kind = _event_of(handler)
        first = self.get(kind, _unchanged)

        def both(state: State, event: Event) -> None:
            first(state, event)
            handler(state, event)

        self[kind] = handler if first is _unchanged else both
        return handler

    def ignore(self, *kinds: Kind) -> None:
        """An event with no handler is an error, so those that change nothing are listed."""
        self.update(dict.fromkeys(kinds, _unchanged))

    def __missing__(self, kind: Kind) -> NoReturn:
        raise LookupError(f"Nothing says how {kind.__name__} changes the state. Use `evolve.on` or `evolve.ignore`.")

    def fold(self, state: State, events: Iterable[Event]) -> None:
        """In place: copying the state for each event would cost more than all the rest of a rebuild."""
        for event in events:
            handler = self[type(event)]
            if handler is not _unchanged:
                handler(state, event)


class Decision(Command, frozen=True):
    """A command that turns into events of one fight, or of the campaign."""

    automatic: ClassVar[bool] = False
    after_the_end: ClassVar[bool] = False

    def decide(self, deciding: "Deciding[Any]") -> None:
        raise NotImplementedError


class Decider(Struct, Generic[S], kw_only=True, dict=True, eq=False):
    version: int
    """Goes up whenever a rule changes what a stored command would decide."""
    state: type[S]
    commands: Sequence[type[Decision]]
    evolve: Evolvers
    tell: Tellers

    @cached_property
    def verbs(self) -> dict[str, type[Command]]:
        return typeable(self.commands)

    @cached_property
    def _stored(self) -> msgspec.json.Decoder[Decision]:
        return msgspec.json.Decoder(reduce(or_, self.commands))

    def decode_command(self, inputs: bytes) -> Decision:
        try:
            return self._stored.decode(inputs)
        except msgspec.DecodeError as error:
            raise Refusal(f"Its stored inputs cannot be read ({error}).") from error

    def decide(self, deciding: "Deciding[S]", command: Decision) -> None:
        command.decide(deciding)


class Deciding(Generic[S]):
    """One command being decided. It owns `state`, which moves on with each event so that the next can follow.

    After a refusal that state is half changed, and has to be thrown away.
    """

    def __init__(self, decider: Decider[S], state: S, draw: Draw) -> None:
        self.decider = decider
        self.state = state
        self.draw = draw
        self.events: list[Event] = []
        self.shaken: list[Id] = []
        """Whom those of its events that bear on standing are about."""
        self._evolvers = decider.evolve

    def emit(self, event: Event) -> None:
        self._evolvers[type(event)](self.state, event)
        self.events.append(event)
        if event.bears_on_standing:
            self.shaken.append(event.who)  # type: ignore[attr-defined]

    def recall(self, key: Hashable, work: Callable[..., T], *arguments: object) -> T:
        """For work whose result follows from `key`, the settings, and the sheets apart from their wounds and points."""
        return work(*arguments)

    def decide(self, command: Decision) -> None:
        self.decider.decide(self, command)


class Remembering(Deciding[S]):
    """Does the work that is recalled only once. Whoever owns `memory` clears it if a sheet or a setting is edited."""

    def __init__(self, decider: Decider[S], state: S, draw: Draw, memory: Memory) -> None:
        super().__init__(decider, state, draw)
        self.memory = memory

    def recall(self, key: Hashable, work: Callable[..., T], *arguments: object) -> T:
        found: T | None = self.memory.get(key)
        if found is None:
            if len(self.memory) >= _MOST_REMEMBERED:
                self.memory.clear()
            found = self.memory[key] = work(*arguments)
        return found


class Telling(Deciding[S]):
    """Also puts each event into words, for the GM and for the players."""

    def __init__(self, decider: Decider[S], state: S, draw: Draw) -> None:
        super().__init__(decider, state, draw)
        self.drafts: list[Draft] = []

    def emit(self, event: Event) -> None:
        super().emit(event)
        state = self.state
        teller, gm = self.decider.tell[type(event)], Audience(state)
        public = teller(Audience(state, players=True), event) if state.is_public(event) else ""
        self.drafts.append(Draft(event, state.round, teller(gm, event), public, "\n".join(gm.named)))

    def decide_with_heading(self, command: Decision, line: str) -> list[Draft]:
        """All that the log keeps of a command: the command itself, then its events."""
        inputs = msgspec.Raw(msgspec.json.encode(command))
        heading = Draft(Commanded(line, inputs, self.decider.version, command.automatic), self.state.round, line)
        self.decide(command)
        return [heading, *self.drafts]
