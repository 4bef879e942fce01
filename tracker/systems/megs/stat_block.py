"""Reads MEGS stat blocks, as write-up sites, the books and forums lay them out."""

import re
from collections.abc import Iterator, Sequence

from events.names import name_key
from events.refusal import Refusal
from tracker.language.questions import Asker
from tracker.prose import shown
from tracker.sheet import stat_blocks
from tracker.sheet.stat_blocks import SheetReader, Values
from tracker.sheet.stat_lines import cells, stretches
from tracker.systems.megs import abilities, ability_lists, foundry
from tracker.systems.megs.ability_lists import LEAVE_OUT
from tracker.systems.megs.sheet import ATTRIBUTES
from tracker.systems.megs.stat_lines import (
    HEADING,
    LABELS,
    LISTS,
    NOTHING,
    ROW_OF_SEVERAL,
    ROW_TITLE,
    STAT,
    attributes_in,
    is_no_name,
    recognises,
    stats_in,
    tidied,
)


class _Sheet:
    """One character, line by line."""

    def __init__(self, name: str, asker: Asker) -> None:
        self.name, self.asker = name, asker
        self.stats: Values = {}
        self.lists: dict[str, list[str]] = {key: [] for key in LISTS.values()}
        self.words: list[str] = []
        self.section = ""
        """The list that lines go to, or "prose" under a heading of words."""
        self.after_a_gap = False

    def take(self, line: str) -> None:
        heading = HEADING.match(line)
        if not line:
            self.after_a_gap = bool(self.lists.get(self.section, True))
            return
        if stats := stats_in(line):
            self._take_stats(line, stats)
        elif heading and name_key(heading["label"]) in LISTS and not ability_lists.is_a_rated_power(line):
            self.section = LISTS[name_key(heading["label"])]
            self.lists[self.section] += filter(None, [line[heading.end() :]])
        elif heading and self._is_a_remark_in_a_list(line, heading):
            self.words.append(line)
            self.after_a_gap = True  # So that the list goes on only if a power comes next.
            return
        elif heading and not ability_lists.is_a_rated_power(line):
            self.section = "prose"
            self.words.append(line)
        else:
            self._take_more(line)
        self.after_a_gap = False

    def _is_a_remark_in_a_list(self, line: str, heading: re.Match[str]) -> bool:
        """As a power's own Limitation is."""
        is_a_remark = name_key(heading["label"]).startswith(("limitation", "bonus", "note"))
        return is_a_remark and self.section in self.lists and heading.end() < len(line)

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
        is_plain = not cells(ROW_TITLE.sub("", STAT.sub("", line), count=1).strip(".()*"))
        for stat in stats:
            key, value = LABELS.key_of(stat), stat["value"].rstrip(".*").replace(",", "")
            numbers = [] if re.fullmatch(NOTHING, value, re.IGNORECASE) else ability_lists.numbers_in(value)
            if added := re.match(r"([0-9]{1,9}) ?\+ ?([0-9]{1,9})", value):
                numbers = [str(int(added[1]) + int(added[2])), numbers[0]]
            if value.isdecimal() and self.stats.get(key, numbers[0]) == numbers[0]:
                self.stats[key] = numbers[0]
            elif numbers or not re.fullmatch(NOTHING, value, re.IGNORECASE):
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


def _read(lines: Sequence[str], asker: Asker) -> Iterator[Values]:
    tidy = tidied(lines)
    if sum(bool(ROW_OF_SEVERAL.fullmatch(line)) for line in tidy) > 2:
        raise Refusal("Each attribute has several numbers. Give each character a row, or a stat block of their own.")
    for block in stat_blocks.blocks(tidy, stretches(tidy, attributes_in), is_no_name, asker):
        yield stat_blocks.filled(_Sheet(block.name, asker), block.lines)


READER = SheetReader(recognises, _read, LABELS.keys | LISTS, from_json=foundry.read_actor)
