"""Signs that the likeliest reading is wrong: it is hedged, or other words may give its result.

None of these needs the sense of a post. Each raises a question, and leaves the sense to the GM.
"""

import re
from itertools import takewhile

from tracker.prose import shown
from tracker.systems.heroic.posts.quotes import quoted_in
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.story import is_in_a_totals_range
from tracker.systems.heroic.posts.tokens import ANSWERED, PASS_OVER, TOTAL_AGAIN, Token, Words, any_of, of_kind

_HEDGE = re.compile(rf"(?:{any_of('hedges')}|'d\b)(?! {any_of('no_hedges')})(?!.*\b(?:but|so)\b)")
_ABOUT_THE_PAST = re.compile(r"\b(?:did|was|were|had) (?:i|we|you)\b")
_IF_THEY_WIN = re.compile(rf"\bif (?:\w+ ){{1,2}}{any_of('succeeding')}")
_SUM_IN_WORDS = re.compile(rf"\b(?:and|plus) \w+ (?:is|makes?) $|{any_of('correcting')}[^.!?]*$|^\*?$")
_HAS_FACES = re.compile(r"d[0-9]+\W{1,4}[0-9]+(?![0-9d])")


def ask_about_hedges(words: Words) -> None:
    """Before the reading: "If I got a total of 14", or "I'd add Grit d8". A spend may well have an "if"."""
    for sentence in words.sentences:
        in_play = [each for each in of_kind(sentence, "DJWST") if not (each.fate or each.is_spoken)]
        if not in_play or _IF_THEY_WIN.search(words.sentence_of(in_play[0])):
            continue
        leading_up = words.text[sentence[0].start : in_play[0].start].rpartition('"')[2].casefold()
        if hedge := _ABOUT_THE_PAST.search(leading_up) or (not of_kind(sentence, "P") and _HEDGE.search(leading_up)):
            question = f'It says "{hedge[0]}" before {shown(words.said(in_play), 50)}. Is that what they do now?'
            if words.ask([], question, "yes", PASS_OVER) == PASS_OVER:
                words.pass_over([each for each in _up_to_but(sentence, in_play[0]) if each.kind not in "wC"], ANSWERED)


def _up_to_but(sentence: list[Token], hedged: Token) -> list[Token]:
    """In "I'd use Solo d6, but Team d10 it is", only the first part is hedged."""
    return list(takewhile(lambda each: each.text != "but" or each.start < hedged.start, sentence))


def ask_about_the_result(words: Words, roll: Roll) -> None:
    if roll.faces:
        _about_an_unread_choice(words, roll)
    elif roll.total is None:
        _about_a_roll_in_words(words, roll)
    else:
        _about_a_total_in_words(words, roll)


def _about_a_total_in_words(words: Words, roll: Roll) -> None:
    """As in "turns it up to 11. Effect d10, on a thirteen", or a later "nine and seven is sixteen"."""
    announced = [token for token in of_kind(words.tokens, "T") if token.fate == "used"]
    for token in filter(is_in_a_totals_range, words.unsettled("#")):
        is_beside_the_effect = not announced and words.sentence_has(token, "DE")
        is_a_later_sum = announced and token.start > announced[0].start and _SUM_IN_WORDS.search(words.before(token))
        if token.text.islower() and token.value != roll.total and (is_beside_the_effect or is_a_later_sum):
            answer = words.ask([token], "It also says {}. What is the total?", str(token.value), str(roll.total))
            roll.total = int(answer)


def _about_a_roll_in_words(words: Words, roll: Roll) -> None:
    """After a pool, numbers in words or in a quote may be what it rolled."""
    starts = min((item.token.start for item in roll.pool), default=len(words.text))
    later = [each for each in words.unsettled("#") if each.start > starts and not each.is_spoken]
    may_be_a_total = any(is_in_a_totals_range(each) and not words.counts_something(each) for each in later)
    follows_rolled = any(words.before(each).endswith(("rolled ", "got ")) for each in later)
    if may_be_a_total or follows_rolled or any(map(_HAS_FACES.search, quoted_in(words, after=starts))):
        words.ask(later, "A roll may follow its pool. If so, edit the command to give it.", "roll the pool")


def _about_an_unread_choice(words: Words, roll: Roll) -> None:
    """The faces alone stand for the best total, but a player may have marked other dice."""
    has_a_total = roll.total is not None or any(token.why == TOTAL_AGAIN for token in words.tokens)
    unread = [] if has_a_total or roll.effects else words.unsettled("TE")
    with_faces = {token.sentence for token in of_kind(words.tokens, "N") if token.fate == "used"}
    rolled_in = min(with_faces, default=0)
    # As in "Grit for the effect", and in "keeping twelve"
    by_name = [each for each in of_kind(unread, "E") if words.sentence_has(each, "A#")]
    choosing = [each for each in unread if each.sentence in with_faces or each in by_name]
    kept = [] if has_a_total else [run[0] for run in words.find("K#") if run[1].value > len(roll.faces)]
    if choosing := [each for each in (*choosing, *kept) if each.sentence >= rolled_in]:
        words.ask(choosing[:1], "It says {}, but no choice of dice was found. Take the best total?", "yes")
