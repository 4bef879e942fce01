"""What Enter does at the prompt: the next step, the faces of an owed roll, or a command."""

import re
from typing import NamedTuple

from events.refusal import Refusal
from tracker.fight.pending import Pending
from tracker.fight.verbs.rolling import TO_OWE_A_ROLL, awaits_word
from tracker.language.verbs import describe
from tracker.language.words import quote
from tracker.prose import when
from tracker.views.board import Board

_FACES = re.compile(r"(=?)\s*([0-9][0-9+, ]*)")


class Step(NamedTuple):
    label: str
    run: str = ""
    start: str = ""
    """To put in the prompt, for the GM to finish."""
    form: str = ""


def answer(board: Board, pending: Pending) -> str:
    """The start of the command that answers it."""
    return pending.command or f"roll {quote(board.to.name(pending.who))} "


def next_step(board: Board | None, *, roster: bool) -> Step:
    if board is None or board.fight.ended:
        return Step("start a fight", form="fight")
    fight, owed = board.fight, board.owed
    if len(fight.combatants) < 2 and not fight.round:
        return Step("bring in roster characters", form="join") if roster else Step("add a combatant", form="add")
    if line := board.system.presenter.next_step(fight):
        return Step(f"{line}: {describe(board.system.verbs[line]).summary}", line)
    rolls = [each for each in owed if each.dice and not awaits_word(fight, each.who, each.dice)]
    if rolls:
        name = board.to.name(rolls[0].who)
        what = f"{name}'s {rolls[0].what}" if len(rolls) == 1 else f"the {len(rolls)} that are owed"
        return Step(f"roll {what} · or type {name}'s table dice ({rolls[0].dice})", "roll")
    if owed:
        name = board.to.name(owed[0].who)
        pasting = when(board.system.reader and owed[0].command, " · or paste it")
        return Step(
            f"type {name}'s {owed[0].what}{pasting}", start=answer(board, owed[0]) + when(owed[0].dice, "word=")
        )
    if fight.round and len(fight.sides(standing=True)) < min(2, len(fight.sides())):
        return Step("one side is left: `end` the fight, or go on with `next`", start="end")
    return Step(f"end {board.to.names(fight.turn)}'s turn" if fight.turn else f"start round {fight.round + 1}", "next")


def expand(board: Board | None, typed: str) -> str:
    """Faces alone answer the first roll that is owed. So does a total: one number for several dice, or =N."""
    faces = _FACES.fullmatch(typed.strip())
    if not (board and faces):
        return typed
    owed = next((each for each in board.owed if each.dice), None)
    if not (owed and owed.dice):
        raise Refusal(f"Nobody owes a roll. {TO_OWE_A_ROLL}")
    roll = f"roll {quote(board.to.name(owed.who))}"
    numbers = faces[2].strip()
    dice = len(owed.dice.sides)
    if not faces[1] and numbers.isdigit() and len(numbers) == dice > 2:
        return f"{roll} {'+'.join(numbers)}"
    return f"{roll} {when(faces[1] or (numbers.isdigit() and dice > 1), 'total=')}{numbers}"
