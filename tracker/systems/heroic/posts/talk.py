"""What a message of a thread is: a roll, a further step of one, a word about one, or table talk.

Each function takes the message's words, with the traits of its author if that is known.
"""

import re

from events.base import Id
from tracker.systems.heroic.posts import corrections, rewording, story
from tracker.systems.heroic.posts.phrases import AGREES, MAY_MATTER
from tracker.systems.heroic.posts.results import sums_of_two
from tracker.systems.heroic.posts.tokens import Words, any_of, numbers

PASSES = re.compile(
    r"(?i)\b(?:pass(?:ing|es)?|skip(?:ping|s)?|sit(?:ting|s)? out) (?:this|the|my) (?:round|turn)\b"
    r"|\bsit(?:ting|s)? this (?:round|one) out\b|\bskip me\b"
)
ABOUT_SPENDING = re.compile(r"(?i)\b(?:pps?|plot points?|pay|spend|react)\b")
_ASKS_FOR_A_ROLL = re.compile(r"(?i)roll for me|\bdefen[^.\n]*(?:\. )?[0-9]|[0-9] (?:on|for|to|in) (?:defen|hit|beat)")
_MAY_SPEND = re.compile(rf"(?i)\b(?:(?:pay|spend|buy)(?:ing)?\b|react|(?:bill|charge) me\b)|{AGREES}")
_TO_THE_PLAYERS = re.compile(r"(?i)\b(?:you|your|everyone|everybody|anyone|heroes)\b")
_FIRST_PERSON = re.compile(r"(?i)\b(?:i|my)\b")
_TAKES_BACK = re.compile(f"(?i){any_of('taking_back')}|instead|take that back")
_PICKS_ONE = re.compile(r"(?i)\b(?:(?:first|second|2nd|top|bottom) (?:one|option)|former|latter)\b")
_OF_A_TARGET = re.compile(r"(?i)\b(?:target\w*|not|wrong|rather|better)\b")
_MOST_WORDS_OF_A_CHANGE = 6
_LEAST_DICE_OF_A_POOL = 2


def has_a_roll(words: Words) -> bool:
    """Or a pool, or only a part of either."""
    return bool(re.search("D|T[wo:=]*N|A[,+&/]+A", words.code)) or _names_a_pool(words)


def only_hinders(words: Words) -> bool:
    """As "Hothead at d4, +1 PP" does, before the roll."""
    return [die.value for die in words.unsettled("D")] == [(4,)] and not words.find("[TE]|N(?!P)")


def _names_a_pool(words: Words) -> bool:
    """By its traits, which may each have a line or a sentence."""
    return len({token.value[0] for token in words.unsettled("A")}) > 2


def may_be_a_post(words: Words) -> bool:
    """Of one whose author is known."""
    has_figures = re.search("[DLP]|[TR][wo:=]*N|N[TE]|NoC|N[,+]N|A[,+&/]+A", words.code)
    has_words = any(pattern.search(words.text) for pattern in (_ASKS_FOR_A_ROLL, _MAY_SPEND, PASSES))
    return bool(has_figures) or has_words or _names_a_pool(words)


def may_be_anyones(words: Words, *, follows_a_post: bool, is_the_gms: bool) -> bool:
    """Of one whose author is not known. The page's own lines are such, and so are the Watcher's opening words."""
    rewording.pass_over_the_doom_pool(words)
    for run in words.find(r"C[(:]D(?![,+&]?D|[:=>(]N|S)"):  # As in "Goons (5d6)".
        words.pass_over(run if len(run[-1].value) > 1 else (), "a mob's size")
    dice = sum(len(token.value) for token in words.unsettled("D"))
    has_a_result = re.search("N[TE]|NoC", words.code) or (words.unsettled("DES") and re.search("T[wo:=]*N", words.code))
    has_a_pool = dice >= _LEAST_DICE_OF_A_POOL or (dice and words.unsettled("NTE#"))
    if has_a_result or has_a_pool or _ASKS_FOR_A_ROLL.search(words.text) or PASSES.search(words.text):
        return True
    is_to_the_players = _TO_THE_PLAYERS.search(words.text) and not _FIRST_PERSON.search(words.text)
    may_add_to_one = words.unsettled("DPSJW") or _MAY_SPEND.search(words.text) or re.search("T[wo:=]*N", words.code)
    offers_to_spend = _FIRST_PERSON.search(words.text) and words.unsettled("P")
    return bool(offers_to_spend or (follows_a_post and may_add_to_one and not is_to_the_players)) and not is_the_gms


def may_change_a_post(words: Words) -> bool:
    """As in "that is emotional stress", "Brute, not Thug", or "never mind"."""
    is_short = len(words.unsettled("w")) <= _MOST_WORDS_OF_A_CHANGE
    names_someone = words.unsettled("C")
    changes_the_target = names_someone and (
        takes_something_back(words) or (is_short and _OF_A_TARGET.search(words.text))
    )
    is_withdrawn = is_short and _TAKES_BACK.search(words.text)
    return bool(words.unsettled("SJWX") or changes_the_target or is_withdrawn) or _may_be_a_total(words)


def takes_something_back(words: Words) -> bool:
    return bool(_TAKES_BACK.search(words.text) or corrections.CUE.search(words.text))


def _may_be_a_total(words: Words) -> bool:
    """As in "so 14", or "*14 sorry"."""
    in_range = filter(story.is_in_a_totals_range, words.unsettled("N#"))
    is_a_correction = corrections.CUE.search(words.text) or re.search("(?m)^ *\\*", words.text)
    return any(is_a_correction or story.could_be_a_total(words, each) for each in in_range)


def may_be_more_of_a_post(words: Words) -> bool:
    """Of one that follows its author's roll. A chat may give the target, or the total, in a message of its own."""
    is_doubtful = any(each.search(words.text) for each in (MAY_MATTER, _TAKES_BACK, _PICKS_ONE))
    return bool(words.unsettled("CSJWXAKGTEBH") or _may_be_a_total(words) or is_doubtful) or may_be_a_post(words)


def is_an_afterthought(words: Words) -> bool:
    """Of one that follows its author's roll. It is about paying or takes something back, and adds nothing to that."""
    is_about_reacting = re.search(r"(?i)\breact|\bpay\b", words.text) and not words.find("K[wB#]?[N#]|N[+=]N")
    is_a_change = takes_something_back(words) and not words.unsettled("N")
    return bool(is_about_reacting or is_a_change) and not words.unsettled("DSJWXAGTE")


def is_the_next_step(rolled: Words, taken: Words) -> bool:
    """In a chat, a player gives a pool, it is rolled in one go or die by die, and they say what they take."""
    names_an_effect = re.search("(?<![BN)])E", rolled.code)
    ends_in_faces = re.fullmatch(r"[^NT]*D[^DTN]*N(?:[,&+]?N)*[^DTN]*", rolled.code)
    names_a_total = rolled.unsettled("TN") and len(rolled.unsettled("N")) < 3 and not ends_in_faces
    rolls_afresh = rolled.unsettled("N") and re.search("[wo]C.*D.*N,N", taken.code)  # With a foe and faces.
    has_more_dice = len(taken.unsettled("D")) > 2 and not _rolls_the_pool(rolled, taken)
    if _only_hands_out_effects(rolled, taken):
        return True
    is_another_pool = rolls_afresh or has_more_dice or len(taken.unsettled("A")) > 1
    if names_a_total and not names_an_effect and re.fullmatch("[^NDA]*E[:=]?D[^NDAC]*", taken.code):
        return True  # The total, and then its effect die.
    return bool(taken.unsettled("NE")) and not (names_an_effect or names_a_total or is_another_pool)


def _only_hands_out_effects(rolled: Words, taken: Words) -> bool:
    """As "17. d10 on Brute, d8 on Thug" does, where the roll has named those foes and two of its numbers give that."""
    totals, foes = numbers(taken.unsettled("N")), [each.value for each in taken.unsettled("C")]
    is_a_die_for_each = len(foes) == len(taken.unsettled("D")) > 1 and not taken.unsettled("A")
    were_named = set(foes) <= {each.value for each in rolled.unsettled("C")}
    was_rolled = len(totals) == 1 and totals[0] in sums_of_two(numbers(rolled.unsettled("N")))
    return is_a_die_for_each and were_named and was_rolled


def _rolls_the_pool(pool: Words, roller: Words) -> bool:
    """The first has no faces yet. The second has the same dice, which a bot may repeat, and names no foe."""
    given, rolled = (sorted(size for die in each.unsettled("D") for size in die.value) for each in (pool, roller))
    return rolled in (given, sorted(given * 2)) and not (pool.unsettled("N") or re.search("[wo]C", roller.code))


def corrects_a_roll(words: Words, author: Id | None) -> bool:
    """A post for a new round would name a foe, or a pool."""
    names_another = any(token.value != author for token in words.unsettled("C"))
    return bool(corrections.CUE.search(words.text)) and not names_another and len(words.unsettled("DA")) < 3
