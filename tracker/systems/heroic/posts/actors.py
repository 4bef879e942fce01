"""Whether the one whom a post's story points to is surely the one who acts. A story tells of both sides' deeds.

Each function takes `own`, the places where the post names that one.
"""

import re
from itertools import pairwise, takewhile

from tracker.systems.heroic.posts.grammar import (
    AT_A_PRONOUN,
    ATTACKS,
    IS_AN_OBJECT,
    IS_ATTACKED_NEXT,
    OWNS,
    STARTS_A_CLAUSE,
    first_word,
    is_an_actor,
    narrators,
    takes_an_effect,
)
from tracker.systems.heroic.posts.tokens import Token, Words, of_kind

_ONLY_IS = re.compile(r" (?:is|was|can|could|seems|looks)\b(?! (?:\w+ )?(?:\w+ing|gonna)\b)")
_IS_FACED = re.compile(r"\b(?:against|vs\.?|at) $")
_IS_DONE_TO = re.compile(r" (?:is|was|gets) (?!going|gonna)[^.!?]* by ")
_ANOTHER_CLAUSE = re.compile(
    r"\b(?:but|when|while|who(?!:)|what|because|before|until|as(?= )(?! an?\b))\b|[;:] (?:s?he|it|they)\b"
)
_THEY_ROLL = re.compile(r"\b[Tt]hey (?:roll|scor|manag|g[eo]t|total)\w* (?:(?:an?|only) (?:\w+ )?)?[0-9]")
_IS_A_SOURCE = re.compile(r"(?:^|[.!?] )(?:an?|the) [^.!?]* from (?:the )?(?:\w+ of )?(?:the )?$")
_BETWEEN_CHOICES = (" or ", ", or ", "/", " / ")
_IS_A_BACKDROP = re.compile(r"\b(?:as|while|when) (?:the )?$")


def may_be_another_than_the_npc(words: Words, own: list[Token], npcs: list[Token]) -> bool:
    """As in "Brute steps aside. Thug's club swings", or "She sighs as Brute closes in on Moth"."""
    if any(ATTACKS.match(words.after(each)) and not _IS_A_BACKDROP.search(words.before(each)) for each in own):
        return False
    others = [each for each in npcs if each not in own]
    return any(_acts(words, each) for each in others) or all(_IS_A_BACKDROP.search(words.before(each)) for each in own)


def may_be_another_than_the_hero(words: Words, own: list[Token], heroes: list[Token], npcs: list[Token]) -> bool:
    if _THEY_ROLL.search(words.text) or _is_one_of_two(words, own, heroes):
        return True
    if any(ATTACKS.match(words.after(each)) for each in own):
        return False
    roll_starts = next((token.start for token in words.unsettled("DTW")), len(words.text))
    other_heroes = [each for each in heroes if each not in own and each.start < roll_starts]
    foes = [each for each in npcs if each.start < roll_starts]
    if foes and all(_does_nothing(words, each) for each in own):
        return True  # As in "Moth is next in Brute's sights".
    if other_heroes and all(OWNS.match(words.after(each)) for each in own):
        return True  # As in "Moth's player here, running Ember".
    if any(each.start > own[-1].start and is_an_actor(words, each) for each in other_heroes):
        return True  # As in "Moth shouts, and Ember dives".
    telling = [each for each in narrators(words) if foes and own[-1].start < each.start < foes[-1].start]
    if telling and own[0] is not first_word(words):
        return True  # As in "Like Moth says, I hit Brute".
    return _a_foe_may_act(words, own, foes) and not any(takes_an_effect(words, each) for each in npcs)


def _is_one_of_two(words: Words, own: list[Token], heroes: list[Token]) -> bool:
    """As in "Moth or Ember can use this roll"."""
    choices = [pair for pair in pairwise(heroes) if words.text[pair[0].end : pair[1].start] in _BETWEEN_CHOICES]
    return any(own[0] in pair for pair in choices)


def _does_nothing(words: Words, hero: Token) -> bool:
    is_only_described = _ONLY_IS.match(words.after(hero))
    return bool(is_only_described or _IS_FACED.search(words.before(hero))) or takes_an_effect(words, hero)


def _a_foe_may_act(words: Words, own: list[Token], foes: list[Token]) -> bool:
    """Where a foe does anything, the hero has to be seen to go for one first, in the same sentence."""
    if any(_IS_DONE_TO.match(words.after(hero)) for hero in own):
        return True
    acting = [each for each in foes if _acts(words, each) or _is_in_a_clause_of_its_own(words, each)]
    return bool(acting) and not any(_goes_for_a_foe(words, hero, foes, acting) for hero in own)


def _goes_for_a_foe(words: Words, hero: Token, foes: list[Token], acting: list[Token]) -> bool:
    """The rest of the sentence names one before any acts, or goes on "and hits Brute", or "hits him"."""
    later = [foe for foe in foes if foe.sentence == hero.sentence and foe.start > hero.start]
    before_any_acts = takewhile(lambda foe: foe not in acting, later)
    is_named = any(not OWNS.match(words.after(foe)) for foe in before_any_acts)
    is_attacked = any(IS_ATTACKED_NEXT.search(words.before(foe)) for foe in later)
    rest = words.text[hero.end : words.sentences[hero.sentence][-1].end]
    return is_named or is_attacked or bool(AT_A_PRONOUN.search(rest))


def _acts(words: Words, name: Token) -> bool:
    """Or something of theirs does, as in "Brute's fist comes down" or "A net flies from the Goons"."""
    before, after = words.before(name), words.after(name)
    owns_a_subject = OWNS.match(after) and STARTS_A_CLAUSE.search(before)
    return is_an_actor(words, name) or bool(owns_a_subject or _IS_A_SOURCE.search(before)) or after.startswith(", who")


def _is_in_a_clause_of_its_own(words: Words, name: Token) -> bool:
    """As in "Moth turns, but there is Brute". One that is aimed at there is still the target."""
    sentence = words.sentences[name.sentence]
    since = (of_kind(sentence[: sentence.index(name)], "C") or sentence[:1])[-1]
    leading_up = words.text[since.start : name.start].casefold()
    starts_so = re.search(r", and (?:the )?$", leading_up)
    return bool(starts_so or _ANOTHER_CLAUSE.search(leading_up)) and not IS_AN_OBJECT.search(words.before(name))
