"""What a player adds once the roll has begun.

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
_OF_A_WISH = re.compile(f"(?i){any_of('of_a_wish')}|n't\\b")
_MAY_MATTER = re.compile(f"(?i){any_of('may_matter')}")
_TAKES_BACK = re.compile(f"(?i){any_of('taking_back')}")
_SMALL_TALK = re.compile(f"(?i){any_of('small_talk')}")
_CALLS_FOR_A_REACTION = re.compile(r"(?i)\byour reaction|, give me a reaction")
_PAYS, _DOES_NOT_PAY = "they pay to react", "they do not pay to react"
_ONE_MORE_DIE = "one more die in the total, for 1 PP"


def ask(words: Words, roll: Roll, spent: Spends, aim: Aim) -> None:
    names = {word for harm in aim.harms for word in phrase_of(harm)}
    words.use(each for each in words.unsettled("w") if each.text.istitle() and each.text.casefold() in names)
    for remark in _after_the_roll_begins(words, roll):
        is_read_already = remark[0].sentence in spent.sentences or words.sentence_has(remark[0], "H")
        if not (is_read_already or _CALLS_FOR_A_REACTION.search(words.said(remark))) and _may_change_the_post(
            words, remark
        ):
            _ask_about(words, remark, roll, spent, aim)


def _after_the_roll_begins(words: Words, roll: Roll) -> Iterator[list[Token]]:
    """Each sentence, or what is left of it. The story comes before the roll."""
    stated = [each for each in of_kind(words.tokens, "NT") if each.fate == "used" and not words.sentence_has(each, "P")]
    starts = min((each.start for each in (*stated, *(item.token for item in roll.pool[1:]))), default=len(words.text))
    for sentence in words.sentences:
        remark = [each for each in sentence if each.start >= starts and each.kind != "n"]
        if remark and not any(each.fate == "asked" for each in remark):
            yield remark


def _may_change_the_post(words: Words, remark: list[Token]) -> bool:
    said = words.said(remark)
    is_of_the_roll = any(each.fate == "used" for each in of_kind(words.sentences[remark[0].sentence], "DNTEASJW"))
    known = _OF_A_ROLL if is_of_the_roll else _PLAIN
    unread = [each for each in of_kind(remark, "w") if not each.fate and not known.fullmatch(each.text)]
    unknown = [each for each in unread if not (each.is_spoken or (is_of_the_roll and each.text[0].isupper()))]
    is_corrected = any(mark.why in (second_thoughts.CORRECTED, WAS_STRUCK_OUT) for mark in words.marks())
    if any(_TAKES_BACK.match(words.text, each.start) for each in unread if not each.is_spoken):
        return not (is_corrected or re.search(r"\b(?:bot'?s?|roller|sum)\b", said))
    if any(_MAY_MATTER.match(words.text, each.start) for each in unknown):
        return True
    is_called_to = remark[0].kind == "C" and words.after(remark[0]).startswith(",")
    if any(each.fate != "used" for each in of_kind(remark[is_called_to:], "CAK")):
        return bool(unknown)
    may_be_a_wish = _OF_A_WISH.search(said) or titles.among(words, unread)
    is_small_talk = _SMALL_TALK.search(said) and not of_kind(remark, "A")
    return bool(len(unknown) > 1 and may_be_a_wish and not is_small_talk)


def _ask_about(words: Words, remark: list[Token], roll: Roll, spent: Spends, aim: Aim) -> None:
    harms = {f"it is {kind} stress": kind for kind in sheet.STRESSES if [kind] != (aim.harms or ["physical"])}
    harms |= {f"it is for {title}": title for title in titles.among(words, remark)[:1]}
    named = {token.value[0] for token in of_kind(remark, "A")}
    traits = {
        f"{item.trait[0]} is not in the pool": item for item in roll.pool if item.trait and item.trait[0] in named
    }
    foes = {f"the target is {each.text}": each.value for each in of_kind(remark, "C") if each.fate != "used"}
    paying = _DOES_NOT_PAY if "pay" in spent.bought else _PAYS
    question = f"It also says {shown(words.said(remark), 60)}. Does that change the post?"
    unread = [each for each in remark if not each.fate]
    answer = words.ask(unread, question, "no", *foes, paying, *harms, *traits, _ONE_MORE_DIE)
    if answer == paying:
        spent.settle_paying(pays=answer == _PAYS)
    elif answer in foes:
        aim.targets = [foes[answer]]
    elif answer in harms:
        aim.harms = [harms[answer]]
    elif answer in traits:
        roll.pool.remove(traits[answer])
    elif answer == _ONE_MORE_DIE:
        spent.bought.append("adds")
