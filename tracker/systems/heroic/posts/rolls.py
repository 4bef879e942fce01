"""Reads all of a post's dice and numbers, and checks them against each other."""

import re
from itertools import combinations

from events.heroic import Terms
from tracker import limits
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts import choices, faces, leftovers, listing, pool_lists, results, unannounced
from tracker.systems.heroic.posts.listing import sizes_of
from tracker.systems.heroic.posts.results import Results, Roll, Total
from tracker.systems.heroic.posts.tokens import Words, numbers, of_kind
from tracker.systems.heroic.posts.totals import adding_up, check_keeps, one_total


def read(words: Words, terms: Terms = dice.PLAIN, *, is_typed: bool = False, buys_an_effect: bool = False) -> Roll:
    """`terms` are those of the SFX and points that the post names. What `is_typed` is a pool, and no post."""
    limits.within(len(words.unsettled("DNA")), limits.WORDS_OF_A_ROLL, "dice, traits and numbers in a post")
    stated = results.read(words)
    is_a_total_and_its_effect = not is_typed and re.fullmatch("n*N,?Dn*", words.code)  # As in "12, d10".
    if not is_a_total_and_its_effect:
        _bare_sizes(words)
    items = [*faces.before_their_dice(words), *faces.after_their_traits(words), *listing.items_in(words)]
    part_sums = faces.read(words, items, stated.totals)
    leftovers.settle_dice_that_rolled_ones(words, items)
    has_faces = any(item.faces for item in items)
    stated.totals += _sums_that_are_left(words, has_faces=has_faces)
    if not is_typed:
        unannounced.read(words, stated, items, buys_an_effect=buys_an_effect)
        unannounced.ask_for_a_missing_total(words, stated, items)
        leftovers.settle_lone_dice(words, stated, items)
    pool = pool_lists.one_pool(words, items, stated)
    roll = Roll(pool, effects=stated.effects)
    limits.within(max(len(sizes_of(roll.pool)), len(roll.effects)), dice.LARGEST_POOL, "dice in a pool")
    _set_aside_the_kept_dice(words, roll, stated, terms)
    if roll.faces:
        choices.check_against_faces(words, roll, stated, terms, part_sums)
    else:
        _take_as_stated(words, roll, stated, terms)
    pool_lists.ask_about_other_traits(words, roll.pool, is_rolled=has_faces or roll.total is not None)
    return roll


def _bare_sizes(words: Words) -> None:
    """Among dice and nothing else, as in "6 2d8 10", a number is a die."""
    if re.fullmatch("[DN,+&n]+", words.code):
        for token in words.unsettled("N"):
            token.kind, token.value, token.text = "D", (token.value,), f"d{token.value}"


def _sums_that_are_left(words: Words, *, has_faces: bool) -> list[Total]:
    runs = words.find(r"N(?:\+N)+(?:=N)?|(?<!N,)N&N" if has_faces else r"N(?:\+N)+=N")
    for run in runs:
        words.use(run)
    return [results.total_in(run) for run in runs]


def _set_aside_the_kept_dice(words: Words, roll: Roll, stated: Results, terms: Terms) -> None:
    """As in "9 (d10) + 6 (d8) = 15, effect d10", which gives only the dice of the total."""
    added = sum(roll.faces)
    may_have_a_price = any(item.sizes == [4] or of_kind(item.tokens, "GX") for item in roll.pool)
    if not roll.effects or len(roll.faces) != terms.summed or 1 in roll.faces or may_have_a_price:
        return
    sums = [total for total in stated.totals if total.value == added]
    sums = sums or [Total(added, [], [each]) for each in words.unsettled("N") if each.value == added]
    if sums and all(effect.size > dice.SIZES[0] for effect in roll.effects):
        words.pass_over([item.token for item in roll.pool], "only the dice of the total")
        words.use(sums[0].tokens)
        roll.pool, stated.totals = [], stated.totals or sums[:1]


def _charge_for_more_dice(words: Words, total: Total, roll: Roll, more: int) -> None:
    charge = f"yes, for {more} PP"
    question = f"{{}} adds up more dice than they may, by {more}. Is that bought?"
    roll.adds = more if words.ask(total.tokens, question, charge, "it is free") == charge else 0


def _take_as_stated(words: Words, roll: Roll, stated: Results, terms: Terms) -> None:
    if stated.bests and not stated.totals:
        choices.choose_a_suggestion(words, roll, stated)
    if total := one_total(words, [adding_up(words, each) for each in stated.totals]):
        roll.total = total.value
        if len(total.addends) > terms.summed:
            _charge_for_more_dice(words, total, roll, len(total.addends) - terms.summed)
    _raise_by_a_bought_die(words, roll, terms)
    roll.ones = max((of_kind(run, "N#")[0].value for run in stated.ones), default=0)
    _faces_without_dice(words, roll, terms)
    check_keeps(words, stated, terms)
    leftovers.settle_numbers(words, roll)


def _raise_by_a_bought_die(words: Words, roll: Roll, terms: Terms) -> None:
    """As in "a PP to add my 4, so 16", after a total of 12."""
    for sentence in words.sentences if roll.total is not None and terms.summed > dice.PLAIN.summed else ():
        left = [token for token in of_kind(sentence, "N") if not token.fate]
        if len(left) == 2 and left[1].value - left[0].value == roll.total:
            roll.total = left[1].value
            words.use(left)


def _faces_without_dice(words: Words, roll: Roll, terms: Terms) -> None:
    """Beside a total that they give, all that counts is their 1s."""
    for run in words.find("(?<=R):?N(?:[,&]?N)*") if roll.total is not None else ():
        shown = numbers(run)
        sums = {sum(each) for each in combinations(shown[: dice.LARGEST_POOL], min(terms.summed, 3))}
        if shown == [1] or (len(shown) > 2 and not roll.pool and roll.total in sums):
            words.pass_over([each for each in run if each.value != 1], "faces whose dice are not named")
            words.use(each for each in run if each.value == 1)
            roll.ones = max(roll.ones, shown.count(1))
