"""Tells the lines of a MEGS stat block from each other, and finds where each character starts."""

import re
from collections.abc import Iterator, Sequence

from tracker.sheet import stat_blocks
from tracker.sheet.stat_lines import Labels, any_of
from tracker.systems.megs import abilities, ability_lists
from tracker.systems.megs.catalogue import POWERS
from tracker.systems.megs.sheet import ATTRIBUTES, TYPES

_SPELLINGS = {
    "dex": ("dexterity",),
    "str": ("strength",),
    "body": ("bod", "bdy"),
    "int": ("intelligence", "intel"),
    "will": ("wil", "willpower", "will power"),
    "mind": ("min", "mnd"),
    "infl": ("inf", "influence"),
    "aura": ("aur",),
    "spirit": ("spi", "spr", "spir"),
    "init": ("initiative", "ini"),
    "hp": ("hero points", "hero pts", "hps", "hero point", "villain points"),
}
LABELS = Labels(_SPELLINGS)
LISTS = {
    "powers": "powers",
    "power": "powers",
    "powers and skills": "powers",
    "powers & skills": "powers",
    "powers/skills": "powers",
    "skills": "skills",
    "skill": "skills",
    "advantages": "advantages",
    "advantage": "advantages",
    "equipment": "equipment",
    "gadgets": "equipment",
    "gadget": "equipment",
    "gear": "equipment",
    "weapons": "equipment",
    "artifacts": "equipment",
}
_PROSE = (
    "bonuses(?: and | & |/)limitations|limitations?|bonus(?:es)?|drawbacks?|disadvantages?|motivation"
    r"|occupation|resources \{or wealth\}|resources|wealth|alter ego|real name|background|history|personality"
    "|description|notes?|quotes?|age|height|weight|eyes|hair|race|origin|base of operations|source|player"
)
"""Labels whose words stay words, even if they are a number."""


NOTHING = r"(?:-+|n/?a|none|nil)(?![\w-])"
# Dex: 07; STR 4 (9); Init 22/24; Aura --; Mind: ??
STAT = LABELS.with_a_value(
    r"[0-9](?:[^\s,;|/()\[\]]|,(?=[0-9]{3}\b))*+(?: ?(?:/|or |-+>|to |\+) ?[0-9]+)*+"
    r"(?: ?[(\[](?![0-9]+ ?(?:pts|points|hps?)\b)[^()\[\]]*[0-9][^()\[\]]*[)\]])?"
    rf"|{NOTHING}|\?+|[ol][0-9]\b|var(?:ies|iable)?\b"
)
_ROW_BY_TYPE = re.compile(r"(?i)^(physical|mental|mystical)(?=:? [0-9]+ ?/ ?[0-9]+ ?/ ?[0-9]+$)")
# DEX 6 3, in a table with a column for each character
ROW_OF_SEVERAL = re.compile(rf"(?i)\W*{LABELS.pattern}:?(?:[ |,;]+[0-9]+){{2,}}\W*")
# Where a book's narrow column has broken a word, or HERO POINTS
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])|(?i:(?<=hero)\n(?=points))")
HEADING = re.compile(rf"(?i)(?P<label>{any_of(LISTS)}|{_PROSE}|connections)(?: ?\([^()]{{0,40}}\))?(?: ?:| -(?= )|$) ?")
_LATER_HEADING = re.compile(rf"(?i)(?<=[ .;|])(?:{any_of(LISTS)}|{_PROSE}) ?:|[(\[]|[)\]]")
# The Physical of "Physical: Dex 7, Str 4"
ROW_TITLE = re.compile(r"(?i)\W*(?:(?:physical|mental|mystical|attributes|stats)\W*)?")
_LONGEST_WRAP = 12
"""A bracket that is not closed within this many lines is taken to be a slip."""


def _with_brackets_closed(lines: Sequence[str]) -> Iterator[str]:
    """A gadget that is wrapped over several lines becomes one."""
    at = 0
    while at < len(lines):
        depth, end = 0, at
        for offset, line in enumerate(lines[at : at + _LONGEST_WRAP]):
            depth += line.count("[") - line.count("]")
            if depth <= 0:
                end = at + offset
                break
        yield " ".join(lines[at : end + 1])
        at = end + 1


def _cut_at_headings(line: str) -> Iterator[str]:
    """A heading in the middle of a line starts one of its own, as the Motivation beside a write-up's numbers does."""
    depth = start = 0
    for found in _LATER_HEADING.finditer(line):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth and not HEADING.fullmatch(line[start : found.end()]):
            yield line[start : found.start()].strip()
            start = found.start()
    yield line[start:]


def _with_the_name_apart(line: str) -> list[str]:
    """As in "Thug: DEX 3 STR 3 BODY 3"."""
    stats = list(STAT.finditer(line))
    before = line[: stats[0].start()].rstrip(" :,-(|") if len(stats) >= 3 else ""
    is_a_name = stat_blocks.name_in(before) and before[-1:].isalnum() and not before.split()[-1].islower()
    is_a_name = is_a_name and "[" not in before and not (HEADING.match(line) or ROW_TITLE.fullmatch(before))
    return [f"Name: {stat_blocks.name_in(before)}", line[stats[0].start() :]] if is_a_name else [line]


def tidied(lines: Sequence[str]) -> list[str]:
    unbroken = _BROKEN_WORD.sub(lambda gap: "" if gap[0][0] == "-" else " ", "\n".join(lines)).split("\n")
    closed = _with_brackets_closed(list(stat_blocks.as_plain_lists(unbroken)))
    whole = LABELS.beside_their_numbers(
        _ROW_BY_TYPE.sub(lambda row: "/".join(TYPES[row[1].casefold()]), line) for line in closed
    )
    return [each for line in whole for part in _cut_at_headings(line) for each in _with_the_name_apart(part)]


def stats_in(line: str) -> list[re.Match[str]]:
    """Only a line that starts with one has any: "Iron Will 5" and "Gun [BODY 3]" have none."""
    stats = list(STAT.finditer(line))
    return (
        stats if stats and ROW_TITLE.fullmatch(line[: stats[0].start()]) and "[" not in line[: stats[0].start()] else []
    )


def attributes_in(line: str) -> list[str]:
    return [key for key in map(LABELS.key_of, stats_in(line)) if key in ATTRIBUTES]


def is_no_name(line: str) -> bool:
    has_a_known_power = any(ability_lists.is_a_rated_power(entry) for entry in abilities.split(line))
    known = POWERS.look_up(line)
    return bool(HEADING.match(line) or stats_in(line) or has_a_known_power or (known and known.unrated))


def recognises(lines: Sequence[str]) -> bool:
    """JAGS has STR, INT and WIL too, but no DEX or BODY."""
    keys = {key for line in tidied(lines) for key in attributes_in(line)}
    return len(keys) >= 3 and not keys.isdisjoint(("dex", "body", "mind", "spirit"))
