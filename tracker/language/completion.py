"""What the word being typed could become."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from events.names import folded
from tracker.language.matching import matching
from tracker.language.params import Pairs
from tracker.language.verbs import Command, Verb, describe
from tracker.language.words import quote, split

_LAST_ITEM = re.compile(r'(?:"[^"]*"|[^"])*?("[^"]*|[^\s",=]*)')


class Completions(NamedTuple):
    stem: str
    """The line, without the part that an option replaces."""
    options: list[str]


def verb_of(line: str, verbs: Mapping[str, type[Command]]) -> Verb | None:
    found = matching(line.strip().partition(" ")[0], verbs)
    return describe(verbs[found[0]]) if len(found) == 1 else None


def starts_with_a_verb(line: str, verbs: Mapping[str, type[Command]]) -> bool:
    """Written in full, since many a first word of a player's post is the start of some verb."""
    return any(word.casefold() in verbs for word in line.split()[:1])


def _starts(option: str, typed: str) -> bool:
    """Half a word has no other spelling yet, so it is also tried as it stands."""
    return folded(option).startswith(folded(typed)) or option.casefold().startswith(typed)


def narrow(line: str, options: Iterable[str]) -> Completions:
    """Those of the options that the line's last word, or last list item, is the start of."""
    stem, typed = _cut(line)
    fitting = [option for option in dict.fromkeys(options) if _starts(option, typed)]
    return Completions(stem, [option if option.endswith("=") else quote(option) for option in fitting])


def complete(line: str, verbs: Mapping[str, type[Command]], context: Any) -> Completions:
    stem, _ = _cut(line)
    if not stem.strip():
        return narrow(line, verbs)
    verb = verb_of(stem, verbs)
    return narrow(line, _options(verb, stem, context) if verb else ())


def _cut(line: str) -> tuple[str, str]:
    """The line up to the word or list item that is being typed, and then that."""
    last = _LAST_ITEM.fullmatch(line)
    return (line[: last.start(1)], last[1].lstrip('"').casefold()) if last else (line, "")


def _options(verb: Verb, stem: str, context: Any) -> list[str]:
    *before, current = split(stem + "?")  # The ? stands for the word that is being typed.
    if current.key:
        return _values_for(verb, current.key, context)
    filled = sum(1 for word in before[1:] if not word.key and word.raw not in verb.flags)
    names = list(verb.placed[filled].param.options(context)) if filled < len(verb.placed) else []
    is_in_a_list = stem.rstrip().endswith(",")
    if is_in_a_list or filled < sum(slot.must_be_typed for slot in verb.placed):
        return names
    return [*names, *verb.flags, *(f"{key}=" for key in verb.keys(context))]


def _values_for(verb: Verb, key: str, context: Any) -> list[str]:
    if key in verb.keyed:
        return list(verb.keyed[key].param.options(context))
    takes_any_key = (slot.param for slot in verb.slots if isinstance(slot.param, Pairs))
    return [value for pairs in takes_any_key for value in pairs.values(key, context)]
