"""Checks users' text where it enters."""

import re
import unicodedata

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
    if not tidy:
        raise Refusal("A name cannot be empty.")
    limits.within(len(tidy), limits.NAME, "characters in a name")
    return tidy


def number(text: str, what: str, least: int = 0, most: int = limits.NUMBER) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", text.strip()):
        raise Refusal(f"{what} needs a whole number, not {shown(text)}.")
    if not least <= (value := int(text)) <= most:
        raise Refusal(f"{what} runs from {least:,} to {most:,}, so it cannot be {value:,}.")
    return value
