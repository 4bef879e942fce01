"""Commitments to a witnessed roll: making one, and closing one without its roll."""

import secrets
from collections.abc import Iterable
from typing import Annotated, Self

from msgspec.structs import replace

from events.base import Event, Id
from events.fight import CommitmentClosed, Committed, Ended, Removed, Rolled
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.engine.dice import commitment
from tracker.fight.params import Who
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Fight
from tracker.fight.verbs.rolling import UNDONE_DICE_FIRST, has_undone_dice, owed_rolls
from tracker.language.params import Choice, RestOfLine
from tracker.language.words import quote


def check_none_is_open(fight: Fight, among: Iterable[Id]) -> None:
    """Before they leave the fight, or it ends. They could come back without it."""
    if name := next((fight.name_of(who) for who in among if who in fight.commitments), None):
        raise Refusal(f"{name} has a commitment open. First give it up in public: commit {quote(name)} drop REASON")


def passed_over_by(events: Iterable[Event], fight: Fight) -> list[Id]:
    """Those whose open commitment these events would end without opening it."""
    passed_over: set[Id] = set()
    for event in events:
        match event:
            case Rolled(source="table" | "program", fill_in=False) | Removed():
                passed_over.add(event.who)
            case Ended():
                passed_over.update(fight.commitments)
    return [who for who in fight.commitments if who in passed_over]


class Commit(Decision, frozen=True, tag="commit"):
    """Set up a witnessed roll: publish the commitment, then take the player's word.

    Until then they can make no other roll, and cannot leave the fight.
    `drop` gives the commitment up, and the players are told the reason.
    """

    example = "commit Ada"
    who: Annotated[Id, Who("whose next roll")]
    drop: Annotated[str, Choice("give up their open commitment", ("drop",), placed=True)] = ""
    reason: Annotated[str, RestOfLine("why it is dropped")] = ""
    secret: str = ""

    def bind(self, context: ParseContext) -> Self:
        if self.drop:
            return self
        if any(has_undone_dice(context.fight, self.who, dice) for _, dice in owed_rolls(context.fight, self.who)):
            raise Refusal(UNDONE_DICE_FIRST)
        return replace(self, secret=secrets.token_hex(32))

    def decide(self, deciding: Deciding[Fight]) -> None:
        deciding.emit(self._dropped(deciding.state) if self.drop else self._committed(deciding.state))

    def _committed(self, fight: Fight) -> Committed:
        combatant = fight[self.who]
        if combatant.hidden:
            raise Refusal(f"{combatant.name} is hidden, and players cannot witness what they cannot see.")
        if self.who in fight.commitments:
            raise Refusal(f"{combatant.name} already has a commitment open. Use `roll NAME word=WORD`.")
        return Committed(self.who, self.secret)

    def _dropped(self, fight: Fight) -> CommitmentClosed:
        if self.who not in fight.commitments:
            raise Refusal(f"{fight.name_of(self.who)} has no open commitment to drop.")
        if not self.reason:
            raise Refusal("Say why, for the players to read. Like this: commit Ada drop we rolled at the table")
        return CommitmentClosed(self.who, commitment(fight.commitments[self.who]), self.reason)


class CloseCommitment(Decision, frozen=True, tag="close-commitment"):
    """Undoing a witnessed roll opens its commitment again, though its secret is out. This closes it."""

    automatic = True
    who: Id

    def decide(self, deciding: Deciding[Fight]) -> None:
        if self.who in deciding.state.commitments:  # An amendment may have taken it away.
            deciding.emit(CommitmentClosed(self.who, commitment(deciding.state.commitments[self.who])))
