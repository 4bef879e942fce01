"""Tables in a paste: one of dice, or one with a post in each row."""

import re
from collections.abc import Iterator, Sequence

from tracker.language.markup import plain_line

_ROW_OF_DICE = re.compile(r"(?i)(?!.*(?:total|effect))[^0-9]{0,80}\b[0-9]?d[0-9]+[^0-9]{0,80}(?:\|[0-9, ]+\|?)?")
_HEADS_THE_POSTERS = ("hero", "character", "name", "who", "pc", "npc", "attacker")


def row_of_dice(plain: str) -> str:
    """In a table of dice, "| Team | d8 | 7 |" is "Team d8 7"."""
    return " ".join(plain.replace("|", " ").split()) if "|" in plain and _ROW_OF_DICE.fullmatch(plain) else plain


def rows_as_posts(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """By line. Under "Hero | Total | Effect", a row becomes "Moth: Total: 14, Effect: d8"."""
    labels: list[str] = []
    for number, line in enumerate(lines):
        cells = [cell.strip() for cell in re.split("[|\t]", line.strip().strip("|"))]
        words = [plain_line(cell).casefold() for cell in cells]
        if words[0] in _HEADS_THE_POSTERS and {"total", "effect"} <= set(words):
            labels = list(map(plain_line, cells))
            yield number, ""
        elif len(cells) != len(labels):
            labels = []
        else:
            filled = [f"{label}: {cell}" for label, cell in zip(labels[1:], cells[1:], strict=True) if cell.strip(":-")]
            yield number, f"{cells[0]}: {', '.join(filled)}" if filled else ""
