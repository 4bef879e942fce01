"""Finds what a typed word means: an exact name wins, then a unique prefix, in any letter case."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from events.refusal import Refusal
from tracker.prose import listed, shown

T = TypeVar("T")


def _plain(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(each))


def starting(typed: str, names: Iterable[str]) -> list[str]:
    folded = typed.casefold()
    found = [name for name in names if name.casefold().startswith(folded)] if typed else []
    return [name for name in found if name.casefold() == folded][:1] or found


def matching(typed: str, names: Collection[str]) -> list[str]:
    """Where no name starts so, a later word of one will do, or a name without its accents or spaces."""
    if found := starting(typed, names):
        return found
    plain = _plain(typed)
    squeezed = [name for name in names if _plain(name).replace(" ", "") == plain]
    return squeezed or [name for name in names if plain and f" {plain}" in f" {_plain(name)}"]


def pick(typed: str, options: Mapping[str, T], what: str) -> T:
    if typed in options:
        return options[typed]
    found = matching(typed, options)
    if len(found) == 1:
        return options[found[0]]
    if found:
        raise Refusal(f"{shown(typed)} could be {listed(found, 'or')}. Type more of it.")
    folded = {name.casefold(): name for name in options}
    if close := get_close_matches(typed[:100].casefold(), folded, 2):
        raise Refusal(
            f"There is no {what} {shown(typed)}. Did you mean {listed(map(folded.__getitem__, close), 'or')}?"
        )
    choices = f"Choose from {listed(options, 'or')}." if options else "There are none yet."
    raise Refusal(f"There is no {what} {shown(typed)}. {choices}")


def choose(typed: str, options: Iterable[str], what: str) -> str:
    return pick(typed, {option: option for option in options}, what)
