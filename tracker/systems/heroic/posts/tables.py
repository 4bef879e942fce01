"""Tables in a paste: one of dice, or one with a post in each row."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker import limits
from tracker.language.markup import plain_line

_ROW_OF_DICE = re.compile(r"(?i)(?!.*(?:total|effect))[^0-9]{0,80}\b[0-9]?d[0-9]+[^0-9]{0,80}(?:\|[0-9, ]+\|?)?")
_HEADS_THE_POSTERS = ("hero", "character", "pc", "npc", "attacker", "who", "name")
_WHEN = "Timestamp"
"""The column that a form adds to its sheet of answers."""
_BETWEEN_CELLS = "|\t,;"


def row_of_dice(plain: str) -> str:
    """In a table of dice, "| Team | d8 | 7 |" is "Team d8 7"."""
    return " ".join(plain.replace("|", " ").split()) if "|" in plain and _ROW_OF_DICE.fullmatch(plain) else plain


class _Header(NamedTuple):
    separator: str
    labels: list[str]
    poster: int
    """Which column names them."""


def rows_as_posts(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """By line. Under "Hero | Total | Effect", a row becomes "Moth: Total: 14, Effect: d8"."""
    header = None
    for number, line in enumerate(lines):
        if found := _header(line):
            header = found
            yield number, ""
        elif header and len(cells := _cells(line, header.separator)) == len(header.labels):
            others = (pair for at, pair in enumerate(zip(header.labels, cells, strict=True)) if at != header.poster)
            filled = [f"{label}: {cell}" for label, cell in others if cell.strip(":-") and label != _WHEN]
            yield number, f"{cells[header.poster]}: {', '.join(filled)}" if filled else ""
        elif line.strip():
            header = None


def _header(line: str) -> _Header | None:
    for separator in _BETWEEN_CELLS if "total" in line.casefold() else ():
        labels = list(map(plain_line, _cells(line, separator)))
        words = [label.casefold().removesuffix(" die") for label in labels]
        posters = [at for at, word in enumerate(words) if word in _HEADS_THE_POSTERS]
        if posters[1:] and words[posters[0]] == "name" and "target" in words:
            del posters[0]  # It is the player's, since the next cannot be the target's.
        if posters and {"total", "effect"} <= set(words):
            return _Header(separator, labels, posters[0])
    return None


def _cells(line: str, separator: str) -> list[str]:
    row = " ".join(line[: limits.LINE].strip(" ").strip("|").splitlines())  # `csv` fails on a huge cell.
    return [cell.strip() for cell in next(csv.reader([row], delimiter=separator, skipinitialspace=True))]
