"""Signs that the likeliest reading is wrong: it is hedged, or taken back, or unlike what the game's posts are.

None of these needs the sense of a post. Each raises a question, and leaves the sense to the GM.
"""

import re
from itertools import takewhile

from tracker.prose import shown
from tracker.systems.heroic import dice, pools
from tracker.systems.heroic.abilities import AFFILIATION, DISTINCTION, standard_group
from tracker.systems.heroic.posts.listing import Item, sizes_of
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.story import is_in_a_totals_range
from tracker.systems.heroic.posts.tokens import ANSWERED, PASS_OVER, TOTAL_AGAIN, Token, Words, any_of, of_kind

_HEDGE = re.compile(rf"(?:{any_of('hedges')}|'d\b)(?! {any_of('no_hedges')})(?!.*\b(?:but|so)\b)")
_ABOUT_THE_PAST = re.compile(r"\b(?:did|was|were|had) (?:i|we|you)\b")
_IF_THEY_WIN = re.compile(rf"\bif (?:\w+ ){{1,2}}{any_of('succeeding')}")
# Before the die of "Team d8, Crane Hook d6"
_STARTS_AN_ENTRY = re.compile(r"(?:^|[,+&/:]|\band) ?(?:[\w'-]++ ?){0,3}[ (:-]*$")
_SUM_IN_WORDS = re.compile(r"\b(?:and|plus) \w+ (?:is|makes?) $")
_ADDED_DIE = 6
"""What a push, an Area Attack or an SFX adds."""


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


def ask_about_the_roll(words: Words, roll: Roll, *, buys_dice: bool) -> None:
    """`buys_dice` says that a point, an SFX or an Area Attack may put dice in the pool that have no trait."""
    _about_a_total_in_words(words, roll)
    if roll.faces:
        _about_an_unread_choice(words, roll)
    if roll.pool and roll.total is None:  # With no total to check a pool against, its shape has to do.
        _about_a_short_pool(words, roll)
        _about_stray_dice(words, roll, buys_dice=buys_dice)
        _about_a_hindrance(words, roll)


def _about_a_total_in_words(words: Words, roll: Roll) -> None:
    """As in "turns it up to 11. Effect d10, on a thirteen", or a later "nine and seven is sixteen"."""
    announced = [token for token in of_kind(words.tokens, "T") if token.fate == "used"]
    if roll.faces or roll.total is None:
        return
    for token in filter(is_in_a_totals_range, words.unsettled("#")):
        is_beside_the_effect = not announced and words.sentence_has(token, "DE")
        is_a_later_sum = announced and token.start > announced[0].start and _SUM_IN_WORDS.search(words.before(token))
        if token.text.islower() and token.value != roll.total and (is_beside_the_effect or is_a_later_sum):
            answer = words.ask([token], "It also says {}. What is the total?", str(token.value), str(roll.total))
            roll.total = int(answer)


def _about_an_unread_choice(words: Words, roll: Roll) -> None:
    """The faces alone stand for the best total, but a player may have marked other dice."""
    has_a_total = roll.total is not None or any(token.why == TOTAL_AGAIN for token in words.tokens)
    unread = [] if has_a_total or roll.effects else words.unsettled("TE")
    with_faces = {token.sentence for token in of_kind(words.tokens, "N") if token.fate == "used"}
    if beside_faces := [token for token in unread if token.sentence in with_faces]:
        words.ask(beside_faces[:1], "It says {}, but no choice of dice was found. Take the best total?", "yes")


def _about_a_short_pool(words: Words, roll: Roll) -> None:
    groups = [standard_group(item.trait[1].group) for item in roll.pool if item.trait]
    missing = [group for group in (AFFILIATION, DISTINCTION) if group not in groups]
    if len(sizes_of(roll.pool)) == 1:
        lack = "only one die"
    elif groups and missing and all(item.label for item in roll.pool) and not roll.faces:
        lack = f"no {missing[0]}"
    else:
        return
    additions = {} if roll.faces else {f"no: add a {dice.name(size)}": size for size in dice.SIZES}
    answer = words.ask([], f"The pool has {lack}. Is {dice.names(sizes_of(roll.pool))} all of it?", "yes", *additions)
    if answer in additions:
        roll.pool.append(Item(roll.pool[0].token, [additions[answer]]))


def _about_stray_dice(words: Words, roll: Roll, *, buys_dice: bool) -> None:
    """Beside a list of their traits, a die may be a foe's, or one of those again."""
    traits = sum(bool(item.trait) for item in roll.pool)
    strays = [item for item in roll.pool if not (item.label or (buys_dice and set(item.sizes) == {_ADDED_DIE}))]
    is_too_large = traits + len(sizes_of(strays)) > pools.FULL_POOL
    for item in strays if traits >= pools.FULL_POOL - 1 else ():
        is_doubtful = is_too_large or not _STARTS_AN_ENTRY.search(words.before(item.token))
        question = "{} is none of their traits. Is it in the pool too?"
        if is_doubtful and words.ask([item.token], question, "yes", PASS_OVER) == PASS_OVER:
            roll.pool.remove(item)


def _about_a_hindrance(words: Words, roll: Roll) -> None:
    """A Distinction that is listed without its die, and spoken of again, may be what gets in their way."""
    for item in [each for each in roll.pool if each.is_only_named and each.sizes != [4]]:
        again = [each for each in of_kind(words.tokens, "A") if each.value == item.trait and each is not item.token]
        if again and standard_group(again[0].value[1].group) == DISTINCTION:
            helps = "yes, at its own size"
            if words.ask(again[:1], "Does {} help them?", helps, "no: it is a d4, for 1 PP") != helps:
                item.sizes = [4]
