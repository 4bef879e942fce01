"""Pasted posts as they were read, and what storing them would do."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from events.fight import Rolled
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision, Telling
from tracker.engine.dice import no_dice
from tracker.fight.parsing import read_command, tidy
from tracker.fight.posts import LEAVE_OUT, Fate, Reading
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.language.questions import Asker
from tracker.prose import brief, listed, shown, when
from tracker.session import Session
from tracker.views.rows import Row, Span, Tone, row

_TONES: dict[Fate, Tone] = {"used": "good", "passed": "void", "asked": "mark"}


class Tried(NamedTuple):
    reading: Reading
    said: Sequence[str] = ()
    """What the log would say."""


def read(
    session: Session, pasted: str, asker: Asker, typed: str = "", by_hand: dict[int, str] | None = None
) -> list[Tried]:
    """The posts are decided in turn, on one copy of the fight. One that is refused becomes a question.

    `typed` is the poster, target and options that the GM gave. `by_hand` has the commands that they have corrected.
    """
    context = session.parse_context()
    if not (reader := context.system.post_reader):
        raise Refusal(f"A {context.system.title} fight takes no pasted posts. Use `play` for a script.")
    asker.settled = corrected = by_hand or {}
    readings = reader.read(context.fight, pasted, asker, typed)
    asker.settled = ()
    unclear, state, tried = {question.about for question in asker.open}, context.fight.copy(), []
    accepted: list[Decision] = []
    waiting: set[str] = set()  # What they add to a post cannot be tried until that is clear.
    for number, reading in enumerate(readings):
        if number in corrected:
            line = corrected[number]
            reading = reading._replace(line=line, shown=line or "you emptied its command", brief="")
        if number in unclear:
            waiting.add(reading.poster)
        if not reading.line or reading.poster in waiting:
            tried.append(Tried(reading))
            continue
        telling = Telling(context.system, state, no_dice)
        try:
            commands = []
            for step, kept in reading.commands:
                scope = replace(context, current=state, pasted=kept)
                commands.append(cast(Decision, read_command(tidy(step), context.system.verbs, scope)))
                telling.decide(commands[-1])
            accepted += commands
            tried.append(Tried(reading, _said(telling)))
        except Refusal as refusal:
            if telling.events:  # It has left the copy half changed.
                state = _after(context.fight, accepted)
            asker.about = number
            asker.ask(f"{reading.poster}: {refusal}", LEAVE_OUT)
            is_left_out = all(question.about != number for question in asker.open)
            tried.append(Tried(reading._replace(line="", shown=str(refusal)) if is_left_out else reading))
    return tried


def _after(fight: Fight, commands: Iterable[Decision]) -> Fight:
    deciding = Deciding(system_of(fight), fight.copy(), no_dice)
    for command in commands:
        deciding.decide(command)
    return deciding.state


def _said(deciding: Telling[Any]) -> list[str]:
    """The heading has its roll already."""
    return [each.headline for each in deciding.drafts if each.text and not isinstance(each.event, Rolled)]


def _passed_over(reading: Reading) -> Iterator[str]:
    for why, words in reading.passed_over.items():
        yield f"Passed over {listed(shown(each, 40) for each in dict.fromkeys(words))}: {why}"


def as_lines(tried: Tried) -> list[str]:
    """For the shell."""
    reading = tried.reading
    if not reading.line:
        return [f"Skipped {shown(reading.text, 40)}: {reading.shown}"]
    commands = (f"Command: {line}" for line, _ in reading.commands)
    return [f"Read as: {reading.shown or 'nothing'}", *_passed_over(reading), *commands]


def _marked(reading: Reading) -> Iterator[Row]:
    """What is asked about is in brackets too, to show without colour."""
    spans: list[Span] = []
    at = 0
    for start, end, fate, _ in reading.marks:
        words = reading.text[max(at, start) : end]
        spans += [(reading.text[at:start], ""), (f"«{words}»" if fate == "asked" else words, _TONES[fate])]
        at = max(at, end)
    lines: list[list[Span]] = [[]]
    for words, tone in (*spans, (reading.text[at:], "")):
        first, *others = words.split("\n")
        lines[-1].append((first, tone))
        lines += [[(line, tone)] for line in others]
    yield from (Row((("│ ", "dim"), *line)) for line in lines if any(text.strip() for text, _ in line))


def in_brief(reading: Reading) -> Row:
    """Without a brief of its own, its commands say what it does."""
    if not reading.line:
        return row(f"Skipped, since {reading.shown}: {brief(reading.brief or reading.text, 200)}", "dim", hang=None)
    return Row(((f"{reading.poster} ", "strong"), (reading.brief or reading.line, "")), hang=4)


def as_rows(tried: Tried, number: int, *, is_in_question: bool = False) -> list[Row]:
    """Its first row has the value `number`. So that the cursor can reach it, the last has that in a tuple."""
    reading = tried.reading
    if not reading.line and not reading.marks:
        return [in_brief(reading)._replace(value=number)]
    heading = f"{reading.poster or 'Nobody'}: {reading.shown if reading.line else f'skipped, since {reading.shown}'}"
    return [
        row(f"{when(is_in_question, 'With answer 1, ')}{heading}", "accent", number),
        *_marked(reading),
        *(row(line, "dim") for line in _passed_over(reading)),
        *([row(f"→ {'; '.join(tried.said)}", "good", (number,))] if tried.said else []),
    ]
