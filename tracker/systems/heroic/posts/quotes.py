"""A copied page shows "Sam wrote:" above a quote, but not where the quote ends."""

import re
from itertools import islice

from tracker.fight.posts import Mark
from tracker.prose import shown
from tracker.systems.heroic.posts.tokens import Token, Words

_LINE = re.compile(r"\S.*")
_NO_QUOTE = "all of it is their own"
_MOST_LINES = 7


def unmarked(words: Words) -> list[Mark]:
    """The GM says where each ends."""
    quotes: list[Mark] = []
    for token in words.unsettled("w"):
        is_in_a_quote = quotes and token.start < quotes[-1].end
        if _introduces_one(words, token) and not is_in_a_quote:
            later = islice(_LINE.finditer(words.text, token.end + 1), 1, _MOST_LINES + 1)
            starts = {shown(line[0], 60): line.start() for line in later}
            question = "It quotes someone at {}. Where do their own words start?"
            if (answer := words.ask([token], question, *starts, _NO_QUOTE)) != _NO_QUOTE:
                quotes.append(Mark(words.text.rfind("\n", 0, token.start) + 1, starts[answer] - 1, "passed", "a quote"))
    return quotes


def _introduces_one(words: Words, token: Token) -> bool:
    if token.text not in ("wrote", "said") or words.after(token).strip() != ":":
        return False
    quote = _LINE.search(words.as_shown, words.as_shown.index(":", token.end) + 1)
    return quote is not None and not any(mark.start <= quote.start() < mark.end for mark in words.noise)
