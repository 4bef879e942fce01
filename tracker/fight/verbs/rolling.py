"""Answering what is owed with dice: the table's, the program's, or witnessed ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Annotated, Self

from msgspec.structs import replace

from events.base import Id
from events.fight import INITIATIVE, CommitmentClosed, Discarded, Rolled, Source, Witnessed
from events.names import plain_characters
from events.refusal import Refusal
from tracker import limits, prose, text
from tracker.engine import dice
from tracker.engine.decider import Deciding, Decision
from tracker.engine.dice import Dice
from tracker.fight.params import Group
from tracker.fight.parse_context import ParseContext
from tracker.fight.pending import Pending
from tracker.fight.state import Fight
from tracker.fight.system import F, system_of
from tracker.language.params import Number, Param, Placement
from tracker.language.words import Word, quote

UNDONE_DICE_FIRST = "They have undone dice that must come up again, in a `roll` with no word and no commitment."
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


def owed_rolls(fight: Fight, *who: Id) -> list[tuple[Pending, Dice]]:
    """Those that they owe, or with no one named, all."""
    owed, named = system_of(fight).referee.owed(fight, who[0] if len(who) == 1 else None), set(who)
    return [(each, each.dice) for each in owed if each.dice and (each.who in named or not named)]


@lru_cache(4096)
def _sides_and_total(dice: Dice, faces: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
    """It refuses faces that these dice cannot show."""
    dice.check_faces(faces)
    return dice.sides_of(faces), dice.total(faces)


def rolled(owed: Pending, dice: Dice, faces: Sequence[int], source: Source = "table") -> Rolled:
    faces = tuple(faces)
    sides, total = _sides_and_total(dice, faces)
    return Rolled(owed.who, owed.what, source, sides, faces, total)


def emit_roll(deciding: Deciding[F], owed: Pending, roll: Rolled) -> Rolled:
    """Every roll comes through here. It is emitted, and the game acts on it."""
    fight = deciding.state
    if roll.who in fight.commitments and roll.source != "witnessed" and not roll.fill_in:
        raise needs_word(fight, roll.who)
    roll = replace(roll, action_id=owed.action_id or fight.new_action_id, cause=owed.cause)
    deciding.emit(roll)
    system_of(fight).referee.answer(deciding, owed, roll)
    return roll


def needs_word(fight: Fight, who: Id) -> Refusal:
    name = quote(fight.name_of(who))
    return Refusal(
        f"{fight.name_of(who)}'s roll is witnessed. Use `roll {name} word=WORD`, "
        f"or give that up in public with `commit {name} drop REASON`."
    )


def _known_faces_first(known: Mapping[int, Sequence[int]], otherwise: Callable[[int], int]) -> Callable[[int], int]:
    """A die that shows the known faces of its size, in order, until they run out."""
    left = {sides: list(faces) for sides, faces in known.items()}

    def die(sides: int) -> int:
        # It draws even if a known face is used. So a preview still stops here, and `verify` takes each stored face.
        drawn = otherwise(sides)
        return left[sides].pop(0) if left.get(sides) else drawn

    return die


def program_roll(deciding: Deciding[F], owed: Pending, dice: Dice, stop_at: int | None = None) -> Rolled:
    """Dice that were undone come up again before any new ones."""
    fight, die = deciding.state, partial(deciding.draw, owed.who)
    if not fight.undone_dice:
        return rolled(owed, dice, dice.roll(die, stop_at), "program")
    faces = dice.roll(_known_faces_first(fight.undone_dice_of(owed.who), die), stop_at)
    return replace(rolled(owed, dice, faces, "program"), reused=has_undone_dice(fight, owed.who, dice))


def has_undone_dice(fight: Fight, who: Id, dice: Dice) -> bool:
    return any(fight.undone_dice_of(who).get(sides) for sides in dice.sides)


class PlayersWord(Param):
    """It has one spelling, so that nothing which only looks like it can give other dice."""

    shape = "WORD"

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        spelling = plain_characters(text.name(word.text)).casefold()
        if not (spelling.isascii() and spelling.isalnum()):
            raise Refusal(f"A word is the letters a to z and digits alone, which {prose.shown(word.text)} is not.")
        return spelling


class Roll(Decision, frozen=True, tag="roll"):
    """Answer what is owed: with faces from the table, or with the program's dice.

    With faces it answers the oldest roll that someone owes. With a name alone the program rolls all that
    they owe, and with nothing, all that anyone owes at this moment. Initiative faces for a group or a
    side count for each of them. The program stops at a player's character who falls, and could yet be saved.
    """

    example = "roll Ada"
    key = "r"
    who: Annotated[tuple[Id, ...], Group("who rolls", or_gm=True, fallen="all")] = ()
    faces: Annotated[tuple[int, ...], Faces("what the table's dice show", placed=True)] = ()
    total: Annotated[int | None, Number("the table's total, instead of its faces")] = None
    stop_at: Annotated[int | None, Number("open-ended program dice stop once they reach this")] = None
    word: Annotated[str, PlayersWord("the player's word, for a roll that was set up with `commit`")] = ""
    answers: tuple[tuple[Id, str], ...] = ()
    """The rolls that it is for: who owes each, and what for."""
    shared_with: tuple[Id, ...] = ()
    """Others whose initiative the same faces give."""
    stops_at_a_fall: bool = False
    """In format 0001 it rolled on, and `verify` has to get the same events."""
    reroll: tuple[Id, str] | None = None
    """Who gets new dice for their first roll, and why."""
    fill_in: bool = False
    """An amendment gives it, for a roll that the old history did not have."""
    opened_for: tuple[int, ...] = ()
    """Where an amendment decides a witnessed roll again, the dice that its secret has already given."""

    def bind(self, context: ParseContext) -> Self:
        fight = context.fight
        inputs_given = sum((bool(self.faces), self.total is not None, bool(self.word)))
        if inputs_given > 1:
            raise Refusal("Give faces, a total or a word: only one of them.")
        if inputs_given and not self.who:
            raise Refusal("Say who rolls, like this: roll Ada total=11")
        owed = owed_rolls(fight, *self.who)
        if not owed:
            raise self._nothing_is_owed(fight)
        oldest, _ = owed[0]
        rolls = [oldest] if inputs_given else [each for each, _ in owed if each.who not in fight.commitments]
        if not rolls:
            raise needs_word(fight, oldest.who)
        is_shared = inputs_given and not self.word and oldest.kind == INITIATIVE
        return replace(
            self,
            answers=tuple((each.who, each.what) for each in rolls),
            shared_with=tuple(each.who for each, _ in owed[1:] if is_shared and each.kind == INITIATIVE),
            stops_at_a_fall=len(rolls) > 1 and oldest.kind != INITIATIVE,
        )

    def _nothing_is_owed(self, fight: Fight) -> Refusal:
        cause = "None of them owes a roll" if self.who else "Nobody owes a roll"
        if len(self.who) == 1:
            cause = f"{fight.name_of(self.who[0])} owes no roll"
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
                roll = self._reroll(deciding, owed, owed.dice, reason)
                reroller = None
            else:
                roll = self._roll(deciding, owed, owed.dice)
            self._share(deciding, emit_roll(deciding, owed, replace(roll, fill_in=self.fill_in)))
            answered = True
            if self.stops_at_a_fall and referee.life_at_stake(deciding.state):
                break
        if not answered:
            raise Refusal("That roll is no longer owed.")

    def _share(self, deciding: Deciding[Fight], roll: Rolled) -> None:
        """The dice fell once, so they are recorded once."""
        fight, referee = deciding.state, system_of(deciding.state).referee
        for who in self.shared_with:
            if who in fight.commitments:
                raise needs_word(fight, who)
            if owed := referee.owed_by(fight, who, INITIATIVE):
                referee.answer(deciding, owed, roll)

    def _roll(self, deciding: Deciding[Fight], owed: Pending, owed_dice: Dice) -> Rolled:
        if self.faces:
            return rolled(owed, owed_dice, self.faces)
        if self.total is not None:
            owed_dice.check_total(self.total)
            return Rolled(owed.who, owed.what, "table", total=self.total)
        if self.word:
            return self._witness(deciding, owed, owed_dice)
        return program_roll(deciding, owed, owed_dice, self.stop_at)

    def _reroll(self, deciding: Deciding[Fight], owed: Pending, owed_dice: Dice, reason: str) -> Rolled:
        """Throws away the undone dice of this one roll. Any that wait behind them stay."""
        discarded = Discarded(owed.who, reason)
        if has_undone_dice(deciding.state, owed.who, owed_dice):
            # Where they run out, a 1 ends any open-ended roll.
            die = _known_faces_first(deciding.state.undone_dice_of(owed.who), otherwise=lambda _: 1)
            old = owed_dice.roll(die, self.stop_at)
            discarded = replace(discarded, sides=owed_dice.sides_of(old), faces=tuple(old))
        deciding.emit(discarded)
        return rolled(owed, owed_dice, owed_dice.roll(partial(deciding.draw, owed.who), self.stop_at), "program")

    def _witness(self, deciding: Deciding[Fight], owed: Pending, owed_dice: Dice) -> Rolled:
        fight = deciding.state
        if has_undone_dice(fight, owed.who, owed_dice):
            raise Refusal(UNDONE_DICE_FIRST)
        if owed.who not in fight.commitments:
            raise Refusal("A witnessed roll needs a commitment first. Use `commit NAME`, and publish it.")
        secret = fight.commitments[owed.who]
        from_the_secret = partial(dice.witnessed(secret, self.word), owed.who)
        if self.opened_for:
            sizes, given = self.opened_for, [from_the_secret(sides) for sides in self.opened_for]
        else:
            given = owed_dice.roll(from_the_secret, self.stop_at)
            sizes = owed_dice.sides_of(given)

        # After an amendment the roll may have other dice. Each keeps its face by size, and the program rolls the rest.
        by_size = defaultdict(list)
        for sides, face in zip(sizes, given, strict=True):
            by_size[sides].append(face)
        faces = owed_dice.roll(_known_faces_first(by_size, partial(deciding.draw, owed.who)), self.stop_at)
        action_id = owed.action_id or fight.new_action_id
        deciding.emit(Witnessed(owed.who, secret, self.word, sizes, tuple(given), action_id=action_id))
        if Counter(owed_dice.sides_of(faces)) <= Counter(sizes):
            return rolled(owed, owed_dice, faces, "witnessed")
        deciding.emit(CommitmentClosed(owed.who, dice.commitment(secret)))
        return rolled(owed, owed_dice, faces, "program")
