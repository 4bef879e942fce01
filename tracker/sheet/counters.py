"""Counters of the GM's own, such as arrows or XP.

They are kept among a sheet's stats, under a mark that no stat has, so that they are carried as wounds and points are.
"""

import re

from events.names import same_name
from events.refusal import Refusal
from events.sheet import Sheet
from tracker import limits, prose, text

KEY = "counters"
_MARK = "#"
# arrows 12; XP: 4
_ENTRY = re.compile(r"(.{1,80}?)[\s:=]{1,9}(-?[0-9]+)")


def is_counter(key: str) -> bool:
    return key.startswith(_MARK)


def key_of(name: str) -> str:
    return _MARK + name


def of(sheet: Sheet) -> dict[str, int]:
    return {key.removeprefix(_MARK): value for key, value in sheet.stats.items() if is_counter(key)}


def spelling(name: str, sheet: Sheet) -> str:
    """How the sheet has that counter, or else the name as it is."""
    return same_name(name, of(sheet)) or name


def checked_name(name: str) -> str:
    if set(name) & set(",;"):
        raise Refusal("A counter's name cannot hold a comma or a semicolon.")
    return text.name(name)


def write(sheet: Sheet) -> str:
    return ", ".join(f"{name} {value}" for name, value in of(sheet).items())


def with_others(written: str, sheet: Sheet) -> str:
    """These, and those of the sheet that they do not name."""
    named = [name for name, _ in _read(written)]
    return ", ".join([written, *(f"{name} {value}" for name, value in of(sheet).items() if not same_name(name, named))])


def replace_all(sheet: Sheet, written: str) -> None:
    entries = _read(written)
    text.refuse_repeats((name for name, _ in entries), KEY)
    sheet.stats = {key: value for key, value in sheet.stats.items() if not is_counter(key)}
    sheet.stats |= {key_of(name): value for name, value in entries}


def _read(written: str) -> list[tuple[str, int]]:
    return [_read_one(entry.strip()) for entry in re.split("[,;]", written) if entry.strip()]


def _read_one(entry: str) -> tuple[str, int]:
    match = _ENTRY.fullmatch(entry)
    if not match:
        raise Refusal(f"Counters read like arrows 12, XP 4, not {prose.shown(entry)}.")
    return text.name(match[1]), text.number(match[2], match[1], -limits.NUMBER)
