"""The dice that a post lists, each with its trait, and the places where it lists them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from events.sheet import Ability
from tracker.systems.heroic import dice, pools
from tracker.systems.heroic.abilities import AFFILIATION, DISTINCTION, standard_group
from tracker.systems.heroic.posts.tokens import PASS_OVER, STORY, Token, Words, kinds_of, of_kind, sizes

_LABELS = "AGXSJW"
"""What can say where a die comes from."""
_SEPARATORS = ",+&/"
_ASKS_FOR_A_ROLL = re.compile(r"(?i)\b(?:please|you|watcher|gm)\b[^.?!]{0,30}\broll\b|\broll (?:\w+ )?for me")
_ADD_IT = "add it to the pool"


@dataclass(eq=False)
class Item:
    """A die or several of one size, or a trait that is named without its die."""

    token: Token
    sizes: list[int]
    label: Token | None = None
    faces: list[int] = field(default_factory=list)

    @property
    def tokens(self) -> list[Token]:
        return [self.token, self.label] if self.label else [self.token]

    @property
    def is_only_named(self) -> bool:
        return self.token.kind == "A"

    @property
    def trait(self) -> tuple[str, Ability] | None:
        """With its name in a command."""
        found: tuple[str, Ability] | None = self.label.value if self.label and self.label.kind == "A" else None
        return found


def sizes_of(items: Iterable[Item]) -> list[int]:
    return [size for item in items for size in item.sizes]


def named_in(tokens: Iterable[Token], pool: Iterable[Item]) -> list[tuple[str, Item]]:
    """Those of the pool whose traits these tokens name, each after that name."""
    named = {token.value[0] for token in of_kind(tokens, "A")}
    return [(item.trait[0], item) for item in pool if item.trait and item.trait[0] in named]


def items_in(words: Words) -> list[Item]:
    items = {token: Item(token, sizes([token])) for token in words.unsettled("D")}
    for run in words.find(r"A(?:[,+&/]{1,2}A)+[:=(-]{1,2}D(?:[,+&]?D)*"):
        _label_by_size(words, of_kind(run, "A"), [items[token] for token in of_kind(run, "D")])
    for run in words.find(r"[^,+&/.n_]*D[^,+&/.n_]*"):
        _label_neighbours(run, items)
    for run in words.find(r"G[(:,woN_]{1,12}D(?![,+&]?D)"):  # A stunt's die may come after its name.
        is_bought = any(each.kind == "P" for each in words.sentences[run[0].sentence])
        if is_bought or run[-1].value == ((8,) if run[0].value.startswith("stunt") else (6,)):
            items[run[-1]].label = items[run[-1]].label or run[0]
    found = list(items.values())
    found += [Item(token, list(token.value[1].dice), token) for token in _listed_traits(words, found)]
    return sorted([*found, *_hindrances(words, found)], key=lambda item: item.token.start)


def _hindrances(words: Words, items: list[Item]) -> Iterator[Item]:
    """A sentence's only Distinction goes with a lone d4 in it, or is at d4 if it is said to hinder."""
    for sentence in words.sentences:
        named = [each for each in of_kind(sentence, "A") if standard_group(each.value[1].group) == DISTINCTION]
        if len(named) != 1:
            continue
        own = next((item for item in items if item.label is named[0]), None)
        four = next((item for item in items if item.token in sentence and item.sizes == [4] and not item.label), None)
        if four and not own and len(of_kind(sentence, "D")) == 1:
            four.label = named[0]
        elif of_kind(sentence, "V") and own and own.is_only_named:
            own.sizes = [4]
        elif of_kind(sentence, "V") and not (own or of_kind(sentence, "D")):
            yield Item(named[0], [4], named[0])


def _label_by_size(words: Words, traits: list[Token], items: list[Item]) -> None:
    """As in "Team, Flight: 1d8 + 1d10", where the traits come first and then their dice. A d4 is the Distinction."""
    if len(traits) == len(sizes_of(items)):
        for trait in traits:
            hinders = standard_group(trait.value[1].group) == DISTINCTION and [4] in (item.sizes for item in items)
            wanted = (4,) if hinders else trait.value[1].dice
            fitting = (item for item in items if not item.label and tuple(item.sizes) == wanted)
            if item := next(fitting, None):
                item.label = trait
        words.use(traits)


def _label_neighbours(run: list[Token], items: dict[Token, Item]) -> None:
    """Between two commas, labels come either before their dice or after them: whichever fits the sheet better."""
    tokens = [
        token for token in run if token.kind not in "():=-o" or (token.kind == "o" and token.text.casefold() != "at")
    ]
    faces_between = re.finditer(r"(?<=D\()N(?=\)\(A\))", kinds_of(run))  # 1d8 (6) [Team]
    for face in faces_between:
        tokens.remove(run[face.start()])

    def pairs(offset: int) -> list[tuple[Item, Token]]:
        beside = ((token, tokens[at + offset]) for at, token in enumerate(tokens) if 0 <= at + offset < len(tokens))
        labelled = [(items[die], label) for die, label in beside if die in items and label.kind in _LABELS]
        return [(item, label) for item, label in labelled if label.kind != "S" or _may_be_a_stress_die(item, items)]

    def fit(labelled: list[tuple[Item, Token]]) -> tuple[int, int]:
        traits = [(item, label) for item, label in labelled if label.kind == "A"]
        return sum(tuple(item.sizes) == label.value[1].dice for item, label in traits) + len(labelled), len(traits)

    taken: set[Token] = set()
    for labelled in sorted((pairs(-1), pairs(1)), key=fit, reverse=True):
        for item, label in labelled:
            if not item.label and label not in taken:
                item.label = label
                taken.add(label)


def _may_be_a_stress_die(item: Item, items: dict[Token, Item]) -> bool:
    """A foe's stress is one die, added to a pool. In "Mental: 2d8 + d6", the word says what the roll is for."""
    return len(item.sizes) == 1 and item is not next(iter(items.values()))


def _listed_traits(words: Words, items: list[Item]) -> list[Token]:
    """Those without a die that stand in a list, beside other traits or dice."""
    in_items = {token for item in items for token in item.tokens}
    code = "".join("i" if token in in_items else "_" if token.fate else token.kind for token in words.tokens)
    member, gap = r"(?:[Ai]V?|\([^()n]{1,12}\))+", rf"(?:[{_SEPARATORS}]{{1,2}}|(?<=nA)n|n(?=An|A$)|nw{{1,2}}:)"
    listed = []
    for match in re.finditer(rf"{member}(?:{gap}{member})+", code):
        listed += [token for token in words.tokens[match.start() : match.end()] if token.kind == "A"]
    has_a_pool = items or any(standard_group(token.value[1].group) == AFFILIATION for token in listed)
    if not has_a_pool and _ASKS_FOR_A_ROLL.search(words.text) and not words.unsettled("NL"):
        listed = words.unsettled("A")  # The story names them, one here and one there.
    return [token for token in listed if token not in in_items and not token.fate]


def mentions(words: Words, items: Sequence[Item]) -> list[list[Item]]:
    """A pool is listed in one sentence, or a few traits to a line. A bot repeats it, and the story may name a die."""
    found: list[list[Item]] = []
    previous: list[Item] = []
    for _, group in groupby(items, lambda item: _place(words, item)):
        sentence = list(group)
        if found and _goes_on(words, found[-1], previous, sentence):
            found[-1] += sentence
        else:
            found.append(sentence)
        previous = list(sentence)
    return found


def _place(words: Words, item: Item) -> tuple[int, int]:
    """The word "pool" starts a list afresh, and so does the = of "Team d8 + Grit d8 = 2d8"."""
    earlier = [token for token in words.sentences[item.token.sentence] if token.start <= item.token.start]
    sums_up = re.findall(r"D[A()]*=D", kinds_of(earlier))
    return item.token.sentence, sum(token.value == "pool" for token in earlier) + len(sums_up)


def _goes_on(words: Words, so_far: list[Item], previous: list[Item], sentence: list[Item]) -> bool:
    last, this = (words.sentences[each[0].token.sentence] for each in (previous, sentence))
    named = {item.trait[0] for item in so_far if item.trait}
    if last is this or any(item.trait and item.trait[0] in named for item in sentence):
        return False
    if this[0].kind in "+&" or (last[-1].kind == "n" and last[-2].kind in ",+&"):
        return True
    are_short_lines = all(
        len(items) == 1 and len(of_kind(tokens, "wCo")) < 6 for items, tokens in ((previous, last), (sentence, this))
    )
    are_traits = all(item.trait and not item.is_only_named for item in (*previous, *sentence))
    return (
        are_short_lines and last[-1].kind == "n" and bool(previous[0].faces) == bool(sentence[0].faces)
    ) or are_traits


def is_a_pool(mention: Sequence[Item]) -> bool:
    """The story may name two powers, but only a pool names an Affiliation too."""
    traits = [item.trait[1] for item in mention if item.trait and item.is_only_named]
    is_a_hindrance = len(mention) == 1 and mention[0].sizes == [4]
    return (
        is_a_hindrance
        or len(traits) < len(mention)
        or any(standard_group(trait.group) == AFFILIATION for trait in traits)
    )


def one_pool(words: Words, items: Sequence[Item], *, has_a_total: bool) -> list[Item]:
    """The dice that were rolled, or else the fullest list. Every other list has to agree with it."""
    lists = [each for each in mentions(words, [item for item in items if not item.faces]) if is_a_pool(each)]
    pool = [item for item in items if item.faces]
    if not pool and lists:
        pool = max(lists, key=_fullness)
        _drop_repeated_traits(words, pool)
        _ask_about_missing_dice(words, pool, has_a_total=has_a_total)
    words.use(token for item in pool for token in item.tokens)
    for other in [each for each in lists if each is not pool]:
        if _repeats(other, pool) or _is_explained(words, other, pool):
            pool = _with_labels_of(other, pool)
            words.use(token for item in other for token in item.tokens)
        elif pool[0].faces and _is_about_an_sfx(words, other):
            words.pass_over([token for item in other for token in item.tokens], "the dice that were rolled show it")
        elif len(other) == 1 and _is_named_apart(other[0], pool):
            pool = [*pool, *other]
            words.use(other[0].tokens)
        else:
            pool = _ask_about_another_list(words, other, pool)
    return pool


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


def _ask_about_another_list(words: Words, other: list[Item], pool: list[Item]) -> list[Item]:
    tokens, ours = [token for item in other for token in item.tokens], dice.names(sizes_of(pool))
    if any(item.faces for item in pool):
        words.ask(tokens, f"It lists {{}}, but {ours} were rolled. Which is right?", "those that were rolled")
        return pool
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
