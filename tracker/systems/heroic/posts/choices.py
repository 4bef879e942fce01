"""Checks a player's total and effect dice against the faces, and tells that total from a roller's sums."""

import re
from collections import Counter

from msgspec.structs import replace

from events.heroic import Terms
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts import faces, leftovers
from tracker.systems.heroic.posts.listing import sizes_of
from tracker.systems.heroic.posts.results import ONE_MORE_DIE, Results, Roll, Total, sums_of_two
from tracker.systems.heroic.posts.tokens import TOTAL_AGAIN, Token, Words, any_of, numbers, of_kind
from tracker.systems.heroic.posts.totals import adding_up, check_keeps, one_total

_A_FACE = re.compile(r"\b(?:an?|the|my|that|both) $")
_COULD_HAVE = re.compile(r"\bcould(?: have|'ve) (?:\w+ ){0,2}$")
_FACES_FOLLOW = re.compile(r"[a-z \[(]*[0-9]d[0-9]+[a-z =:]*[0-9]+, ?[0-9]")  # As after the 14 of "14 [2d10=9, 5]".
_BY_ITS_PLACE = re.compile(r"\b(first|1st|former|top|second|2nd|latter|last|bottom)(?: one| option| line|\W*$)")
# After a bot's two suggestions, words that may choose between them without saying "best"
_CHOOSES = re.compile(r"(?s)^(?!.*\b(?:best|highest|biggest)\b).*[a-z]{3}")


def _after_the_bot(words: Words, stated: Results) -> str:
    return words.text[stated.bests[-1].total.tokens[-1].end :].casefold()


def choose_a_suggestion(words: Words, roll: Roll, stated: Results) -> None:
    options = {f"{each.total.value}, {dice.name(each.effects[0].size)}": each for each in stated.bests}
    tokens = [token for each in stated.bests for token in each.total.tokens]
    named = _BY_ITS_PLACE.findall(_after_the_bot(words, stated))
    said_again = numbers(each for each in words.unsettled("N") if each.start > tokens[-1].start)
    by_its_total = [each for each in options.values() if [each.total.value] == said_again]
    if len(by_its_total) == 1 and not named:
        best = by_its_total[0]
    elif len(options) == 1 or len(named) == 1:
        best = stated.bests[-1 if named and named[0] in ("second", "2nd", "latter", "last", "bottom") else 0]
    else:
        best = options[words.ask(tokens, "Which do they take?", *options)]
    stated.totals, roll.effects = [best.total], roll.effects or best.effects


def check_against_faces(words: Words, roll: Roll, stated: Results, terms: Terms, part_sums: list[int]) -> None:
    rolled = roll.dice
    check_keeps(words, stated, terms)
    for run in stated.ones:
        if of_kind(run, "N#")[0].value != roll.faces.count(1):
            words.ask(run, f"It says {{}}, but the faces have {roll.faces.count(1)}.", "go by the faces")
    suggested = {(each.total.value, each.effects[0].size) for each in stated.bests}
    if len(suggested) > 1 and not (stated.totals or roll.effects) and _CHOOSES.search(_after_the_bot(words, stated)):
        choose_a_suggestion(words, roll, stated)
    for offer, effects in stated.bests:
        is_possible = dice.choice_that_gives(rolled, offer.value, [each.size for each in effects], dice.PLAIN)
        if not (is_possible and offer.adds_up and offer.is_from(roll.faces)):
            words.ask(offer.tokens, "The faces do not give {}.", "go by the faces")
        words.pass_over(offer.tokens, "a bot's suggestion")
    for run in words.find("N(?:[,+]?N)+"):
        if sorted(numbers(run)) == sorted(sizes_of(roll.pool)):
            words.use(run, "the dice again")
    best = dice.choose(rolled, terms=terms).total(rolled)
    _set_aside_the_rows_totals(words, stated, roll, part_sums)
    total = one_total(words, _without_a_bots_sum(words, roll, stated.totals, best))
    total = total and _with_the_bought_die(words, roll, total, terms)
    if total and total.value != best and _is_one_rows_sum(words, total, roll, part_sums):
        words.pass_over(total.tokens, faces.BOTS_SUM)
        total = None
    roll.total = total.value if total else None
    _check_the_choice(words, roll, total, terms)
    leftovers.settle_numbers(words, roll)
    _settle_numbers_of_the_roll(words, roll, total, terms, best=best, part_sums=part_sums)


def _settle_numbers_of_the_roll(
    words: Words, roll: Roll, total: Total | None, terms: Terms, *, best: int, part_sums: list[int]
) -> None:
    """Those that are left may repeat a face, a sum or the total. Two 6s are a choice if the best total has only one."""
    taken = roll.faces if total else [1, *sorted(roll.faces)[-terms.summed :]]
    named = Counter((token.sentence, token.value) for token in words.unsettled("N"))
    for token in words.unsettled("N"):
        is_taken = token.value in taken and (total or named[token.sentence, token.value] <= taken.count(token.value))
        if token.value == best and roll.total is None:
            words.use([token], TOTAL_AGAIN)
        elif token.value == len(roll.dice) and words.after(token).startswith(" dice"):
            words.use([token])
        elif token.value == sum(roll.faces) or (token.value in part_sums and _FACES_FOLLOW.match(words.after(token))):
            words.pass_over([token], faces.BOTS_SUM)
        elif is_taken and (words.sentence_has(token, "K") or _A_FACE.search(words.before(token))):
            words.use([token], "a face again")
        elif total and _is_not_taken(words, token, total, roll.faces):
            words.pass_over([token], "of the faces, but not the total that they take")


def _is_not_taken(words: Words, number: Token, total: Total, faces: list[int]) -> bool:
    """It is a face or the sum of two, before the total or in "I could have had 17". So it corrects nothing."""
    is_of_the_faces = number.value in {*faces, *sums_of_two(faces)}
    may_be_a_price = re.search(any_of("spending"), words.sentence_of(number))
    is_alone = len(of_kind(words.sentences[number.sentence], "N")) == 1
    comes_first = number.sentence < total.tokens[0].sentence or _COULD_HAVE.search(words.before(number))
    return bool(is_of_the_faces and is_alone and comes_first and not may_be_a_price)


def _with_the_bought_die(words: Words, roll: Roll, total: Total, terms: Terms) -> Total:
    """As in "12. A PP for a third die, so 17". The faces have to give both totals."""
    later = [each for each in words.unsettled("N") if each.start > total.tokens[-1].end and each.value > total.value]
    if terms.summed == dice.PLAIN.summed or len(later) != 1:
        return total
    fewer = replace(terms, summed=terms.summed - 1)
    had_it = dice.choice_that_gives(roll.dice, total.value, [], fewer)
    if not (had_it and dice.choice_that_gives(roll.dice, later[0].value, [], terms)):
        return total
    said_again = [each for each in words.unsettled("N") if each.value == total.value]
    words.pass_over([*of_kind(total.tokens, "N"), *said_again], "the total before that die")
    words.use(later)
    return Total(later[0].value, [], later)


def _set_aside_the_rows_totals(words: Words, stated: Results, roll: Roll, part_sums: list[int]) -> None:
    """A roller may print "Total" after each row of dice. A player's totals all come after the last row."""
    of_rows = sorted(stated.totals, key=lambda total: total.tokens[0].start)[: len(part_sums)]
    last_row = max(item.token.start for item in roll.pool)
    are_between_rows = len(of_rows) > 1 and of_rows[0].tokens[0].start < last_row
    if are_between_rows and [total.value for total in of_rows] == part_sums:
        words.pass_over([token for total in of_rows for token in total.tokens], faces.BOTS_SUM)
        stated.totals = [total for total in stated.totals if total not in of_rows]


def _is_one_rows_sum(words: Words, total: Total, roll: Roll, part_sums: list[int]) -> bool:
    """A roller prints "2d10: 12 (9+3)" for one row of dice. A player who takes that says so, or gives an effect."""
    first = total.tokens[0]
    is_in_a_row = total.value in part_sums and words.sentence_has(first, "D") and not roll.effects
    has_rows_to_come = any(item.token.sentence > first.sentence for item in roll.pool if item.faces)
    return is_in_a_row and (has_rows_to_come or (bool(total.addends) and not words.sentence_has(first, "TK")))


def _without_a_bots_sum(words: Words, roll: Roll, totals: list[Total], best: int) -> list[Total]:
    """A dice bot calls the sum of every face its total."""
    kept = []
    for written in totals:
        total = written if written.value == sum(roll.faces) and written.adds_up else adding_up(words, written)
        is_of_all = total.value == sum(roll.faces) != best and total.is_from(roll.faces)
        if is_of_all and not (roll.effects and len(totals) == 1):
            words.pass_over(total.tokens, faces.BOTS_SUM)
        else:
            kept.append(total)
    return kept


def _check_the_choice(words: Words, roll: Roll, total: Total | None, terms: Terms) -> None:
    """The faces have to give the stated total and effect dice. Where an SFX has stepped those up, they are undone."""
    sizes = [effect.size for effect in roll.effects]
    has_its_addends = not total or total.is_from(roll.faces)
    for steps in dict.fromkeys((0, len(terms.steps_up))):
        unstepped = [size - 2 * steps for size in sizes]
        if has_its_addends and dice.choice_that_gives(roll.dice, roll.total, unstepped, terms):
            for effect, size in zip(roll.effects, unstepped, strict=True):
                effect.size = size
            return
    tokens = [*(total.tokens if total else ()), *(effect.die for effect in roll.effects)]
    best = dice.choose(roll.dice, len(sizes) or 1, terms=terms)
    by_faces = f"the faces: {best.total(roll.dice)}, {dice.names(best.effects(roll.dice, len(sizes) or 1))}"
    with_one_more = dice.choice_that_gives(roll.dice, roll.total, sizes, replace(terms, summed=terms.summed + 1))
    choices = [by_faces, *([ONE_MORE_DIE] if with_one_more and total else [])]
    as_stated = ["what it says, without the faces"] if total and sizes else []
    answer = words.ask(tokens, "No choice among the faces gives {}. Which counts?", *choices, *as_stated)
    if answer == by_faces:
        roll.total = None
        for effect, size in zip(roll.effects, best.effects(roll.dice, len(sizes)), strict=False):
            effect.size = size
    elif answer in as_stated:
        for item in roll.pool:
            item.faces = []
    else:
        roll.adds = 1
