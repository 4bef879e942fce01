"""Notes, and effects that last for some rounds."""

from typing import Annotated

from events.base import Id
from events.fight import EffectBegan, EffectEnded, Noted
from events.names import name_key
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Group, Who
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.language.matching import pick
from tracker.language.params import Flag, Name, Number, Param, RestOfLine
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
    name: Annotated[str, Name("what it is", placed=True)]
    rounds: Rounds = 0
    reminder: Annotated[bool, Flag("only the GM sees it")] = False

    def decide(self, deciding: Deciding[Fight]) -> None:
        _refuse_a_rating(deciding.state, self.name)
        last_round = self.rounds and max(deciding.state.round, 1) + self.rounds - 1
        for who in self.who:
            deciding.emit(EffectBegan(who, deciding.state[who].effect_called(self.name), last_round, self.reminder))


class Clear(Decision, frozen=True, tag="clear"):
    """Lift an effect or a reminder."""

    example = "clear Ada Blinded"
    key = "c"
    who: Annotated[Id, Who("who has it")]
    name: Annotated[str, Param("which one, if they have several", placed=True)] = ""

    def decide(self, deciding: Deciding[Fight]) -> None:
        _refuse_a_rating(deciding.state, self.name)
        combatant = deciding.state[self.who]
        effects = {effect.name: effect for effect in combatant.effects}
        if not self.name and len(effects) != 1:
            raise Refusal(f"Name the effect. {combatant.name} has: {', '.join(effects) or 'none'}.")
        effect = pick(self.name, effects, "effect") if self.name else combatant.effects[0]
        deciding.emit(EffectEnded(self.who, effect.name, "lifted", effect.reminder))
