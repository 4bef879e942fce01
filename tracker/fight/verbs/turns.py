"""Moving play on."""

from collections.abc import Sequence
from typing import Annotated, Literal

from events.base import Id
from events.fight import Waived
from events.names import name_key
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Group, Who
from tracker.fight.parse_context import ParseContext
from tracker.fight.rounds import refuse_if_owed
from tracker.fight.state import Fight
from tracker.fight.system import F, system_of
from tracker.fight.verbs.commitments import check_none_is_open
from tracker.language.matching import matching
from tracker.language.words import Word


class RoundOrWho(Who):
    def read(self, word: Word, label: str, context: ParseContext) -> object:
        typed = name_key(word.raw)
        is_round = typed == "round" or (matching(typed, ["round"]) and not matching(typed, self.named(context)))
        return "round" if is_round else super().read(word, label, context)

    def options(self, context: ParseContext) -> Sequence[str]:
        return ["round", *super().options(context)]


class Next(Decision, frozen=True, tag="next"):
    """End the turn, or start a round.

    `next round` gives up the turns that are left. Where the actor chooses who follows, name them.
    """

    example = "next round"
    up: Annotated[Id | Literal["round"] | None, RoundOrWho("`round`, or who goes next", key="round|name")] = None

    def decide(self, deciding: Deciding[Fight]) -> None:
        refuse_if_owed(deciding.state)
        named = self.up if isinstance(self.up, int) else None
        system_of(deciding.state).referee.advance(deciding, whole_round=self.up == "round", named=named)


class Skip(Decision, frozen=True, tag="skip"):
    """Waive what someone owes, on the record."""

    example = "skip Ada"
    key = "k"
    who: Annotated[tuple[Id, ...], Group("who is excused", or_gm=True, fallen="all")]

    def decide(self, deciding: Deciding[Fight]) -> None:
        fight, referee, emitted = deciding.state, system_of(deciding.state).referee, len(deciding.events)
        for who in self.who:
            for owed in [owed for owed in referee.owed(fight, who) if owed.who == who]:
                deciding.emit(Waived(who, owed.what, action_id=owed.action_id))
                referee.waive(deciding, owed)
        if len(deciding.events) == emitted:
            who_owes = f"{fight.name_of(self.who[0])} owes" if len(self.who) == 1 else "They owe"
            raise Refusal(f"{who_owes} nothing to skip. `next` ends a turn.")


class End(Decision, frozen=True, tag="end"):
    """End the fight, and carry wounds and points back to the roster."""

    example = "end"

    def decide(self, deciding: Deciding[F]) -> None:
        fight = deciding.state
        check_none_is_open(fight, fight.combatants)
        referee = system_of(fight).referee
        referee.wind_up(deciding)
        for combatant in fight.combatants.values():
            referee.see_off(deciding, combatant)
        deciding.emit(fight.outcome())
