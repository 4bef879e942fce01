"""What Enter does at the prompt: the next step, the faces of an owed roll, or a command."""

import re
from typing import NamedTuple

from events.refusal import Refusal
from tracker.fight.next_step import next_step
from tracker.fight.pending import Pending
from tracker.fight.verbs.rolling import TO_OWE_A_ROLL, Roll, owed_rolls
from tracker.language.verbs import describe
from tracker.language.words import quote
from tracker.prose import in_runs, listed, when
from tracker.session import Session
from tracker.views.board import Board

_FACES = re.compile(r"(=?)\s*([0-9][0-9+, ]*)")


class Step(NamedTuple):
    label: str
    run: str = ""
    start: str = ""
    """To put in the prompt, for the GM to finish."""
    form: str = ""
    at_stake: Pending | None = None
    """An offer that the step would let lapse, and that is asked about first."""


def answer(board: Board, pending: Pending) -> str:
    """The start of the command that answers it."""
    return pending.command or f"roll {quote(board.audience.name(pending.who))} "


def step_for_enter(board: Board | None, *, roster: bool) -> Step:
    """`roster` is whether it has characters for this game."""
    if board is None or board.fight.ended:
        return Step("start a fight", form="fight")
    fight = board.fight
    if len(fight.combatants) < 2 and not fight.round:
        return Step("bring in roster characters", form="join") if roster else Step("add a combatant", form="add")
    return _play_on(board)._replace(at_stake=board.system.referee.life_at_stake(fight))


def _play_on(board: Board) -> Step:
    fight = board.fight
    verb, owed = next_step(fight)
    if owed:
        return _roll(board, owed) if verb == "roll" else _wait_for(board, owed[0])
    if verb == "end":
        return Step("one side is left: `end` the fight, or go on with `next`", start=verb)
    if verb == "next":
        acting = listed(in_runs(map(board.audience.name, fight.turn)), most=6)
        next_round = f"start round {fight.round + 1}{when(fight.round, ' · Ctrl+R copies the post')}"
        return Step(f"end {acting}'s turn" if fight.turn else next_round, verb)
    in_brief = describe(board.system.verbs[verb]).summary.partition(":")[0]
    return Step(f"{verb}: {in_brief}", verb)


def _roll(board: Board, rolls: tuple[Pending, ...]) -> Step:
    name = board.audience.name(rolls[0].who)
    what = f"{name}'s {rolls[0].what}" if len(rolls) == 1 else f"the {len(rolls)} that are owed"
    return Step(f"roll {what} · or type {name}'s table dice ({rolls[0].dice})", "roll")


def _wait_for(board: Board, owed: Pending) -> Step:
    pasting = when(board.system.post_reader and owed.command, " · or paste it")
    start = answer(board, owed) + when(owed.dice, "word=")  # A roll is waited for only if it is witnessed.
    return Step(f"type {board.audience.name(owed.who)}'s {owed.what}{pasting}", start=start)


def expand(board: Board | None, typed: str) -> str:
    """Faces alone answer the first roll that is owed. So does a total: one number for several dice, or =N.

    A y takes up the offer that would save a life.
    """
    at_stake = board and typed.strip().casefold() in ("y", "yes") and board.system.referee.life_at_stake(board.fight)
    if at_stake:
        return at_stake.command
    faces = _FACES.fullmatch(typed.strip())
    if not (board and faces):
        return typed
    owed = next((each for each in board.owed if each.dice), None)
    if not (owed and owed.dice):
        raise Refusal(f"Nobody owes a roll. {TO_OWE_A_ROLL}")
    roll = f"roll {quote(board.audience.name(owed.who))}"
    numbers = faces[2].strip()
    dice = len(owed.dice.sides)
    if not faces[1] and numbers.isdigit() and len(numbers) == dice > 2:
        return f"{roll} {'+'.join(numbers)}"
    return f"{roll} {when(faces[1] or (numbers.isdigit() and dice > 1), 'total=')}{numbers}"


def is_still_rolling(session: Session, line: str) -> bool:
    """The line gives faces to which the roller may add, as after doubles."""
    command = session.read(line)
    if not (isinstance(command, Roll) and command.faces):
        return False
    _, dice = owed_rolls(session.parse_context().fight, *command.who)[0]
    return dice.may_go_on(command.faces)
