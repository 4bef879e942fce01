"""What the games' readers of stat blocks share: finding where each character starts, and keeping every line."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from events.names import name_key
from events.refusal import Refusal
from tracker import limits, prose
from tracker.language.markup import LIST_NUMBER
from tracker.language.questions import Asker
from tracker.sheet.fields import WORDS, WORDS_BREAK

Values = dict[str, str]
"""A sheet as `with_edits` takes it, with its name."""


class SheetReader(NamedTuple):
    """How a game reads the sheets that GMs already have. Lines come without their markup."""

    recognises: Callable[[Sequence[str]], bool] = lambda _: False
    read: Callable[[Sequence[str], Asker], Iterator[Values]] = lambda *_: iter(())
    headings: Mapping[str, str] = {}
    """The game's own names for a spreadsheet's columns, each with its key."""
    from_columns: Callable[[Values], Values] = lambda values: values
    """Turns keys that are no fields into those that are."""
    from_json: Callable[[object], Values | None] = lambda _: None


class Block(NamedTuple):
    name: str
    lines: list[str]
    """All of its lines but the name's."""


class Draft(Protocol):
    """A sheet that is being read, line by line."""

    def take(self, line: str) -> None: ...

    def values(self) -> Values: ...


def filled(draft: Draft, lines: Iterable[str]) -> Values:
    for line in lines:
        draft.take(line)
    return draft.values()


_NAME_LABEL = re.compile(r"(?i)(?:(?:character|hero|code) ?)?name ?[:=-] ?(.{1,200})|character ?: ?(.{1,200})")
# What follows a name on its line: Ash Owl, alias Tom Reed; Dock Rats (Mob); Kestrel - a hero
_AFTER_A_NAME = re.compile(r"(?i),? (?:alias|a\.?k\.?a\.?|/|-|\|) | ?[(\[]")
_NO_NAME = re.compile(
    r"(?i)(?:game |character )?(?:stat(?:s|istics)?|stat block|attributes|sheet|data ?file|abilities|physical)\b.{0,30}"
    r"|.{0,20}\b(?:rpg|dc heroes|blood of heroes|megs|marvel heroic|edition)\b.{0,30}|(?:alias|a\.?k\.?a)\b.*"
)
_COLUMN = re.compile(
    r"(?i)(?:attribute|stat|power|skill|trait|affiliation|ap|value|rating|rank|die|dice|cost|note)s?|specialt(?:y|ies)"
)
_MOST_WORDS_IN_A_NAME = 6
_LOOK_BACK = 12
"""How many lines above its numbers a name may stand."""


def name_in(line: str) -> str:
    """The name that a line gives, if it looks like one: a few words, and no sentence, label or list."""
    labelled = _NAME_LABEL.fullmatch(line)
    written = (labelled[1] or labelled[2]) if labelled else line.removesuffix(":")
    name = _AFTER_A_NAME.split(written, maxsplit=1)[0].strip()
    if not name or len(name) > limits.NAME or not re.search(r"[^\W\d_]", name):
        return ""
    words = name.split()
    is_sentence = name[-1] in "!?,;" or (name[-1] == "." and len(words[-1]) > 4 and "." not in words[-1][:-1])
    is_quotation = name[0] == name[-1] == '"'
    if not labelled and line.startswith("|") and line.count("|") > 2:
        return ""  # The heading of a table's columns.
    looks_like_one = len(words) <= _MOST_WORDS_IN_A_NAME and not (is_sentence or is_quotation or set(name) & set(":={"))
    return name if labelled or (looks_like_one and not _NO_NAME.fullmatch(name)) else ""


def _candidates(lines: Sequence[str], lowest: int, start: int, is_taken: Callable[[str], bool]) -> list[int]:
    """The lines that could name the character whose numbers start at `start`, the likeliest first."""
    above = range(start - 1, max(lowest, start - _LOOK_BACK) - 1, -1)
    if labelled := [at for at in above if _NAME_LABEL.fullmatch(lines[at])]:
        return labelled[:1]
    fits = [at for at in above if name_in(lines[at]) and not is_taken(lines[at])]
    run = fits[:1]
    while run and run[0] - 1 in fits:  # A title and a subtitle, or the end of a list and then a name.
        run.insert(0, run[0] - 1)
    opens_a_paragraph = bool(run) and (run[0] == 0 or not lines[run[0] - 1])
    return run if opens_a_paragraph else run[-1:]


def blocks(
    lines: Sequence[str], stretches: Sequence[tuple[int, int]], is_taken: Callable[[str], bool], asker: Asker
) -> Iterator[Block]:
    """`stretches` are the first and last lines of each character's numbers. `is_taken` lines are never names."""
    limits.within(len(stretches), limits.CHARACTERS, "characters")
    floors = [0, *(last + 1 for _, last in stretches)]
    options = [_candidates(lines, floor, first, is_taken) for floor, (first, _) in zip(floors, stretches, strict=False)]
    starts = [min(found, default=first) for found, (first, _) in zip(options, stretches, strict=True)]
    for number, (found, start, end) in enumerate(
        zip(options, [0, *starts[1:]], [*starts[1:], len(lines)], strict=True)
    ):
        asker.about = number
        names = {name_in(lines[at]): at for at in found}
        name = _which_name(list(names), lines[stretches[number][0]], number, asker)
        says_only_the_name = name in names and name_key(lines[names[name]]).rstrip(":").endswith(name_key(name))
        yield Block(name, [lines[at] for at in range(start, end) if not (says_only_the_name and at == names[name])])


def _which_name(names: list[str], first_line: str, number: int, asker: Asker) -> str:
    if len(names) == 1:
        return names[0]
    if names:
        return asker.ask("Which line is the name?", *names)
    return asker.ask(
        f"No name stands above {prose.shown(first_line, 30)}. What are they called?", f"Unnamed {number + 1}"
    )


def as_plain_lists(lines: Iterable[str]) -> Iterator[str]:
    """Without the numbers of a numbered list. A table of names and ratings becomes lines like "Flight: 7"."""
    columns: list[str] = []
    for line in lines:
        cells = [cell.strip() for cell in line.strip("| ").split("|")]
        if len(cells) > 1 and all(map(_COLUMN.fullmatch, cells)):
            columns = cells
        elif len(cells) != len(columns):
            columns = []
            yield LIST_NUMBER.sub("", line)
        elif columns[0] in columns[1:]:
            yield " ".join(map("{}: {}".format, cells[::2], cells[1::2]))
        elif re.search(r"\w", line):
            others = ", ".join(f"{column} {cell}" for column, cell in zip(columns[2:], cells[2:], strict=True) if cell)
            yield f"{cells[0]}: {cells[1]}{prose.when(others, f' ({others})')}"


def as_words(lines: Iterable[str]) -> Values:
    """For what no rule reads. A line of nothing but dashes or bars is no words."""
    return {WORDS: WORDS_BREAK.join(line.strip(" |") for line in lines if re.search(r"\w", line))}


def refuse_long_lines(lines: Sequence[str]) -> None:
    for number, line in enumerate(lines, 1):
        if len(line) > limits.WORDS:
            raise Refusal(f"Line {number} is too long: the limit is {limits.WORDS:,} characters.")
