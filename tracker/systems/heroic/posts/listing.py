"""The dice that a post lists, each with its trait, and the places where it lists them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from events.sheet import Ability
from tracker.systems.heroic.abilities import AFFILIATION, DISTINCTION, standard_group
from tracker.systems.heroic.posts import denials
from tracker.systems.heroic.posts.tokens import Token, Words, kinds_of, of_kind, sizes

_LABELS = "AGXSJW"
"""What can say where a die comes from."""
_KINDS_OF_TRAIT = ("affiliation", "distinction", "power", "specialty")
"""In "d8 Power (Flight)", such a word does not part a die from its trait."""
_MOST_WORDS_OF_A_LINE = 5
_SEPARATORS = ",+&/"
_ASKS_FOR_A_ROLL = re.compile(r"(?i)\b(?:please|you|watcher|gm)\b[^.?!]{0,30}\broll\b|\broll (?:\w+ )?for me")
# After a die: ", so 2d8", " against her d8", " (the d4 is", " (as 2d6", or " (d10 for this, d8"
_RESTATES = re.compile(
    r"(?<=[0-9a-z])(?:, so (?:that's )?| against (?:his|her|its|their) | \(the "
    r"|(?<=[0-9]) \((?:as |(?=d[0-9]+ [a-z])))"
    r"(?=[0-9]?d[0-9])"
)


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


def groups_of(items: Iterable[Item]) -> list[str]:
    """For each that is a trait: Affiliation, Distinction and so on."""
    return [standard_group(item.trait[1].group) for item in items if item.trait]


def named_in(tokens: Iterable[Token], pool: Iterable[Item]) -> list[tuple[str, Item]]:
    """Those of the pool whose traits these tokens name, each after that name."""
    named = {token.value[0] for token in of_kind(tokens, "A")}
    return [(item.trait[0], item) for item in pool if item.trait and item.trait[0] in named]


def items_in(words: Words) -> list[Item]:
    items = {token: Item(token, sizes([token])) for token in words.unsettled("D")}
    for run in words.find(r"A(?:[,+&/]{1,2}A)+\)?R?[:=(-]{1,2}D(?:[,+&]?D)*"):
        _label_by_size(words, of_kind(run, "A"), [items[token] for token in of_kind(run, "D")])
    for run in words.find(r"(?<!A)(?<!A\()D(?:[,+&]?D)*\)?[(:-]{0,2}A(?:[,+&/]{1,2}A)+(?![:=(-]?D)"):
        traits, written = of_kind(run, "A"), [items[token] for token in of_kind(run, "D")]
        if _are_their_dice(traits, sizes_of(written)):
            _label_by_size(words, traits, written)
    for run in words.find(r"[^,+&/.n_]*D[^,+&/.n_]*"):
        _label_neighbours(run, items)
    for run in words.find(r"G[(:,woN_]{1,12}D(?![,+&]?D)"):  # A stunt's die may come after its name.
        is_bought = any(each.kind == "P" for each in words.sentences[run[0].sentence])
        if is_bought or run[-1].value == ((8,) if run[0].value.startswith("stunt") else (6,)):
            items[run[-1]].label = items[run[-1]].label or run[0]
    found = list(items.values())
    found += [Item(token, list(token.value[1].dice), token) for token in _listed_traits(words, found)]
    for sentence in words.sentences:
        _find_a_hindrance(sentence, found)
    _carry_changes_to_names(words, found)
    return sorted(found, key=lambda item: item.token.start)


def _carry_changes_to_names(words: Words, items: list[Item]) -> None:
    """A trait that is said to hinder or to be split has those dice in every list that only names it."""
    changed = {
        item.trait[0]: item.sizes
        for item in items
        if item.trait
        and (item.sizes == [4] or (item.sizes[1:] and words.sentence_has(item.token, "Y")))
        and not denials.in_a_sentence(denials.without_traits(words, item.token))
    }
    for item in items:
        if item.trait and item.is_only_named:
            item.sizes = list(changed.get(item.trait[0], item.sizes))


def _find_a_hindrance(sentence: list[Token], items: list[Item]) -> None:
    """A sentence's only Distinction goes with a lone d4 in it, or is at d4 if it is said to hinder."""
    named = [each for each in of_kind(sentence, "A") if standard_group(each.value[1].group) == DISTINCTION]
    if len(named) != 1:
        return
    own = next((item for item in items if item.label is named[0]), None)
    four = next((item for item in items if item.token in sentence and item.sizes == [4] and not item.label), None)
    if four and len(of_kind(sentence, "D")) == 1 and (not own or len(of_kind(sentence, "A")) == 1):
        four.label = named[0]
        items[:] = [item for item in items if item is not own]
    elif of_kind(sentence, "V") and own and own.is_only_named:
        own.sizes = [4]
    elif of_kind(sentence, "V") and not (own or of_kind(sentence, "D")):
        items.append(Item(named[0], [4], named[0]))


def _are_their_dice(traits: list[Token], written: list[int]) -> bool:
    """As in "2d8 + 1d10 (Team, Grit, Flight)". A d4 stands for a Distinction's d8."""
    on_the_sheet = sorted(size for trait in traits for size in trait.value[1].dice)
    return on_the_sheet in (sorted(written), sorted(8 if size == 4 else size for size in written))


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
    tokens = [token for token in tokens if token.kind != "w" or token.text.casefold() not in _KINDS_OF_TRAIT]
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
    """The word "pool" starts a list afresh. So do the = of "Team d8 + Grit d8 = 2d8", and what `_RESTATES` finds."""
    earlier = [token for token in words.sentences[item.token.sentence] if token.start <= item.token.start]
    sums_up = re.findall(r"D[A()]*=D", kinds_of(earlier))
    restarts = _RESTATES.findall(words.text, earlier[0].start, item.token.end + 2)
    return item.token.sentence, sum(token.value == "pool" for token in earlier) + len(sums_up) + len(restarts)


def _goes_on(words: Words, so_far: list[Item], previous: list[Item], sentence: list[Item]) -> bool:
    last, this = (words.sentences[each[0].token.sentence] for each in (previous, sentence))
    named = {item.trait[0] for item in so_far if item.trait}
    if last is this or any(item.trait and item.trait[0] in named for item in sentence):
        return False
    if this[0].kind in "+&" or (last[-1].kind == "n" and last[-2].kind in ",+&"):
        return True
    are_short_lines = all(
        len(items) == 1 and len(of_kind(tokens, "wCo")) <= _MOST_WORDS_OF_A_LINE
        for items, tokens in ((previous, last), (sentence, this))
    )
    is_after_a_story = len(previous) == 1 and len(of_kind(last, "wC")) > _MOST_WORDS_OF_A_LINE
    are_traits = not is_after_a_story and all(item.trait and not item.is_only_named for item in (*previous, *sentence))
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
