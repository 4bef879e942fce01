"""What a player adds to their roll, that no other step has read.

No list has every way to say "I'll pay". So here the words that are known pass, and the others get a question.
"""

import re
from collections.abc import Iterator

from tracker.prose import shown
from tracker.systems.heroic import sheet
from tracker.systems.heroic.posts import second_thoughts, titles
from tracker.systems.heroic.posts.aims import Aim
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.spends import Spends
from tracker.systems.heroic.posts.tokens import WAS_STRUCK_OUT, Token, Words, any_of, of_kind, phrase_of

_PLAIN = re.compile(f"(?i){any_of('plain')}")
_OF_A_ROLL = re.compile(f"{_PLAIN.pattern}|{any_of('of_a_roll')}")
_OF_A_WISH = re.compile(rf"(?i){any_of('of_a_wish')}|n't\b")
_MAY_MATTER = re.compile(f"(?i){any_of('may_matter')}")
_TAKES_BACK = re.compile(f"(?i){any_of('taking_back')}")
_SMALL_TALK = re.compile(f"(?i){any_of('small_talk')}")
_IF_I = re.compile(r"(?=.*\b(?:if|should|in case)\b).*\b(?:i|me|my)\b")
_IS_FOR_OTHERS = re.compile(r"(?i)\byour reaction|, give me a reaction")
_ABOUT_A_BOTS_SUM = re.compile(r"(?i)\b(?:bot'?s?|roller|sum)\b|ignore the [0-9]")
_PAYS, _DOES_NOT_PAY = "they pay to react", "they do not pay to react"
_ONE_MORE_DIE = "one more die in the total, for 1 PP"


def ask(words: Words, roll: Roll, spent: Spends, aim: Aim) -> None:
    names = {word for harm in aim.harms for word in phrase_of(harm)}
    words.use(each for each in words.unsettled("w") if each.text.istitle() and each.text.casefold() in names)
    is_corrected = any(mark.why in (second_thoughts.CORRECTED, WAS_STRUCK_OUT) for mark in words.marks())
    for remark in _remarks(words, roll):
        is_read = remark[0].sentence in spent.sentences or words.sentence_has(remark[0], "H")
        if not is_read and _may_change_the_post(words, remark, is_corrected=is_corrected):
            _ask_about(words, remark, roll, spent, aim)


def _remarks(words: Words, roll: Roll) -> Iterator[list[Token]]:
    """Each sentence from where the roll begins. What comes earlier is story, unless it has an "if" and an "I"."""
    stated = [each for each in of_kind(words.tokens, "NT") if each.fate == "used" and not words.sentence_has(each, "P")]
    listed = [item.token for item in roll.pool[1:]]  # The story may name one die.
    roll_begins = min((each.start for each in (*stated, *listed)), default=len(words.text))
    for sentence in filter(None, words.sentences):
        is_an_aside = _IF_I.match(words.sentence_of(sentence[0])) and not any(each.is_spoken for each in sentence)
        remark = [each for each in sentence if (is_an_aside or each.start >= roll_begins) and each.kind != "n"]
        if remark and not any(each.fate == "asked" for each in remark):
            yield remark


def _may_change_the_post(words: Words, remark: list[Token], *, is_corrected: bool) -> bool:
    """The less a remark looks like talk of the game, the more unknown words it takes."""
    said, unknown = words.said(remark), _unknown_words(words, remark)
    heard = (each for each in of_kind(remark, "w") if not (each.fate or each.is_spoken))
    if any(_TAKES_BACK.match(words.text, each.start) for each in heard):
        return not (is_corrected or _ABOUT_A_BOTS_SUM.search(said))
    if any(_MAY_MATTER.match(words.text, each.start) for each in unknown):
        return not _IS_FOR_OTHERS.search(said)
    if unknown and titles.QUOTED_TITLE.search(words.text, remark[0].start, remark[-1].end + 1):
        return True
    is_called_to = remark[0].kind == "C" and words.after(remark[0]).startswith(",")
    if any(each.fate != "used" for each in of_kind(remark[1:] if is_called_to else remark, "CAK")):
        return bool(unknown)
    may_be_a_wish = _OF_A_WISH.search(said) or titles.among(words, unknown)
    is_small_talk = _SMALL_TALK.search(said) and not of_kind(remark, "A")
    return bool(len(unknown) > 1 and may_be_a_wish and not is_small_talk)


def _unknown_words(words: Words, remark: list[Token]) -> list[Token]:
    """Beside dice that are read, more words are known, and one with a capital is a label."""
    unread = [each for each in of_kind(remark, "w") if not (each.fate or each.is_spoken)]
    if any(each.fate == "used" for each in of_kind(words.sentences[remark[0].sentence], "DNTEASJW")):
        return [each for each in unread if not (_OF_A_ROLL.fullmatch(each.text) or each.text[0].isupper())]
    return [each for each in unread if not _PLAIN.fullmatch(each.text)]


def _ask_about(words: Words, remark: list[Token], roll: Roll, spent: Spends, aim: Aim) -> None:
    """Its choices are the likeliest changes, starting with those that the remark's own names suggest."""
    named = {token.value[0] for token in of_kind(remark, "A")}
    targets = {f"the target is {each.text}": each.value for each in of_kind(remark, "C") if each.fate != "used"}
    traits = {
        f"{item.trait[0]} is not in the pool": item for item in roll.pool if item.trait and item.trait[0] in named
    }
    harms = {f"it is for {title}": title for title in titles.among(words, remark)[:1]}
    harms |= {f"it is {kind} stress": kind for kind in sheet.STRESSES if [kind] != (aim.harms or ["physical"])}
    paying = _DOES_NOT_PAY if "pay" in spent.bought else _PAYS
    question = f"It also says {shown(words.said(remark), 60)}. Does that change the post?"
    unread = [each for each in remark if not each.fate]
    answer = words.ask(unread, question, "no", *targets, *traits, paying, *harms, _ONE_MORE_DIE)
    if answer in targets:
        aim.targets = [targets[answer]]
    elif answer in traits:
        roll.pool.remove(traits[answer])
    elif answer == paying:
        spent.settle_paying(pays=answer == _PAYS)
    elif answer in harms:
        aim.harms = [harms[answer]]
    elif answer == _ONE_MORE_DIE:
        spent.bought.append("adds")
