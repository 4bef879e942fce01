"""Finds which dice each run of numbers in a post is the faces of."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from tracker.systems.heroic import dice
from tracker.systems.heroic.posts import layouts, listing
from tracker.systems.heroic.posts.listing import Item, sizes_of
from tracker.systems.heroic.posts.results import Total, sums_of_two
from tracker.systems.heroic.posts.tokens import PASS_OVER, Token, Words, kinds_of, numbers, of_kind, sizes

_FACES, _ONE_ROLL = "they are the faces", "they are all one roll"
BOTS_SUM = "a roller's sum, which is no total in this game"


def read(words: Words, items: list[Item], totals: list[Total]) -> list[int]:
    """Gives the items their faces. The result is the sums that a bot may print for parts of the roll."""
    rows = layouts.solve(words, items, [token for total in totals if total.addends for token in total.tokens])
    for row in rows:
        _hand_out(numbers(row.faces), row.dice)
        words.use(row.faces)
    sums = [token for row in rows for token in row.sums]
    is_only_at_the_end = len(sums) == 1 and sums[0].start > rows[-1].faces[-1].start
    may_be_the_total = is_only_at_the_end and (
        len(rows) == 1 or words.between(rows[-1].faces[-1], sums[0]).strip("()=>")
    )
    words.pass_over(() if may_be_the_total else sums, BOTS_SUM)
    rolls = [(row.faces, row.dice) for row in rows]
    for run in map(_without_a_total, words.lists_of(words.unsettled("N"))):
        if owners := _owners(words, run, items, [total.value for total in totals]):
            _hand_out(numbers(run), owners)
            words.use(run)
            rolls.append((run, owners))
    _drop_repeats(words, items)
    _ask_about_an_early_face(words, items)
    whole_rolls = [(run, owners) for run, owners in rolls if len(numbers(run)) > 2 or len(set(sizes_of(owners))) > 1]
    whole_rolls += _lines_of_single_dice(rolls)
    sizes_in_each = [size for _, owners in whole_rolls for size in set(sizes_of(owners))]
    has_a_row_for_each_size = all(len(set(sizes_of(owners))) == 1 for _, owners in rolls)
    are_one_roll = has_a_row_for_each_size and len(set(sizes_in_each)) == len(sizes_in_each)
    if len(whole_rolls) > 1 and not are_one_roll:
        _keep_one_roll(words, whole_rolls, items)
    return [sum(numbers(run)) for run, _ in rolls]


def _without_a_total(run: list[Token]) -> list[Token]:
    """In "8, 2, 7, 15", the last is too large for a face, and is the sum of two of them."""
    *faces, last = numbers(run)
    is_a_total = len(faces) > 2 and last > dice.SIZES[-1] and last in sums_of_two(faces)
    return run[:-1] if is_a_total else run


def _lines_of_single_dice(rolls: list[tuple[list[Token], list[Item]]]) -> Iterator[tuple[list[Token], list[Item]]]:
    """A line such as "d10: 9, d8: 7, d10: 3" is a whole roll too."""
    for _, group in groupby((roll for roll in rolls if len(roll[0]) == 1), lambda roll: roll[0][0].sentence):
        line = list(group)
        if len(line) > 2:
            yield [face for run, _ in line for face in run], [item for _, owners in line for item in owners]


def _drop_repeats(words: Words, items: list[Item]) -> None:
    """After the roll, "the d10 came up 1" is one of its dice again."""
    for item in [each for each in items if each.faces and words.before(each.token).endswith("the ")]:
        earlier = [each for each in items if each.faces and each.token.sentence < item.token.sentence]
        if not earlier:
            continue
        rolled = Counter(die for each in earlier for die in zip(each.sizes, each.faces, strict=True))
        is_repeated = Counter(zip(item.sizes, item.faces, strict=True)) <= rolled
        if is_repeated or words.ask(item.tokens, "Is {} one more die of the roll?", "yes", PASS_OVER) == PASS_OVER:
            words.use(item.tokens, "one of the dice again")
            items.remove(item)


def _ask_about_an_early_face(words: Words, items: list[Item]) -> None:
    """In a sentence before the roll, a number beside one of its dice may be no face."""
    rolled = [item for item in items if item.faces]
    roll = [item for item in rolled[1:] if item.token.sentence == rolled[1].token.sentence]
    if len(sizes_of(roll)) < 3 or rolled[0].token.sentence == roll[0].token.sentence:
        return
    first = rolled[0]
    is_in_prose = len(first.sizes) == 1 and len(of_kind(words.sentences[first.token.sentence], "wP")) > 1
    is_in_doubt = is_in_prose and first.sizes[0] in sizes_of(roll) and not words.sentence_has(first.token, "R")
    if is_in_doubt and words.ask(first.tokens, "Is {} one more die of the roll?", PASS_OVER, "yes") == PASS_OVER:
        items.remove(first)


def before_their_dice(words: Words) -> list[Item]:
    """As in "a 7 on Flight, and 4 and 2 on the d8s", or "7 (d10), 4 (d8)"."""
    runs = words.find("N(?:[,&]N)*ow?[AD]|(?<![DN])N\\(D(?=\\))")
    return [_rolled(words, die, run) for *run, die in runs] if len(runs) > 1 else []


def after_their_traits(words: Words) -> list[Item]:
    """As in "Team (7), Grit (2), Flight (5)". If those could all be sizes of dice, they are left for a question."""
    runs = words.find("(?<![D(])A[(:=]?N(?![,+]?[ND])")
    are_faces = len(runs) > 2 and not words.find("A[(:=]?D") and any(run[-1].value not in dice.SIZES for run in runs)
    return [_rolled(words, trait, run) for trait, *run in runs] if are_faces else []


def _rolled(words: Words, die: Token, run: list[Token]) -> Item:
    """`die` may be a trait, and `run` holds its faces."""
    item = Item(die, list(die.value[1].dice), die) if die.kind == "A" else Item(die, sizes([die]))
    _hand_out(numbers(run), [item])
    words.use([*run, die])
    return item


def _keep_one_roll(words: Words, rolls: Sequence[tuple[list[Token], list[Item]]], items: list[Item]) -> None:
    options = {f"{at}: {' '.join(map(str, numbers(run)))}": owners for at, (run, owners) in enumerate(rolls, 1)}
    every_face = [token for run, _ in rolls for token in run]
    chosen = words.ask(every_face, "There is more than one roll. Which counts?", *options, _ONE_ROLL)
    for owners in (each for label, each in options.items() if chosen not in (label, _ONE_ROLL)):
        for item in owners:
            words.pass_over(item.tokens, "another roll")
            items.remove(item)


def _hand_out(faces: list[int], owners: Sequence[Item]) -> None:
    if len(owners) == 1 and not owners[0].token.has_a_count and len(owners[0].sizes) == 1:
        owners[0].sizes *= len(faces)  # A bot's "D8 : 3 6" is two dice.
    dice.Pool(tuple(sizes_of(owners))).check_faces(faces)
    for item in owners:
        item.faces, faces = faces[: len(item.sizes)], faces[len(item.sizes) :]


def _owners(words: Words, run: list[Token], items: list[Item], totals: list[int]) -> list[Item]:
    """The list of dice or traits that has one for each number."""
    count = len(numbers(run))
    rolled = Counter(face for item in items for face in item.faces)
    is_their_choice = count == dice.PLAIN.summed < rolled.total() and Counter(numbers(run)) <= rolled
    if count == 1 or (is_their_choice and words.between(*run) == "+" and not words.sentence_has(run[0], "A")):
        return []  # It may be a bot's sum, or the two faces of their total.
    without_faces = listing.mentions(words, [item for item in items if not item.faces])
    lists = [each for each in without_faces if listing.is_a_pool(each) or len(each) == count]
    earlier = [each for each in lists if each[0].token.start < run[0].start]
    later = [each for each in lists if each[0].token.sentence == run[0].sentence and each not in earlier]
    if len(earlier) > 1 and all(item.label and item.label.kind == "G" for item in earlier[-1]):
        earlier.append([*earlier[-2], *earlier[-1]])  # A pushed die may have a sentence of its own.
    is_announced = _is_announced(words, run)
    candidates = [*later, *reversed(earlier)] if is_announced or not any(item.faces for item in items) else []
    fitting = next((each for each in candidates if len(sizes_of(each)) == count), [])
    gives_the_total = not sums_of_two(numbers(run)).isdisjoint(totals)
    if not fitting or gives_the_total or is_announced:
        return fitting
    return fitting if words.ask(run, "Are {} the faces?", _FACES, PASS_OVER) == _FACES else []


def _is_announced(words: Words, run: list[Token]) -> bool:
    """By a word such as "rolled", by an arrow, by starting its sentence, or by standing alone in it."""
    sentence = words.sentences[run[0].sentence]
    before = kinds_of(sentence[: sentence.index(run[0])]).rstrip("(")
    is_led_up_to = re.search(r"(?:R(?:[w:=-]|\(?w{1,2}\)?:)?|[>=]|[AD]\)?[:-]|^w?)$", before)
    return bool(is_led_up_to) or not of_kind(sentence, "wCAD")
