"""A copied page shows "Sam wrote:" above a quote, but not where the quote ends."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from events.base import Id
from tracker.fight.posts import Mark
from tracker.prose import shown
from tracker.systems.heroic.posts.grammar import IS_DESCRIBED
from tracker.systems.heroic.posts.noise import A_QUOTE
from tracker.systems.heroic.posts.phrases import MAY_MATTER
from tracker.systems.heroic.posts.tokens import Token, Words, of_kind

_LINE = re.compile(r"\S.*")
_WHO_IS_QUOTED = re.compile(r"(?m)(?:^(?:\S+ ){1,3}|\S+ )$")
_NO_QUOTE, _ALL_A_QUOTE = "all of it is their own", "nowhere: the rest is the quote"
_MOST_LINES = 6
INTRODUCES = re.compile(r"(?i)\b(?:wrote|said):|originally posted by")
# A story goes on with the speech. A forum ends the line there, or adds its ↑ link and a date.
_IS_ONLY_AN_INTRODUCTION = re.compile(r"(?i)\b(?:wrote|said):\s*(?:↑.*)?$|^\s*originally posted by")
_SHORTEST_QUOTE = 12


def repeated_lines(lines: Sequence[str]) -> Iterator[int]:
    """Those under a line such as "Sam wrote:" that are also higher up in the paste, and so are surely the quote."""
    text, start, introduced_at = "\n".join(line.replace("\n", " ") for line in lines), 0, None
    for number, line in enumerate(lines):
        words = line.replace("\n", " ").strip()
        if introduced_at and len(words) >= _SHORTEST_QUOTE and text.find(words, 0, introduced_at) >= 0:
            yield number
        elif words:
            introduced_at = start if INTRODUCES.search(words) else None
        start += len(line) + 1


def indented_lines(lines: Sequence[str]) -> Iterator[int]:
    """Some browsers set a quote in from the margin, along with the line that says whose it is."""
    for is_indented, run in groupby(enumerate(lines), lambda line: line[1].startswith("  ") or not line[1].strip()):
        block = [number for number, line in run if is_indented and line.strip()]
        is_followed = block[1:] and any(map(str.strip, lines[block[-1] + 1 : block[-1] + 4]))
        if is_followed and _IS_ONLY_AN_INTRODUCTION.search(lines[block[0]]):
            yield from block


def quoted_in(words: Words, *, after: int = -1) -> list[str]:
    """The text of each quote that starts after that place."""
    quotes = (mark for mark in words.noise if mark.why == A_QUOTE and mark.start > after)
    return [words.as_shown[mark.start : mark.end] for mark in quotes]


def first_lines(words: Words) -> list[Mark]:
    """The least that can be quoted."""
    return [
        Mark(_start_of(words, token), _lines_after(words, token)[0].end(), "passed", A_QUOTE)
        for token in words.unsettled("w")
        if _introduces_one(words, token) and _lines_after(words, token)
    ]


def is_story_up_to(words: Words, start: int, who: Id) -> bool:
    """From there to a new paragraph in which they act or roll, nothing is spent, and no other foe is named."""
    later = [each for each in words.unsettled("CDNLPSJWX") if each.start > start]
    acts = next((each for each in later if each.value == who and each.kind == "C" and not each.is_spoken), None)
    acts = acts or next(iter(of_kind(later, "D")), None)
    if not acts or IS_DESCRIBED.match(words.after(acts)) or "\n\n" not in words.text[start : acts.start]:
        return False
    named_again = {each.value for each in of_kind(later[later.index(acts) :], "C")} - {who}
    named = named_again or {each.value for each in of_kind(later, "C")[:1]}
    is_story = all(each.kind == "C" and each.value in named for each in later[: later.index(acts)])
    return is_story and not MAY_MATTER.search(words.text, start, acts.start)


def _lines_after(words: Words, wrote: Token) -> list[re.Match[str]]:
    return list(islice(_LINE.finditer(words.text, wrote.end + 1), _MOST_LINES + 1))


def ask_where_they_end(words: Words) -> list[Mark]:
    quotes: list[Mark] = []
    for token in words.unsettled("w"):
        is_in_a_quote = quotes and token.start < quotes[-1].end
        if _introduces_one(words, token) and not is_in_a_quote:
            later = _lines_after(words, token)[1:]
            ends = {shown(line[0], 60): line.start() - 1 for line in later} | {_ALL_A_QUOTE: len(words.text)}
            question = "It quotes someone at {}. Where do their own words start?"
            if (answer := words.ask([token], question, *ends, _NO_QUOTE)) != _NO_QUOTE:
                quotes.append(Mark(_start_of(words, token), ends[answer], "passed", A_QUOTE))
    return quotes


def _introduces_one(words: Words, token: Token) -> bool:
    if token.text not in ("wrote", "said") or words.after(token).strip(" ↑") != ":":
        return False
    quote = _LINE.search(words.as_shown, words.as_shown.index(":", token.end) + 1)
    return quote is not None and not any(mark.start <= quote.start() < mark.end for mark in words.noise)


def _start_of(words: Words, wrote: Token) -> int:
    """At the name before that word, but after any heading."""
    name = _WHO_IS_QUOTED.search(words.text, max(0, wrote.start - 60), wrote.start)
    headings = (mark.end for mark in words.noise if mark.end <= wrote.start)
    return max([name.start() if name else wrote.start, *headings])
