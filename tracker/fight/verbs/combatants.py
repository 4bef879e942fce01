"""Who is in the fight."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec.structs import replace

from events.base import Id
from events.fight import Added, Rejoined, Removed
from events.names import name_key
from events.refusal import Refusal
from events.sheet import Sheet
from tracker import limits, text
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import FromRoster, Group, Stats
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Combatant, Fight
from tracker.fight.system import system_of
from tracker.fight.verbs.commitments import check_none_is_open
from tracker.language.params import Flag, Name, Number
from tracker.sheet.edits import copy_sheet, with_edits
from tracker.sheet.tallies import difference, tallies_of, with_gains

Count = Annotated[int, Number("how many copies, numbered", 1, limits.COMBATANTS)]
Together = Annotated[bool, Flag("the copies share one initiative roll, and one turn")]
Npc = Annotated[bool, Flag("the GM plays them, and their sheet is private")]
Villain = Annotated[bool, Flag("a player's character who is no hero")]
Hidden = Annotated[bool, Flag("players see nothing of them until `reveal`")]
IsObject = Annotated[bool, Flag("a thing, with no turn")]


def check_name_is_free(fight: Fight, name: str, but: Id = 0) -> None:
    for each in fight.combatants.values():
        if name_key(each.name) == name_key(name) and each.id != but:
            raise Refusal(f"{each.name} is already in the fight. Choose another name, or add copies with count=N.")


def _names(fight: Fight, name: str, count: int) -> list[str]:
    limits.within(len(fight.combatants) + (count or 1), limits.COMBATANTS, "combatants")
    used = fight.numbered.get(name_key(name), 0)
    return [text.name(f"{name} {used + n}") for n in range(1, count + 1)] or [name]


def _enter(deciding: Deciding[Fight], added: Added, command: "Add | Join", ids: Iterator[Id]) -> None:
    fight = deciding.state
    if command.together and not command.count:
        raise Refusal("`together` is for copies. Add count=N.")
    if not command.count:
        check_name_is_free(fight, added.sheet.name)
    for name, who in zip(_names(fight, added.sheet.name, command.count), ids, strict=False):
        if command.together and not added.squad:
            added = replace(added, squad=who)
        deciding.emit(replace(added, who=who, sheet=replace(added.sheet, name=name)))
        if command.resumes_round and (was := _earlier_self(fight, fight[who])):
            deciding.emit(Rejoined(who, was))


def _earlier_self(fight: Fight, newcomer: Combatant) -> Id:
    """Who they were when they last left: the same roster character, or else someone of the same name."""
    for earlier in reversed(fight.removed.values()):
        if newcomer.character == earlier.character != 0 or name_key(newcomer.name) == name_key(earlier.name):
            return earlier.id
    return 0


def _has_lost_anyone(fight: Fight) -> bool:
    return bool(fight.round and fight.removed)


class Add(Decision, frozen=True, tag="add"):
    """Add a combatant to this fight.

    A name is enough: a check that lacks a number asks for it.
    """

    example = "add Thug count=3 side=villains npc"
    name: Annotated[str, Name("what they are called", placed=True)]
    count: Count = 0
    together: Together = False
    npc: Npc = False
    villain: Villain = False
    hidden: Hidden = False
    object: IsObject = False
    stats: Annotated[dict[str, str], Stats("side, and any stats")] = {}
    ids: tuple[Id, ...] = ()
    resumes_round: bool = False
    """Someone who left gets no second action by coming back. In format 0001 they did, and `verify` has to agree."""

    def bind(self, context: ParseContext) -> Self:
        ids = context.ids_for(_names(context.fight, self.name, self.count))
        return replace(self, ids=ids, resumes_round=_has_lost_anyone(context.fight))

    def decide(self, deciding: Deciding[Fight]) -> None:
        system = system_of(deciding.state)
        blank = Sheet(self.name, "", self.npc, self.villain, self.hidden, self.object)
        sheet = with_edits(blank, self.stats, system.fields)
        _enter(deciding, Added(0, system.with_defaults(sheet)), self, iter(self.ids))


class Join(Decision, frozen=True, tag="join"):
    """Bring in characters, or a whole side, from the roster.

    They come with the wounds and points that they have, and take them away again at `end`.
    Copies carry nothing back. Until the fight begins, all follow edits on the roster.
    """

    example = "join heroes"
    who: Annotated[tuple[Id, ...], FromRoster("characters or sides of the roster", placed=True)]
    count: Count = 0
    together: Together = False
    hidden: Hidden = False
    characters: tuple[Sheet, ...] = ()
    ids: tuple[Id, ...] = ()
    copies_follow: bool = False
    """Copies follow edits on the roster. Those of format 0001 do not, and `verify` has to get the same events."""
    resumes_round: bool = False

    def bind(self, context: ParseContext) -> Self:
        here = {each.character for each in context.fight.combatants.values()}
        arriving = tuple(who for who in self.who if self.count or who not in here)
        if not arriving:
            raise Refusal("They are already in the fight. `count=N` brings in copies.")
        limits.within(len(arriving) * self.count, limits.COMBATANTS, "combatants")
        characters = tuple(copy_sheet(context.roster[who]) for who in arriving)
        names = [name for each in characters for name in _names(context.fight, each.name, self.count)]
        return replace(
            self,
            who=arriving,
            characters=characters,
            ids=context.ids_for(names),
            copies_follow=bool(self.count),
            resumes_round=_has_lost_anyone(context.fight),
        )

    def decide(self, deciding: Deciding[Fight]) -> None:
        ids = iter(self.ids)
        for character, sheet in zip(self.who, self.characters, strict=True):
            added = Added(
                0, replace(sheet, hidden=sheet.hidden or self.hidden), copy_of=character if self.copies_follow else 0
            )
            _enter(deciding, added if self.count else _linked(deciding.state, added, character), self, ids)


def _linked(fight: Fight, added: Added, character: Id) -> Added:
    """Someone who left and comes back still has the wounds of this fight."""
    fields, sheet = system_of(fight).fields, added.sheet
    for earlier in fight.removed.values():
        if earlier.character == character:
            left_with = tallies_of(earlier, fields)
            sheet = with_gains(added.sheet, difference(left_with, earlier.baseline), left_with, fields)
    return Added(added.who, sheet, character, tallies_of(added.sheet, fields))


class Remove(Decision, frozen=True, tag="remove"):
    """Take someone out of the fight. If it is their turn, play moves on."""

    example = "remove Thug"
    key = "delete"
    who: Annotated[tuple[Id, ...], Group("who leaves", fallen="copies")]

    def decide(self, deciding: Deciding[Fight]) -> None:
        fight, had_turn = deciding.state, bool(deciding.state.turn)
        check_none_is_open(fight, self.who)
        for who in self.who:
            system_of(fight).referee.see_off(deciding, fight[who])
            deciding.emit(Removed(who))
        if had_turn and not fight.turn and fight.combatants:
            system_of(fight).referee.advance(deciding)
