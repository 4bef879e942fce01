"""Tells the lines of a datafile from each other, and finds where each character starts."""

import re
from collections.abc import Sequence

from events.names import name_key
from tracker.sheet import stat_blocks
from tracker.systems.heroic.sheet import STRESSES

DIE = r"(?:[1-9] ?)?d[0-9]{1,3}"
_SIDE = "solo|buddy|team"
_HEADING = re.compile(
    r"(?i)(?P<label>affiliations?|distinctions?|special(?:i?ties|i?ty)|power ?sets?(?: [0-9])?|powers|milestones?"
    rf"|history|personality|abilities (?:&|and) resources|background|notes?)(?: ?\([^()]{{0,40}}\))?"
    rf"(?: ?[:-] ?|$| (?=(?:{_SIDE})\b)|(?:(?<=distinctions)|(?<=specialties)) (?-i:(?=[A-Z])))"
)
SFX_OR_LIMIT = re.compile(
    r"(?i)(?P<label>sfx|limit)(?: ?[:.-] ?| (?=\())"
    r"\(?(?P<title>[^.:()]{1,60}?)\)?(?:$|[.:] ?| - | (?=\())(?P<wording>.*)"
)
_AFFILIATION_DIE = (
    re.compile(rf"(?i)\b(?P<name>{_SIDE})[ :=(-]{{0,3}}(?P<dice>{DIE})\b\)?"),
    re.compile(rf"(?i)\b(?P<dice>{DIE})[ :=-]{{1,3}}(?P<name>{_SIDE})\b"),
)
# PP: 2; XP 5; Physical: d8
STAT = re.compile(
    r"(?i)\b(?:(pp|plot points?|xp) ?[:=]? ?([0-9]{1,9})"
    rf"|({'|'.join(STRESSES)})(?: (stress|trauma))? ?[:=]? ?(d(?:[468]|1[02])|-+|none|0))(?!\w)"
)


# Solo 10, Buddy 6; and the Cold Blast 8 of such a datafile
_BARE_AFFILIATIONS = re.compile(rf"(?i)(?:\b(?:{_SIDE}):? (?:[468]|1[02])\b\W*){{3}}")
_BARE_SIZE = re.compile(r"(?<=[a-z]{3})(:? )([468]|1[02])(?=[,;]|$| [A-Z][a-z])")
# Team d8 d8 d8
_REPEATED_DIE = re.compile(rf"(?i)\b({_SIDE})[ :]+(d[0-9]{{1,2}})((?:[ ,+]+\2\b)+)")
_KIND_OF_CHARACTER = re.compile(
    r"(?i)(?:(?:large.scale threat|(?:minor|major|watcher) character|mob|villain|hero)\W*)+"
)


def tidied(lines: Sequence[str]) -> list[str]:
    """With each die written as one."""
    plain = [line.strip("| ") for line in stat_blocks.as_plain_lists(lines)]
    if any(map(_BARE_AFFILIATIONS.search, plain)):
        plain = [line if STAT.match(line) else _BARE_SIZE.sub(r"\1d\2", line) for line in plain]
    return [_REPEATED_DIE.sub(_counted, line) for line in plain]


def _counted(repeated: re.Match[str]) -> str:
    return f"{repeated[1]} {repeated[3].casefold().count('d') + 1}{repeated[2]}"


def all_matches(patterns: Sequence[re.Pattern[str]], line: str) -> list[re.Match[str]]:
    """Of the first pattern that accounts for the whole line, but for its commas."""
    for pattern in patterns:
        if not re.search(r"\w", pattern.sub("", line).replace(" and ", "")):
            return list(pattern.finditer(line))
    return []


def without_heading(line: str) -> tuple[str, str]:
    heading = _HEADING.match(line)
    return (name_key(heading["label"]), line[heading.end() :]) if heading else ("", line)


def affiliations_in(line: str) -> list[re.Match[str]]:
    label, rest = without_heading(line)
    return all_matches(_AFFILIATION_DIE, STAT.sub("", rest)) if label[:5] in ("", "affil") else []


def affiliation_stretches(lines: Sequence[str]) -> list[tuple[int, int]]:
    """A new character starts where an Affiliation comes again."""
    stretches: list[tuple[int, int]] = []
    seen: set[str] = set()
    for at, line in enumerate(lines):
        names = {name_key(match["name"]) for match in affiliations_in(line)}
        if names and (not stretches or names & seen or at - stretches[-1][1] > 4):
            stretches.append((at, at))
            seen = set()
        elif names:
            stretches[-1] = (stretches[-1][0], at)
        seen |= names
    return stretches


def recognises(lines: Sequence[str]) -> bool:
    """A post names one Affiliation, and has no Limit."""
    lines = tidied(lines)
    has_a_limit = any(SFX_OR_LIMIT.match(line) and line[0] in "Ll" for line in lines)
    for first, last in affiliation_stretches(lines):
        found = [match for line in lines[first : last + 1] for match in affiliations_in(line)]
        is_a_mob = found[0]["dice"][0].isdigit() and found[0]["dice"][0] != "1"
        is_labelled = any(
            re.search(r"(?i)^affiliation|\bmob\b|large.scale", line) for line in lines[max(0, first - 3) : first + 1]
        )
        is_a_row_of_them = len(found) > 1 and last - first <= 4 and (len(found) == 3 or is_labelled)
        if is_a_row_of_them or (is_a_mob and is_labelled) or has_a_limit:
            return True
    return False


def is_no_name(line: str) -> bool:
    return bool(
        _KIND_OF_CHARACTER.fullmatch(line)
        or _HEADING.match(line)
        or SFX_OR_LIMIT.match(line)
        or re.search(rf"(?i)\b{DIE}\b|^[0-9]+ ?xp", line)
    )
