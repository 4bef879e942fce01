"""Parts of sentences."""

import re
from collections.abc import Iterable

# Controls could drive the terminal, direction overrides could disguise a name, and surrogates cannot be stored.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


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


def in_runs(names: Iterable[str]) -> list[str]:
    """Goon 1, Goon 2 and Goon 3 become Goon 1-3."""
    runs: list[tuple[str, list[int]]] = []
    for name in names:
        stem, _, number = name.rpartition(" ")
        if not (stem and number.isdecimal() and number == str(int(number))):
            runs.append((name, []))
        elif runs and (runs[-1][0], runs[-1][1][-1:]) == (stem, [int(number) - 1]):
            runs[-1][1].append(int(number))
        else:
            runs.append((stem, [int(number)]))
    return [
        stem + (f" {numbers[0]}" + when(numbers[1:], f"-{numbers[-1]}") if numbers else "") for stem, numbers in runs
    ]
