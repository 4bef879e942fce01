"""Labels with their numbers, as a stat block sets them out: in lines, in rows of several, or in a table."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from events.names import name_key
from tracker.sheet.stat_blocks import name_in


def any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def cells(line: str) -> list[str]:
    return re.findall(r"[^\s|,;/:!]+", line)


def _paired(labels: Sequence[str], values: Sequence[str]) -> str:
    fits = len(labels) == len(values) and all(value[0] in "0123456789-?" for value in values)
    return " ".join(map("{}: {}".format, labels, values)) if fits else ""


class Labels:
    """The names of a game's stats."""

    def __init__(self, spellings: Mapping[str, Sequence[str]]) -> None:
        self.keys = {spelling: key for key, others in spellings.items() for spelling in (key, *others)}
        self.pattern = rf"(?<![\w/])(?:{any_of(self.keys)})\.?"
        self._any = re.compile(rf"(?i)(?:{any_of(self.keys)})\b")
        # DEX/STR/BODY: 7/4/5
        self._row = re.compile(
            rf"(?i)({self.pattern}(?: ?/ ?(?:{any_of(self.keys)})){{1,10}}):? ([0-9]+(?: ?/ ?[0-9]+){{1,10}})"
        )

    def with_a_value(self, value: str) -> re.Pattern[str]:
        gap = r"(?: ?[:=|] ?(?:\| )?| - (?=[0-9])| |(?=[0-9]))"
        return re.compile(rf"(?i)(?P<label>{self.pattern}){gap}(?P<value>{value})")

    def key_of(self, stat: re.Match[str]) -> str:
        return self.keys[name_key(stat["label"]).rstrip(".")]

    def beside_their_numbers(self, lines: Iterable[str]) -> Iterator[str]:
        """A table has its labels on one line, and their numbers on the next."""
        rest = list(reversed([line for line in lines if not line or re.search(r"\w", line)]))
        while rest:
            line = self._row.sub(lambda row: _paired(cells(row[1]), cells(row[2])) or row[0], rest.pop())
            labels = self._any.findall(line) if rest and not cells(self._any.sub("", line)) else []
            if labels and (paired := _paired(labels, cells(rest[-1]))):
                rest.pop()
                line = paired
            yield line


def stretches(lines: Sequence[str], keys_in: Callable[[str], Sequence[str]]) -> list[tuple[int, int]]:
    """Each character's first and last line of numbers.

    A new one starts where the last one's first stat comes again, or under a name where any of their stats does.
    """
    found: list[tuple[int, int]] = []
    seen: list[str] = []
    for at, keys in enumerate(map(keys_in, lines)):
        is_under_a_name = keys and found and at - 1 > found[-1][1] and name_in(lines[at - 1])
        if keys and (not found or seen[0] in keys or (is_under_a_name and not set(keys).isdisjoint(seen))):
            found.append((at, at))
            seen = list(keys)
        elif keys:
            found[-1] = (found[-1][0], at)
            seen = list(dict.fromkeys([*seen, *keys]))
    return found
