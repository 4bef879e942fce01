"""A player may correct a post, further down in it or in a later message. What they say last then holds."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from tracker.systems.heroic.posts.tokens import Token, Words

Said = TypeVar("Said")

CORRECTED = "corrected later"
CUE = re.compile(
    r"(?im)\b(?:edit|eta|correction) ?:|\b(?:w?h?oops|my bad|make (?:that|it)|should (?:be|have been)|i meant"
    r"|mis(?:read|counted)|can't add|new total|sorry(?=,? total (?:is )?[0-9])"
    r"|total is now|actually,? (?:i'll |i )?(?:spend|pay|add|make)|mak(?:es|ing) it(?= [0-9]))\b"
    r"|(?:^ *|(?<=: ))\*(?=(?:total |effect )?d?[0-9])"
)
# Between that and a value: "Edit: changed from d8", or "oops, I'm on d6 stress"
_MAY_BE_THE_OLD_ONE = re.compile(
    r"(?i)\b(?:from|was|had|originally|first|put|wrote|typed|said|used to|i'm (?:on|at)|i have|i took)\b"
    r"[a-z ]*d?[0-9]+$"
)


def last_word(words: Words, said: Sequence[Said], tokens_of: Callable[[Said], Sequence[Token]]) -> list[Said]:
    """Of several totals, effects or the like, those that no later one corrects."""
    ends = [max(token.end for token in tokens_of(each)) for each in said]
    cues = [cue.start() for cue in CUE.finditer(words.text) if ends and min(ends) <= cue.start() < max(ends)]
    if cues and _MAY_BE_THE_OLD_ONE.search(words.text, cues[-1], ends[-1]):
        return list(said)
    kept = []
    for each, end in zip(said, ends, strict=True):
        if cues and end <= cues[-1]:
            words.pass_over(tokens_of(each), CORRECTED)
        else:
            kept.append(each)
    return kept
