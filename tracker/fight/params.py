"""The parameters that name combatants, roster characters and stats."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from events.base import Id
from events.names import name_key, same_name
from events.refusal import Refusal
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import GM, Character, Fight
from tracker.language.matching import matching, pick, starting
from tracker.language.params import Pairs, Param
from tracker.language.words import Word
from tracker.prose import when
from tracker.sheet.fields import Stat, sheet_keys


def _find(items: Sequence[str], named: Mapping[str, Id], sides: Mapping[str, list[Id]], what: str) -> tuple[Id, ...]:
    """Ids for typed names. A side stands for its members, unless someone's own name fits as well."""
    found: list[Id] = []
    for item in items:
        is_a_name = item in named or same_name(item, named)
        if not is_a_name and (same_name(item, sides) or (starting(item, sides) and not starting(item, named))):
            found += pick(item, sides, "side")
        else:
            found.append(pick(item, named, what))
    return tuple(dict.fromkeys(found))


class Who(Param, kw_only=True):
    """A combatant."""

    placed: bool = True
    or_gm: bool = False
    shape = "NAME"

    def named(self, context: ParseContext) -> dict[str, Id]:
        return {each.name: each.id for each in context.fight.combatants.values()}

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        named, gm = self.named(context), context.fight.gm_name
        if self.or_gm and not matching(word.text, named) and matching(word.text, [gm]):
            return GM
        return pick(word.text, named, "combatant")

    def options(self, context: ParseContext) -> Sequence[str]:
        return list(self.named(context)) if context.current else ()


class Group(Who):
    """Combatants, or whole sides."""

    shape = "NAME,…"

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        return _find(word.items, self.named(context), context.fight.sides(standing=True), "combatant")

    def options(self, context: ParseContext) -> Sequence[str]:
        return [*self.named(context), *context.fight.sides(standing=True)] if context.current else ()


def _turn(context: ParseContext) -> tuple[Id, ...]:
    if not context.fight.turn:
        raise Refusal("It is nobody's turn, so name who acts first, then any target.")
    return context.fight.turn


class Actor(Who):
    """Left out, it is whoever's turn it is."""

    implied = True

    def imply(self, context: ParseContext) -> object:
        return _turn(context)[0]


class Actors(Group):
    implied = True

    def imply(self, context: ParseContext) -> object:
        return _turn(context)


def by_name(characters: Collection[Character], fight: Fight | None) -> dict[str, Character]:
    """A name that is used in two games has its game added, except in the one that is being played."""
    uses, playing = Counter(name_key(each.name) for each in characters), fight and fight.system
    return {
        each.name + when(uses[name_key(each.name)] > 1 and each.system != playing, f" ({each.system})"): each
        for each in characters
    }


class FromRoster(Param):
    """Characters of the roster, or whole sides of it. In a fight, only those of its system."""

    any_system: bool = False
    shape = "NAME,…"

    def characters(self, context: ParseContext) -> dict[str, Character]:
        fitting = [each for each in context.roster.values() if self.any_system or each.system == context.fight.system]
        return by_name(fitting, context.current)

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        characters, sides = self.characters(context), dict[str, list[Id]]()
        for each in characters.values():
            sides.setdefault(name_key(each.side), []).append(each.id)
        sides.pop("", None)
        return _find(word.items, {name: each.id for name, each in characters.items()}, sides, "roster character")

    def options(self, context: ParseContext) -> Sequence[str]:
        characters = self.characters(context)
        return [*characters, *(each.side for each in characters.values() if each.side)]


class Stats(Pairs):
    def options(self, context: ParseContext) -> Sequence[str]:
        return sheet_keys(context.system.fields) if context.current else ()

    def values(self, key: str, context: ParseContext) -> Sequence[str]:
        if key == "side":
            return list(context.fight.sides())
        field = context.system.fields.get(key)
        return field.words if isinstance(field, Stat) else ()
