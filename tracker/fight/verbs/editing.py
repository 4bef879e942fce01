"""Changing a combatant: their sheet, name and counters, and whether they are in view or out."""

from collections.abc import Sequence
from typing import Annotated, Literal

from events.base import Id
from events.fight import CameBack, Counted, Edited, FightNamed, Revealed, WentOut
from events.names import name_key, plain_characters, same_name
from events.refusal import Refusal
from tracker import limits, text
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Group, Stats, UsedName, Who
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Fight
from tracker.fight.system import F, system_of
from tracker.fight.verbs.combatants import check_name_is_free
from tracker.language.params import Name, Param, RestOfLine
from tracker.language.words import Word
from tracker.sheet import counters
from tracker.sheet.edits import changes_between, with_edits


class Set(Decision, frozen=True, tag="set"):
    """Change a sheet. `key+=N` and `key-=N` adjust a number, and `key=` clears it.

    Besides the game's stats it takes `name=`, `side=`, and `npc=`, `villain=`, `hidden=` or `object=` with yes or no.
    """

    example = "set Ada side=villains"
    key = "e"
    who: Annotated[tuple[Id, ...], Group("whose sheet", fallen="copies")]
    stats: Annotated[dict[str, str], Stats("what to change")]

    def decide(self, deciding: Deciding[F]) -> None:
        fight, fields = deciding.state, system_of(deciding.state).fields
        for who in self.who:
            sheet = with_edits(fight[who], self.stats, fields)
            if sheet.name != fight[who].name:
                check_name_is_free(fight, sheet.name, but=who)
            deciding.emit(Edited(who, sheet, changes_between(fight[who], sheet, fields)))


class WhoOrFight(Who):
    def read(self, word: Word, label: str, context: ParseContext) -> object:
        is_the_fight = name_key(word.text) == "fight" and not same_name(word.text, self.named(context))
        return "fight" if is_the_fight else super().read(word, label, context)

    def options(self, context: ParseContext) -> Sequence[str]:
        return ["fight", *super().options(context)]


class Rename(Decision, frozen=True, tag="rename"):
    """Give a combatant, or this fight, another name. The log keeps the old one where it was used."""

    example = 'rename Brute "Iron Jaw"'
    who: Annotated[Id | Literal["fight"], WhoOrFight("a combatant, or `fight`", key="fight|name")]
    name: Annotated[str, Name("the new name", placed=True, key="new")]

    @property
    def after_the_end(self) -> bool:  # type: ignore[override]
        return self.who == "fight"

    def decide(self, deciding: Deciding[Fight]) -> None:
        if isinstance(self.who, int):
            Set((self.who,), {"name": self.name}).decide(deciding)
        else:
            deciding.emit(FightNamed(self.name))


class Out(Decision, frozen=True, tag="out"):
    """Put someone out with no damage: fled, captured or surrendered. They stay on the board."""

    example = "out Brute fled"
    key = "x"
    who: Annotated[tuple[Id, ...], Group("who is out")]
    reason: Annotated[str, RestOfLine("how, for the players to read")] = ""

    def decide(self, deciding: Deciding[Fight]) -> None:
        how = f"out ({text.name(self.reason)})" if self.reason else "out"
        for who in self.who:
            deciding.emit(WentOut(deciding.state[who].id, how, stated=True))


class Back(Decision, frozen=True, tag="back"):
    """Bring back someone whom `out` put out."""

    example = "back Brute"
    who: Annotated[tuple[Id, ...], Group("who is in again", fallen="all")]

    def decide(self, deciding: Deciding[Fight]) -> None:
        returning = [who for who in self.who if deciding.state[who].stated_out]
        if not returning:
            raise Refusal("`back` is for someone whom `out` put out. Someone who fell needs their wounds healed.")
        for who in returning:
            deciding.emit(CameBack(who))


class Reveal(Decision, frozen=True, tag="reveal"):
    """Show a hidden combatant to the players, from here on."""

    example = "reveal Sniper"
    key = "v"
    who: Annotated[tuple[Id, ...], Group("who comes into view", fallen="copies")]

    def decide(self, deciding: Deciding[Fight]) -> None:
        hidden = [who for who in self.who if deciding.state[who].hidden]
        if not hidden:
            raise Refusal("They are not hidden. `set NAME hidden=yes` hides someone.")
        for who in hidden:
            deciding.emit(Revealed(who))


class Amount(Param):
    """It keeps its sign, which makes it a change."""

    shape = "N"

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        typed = plain_characters(word.text)
        text.number(typed, "A counter", -limits.NUMBER)
        return typed


class Track(Decision, frozen=True, tag="track"):
    """Set a counter of your own, such as arrows or XP. `+N` and `-N` change it. It is carried to the roster."""

    example = "track Ada arrows -1"
    who: Annotated[tuple[Id, ...], Group("whose counter", fallen="all")]
    name: Annotated[str, UsedName("what it counts", event=Counted, placed=True)]
    amount: Annotated[str, Amount("its value, or a change", placed=True, key="n|+n|-n")]

    def decide(self, deciding: Deciding[Fight]) -> None:
        for combatant in map(deciding.state.__getitem__, self.who):
            name = counters.spelling(counters.checked_name(self.name), combatant)
            old = counters.of(combatant).get(name, 0)
            new = int(self.amount) + (old if self.amount[0] in "+-" else 0)
            deciding.emit(Counted(combatant.id, name, old, text.number(str(new), name, -limits.NUMBER)))
