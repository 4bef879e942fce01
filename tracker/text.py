"""Checks users' text where it enters."""

import re
import unicodedata
from collections.abc import Iterable

from events.names import name_key
from events.refusal import Refusal
from tracker import limits
from tracker.prose import UNSAFE, shown


def clean(text: str) -> str:
    if found := UNSAFE.search(text):
        raise Refusal(f"That holds a control character (U+{ord(found[0]):04X}). Type it again without.")
    return unicodedata.normalize("NFC", text)


def name(text: str) -> str:
    """A name of anything, with its spaces tidied."""
    tidy = " ".join(clean(text).split())
    if not name_key(tidy):
        raise Refusal("A name cannot be empty.")
    limits.within(len(tidy), limits.NAME, "characters in a name")
    return tidy


def refuse_repeats(names: Iterable[str], what: str) -> None:
    """The second of two would take the place of the first."""
    seen = set()
    for each in names:
        if name_key(each) in seen:
            raise Refusal(f"There are two {what} called {shown(each)}. Keep one, or rename the other.")
        seen.add(name_key(each))


def number(text: str, what: str, least: int = 0, most: int = limits.NUMBER) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", text.strip()):
        raise Refusal(f"{what} needs a whole number, not {shown(text)}.")
    if not least <= (value := int(text)) <= most:
        raise Refusal(f"{what} runs from {least:,} to {most:,}, so it cannot be {value:,}.")
    return value
