"""Answering what is owed with dice: the table's, the program's, or witnessed ones."""

import re
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Self

from msgspec.structs import replace

from events.base import Id
from events.fight import Committed, Discarded, Rolled, Source, Witnessed
from events.refusal import Refusal
from tracker import limits, prose, text
from tracker.engine import dice
from tracker.engine.decider import Deciding, Decision
from tracker.engine.dice import Dice
from tracker.fight.params import Who
from tracker.fight.parse_context import ParseContext
from tracker.fight.pending import Pending
from tracker.fight.state import Fight
from tracker.fight.system import F, system_of
from tracker.language.params import Name, Number, Param, Placement
from tracker.language.words import Word

TO_OWE_A_ROLL = "Declare an action, use `next`, or `undo` to give the last roll again."


class Faces(Param):
    shape = "N,…"

    @property
    def placement(self) -> Placement:
        return Placement.WORDS if self.placed else Placement.KEYED

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        faces = re.findall(r"[^\s,+]+", word.raw.replace('"', ""))
        limits.within(len(faces), limits.DICE, "faces")
        if not faces:
            raise Refusal("No faces are given. Write them like this: 4+3")
        return tuple(text.number(face, "A face") for face in faces)


def owed_rolls(fight: Fight, who: Id | None = None) -> list[tuple[Pending, Dice]]:
    owed = system_of(fight).referee.owed(fight, who)
    return [(each, each.dice) for each in owed if each.dice and who in (None, each.who)]


def emit_faces(
    deciding: Deciding[F],
    owed: Pending,
    dice: Dice,
    faces: Sequence[int],
    source: Source = "table",
    *,
    reused: bool = False,
) -> None:
    """A roll that shows these faces."""
    dice.check_faces(faces)
    emit_roll(
        deciding,
        owed,
        Rolled(owed.who, owed.what, source, dice.sides_of(faces), tuple(faces), dice.total(faces), reused=reused),
    )


def emit_roll(deciding: Deciding[F], owed: Pending, roll: Rolled) -> None:
    """Emit it, and let the game act on it."""
    roll = replace(roll, action_id=owed.action_id or deciding.state.new_action_id, cause=owed.cause)
    deciding.emit(roll)
    system_of(deciding.state).referee.answer(deciding, owed, roll)


def _undone_dice_first(fight: Fight, who: Id, otherwise: Callable[[int], int]) -> Callable[[int], int]:
    undone_dice = {sides: list(faces) for sides, faces in fight.undone_dice_of(who).items()}

    def die(sides: int) -> int:
        # It draws even if an undone die is used. So a preview still stops here, and `verify` takes each stored face.
        drawn = otherwise(sides)
        return undone_dice[sides].pop(0) if undone_dice.get(sides) else drawn

    return die


def roll_for(deciding: Deciding[F], owed: Pending, dice: Dice, stop_at: int | None = None) -> None:
    """The program rolls. Dice that were undone come up again before any new ones."""
    faces = dice.roll(_undone_dice_first(deciding.state, owed.who, partial(deciding.draw, owed.who)), stop_at)
    emit_faces(deciding, owed, dice, faces, "program", reused=_has_undone_dice(deciding.state, owed.who, dice))


def _has_undone_dice(fight: Fight, who: Id, dice: Dice) -> bool:
    return any(fight.undone_dice_of(who).get(sides) for sides in dice.sides)


def awaits_word(fight: Fight, who: Id, dice: Dice) -> bool:
    return who in fight.commitments and not _has_undone_dice(fight, who, dice)


class Roll(Decision, frozen=True, tag="roll"):
    """Answer what is owed: with faces from the table, or with the program's dice.

    With faces it answers the oldest roll that someone owes. With a name alone the program rolls all that
    they owe, and with nothing, all that anyone owes at this moment.
    """

    example = "roll Ada"
    key = "r"
    who: Annotated[Id | None, Who("who rolls", or_gm=True)] = None
    faces: Annotated[tuple[int, ...], Faces("what the table's dice show", placed=True)] = ()
    total: Annotated[int | None, Number("the table's total, instead of its faces")] = None
    stop_at: Annotated[int | None, Number("open-ended program dice stop once they reach this")] = None
    word: Annotated[str, Name("the player's word, for a roll that was set up with `commit`")] = ""
    answers: tuple[tuple[Id, str], ...] = ()
    """The rolls that it is for: who owes each, and what for."""
    reroll: tuple[Id, str] | None = None
    """Who gets new dice for their first roll, and why."""

    def bind(self, context: ParseContext) -> Self:
        fight = context.fight
        ways_given = sum((bool(self.faces), self.total is not None, bool(self.word)))
        if ways_given > 1:
            raise Refusal("Give faces, a total or a word: only one of them.")
        if ways_given and self.who is None:
            raise Refusal("Say who rolls, like this: roll Ada total=11")
        owed = owed_rolls(fight, self.who)
        if not owed:
            raise self._nothing_is_owed(fight)
        oldest, _ = owed[0]
        rolls = [oldest] if ways_given else [each for each, dice in owed if not awaits_word(fight, each.who, dice)]
        if not rolls:
            raise Refusal(f"{fight.name_of(oldest.who)}'s roll is witnessed. Add the player's word=WORD.")
        return replace(self, answers=tuple((each.who, each.what) for each in rolls))

    def _nothing_is_owed(self, fight: Fight) -> Refusal:
        cause = "Nobody owes a roll" if self.who is None else f"{fight.name_of(self.who)} owes no roll"
        others = dict.fromkeys(fight.name_of(each.who) for each, _ in owed_rolls(fight))
        advice = f"Waiting on {prose.listed(others, most=5)}." if others else TO_OWE_A_ROLL
        return Refusal(f"{cause}. {advice}")

    def decide(self, deciding: Deciding[Fight]) -> None:
        referee = system_of(deciding.state).referee
        reroller, reason = self.reroll or (None, "")
        answered = False
        for who, what in self.answers:
            owed = referee.owed_by(deciding.state, who, what)
            if not (owed and owed.dice):
                continue  # An earlier roll of this command has made it lapse.
            if who == reroller:
                self._reroll(deciding, owed, owed.dice, reason)
                reroller = None
            else:
                self._answer(deciding, owed, owed.dice)
            answered = True
        if not answered:
            raise Refusal("That roll is no longer owed.")

    def _answer(self, deciding: Deciding[Fight], owed: Pending, owed_dice: Dice) -> None:
        if self.faces:
            emit_faces(deciding, owed, owed_dice, self.faces)
        elif self.total is not None:
            owed_dice.check_total(self.total)
            emit_roll(deciding, owed, Rolled(owed.who, owed.what, "table", total=self.total))
        elif self.word:
            self._witness(deciding, owed, owed_dice)
        else:
            roll_for(deciding, owed, owed_dice, self.stop_at)

    def _reroll(self, deciding: Deciding[Fight], owed: Pending, owed_dice: Dice, reason: str) -> None:
        """Throws away the dice of this one roll. Any that wait behind them stay."""
        undone_dice = _undone_dice_first(
            deciding.state, owed.who, otherwise=lambda _: 1
        )  # A 1 ends any open-ended roll.
        old = owed_dice.roll(undone_dice, self.stop_at) if _has_undone_dice(deciding.state, owed.who, owed_dice) else []
        deciding.emit(Discarded(owed.who, reason, owed_dice.sides_of(old) if old else (), tuple(old)))
        emit_faces(deciding, owed, owed_dice, owed_dice.roll(partial(deciding.draw, owed.who), self.stop_at), "program")

    def _witness(self, deciding: Deciding[Fight], owed: Pending, owed_dice: Dice) -> None:
        fight = deciding.state
        if owed.who not in fight.commitments:
            raise Refusal("A witnessed roll needs a commitment first. Use `commit NAME`, and publish it.")
        if _has_undone_dice(fight, owed.who, owed_dice):
            raise Refusal("They have undone dice that must come up again. Use `roll NAME` without a word.")
        secret = fight.commitments[owed.who]
        draw = dice.witnessed(secret, self.word)
        faces = tuple(owed_dice.roll(lambda sides: draw(owed.who, sides), self.stop_at))
        for sides in owed_dice.sides_of(faces):
            deciding.draw(owed.who, sides)  # As for any program die: a preview would let the GM try words.
        action_id = owed.action_id or fight.new_action_id
        deciding.emit(Witnessed(owed.who, secret, self.word, owed_dice.sides_of(faces), faces, action_id=action_id))
        emit_faces(deciding, owed, owed_dice, faces, "witnessed")


class Commit(Decision, frozen=True, tag="commit"):
    """Set up a witnessed roll: publish the commitment, then take the player's word."""

    example = "commit Ada"
    who: Annotated[Id, Who("whose next roll")]
    secret: str = ""

    def bind(self, context: ParseContext) -> Self:
        return replace(self, secret=secrets.token_hex(32))

    def decide(self, deciding: Deciding[Fight]) -> None:
        combatant = deciding.state[self.who]
        if combatant.hidden:
            raise Refusal(f"{combatant.name} is hidden, and players cannot witness what they cannot see.")
        if self.who in deciding.state.commitments:
            raise Refusal(f"{combatant.name} already has a commitment open. Use `roll NAME word=WORD`.")
        deciding.emit(Committed(self.who, self.secret))
