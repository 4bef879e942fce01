"""Turns the words after a verb into a command."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from events.names import name_key, same_name
from events.refusal import Refusal
from tracker.language.matching import choose, matching
from tracker.language.params import Choice, Flag, Number, Placement
from tracker.language.verbs import Command, Slot, Verb
from tracker.language.words import Word, check_quotes, split, unquote
from tracker.prose import shown, when


def parse(verb: Verb, line: str, context: Any, defaults: Mapping[str, object] = {}) -> Command:
    values = {**defaults, **read(verb, line, context)}
    for slot in verb.slots:
        if slot.field in values:
            continue
        if slot.param.implied:
            values[slot.field] = slot.param.imply(context)
        elif slot.required:
            raise Refusal(f"`{verb.name}` needs {slot.usage}: {slot.param.help}. Like this: {verb.command.example}")
    return verb.command(**values)


def read(verb: Verb, line: str, context: Any, *, options_only: bool = False) -> dict[str, object]:
    """The values that the line gives, by field."""
    values: dict[str, object] = {}
    slots = [] if options_only else verb.placed
    placed: list[Word] = []
    for word in split(line):
        if not word.key and _is_flag(verb, word, slots, len(placed), context):
            _put_flag(verb, matching(word.raw, verb.flags)[0], values)
        elif _starts_rest(verb, word, slots[len(placed) :]):
            placed.append(Word("", line[word.start :].strip(), word.start))
            break
        elif word.key:
            _put_pair(verb, check_quotes(word), values, context)
        else:
            placed.append(check_quotes(word))
    for word in _place(slots, placed, values, context):
        _put_flag(verb, _flag_for_extra_word(verb, word, context), values)
    return values


def _flag_for_extra_word(verb: Verb, word: Word, context: Any) -> str:
    """A word for which no place is left can only be the start of a flag."""
    if name_key(word.text) in verb.keys(context):
        raise Refusal(f"{word.text} needs its value joined on, like this: {word.text}=…")
    is_like_a_flag = matching(word.text, verb.flags) or get_close_matches(word.text.casefold(), verb.flags)
    if not is_like_a_flag:
        raise Refusal(
            f"{shown(word.text)} is no flag of `{verb.name}`, or is one word too many: "
            f"double quotes hold spaces. Like this: {verb.command.example}"
        )
    return choose(word.text, verb.flags, f"`{verb.name}` flag")


def _is_flag(verb: Verb, word: Word, slots: list[Slot], filled: int, context: Any) -> bool:
    """A flag's word is a name instead where a name is still needed, or where someone is called that."""
    typed = name_key(word.raw)
    if typed not in verb.flags:
        return _is_a_flags_start(verb, typed, slots, filled, context)
    if filled >= len(slots) or isinstance(slots[filled].param, Choice | Number):
        return True  # No name could stand here.
    names_needed = sum(slot.must_be_typed and slot.param.placement is Placement.PLACED for slot in slots)
    is_someones_name = same_name(typed, slots[filled].param.options(context))
    return filled >= names_needed and not is_someones_name


def _is_a_flags_start(verb: Verb, typed: str, slots: list[Slot], filled: int, context: Any) -> bool:
    """In `attack Brute crit` the attacker is implied, so `crit` is a flag unless a name starts that way."""
    is_last_of_several_places = 0 < filled == len(slots) - 1
    if not (is_last_of_several_places and any(slot.param.implied for slot in slots)):
        return False
    return len(matching(typed, verb.flags)) == 1 and not matching(typed, slots[filled].param.options(context))


def _starts_rest(verb: Verb, word: Word, free: list[Slot]) -> bool:
    return bool(free) and free[0].param.placement is Placement.REST and word.key not in verb.keyed


def _put(values: dict[str, object], key: str, value: object, label: str) -> None:
    if values.setdefault(key, value) != value:
        raise Refusal(f"{label} is given twice. Keep one.")


def _put_flag(verb: Verb, flag: str, values: dict[str, Any]) -> None:
    slot = verb.flags[flag]
    if isinstance(slot.param, Flag) and slot.param.many:
        values[slot.field] = tuple(dict.fromkeys((*values.get(slot.field, ()), flag)))
    else:
        _put(values, slot.field, slot.flags[flag], f"The {slot.word}")


def _put_pair(verb: Verb, word: Word, values: dict[str, Any], context: Any) -> None:
    if word.key not in verb.keyed and (others := verb.placed_as(Placement.PAIRS)):
        _put(values.setdefault(others[0].field, {}), word.key, word.text, f"{word.key}=")
        return
    if not matching(word.key, verb.keyed) and word.key in verb.flags:
        raise Refusal(f"`{word.key}` takes no value. Write the word alone.")
    slot = verb.keyed[choose(word.key, verb.keyed, f"`{verb.name}` key")]
    _put(values, slot.field, slot.param.read(word, slot.word, context), f"{slot.word}=")


def _place(slots: list[Slot], words: list[Word], values: dict[str, object], context: Any) -> list[Word]:
    """Give the placed words to their slots, and return those left over."""
    if len(words) < sum(slot.required for slot in slots):
        slots = [slot for slot in slots if not slot.param.implied]
    for index, (slot, word) in enumerate(zip(slots, words, strict=False)):
        if slot.param.placement is Placement.REST:
            values[slot.field] = unquote(word.raw)
        elif slot.param.placement is Placement.WORDS:
            joined = Word("", " ".join(each.text for each in words[index:]), word.start)
            values[slot.field] = slot.param.read(joined, slot.word, context)
            return []
        else:
            try:
                values[slot.field] = slot.param.read(word, slot.word, context)
            except Refusal as refusal:
                spaced = when(len(words) > len(slots) and index > 0, " Double quotes hold a name's spaces.")
                raise Refusal(f"{refusal}{spaced}") from refusal
    return words[len(slots) :]
