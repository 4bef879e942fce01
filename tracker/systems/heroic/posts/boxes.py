"""A form's boxes: "[x] Mental [ ] Emotional", or "Pay to react: Yes [ ] No [x]"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tracker.fight.posts import Mark

_EMPTY = re.compile(r"\[ \]|\( \)|[☐⬜❌✗✘]")
TICKED = re.compile(r"[\[(][xX✓•][\])]|[☑☒✅✓✔]")
_A_BOX = re.compile(f"{_EMPTY.pattern}|{TICKED.pattern}")
HAS_AN_EMPTY_ONE = re.compile(rf"(?m)^.*(?:{_EMPTY.pattern}).*$")
# A few plain words, and perhaps their price. With a "not", they are a sentence and no choice.
_A_CHOICE = re.compile(r"(?i)[,;|/ ]{0,3}(?!not\b|no \w)(?:[\w'-]++ ?){1,6}(?:\([0-9] pp\))?[,;|/:?. ]{0,3}")


def not_ticked(text: str) -> Iterator[Mark]:
    """Each empty box with its words, in a line where those are surely its own. `remarks.py` asks about any other."""
    for line in HAS_AN_EMPTY_ONE.finditer(text):
        boxes = list(_A_BOX.finditer(text, *line.span()))
        choices = _choices(text, boxes, *line.span())
        if all(_A_CHOICE.fullmatch(text, *choice) for choice in choices):
            for box, (start, end) in zip(boxes, choices, strict=False):
                if _EMPTY.match(box[0]):
                    yield Mark(min(start, box.start()), max(end, box.end()), "passed", "not ticked")


def _choices(text: str, boxes: list[re.Match[str]], start: int, end: int) -> list[tuple[int, int]]:
    """Where each box has its words: after it if the row starts with a box, and before it if the row ends with one."""
    gaps = [(box.end(), following.start()) for box, following in pairwise(boxes)]
    head, tail = text[start : boxes[0].start()].rstrip(), text[boxes[-1].end() : end].strip(" .")
    if tail:
        starts_with_a_box = not head or head.endswith((":", "?", "."))
        return [*gaps, (boxes[-1].end(), end)] if starts_with_a_box else []
    label_ends = max(head[:-1].rfind(mark) for mark in ":?.") + 1
    return [(start + label_ends, boxes[0].start()), *gaps]
