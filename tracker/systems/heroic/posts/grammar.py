"""What part a name plays in its sentence."""

import re

from tracker.systems.heroic.posts.tokens import Token, Words, any_of, of_kind

ATTACKS = re.compile(rf" {any_of('attacks')}")
IS_DESCRIBED = re.compile(rf" {any_of('describing')}(?! (?:(?:my|the) target|mine))")
OWNS = re.compile(r"'s(?! going\b| gonna\b)|' ")
STARTS_A_CLAUSE = re.compile(rf"""(?:^\W*|[,.!?:"]| - |{any_of("before_a_subject")})\s*(?:{any_of("titles")}\.? )?$""")
TAKES_A_DIE = re.compile(r"(?::| (?:takes|gets|eats)) (?:an? |the )?d[0-9]+(?! ?\+|(?: as| for)? (?:\w+ )?effect)")
LABELS_A_TARGET = re.compile(r"(?:^|\| )(?:targets?|attack(?:ing)?|against|vs\.?): ?(?:the )?$")
_FINITE_VERB = re.compile(r" (?:(?!is\b|[hw]as\b)[a-z]+s|will|(?:is|ha[sd]) \w+(?:ing|ed))\b")
_IS_CALLED = re.compile(r"!|,(?! \w+ing (?:\w+ )?(?:at|on)\b)")
# After "I", these show that it is the player who speaks.
_OF_THE_DICE = re.compile(r"(?:'ll| will)? (?:rolled|spend|pay|g[eo]t (?:an? )?(?:total|[0-9]))")


def is_a_subject(words: Words, name: Token) -> bool:
    """It starts a clause, or is its sentence's first name and has a verb. Whoever is beside "I" is someone else."""
    before, after, sentence = words.before(name), words.after(name), words.sentences[name.sentence]
    is_beside_i = any(not _OF_THE_DICE.match(words.after(each)) for each in first_person(sentence) if each.text == "I")
    has_its_verb = _FINITE_VERB.match(after) or (name.text.endswith("s") and re.match(" [a-z]", after))
    is_subordinate = re.search(rf'{any_of("subordinating")}[^.!?"]*$|{any_of("prepositions")} $', before)
    is_first_with_a_verb = name is of_kind(sentence, "C")[0] and has_its_verb and not is_subordinate
    leads = STARTS_A_CLAUSE.search(before) or is_first_with_a_verb
    is_a_victim = TAKES_A_DIE.match(after) or LABELS_A_TARGET.search(before) or _ends_a_list(before, after)
    does_nothing = name.is_spoken or _IS_CALLED.match(after) or OWNS.match(after) or is_beside_i or is_a_victim
    return before.endswith('" says ') or bool(leads and not does_nothing)


def _ends_a_list(before: str, after: str) -> bool:
    """As in "hits Moth and Ember."."""
    return before.endswith(" and ") and not re.match(r",? [a-z]", after)


def first_person(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.text in ("I", "me") and not token.is_spoken]
