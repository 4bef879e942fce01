"""What a post says of Plot Points and SFX."""

import re
from dataclasses import dataclass, field

from events.heroic import Terms
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts.tokens import PASS_OVER, STORY, Token, Words, of_kind
from tracker.systems.heroic.sfx import Sfx

_ONE_MORE = r"(?:second|2nd|extra|another|additional|two|both) (?:\w+ )?"
_CUES = {
    "pay-tie": r"\btie[sd]?\b",
    "pay": (
        r"react|counter|behind|beaten|beats?\b|lower|ahead|higher|outroll|(?:go(?:es)?|hits?|strikes?|gets in) first"
        r"|(?:hit|strike|punch|fight)s? back|\bback with|if (?:i )?(?:need|have to|must|lose)"
    ),
    "effect": rf"{_ONE_MORE}effect|\bdo both\b|\bkeep (?:my|the) d[0-9]+ (?:too|as well)",
    "other": r"\bresource\b",
    "adds": (
        r"(?:third|3rd) di?e|(?:keep|add|count)\w* (?:\w+ ){0,3}(?:di?c?e|three|3)\b.{0,12}total"
        r"|(?:keep|add)\w* (?:three|3|(?:the|my|an?) [0-9]+)\b|keep\w* an(?:other| extra) die"
    ),
    "stunt": r"\bstunt",
    "push": r"\bpush",
    "trait": rf"{_ONE_MORE}(?:power|distinction|specialt|trait)|\bus\w+ both (?!effect)",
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
_REFUSES = re.compile(
    r"(?:\b(?:not|no|never|cannot|out of|(?:wo|do|ca)nt)\b|n't\b)"
    r"(?: \w+){0,4}? (?:react|spend|pay|us[ei]|pps?\b|plot|to react)"
)
_MIGHT_HAVE = re.compile(r"(?:'d|\bwould|\bcould|\bwas going to|\bthought about)\b.*\bbut\b")
_OFFERS = re.compile(r"\b(?:i'll|i will|he'll|she'll|will|would|i'd) (?:\w+ )?(?:spend|pay|react|use)")
_EARNS = re.compile(
    r"(?:\+ ?|\b(?:gain|earn|get|receiv|collect|bank|tak|grab|net)\w* (?:\w+ ){0,2})(?:an? |1 ?|one )?$"
)
_AFTER_A_D4 = re.compile(r"\bd4\W+(?:(?:\w+ )?for |so )?(?:the |an? |my |1 ?)?$")
_FROM_THE_WATCHER = re.compile(r"^thanks for the (?:pp|plot)|^i'll take (?:the|a) (?:pp|plot point) if you buy")
_HANDED_OVER = re.compile(r"go ahead and take|\btake .* (?:so|to) .*(?:react|still hit)")
_NONE_SPENT = re.compile(r" spent: ?(?:0|none)\b")
_DECIDED_AGAINST = re.compile(r"\bbut\b.*(?:\bsave it|so no|won't|decided not)")
_THREE_FACES = re.compile(r"[0-9](?: ?\+ ?[0-9]+|,) ?\+ ?[0-9]+ (?:\(|for )(?:1 ?|a )?(?:pp|plot point)")
_NO = re.compile(r"(?i)[?:] ?(?:no(?:pe|ne)?|n|nah|n/a|0)\b(?! \w)")
_YES = re.compile(r"(?i)[?:] ?(?:y(?:es|ep|eah)?|sure|ok(?:ay)?|always)\b(?! \w)")
_HINT = re.compile(r"(?i)(?:react(?:s|ing|ion(?=:))?|spend|pay|(?<=a )point)\b(?! roll| pool| of| for the d4)")
_MAY_OFFER = re.compile(r"\b(?:if|when|unless|please|want\w*|like to|happy to|willing to)\b")
_SPENDS = re.compile(r"\b(?:spen[dt]|pay|burn|react|push|stunt)")
_HOLDS = re.compile(
    r"\b(?:have|has|at|(?:still|now|i'm) on|leaves me|leaving me|me on|me to|me with|down to|up to) \w+ ?$"
)
_LEFT = re.compile(r" ?(?:left|remain\w*|in hand|in the bank|to spare\W*$)")
_USING = re.compile(r"\b(?:us(?:e|es|ing)|activat\w+) (?:\w+ )?$")
_WITHOUT_A_POINT = re.compile(
    r"\b(?:pay|pays|paying) (?:to\b|for (?:\w+ )?react)|(?:\b(?:will|always|not|no)|'ll|n't) (?:\w+ )?(?:react|pay)\b"
    r"|\bspend\w* (?:\w+ ){0,4}(?:to|on) react"
)


@dataclass
class Spends:
    bought: list[str] = field(default_factory=list)
    """Keys of `_CUES`, or "no-pay"."""
    earned: list[Token] = field(default_factory=list)
    sfx: list[Sfx] = field(default_factory=list)

    @property
    def terms(self) -> Terms:
        steps = [each.steps for each in self.sfx if each.steps]
        return Terms(
            summed=dice.PLAIN.summed + self.bought.count("adds") + sum(each.keep for each in steps),
            dropped=sum(each.drop for each in steps),
            steps_up=tuple(each.effect_up for each in steps if each.effect_up),
        )


def read(words: Words) -> Spends:
    spends = Spends(sfx=_sfx(words))
    points: dict[int, list[list[Token]]] = {}
    for found in words.find(r"\+?[N#]?P"):
        run = found[-1:] if " for " in words.said(found) else found  # The 5 of "+5 for a PP" counts no points.
        before = words.before(run[-1])
        is_given = _EARNS.search(before) or re.match(r" (?:to|for) me\W*$", words.after(run[-1]))
        is_earned = is_given and not _HANDED_OVER.search(words.sentence_of(run[-1]))
        is_for_a_d4 = _AFTER_A_D4.search(before) and not _SPENDS.search(words.sentence_of(run[-1]))
        if _NONE_SPENT.match(words.after(run[-1])):
            words.pass_over(of_kind(words.sentences[run[-1].sentence], "PN"), "their own count of points")
        elif _FROM_THE_WATCHER.search(words.sentence_of(run[-1])):
            words.pass_over([*run, *of_kind(words.sentences[run[-1].sentence], "N")], "the Watcher gives those")
        elif (is_earned or is_for_a_d4) and all(each.value == 1 for each in of_kind(run, "N#")):
            spends.earned.append(run[-1])
            words.use(run)
            words.drop(run)
        elif _LEFT.match(words.after(run[-1])) or _HOLDS.search(before):
            words.pass_over(run, "their own count of points")
        else:
            points.setdefault(run[-1].sentence, []).append(run)
    for sentence in filter(None, words.sentences):
        if sentence[0].sentence in points or _WITHOUT_A_POINT.search(words.sentence_of(sentence[0])):
            _read_sentence(words, sentence, points.get(sentence[0].sentence, []), spends)
        elif not (points or spends.bought):
            _read_a_hint(words, sentence, spends)
    for run in words.find(r"\(_+\)"):  # So that a price in brackets does not break a list.
        words.drop(run)
    return spends


def _read_a_hint(words: Words, sentence: list[Token], spends: Spends) -> None:
    """A sentence that names no Plot Point may still offer one, and that decides what lands."""
    hints = [each for each in of_kind(sentence, "w") if _HINT.match(words.text, each.start) and not each.is_spoken]
    if not hints:
        return
    is_about_reacting = hints[0].text.casefold().startswith("react")
    follows_the_dice = any(each.start < hints[0].start for each in words.unsettled("DT"))
    if is_about_reacting and (_is_answered(words, sentence, _YES) or _is_answered(words, sentence, _NO)):
        spends.bought.append("no-pay" if _is_answered(words, sentence, _NO) else "pay")
        words.use(hints)
    elif follows_the_dice or (is_about_reacting and _MAY_OFFER.search(words.sentence_of(hints[0]))):
        answer = words.ask(hints, "It says {}. Do they spend a point, and on what?", PASS_OVER, *_CHOICES)
        spends.bought += filter(None, [_CHOICES.get(answer)])


def _sfx(words: Words) -> list[Sfx]:
    """A word like "focus" names one only with its capital in mid-sentence, or after a word like "using"."""
    found = {}
    for token in words.unsettled("X"):
        is_introduced = words.sentence_has(token, "FD") or _USING.search(words.before(token))
        stands_out = " " in token.text or (token.text[0].isupper() and token is not words.sentences[token.sentence][0])
        if token.is_spoken or not (is_introduced or stands_out or len(words.sentences[token.sentence]) < 3):
            words.pass_over([token], STORY)
            continue
        found[token.value.name] = token.value
        words.use(each for each in words.sentences[token.sentence] if each.value == "sfx")
    return list(found.values())


def _read_sentence(words: Words, sentence: list[Token], points: list[list[Token]], spends: Spends) -> None:
    said, tokens = words.sentence_of(sentence[0]), [token for run in points for token in run]
    cues = [name for name, cue in _CUES.items() if re.search(cue, said)]
    if not cues and of_kind(sentence, "E") and len(of_kind(sentence, "D")) > 1 + len(of_kind(sentence, "U")) and points:
        cues = ["effect"]  # As in "Effect: d10 physical, and d8 Pinned (1 PP)".
    if not cues and _THREE_FACES.search(said):
        cues = ["adds"]
    if "pay-tie" in cues and not re.search("react|behind", said):
        cues = [cue for cue in cues if cue != "pay"]
    if _REFUSES.search(said) or _is_answered(words, sentence, _NO):
        _read_a_refusal(words, tokens, said, cues, spends)
        return
    costs = len(cues) + sum(each.steps.cost for each in spends.sfx if each.steps and each.name.casefold() in said)
    stated = sum(sum(each.value for each in of_kind(run, "N#")) or 1 for run in points)
    is_one_for_either = {"pay", "pay-tie"} <= set(cues) and stated == costs - 1
    if _MIGHT_HAVE.search(said) and _DECIDED_AGAINST.search(said):
        words.pass_over([*tokens, *of_kind(sentence, "N")], "they decide against it")
        return
    if points and _MIGHT_HAVE.search(said) and words.ask(tokens, "Do they spend {}?", "yes", "no") == "no":
        return
    if points and stated != costs and not is_one_for_either:
        question = f"It speaks of {stated} PP, and names {costs or 'no'} use{'s' * (costs > 1)}. What is {{}} for?"
        answer = words.ask(tokens, question, *(["just what it names"] if cues else []), *_CHOICES, PASS_OVER)
        cues += filter(None, [_CHOICES.get(answer)])
    words.use(tokens)
    spends.bought += cues or ([] if points else ["pay"])
    if "adds" in cues:
        for run in words.find("KN"):
            words.use(run if run[0] in sentence and run[1].value == spends.terms.summed else ())


def _is_answered(words: Words, sentence: list[Token], answer: re.Pattern[str]) -> bool:
    """As on a form: "Pay to react? No"."""
    return bool(answer.search(words.text[sentence[0].start : sentence[-1].end + 8]))


def _read_a_refusal(words: Words, tokens: list[Token], said: str, cues: list[str], spends: Spends) -> None:
    is_mixed = (
        _OFFERS.search(said) or re.search(r"\b(?:unless|except|otherwise)\b", said) or set(cues) - {"pay", "pay-tie"}
    )
    points = of_kind(tokens, "PN#")
    pays = is_mixed and words.ask(points, "Do they pay to react?", "yes", "no") == "yes"
    words.use(points)
    spends.bought.append("pay" if pays else "no-pay")
