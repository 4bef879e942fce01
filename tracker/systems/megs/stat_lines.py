"""Tells the lines of a MEGS stat block from each other, and finds where each character starts."""

import re
from collections.abc import Iterator, Sequence

from events.names import name_key
from tracker.sheet import stat_blocks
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
STATS = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in (key, *spellings)}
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


def _any_of(words: Iterator[str] | dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_LABEL = rf"(?<![\w/])(?:{_any_of(STATS)})\.?"
_LABELS = re.compile(rf"(?i)(?:{_any_of(STATS)})\b")
NOTHING = r"(?:-+|n/?a|none|nil)(?![\w-])"
# Dex: 07; STR 4 (9); Init 22/24; Aura --; Mind: ??
STAT = re.compile(
    rf"(?i)(?P<label>{_LABEL})(?: ?[:=|] ?(?:\| )?| - (?=[0-9])| |(?=[0-9]))"
    r"(?P<value>[0-9](?:[^\s,;|/()\[\]]|,(?=[0-9]{3}\b))*+(?: ?(?:/|or |-+>|to |\+) ?[0-9]+)*+"
    r"(?: ?[(\[](?![0-9]+ ?(?:pts|points|hps?)\b)[^()\[\]]*[0-9][^()\[\]]*[)\]])?"
    rf"|{NOTHING}|\?+|[ol][0-9]\b|var(?:ies|iable)?\b)"
)
# DEX/STR/BODY: 7/4/5
_ROW_OF_STATS = re.compile(rf"(?i)({_LABEL}(?: ?/ ?(?:{_any_of(STATS)})){{1,10}}):? ([0-9]+(?: ?/ ?[0-9]+){{1,10}})")
_ROW_BY_TYPE = re.compile(r"(?i)^(physical|mental|mystical)(?=:? [0-9]+ ?/ ?[0-9]+ ?/ ?[0-9]+$)")
# DEX 6 3, in a table with a column for each character
ROW_OF_SEVERAL = re.compile(rf"(?i)\W*{_LABEL}:?(?:[ |,;]+[0-9]+){{2,}}\W*")
# Where a book's narrow column has broken a word, or HERO POINTS
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])|(?i:(?<=hero)\n(?=points))")
HEADING = re.compile(
    rf"(?i)(?P<label>{_any_of(LISTS)}|{_PROSE}|connections)(?: ?\([^()]{{0,40}}\))?(?: ?:| -(?= )|$) ?"
)
_LATER_HEADING = re.compile(rf"(?i)(?<=[ .;|])(?:{_any_of(LISTS)}|{_PROSE}) ?:|[(\[]|[)\]]")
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


def cells(line: str) -> list[str]:
    return re.findall(r"[^\s|,;/:!]+", line)


def _with_labels_beside_numbers(lines: Sequence[str]) -> Iterator[str]:
    """A table has its labels on one line, and their numbers on the next."""
    rest = list(reversed([line for line in lines if not line or re.search(r"\w", line)]))
    while rest:
        line = _ROW_BY_TYPE.sub(lambda row: "/".join(TYPES[row[1].casefold()]), rest.pop())
        line = _ROW_OF_STATS.sub(lambda row: _paired(cells(row[1]), cells(row[2])) or row[0], line)
        labels = _LABELS.findall(line) if rest and not cells(_LABELS.sub("", line)) else []
        if labels and (paired := _paired(labels, cells(rest[-1]))):
            rest.pop()
            line = paired
        yield line


def _paired(labels: Sequence[str], values: Sequence[str]) -> str:
    fits = len(labels) == len(values) and all(value[0] in "0123456789-?" for value in values)
    return " ".join(map("{}: {}".format, labels, values)) if fits else ""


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
    whole = _with_labels_beside_numbers(list(_with_brackets_closed(list(stat_blocks.as_plain_lists(unbroken)))))
    return [each for line in whole for part in _cut_at_headings(line) for each in _with_the_name_apart(part)]


def stats_in(line: str) -> list[re.Match[str]]:
    """Only a line that starts with one has any: "Iron Will 5" and "Gun [BODY 3]" have none."""
    stats = list(STAT.finditer(line))
    return (
        stats if stats and ROW_TITLE.fullmatch(line[: stats[0].start()]) and "[" not in line[: stats[0].start()] else []
    )


def key_of(stat: re.Match[str]) -> str:
    return STATS[name_key(stat["label"]).rstrip(".")]


def attribute_stretches(lines: Sequence[str]) -> list[tuple[int, int]]:
    """A new character starts where the last one's first attribute comes again."""
    stretches: list[tuple[int, int]] = []
    opener = ""
    for at, line in enumerate(lines):
        keys = [key for key in map(key_of, stats_in(line)) if key in ATTRIBUTES]
        if keys and (not stretches or opener in keys):
            opener = keys[0]
            stretches.append((at, at))
        elif keys:
            stretches[-1] = (stretches[-1][0], at)
    return stretches


def is_no_name(line: str) -> bool:
    has_a_known_power = any(ability_lists.is_a_rated_power(entry) for entry in abilities.split(line))
    known = POWERS.look_up(line)
    return bool(HEADING.match(line) or stats_in(line) or has_a_known_power or (known and known.unrated))


def recognises(lines: Sequence[str]) -> bool:
    """JAGS has STR, INT and WIL too, but no DEX or BODY."""
    keys = {key_of(stat) for line in tidied(lines) for stat in stats_in(line)}
    return len(keys.intersection(ATTRIBUTES)) >= 3 and not keys.isdisjoint(("dex", "body", "mind", "spirit"))
