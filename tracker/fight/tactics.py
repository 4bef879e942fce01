"""How a side fights when nobody is at the table: the options, and what a game's tactics have to give."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from events.base import Id
from events.names import same_name
from events.refusal import Refusal
from tracker import text
from tracker.engine.decider import Decision
from tracker.fight.pending import Pending
from tracker.fight.state import Combatant, Fight
from tracker.language.matching import choose
from tracker.language.params import Choice, Param
from tracker.language.verbs import Command
from tracker.language.words import Word
from tracker.prose import listed, shown

F = TypeVar("F", bound=Fight)
T = TypeVar("T", bound="Tactics")

EVERYONE = "all"
_TARGETS = ("weakest", "strongest", "spread", "random")


class Sides(Param, kw_only=True):
    """For all of them it gives none, since more may yet join."""

    placed: bool = True
    shape = "SIDE,…"

    def options(self, context: Any) -> Sequence[str]:
        return [*context.fight.sides(), EVERYONE]

    def read(self, word: Word, label: str, context: Any) -> object:
        named = tuple(choose(item, self.options(context), "side") for item in word.items)
        return named if context.fight.sides().keys() >= set(named) else ()


class Weapons(Param, kw_only=True):
    key: str = "with"
    shape = "NAME,…"

    def read(self, word: Word, label: str, context: Any) -> object:
        return tuple(map(text.name, word.items))


class Tactics(Command, frozen=True):
    """A game's subclass adds its options, and has the tag "tactics". It is typed like a verb, and never stored."""

    side: Annotated[tuple[str, ...], Sides(f"which sides, or `{EVERYONE}`")]
    target: Annotated[str, Choice("which foe each attack is for", _TARGETS)] = "weakest"


class Foes:
    """Who is still standing in one play of a fight, and whom each attacks."""

    def __init__(self, tactician: "Tactician[Any, Any]", fight: Fight, random: Random) -> None:
        self._tactician, self._fight, self._random = tactician, fight, random
        self._strength = dict(tactician.opening_strength)
        self.is_decided = len(self.sides_standing()) < 2

    def look_again_at(self, who: Iterable[Id]) -> None:
        standing = len(self._strength)
        for one in who:
            combatant = self._fight.combatants[one]
            if combatant.standing:
                self._strength[one] = self._tactician.strength(combatant)
            else:
                self._strength.pop(one, None)
            if len(self._strength) != standing:
                standing, self.is_decided = len(self._strength), len(self.sides_standing()) < 2

    def sides_standing(self) -> set[str]:
        return set(map(self._tactician.side_of.__getitem__, self._strength))

    def target_for(self, who: Id, only: Callable[[Id], object] | None = None) -> Id | None:
        """Of equals, whoever was added first. `only` says which foes can be attacked at all."""
        standing = filter(self._strength.__contains__, self._tactician.foes_of(who))
        foes = list(filter(only, standing) if only else standing)
        if not foes:
            return None
        match self._tactician.tactics_of[who].target:
            case "weakest":
                return min(foes, key=self._strength.__getitem__)
            case "strongest":
                return max(foes, key=self._strength.__getitem__)
            case "spread":
                return foes[self._tactician.place_in_side[who] % len(foes)]
        return self._random.choice(foes)


class Tactician(ABC, Generic[F, T]):
    """Gives the commands that a GM would. One serves for every play of a fight, so it keeps nothing from any."""

    options: ClassVar[type[Tactics]]
    weakest: ClassVar[str]
    """What makes a foe the weakest, in words."""
    an_attack_takes: ClassVar[str]
    """What a sheet needs, in words."""
    points: ClassVar[str] = ""
    """What its game's points are called, if any are spent in a fight."""

    def __init__(self, fight: F, tactics: Mapping[str, T]) -> None:
        """`tactics` are by side."""
        self.sides = fight.sides()
        self.side_of = {who: side for side, members in self.sides.items() for who in members}
        self.place_in_side = {who: at for members in self.sides.values() for at, who in enumerate(members)}
        self.tactics_of = {who: tactics[side] for who, side in self.side_of.items()}
        self.opening_strength = {each.id: self.strength(each) for each in fight.standing}
        self.attack_words: dict[Id, str] = {}
        """What each attacks with. It lacks those who have nothing to attack with."""
        self.warnings: list[str] = []
        """Of what this game's GM may not have meant."""
        self.reacts = False
        """Whether `reaction` can give anything. Asking before every roll takes time."""
        self._foes: dict[str, list[Id]] = {}

    def foes_of(self, who: Id) -> list[Id]:
        side = self.side_of[who]
        if side not in self._foes:
            self._foes[side] = sorted(other for other, its_side in self.side_of.items() if its_side != side)
        return self._foes[side]

    def check_someone_has(self, tactics: Tactics, wanted: Iterable[str], chosen: Mapping[Id, str]) -> None:
        """`wanted` is the with= of these tactics, and `chosen` names the attack that each would make."""
        sides = [side for side in tactics.side or self.sides if side in self.sides]
        theirs = [name for who, name in chosen.items() if self.side_of[who] in sides]
        for name in wanted:
            if not same_name(name, theirs):
                whose = listed(sides, "or")
                raise Refusal(f"Nobody on the side {whose} would attack with {shown(name)}. Give its whole name.")

    @abstractmethod
    def strength(self, combatant: Combatant) -> int:
        """How much more they can take."""

    @abstractmethod
    def turn(self, fight: F, foes: Foes) -> Iterator[Iterable[Decision]]:
        """The commands of the turn that has come. Each is decided before the next is asked for.

        After each group, all that it leaves owed is answered.
        """

    def answer(self, fight: F, owed: Pending, foes: Foes) -> Decision | None:
        """For what is owed and is no roll. With None it is skipped."""
        return None

    def reaction(self, fight: F) -> Decision | None:
        """The next offer to take up. It is asked for until there is none."""
        return None

    def purses(self, fight: F) -> dict[Id, int]:
        """The points that each has to spend."""
        return {}
