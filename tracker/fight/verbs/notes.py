"""Notes, and effects that last for some rounds or until someone's turn."""

from collections.abc import Sequence
from typing import Annotated

from events.base import Id
from events.fight import EffectBegan, EffectEnded, Noted
from events.names import name_key
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Group, UsedName, Who
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.language.matching import choose
from tracker.language.params import Flag, Number, Param, RestOfLine
from tracker.sheet.fields import Stat

Rounds = Annotated[int, Number("how many rounds it lasts; without this, until lifted", 1, 1_000_000)]


class Note(Decision, frozen=True, tag="note"):
    """Write a private note in the log."""

    example = "note The vault door is trapped"
    after_the_end = True
    text: Annotated[str, RestOfLine("the note")]

    def decide(self, deciding: Deciding[Fight]) -> None:
        deciding.emit(Noted(self.text))


class Say(Decision, frozen=True, tag="say"):
    """Write a line of narration that the players see too."""

    example = "say The lights go out."
    after_the_end = True
    text: Annotated[str, RestOfLine("the words")]

    def decide(self, deciding: Deciding[Fight]) -> None:
        deciding.emit(Noted(self.text, public=True))


def _refuse_a_rating(fight: Fight, name: str) -> None:
    """An effect only looks like the condition that it is named after."""
    for key, field in system_of(fight).fields.items():
        if isinstance(field, Stat) and name_key(name) in field.words:
            raise Refusal(
                f"That is a {key} of the game's own. Use `set NAME {key}={name_key(name)}`, or {key}={field.words[0]}."
            )


class PutEffect(Decision, frozen=True, tag="effect"):
    """Put a named effect or a reminder on someone. This round counts as its first."""

    example = "effect Ada Blinded rounds=2"
    key = "f"
    who: Annotated[tuple[Id, ...], Group("who has it")]
    name: Annotated[str, UsedName("what it is", placed=True)]
    rounds: Rounds = 0
    until: Annotated[Id, Who("it ends as this one's next turn starts", placed=False)] = 0
    through: Annotated[Id, Who("it ends as this one's next turn ends", placed=False)] = 0
    helpless: Annotated[bool, Flag("they have no turn and owe no initiative, but are not out")] = False
    reminder: Annotated[bool, Flag("only the GM sees it")] = False

    def decide(self, deciding: Deciding[Fight]) -> None:
        fight = deciding.state
        _refuse_a_rating(fight, self.name)
        last_round = self._last_round(fight)
        for who in self.who:
            name = fight[who].effect_called(self.name)
            deciding.emit(EffectBegan(who, name, last_round, self.reminder, self.until, self.through, self.helpless))

    def _last_round(self, fight: Fight) -> int:
        if sum(map(bool, (self.rounds, self.until, self.through))) > 1:
            raise Refusal("Say when it ends in one way: rounds=, until= or through=.")
        whose, referee = self.until or self.through, system_of(fight).referee
        if not whose:
            return self.rounds and max(fight.round, 1) + self.rounds - 1
        is_still_to_come = (
            fight.round and referee.has_turn_to_come(fight, whose) and not referee.is_acting(fight, whose)
        )
        return fight.round if is_still_to_come else fight.round + 1


class EffectName(Param):
    def options(self, context: ParseContext) -> Sequence[str]:
        return [effect.name for each in context.fight.combatants.values() for effect in each.effects]


class Clear(Decision, frozen=True, tag="clear"):
    """Lift an effect or a reminder."""

    example = "clear Ada Blinded"
    key = "c"
    who: Annotated[tuple[Id, ...], Group("who has it", fallen="all")]
    name: Annotated[str, EffectName("which one, if they have several", placed=True)] = ""

    def decide(self, deciding: Deciding[Fight]) -> None:
        _refuse_a_rating(deciding.state, self.name)
        bearers = [deciding.state[who] for who in self.who]
        names = list(dict.fromkeys(effect.name for each in bearers for effect in each.effects))
        if not self.name and len(names) != 1:
            who = f"{bearers[0].name} has" if len(bearers) == 1 else "They have"
            raise Refusal(f"Name the effect. {who}: {', '.join(names) or 'none'}.")
        name = choose(self.name, names, "effect") if self.name else names[0]
        for bearer in bearers:
            for effect in bearer.effects:
                if effect.name == bearer.effect_called(name):
                    deciding.emit(EffectEnded(bearer.id, effect.name, "lifted", effect.reminder))
