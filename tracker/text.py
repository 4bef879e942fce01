"""Where users' text enters, and small helpers for the text that leaves."""

import re
import unicodedata
from collections.abc import Iterable

from events.refusal import Refusal
from tracker import limits

# Controls could drive the terminal, direction overrides could disguise a name, and surrogates cannot be stored.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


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


def brief(text: str, longest: int = 70) -> str:
    """Bad input, made safe and short for a message."""
    safe = " ".join(UNSAFE.sub("?", text[: longest + 1]).split())
    return safe[:longest] + when(len(safe) > longest, "…")


def shown(text: str, longest: int = 70) -> str:
    return f'"{brief(text, longest)}"'


def listed(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def when(condition: object, text: str) -> str:
    """A part of a sentence that is there only sometimes."""
    return text if condition else ""


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))
