"""Tells a post's story and status lines from its mechanics. What may correct or spend is never story."""

import re

from events.base import Id
from tracker.prose import shown
from tracker.systems.heroic.posts.noise import THEIR_COUNT
from tracker.systems.heroic.posts.phrases import SOUNDS_LIKE_A_POST
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.tokens import ANSWERED, STORY, Token, Words, any_of, kinds_of, of_kind

LOWEST_LIKELY_TOTAL, _HIGHEST_TOTAL = 5, 36
_ROLL_IT = "no: roll for them"
_SPENDING = re.compile(rf"{any_of('spending')} (?:\w+ )?$")
_A_SPAN = re.compile(f" {any_of('spans')}")
_CORRECTS = re.compile(any_of("correcting"))
_CHANGES = re.compile(f"{_CORRECTS.pattern}|{any_of('changing')}")
_OWN_COUNTS = (r"\bpps?\b|plot point", r"xp\b", r"no stress|\b(?:stress|status|currently|[me]) ?:|\bm0\b")
_NOUN = re.compile(rf"[ -]?(?!d[0-9]|eff|(?:[a-z]+ing )?{any_of('no_nouns')})[a-z]")
_EARLIER = re.compile(rf"{any_of('earlier')}(?!'s [0-9]+ (?!and)[a-z])|[0-9] before\b")  # Not "last round's 6".
_SCORES = re.compile(rf" {any_of('scoring')}|'s (?:total|roll|score|react|defen|attack)")
_A_PRONOUN_SCORES = re.compile(
    rf"\b(?:(?:he|she|it|they) (?:\w+ )?{any_of('scoring')}|(?:his|her|its|their) (?:total|roll|score|react|defen)\w*)"
    r"(?: [a-z]+){0,3}\W+$"
)
_FIRST_PERSON = re.compile(r"(?i)\b(?:i|my|mine)\b")
_TO_BEAT = re.compile(rf"(?:{any_of('opposing')}|\bvs\.)(?: (?:an?|the|of|is|was|at least|total))*[ :=]+$")
# In "18 to beat, and he takes d8", it is the foe who has to beat it.
_IS_NEEDED = re.compile(r" (?:(?:is (?:\w+ ){1,3})?to beat(?!.*\btakes\b)|needed|or (?:better|higher))")


def set_aside(words: Words) -> None:
    """Before any reading, passes over the lines, speech and clauses that only look like mechanics."""
    for line in words.find("[^n]+"):
        words.pass_over(of_kind(line, "DNPASJW") if _is_a_status_line(words, line) else (), THEIR_COUNT)
    for sound in words.find("(?<=n)F:[w.-]+(?=n)") if re.search(r"(?im)^panel\b", words.as_shown) else ():
        words.pass_over(sound if words.said(sound).isupper() else (), "a sound, in a comic's script")
    words.pass_over([token for token in words.unsettled("JW") if token.is_spoken], STORY)
    totals = [run[-1] for run in words.find(r"T[:=]?N|=N(?=[,&]?[DE])|NT") if not run[0].is_spoken]
    spoken = [token for token in words.unsettled("NTEHF") if totals and token.is_spoken]
    words.pass_over([each for each in spoken if not _CORRECTS.search(words.before(each))], STORY)
    for clause in words.find("[^,.n]+") if totals else ():
        _pass_over_what_is_not_so(words, clause, totals)


def _is_a_status_line(words: Words, line: list[Token]) -> bool:
    """It gives two of points, XP and stress, with no more than one trait and nothing of a roll."""
    said = words.line_as_shown(line[0]).casefold()
    has_a_result_or_price = re.search("DS|^S,|N,?D|[-+]NP", kinds_of(line)) and not re.match("[a-z]+:", said)
    is_of_a_roll = of_kind(line, "TERGKC>") or len(of_kind(line, "A")) > 1 or re.search(any_of("spending"), said)
    has_two_counts = sum(bool(re.search(each, said)) for each in _OWN_COUNTS) > 1
    if is_of_a_roll or has_a_result_or_price or not has_two_counts:
        return False
    question = f"{shown(words.line_as_shown(line[0]), 60)} looks like {THEIR_COUNT}. Is any of it about this roll?"
    return not SOUNDS_LIKE_A_POST.search(said) or words.ask([], question, "no", "yes") == "no"


def _pass_over_what_is_not_so(words: Words, clause: list[Token], totals: list[Token]) -> None:
    """As in "I could have 16" before the total that they take, or "last round's 6" anywhere."""
    clause = clause[: next((at for at, token in enumerate(clause) if at and token.text in ("but", "so")), None)]
    said, comes_before = words.said(clause).casefold(), clause[-1].end < totals[-1].start
    if re.search(any_of("not_now"), said) or (comes_before and re.search(any_of("might_be"), said)):
        may_correct = not comes_before and _CHANGES.search(words.before(clause[0]) + said + words.after(clause[-1]))
        if not (may_correct or {totals[0], totals[-1]} <= set(clause) or of_kind(clause, "PAW")):
            words.pass_over(of_kind(clause, "DNTEH"), "not what they roll or take")


def ask_whose_numbers(words: Words, roll: Roll, poster: Id) -> None:
    """What has been read as their roll may be an earlier one, or the number that they have to beat."""
    used = [token for token in of_kind(words.tokens, "N") if token.fate == "used"]
    totals = [token for token in used if token.value == roll.total]
    rolled = [token for token in used if token.value in roll.faces] or totals
    old = [token for token in rolled if _may_be_old(words, token)]
    if old and words.ask(old, "It speaks of an earlier roll. Is {} this round's?", "yes", _ROLL_IT) == _ROLL_IT:
        _forget_the_result(words, roll)
        for item in roll.pool:
            item.faces = []
    is_their_best = roll.total == sum(sorted(roll.faces)[-2:])
    if is_their_best or not (roll.total and totals):
        return
    without_it = "no: go by the faces" if roll.faces else _ROLL_IT
    if all(_may_be_to_beat(words, token, poster) for token in totals):
        if words.ask(totals[:1], "Is {} their own total, and not one to beat?", "yes", without_it) != "yes":
            _forget_the_result(words, roll)
    elif not old and all(token.start < rolled[-1].start and _may_be_old(words, token) for token in totals):
        _ask_about_an_earlier_total(words, roll, totals[0], without_it)


def _ask_about_an_earlier_total(words: Words, roll: Roll, total: Token, without_it: str) -> None:
    """If it is an old one, so are the effect and the kind of stress in its sentence."""
    if words.ask([total], "It speaks of an earlier total. Is {} this round's?", "yes", without_it) != "yes":
        roll.total, roll.effects = None, [each for each in roll.effects if each.die.sentence != total.sentence]
        words.pass_over(of_kind(words.sentences[total.sentence], "S"), ANSWERED)


def _forget_the_result(words: Words, roll: Roll) -> None:
    """The kind of stress still holds, so it is left to be read again."""
    roll.total, roll.effects = None, []
    for token in of_kind(words.tokens, "S"):
        token.fate = None if token.fate == "used" else token.fate


def _may_be_old(words: Words, number: Token) -> bool:
    """A sentence that names no die, total or combatant goes on from the one before it."""
    last = (
        words.sentences[number.sentence - 1][:1] if number.sentence and not words.sentence_has(number, "CDAT") else []
    )
    return any(_EARLIER.search(words.sentence_of(token)) for token in (number, *last))


def _may_be_to_beat(words: Words, number: Token, poster: Id) -> bool:
    """As in "I need a 12", "12 to beat", or "Brute rolled 12"."""
    is_anothers = _is_said_of_another(words, number, poster)
    return bool(is_anothers or _TO_BEAT.search(words.before(number)) or _IS_NEEDED.match(words.after(number)))


def _is_said_of_another(words: Words, number: Token, poster: Id) -> bool:
    """By name; or as "he rolled", in a post that also says "I" or "my"."""
    names = [each for each in of_kind(words.sentences[number.sentence], "C") if each.start < number.start]
    by_name = any(each.value != poster and _SCORES.match(words.after(each)) for each in names[-1:])
    return bool(by_name or (_A_PRONOUN_SCORES.search(words.before(number)) and _FIRST_PERSON.search(words.text)))


def is_in_a_totals_range(number: Token) -> bool:
    return bool(LOWEST_LIKELY_TOTAL <= number.value <= _HIGHEST_TOTAL)


def could_be_a_total(words: Words, number: Token) -> bool:
    """No noun follows it, and nothing else shows what it is."""
    is_something_else = _NOUN.match(words.after(number)) or _is_of_no_roll(words, number)
    return 1 < number.value <= _HIGHEST_TOTAL and not is_something_else


def _is_of_no_roll(words: Words, number: Token) -> bool:
    """It is in speech, or is a time, or is someone else's, or is of a name like "Warehouse 4" or "Mach 2 Dive"."""
    sentence = words.sentences[number.sentence]
    *earlier, word = sentence[: sentence.index(number)] or [number]
    follows_a_title = word.kind == "w" and word.text.istitle() and word.end + 1 == number.start
    ends_a_name = earlier and earlier[-1].kind not in ",+:" and not words.said(sentence).istitle()  # Not "Attack 15".
    is_of_a_name = follows_a_title and (ends_a_name or re.match(" (?!Eff)[A-Z][a-z]", words.text[number.end :][:4]))
    is_anothers = word.kind == "C" and words.before(number).endswith("'s ")
    is_a_time_or_theirs = re.search(f"{any_of('before_no_result')} $", words.before(number))
    return bool(number.is_spoken or is_of_a_name or is_anothers or is_a_time_or_theirs)


def is_story(words: Words, number: Token, *, has_a_result: bool) -> bool:
    """Of a number that is left once the roll is read. A correction comes after what it corrects."""
    before, after, sentence = words.before(number), words.after(number), words.sentences[number.sentence]
    first_read = next((token for token in words.tokens if token.fate == "used" and token.kind in "DN"), number)
    comes_first = has_a_result and number.sentence < first_read.sentence
    is_small, is_huge = number.value < LOWEST_LIKELY_TOTAL, number.value > _HIGHEST_TOTAL
    said = words.sentence_of(number) if has_a_result and not comes_first else ""
    is_a_new_total = not (is_small or is_huge) and _CORRECTS.search(said)
    is_a_price = is_small and (_SPENDING.search(before) or re.match(r"(?: of \w+)? point", after))
    if _A_SPAN.match(after) or is_a_new_total or is_a_price:
        return bool(_A_SPAN.match(after))
    if _is_of_no_roll(words, number):
        return True
    is_announced = re.search(r"[RT][:=]?$|[+=]$", kinds_of(sentence[: sentence.index(number)]))
    if words.counts_something(number) or (is_huge and not of_kind(sentence, "D")):
        return comes_first or not is_announced
    has_dice = any(token.fate != "passed" for token in of_kind(sentence, "DLP"))
    is_among_mechanics = is_announced or has_dice or "the dice" in words.sentence_of(number)
    is_in_prose = of_kind(sentence, "w") or not before.isascii()  # An emoji will do.
    is_harmless = is_small and is_in_prose and not _CHANGES.search(said)
    return bool((comes_first and (is_small or is_in_prose)) or is_harmless) and not is_among_mechanics
