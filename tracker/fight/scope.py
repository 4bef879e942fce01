"""Where a command's names are looked up, and the parameters that do so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from events.base import Id
from events.fight import Sheet
from events.refusal import Refusal
from tracker.fight import sheets
from tracker.fight.state import GM, Fight
from tracker.fight.system import System, system_names, system_of
from tracker.language.matching import matching, pick, starting
from tracker.language.params import Pairs, Param
from tracker.language.words import Word


class Character(Sheet, kw_only=True):
    """Someone on the campaign's roster."""

    id: Id
    system: str


@dataclass(frozen=True, eq=False, repr=False)
class Scope:
    current: Fight | None
    roster: Mapping[Id, Character] = field(default_factory=dict)
    fights: Mapping[str, int] = field(default_factory=dict)
    next_seq: int = 0
    pasted: str = ""
    """A player's post that came with the command."""
    first_id: Id = 0
    replaced: Mapping[str, Id] = field(default_factory=dict)
    """For an amendment: the first id that no later command uses, and whom the old command added."""

    @property
    def fight(self) -> Fight:
        if self.current is None:
            raise Refusal(f'No fight is under way. Start one, like this: fight "Bank job" {"|".join(system_names())}')
        return self.current

    @property
    def system(self) -> System[Any]:
        return system_of(self.fight)

    def ids_for(self, names: Sequence[str]) -> tuple[Id, ...]:
        """Whoever an amended command added keeps their id, and so their history. So does a single one renamed."""
        kept = dict(self.replaced)
        gone, new = kept.keys() - set(names), set(names) - kept.keys()
        if len(gone) == len(new) == 1:
            kept[new.pop()] = kept[gone.pop()]
        fresh = count(self.first_id or self.fight.new_id)
        return tuple(kept.get(name) or next(fresh) for name in names)


def find(items: Sequence[str], named: Mapping[str, Id], sides: Mapping[str, list[Id]], what: str) -> tuple[Id, ...]:
    """Ids for typed names. A side stands for its members, unless someone's own name fits as well."""
    found: list[Id] = []
    for item in items:
        exact_side = any(side.casefold() == item.casefold() for side in sides)
        if item in named or any(name.casefold() == item.casefold() for name in named):
            found.append(pick(item, named, what))
        elif exact_side or (starting(item, sides) and not starting(item, named)):
            found += pick(item, sides, "side")
        else:
            found.append(pick(item, named, what))
    return tuple(dict.fromkeys(found))


@dataclass(frozen=True, eq=False, repr=False)
class Who(Param):
    """A combatant."""

    placed: bool = field(default=True, kw_only=True)
    or_gm: bool = False
    shape = "NAME"

    def named(self, scope: Scope) -> dict[str, Id]:
        return {each.name: each.id for each in scope.fight.combatants.values()}

    def read(self, word: Word, label: str, scope: Scope) -> object:
        named, gm = self.named(scope), scope.fight.gm_name
        if self.or_gm and not matching(word.text, named) and matching(word.text, [gm]):
            return GM
        return pick(word.text, named, "combatant")

    def options(self, scope: Scope) -> Sequence[str]:
        return list(self.named(scope)) if scope.current else ()


class Group(Who):
    """Combatants, or whole sides."""

    shape = "NAME,…"

    def read(self, word: Word, label: str, scope: Scope) -> object:
        return find(word.items, self.named(scope), scope.fight.sides(standing=True), "combatant")

    def options(self, scope: Scope) -> Sequence[str]:
        return [*self.named(scope), *scope.fight.sides(standing=True)] if scope.current else ()


def _turn(scope: Scope) -> tuple[Id, ...]:
    if not scope.fight.turn:
        raise Refusal("It is nobody's turn, so name who acts first, then any target.")
    return scope.fight.turn


class Actor(Who):
    """Left out, it is whoever's turn it is."""

    implied = True

    def imply(self, scope: Scope) -> object:
        return _turn(scope)[0]


class Actors(Group):
    implied = True

    def imply(self, scope: Scope) -> object:
        return _turn(scope)


class Stats(Pairs):
    def options(self, scope: Scope) -> Sequence[str]:
        return sheets.keys(scope.system.fields) if scope.current else ()

    def values(self, key: str, scope: Scope) -> Sequence[str]:
        if key == "side":
            return list(scope.fight.sides())
        field = scope.system.fields.get(key)
        return field.words if isinstance(field, sheets.Stat) else ()
