"""Bounds on input, each well above real use."""

from events.refusal import Refusal

NAME = 60
LINE = 10_000
THREAD = 1_000_000
WORDS = 100_000
NUMBER = 10**12
COMBATANTS = 1_000
CHARACTERS = 10_000
DICE = 100
WORDS_OF_A_ROLL = 300
NESTING = 20
FILE = 20_000_000
TABLES_FILE = 100_000
PLAYS, USUAL_PLAYS = 1_000_000, 5000
ROUNDS, USUAL_ROUNDS = 10_000, 100
"""Of a simulation, and of each of its plays."""


def within(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Refusal(f"Too many {what}: the limit is {limit:,}.")
