"""Finds what a typed word means: an exact name wins, then a unique prefix."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from events.names import name_key, plain_characters
from events.refusal import Refusal
from tracker.prose import listed, shown

T = TypeVar("T")


def _bare(text: str) -> str:
    """Without accents, and as it is spelt: "defens" is not yet a whole word to respell."""
    letters = unicodedata.normalize("NFKD", plain_characters(text)).casefold()
    return "".join(each for each in letters if not unicodedata.combining(each))


def starting(typed: str, names: Iterable[str]) -> list[str]:
    """The names that are the one typed, or else those that start with it."""
    key = name_key(typed)
    found = [name for name in names if name_key(name).startswith(key)] if key else []
    if typed in found:
        return [typed]
    return [name for name in found if name_key(name) == key] or found


def matching(typed: str, names: Collection[str]) -> list[str]:
    """Where no name starts so, a later word of one will do, or a name without its accents or spaces."""
    if found := starting(typed, names):
        return found
    for form in (_bare, name_key):
        wanted = form(typed)
        squeezed = [name for name in names if form(name).replace(" ", "") == wanted]
        if found := squeezed or [name for name in names if wanted and f" {wanted}" in f" {form(name)}"]:
            return found
    return []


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
