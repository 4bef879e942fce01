"""What one sentence spends Plot Points on. Each result is a list of keys of `_CUES`, or "no-pay"."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from events.base import Id
from tracker.systems.heroic.posts import boxes, denials
from tracker.systems.heroic.posts.grammar import shoves_someone
from tracker.systems.heroic.posts.tokens import PASS_OVER, Token, Words, any_of, of_kind
from tracker.systems.heroic.sfx import Sfx

_ONE_MORE = r"(?:second|2nd|extra|another|additional|two|both) (?:\w+ )?"
_CUES = {
    "pay-tie": r"\btie[sd]?\b",
    "pay": (
        r"react|counter|to (?:dodge|parry|block)"
        r"|behind|beaten|beats?\b|lower|ahead|higher|outroll|(?:go(?:es)?|hits?|strikes?|gets in) first"
        r"|(?:hit|strike|punch|fight)s? back|\bback with|if (?:i )?(?:need|have to|must|lose)"
    ),
    "effect": (
        rf"{_ONE_MORE}effect|\bdo both\b|\bkeep (?:my|the) d[0-9]+ (?:too|as well)"
        r"|\bkeep (?:my|the) other d[0-9]+ as an? .{0,60}complication"
    ),
    "other": r"\bresource\b",
    "adds": (
        r"(?:third|3rd) di?c?e|(?:keep|add|count)\w* (?:\w+ ){0,3}(?:di?c?e|three|3)\b.{0,12}total"
        r"|(?:keep|add)\w* (?:three|3|(?:also |in )?(?:the|my|an?) (?:other )?[0-9]+)\b"
        r"|keep\w* an(?:other| extra) die"
        r"|\b(?:three|3) dice\b|(?:extra|another|one more) die (?:in|to) the total"
        r"|(?:count|include) (?:also )?(?:one more die|three|(?:a|the) third|the other [0-9])"
        r"|for the (?:other )?[0-9]+\b"
    ),
    "stunt": r"\bstunt",
    "push": r"\bpush|(?:for|on|get|add|added) (?:an?|the) (?:extra |bonus )?d6\b",
    "trait": rf"{_ONE_MORE}(?:power|distinction|specialt|trait)|\bus\w+ both (?!effect)|both \w+ powers",
    "lasting": r"(?:keep|last|persist|stick|stay|remain).{0,30}scene|persistent",
}
"""What a point is spent on, by the words of its sentence."""
_CHOICES = {
    "to react if behind": "pay",
    "one more die in the total": "adds",
    "a push": "push",
    "a stunt": "stunt",
    "to keep an asset": "lasting",
    "something else, at 1 PP": "other",
}
_OTHER_USES = {"pay-tie": "to break a tie", "effect": "one more effect die", "trait": "one more trait"}
_REFUSES = re.compile(
    r"(?:\b(?:not|no|never|cannot|out of|(?:wo|do|ca)nt)\b|n't\b)"
    r"(?P<between>(?: \w+){0,4}?) (?:react|spend|pay|us[ei]|pps?\b|plot|to react)"
)
_MIGHT_HAVE = re.compile(r"(?:'d|\bwould|\bcould|\bwas going to|\bthought about)\b.{0,200}\bbut\b")
_OFFERS = re.compile(r"\b(?:i'll|i will|he'll|she'll|will|would|i'd) (?!not )(?:\w+ )?(?:spend|pay|react|use)")
_NEGATION = re.compile(r"\bno way\b|\bnot\b|n't\b|\bnever\b")
_AN_EXCEPTION = re.compile(
    r"\b(?:unless|except|other than|apart from|besides|otherwise|normally|usually)\b"
    r"|\b(?:react|pay|spend)\w*\b.{0,200}\bbut\b(?! only)"
)
_IS_ADVICE = re.compile(r"\bif i were (?:you|him|her)\b|\bin your (?:place|shoes)")
_IS_JUDGED = re.compile(r"^(?:pay|spend)ing (?:\w+ ){1,5}(?:is|would|seems|costs)\b(?! (?:fine|ok))")
# On a form: "Pay to react: off"
_HAS_AN_UNKNOWN_ANSWER = re.compile(
    r"react(?:ion)?(?: pp)? ?[:=](?! ?(?:y|sure|ok|always|1\b|one|pay|spend|will|if))\W*+\w*+\W*+$"
)
_BEFORE_A_POINT = re.compile(f"{any_of('before_a_point')}|{any_of('attacks')}")
_IN_A_REFUSAL = re.compile(f"{_BEFORE_A_POINT.pattern}|{any_of('in_a_refusal')}")
_SPENDING = re.compile(r"\b(?:spen[dt]|pa(?:y|id)|burn|us[ei]|yes to|take\b.*\breact)")
_ABOUT_PAYING = re.compile("(?i)pay|spend|react")
# As in "a PP for a push, and you can have another if I need it"
_AND_IF = re.compile(r"\band\b.{0,200}\b(?:if|should)\b")
# After the "pay" of "I'll pay it if needed"
_NOTHING_MORE = re.compile(
    r"(?: (?:it|that|up|too|then|please|anything|for it|if (?:needed|need be|necessary)))* ?(?:[^\w ]|$)"
)
_IF = re.compile("(?i)if|should|when|case|event|forgot")
_DECIDED_AGAINST = re.compile(
    r"\bbut\b.{0,200}\b(?:(?:save|saving|keep|leave|hang on to) (?:it|them)|no\b|won't|decided not|not worth it)"
)
_THREE_FACES = re.compile(r"[0-9](?: ?\+ ?[0-9]+|,) ?\+ ?[0-9]+ (?:\(|for )(?:1 ?|a )?(?:pp|plot point)")
_NO = re.compile(
    rf"(?i)(?:[?:(]|(?<![0-9])=| -) ?(?:(?:{boxes.TICKED.pattern}) ?)?(?:no(?:pe|ne)?|n|nah|n/a|0|never)\b(?! \w)"
)
_YES = re.compile(r"(?i)[?:] ?(?:y(?:es|ep|eah)?|sure|ok(?:ay)?|always)\b(?! \w| ?/ ?no?\b)")
# On a form that is not filled in: "Pay to react: yes / no", or "Stunt (1 PP):"
_IS_UNANSWERED = re.compile(r"\by(?:es)? ?(?:/|or) ?no?\W*$|\):$")
_ENDS_A_LABEL = " ?[-:?=(]"
_HINT = re.compile(
    rf"(?i)(?:react(?:s|ing|ion(?=:))?|(?<=for a )reaction|(?<![a-z] )(?<!-)reaction(?={_ENDS_A_LABEL})"
    r"|spend|pay|(?<=a )point"
    r"|(?<=one )(?:point|token|plot)|plot(?= p)"
    r"|(?<=of my )points|third(?= die)|resource)\b"
    r"(?! roll| pool| of| for the d4)"
)
_MAY_OFFER = re.compile(r"\b(?:if|when|unless|please|want\w*|like to|happy to|willing to|me down for)\b")


def of_a_sentence(
    words: Words, sentence: list[Token], points: list[list[Token]], sfx: Sequence[Sfx], allies: Collection[Id]
) -> list[str]:
    """`points` are its runs like "2 PP". One that is about paying to react need have none."""
    said, tokens = denials.without_traits(words, sentence[0]), [token for run in points for token in run]
    cues = _cues(said, sentence, has_points=bool(points))
    if _REFUSES.search(said) or _is_answered(words, sentence, _NO):
        return [_refusal(words, tokens, said, cues)]
    if _MIGHT_HAVE.search(said) and _DECIDED_AGAINST.search(said):
        words.pass_over([*tokens, *of_kind(sentence, "N")], "they decide against it")
        return []
    if "pay" in (cues or ["pay"]) and _is_only_for_one_foe(words, sentence):
        question = "They pay only if one foe is ahead, but the fee is for being behind any. Do they pay?"
        return ["pay" if words.ask(tokens, question, "yes", "no") == "yes" else "no-pay"]
    if len(cues) > 1 and denials.in_a_sentence(said):
        return _ask_about_each(words, tokens, cues)
    if not points:
        return (cues or ["pay"]) if _is_an_offer(words, sentence, said) else []
    is_plain = _is_plainly_spent(words, tokens[0], allies) and not _is_hedged(said)
    if not is_plain and words.ask(tokens, "Do they spend {}?", "yes", "no") == "no":
        return []
    costs = len(cues) + sum(each.steps.cost for each in sfx if each.steps and each.name.casefold() in said)
    stated = sum(sum(each.value for each in of_kind(run, "N#")) or 1 for run in points)
    is_one_for_either = {"pay", "pay-tie"} <= set(cues) and stated == costs - 1
    if stated != costs and not is_one_for_either:
        question = f"It speaks of {stated} PP, and names {costs or 'no'} use{'s' * (costs > 1)}. What is {{}} for?"
        answer = words.ask(tokens, question, *(["just what it names"] if cues else []), *_CHOICES, PASS_OVER)
        cues += filter(None, [_CHOICES.get(answer)])
    elif _AND_IF.search(said) and not {"pay", "pay-tie"} & set(cues):
        cues += ["pay"] if ask_if_they_pay(words) else []
    words.use(tokens)
    return cues


def _ask_about_each(words: Words, points: list[Token], cues: list[str]) -> list[str]:
    """As in "No push, but I'll pay to react"."""
    uses = {cue: label for label, cue in _CHOICES.items()} | _OTHER_USES
    return [cue for cue in cues if words.ask(points, f"Do they spend a point: {uses[cue]}?", "yes", "no") == "yes"]


def _is_only_for_one_foe(words: Words, sentence: list[Token]) -> bool:
    """As in "I'll only pay if Brute beats me"."""
    return any(re.search(r"\bonly\b.*\bif (?:it's )?(?:the )?$", words.before(name)) for name in of_kind(sentence, "C"))


def _is_an_offer(words: Words, sentence: list[Token], said: str) -> bool:
    """As "I'll pay to react" is. "Normally I'd pay, but" gets a question."""
    is_hedged = _is_hedged(said) or sentence[-1].text == "?"
    verbs = [each for each in sentence if _ABOUT_PAYING.match(each.text)]
    is_usual = all(_is_in_usual_words(_leading_up_to(each, sentence)) for each in verbs[:1])
    is_for_reacting = re.search(_CUES["pay"], said) or all(_NOTHING_MORE.match(words.after(each)) for each in verbs[:1])
    is_plain = (is_usual and is_for_reacting and not is_hedged) or _is_answered(words, sentence, _YES)
    return is_plain or ask_if_they_pay(words)


def ask_if_they_pay(words: Words, points: Sequence[Token] = ()) -> bool:
    return words.ask(points, "Do they pay to react?", "yes", "no") == "yes"


def _is_hedged(said: str) -> bool:
    hedges = (_MIGHT_HAVE, _AN_EXCEPTION, _IS_ADVICE, _IS_JUDGED, _HAS_AN_UNKNOWN_ANSWER, _IS_UNANSWERED)
    return any(hedge.search(said) for hedge in hedges) or denials.in_a_sentence(said)


def _cues(said: str, sentence: list[Token], *, has_points: bool) -> list[str]:
    cues = [name for name, cue in _CUES.items() if re.search(cue, said)]
    pushes_and_stunts = of_kind(sentence, "G")
    if "push" in cues and pushes_and_stunts and shoves_someone(pushes_and_stunts[-1], sentence):
        cues.remove("push")
    has_another_die = len(of_kind(sentence, "D")) > 1 + len(of_kind(sentence, "U"))
    if not cues and has_points and of_kind(sentence, "E") and has_another_die:
        return ["effect"]  # As in "Effect: d10 physical, and d8 Pinned (1 PP)".
    if not cues and of_kind(sentence, "JS") and re.search(r"\b(?:also|as well|too|spare|second)\b", said):
        return ["effect"]  # As in "a PP so that my d8 is a Pinned complication as well".
    if not cues and _THREE_FACES.search(said):
        return ["adds"]
    is_only_for_a_tie = "pay-tie" in cues and not re.search("react|behind", said)
    return [cue for cue in cues if not (cue == "pay" and is_only_for_a_tie)]


def _is_plainly_spent(words: Words, point: Token, allies: Collection[Id]) -> bool:
    """Its clause leads up to it in usual words. Any other may make it someone else's, or a past or an idle one."""
    sentence = words.sentences[point.sentence]
    leading_up = _leading_up_to(point, sentence)
    if any(name.value in allies for name in of_kind(leading_up, "C")):
        return False
    is_a_question = sentence[-1].text == "?" and not _is_answered(words, sentence, _YES)
    is_for_reacting = words.after(point).startswith((" to react", " reaction"))
    is_spent = is_for_reacting or _SPENDING.search(words.sentence_of(point))
    may_be_kept = words.before(point).endswith(("my ", "the ")) and not is_spent
    return _is_in_usual_words(leading_up) and not (is_a_question or may_be_kept)


def _is_in_usual_words(clause: list[Token]) -> bool:
    """A "rather than" counts as an unusual word."""
    return all(each.is_spoken or _BEFORE_A_POINT.fullmatch(each.text.casefold()) for each in of_kind(clause, "wI"))


def _leading_up_to(point: Token, sentence: list[Token]) -> list[Token]:
    """Backwards, to the start of its clause. In "if he wins I spend a PP", that is the I."""
    clause = list(takewhile(lambda token: token.kind not in ",&+(:-DNTE", reversed(sentence[: sentence.index(point)])))
    speaker = next((at for at, token in enumerate(clause) if token.is_i), len(clause))
    return clause[:speaker] if any(_IF.fullmatch(token.text) for token in clause[speaker:]) else clause


def _is_answered(words: Words, sentence: list[Token], answer: re.Pattern[str]) -> bool:
    """As on a form: "React: no", or "Pay to react? No". A later field's answer is not this one's."""
    in_it = answer.search(words.sentence_of(sentence[0]))
    return bool(in_it or (sentence[-1].text == "?" and answer.match(words.text, sentence[-1].start)))


def _refusal(words: Words, tokens: list[Token], said: str, cues: list[str]) -> str:
    refuses_more = set(cues) - {"pay", "pay-tie"}
    is_hedged = (
        _OFFERS.search(said) or "so i can" in said or _AN_EXCEPTION.search(said) or len(_NEGATION.findall(said)) > 1
    )
    points, refusal = of_kind(tokens, "PN#"), _REFUSES.search(said)
    is_unusual = refusal and not all(map(_IN_A_REFUSAL.fullmatch, refusal["between"].split()))  # "Don't mind paying"
    pays = (is_hedged or refuses_more or is_unusual) and ask_if_they_pay(words, points)
    words.use(points)
    return "pay" if pays else "no-pay"


def uses_named(words: Words, sentence: list[Token]) -> set[str]:
    return set(_cues(words.sentence_of(sentence[0]), sentence, has_points=False))


def of_a_hint(words: Words, sentence: list[Token]) -> list[str]:
    """A sentence that names no Plot Point may still offer one, and that decides what lands."""
    hints = [each for each in of_kind(sentence, "w") if _HINT.match(words.text, each.start) and not each.is_spoken]
    if not hints:
        return []
    is_about_reacting = hints[0].text.casefold().startswith("react")
    follows_the_dice = any(each.start < hints[0].start for each in words.unsettled("DT"))
    names_a_use = not is_about_reacting and uses_named(words, sentence)
    if is_about_reacting and (_is_answered(words, sentence, _YES) or _is_answered(words, sentence, _NO)):
        words.use(hints)
        return ["no-pay" if _is_answered(words, sentence, _NO) else "pay"]
    is_claimed = re.search(r"\bowed?\b", words.before(hints[0]))
    is_a_label = re.match(_ENDS_A_LABEL, words.after(hints[0])) and not of_kind(sentence, "DN")
    may_offer = is_about_reacting and (is_a_label or _MAY_OFFER.search(words.sentence_of(hints[0])))
    if follows_the_dice or names_a_use or is_claimed or may_offer:
        return ask_what_for(words, hints, "It says {}.")
    return []


def ask_what_for(words: Words, tokens: list[Token], why: str) -> list[str]:
    answer = words.ask(tokens, f"{why} Do they spend a point, and on what?", PASS_OVER, *_CHOICES)
    return [_CHOICES[answer]] if answer in _CHOICES else []
