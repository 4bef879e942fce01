"""Signs that a post names a spend, an SFX or a kind of effect without meaning it for this roll.

A denial may stand anywhere in the sentence, so none of these says what is meant. Each is a reason to ask.
"""

import re

from tracker.systems.heroic.posts.tokens import Token, Words, any_of, of_kind

_DENIES = re.compile(rf"{any_of('denying')}|n't\b|(?<![\w+])0\b")
_ANOTHER_TIME = re.compile(any_of("another_time"))
# The "not" of "if that is not enough" denies nothing.
_A_CONDITION = re.compile(r"\b(?:if|should|when|whenever|in case|so that|so (?:s?he|they|it|i))\b[^,;.]*")
# Nor does that of "not enough, so I'll spend a PP".
_A_REASON = re.compile(r"^(?:(?!\b(?:pps?|points?|pay|spend|react|push|stunt)).)*?(?:,? so| -) ")
_SPEECH = re.compile('"[^"]*"')
_ENDS_A_CLAUSE = re.compile(r"[.!?,;(]| - |\b(?:and|but|so|just)\b|(?<!available):")
_IS_SOMEONES = re.compile(
    r"(?:\b(?:his|her|its|their|my|existing|current|resists?|immune to)|'s"
    r"|\b(?:despite|ha(?:s|ve|d)|us(?:es?|ing)|exploit\w*|includ\w+|back for)(?: (?:an?|the|that))?)"
    r" (?:d[0-9]+ (?:of )?)?$"
)


def without_traits(words: Words, token: Token) -> str:
    """Its sentence, less any trait with a name like Never Give Up, which denies nothing."""
    said = words.sentence_of(token)
    for name in {each.text.casefold() for each in of_kind(words.sentences[token.sentence], "A") if " " in each.text}:
        said = said.replace(name, "xxx")  # A word that no pattern matches.
    return said


def in_a_sentence(said: str) -> bool:
    """As in "No push, but I'll pay to react", "Pay to react? Never", or "I paid for a stunt last round"."""
    unspoken = _SPEECH.sub("", said)
    stated = _A_CONDITION.sub("", _A_REASON.sub("", unspoken))
    return bool(_DENIES.search(stated) or _ANOTHER_TIME.search(unspoken))


def in_the_clause_of(words: Words, token: Token) -> bool:
    """As in "saving Burst for later", or "Focus instead of Burst"."""
    after = re.split(rf"{_ENDS_A_CLAUSE.pattern}|\binstead\b|\brather\b", words.after(token))[0]
    return just_before(words, token) or in_a_sentence(after)


def just_before(words: Words, token: Token) -> bool:
    """As in "forget mental stress", or "next round I'll try a complication"."""
    return in_a_sentence(_ENDS_A_CLAUSE.split(words.before(token))[-1])


def is_someones_already(words: Words, token: Token, name: str = "") -> bool:
    """As in "using his mental stress", or with its `name`, "despite my Burning complication"."""
    return bool(_IS_SOMEONES.search(words.before(token).removesuffix(f"{name.casefold()} " if name else "")))
