"""The two lines under the prompt, and the words that greet a new GM."""

from collections.abc import Mapping, Sequence

from events.refusal import Refusal
from tracker.fight.system import load, system_names
from tracker.language.completion import Completions, verb_of
from tracker.language.verbs import Command
from tracker.session import Session
from tracker.text import listed
from tracker.tui.steps import Step
from tracker.views import foresight
from tracker.views.board import Board
from tracker.views.rows import Row, Span, row


def resting(step: Step, board: Board | None) -> list[Row]:
    verbs = list(board.system.verbs)[:4] if board and not board.fight.ended else []
    tip = f"Or type {listed(verbs, 'or')}… · Tab picks a combatant" if verbs else "Or type a command. Tab completes it."
    return [Row((("Enter ", "accent"), (step.label, "")), hang=None), row(tip, "dim", hang=None)]


def enter(doing: str) -> list[Row]:
    return [Row((("Enter ", "accent"), (f"{doing} · Esc goes back to the prompt", "")))]


def verb_keys(verbs: Mapping[str, type[Command]]) -> list[Row]:
    spans: list[Span] = []
    for name, command in verbs.items():
        if command.key:
            spans += [(command.key[:3], "accent"), (f"\u00a0{name}  ", "dim")]
    return [Row(tuple(spans), hang=0)]


def with_odds(hint: Sequence[Row], odds: str) -> list[Row]:
    """The odds take the start of the second line."""
    preview, *choices = hint
    rest: list[Span] = [(" · ", "dim"), *choices[0].spans] if choices else []
    return [preview._replace(hang=None), Row(((odds, "accent"), *rest), hang=None)]


def typing(session: Session, line: str, completions: Completions) -> list[Row]:
    """What Enter would do, or what is still wrong; and then what could come next."""
    verb, options = verb_of(line, session.verbs), completions.options
    choices = (
        [row(f"Tab {'  '.join(options[:40])}", "dim", hang=None)]
        if options and completions.stem + options[0] != line
        else []
    )
    try:
        seen = foresight.foresee(session, line)
    except Refusal as refusal:
        unfinished = verb is not None and len(line.split()) == 1
        first = row(
            verb.usage if verb and unfinished else str(refusal),
            "dim" if unfinished or choices else "warn",
            hang=None if choices else 0,
        )
        return [first, *choices]
    return [row(f"→ {'; '.join(seen.said)}", "good", hang=None if choices else 2), *choices]


def welcome() -> list[Row]:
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
        row("Add combatants, like this:", "accent"),
        *(row(line, "", line) for line in board.system.first_steps),
    ]


KEYS = [
    ("Enter", "on an empty prompt, the next step: roll what is owed, end the turn"),
    ("7+6, =13", "table dice for the first roll that is owed: its faces, or a total"),
    ("Tab", "complete a word; on an empty prompt, go to the order, then the other panels"),
    ("a letter", "in the order, that verb's form for the combatant picked (below)"),
    ("Enter, z", "in the order, the sheet; fold or unfold mobs"),
    ("Up, Down", "earlier commands"),
    ("Esc", "clear the prompt, or go back to it"),
    ("^Z, ^Y", "undo, redo"),
    ("^O", "the account of the last roll; in the log, Enter opens any other"),
    ("^R", "copy the last round's post for the players"),
    ("^P", "every verb's form, the dice statistics, verify, a backup, themes"),
    ("F1", "this page, or help on the verb being typed"),
    ("F2, F5", "the sheet and its ledger; the roster"),
    ("F3, F4", "past fights and replay; audit and disputes"),
    ("F6, F7, F8", "house rules; the game's tables; odds of what is typed or owed"),
    ("^Q", "quit; everything is already saved"),
]
