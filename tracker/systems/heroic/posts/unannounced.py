"""Finds a total and effect dice that no word announces, as in "14, d10 on Mirage"."""

import re
from collections.abc import Iterator
from itertools import groupby

from tracker.systems.heroic.posts import story
from tracker.systems.heroic.posts.listing import Item
from tracker.systems.heroic.posts.results import Effect, Results, Total, stress_of, sums_of_two
from tracker.systems.heroic.posts.tokens import Token, Words, any_of, of_kind

_NO_TOTAL, _A_FACE = "there is none", "a face"
_THEN_A_DIE = re.compile(r"(?:,| with| and| w/)? (?:an? |effect )?d[0-9]")
_ONE_MORE = re.compile(r"\b(?:second|2nd|extra|another) effect")
# A roller's dice, after which a lone number is the sum of them all
_ROLLERS_DICE = re.compile(r"\+ ?[0-9]+d[0-9]+\W*(?:result\W*)?$")
_BEFORE_A_SCORE = re.compile(r"\b(?:an?|my|c[ao]mes? to|manag\w+|scor\w+) $")
_AFTER_A_SCORE = re.compile(r" (?:holds|do it|between)\b")
_FOR_STRESS = re.compile(" (?:for|as) (?:physical|mental|emotional)")
# Before a die, what shows that it went into the pool, or is someone's already
_NO_EFFECT = re.compile(
    r"(?:\b(?:ha[sd]|have|took|carrying|despite|us(?:e|es|ed|ing)|includ\w+|add\w*|plus|from|my|his|her|their|roll\w*)"
    r"(?: [a-z]+){0,2} |\+ ?)$"
)


def read(words: Words, stated: Results, items: list[Item], *, buys_an_effect: bool) -> None:
    """Adds them to `stated`, and takes the effect dice out of `items`."""
    faces = [face for item in items for face in item.faces]
    totals = [total for total in stated.totals if total.value != sum(faces)]
    number = None if totals else _lone_number(words, items)
    where = of_kind(totals[0].tokens, "N")[0] if totals else number
    lacks_one = buys_an_effect and len(stated.effects) == 1
    has_effects = bool(stated.effects) and not lacks_one
    loose = list(_loose_effects(words, items, where, has_effects=has_effects)) if where or faces else []
    if number:
        effect_dice = [effect.die for effect in stated.effects] + [item.token for item, _ in loose]
        is_near_an_effect = any(abs(die.sentence - number.sentence) < 3 for die in effect_dice)
        if is_near_an_effect or (not faces and _is_a_defence(words, number)):
            stated.totals.append(Total(number.value, [], [number]))
            words.use([number])
        elif not faces:
            return
    announced = [] if lacks_one and len(loose) == 1 else list(stated.effects)
    one_name_each = len(loose) > 1 and all(len(of_kind(clause, "CD")) == 2 for _, clause in loose)
    for item, clause in loose:
        if _take(words, stated, _effect_of(item, clause, is_paired=one_name_each), clause, announced):
            items.remove(item)
    stated.effects.sort(key=lambda effect: effect.die.start)


def ask_for_a_missing_total(words: Words, stated: Results, items: list[Item]) -> None:
    """As in "d8 mental, if my 15 holds up". One die is no pool, so a number of the story may be the total."""
    lone = [item for item in items if len(item.sizes) == 1 and not (item.faces or of_kind(item.tokens, "AGX"))]
    if stated.totals or stated.bests or len(lone) != len(items) or len(stated.effects) + len(lone) != 1:
        return
    numbers = {str(each.value): each for each in words.unsettled("N") if story.is_in_a_totals_range(each)}
    question = "It gives one die, and no total. What is the total?"
    if len(numbers) == 1 and all(_is_a_score(words, each) for each in numbers.values()):
        [answer] = numbers
    else:
        answer = words.ask([], question, *numbers, _NO_TOTAL) if numbers else _NO_TOTAL
    if answer != _NO_TOTAL:
        words.use([numbers[answer], *(item.token for item in lone)])
        stated.totals.append(Total(numbers[answer].value, [], [numbers[answer]]))
        stated.effects += [Effect(item.sizes[0], item.token) for item in lone]
        items.clear()


def _is_a_score(words: Words, number: Token) -> bool:
    """As in "an 11", "my 12" or "it came to 14"."""
    has_no_noun = story.could_be_a_total(words, number) or _AFTER_A_SCORE.match(words.after(number))
    return bool(_BEFORE_A_SCORE.search(words.before(number)) and has_no_noun)


def _is_a_defence(words: Words, number: Token) -> bool:
    """That needs no effect die. But the number may be a foe's, or what a pool that is still to roll has to beat."""
    said = words.sentence_of(number) if words.sentence_has(number, "C") else words.text.casefold()
    is_still_to_roll = words.unsettled("D") and not re.search("[>=:→⇒] $", words.before(number))
    return bool(re.search(rf"{any_of('defends')}|\breact(?:ion|ing)", said)) and not is_still_to_roll


def _lone_number(words: Words, items: list[Item]) -> Token | None:
    """The only one that could be a total. A player picks that after the faces, or else says "15 with a d8" apart."""
    faces = [face for item in items for face in item.faces]
    rolled_in = min((item.token.sentence for item in items if item.faces), default=0)
    found = []
    alone = {run[0] for run in words.lists_of(words.unsettled("N")) if len(run) == 1}
    for (token,) in words.find(r"(?<![NAD])(?<!N[+&/])N(?![+&/]?N)"):
        if token not in alone:
            continue
        is_a_sum = token.value == sum(faces) or _ROLLERS_DICE.search(words.before(token))
        starts_a_sentence = token is words.sentences[token.sentence][0]
        has_its_die = _THEN_A_DIE.match(words.after(token))
        is_their_choice = starts_a_sentence and has_its_die and token.value in sums_of_two(faces)
        is_another = (token.sentence < rolled_in and not is_their_choice) or _is_among_dice(words, token)
        if story.could_be_a_total(words, token) and not (is_another or is_a_sum):
            found.append(token)
    beside_a_die = [token for token in found if _THEN_A_DIE.match(words.after(token))]
    found = beside_a_die if len(found) > 1 else found
    return found[0] if len(found) == 1 and not _is_a_face_again(words, found[0], faces) else None


def _is_a_face_again(words: Words, number: Token, faces: list[int]) -> bool:
    """A total that is lower than their best may happen to equal a face."""
    sums = sums_of_two([face for face in faces if face > 1])
    if number.value not in faces or number.value >= max(sums, default=0):
        return False
    question = "Is {} their total, or one of the faces again?"
    return number.value not in sums or words.ask([number], question, "their total", _A_FACE) == _A_FACE


def _is_among_dice(words: Words, number: Token) -> bool:
    """As in "d10, 8, d6"."""
    sentence = words.sentences[number.sentence]
    before = sentence[: sentence.index(number)]
    has_a_pool_die = any(not die.fate for die in of_kind(before, "D"))
    return has_a_pool_die and before[-1].kind not in "=>:R-" and not before[-1].fate


def _clause(words: Words, die: Token) -> list[Token]:
    """The tokens around it, up to a comma or the like. A result's number ends one too."""
    sentence = words.sentences[die.sentence]
    at = sentence.index(die)
    cuts = [place for place, token in enumerate(sentence) if token.kind in ",+&/N"]
    start = max((cut + 1 for cut in cuts if cut < at), default=0)
    return sentence[start : min((cut for cut in cuts if cut > at), default=len(sentence))]


def _loose_effects(
    words: Words, items: list[Item], total: Token | None, *, has_effects: bool
) -> Iterator[tuple[Item, list[Token]]]:
    """Dice that are in no list of traits, and either say what they are for, or come alone after the total."""

    def place(item: Item) -> tuple[int, bool]:
        return item.token.sentence, bool(total and item.token.start > total.start)

    is_area = bool(re.search(any_of("area"), words.text.casefold()))
    for (_, is_after_the_total), group in groupby(items, place):
        run = [(item, _clause(words, item.token)) for item in group]
        if any(_is_of_the_pool(words, item, clause) for item, clause in run):
            continue
        purposes = "CJWE" if has_effects else "CJWES"
        is_alone = len(run) == 1 or words.sentence_has(run[0][0].token, "E") or is_area
        has_a_purpose = len(run) == 1 and words.sentence_has(run[0][0].token, "JW")
        has_a_purpose = has_a_purpose or all(of_kind(clause, purposes) for _, clause in run)
        if has_a_purpose or (is_after_the_total and not has_effects and is_alone):
            yield from run


def _is_of_the_pool(words: Words, item: Item, clause: list[Token]) -> bool:
    has_a_source = item.label and item.label.kind in "AGX"
    is_no_effect = _NO_EFFECT.search(words.before(item.token)) and not of_kind(clause, "EJ")
    is_no_effect = is_no_effect and not _FOR_STRESS.match(words.after(item.token))
    is_no_effect = is_no_effect or "resource" in words.sentence_of(item.token)
    return bool(item.faces or has_a_source or len(item.sizes) != 1 or is_no_effect)


def _effect_of(item: Item, clause: list[Token], *, is_paired: bool) -> Effect:
    """Where several dice each have a clause with one name, any words will do between the two."""
    targets, stresses = of_kind(clause, "C"), of_kind(clause, "S")
    is_refused = any(token.kind == "I" for token in clause)
    has_a_target = len(targets) == 1 and (is_paired or _is_its_target(clause, targets[0], item.token))
    return Effect(
        item.sizes[0],
        item.token,
        targets[0].value if has_a_target else None,
        stress_of(stresses[0]) if len(stresses) == 1 and not is_refused else "",
    )


def _is_its_target(clause: list[Token], name: Token, die: Token) -> bool:
    """As in "d8 goes on Mirage", or "Mirage takes the d8"."""
    first, last = sorted(map(clause.index, (name, die)))
    between = clause[first + 1 : last]
    if name.start > die.start:
        return not between or between[-1].kind in "o#("
    return all(token.kind in ":=->" or re.fullmatch("(?i)takes?|gets?", token.text) for token in between)


def _is_only_kept(words: Words, earlier: Effect, clause: list[Token]) -> bool:
    """As in "I keep the d10. Complication: Pinned d10", where the second says what the first is for."""
    says_no_more = words.before(earlier.die).endswith(" keep the ") and words.after(earlier.die).startswith(".")
    return says_no_more and bool(of_kind(clause, "JW")) and not words.unsettled("P")


def _take(words: Words, stated: Results, effect: Effect, clause: list[Token], announced: list[Effect]) -> bool:
    """Beside effect dice that are announced, it is one of them again, or one more. If it is neither, it is left."""
    is_bought = of_kind(clause, "E") and _ONE_MORE.search(words.after(effect.die))
    is_for_another = effect.target and all(each.target != effect.target for each in announced)
    is_apart = is_bought or (is_for_another and all(each.target for each in announced))
    refers_back = words.before(effect.die).endswith("the ") and not effect.target
    earlier = [each for each in stated.effects if each.die.sentence < effect.die.sentence]
    earlier = [each for each in earlier if refers_back or _is_only_kept(words, each, clause)]
    same = next((each for each in announced or earlier if each.size == effect.size and not is_apart), None)
    follows_another = any(each.die.sentence < effect.die.sentence for each in stated.effects)
    may_be_an_aside = follows_another and not words.sentence_has(effect.die, "CJWSE")  # As in "Pity about the d10".
    if same:
        same.again, same.harm = effect.die, same.harm or effect.harm
    elif is_bought or is_for_another or not (announced or may_be_an_aside):
        stated.effects.append(effect)
    else:
        return False
    words.use([effect.die, *(of_kind(clause, "S") if effect.harm and (same or effect).harm == effect.harm else ())])
    return True
