"""A form's fields, however they are set out: "Total = 14 | Pay to react → N | Push ✓".

The other steps read a spend or a name up to the end of its sentence, so each such field is made into one.
"""

import re
from collections.abc import Iterator

from tracker.fight.posts import Mark
from tracker.systems.heroic.posts.tokens import any_of

_TO_REACT = re.compile(f"(?i:{any_of('fields_to_react')})")
_OF_A_COMPLICATION = re.compile(f"(?i:{any_of('fields_of_a_complication')})")
_READ_APART = rf"{_TO_REACT.pattern}|{_OF_A_COMPLICATION.pattern}|{any_of('fields_of_a_spend')}"
_SEPARATOR = r"[|/;,.·•-]"
_AN_ANSWER = re.compile(
    rf"(?i:(?P<yes>y|yes(?: please)?|true|[✓✔✅☑])|(?P<no>n|no(?: thanks)?|false|[✗✘❌])|-)(?= ?(?:{_SEPARATOR}|$)| \()"
    r"(?!/[aA]\b|-\w)"
)
# After a label. A yes or a no needs no mark, and the dash of "PP - 1" may be a minus.
_MARK = rf"\??(?: (?={_AN_ANSWER.pattern})| ?[:=→] ?| - (?=\S)(?!(?<=pp - )[0-9]))"
_FIELD = re.compile(rf"(?i)(?:(?P<apart>{_READ_APART})|{any_of('fields_of_a_result')}|{any_of('other_fields')}){_MARK}")
_ONLY_A_LABEL = re.compile(rf"(?i)(?:{_READ_APART}|{any_of('fields_of_a_result')})[:?]?")
_AFTER_A_SEPARATOR = re.compile(rf"(?:^|{_SEPARATOR} ?|: ?)$")
# As before the label in "+5 for a PP = 18"
_IN_A_PHRASE = re.compile(rf"(?i)(?:{any_of('unfinished')}|(?<![0-9d])[1-3]|\bone) $")
_AFTER_A_VALUE = re.compile(r"\w $")
_LAST_SEPARATOR = re.compile(r"(?<=\S) ?(?:(?<= )[/-]+|[|;,·•]) ?$")
_EMPTY_BOX = r"\[ \]|\( \)|[☐⬜]|^[❌✗✘]"
_HAS_AN_EMPTY_BOX = re.compile(rf"(?m)^.*(?:{_EMPTY_BOX}).*$")
_BOX = re.compile(rf"(?m)(?P<empty>{_EMPTY_BOX})|[\[(][xX✓•][\])]|[☑☒✅✓✔]")
_NOT_TICKED = "not ticked"
_MOST_BEFORE = 10
"""Characters before a label that show whether it is one."""


def is_only_a_label(plain: str) -> bool:
    return bool(_ONLY_A_LABEL.fullmatch(plain))


def not_ticked(text: str) -> Iterator[Mark]:
    """Each empty box, with its words. Those come before it if its line ends in a box, and otherwise after it."""
    for line in _HAS_AN_EMPTY_BOX.finditer(text):
        boxes = list(_BOX.finditer(text, *line.span()))
        edges = [line.start(), *(edge for box in boxes for edge in box.span()), line.end()]
        words_come_first = not text[boxes[-1].end() : line.end()].strip(" .")
        for box, previous, following in zip(boxes, edges[::2], edges[3::2], strict=False):
            if box["empty"] and words_come_first:
                label_ends = max(text.rfind(mark, previous, box.start() - 2) for mark in ":?.,;|") + 1
                yield Mark(max(previous, label_ends), box.end(), "passed", _NOT_TICKED)
            elif box["empty"]:
                yield Mark(box.start(), following, "passed", _NOT_TICKED)


def as_sentences(line: str) -> str:
    fields = _fields(line)
    parts = [line[: fields[0].start()] if fields else line]
    for field, following in zip(fields, [*fields[1:], None], strict=False):
        value = line[field.end() : following.start() if following else None]
        if field["apart"]:
            said = _in_plain_words(field["apart"], _LAST_SEPARATOR.sub("", value).strip())
            parts[-1:] = _ended(parts[-1]), _ended(said) if following else said
        elif field[0][0].isupper() and _AFTER_A_VALUE.search(parts[-1][-2:]):
            parts[-1:] = f"{parts[-1].rstrip()}, ", field[0] + value
        else:
            parts.append(field[0] + value)
    return "".join(parts)


def _fields(line: str) -> list[re.Match[str]]:
    """The first follows a separator. Later ones may have lost the tab that stood before them."""
    fields: list[re.Match[str]] = []
    for found in _FIELD.finditer(line):
        before = max(0, found.start() - _MOST_BEFORE), found.start()
        if _AFTER_A_SEPARATOR.search(line, *before) or (fields and not _IN_A_PHRASE.search(line, *before)):
            fields.append(found)
    return fields


def _ended(text: str) -> str:
    if not text or text.endswith((". ", "! ", "? ", ": ")):
        return text
    return f"{_LAST_SEPARATOR.sub('', text).rstrip(' .')}. "


def _in_plain_words(label: str, value: str) -> str:
    if answer := _AN_ANSWER.match(value):
        label = "React" if _TO_REACT.fullmatch(label) else label
        value = ("yes" if answer["yes"] else "no" if answer["no"] else "-") + value[answer.end() :]
    return f"{'Complication' if _OF_A_COMPLICATION.fullmatch(label) else label}: {value}"
