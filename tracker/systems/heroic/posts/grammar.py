"""What part a name plays in its sentence."""

import re

from tracker.systems.heroic.posts.tokens import Token, Words, any_of, of_kind

ATTACKS = re.compile(rf" {any_of('attacks')}")
AT_A_PRONOUN = re.compile(
    rf"(?:{ATTACKS.pattern}(?: at)?|\bback at) (?:him|her|them)\b(?! [a-z]+s\b)|\band [a-z]+s (?:him|them) with\b"
)
IS_DESCRIBED = re.compile(rf" {any_of('describing')}(?! (?:(?:my|the) target|mine|the one))")
OWNS = re.compile(r"'s(?! going\b| gonna\b)|' ")
STARTS_A_CLAUSE = re.compile(
    rf"""(?:^\W*|[,.!?:"]|[.!?]\)| - |{any_of("before_a_subject")})\s*(?:{any_of("titles")}\.? )?$"""
)
_TAKES_A_DIE = re.compile(
    r"(?::| (?:takes|gets|eats)|(?= an? | the )) (?:an? |the )?1?d[0-9]+(?! ?\+|(?: as| for)? (?:\w+ )?effect)"
)
_A_DIE_ON = re.compile(
    r"\b(?:(?:1?d[0-9]+|stress|complication|attack) (?:on|to|for|vs\.?|against)|(?<=: )attacking) (?:the )?$"
)
_GIVING, _A_COMPLICATION = re.compile(r"\bgiv\w+ (?:the )?$"), re.compile(r" an? (?:\S+ ){0,3}complication")
_THEN_A_DIE = re.compile(r" \(?1?d[0-9]+\)?(?:[,.]|$)")
LABELS_A_TARGET = re.compile(r"(?:^|\| )(?:targets?|attack(?:ing)?|against|vs\.?|defender): ?(?:the )?$")
_FINITE_VERB = re.compile(rf" (?:(?!{any_of('no_deeds')})[a-z]+s|will|(?:is|ha[sd]) \w+(?:ing|ed))\b")
# After "the Goons": any word but another name (given as "xx…"), an "and" or a preposition
_PLURAL_VERB = re.compile(rf" (?!xx|and\b|{any_of('prepositions')})[a-z]")

# Before a name: "and hits", "hits", "aims at" and "stands behind". Each takes in the one above it.
IS_ATTACKED_NEXT = re.compile(rf"\band {any_of('attacks')} (?:the )?$")
IS_ATTACKED = re.compile(rf"{any_of('attacks')} (?:\w+ )?(?:the )?$")
IS_AIMED_AT = re.compile(rf"{IS_ATTACKED.pattern}|(?:{any_of('aiming')}|target:|[>→]) (?:the )?$")
IS_AN_OBJECT = re.compile(rf"{IS_AIMED_AT.pattern}|{any_of('prepositions')} (?:the )?$")
IS_AVOIDED = re.compile(rf"{any_of('avoiding')}(?! me\b| under\b)(?: (?!(?:and|then|onto|into)\b)\w+){{0,2}} $")
"""Before a name: "ducks", or "would love to hit"."""

_IS_AN_AGENT = re.compile(r"\b(?:courtesy of|thanks to|(?:ed|n|hit) by) (?:the )?$")
# "Moth!", "Moth, duck", or the Moth of "it's Moth they want"
_IS_CALLED = re.compile(r"!| (?:that )?(?:they|s?he|it) |,(?! \w+ing (?:\w+ )?(?:at|on)\b)")
_ASKS_FOR_A_ROLL = re.compile(r"\broll (?:\w+ )?for $")
# After "I", these show that it is the player who speaks, and not their hero.
_AT_THE_TABLE = re.compile(
    rf"(?:'ll| will|'m| am|'d|'ve| can| do|n't)* (?:{any_of('at_the_table')}|g[eo]t (?:an? )?(?:total|[0-9]))"
)


def is_a_subject(words: Words, name: Token) -> bool:
    """It starts a clause, or is its sentence's first name and has a verb. Whoever is beside "I" is someone else."""
    before, after, sentence = words.before(name), words.after(name), words.sentences[name.sentence]
    is_beside_i = any(each.is_i for each in _narrators_among(words, sentence))
    has_its_verb = _FINITE_VERB.match(after) or (name.text.endswith("s") and _PLURAL_VERB.match(after))
    is_subordinate = re.search(rf'{any_of("subordinating")}[^.!?"]*$|{any_of("prepositions")} $', before)
    is_first_with_a_verb = name is of_kind(sentence, "C")[0] and has_its_verb and not is_subordinate
    leads = STARTS_A_CLAUSE.search(before) or is_first_with_a_verb
    is_a_victim = _is_a_victim(before, after) or _ends_a_list(before, after)
    is_called = _IS_CALLED.match(after) or before.endswith("@")
    does_nothing = name.is_spoken or is_called or OWNS.match(after) or is_beside_i or is_a_victim
    return before.endswith('" says ') or bool(leads and not does_nothing)


def is_an_actor(words: Words, name: Token) -> bool:
    """It may be. This is wider than `is_a_subject`, and is for doubting that someone else acts."""
    before, after = words.before(name), words.after(name)
    has_a_verb = _FINITE_VERB.match(after) and not IS_AN_OBJECT.search(before)
    is_in_brackets = before.endswith("(") and after.startswith(")")
    leads_a_clause = is_a_subject(words, name) and re.match(" [a-z]{2}", after)
    return bool(leads_a_clause or has_a_verb or is_in_brackets or _IS_AN_AGENT.search(before))


def takes_an_effect(words: Words, name: Token) -> bool:
    """As in "d8 on Moth", "Moth (d8)", "Moth takes a d8", "stress on Moth" or "Target: Moth"."""
    before, after = words.before(name), words.after(name)
    is_given_one = _GIVING.search(before) and _A_COMPLICATION.match(after)
    return bool(_A_DIE_ON.search(before) or _THEN_A_DIE.match(after) or is_given_one) or _is_a_victim(before, after)


def _is_a_victim(before: str, after: str) -> bool:
    return bool(_TAKES_A_DIE.match(after) or LABELS_A_TARGET.search(before))


def _ends_a_list(before: str, after: str) -> bool:
    """As in "hits Moth and Ember."."""
    return before.endswith(" and ") and not re.match(r",? [a-z]", after)


def shoves_someone(push: Token, tokens: list[Token]) -> bool:
    """As in "pushes Brute", which buys no die."""
    return any(name.start == push.end + 1 for name in of_kind(tokens, "C"))


def narrators(words: Words) -> list[Token]:
    """Each "I" or "me" that may be a hero in the story."""
    return _narrators_among(words, words.tokens)


def _narrators_among(words: Words, tokens: list[Token]) -> list[Token]:
    """The story ends where the roll begins, or at the last name in that sentence."""
    said = [token for token in tokens if (token.is_i or token.text == "me") and not token.is_spoken]
    if not said:
        return []
    start_of_the_roll = words.unsettled("DT")[:1]
    last_sentence = start_of_the_roll[0].sentence if start_of_the_roll else len(words.sentences)
    story_ends = max((token.end for token in (*start_of_the_roll, *words.unsettled("C"))), default=0)
    in_the_story = [token for token in said if (token.sentence, token.start) < (last_sentence, story_ends)]
    return [token for token in in_the_story if not _is_the_player(words, token)]


def _is_the_player(words: Words, pronoun: Token) -> bool:
    """As in "I rolled", "roll for me", or "I burn a PP"."""
    return bool(_AT_THE_TABLE.match(words.after(pronoun)) or _ASKS_FOR_A_ROLL.search(words.before(pronoun)))


def first_word(words: Words) -> Token:
    """After a title that names nobody, such as "This round's posts:"."""
    title = words.find("^n*[^Cn]{1,12}:n+(?=C)")
    return next(token for token in words.tokens[len(title[0]) if title else 0 :] if token.kind != "n")
