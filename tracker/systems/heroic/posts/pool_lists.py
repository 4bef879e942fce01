"""One pool from all the places where a post lists dice."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from tracker.systems.heroic import dice, pools
from tracker.systems.heroic.posts.listing import Item, is_a_pool, mentions, sizes_of
from tracker.systems.heroic.posts.results import Effect, Results
from tracker.systems.heroic.posts.tokens import PASS_OVER, STORY, Token, Words

_ADD_IT, _IS_THE_EFFECT = "add it to the pool", "both: that is the effect"


def one_pool(words: Words, items: Sequence[Item], stated: Results) -> list[Item]:
    """The dice that were rolled, or else the fullest list. Every other list has to agree with it.

    A die that the GM says is an effect is added to `stated`.
    """
    lists = [each for each in mentions(words, [item for item in items if not item.faces]) if is_a_pool(each)]
    pool = _with_split_dice_joined(words, [item for item in items if item.faces])
    _drop_traits_rolled_twice(words, pool)
    if not pool and lists:
        pool = max(lists, key=_fullness)
        _drop_repeated_traits(words, pool)
        _ask_about_missing_dice(words, pool, has_a_total=bool(stated.totals))
    words.use(token for item in pool for token in item.tokens)
    for other in [each for each in lists if each is not pool]:
        if _repeats(other, pool) or _is_explained(words, other, pool):
            pool = _with_labels_of(other, pool)
            words.use(token for item in other for token in item.tokens)
        elif pool[0].faces and (_is_about_an_sfx(words, other) or _names_what_was_rolled(other, pool)):
            pool = _with_labels_of([item for item in other if item.trait], pool)
            words.pass_over([token for item in other for token in item.tokens], "the dice that were rolled show it")
        elif len(other) == 1 and _is_named_apart(other[0], pool):
            pool = [*pool, *other]
            words.use(other[0].tokens)
        elif pool[0].faces:
            stated.effects += _ask_about_dice_that_were_not_rolled(words, other, pool)
        else:
            pool = _ask_about_another_list(words, other, pool)
    return pool


def _with_split_dice_joined(words: Words, rolled: list[Item]) -> list[Item]:
    """As in "Combat: d6 (2), d6 (5)", where a trait's line has nothing but its dice."""
    joined: list[Item] = []
    for _, group in groupby(rolled, lambda item: item.token.sentence):
        first, *others = line = list(group)
        is_split = first.trait and first.sizes[0] < first.trait[1].dice[0] and first.sizes != [4]
        if is_split and all(each.sizes == first.sizes and not each.label for each in others):
            words.use(each.token for each in others)
            line = [Item(first.token, sizes_of(line), first.label, [face for each in line for face in each.faces])]
        joined += line
    return joined


def _drop_traits_rolled_twice(words: Words, rolled: list[Item]) -> None:
    """A number near a die of the story may have been taken for its face."""
    last_rolled_in = {item.trait[0]: item.token.sentence for item in rolled if item.trait}
    for item in list(rolled):
        sentences_later = last_rolled_in[item.trait[0]] - item.token.sentence if item.trait else 0
        if sentences_later > 1 or (sentences_later and words.sentence_has(item.token, "w")):
            question = "{} has a face in two places. Is it rolled twice?"
            if words.ask(item.tokens, question, "no: the later one counts", "yes") != "yes":
                rolled.remove(item)


def _drop_repeated_traits(words: Words, pool: list[Item]) -> None:
    """As in "Splitting Grit into 2d6, so: Team d8, Grit 2d6"."""
    named = [item for item in pool if item.trait]
    for at, item in enumerate(named):
        is_repeated = any(each.trait == item.trait for each in named[at + 1 :])
        if is_repeated and words.ask(item.tokens, "{} is named again. Is it in the pool twice?", "no", "yes") == "no":
            pool.remove(item)


def _fullness(mention: list[Item]) -> tuple[bool, bool, int]:
    count = len(sizes_of(mention))
    return count > 1, not all(item.is_only_named for item in mention), count


def _is_explained(words: Words, other: list[Item], pool: list[Item]) -> bool:
    """As in "a PP for the d6" or "splitting Science into 2d8", where the pool has such a die that is no trait's own."""
    item, *more = other
    is_how_they_got_it = words.sentence_has(item.token, "PGY") and not words.sentence_has(item.token, "ESJW")
    unusual = [each for each in pool if not each.trait or tuple(each.sizes) != each.trait[1].dice]
    fits_the_price = item.sizes in ([4], [6]) or len(item.sizes) > 1 or words.sentence_has(item.token, "G")
    return is_how_they_got_it and fits_the_price and not more and Counter(item.sizes) <= Counter(sizes_of(unusual))


def _is_about_an_sfx(words: Words, other: list[Item]) -> bool:
    """As in "Focus, trading two d10s for a d12"."""
    first, *more = other
    is_about_the_pool = words.sentence_has(first.token, "X") and not words.sentence_has(first.token, "ESJW")
    return is_about_the_pool and not any(item.trait for item in more)


def _names_what_was_rolled(other: list[Item], pool: list[Item]) -> bool:
    """It lists some of those dice by their traits, and perhaps again by their sizes."""
    named = [item for item in other if item.trait]
    parts = (named, [item for item in other if not item.trait])
    return len(named) > 1 and all(Counter(sizes_of(part)) <= Counter(sizes_of(pool)) for part in parts)


def _is_named_apart(item: Item, pool: list[Item]) -> bool:
    """A stunt's die, or a Distinction at d4, which a list of traits leaves out."""
    is_new = item.trait and item.sizes == [4] and all(each.trait != item.trait for each in pool)
    is_bought = item.label and item.label.kind == "G"
    return bool(is_new or is_bought) and all(each.trait and not each.faces for each in pool)


def _repeats(other: list[Item], pool: list[Item]) -> bool:
    """It is the same dice, or it names some of them by their traits."""
    theirs, ours = Counter(sizes_of(other)), Counter(sizes_of(pool))
    by_trait = {item.trait[0]: item.sizes for item in pool if item.trait}
    unnamed = Counter(sizes_of(item for item in pool if not item.trait))

    def is_in_the_pool(item: Item) -> bool:
        if item.trait and item.trait[0] in by_trait:
            return item.sizes in (by_trait[item.trait[0]], list(item.trait[1].dice))
        may_be_one_more = item.trait and by_trait and not any(each.faces for each in pool)
        return bool(item.label and item.label.kind != "S" and not may_be_one_more) and Counter(item.sizes) <= unnamed

    return theirs == ours or (theirs <= ours and all(map(is_in_the_pool, other)))


def _with_labels_of(other: list[Item], pool: list[Item]) -> list[Item]:
    """The unlabelled dice are shared out among the other list's labels, by size."""
    named = {item.trait[0] for item in pool if item.trait}
    bare = [
        (item.token, size, item.faces[at : at + 1])
        for item in pool
        if not item.label
        for at, size in enumerate(item.sizes)
    ]
    labelled = [item for item in pool if item.label]
    for item in other:
        is_new = item.label and not (item.trait and item.trait[0] in named)
        taken = [each for each in bare if each[1] == item.sizes[0]][: len(item.sizes)] if item.sizes else []
        if is_new and len(taken) == len(item.sizes):
            for each in taken:
                bare.remove(each)
            labelled.append(Item(item.token, item.sizes, item.label, [face for *_, faces in taken for face in faces]))
    return [*labelled, *(Item(token, [size], faces=faces) for token, size, faces in bare)]


def _ask_about_dice_that_were_not_rolled(words: Words, other: list[Item], pool: list[Item]) -> list[Effect]:
    """The result has them, if they are effect dice."""
    may_be_effects = not any(item.trait for item in other) and Counter(sizes_of(other)) < Counter(sizes_of(pool))
    question = f"It lists {{}}, but {dice.names(sizes_of(pool))} were rolled. Which is right?"
    choices = ["those that were rolled", *([_IS_THE_EFFECT] if may_be_effects else [])]
    answer = words.ask([token for item in other for token in item.tokens], question, *choices)
    return [Effect(size, item.token) for item in other for size in item.sizes if answer == _IS_THE_EFFECT]


def _ask_about_another_list(words: Words, other: list[Item], pool: list[Item]) -> list[Item]:
    tokens, ours = [token for item in other for token in item.tokens], dice.names(sizes_of(pool))
    instead = "it is the pool instead"
    answer = words.ask(
        tokens, f"Dice are named in more than one place. The pool is {ours}. What is {{}}?", PASS_OVER, _ADD_IT, instead
    )
    return {_ADD_IT: [*pool, *other], instead: other}.get(answer, pool)


def _ask_about_missing_dice(words: Words, pool: list[Item], *, has_a_total: bool) -> None:
    """A list may hold a name that is on no sheet, or a trait beside dice that have no names."""
    span = range(pool[0].token.start, pool[-1].token.end)
    for run in words.find(r"(?<=[DA)][,+/&])w{1,3}(?=[,+&/.n]|$)"):
        is_inside = run[0].start in span or 0 < run[0].start - span.stop < 4
        looks_like_the_others = all(word.text[0].isupper() for word in (run[0], run[-1])) or (
            len(run) < 3 and all(item.is_only_named and item.token.text.islower() for item in pool)
        )
        if is_inside and looks_like_the_others:
            answer = words.ask(
                run, "{} has no die, and is on no sheet. What is it?", PASS_OVER, *map(dice.name, dice.SIZES)
            )
            if answer != PASS_OVER:
                pool.append(Item(run[0], [int(answer[1:])]))
    if any(not item.label and not _has_words_beside(words, item) for item in pool):
        for item in [each for each in pool if each.is_only_named]:
            question = "Is {} among the dice that are written?"
            if has_a_total or words.ask(item.tokens, question, "yes", f"no: {_ADD_IT}") == "yes":
                words.use(item.tokens)
                pool.remove(item)
                _drop_labels_that_do_not_fit(pool)


def _drop_labels_that_do_not_fit(pool: list[Item]) -> None:
    """In "Team and Flight: d6 + d10", Flight is only the last name before the dice."""
    for item in pool:
        if item.trait and tuple(item.sizes) != item.trait[1].dice and item.sizes != [4]:
            item.label = None


def _has_words_beside(words: Words, item: Item) -> bool:
    return bool(
        re.search(r"[a-z]{3}[ (:-]{1,3}$", words.before(item.token))
        or re.match(r" \(?[a-z]{3}", words.after(item.token))
    )


def _is_the_missing_power(token: Token, pool: list[Item]) -> bool:
    """As in "Psychic Blast on Mirage, with Team, Runaway and Psych"."""
    has_a_power = any(not item.trait or pools.is_a_power(item.trait[1]) for item in pool)
    return not has_a_power and pools.is_a_power(token.value[1]) and token.sentence == pool[0].token.sentence


def ask_about_other_traits(words: Words, pool: list[Item], *, is_rolled: bool) -> None:
    """A trait that is in no list is part of the story, unless it may be missing from a pool that is still to roll."""
    named = {item.trait[0] for item in pool if item.trait}
    may_be_missing = not is_rolled and pool and all(item.label for item in pool)
    for token in words.unsettled("A"):
        if not (may_be_missing and token.text[0].isupper()) or token.value[0] in named or token.is_spoken:
            words.pass_over([token], STORY)
        elif (
            _is_the_missing_power(token, pool)
            or words.ask([token], "Is {} in the pool?", PASS_OVER, _ADD_IT) == _ADD_IT
        ):
            words.use([token])
            pool.append(Item(token, list(token.value[1].dice), token))
            named.add(token.value[0])
