"""A reader's open question, as the screens for pasted sheets and posts show it."""

from tracker.language.questions import Question
from tracker.prose import when
from tracker.views.rows import Row, row


def question_rows(questions: list[Question]) -> list[Row]:
    """The first, with its choices."""
    question = questions[0]
    more = when(questions[1:], f" ({len(questions) - 1} more after this)")
    choices = [Row(((f"  {key} ", "accent"), (choice, "")), hang=4) for key, choice in enumerate(question.choices, 1)]
    return [Row(((f"? {question.text}", "warn"), (more, "dim"))), *choices, row("")]


def choice_of(key: str, questions: list[Question]) -> int | None:
    """The number of the choice that a key makes, if it makes one."""
    numbers = map(str, range(1, len(questions[0].choices) + 1)) if questions else ()
    return int(key) if key in numbers else None
