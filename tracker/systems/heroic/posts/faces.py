"""Finds which dice each run of numbers in a post is the faces of."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from tracker.systems.heroic import dice
from tracker.systems.heroic.posts import listing
from tracker.systems.heroic.posts.listing import Item, sizes_of
from tracker.systems.heroic.posts.tokens import PASS_OVER, Token, Words, numbers, of_kind, sizes

_RUN = r"\(*N(?:\)*[,+&/]?\(*N|(?<=nN)nN(?=n|$))*\)*"
# Between a die and its faces: "d8: ", "(1d8)", "d8 (Team) = ", "d8 rolled "
_LINK = re.compile(r"\)?(?:[(Aw)GXS]{1,8}(?:[:=>-]|R:?)|[:=>-]|R:?)?")
_FACES = "they are the faces"


def read(words: Words, items: list[Item], totals: list[int]) -> list[int]:
    """Gives the items their faces. The result is the sums that a bot may print for parts of the roll."""
    runs = words.runs_of_numbers(_RUN)
    has_bare_faces = len(words.find(r"D\)?N")) > 1
    rolls = []
    for run in runs:
        if owners := _owners(words, run, items, totals, has_bare_faces=has_bare_faces):
            _hand_out(numbers(run), owners)
            words.use(run)
            rolls.append((run, owners))
    _drop_repeats(words, items)
    whole_rolls = [(run, owners) for run, owners in rolls if len(owners) > 2 or len(numbers(run)) > 2]
    if len(whole_rolls) > 1 and not _are_by_size(whole_rolls):
        _keep_one_roll(words, whole_rolls, items)
    return [sum(numbers(run)) for run, _ in rolls]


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


def before_their_dice(words: Words) -> list[Item]:
    """As in "a 7 on Flight, and 4 and 2 on the d8s", or "7 (d10), 4 (d8)"."""
    runs = words.find("N(?:[,&]N)*o[AD]|(?<![DN])N\\(D(?=\\))")
    items = []
    for *run, die in runs if len(runs) > 1 else ():
        item = Item(die, list(die.value[1].dice), die) if die.kind == "A" else Item(die, sizes([die]))
        _hand_out(numbers(run), [item])
        words.use([*run, die])
        items.append(item)
    return items


def _are_by_size(rolls: Sequence[tuple[list[Token], list[Item]]]) -> bool:
    """A bot may give a line to each size of die."""
    kinds = [frozenset(sizes_of(owners)) for _, owners in rolls]
    return all(len(each) == 1 for each in kinds) and len(set(kinds)) == len(kinds)


def _keep_one_roll(words: Words, rolls: Sequence[tuple[list[Token], list[Item]]], items: list[Item]) -> None:
    options = {f"{at}: {' '.join(map(str, numbers(run)))}": owners for at, (run, owners) in enumerate(rolls, 1)}
    chosen = words.ask(
        [token for run, _ in rolls for token in run], "There is more than one roll. Which counts?", *options
    )
    for owners in (each for label, each in options.items() if label != chosen):
        for item in owners:
            words.pass_over(item.tokens, "another roll")
            items.remove(item)


def _hand_out(faces: list[int], owners: Sequence[Item]) -> None:
    if len(owners) == 1 and not owners[0].token.has_a_count and len(owners[0].sizes) == 1:
        owners[0].sizes *= len(faces)  # A bot's "D8 : 3 6" is two dice.
    dice.Pool(tuple(sizes_of(owners))).check_faces(faces)
    for item in owners:
        item.faces, faces = faces[: len(item.sizes)], faces[len(item.sizes) :]


def _chain_before(words: Words, run: list[Token], items: list[Item], *, has_bare_faces: bool) -> list[Item]:
    """The dice that stand just before a run on its line, as far back as any that have their faces."""
    sentence = [token for token in words.sentences[run[0].sentence] if token.start < run[0].start]
    earlier = [item for item in items if item.token.sentence == run[0].sentence and item.token.start < run[0].start]
    if not earlier or earlier[-1].faces:
        return []
    link = "".join(token.kind for token in sentence if token.start >= earlier[-1].token.end and not token.fate)
    is_linked = _LINK.fullmatch(link) and (link.strip(")") or run[0].kind == "(" or has_bare_faces)
    with_faces = max((at for at, item in enumerate(earlier) if item.faces), default=-1)
    bracket = _open_bracket([token for token in sentence if token.start < earlier[-1].token.start], link)
    return [item for item in earlier[with_faces + 1 :] if item.token.start > bracket] if is_linked else []


def _open_bracket(before_the_die: list[Token], link: str) -> int:
    """In "2d8 [1d10=4]", the face is for the die within its bracket. The result is where that opens, or -1."""
    is_bracketed = before_the_die and before_the_die[-1].kind == "(" and link == "="
    return before_the_die[-1].start if is_bracketed else -1


def _owners(
    words: Words, run: list[Token], items: list[Item], totals: list[int], *, has_bare_faces: bool
) -> list[Item]:
    count = len(numbers(run))
    chain = _chain_before(words, run, items, has_bare_faces=has_bare_faces)
    if chain and len(sizes_of(chain)) == count:
        return chain
    if chain and len(chain) == 1 and not chain[0].token.has_a_count and not chain[0].is_only_named:
        return chain
    if count == 1:
        return []  # It may be a bot's sum.
    without_faces = listing.mentions(words, [item for item in items if not item.faces])
    lists = [each for each in without_faces if listing.is_a_pool(each) or len(each) == count]
    earlier = [each for each in lists if each[0].token.start < run[0].start]
    later = [each for each in lists if each[0].token.sentence == run[0].sentence and each not in earlier]
    candidates = (
        [*later, *reversed(earlier)]
        if not any(item.faces for item in items) or chain or _is_announced(words, run)
        else []
    )
    fitting = next((each for each in candidates if len(sizes_of(each)) == count), None)
    if not fitting:
        return _tail_that_fits(words, chain, count)
    gives_the_total = any(sum(pair) in totals for pair in combinations(numbers(run), 2))
    if (
        chain
        or gives_the_total
        or _is_announced(words, run)
        or words.ask(run, "Are {} the faces?", _FACES, PASS_OVER) == _FACES
    ):
        return fitting
    return []


def _tail_that_fits(words: Words, chain: list[Item], count: int) -> list[Item]:
    """The line may give the pool by its traits, and then again as a bot's dice."""
    tails = (chain[at:] for at, item in enumerate(chain) if not re.search(r"[+,] ?$", words.before(item.token)))
    return next((tail for tail in tails if len(sizes_of(tail)) == count), [])


def _is_announced(words: Words, run: list[Token]) -> bool:
    """By a word such as "rolled", by an arrow, by starting its sentence, or by standing alone in it."""
    sentence = words.sentences[run[0].sentence]
    before = "".join(token.kind for token in sentence if token.start < run[0].start)
    return bool(re.search(r"(?:R[w:=-]?|[>=]|^w?)$", before)) or not of_kind(sentence, "wCAD")
