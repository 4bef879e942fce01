"""The one way in which names are compared: of people, fights, sides, effects, powers and verbs alike."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Unicode's default ignorable code points, and the blank of Braille.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bc\u2032\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
_BRITISH = {
    "armor": "armour",
    "color": "colour",
    "vapor": "vapour",
    "defense": "defence",
    "offense": "offence",
    "maneuver": "manoeuvre",
    "paralyze": "paralyse",
    "specialt": "specialit",
}


def plain_characters(text: str) -> str:
    """Without what cannot be seen, and with one form of each apostrophe, quote, dash, letter and digit."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).translate(_PUNCTUATION))


def folded(text: str) -> str:
    """Also in lower case, and in one spelling."""
    text = plain_characters(text).casefold()
    for american, british in _BRITISH.items():
        text = text.replace(american, british)
    return text


@lru_cache(32_768)
def name_key(name: str) -> str:
    """Two names are the same if their keys are. A key is for comparing, and is never shown or stored."""
    return " ".join(folded(name).split())


def same_name(name: str, among: Iterable[str]) -> str | None:
    """How that name is spelt there, if it is there. An older campaign may hold two spellings, so an exact one wins."""
    key = name_key(name)
    same = [other for other in among if name_key(other) == key]
    return name if name in same else next(iter(same), None)
