"""The two lines under the prompt."""

from collections.abc import Mapping, Sequence

from events.refusal import Refusal
from tracker.language.completion import Completions, verb_of
from tracker.language.verbs import Command
from tracker.session import Session
from tracker.tui.steps import Step, expand
from tracker.views import preview
from tracker.views.board import Board
from tracker.views.rows import Row, Span, row


def resting(step: Step, board: Board | None) -> list[Row]:
    verbs = list(board.system.verbs)[:4] if board and not board.fight.ended else []
    tip = (
        f"Or type {', '.join(verbs)}…, or help · Tab picks a combatant"
        if verbs
        else "Or type a command, help or quit. Tab completes it."
    )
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
    first, *choices = hint
    rest: list[Span] = [(" · ", "dim"), *choices[0].spans] if choices else []
    return [first._replace(hang=None), Row(((odds, "accent"), *rest), hang=None)]


def typing(session: Session, board: Board | None, line: str, completions: Completions) -> list[Row]:
    """What Enter would do, or what is still wrong; and then what could come next."""
    verb, options = verb_of(line, session.verbs), completions.options
    choices = (
        [row(f"Tab {'  '.join(options[:40])}", "dim", hang=None)]
        if options and completions.stem + options[0] != line
        else []
    )
    try:
        seen = preview.preview_of(session, expand(board, line))
    except Refusal as refusal:
        unfinished = verb is not None and len(line.split()) == 1
        first = row(
            verb.usage if verb and unfinished else str(refusal),
            "dim" if unfinished or choices else "warn",
            hang=None if choices else 0,
        )
        return [first, *choices]
    return [row(f"→ {'; '.join(seen.said)}", "good", hang=None if choices else 2), *choices]
