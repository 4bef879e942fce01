"""The two lines under the prompt."""

from collections.abc import Mapping, Sequence

from events.refusal import Refusal
from tracker.fight.pending import Pending
from tracker.language.completion import Completions, verb_of
from tracker.language.verbs import Command
from tracker.session import Session
from tracker.tui.steps import Step, expand, is_still_rolling
from tracker.views import preview
from tracker.views.board import Board
from tracker.views.rows import Row, Span, row


def question(board: Board, at_stake: Pending, step: Step) -> list[Row]:
    asking = f"{board.audience.name(at_stake.who)} has fallen, but {at_stake.phrase}. Do they pay?"
    answers: tuple[Span, ...] = (
        ("y Enter ", "accent"),
        ("pays · ", ""),
        ("Enter ", "accent"),
        (f"lets them fall: {step.label}", ""),
    )
    return [row(asking, "mark", hang=None), Row(answers, hang=None)]


def still_rolling(line: str) -> list[Row]:
    if line.endswith(" "):
        return [Row((("Doubles. Type the next pair, or ", "warn"), ("Enter ", "accent"), ("stops there", "warn")))]
    return [Row((("Doubles. ", "warn"), ("Enter ", "accent"), ("waits for the next pair", "warn")))]


def resting(step: Step, board: Board | None) -> list[Row]:
    if board and step.at_stake:
        name = board.audience.name(step.at_stake.who)
        return [Row((("Enter ", "accent"), (f"ask about {name}, who has fallen but {step.at_stake.phrase}", "warn")))]
    verbs = list(board.system.verbs)[:4] if board and not board.fight.ended else []
    tip = (
        f"Or type {', '.join(verbs)}…, or help · Tab picks a combatant"
        if verbs
        else "Or type a command, help or quit. Tab completes it."
    )
    return [Row((("Enter ", "accent"), (step.label, "")), hang=None), row(tip, "dim", hang=None)]


def enter(doing: str) -> list[Row]:
    return [Row((("Enter ", "accent"), (f"{doing} · Esc goes back to the prompt", "")))]


def verb_keys(verbs: Mapping[str, type[Command]], width: int) -> list[Row]:
    """Packed by hand, since wrapping could part a key from its word."""
    keyed = [(command.key[:3], name) for name, command in verbs.items() if command.key]
    lines: list[list[Span]] = [[]]
    for key, word in [*keyed, ("< >", "earlier, later"), ("z", "fold")]:
        if sum(len(text) for text, _ in lines[-1]) + len(f"{key} {word}") > width:
            lines.append([])
        lines[-1] += [(key, "accent"), (f" {word}", "dim"), ("  ", "")]
    return [Row(tuple(spans[:-1]), hang=None) for spans in lines]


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
    if is_still_rolling(session, expand(board, line)):
        return [*still_rolling(line), row(f"→ {'; '.join(seen.said)}", "dim", hang=None)]
    return [row(f"→ {'; '.join(seen.said)}", "good", hang=None if choices else 2), *choices]
