"""What a player adds to their roll, that no other step has read.

No list has every way to say "I'll pay". So here the words that are known pass, and the others get a question.
"""

import re
from collections.abc import Iterator

from tracker.prose import listed, shown, when
from tracker.systems.heroic import sheet
from tracker.systems.heroic.posts import boxes, corrections, titles
from tracker.systems.heroic.posts.aims import Aim
from tracker.systems.heroic.posts.listing import named_in
from tracker.systems.heroic.posts.phrases import AGREES, MAY_MATTER
from tracker.systems.heroic.posts.results import ONE_MORE_DIE, Roll
from tracker.systems.heroic.posts.spends import Spends
from tracker.systems.heroic.posts.tokens import ANSWERED, WAS_STRUCK_OUT, Token, Words, any_of, of_kind, phrase_of

# Known words: "please" anywhere, and "leaving" too beside dice that are read
_PLAIN = re.compile(f"(?i){any_of('plain')}")
_OF_A_ROLL = re.compile(f"{_PLAIN.pattern}|{any_of('of_a_roll')}")
# "Scratch that" or "same here", "at the usual price", "I want" and "sorry"
_TAKES_BACK = re.compile(f"(?i){any_of('taking_back')}|{AGREES}")
_OF_A_WISH = re.compile(rf"(?i){any_of('of_a_wish')}|n't\b")
_SMALL_TALK = re.compile(f"(?i){any_of('small_talk')}")
_A_PRONOUN = re.compile(r"(?i)\b(?:s?he|him|her|it|they|them|that)\b")
_IF_I = re.compile(r"(?=.*\b(?:if|should|in case)\b).*\b(?:i|me|my)\b")
_IS_HARMLESS = re.compile(
    r"^\W*no (?:stress|points spent)(?: so far| yet)?\W*$|\bif you want to buy it\W*$|\byour reaction"
    r"|, give me a reaction|\bignore the (?:[0-9]|bot|(?:\w+'s )?sum)|\bi make that\b|^(?:edit:|wait no) can't add\W*$"
    r"|^please (?:do not reply|consider the environment)|^distinctions?\W*$"
)
_HANDS_ON_THE_TURN = re.compile(
    r"(?:i(?:'ll)? )?(?:(?:pass|hand)\w* (?:it |off |over |the (?:turn|action|initiative) )*|over )to (?:you,? )?@"
    r"(?: next)?\W*$|@(?:'s| is| goes| can go|,? you're) (?:up next|up|next)\W*$"
    r"|(?:next(?: up)?|up next)(?::| is) @\W*$"
)
"""The @ is a combatant."""
_A_LINK = re.compile(r"(?!(?:I|If|No|Not|Only|Just)\b)[A-Z]\S*(?: \S+){0,2}")
_MOST_SHOWN = 3
PAYS, DOES_NOT_PAY = "they pay to react", "they do not pay to react"


def ask(words: Words, roll: Roll, spent: Spends, aim: Aim) -> None:
    names = {word for harm in aim.harms for word in phrase_of(harm)}
    words.use(each for each in words.unsettled("w") if each.text.istitle() and each.text.casefold() in names)
    for line in _with_an_unclear_box(words):
        _ask_about(words, line, roll, spent, aim)
    doubtful = list(_doubtful(words, roll, spent))
    if len(doubtful) > 1 and _are_all_idle(words, doubtful):
        return
    for remark in doubtful:
        _ask_about(words, remark, roll, spent, aim)


def _with_an_unclear_box(words: Words) -> Iterator[list[Token]]:
    """Lines that have been read with all their choices, though one of those is not ticked."""
    for said in boxes.HAS_AN_EMPTY_ONE.finditer(words.text):
        line = [each for each in words.every_token if each.start in range(*said.span())]
        if of_kind(line, "PSGJWX") or MAY_MATTER.search(said[0]):
            yield line


def _are_all_idle(words: Words, remarks: list[list[Token]]) -> bool:
    """One key settles them all, if none changes anything."""
    said = listed(shown(words.said(remark), 40) for remark in remarks[:_MOST_SHOWN])
    question = (
        f"It also says {said}{when(remarks[_MOST_SHOWN:], ', and more')}. Does any of that change how it is read?"
    )
    unread = [each for remark in remarks for each in remark if not each.fate]
    return words.ask(unread, question, "no", "yes: ask about each") == "no"


def _doubtful(words: Words, roll: Roll, spent: Spends) -> Iterator[list[Token]]:
    corrected_by = _end_of_a_correction(words)
    for remark in _remarks(words, roll):
        is_read = remark[0].sentence in spent.sentences or words.sentence_has(remark[0], "H")
        if is_read or _IS_HARMLESS.search(words.sentence_of(remark[0])) or _hands_on_the_turn(words, remark):
            continue
        if _is_a_row_of_links(words, remark) or (roll.faces and _only_lists_traits(remark)):
            continue
        takes_back = remark[0].sentence > corrected_by and _takes_back(words, remark)
        if takes_back or _may_change_the_post(words, remark):
            yield remark


def _hands_on_the_turn(words: Words, remark: list[Token]) -> bool:
    """As in "Passing to Moth". Everyone acts at once, but players say it out of habit."""
    said = words.sentence_of(remark[0])
    return any(_HANDS_ON_THE_TURN.match(said.replace(name.text.casefold(), "@")) for name in of_kind(remark, "C")[:1])


def _is_a_row_of_links(words: Words, remark: list[Token]) -> bool:
    """As in "Reply To Group | Mute This Topic"."""
    cells = words.said(remark).split(" | ")
    has_only_labels = len(cells) > 1 and all(_A_LINK.fullmatch(each) for each in cells)
    return has_only_labels and not (of_kind(remark, "CADSJWXP") or MAY_MATTER.search(words.said(remark)))


def _only_lists_traits(remark: list[Token]) -> bool:
    """As a roller's label does: "Team, Test Pilot, Flight". Not all need be on the sheet by those names."""
    are_names = all(each.kind in "A,+." or (each.kind == "w" and each.text.istitle()) for each in remark)
    return are_names and len(of_kind(remark, "A")) > 2


def _end_of_a_correction(words: Words) -> int:
    """The last sentence with anything read in it, if something was corrected. Up to there, "oops" is accounted for."""
    is_corrected = any(mark.why in (corrections.CORRECTED, WAS_STRUCK_OUT) for mark in words.marks())
    read = (each.sentence for each in of_kind(words.tokens, "DNSC") if each.fate == "used")
    return max(read, default=-1) if is_corrected else -1


def _remarks(words: Words, roll: Roll) -> Iterator[list[Token]]:
    """Each sentence from where the roll begins. What comes earlier is story, unless it has an "if" and an "I"."""
    used = [each for each in of_kind(words.tokens, "NT") if each.fate == "used"]
    stated = [each for each in used if each.value == roll.total or not words.sentence_has(each, "P")]
    listed = [item.token for item in roll.pool[1:]]  # The story may name one die.
    roll_begins = min((each.start for each in (*stated, *listed)), default=len(words.text))
    for sentence in filter(None, words.sentences):
        is_an_aside = _IF_I.match(words.sentence_of(sentence[0])) and not any(each.is_spoken for each in sentence)
        remark = [each for each in sentence if (is_an_aside or each.start >= roll_begins) and each.kind != "n"]
        if remark and not any(each.fate == "asked" or each.why == ANSWERED for each in remark):
            yield remark


def _takes_back(words: Words, remark: list[Token]) -> bool:
    """In its whole sentence, as in "Wrong dice, disregard: d6: 6, d8: 8"."""
    unread = _unread(words.sentences[remark[0].sentence])
    cues = words.among(_TAKES_BACK, unread)
    if not cues:
        return False
    is_only_a_label = unread == cues[:1] and words.after(cues[0]).startswith(":")  # As in "EDIT: total 14".
    return not (is_only_a_label and any(each.fate == "used" for each in of_kind(remark, "N")))


def _unread(tokens: list[Token]) -> list[Token]:
    """The words outside speech that no step has settled."""
    return [each for each in of_kind(tokens, "w") if not (each.fate or each.is_spoken)]


def _may_change_the_post(words: Words, remark: list[Token]) -> bool:
    """One unknown word may, if it is about points or harm or beside a name. Otherwise it takes two, in a wish."""
    said, unknown = words.said(remark), _unknown_words(words, remark)
    if _has_an_unused_name(words, remark) or words.among(MAY_MATTER, unknown):
        return bool(unknown)
    is_about_the_post = _A_PRONOUN.search(said) or _has_a_roll_on_its_line(words, remark[0])
    may_be_a_wish = _OF_A_WISH.search(said) or (is_about_the_post and titles.starting_at(words, unknown))
    is_small_talk = _SMALL_TALK.search(said) and not of_kind(remark, "A")
    return bool(len(unknown) > 1 and may_be_a_wish and not is_small_talk)


def _has_a_roll_on_its_line(words: Words, token: Token) -> bool:
    return bool(re.search(r"[0-9]", words.line_as_shown(token)))


def _has_an_unused_name(words: Words, remark: list[Token]) -> bool:
    """A combatant, a trait, "keep", or a title in quotes. "Moth, over to you" and "sorry, team" have none."""
    is_called_to = remark[0].kind == "C" and words.after(remark[0]).startswith(",")
    names = of_kind(remark[1:] if is_called_to else remark, "CAK")
    if any(each.fate != "used" and each.text != "team" for each in names):
        return True
    closed = f'{words.said(remark)}"'  # A closing quotation mark is no token, so the last one is left off.
    return any(each.is_spoken and not each.fate for each in remark) and bool(titles.QUOTED_TITLE.search(closed))


def _unknown_words(words: Words, remark: list[Token]) -> list[Token]:
    """Beside dice that are read, more words are known, and one with a capital is a label."""
    unread = _unread(remark)
    if any(each.fate == "used" for each in of_kind(words.sentences[remark[0].sentence], "DNTEASJW")):
        return [each for each in unread if not (_OF_A_ROLL.fullmatch(each.text) or each.text[0].isupper())]
    return [each for each in unread if not _PLAIN.fullmatch(each.text)]


def _ask_about(words: Words, remark: list[Token], roll: Roll, spent: Spends, aim: Aim) -> None:
    """Its choices are the likeliest changes that the rest of the post allows."""
    others = [each for each in of_kind(remark, "C") if each.fate != "used" and len(aim.targets) == 1]
    targets = {f"the target is {each.text}": each.value for each in others}
    named = [] if roll.faces else named_in(remark, roll.pool)
    traits = {f"{trait} is not in the pool": item for trait, item in named}
    harms = _other_harms(words, remark, aim) if len(aim.harms) < 2 and not aim.purpose else {}
    paying = DOES_NOT_PAY if "pay" in spent.bought else PAYS
    adding = [] if roll.faces and roll.total else [ONE_MORE_DIE]  # The faces have given that total as it is.
    question = f"It also says {shown(words.said(remark), 60)}. Does that change how it is read?"
    answer = words.ask(
        [each for each in remark if not each.fate], question, "no", *targets, *traits, paying, *harms, *adding
    )
    if answer in targets:
        aim.targets = [targets[answer]]
    elif answer in traits:
        roll.pool.remove(traits[answer])
    elif answer == paying:
        spent.settle_paying(pays=answer == PAYS)
    elif answer in harms:
        aim.harms = [harms[answer]]
    elif answer in adding:
        spent.bought.append("adds")


def _other_harms(words: Words, remark: list[Token], aim: Aim) -> dict[str, str]:
    harms = {f"it is for {title}": title for title in titles.starting_at(words, remark)[:1]}
    return harms | {f"it is {kind} stress": kind for kind in sheet.STRESSES if [kind] != (aim.harms or ["physical"])}
