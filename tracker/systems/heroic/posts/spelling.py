"""Rewrites the shorthand of players and dice rollers in the one way that the other steps read."""

import re

from events.names import plain_characters
from tracker.systems.heroic import sheet

NUMBER = r"[0-9]{1,6}+"
# 2xd8, 2 × d8
_TIMES_DIE = re.compile(rf"(?i)(?<!\w)({NUMBER})(?: ?[x×] ?|\*| \* )(d{NUMBER})")
# d8x2, d8 (x2), d8 x 2; but neither d8 x 3 targets, nor Markdown's *d8* 2
_TIMES = rf"[x×*](?={NUMBER})|(?: ?[x×] ?| \* )(?={NUMBER}(?! (?!and\b|plus\b|d[0-9])[a-z]))"
_DIE_TIMES = re.compile(rf"(?i)(?<!\w)({NUMBER})?d({NUMBER})(?:(?:{_TIMES})({NUMBER})(?!\w)| ?\([x×] ?({NUMBER})\))")
# The gap that d8d6 or total14 lacks, and the k2 of {1d6 + 2d8}k2
_MISSING_GAP = re.compile(r"(?i)(?:(?<=d[468])|(?<=d1[02])|(?<=\beffect))(?=d[0-9])|(?<=\btotal)(?=[0-9])")
_KEEP = re.compile(r"(?i)(?<=[})0-9])kh?([0-9]{1,2})\b")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]00\b)")
# 7+6 is 13
_SUM_IN_WORDS = re.compile(
    rf"(?<![\w+])({NUMBER}(?: ?\+ ?{NUMBER}){{1,3}}) (?:is|makes|for|gives) (?:an? )?(?=[0-9](?![0-9]*d))"
)
# 23 ⟵ [7, 5, 2] 3d8 + [9] 1d10
_SUM_FIRST = re.compile(rf"({NUMBER}) *⟵ (.+)")
_FACES_FIRST = re.compile(rf"(\[[0-9, ]{{1,100}}\]) ?({NUMBER}d{NUMBER})")
# rolled 6 using 1d8
_FACE_USING = re.compile(rf"(?i)\brolled ({NUMBER}) using (1d{NUMBER})(?![\w+,])")
# 10-sided: 7, effect d 8, and 3#1d8
_OTHER_DIE = re.compile(r"(?i)\b(4|6|8|10|12)[- ]sided\b|(?:(?<=effect )|(?<=\ba ))d (4|6|8|10|12)\b")
# [1d8] = 5 [1d8] = 7 [1d10] = 2
_IN_BRACKETS = re.compile(rf"[\[(](1?d{NUMBER})[\])](?: = | |=)({NUMBER})")
_DICE_IN_BRACKETS = re.compile(rf"{_IN_BRACKETS.pattern}(?: {_IN_BRACKETS.pattern}){{2,50}}")
# 2 10-sided dice
_COUNTED_SIDES = re.compile(r"(?i)\b([1-9]) (4|6|8|10|12)-(?:sided|faced)\b")
# threw 2d8 dice. Reason: Team + Grit Total: 10
_THREW = re.compile(rf"threw ({NUMBER}d{NUMBER}) dice\. (?:Reason: (.{{1,100}}) )?Total: (?=[0-9]+$)")
# Copied from a page, one roll runs into the next: 1d10 ⇒ 21d8 ⇒ 7
_RUN_TOGETHER = re.compile(rf"(?<=[⇒=] )([0-9]{{1,2}})([1-9]d{NUMBER}(?= ⇒| \+)|[A-Z][a-z]{{2}})")
# 1d6;1d8;1d10, 8;5;6, or [8]; [5]; [6]
_SEMICOLON_IN_A_LIST = re.compile(r"(?<=[0-9]);(?=[0-9])|(?<=[0-9]\]);(?= ?\[[0-9])")
# In a table, the result comes before the die and again after it: 5 1d8 5
_FACE_ON_EITHER_SIDE = re.compile(rf"\b({NUMBER}) (1d{NUMBER}) \1$")
_SIDES = {"four": 4, "six": 6, "eight": 8, "ten": 10, "twelve": 12}
_SIDED_IN_WORDS = re.compile(rf"(?i)\b({'|'.join(_SIDES)})-side[dr](s?)\b")
# The tens came up 6 and 2
_SIDES_ALONE = re.compile(
    rf"(?i)(?<=\bthe )({'|'.join(_SIDES)})e?(s)(?=(?: came up| were| rolled|:)? [0-9]+(?:,| and) [0-9])"
)
_REPEATED_DIE = re.compile(rf"\b({NUMBER})#1?(d{NUMBER})")
# T13 / E d10
_T_AND_E = re.compile(rf"\bT ?:? ?({NUMBER})[ ,/|]{{1,3}}E ?:? ?(?:1?[dD])?(?=[0-9])")
# PP: -1, PP spent: 1, and PP: 1 (push)
_POINTS_SPENT = re.compile(
    r"(?i)\b(?:pp|plot points?)(?:: ?-| spent: ?|: (?=1 (?:\(|on a |for a )(?:push|stunt)))([1-3])\b"
)
# PP: +1
_POINT_EARNED = re.compile(r"(?i)^(?:pp|plot points?): ?\+1\b")
# Type: M, and d8 (M) at a line's end. After a die, E may stand for "effect".
_STRESS_BY_LETTER = re.compile(
    rf"((?i:\b(?:type|kind)|(?<![a-z] )\b(?:stress|track)): ?|\bd{NUMBER} \(?(?!E))([PME])(?=\)?(?:$|[.,]| \|))"
)
_STRESSES = {kind[0].upper(): kind for kind in sheet.STRESSES}
# A long dash stands between words, where a hyphen may be part of a name like R2-D2.
LONG_DASH = re.compile("[\u2013\u2014]")

_SPACED_MARK = re.compile(r"(?<=[a-z]) (?=[:,!?](?: |$))|(?<=[A-Z]{2}) ++(?=: )")
_CAPITAL_DIE = re.compile(r"(?<![A-Za-z-])D(?=(?:[468]|1[02])\b)")
_SPEECH_IN_SINGLE_QUOTES = re.compile(r"(?<!\S)'([A-Z](?:[^'\"]|\b'\b){0,300}(?:[.,!?]|[A-Z]))'(?!\w)")
_EMOTICON_AS_A_STOP = re.compile(r"(?<=\w) [:;]-?[()](?= [A-Z]|$)")
_RUN_OF_MARKS = re.compile(r"([!?])\1+")
_IN_GUILLEMETS = re.compile(r"«(\S[^«»]{0,300})»")
# Total ...... 14
_DOTS_AFTER_A_LABEL = re.compile(r"^([A-Z]\w*+(?: \w++)?)\?? ?\.{4,}+ ?(?=\S)")
_EMOJI_AS_A_STOP = re.compile("(?<=[a-z0-9])( ?[\U0001f600-\U0001f64f\U0001f910-\U0001f92f]{1,5})(?= [A-Za-z])")
_LACKS_AN_APOSTROPHE = re.compile(
    r"(?i)\b(?:(?:wo|do|ca|is|does|did|would|could|should)n(?=t\b)|i(?=(?:m|ve)\b|ll (?:spend|pay|use|take)\b)"
    r"|(?:that|there)(?=s\b))"
)


def tidied(text: str) -> str:
    """Of one line of a post. Habits of typing that say nothing are taken out, so that no other step allows for them."""
    text = _CAPITAL_DIE.sub("d", _SPACED_MARK.sub("", text))
    text = _RUN_OF_MARKS.sub(r"\1", _EMOTICON_AS_A_STOP.sub(".", text))
    text = _DOTS_AFTER_A_LABEL.sub(r"\1: ", _IN_GUILLEMETS.sub(r'"\1"', text))
    text = _SPEECH_IN_SINGLE_QUOTES.sub(r'"\1"', _EMOJI_AS_A_STOP.sub(r"\1.", text))
    is_shouted = not re.search("(?!d[0-9])[a-z]", text) and len(re.findall("[A-Z]{3,}", text)) > 2
    return _LACKS_AN_APOSTROPHE.sub(r"\g<0>'", text.lower() if is_shouted else text)


def spelled_out(text: str) -> str:
    """Of one line. Each count comes in front of its die, as in 2d8, and two dice have a gap between them."""

    def multiplied(match: re.Match[str]) -> str:
        count, size, *times = match.groups()
        return f"{int(count or 1) * int(times[0] or times[1])}d{size}"

    text = _DICE_IN_BRACKETS.sub(lambda run: ", ".join(map(": ".join, _IN_BRACKETS.findall(run[0]))), text)
    text = _THREW.sub(r"rolled \2: \1 = ", _COUNTED_SIDES.sub(r"\1d\2", text))
    text = _FACE_ON_EITHER_SIDE.sub(r"\2: \1", _RUN_TOGETHER.sub(r"\1, \2", text))
    text = _REPEATED_DIE.sub(r"\1\2", _OTHER_DIE.sub(r"d\1\2", _SEMICOLON_IN_A_LIST.sub(",", text)))
    for in_words in (_SIDED_IN_WORDS, _SIDES_ALONE):
        text = in_words.sub(lambda die: f"d{_SIDES[die[1].casefold()]}{die[2]}", text)
    text = _FACE_USING.sub(r"rolled \2: \1", text)
    text = _SUM_FIRST.sub(lambda roll: _FACES_FIRST.sub(r"\2 \1", roll[2]) + f" = {roll[1]}", text)
    text = _SUM_IN_WORDS.sub(r"\1 = ", _THOUSANDS.sub("", text))
    text = _POINT_EARNED.sub("+1 PP", _POINTS_SPENT.sub(r"spend \1 PP", text))
    text = _STRESS_BY_LETTER.sub(lambda kind: kind[1] + _STRESSES[kind[2]], text)
    text = _T_AND_E.sub(r"total \1, effect d", text)
    text = _KEEP.sub(r" keep \1", _MISSING_GAP.sub(" ", plain_characters(LONG_DASH.sub(" ", text))))
    return _DIE_TIMES.sub(multiplied, _TIMES_DIE.sub(r"\1\2", text))
