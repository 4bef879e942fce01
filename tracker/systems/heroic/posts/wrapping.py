"""Finds a paste's lines as their writer typed them, before a mail program wrapped them or a page ran them together."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from tracker.language.markup import BREAKING_TAG, plain_line
from tracker.prose import when
from tracker.systems.heroic.posts.forms import answers_on_reacting, is_only_a_label
from tracker.systems.heroic.posts.tables import rows_as_posts
from tracker.systems.heroic.posts.tokens import any_of

_NARROWEST, _WIDEST = 64, 80
"""The columns at which mail programs wrap."""
_LONGEST_FIELD, _MOST_WORDS_OF_A_VALUE = 40, 3
_QUOTE_MARKS = re.compile("(?:> ?)*")
_IS_UNFINISHED = re.compile(rf"(?:{any_of('unfinished')}(?<!need to)(?<!have to)|n['\u2019]t)$")
_IS_FINISHED = re.compile(r"""(?<!\b[A-Z])(?<!\b[DM][rs])[.!?]["'\u201d)\]*]*$|\]$|d[0-9]+ \([0-9]+\)$""")
_LABEL = r"[*_\[]*(?:[A-Z][\w *\]/\[]{0,30}|[0-9]?d[0-9]+ ?):"
_A_ROLLERS_DICE = r"[0-9]?d[0-9][0-9d +]*+[=⇒] \("
# A bullet, a label, a row of a table, a rule, an emoji, or a command to a dice bot
_STANDS_ALONE = re.compile(rf"[-*•] |[1-9][.)] [A-Z]|{_LABEL}|[|#/!@<]|[-_=]{{2}}|[^\w\x00-\u2100]|{_A_ROLLERS_DICE}")
# Cells, or a roller's line
_IS_NO_PROSE = re.compile(r"[|⇒\t]")


def as_typed(pasted: str, heading: Callable[[str], re.Match[str] | None]) -> Iterator[str]:
    """One that was wrapped keeps its line breaks."""
    lines = re.sub(rf"(?i)({BREAKING_TAG})(?=.)", "\\1\n", pasted).split("\n")
    rows = {lines[number] for number, _ in rows_as_posts(lines)}
    for _, group in groupby(lines, lambda line: (_quote_marks(line), not line.strip("> "))):
        paragraph = list(group)
        width = max([_NARROWEST, *(len(line) for line in paragraph if not re.match(_LABEL, line))])
        parts = paragraph[:1]
        for at, line in enumerate(paragraph[1:], 1):
            goes_on = _goes_on(parts[-1], line, width) or _is_a_fields_value(paragraph[max(0, at - 2) : at + 1])
            stands_apart = goes_on and (line in rows or parts[-1] in rows or heading(line))
            if not goes_on or stands_apart or _is_all_of_its_line(heading(parts[-1])):
                yield "\n".join(parts)
                parts = []
            parts.append(line)
        yield "\n".join(parts)


def unwrapped(line: str) -> str:
    first, *others = re.split(f"\n{_QUOTE_MARKS.pattern}", line)
    lacks_a_colon = others and _is_a_fields_value([first, others[0]]) and plain_line(first)[-1] not in ":?"
    return " ".join([first + when(lacks_a_colon, ":"), *others])


def _is_all_of_its_line(heading: re.Match[str] | None) -> bool:
    return heading is not None and heading.end() == len(heading.string)


def _quote_marks(line: str) -> str:
    return line[: len(line) - len(line.lstrip("> "))].replace(" ", "")


def _is_a_fields_value(lines: list[str]) -> bool:
    """The last of these lines is short, and stands under a form's label. Labels in a run head a table's columns."""
    *earlier, label, value = (plain_line(each) if len(each) <= _LONGEST_FIELD else each for each in lines)
    is_short = len(value) <= _LONGEST_FIELD and len(value.split()) <= _MOST_WORDS_OF_A_VALUE and ":" not in value
    has_its_label = is_only_a_label(label) and not any(map(is_only_a_label, (*earlier, value)))
    return (is_short and has_its_label) or answers_on_reacting(label, value)


def _goes_on(above: str, line: str, width: int) -> bool:
    """The signs: the line above had no room for this one's first word, or it ends in a word like "not"."""
    above, line = above.rstrip(), line.strip("> ")
    if not line or _IS_FINISHED.search(above) or re.search(f"(?i)(?:{BREAKING_TAG})$", above):
        return False
    had_no_room = max(len(above), width) <= _WIDEST and len(f"{above} {line.split()[0]}") > width
    is_a_whole_list = above[-1].isdigit() and not re.match(r"[a-z(+]", line)
    signs = (had_no_room and not (is_a_whole_list or _IS_NO_PROSE.search(above)), bool(_IS_UNFINISHED.search(above)))
    return all(signs) if _STANDS_ALONE.match(line) else any(signs)
