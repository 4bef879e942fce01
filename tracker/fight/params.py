"""The parameters that name combatants, roster characters and stats."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from events.base import Id
from events.fight import Counted, EffectBegan
from events.names import name_key, same_name
from events.refusal import Refusal
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import GM, Character, Fight, group_of
from tracker.language.matching import choose, matching, pick, starting
from tracker.language.params import Name, Pairs, Param
from tracker.language.words import Word
from tracker.prose import when
from tracker.sheet.fields import Stat, sheet_keys


def _find(items: Sequence[str], named: Mapping[str, Id], bands: Mapping[str, list[Id]], what: str) -> tuple[Id, ...]:
    """Ids for typed names. A side or a group, among `bands`, stands for its members."""
    found: list[Id] = []
    for item in items:
        if band := _band_meant(item, named, bands):
            if not bands[band]:
                raise Refusal(f"No {band} is standing. Name one of them in full.")
            found += bands[band]
        else:
            found.append(pick(item, named, what))
    return tuple(dict.fromkeys(found))


def _band_meant(item: str, named: Mapping[str, Id], bands: Mapping[str, list[Id]]) -> str:
    """Someone's own name comes first. So does the start of one, unless only one group's copies start so."""
    if item in named or same_name(item, named):
        return ""
    if exact := same_name(item, bands):
        return exact
    if not starting(item, named) and starting(item, bands):
        return choose(item, bands, "side")
    fitting = matching(item, named)
    groups = {name_key(group_of(name)) for name in fitting}
    return next((band for band in matching(item, bands) if len(fitting) > 1 and groups == {name_key(band)}), "")


class Who(Param, kw_only=True):
    """A combatant."""

    placed: bool = True
    or_gm: bool = False
    shape = "NAME"

    def named(self, context: ParseContext) -> dict[str, Id]:
        return {each.name: each.id for each in context.fight.combatants.values()}

    def means_the_gm(self, word: Word, context: ParseContext) -> bool:
        could_be = self.or_gm and matching(word.text, [context.fight.gm_name_in_commands])
        return bool(could_be) and not matching(word.text, self.named(context))

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        return GM if self.means_the_gm(word, context) else pick(word.text, self.named(context), "combatant")

    def options(self, context: ParseContext) -> Sequence[str]:
        return list(self.named(context)) if context.current else ()


class OfferedTo(Who, kw_only=True):
    """Left out, it is the only one who has an offer of that kind."""

    kind: str
    implied = True

    def imply(self, context: ParseContext) -> object:
        offered = {each.who for each in context.system.referee.offers(context.fight) if each.kind == self.kind}
        if len(offered) != 1:
            cause = f"Several may {self.kind}" if offered else f"Nobody may {self.kind} now"
            raise Refusal(f"{cause}. Name who it is, like this: {self.kind} Ada")
        return offered.pop()


class Group(Who):
    """Combatants, whole sides, or all the copies of a name."""

    fallen: Literal["none", "copies", "all"] = "none"
    """Whether a group, or a side too, takes in those who are out."""
    shape = "NAME,…"

    def bands(self, fight: Fight) -> dict[str, list[Id]]:
        groups = fight.groups()
        if self.fallen == "none":
            groups = {name: [who for who in copies if not fight[who].out] for name, copies in groups.items()}
        sides = fight.sides(standing=self.fallen != "all")
        return {name: copies for name, copies in groups.items() if not same_name(name, sides)} | sides

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        if self.means_the_gm(word, context):
            return (GM,)
        return _find(word.items, self.named(context), self.bands(context.fight), "combatant")

    def options(self, context: ParseContext) -> Sequence[str]:
        return [*self.named(context), *self.bands(context.fight)] if context.current else ()


def _turn(context: ParseContext) -> tuple[Id, ...]:
    actors = context.system.referee.actors(context.fight)
    if not actors:
        raise Refusal("It is nobody's turn, so name who acts first, then any target.")
    return actors


class Actors(Group):
    """Left out, it is whoever's turn it is."""

    implied = True

    def imply(self, context: ParseContext) -> object:
        turn = _turn(context)
        return tuple(who for who in turn if context.fight[who].standing) or turn


class FirstActor(Actors):
    """The same, but of a team that has the turn it is only the first. Copies that go together all act."""

    def imply(self, context: ParseContext) -> object:
        first = context.fight[_turn(context)[0]]
        squad = [each.id for each in context.fight.standing if first.squad and each.squad == first.squad]
        return tuple(who for who in squad if who in _turn(context)) or (first.id,)


class UsedName(Name):
    """A name of the GM's own making. Those that this campaign has used complete."""

    event: type[EffectBegan | Counted] = EffectBegan

    def options(self, context: ParseContext) -> Sequence[str]:
        return [event.name for event in context.latest(self.event) if isinstance(event, self.event)]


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
