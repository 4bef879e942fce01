"""What a post says of Plot Points and SFX."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from events.base import Id
from events.heroic import Terms
from tracker import limits
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts import denials, prices
from tracker.systems.heroic.posts.quotes import quoted_in
from tracker.systems.heroic.posts.tokens import ANSWERED, PASS_OVER, STORY, Token, Words, of_kind
from tracker.systems.heroic.sfx import Sfx

ORDERS = frozenset({"pay", "pay-tie", "no-pay"})
"""These spend nothing until the round is resolved."""
_EARNS = re.compile(
    r"(?:\+ ?|\b(?:gain|earn|get|gimme|receiv|claim|collect|bank|tak|grab|net)\w* (?:\w+ ){0,2})(?:an? |1 ?|one )?$"
)
_ASKS_FOR_IT = re.compile(r"(?: (?:to|for) me|,? (?:please|pls))\W*$")
_AFTER_A_HINDRANCE = re.compile(r"(?:\bd4\b|\bhind)[^.!?]*(?<!-)(?<!-1 )$")
_HAS_A_USE = re.compile(r"\W*(?:for|to|on|so|if|which|that)\b(?! me\b)")
_FROM_THE_WATCHER = re.compile(
    r"^thanks for the (?:pp|plot)|^i'll take (?:the|a) (?:pp|plot point) if you buy"
    r"|\b(?:pay|give) me an? (?:pp|plot point) for it"
)
_HANDED_OVER = re.compile(
    r"go ahead and take|\btake .*(?:react|still hit| (?:off|from) me\b)"
    r"|(?:^|, )take (?:\w+ ){1,2}(?:pp|plot point),? (?:if|when|should)\b|^(?:if|should)\b.*, take "
)
# After the PP of "PP spent: 0"
_NONE_SPENT = re.compile(r" spent: ?(?:(?:0|none)\b|-(?![0-9]))|: ?(?:none|0) (?:spent|used)\W*$")
_SAYS_NONE_IS_SPENT = re.compile(
    rf"(?im)\bno (?:pps?|plot points?) (?:spent|used)|(?:pps?|points)(?:{_NONE_SPENT.pattern})"
)
_SPENDS_DOOM = re.compile(r"^(?!.*react).*\b(?:spen[dt](?!s \w+ turn)|burn|pay|plus the d|add\w* (?:\w+ ){1,2}from)")
_COUNTS_DOWN = re.compile(r"(?i)\b(?:pp|plot points?):? ?([0-9]{1,2}) ?(?:->|→) ?([0-9]{1,2})\b")
_IS_LEFT_WITH = re.compile(r"(?i)\b(?:leav\w+ me (?:with|on|at)|down to) \w+ (?:pps?|plot points?)")
_SPENDS = re.compile(r"\b(?:spen[dt]|pay|burn|react|push|stunt)")
_HOLDS = re.compile(
    r"\b(?:(?<![.!?] )(?<!^)have|has|at|(?:still|now|i'm) on|leav\w+ me(?: .{1,30} and)?"
    r"|me (?:on|to|with)|down to|up to|takes me from)"
    r"(?: all)? \w+ ?$"
)
_FOR_A_USE = re.compile(r"(?: \w+){0,2} (?:for|to|if) (?!spare\b|now\b|later\b|[0-9])")
_IS_KEPT = re.compile(r"\b(?:saving|keeping|to keep|to save|(?:hold|hang)ing on to) (?:all )?my $")
_KEPT_FOR_LATER = re.compile(r"(?: for (?:now|later|next round))?\W*$")
_LEFT = re.compile(r" ?(?:left|remain\w*|in hand|in the bank|to spare\W*$)")
_ASKS_IF_THEY_PAY = re.compile(r"(?i)\breact\w*[^.!?]{0,80}\?")
_USING = re.compile(r"\b(?:us(?:e|es|ing)|activat\w+) (?:\w+ )?$")
_WITHOUT_A_POINT = re.compile(
    r"\b(?:pay|pays|paying) (?:to\b|for (?:\w+ )?react)|(?:\b(?:will|always|not|no)|'ll|n't) (?:\w+ )?(?:react|pay)\b"
    r"(?! for (?:the|my|your) (?!react))"
    r"|(?:\bnot|n't be) reacting\b(?! to)|(?:^|i'm )not going to react\b(?! to)|\bno react(?:ion|ing)\b"
    r"|\bnot (?:spending anything|paying if)\b|(?:\bnot|n't) spend(?: anything)?\W*$"
    r"|\bspend\w* (?:\w+ ){0,4}(?:to|on|for) (?:an? |the |their )?react"
)


@dataclass
class Spends:
    bought: list[str] = field(default_factory=list)
    """As `prices.py` names them."""
    earned: list[Token] = field(default_factory=list)
    sfx: list[Sfx] = field(default_factory=list)
    doom_die: int = 0
    """The size of the one that the Watcher pushes with, if the post names it."""
    sentences: set[int] = field(default_factory=set)
    """Those that were read as being about points."""

    def settle_paying(self, *, pays: bool) -> None:
        self.bought = [*(each for each in self.bought if each not in ("pay", "no-pay")), "pay" if pays else "no-pay"]

    @property
    def terms(self) -> Terms:
        steps = [each.steps for each in self.sfx if each.steps]
        return Terms(
            summed=dice.PLAIN.summed + self.bought.count("adds") + sum(each.keep for each in steps),
            dropped=sum(each.drop for each in steps),
            steps_up=tuple(each.effect_up for each in steps if each.effect_up),
        )


def read(words: Words, allies: Collection[Id]) -> Spends:
    """`allies` are the others on the poster's side, whose points a post may speak of."""
    limits.within(len(words.unsettled("P")), limits.WORDS_OF_A_ROLL, "mentions of Plot Points in a post")
    spends = Spends(sfx=_sfx(words))
    points = _points_to_spend(words, spends)
    others = []
    for sentence in filter(None, words.sentences):
        own = points.get(sentence[0].sentence, [])
        is_speech = any(token.is_spoken and _SPENDS.match(token.text.casefold()) for token in sentence)
        if own or (not is_speech and _WITHOUT_A_POINT.search(words.sentence_of(sentence[0]))):
            bought = prices.of_a_sentence(words, sentence, own, spends.sfx, allies)
            spends.bought += bought
            spends.sentences.add(sentence[0].sentence)
            for keep, count in words.find("KN") if "adds" in bought else ():  # As in "a PP to keep 3".
                words.use([keep, count] if keep in sentence and count.value == spends.terms.summed else ())
        else:
            others.append(sentence)
    _read_hints(words, others, spends, names_a_point=bool(points))
    _ask_about_doom(words, spends)
    _ask_about_a_quoted_offer(words, spends)
    _ask_about_contradictions(words, spends)
    for run in words.find(r"\(_+\)"):  # So that a price in brackets does not break a list.
        words.drop(run)
    return spends


def _read_hints(words: Words, sentences: list[list[Token]], spends: Spends, *, names_a_point: bool) -> None:
    """Where other sentences are about points, a hint counts only if it names a use that they do not."""
    for sentence in sentences:
        settled = {*spends.bought, *(ORDERS if ORDERS & set(spends.bought) else ())}
        may_be_new = not (names_a_point or spends.bought) or prices.uses_named(words, sentence) - settled
        if may_be_new and (bought := prices.of_a_hint(words, sentence)):
            spends.bought += bought
            spends.sentences.add(sentence[0].sentence)


def _ask_about_doom(words: Words, spends: Spends) -> None:
    """The Watcher pays with a doom die. To react is the only use of one that the words make plain."""
    for sentence in words.sentences:
        doom = of_kind(sentence, "M")[:1]
        if doom and _SPENDS_DOOM.search(words.sentence_of(doom[0])) and "push" not in spends.bought:
            spends.sentences.add(doom[0].sentence)
            named = [die for die in of_kind(sentence, "D") if die.fate == "passed" and len(die.value) == 1][:1]
            if words.ask([*named, *doom], "It spends {}. Is that a push?", "yes", PASS_OVER) == "yes":
                spends.bought.append("push")
                spends.doom_die = named[0].value[0] if named else 0


def _ask_about_a_quoted_offer(words: Words, spends: Spends) -> None:
    """Their answer to "Paying to react?" may be only "you bet"."""
    quoted = " ".join(quoted_in(words))
    if _ASKS_IF_THEY_PAY.search(quoted) and not ORDERS & set(spends.bought) and prices.ask_if_they_pay(words):
        spends.bought.append("pay")


def _ask_about_contradictions(words: Words, spends: Spends) -> None:
    if {"pay", "no-pay"} <= set(spends.bought):
        answer = words.ask([], "It says both that they pay to react, and that they do not. Do they?", "yes", "no")
        spends.settle_paying(pays=answer == "yes")
    if set(spends.bought) - ORDERS and _SAYS_NONE_IS_SPENT.search(words.text):
        question = "It spends a point, and also says that none is spent. Does the spend stand?"
        if words.ask([], question, "yes", "no") == "no":
            spends.bought, spends.doom_die = [each for each in spends.bought if each in ORDERS], 0
            words.pass_over(words.unsettled("G"), ANSWERED)
    counted = _COUNTS_DOWN.search(words.as_shown)
    falls = counted if counted and int(counted[1]) > int(counted[2]) else _IS_LEFT_WITH.search(words.text)
    if falls and not (spends.bought or spends.sfx or spends.earned or words.unsettled("G")):
        spends.bought += prices.ask_what_for(words, [], f'It says "{falls[0]}".')


def _points_to_spend(words: Words, spends: Spends) -> dict[int, list[list[Token]]]:
    """By sentence. Those that are earned go into `spends`, and those that are only counted are passed over."""
    points: dict[int, list[list[Token]]] = {}
    for found in words.find(r"\+?[N#]?P"):
        run = found[-1:] if " for " in words.said(found) else found  # The 5 of "+5 for a PP" counts no points.
        before = words.before(run[-1])
        may_be_spent = _SPENDS.search(words.sentence_of(run[-1])) or _HAS_A_USE.match(words.after(run[-1]))
        is_given = _EARNS.search(before) or (_ASKS_FOR_IT.match(words.after(run[-1])) and not may_be_spent)
        is_earned = is_given and not _HANDED_OVER.search(words.sentence_of(run[-1]))
        is_for_a_d4 = _AFTER_A_HINDRANCE.search(before) and not may_be_spent
        if _NONE_SPENT.match(words.after(run[-1])):
            words.pass_over(of_kind(words.sentences[run[-1].sentence], "PN"), "their own count of points")
        elif _FROM_THE_WATCHER.search(words.sentence_of(run[-1])):
            words.pass_over([*run, *of_kind(words.sentences[run[-1].sentence], "N")], "the Watcher gives those")
            spends.sentences.add(run[-1].sentence)
        elif (is_earned or is_for_a_d4) and all(each.value == 1 for each in of_kind(run, "N#")):
            spends.earned.append(run[-1])
            spends.sentences.add(run[-1].sentence)
            run += _the_d4_again(words, run[-1])
            words.use(run)
            words.drop(run)
        elif _is_not_spent(before, words.after(run[-1])):
            words.pass_over(run, "their own count of points")
        else:
            points.setdefault(run[-1].sentence, []).append(run)
    return points


def _the_d4_again(words: Words, point: Token) -> list[Token]:
    """The die of "+1 PP for the d4", where the post has listed that already."""
    fours = [die for die in words.unsettled("D") if die.value == (4,)]
    return [die for die in fours[1:] if words.text[point.end : die.start] == " for the "]


def _is_not_spent(before: str, after: str) -> bool:
    """As in "no PP cost", "saving my PP" or "2 PP left", given the text on either side of the point."""
    is_free = before.endswith("no ") and after.startswith(" cost")
    is_kept = _IS_KEPT.search(before) and _KEPT_FOR_LATER.match(after)
    is_counted = (_LEFT.match(after) or _HOLDS.search(before)) and not _FOR_A_USE.match(after)
    return bool(is_free or is_kept or is_counted)


def _sfx(words: Words) -> list[Sfx]:
    """A word like "focus" names one after "using", or by its capital. At a sentence's start, that gets a question."""
    found = {}
    for token in words.unsettled("X"):
        is_a_plain_noun = words.before(token).endswith(" a ") and words.after(token).startswith(" of ")
        is_introduced = (words.sentence_has(token, "FD") or _USING.search(words.before(token))) and not is_a_plain_noun
        stands_out = " " in token.text or (token.text[0].isupper() and token is not words.sentences[token.sentence][0])
        is_clear = is_introduced or stands_out or len(words.sentences[token.sentence]) < 3
        if token.is_spoken or not (is_clear or token.text[0].isupper()):
            words.pass_over([token], STORY)
            continue
        is_clear = is_clear and not denials.in_the_clause_of(words, token)
        if not is_clear and words.ask([token], "Do they use the SFX {}?", "yes", PASS_OVER) == PASS_OVER:
            continue
        found[token.value.name] = token.value
        words.use(each for each in words.sentences[token.sentence] if each.value == "sfx")
    return list(found.values())
