"""How a game plugs in: `tracker/systems/NAME/system.py` defines `SYSTEM`."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Generic, TypeVar, cast

from msgspec.structs import replace

from events.base import Event, Id, Kind, Result
from events.fight import CameBack, EffectEnded, Rolled, WentOut
from events.refusal import Refusal
from events.sheet import Sheet, Tallies
from tracker.engine.audience import Audience
from tracker.engine.decider import Decider, Deciding, Decision
from tracker.fight.display import Clause, Gauge, Panel, SheetLayout
from tracker.fight.house_rule import HouseRule
from tracker.fight.pending import Pending
from tracker.fight.posts import Reader
from tracker.fight.state import Combatant, Fight
from tracker.fight.tactics import Tactician
from tracker.sheet.fields import Fields
from tracker.sheet.stat_blocks import SheetReader

F = TypeVar("F", bound=Fight)
_PACKAGE = "tracker.systems"

Rank = tuple[int, ...]
"""Sorts first to act first. Those of one rank share a turn."""


class Referee(ABC, Generic[F]):
    """The rules that the general verbs call on."""

    @abstractmethod
    def owed(self, fight: F, who: Id | None = None) -> Iterator[Pending]:
        """Oldest first. Given `who`, it may leave out what others owe, where that is quicker."""

    def owed_by(self, fight: F, who: Id, what: str) -> Pending | None:
        for owed in self.owed(fight, who):
            if owed.who == who and owed.what == what:
                return owed
        return None

    def with_numbers(self, fight: F, owed: list[Pending]) -> list[Pending]:
        """Adds what each roll needs, which only the views ask for."""
        return owed

    def offers(self, fight: F) -> list[Pending]:
        return []

    @abstractmethod
    def answer(self, deciding: Deciding[F], owed: Pending, roll: Rolled) -> None:
        """Act on a roll that has just been recorded."""

    @abstractmethod
    def waive(self, deciding: Deciding[F], owed: Pending) -> None:
        """Act on a `skip` that has just been recorded."""

    @abstractmethod
    def advance(self, deciding: Deciding[F], *, whole_round: bool = False, named: Id | None = None) -> None:
        """End the turn, or the round."""

    @abstractmethod
    def out(self, fight: F, combatant: Combatant) -> str:
        """How their wounds put them out of the fight, if they do."""

    @abstractmethod
    def settle(self, deciding: Deciding[F]) -> None:
        """Take every step that needs no more input. It runs after each command."""

    def has_turn_to_come(self, fight: F, who: Id) -> bool:
        """In this round."""
        return who in fight.combatants and fight[who].takes_turns and who not in fight.done

    def actors(self, fight: F) -> tuple[Id, ...]:
        """Whom a verb means when it names no actor."""
        return fight.turn

    def is_acting(self, fight: F, who: Id) -> bool:
        return who in fight.turn

    def turn_has_passed(self, fight: F, who: Id) -> bool:
        """In this round, whether or not they were able to take it."""
        return who in fight.done

    def slots(self, fight: F) -> dict[Id, tuple[Rank, int]]:
        """When each acts, and on what count."""
        raise Refusal("This game has no order of turns to change.")

    def take_up_new_order(self, deciding: Deciding[F]) -> None:
        """The GM has just moved someone."""
        return

    def life_at_stake(self, fight: F) -> Pending | None:
        """An offer that would keep a player's character up, and is lost if play moves on. Its command is whole."""
        return None

    def own_next_verb(self, fight: F) -> str:
        """The command that moves play on, where that is neither `roll` nor `next`."""
        return ""

    def wind_up(self, deciding: Deciding[F]) -> None:
        """Make good whatever is left open as the fight ends."""
        return

    def see_off(self, deciding: Deciding[F], combatant: Combatant) -> None:
        """They are about to leave, or the fight to end."""
        return

    def after_fight(self, tallies: Tallies) -> Tallies:
        """The wounds and points that someone takes away with them."""
        return tallies


class Presenter(ABC, Generic[F]):
    """What the views show of a system's own state."""

    open_counts = False
    """Players may see an NPC's count in the order, because it gives away nothing on the sheet."""

    harm_unit = "damage"
    blank_face = 0
    """A face that adds nothing to a roll, if there is one."""
    stands_alone: tuple[Kind, ...] = ()
    """Events that get their own line of a post, though they belong to an action."""

    @abstractmethod
    def order(self, fight: F) -> list[tuple[Id, int | None]]:
        """Everyone, first to act first, with their count."""

    @abstractmethod
    def gauges(self, audience: Audience[F], combatant: Combatant) -> list[Gauge]:
        """The numbers on their row of the order."""

    def tags(self, audience: Audience[F], combatant: Combatant) -> list[str]:
        """The words after those numbers."""
        return []

    def situation(self, audience: Audience[F]) -> list[str]:
        """What is under way or held, in lines. It says nothing that a row of the order does."""
        return []

    def awaits_a_decision(self, fight: F) -> bool:
        """The GM's next step rests on the whole situation, so a small screen gives that the most room."""
        return False

    def sheet(self, sheet: Sheet, fight: F) -> SheetLayout:
        """As the game's own books lay one out."""
        return SheetLayout([], ())

    def gist(self, event: Event) -> str | None:
        """An event in a few words and no names, for the line of its action. With None it keeps a line of its own."""
        return None

    def clause(self, event: Event, said: str, action: Sequence[Event]) -> Clause | None:
        """For its action's line in a post. With None, that takes what was `said`: its sentence, less its subject."""
        return None

    def harm(self, event: Event) -> int:
        """What it does to whom it is about, in `harm_unit`, as far as players are told."""
        return 0

    def still_in_play(self, audience: Audience[F]) -> list[str]:
        """What a post has to say of the situation, that neither its actions nor its combatants do."""
        return []

    def choices(self, audience: Audience[F]) -> list[str] | None:
        """What players may still do, where that is not what is on offer."""
        return None

    def total_used(self, result: Event, roll: Rolled) -> int:
        return roll.total

    def roller(self, event: Event) -> Id | None:
        """If the event says what a roll came to, whose roll that was."""
        return getattr(event, "who", None) if isinstance(event, Result) else None

    def subject(self, event: Event) -> Id | None:
        """Whom the line of this action is plainly about, so that what follows for them needs no name."""
        return getattr(event, "who", None)

    def combatant_json(self, audience: Audience[F], combatant: Combatant) -> dict[str, object]:
        return {}

    def fight_json(self, audience: Audience[F]) -> dict[str, object]:
        return {}

    def tables(self, fight: F) -> list[Panel]:
        return []


class System(Decider[F], kw_only=True):
    title: str
    other_names: Sequence[str] = ()
    """What else a file may call it."""
    fields: Fields
    points: str
    """The stat that `award` adds to."""
    house_rules: Sequence[HouseRule]
    referee: Referee[F]
    presenter: Presenter[F]
    odds: Callable[[F, int], list[Panel]]
    """For the action with this id."""
    compare: Callable[[F, int, F, int], list[Panel]] | None = None
    post_reader: Reader | None = None
    sheet_reader: Callable[[], SheetReader] = SheetReader
    """A function, so that a launch does not wait for the reader's patterns to be compiled."""
    tactician: Callable[[], type[Tactician[F, Any]]] | None = None
    """Likewise a function. Without one, its fights cannot be simulated."""
    newcomer: Mapping[str, int] = {}
    """What a player's character starts with."""
    first_steps: Sequence[str]
    """Commands that show a new GM how to add combatants."""

    @cached_property
    def house_rule(self) -> dict[str, HouseRule]:
        return {each.key: each for each in self.house_rules}

    def with_defaults(self, sheet: Sheet) -> Sheet:
        """A new sheet, with whatever it starts with unless it says otherwise."""
        return sheet if sheet.npc or sheet.object else replace(sheet, stats={**self.newcomer, **sheet.stats})

    def decide(self, deciding: Deciding[F], command: Decision) -> None:
        fight = deciding.state
        if fight.ended and not command.after_the_end:
            raise Refusal(f"{fight.name} has ended. `undo` reopens it, and `fight` starts another.")
        command.decide(deciding)
        if not fight.ended:
            self.follow_up(deciding)

    def follow_up(self, deciding: Deciding[F]) -> None:
        """What follows any command."""
        referee = self.referee
        if deciding.shaken:
            emit_knockouts(deciding, *[each.id for each in shaken_in_order(deciding)])
        referee.settle(deciding)
        while _end_effects_at_their_turn(deciding, referee):
            referee.settle(deciding)


def _end_effects_at_their_turn(deciding: Deciding[F], referee: Referee[F]) -> bool:
    """Says whether any ended. One whose turn never comes ends with its round."""
    fight, any_ended = deciding.state, False
    for combatant in fight.under_effects():
        for effect in combatant.effects:
            whose = effect.until or effect.through
            if not whose or effect.last_round != fight.round:
                continue
            if referee.turn_has_passed(fight, whose) or (effect.until and referee.is_acting(fight, whose)):
                deciding.emit(EffectEnded(combatant.id, effect.name, "its time is up", effect.reminder))
                any_ended = True
    return any_ended


def shaken_in_order(deciding: Deciding[F]) -> list[Combatant]:
    """Those whom its events so far may have put out or brought back, in the order of the fight."""
    combatants = deciding.state.combatants
    shaken = combatants.keys() & deciding.shaken
    if len(shaken) < 2:  # As after most blows, and then a crowd need not be gone through.
        return [combatants[who] for who in shaken]
    return [each for who, each in combatants.items() if who in shaken]


def emit_knockouts(deciding: Deciding[F], *who: Id) -> None:
    """Record that wounds have put someone out, or no longer do."""
    fight = deciding.state
    referee = system_of(fight).referee
    for one in who:
        combatant = fight[one]
        if (how := combatant.stated_out or referee.out(fight, combatant)) != combatant.out:
            deciding.emit(WentOut(one, how) if how else CameBack(one))


@cache
def system_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(import_module(_PACKAGE).__path__)]


@cache
def load(name: str) -> System[Any]:
    if name not in system_names():
        raise Refusal("That fight uses a game system that this Roundbook does not have.")
    return cast(System[Any], import_module(f"{_PACKAGE}.{name}.system").SYSTEM)


def system_of(fight: F) -> System[F]:
    return load(fight.system)
