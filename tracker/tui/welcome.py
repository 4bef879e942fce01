"""The words that greet a new GM."""

from tracker.fight.system import load, system_names
from tracker.views.board import Board
from tracker.views.rows import Row, row


def greeting() -> list[Row]:
    games = [row(f'  fight "Bank job" {name:<8} {load(name).title}', "strong") for name in system_names()]
    return [
        row("Welcome to Roundbook. Press Enter to start a fight, or type one of these:", "accent"),
        *games,
        row("Then add combatants, and Enter always takes the next step. Ctrl+Z undoes.", hang=0),
        row("To look around a sample campaign first, quit and run `roundbook demo`.", "dim", hang=0),
    ]


def first_steps(board: Board) -> list[Row]:
    """Shown until round 1. Choosing one puts it in the prompt."""
    if board.fight.round or board.fight.ended or len(board.fight.combatants) > 1:
        return []
    return [
        row("Paste stat blocks, or type:", "accent"),
        *(row(line, "", line) for line in board.system.first_steps),
    ]
