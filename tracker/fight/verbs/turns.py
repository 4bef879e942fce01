"""Moving play on."""

from collections.abc import Sequence
from typing import Annotated, Literal

from events.base import Id
from events.fight import Waived
from events.names import name_key
from events.refusal import Refusal
from tracker.engine.decider import Decision, Play
from tracker.fight.names import Who
from tracker.fight.rounds import refuse_if_owed
from tracker.fight.scope import Scope
from tracker.fight.state import Fight
from tracker.fight.system import F, system_of
from tracker.language.matching import matching
from tracker.language.words import Word


class RoundOrWho(Who):
    def read(self, word: Word, label: str, scope: Scope) -> object:
        typed = name_key(word.raw)
        is_round = typed == "round" or (matching(typed, ["round"]) and not matching(typed, self.named(scope)))
        return "round" if is_round else super().read(word, label, scope)

    def options(self, scope: Scope) -> Sequence[str]:
        return ["round", *super().options(scope)]


class Next(Decision, frozen=True, tag="next"):
    """End the turn, or start a round.

    `next round` gives up the turns that are left. Where the actor chooses who follows, name them.
    """

    example = "next round"
    up: Annotated[Id | Literal["round"] | None, RoundOrWho("`round`, or who goes next", key="round|name")] = None

    def decide(self, play: Play[Fight]) -> None:
        refuse_if_owed(play.state)
        named = self.up if isinstance(self.up, int) else None
        system_of(play.state).referee.advance(play, whole_round=self.up == "round", named=named)


class Skip(Decision, frozen=True, tag="skip"):
    """Waive what someone owes, on the record."""

    example = "skip Ada"
    key = "k"
    who: Annotated[Id, Who("who is excused", or_gm=True)]

    def decide(self, play: Play[Fight]) -> None:
        referee = system_of(play.state).referee
        debts = [owed for owed in referee.owed(play.state) if owed.who == self.who]
        if not debts:
            raise Refusal(f"{play.state.name_of(self.who)} owes nothing to skip. `next` ends a turn.")
        for owed in debts:
            play.emit(Waived(self.who, owed.what, thread=owed.thread))
            referee.waive(play, owed)


class End(Decision, frozen=True, tag="end"):
    """End the fight, and carry wounds and points back to the roster."""

    example = "end"

    def decide(self, play: Play[F]) -> None:
        fight = play.state
        system_of(fight).referee.wind_up(play)
        play.emit(fight.outcome())
