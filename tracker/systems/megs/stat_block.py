"""Reads MEGS stat blocks, as write-up sites, the books and forums lay them out."""

import re
from collections.abc import Iterator, Sequence

from events.names import name_key
from tracker.language.questions import Asker
from tracker.prose import shown
from tracker.sheet import stat_blocks
from tracker.sheet.stat_blocks import Block, SheetReader, Values
from tracker.systems.megs import abilities, ability_lists, foundry
from tracker.systems.megs.ability_lists import LEAVE_OUT
from tracker.systems.megs.catalogue import POWERS
from tracker.systems.megs.sheet import ATTRIBUTES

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
_STATS = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in (key, *spellings)}
_LISTS = {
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


_LABEL = rf"(?<![\w/])(?:{_any_of(_STATS)})\.?"
_LABELS = re.compile(rf"(?i)(?:{_any_of(_STATS)})\b")
_NOTHING = r"(?:-+|n/?a|none|nil)(?![\w-])"
# Dex: 07; STR 4 (9); Init 22/24; Aura --; Mind: ??
_STAT = re.compile(
    rf"(?i)(?P<label>{_LABEL})(?: ?[:=|] ?(?:\| )?| - (?=[0-9])| |(?=[0-9]))"
    rf"(?P<value>[0-9][^\s,;|/()\[\]]*+(?: ?(?:/|or |-+>|to ) ?[0-9]+)*+(?: ?[(\[][^()\[\]]*[0-9][^()\[\]]*[)\]])?"
    rf"|{_NOTHING}|\?+|[ol][0-9]\b|var(?:ies|iable)?\b)"
)
# DEX/STR/BODY: 7/4/5
_ROW_OF_STATS = re.compile(rf"(?i)({_LABEL}(?: ?/ ?(?:{_any_of(_STATS)})){{1,10}}):? ([0-9]+(?: ?/ ?[0-9]+){{1,10}})")
_HEADING = re.compile(
    rf"(?i)(?P<label>{_any_of(_LISTS)}|{_PROSE}|connections)(?: ?\([^()]{{0,40}}\))?(?: ?:| -(?= )|$) ?"
)
_LATER_HEADING = re.compile(rf"(?i)(?<=[ .;|])(?:{_any_of(_LISTS)}|{_PROSE}) ?:|[(\[]|[)\]]")
# The Physical of "Physical: Dex 7, Str 4"
_ROW_TITLE = re.compile(r"(?i)\W*(?:(?:physical|mental|mystical|attributes|stats)\W*)?")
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


def _cells(line: str) -> list[str]:
    return re.findall(r"[^\s|,;/:]+", line)


def _with_labels_beside_numbers(lines: Sequence[str]) -> Iterator[str]:
    """A table has its labels on one line, and their numbers on the next."""
    rest = list(reversed([line for line in lines if not line or re.search(r"\w", line)]))
    while rest:
        line = _ROW_OF_STATS.sub(lambda row: _paired(_cells(row[1]), _cells(row[2])) or row[0], rest.pop())
        labels = _LABELS.findall(line) if rest and not _cells(_LABELS.sub("", line)) else []
        if labels and (paired := _paired(labels, _cells(rest[-1]))):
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
        elif not depth and not _HEADING.fullmatch(line[start : found.end()]):
            yield line[start : found.start()].strip()
            start = found.start()
    yield line[start:]


def _with_the_name_apart(line: str) -> list[str]:
    """As in "Thug: DEX 3 STR 3 BODY 3"."""
    stats = list(_STAT.finditer(line))
    before = line[: stats[0].start()].rstrip(" :,-(|") if len(stats) >= 3 else ""
    is_a_name = stat_blocks.name_in(before) and before[-1:].isalnum() and not before.split()[-1].islower()
    is_a_name = is_a_name and "[" not in before and not (_HEADING.match(line) or _ROW_TITLE.fullmatch(before))
    return [f"Name: {stat_blocks.name_in(before)}", line[stats[0].start() :]] if is_a_name else [line]


def _tidied(lines: Sequence[str]) -> list[str]:
    whole = _with_labels_beside_numbers(list(_with_brackets_closed(lines)))
    return [each for line in whole for part in _cut_at_headings(line) for each in _with_the_name_apart(part)]


def _stats_in(line: str) -> list[re.Match[str]]:
    """Only a line that starts with one has any: "Iron Will 5" and "Gun [BODY 3]" have none."""
    stats = list(_STAT.finditer(line))
    return (
        stats
        if stats and _ROW_TITLE.fullmatch(line[: stats[0].start()]) and "[" not in line[: stats[0].start()]
        else []
    )


def _key(stat: re.Match[str]) -> str:
    return _STATS[name_key(stat["label"]).rstrip(".")]


def _stretches(lines: Sequence[str]) -> list[tuple[int, int]]:
    """A new character starts where the last one's first attribute comes again."""
    stretches: list[tuple[int, int]] = []
    opener = ""
    for at, line in enumerate(lines):
        keys = [key for key in map(_key, _stats_in(line)) if key in ATTRIBUTES]
        if keys and (not stretches or opener in keys):
            opener = keys[0]
            stretches.append((at, at))
        elif keys:
            stretches[-1] = (stretches[-1][0], at)
    return stretches


def _is_no_name(line: str) -> bool:
    has_a_known_power = any(ability_lists.is_a_rated_power(entry) for entry in abilities.split(line))
    known = POWERS.look_up(line)
    return bool(_HEADING.match(line) or _stats_in(line) or has_a_known_power or (known and known.unrated))


class _Sheet:
    """One character, line by line."""

    def __init__(self, name: str, asker: Asker) -> None:
        self.name, self.asker = name, asker
        self.stats: Values = {}
        self.lists: dict[str, list[str]] = {key: [] for key in _LISTS.values()}
        self.words: list[str] = []
        self.section = ""
        """The list that lines go to, or "prose" under a heading of words."""
        self.after_a_gap = False

    def take(self, line: str) -> None:
        heading = _HEADING.match(line)
        if not line:
            self.after_a_gap = bool(self.lists.get(self.section, True))
            return
        if stats := _stats_in(line):
            self._take_stats(line, stats)
        elif heading and name_key(heading["label"]) in _LISTS and not ability_lists.is_a_rated_power(line):
            self.section = _LISTS[name_key(heading["label"])]
            self.lists[self.section] += filter(None, [line[heading.end() :]])
        elif heading and not ability_lists.is_a_rated_power(line):
            self.section = "prose"
            self.words.append(line)
        else:
            self._take_more(line)
        self.after_a_gap = False

    def _take_more(self, line: str) -> None:
        """A list ends at a gap or at another label. But a line that is all powers is read wherever it stands."""
        entries = list(ability_lists.entries_of(line))
        all_rated = all(abilities.gadget_parts(each) or abilities.read_rated(each, "") for each in entries)
        has_known = any(abilities.gadget_parts(each) or ability_lists.is_a_rated_power(each) for each in entries)
        has_another_label = re.match(r"[^:,\[(]{1,30}: [^\W\d]", line) and not abilities.lacks_its_number(line)
        if self.section in self.lists and ((all_rated and has_known) or not (self.after_a_gap or has_another_label)):
            self.lists[self.section].append(line)
        elif all_rated and has_known and (self.section != "prose" or self.after_a_gap or self._is_beside_the_numbers()):
            self.section = "powers"
            self.lists["powers"].append(line)
        else:
            self.section = "prose" if self.section else ""
            self.words.append(line)

    def _is_beside_the_numbers(self) -> bool:
        return not any(self.lists.values())

    def _take_stats(self, line: str, stats: Sequence[re.Match[str]]) -> None:
        self.section = ""
        is_plain = not _cells(_ROW_TITLE.sub("", _STAT.sub("", line), count=1).strip(".()*"))
        for stat in stats:
            key, value = _key(stat), stat["value"].rstrip(".*")
            numbers = [] if re.fullmatch(_NOTHING, value, re.IGNORECASE) else ability_lists.numbers_in(value)
            if value.isdecimal() and self.stats.get(key, numbers[0]) == numbers[0]:
                self.stats[key] = numbers[0]
            elif numbers or not re.fullmatch(_NOTHING, value, re.IGNORECASE):
                is_plain = False
                earlier = [self.stats.pop(key)] if key in self.stats else []
                question = (
                    f"{self.name}'s sheet says {shown(stat[0])}{' as well' * len(earlier)}. What is {key.upper()}?"
                )
                if (chosen := self.asker.ask(question, *earlier, *numbers, LEAVE_OUT)) != LEAVE_OUT:
                    self.stats[key] = chosen
        if not is_plain:
            self.words.append(line)

    def values(self) -> Values:
        """A stat block is the whole sheet, so what it lacks is cleared. Hero Points are earned in play, and stay."""
        lists, left_over = ability_lists.read(self.lists, self.name, self.asker)
        blank = dict.fromkeys((*ATTRIBUTES, "init"), "")
        return {"name": self.name} | blank | self.stats | lists | stat_blocks.as_words([*self.words, *left_over])


def _read_block(block: Block, asker: Asker) -> Values:
    sheet = _Sheet(block.name, asker)
    for line in block.lines:
        sheet.take(line)
    return sheet.values()


def _read(lines: Sequence[str], asker: Asker) -> Iterator[Values]:
    tidy = _tidied(lines)
    for block in stat_blocks.blocks(tidy, _stretches(tidy), _is_no_name, asker):
        yield _read_block(block, asker)


def _recognises(lines: Sequence[str]) -> bool:
    """JAGS has STR, INT and WIL too, but no DEX or BODY."""
    keys = {_key(stat) for line in _tidied(lines) for stat in _stats_in(line)}
    return len(keys.intersection(ATTRIBUTES)) >= 3 and not keys.isdisjoint(("dex", "body", "mind", "spirit"))


READER = SheetReader(_recognises, _read, _STATS | _LISTS, from_json=foundry.read_actor)
