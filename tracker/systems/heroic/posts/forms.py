"""A form's fields, however they are set out: "Total = 14 | Pay to react → N | Push ✓".

The other steps read a spend or a name up to the end of its sentence, so each such field is made into one.
"""

import re

from tracker.prose import when
from tracker.systems.heroic.posts.tokens import any_of

_TO_REACT = re.compile(f"(?i:{any_of('fields_to_react')})")
_OF_A_COMPLICATION = re.compile(f"(?i:{any_of('fields_of_a_complication')})")
_OF_A_SPEND = f"{_TO_REACT.pattern}|{any_of('fields_of_a_spend')}"
_OF_A_RESULT = any_of("fields_of_a_result")
_LABEL = rf"(?P<own_sentence>{_OF_A_SPEND}|{_OF_A_COMPLICATION.pattern})|{_OF_A_RESULT}|{any_of('other_fields')}"
_SEPARATOR = r"[|/;,.·•-]"
_AN_ANSWER = re.compile(
    rf"(?i:(?P<yes>y|yes(?: please)?|true|[✓✔✅☑])|(?P<no>n|no(?: thanks)?|false|[✗✘❌])|-)(?= ?(?:{_SEPARATOR}|$)| \()"
    r"(?!/[aA]\b|-\w)"
)
# After a label. A yes or a no needs no mark, and the dash of "PP - 1" may be a minus.
_MARK = rf"\??(?: (?={_AN_ANSWER.pattern})| ?[:=→] ?| - (?=\S)(?!(?<=pp - )[0-9]))"
_FIELD = re.compile(rf"(?i)(?:^|(?<={_SEPARATOR}|:)|(?<=(?:{_SEPARATOR}|:) ))(?:{_LABEL}){_MARK}")
# A tab or a wide gap between a value and a label, which may be in bold
_GAP_BEFORE_A_FIELD = re.compile(
    rf"(?i)(?<=[^\s:=→|/;,.!?·•-])(?:\t|  )[ \t]*+(?=(?:\*\*|\[b\])?(?:{_LABEL})(?:\*\*|\[/b\])? ?[:=→-])"
)
# Not a complication's: under an empty one may be the player's name.
_ONLY_A_LABEL = re.compile(rf"(?i)(?:{_OF_A_SPEND}|{_OF_A_RESULT})[:?]?")
_ENDS_IN_REACTING = re.compile(rf"{_TO_REACT.pattern}[:?]?$")
_A_COUNT = re.compile(r"(?i)(?:pp|xp|plot points)(?: left)?: [0-9/]+")
_LAST_SEPARATOR = re.compile(r"(?<=\S) ?(?:(?<= )[/-]+|[|;,·•]) ?$")


def is_only_a_label(plain: str) -> bool:
    return bool(_ONLY_A_LABEL.fullmatch(plain))


def answers_on_reacting(above: str, line: str) -> bool:
    """As a "No" does under "Moth: Pay to react"."""
    return bool(_AN_ANSWER.fullmatch(line) and _ENDS_IN_REACTING.search(above))


def with_separators(raw: str) -> str:
    """Of a line as it was pasted, since its tabs are lost along with its markup."""
    return _GAP_BEFORE_A_FIELD.sub(", ", raw)


def as_sentences(line: str) -> str:
    """Each yes or no is written as "Label: yes" or "Label: no", which is the form that the other steps know."""
    fields = list(_FIELD.finditer(line))
    parts = [line[: fields[0].start()] if fields else line]
    for field, following in zip(fields, [*fields[1:], None], strict=False):
        value = line[field.end() : following.start() if following else None]
        filled_in = _LAST_SEPARATOR.sub("", value).strip()
        if field["own_sentence"] and not _A_COUNT.fullmatch(f"{field['own_sentence']}: {filled_in}"):
            said = _in_plain_words(field["own_sentence"], filled_in)
            bar = when(value.rstrip().endswith("|") and following and not following["own_sentence"], "| ")
            parts[-1] = _ended(parts[-1])
            parts.append(_ended(said) + bar if following else said)
        else:
            parts.append(f"{field['own_sentence']}: {value}" if field["own_sentence"] else field[0] + value)
    return "".join(parts)


def says_yes(sentence: str) -> bool:
    """Of one that `as_sentences` has made, in lower case."""
    return bool(re.fullmatch(r"\w+: yes\.?", sentence))


def _ended(text: str) -> str:
    if not text or text.endswith((". ", "! ", "? ", ": ")):
        return text
    return f"{_LAST_SEPARATOR.sub('', text).rstrip(' .')}. "


def _in_plain_words(label: str, value: str) -> str:
    if answer := _AN_ANSWER.match(value):
        label = "React" if _TO_REACT.fullmatch(label) else label
        value = ("yes" if answer["yes"] else "no" if answer["no"] else "-") + value[answer.end() :]
    return f"{'Complication' if _OF_A_COMPLICATION.fullmatch(label) else label}: {value}"
