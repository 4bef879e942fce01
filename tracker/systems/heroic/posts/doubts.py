"""Looks over a finished reading for signs that it is wrong, and asks about each.

The steps that read a post go by its words' kinds, and take a likely reading. These checks need no sense of the words
either. They catch a reading that is hedged, taken back or unlike what the game's posts are.
"""

import re

from tracker.systems.heroic import dice
from tracker.systems.heroic.abilities import AFFILIATION, DISTINCTION, standard_group
from tracker.systems.heroic.posts import second_thoughts
from tracker.systems.heroic.posts.listing import Item, sizes_of
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.tokens import STRUCK_OUT, TOTAL_AGAIN, Token, Words, any_of, of_kind

_HEDGE = re.compile(rf"(?:{any_of('hedges')}|'d\b)(?! {any_of('no_hedges')})(?!.*\b(?:but|so)\b)")
_IF_THEY_WIN = re.compile(rf"\bif (?:\w+ ){{1,2}}{any_of('succeeding')}")
_TAKES_BACK = re.compile(f"(?i){any_of('taking_back')}")
_STARTS_AN_ENTRY = re.compile(r"(?:^|[,+&/:]|\band) ?(?:[\w'-]++ ?){0,3}[ (:-]*$")
_ADDED_DIE = 6
"""What a push, an Area Attack or an SFX adds."""
_USUAL_POOL = 4
"""An Affiliation, a Distinction, a power and a Specialty."""


def ask(words: Words, roll: Roll, *, buys_dice: bool) -> None:
    """`buys_dice` says that a point, an SFX or an Area Attack may put dice in the pool that have no trait."""
    _about_hedges(words)
    _about_afterthoughts(words, roll)
    if roll.faces:
        _about_an_unread_choice(words, roll)
    if roll.pool and roll.total is None and (flaw := _flaw(words, roll, buys_dice=buys_dice)):
        words.ask([], f"The pool {flaw}. Is {dice.names(sizes_of(roll.pool))} right?", "yes")


def _read_as_play(tokens: list[Token], kinds: str) -> list[Token]:
    return [token for token in of_kind(tokens, kinds) if token.fate == "used" and not token.why]


def _about_hedges(words: Words) -> None:
    """As in "If I got a total of 14", or "I'd add Grit d8". What a point is spent on may well have an "if"."""
    for sentence in words.sentences:
        played = _read_as_play(sentence, "DNAJWS")
        if not played or of_kind(sentence, "P") or _IF_THEY_WIN.search(words.sentence_of(played[0])):
            continue
        leading_up = words.text[sentence[0].start : played[0].start].rpartition('"')[2].casefold()
        if hedge := _HEDGE.search(leading_up):
            words.ask(played[:1], f'It says "{hedge[0]}" before {{}}. Is that what they do now?', "yes")
            return


def _about_afterthoughts(words: Words, roll: Roll) -> None:
    """A correction that has changed nothing was not understood."""
    read = [token for token in of_kind(words.every_token, "DNPSJWXC") if token.fate in ("used", "asked")]
    roll_starts = next((token.start for token in of_kind(read, "DN")), len(words.text))
    later = (token for token in words.unsettled("w") if token.start > roll_starts and not token.is_spoken)
    cue = next((token for token in later if _TAKES_BACK.match(words.text, token.start)), None)
    is_corrected = any(mark.why in (second_thoughts.CORRECTED, STRUCK_OUT) for mark in words.marks())
    is_unchecked = roll.total is None and not roll.faces
    if cue and (is_unchecked or (cue.start > read[-1].start and not is_corrected)):
        words.ask([cue], "After the roll it says {}. Does the post stand as it is read?", "yes")


def _about_an_unread_choice(words: Words, roll: Roll) -> None:
    """The faces alone stand for the best total, but a player may have marked other dice."""
    has_a_total = roll.total is not None or any(token.why == TOTAL_AGAIN for token in words.tokens)
    unread = [] if has_a_total or roll.effects else words.unsettled("TE")
    if beside_faces := [token for token in unread if _read_as_play(words.sentences[token.sentence], "N")]:
        words.ask(beside_faces[:1], "It says {}, but no choice of dice was found. Take the best total?", "yes")


def _flaw(words: Words, roll: Roll, *, buys_dice: bool) -> str:
    """With no total to check a pool against, its shape has to do."""
    groups = [standard_group(item.trait[1].group) for item in roll.pool if item.trait]
    unlabelled = [item for item in roll.pool if not item.label]
    missing = [group for group in (AFFILIATION, DISTINCTION) if group not in groups]
    if len(sizes_of(roll.pool)) == 1:
        return "has only one die"
    if groups and missing and not (unlabelled or roll.faces):
        return f"has no {missing[0]}"
    unexplained = [item for item in unlabelled if not (buys_dice and set(item.sizes) == {_ADDED_DIE})]
    is_too_large = len(groups) + len(sizes_of(unexplained)) > _USUAL_POOL
    if len(groups) >= _USUAL_POOL - 1 and unexplained and (is_too_large or not _is_in_the_list(words, unexplained[0])):
        return f"has a {dice.name(unexplained[0].sizes[0])} that is none of their traits"
    return ""


def _is_in_the_list(words: Words, item: Item) -> bool:
    """With a short name or none, as in "Team d8, Crane Hook d6"."""
    return bool(_STARTS_AN_ENTRY.search(words.before(item.token)))
