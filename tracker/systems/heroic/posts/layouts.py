"""Tells faces from sums by arithmetic, whatever the layout in which a dice roller prints them.

A row is some dice, and the numbers up to the next die. It is solved if those start with a face for each die, with or
without sums that add up, and all layouts that explain as many numbers give the same faces.
"""

import re
from itertools import pairwise, product
from typing import NamedTuple

from tracker.systems.heroic import dice
from tracker.systems.heroic.posts.listing import Item, sizes_of
from tracker.systems.heroic.posts.tokens import Token, Words, numbers

# Between dice and their numbers, "d8: " or "d8 (Team) = " leaves no doubt. "d8 and got " or a line break does.
_TIGHT_LINK = re.compile(r"(?:,?\))?(?:[(Aw)GXS]{1,8}(?:[:=>-]|R:?)|[:=>-]|R:?|(?=\())\(*")
_LOOSE_LINK = re.compile(r"(?:[():=>AGXRo-]|\.{2,20}+|&R|w(?!w{3})){0,10}(?:n{1,2}R?[:=>(]*)?")
# Between faces and a number that is no sum of theirs: a sentence ends, or the next line leads up to it
_IS_IN_OTHER_WORDS = re.compile(r"\.|n.*[wB#K]$")
# Between two dice, as where a pool is given by its traits and then as a roller gives it
_ENDS_A_LIST = re.compile(r"[.n]|[R=>][:(]?$|^:$|:\($")


class Row(NamedTuple):
    dice: list[Item]
    faces: list[Token]
    sums: list[Token]
    link: str
    """The kinds of the tokens between its last die and its first number."""

    @property
    def fits(self) -> bool:
        sizes = sizes_of(self.dice) * len(self.faces)  # A bot's "D8 : 3 6" is two dice.
        return all(1 <= face <= size for face, size in zip(numbers(self.faces), sizes, strict=False))

    @property
    def may_be_sizes(self) -> bool:
        """As in "Team d8 Grit 8", where the 8 is a die and no face."""
        return all(face.value in dice.SIZES for face in self.faces)


def solve(words: Words, items: list[Item], addends: list[Token]) -> list[Row]:
    """The rows that have a tight link, or are proved, or are two alike. A stated total's `addends` may be faces."""
    rows = [row for own, following in _cut(words, items, addends) if (row := _solved(words, own, following))]
    may_be_sizes = all(row.may_be_sizes for row in rows)
    close = [row for row in rows if row.fits and _LOOSE_LINK.fullmatch(row.link)]
    close = [row for row in close if not (may_be_sizes and row.link.endswith(("w", "A")))]
    loose = [row for row in close if not (_TIGHT_LINK.fullmatch(row.link) or words.counts_something(row.faces[-1]))]
    alike = [row for row in loose if len(loose if "w" in row.link else close) > 1]
    return [row for row in rows if _TIGHT_LINK.fullmatch(row.link) or row in alike or _is_proved(row)]


def _is_proved(row: Row) -> bool:
    """Three numbers that fit their dice are no chance, if they add up or are announced."""
    is_announced = re.fullmatch(r"[^n]*[R:=>]\(*", row.link) or (row.link == "n" and not row.may_be_sizes)
    return len(row.faces) > 2 and row.fits and not row.link.endswith("+") and bool(row.sums or is_announced)


def _cut(words: Words, items: list[Item], addends: list[Token]) -> list[tuple[list[Item], list[Token]]]:
    """A die that is rolled again is in no row, so it gets a question."""
    written = {item.token: item for item in items if not (item.is_only_named or item.faces)}
    rows: list[tuple[list[Item], list[Token]]] = []
    for token in words.tokens:
        if token in written:
            if not rows or rows[-1][1] or _ENDS_A_LIST.search(words.between(rows[-1][0][-1].token, token)):
                rows.append(([], []))
            rows[-1][0].append(written[token])
        elif rows and token.kind == "N" and (not token.fate or token in addends):
            rows[-1][1].append(token)
    return [
        row for row in rows if row[1] and not re.search("re-?roll|redo|again\\b|cocked", words.before(row[0][0].token))
    ]


def _solved(words: Words, own: list[Item], following: list[Token]) -> Row | None:
    """Tries the faces as one group and as a group for each size, each with no sum, a sum first, or a sum last."""
    counts = [len(item.sizes) for item in own]
    layouts = list(product(([sum(counts)], counts), (None, -1, 0)))
    is_bracketed = re.match(r" ?[(\[][0-9]+[)\]]", words.after(own[0].token))
    if counts == [1] and not (own[0].token.has_a_count or is_bracketed):
        layouts.append(([len(words.lists_of(following)[0])], None))
    rows = [row for layout in layouts if (row := _laid_out(words, own, following, *layout))]
    rows += filter(None, [_with_each_face_twice(words, own, following)])
    most = max((len(row.faces + row.sums) for row in rows), default=0)
    fullest = [row for row in rows if len(row.faces + row.sums) == most]
    return fullest[0] if len({tuple(numbers(row.faces)) for row in fullest}) == 1 else None


def _with_each_face_twice(words: Words, own: list[Item], following: list[Token]) -> Row | None:
    """A page that draws its dice is copied as "10, 4 4 6 6": the sum, and then each picture's label and its number."""
    count = len(sizes_of(own))
    total, *printed = following[: 1 + 2 * count]
    faces, again = printed[::2], printed[1::2]
    if len(again) < count or numbers(faces) != numbers(again) or total.value != sum(numbers(faces)):
        return None
    gaps = [words.text[one.end : other.start] for one, other in pairwise(printed)]
    are_side_by_side = all(map(str.isspace, gaps)) and gaps != ["\n"]  # One number on three lines is no proof.
    is_under_its_sum = are_side_by_side and words.between(total, faces[0]) == "n"
    return Row(own, faces, [total, *again], words.between(own[-1].token, total)) if is_under_its_sum else None


def _laid_out(words: Words, own: list[Item], rest: list[Token], groups: list[int], sum_at: int | None) -> Row | None:
    row = Row(own, [], [], words.between(own[-1].token, rest[0]))
    for count in groups:
        length = count + (sum_at is not None)
        faces, rest = rest[:length], rest[length:]
        if not count or len(faces) < length:
            return None
        if sum_at is not None:
            is_set_like_a_sum = _is_set_like_a_sum(words, faces, sum_at)
            row.sums.append(faces.pop(sum_at))
            if not is_set_like_a_sum or row.sums[-1].value != sum(numbers(faces)):
                return None
        row.faces.extend(faces)
        if len(words.lists_of(faces)) > 1:
            return None
    goes_on = sum_at is None and len(words.lists_of([*row.faces, *rest[:1]])[0]) > len(row.faces)
    return None if goes_on or (sum_at is None and len(words.lists_of(row.faces)) > 1) else row


def _is_set_like_a_sum(words: Words, run: list[Token], sum_at: int) -> bool:
    """Of the first or last of these numbers. It may instead be one more face, or be in the player's own words."""
    first, second = run[:2] if sum_at == 0 else run[-2:]
    gap = words.between(first, second)
    is_one_more_face = gap in ("", ",", "+", "&") or (len(run) == 2 and gap == ")(")
    starts_a_remark = "n" in gap and second is run[-1] and re.search(r"\w", words.after(second))
    return not (is_one_more_face or starts_a_remark or _IS_IN_OTHER_WORDS.search(gap))
