"""Reads dice as players write them: pools, faces, totals and effect dice, among other words."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from events.names import plain_characters
from events.refusal import Refusal
from tracker import limits
from tracker.prose import shown
from tracker.systems.heroic import dice
from tracker.systems.heroic.dice import LARGEST_POOL

_AN_EFFECT = "\0"
"""Stands where an effect die has been read. No post can hold it."""
_N = r"[0-9]{1,6}+"
_DIE = rf"(?<![\w])(?:{_N})?d{_N}(?!\w|-[a-z0-9]++(?<![0-9]))"
_DICE = rf"{_DIE}(?:(?:[ ,+&]|and\b){{1,8}}{_DIE}){{0,40}}"
_LINK = r"(?:[ :=]|\b(?:is|was|are|were|of|a|an)\b){0,8}"


def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# Doom is now 4d6
_DOOM = _pattern(rf"\bdoom(?: ?(?:\b(?:pool|is|now|stands|goes|grows|becomes|at|to)\b|[:=])){{1,5}} ?{_DICE}")
# effect dice: D8, D6
_EFFECT = _pattern(rf"(?<!area )\beffects?(?: dic?e)?{_LINK}({_DICE})")
# a d10 effect die
_EFFECT_AFTER = _pattern(
    rf"({_DIE}(?: (?:and|&) (?:an? )?{_DIE}){{0,30}}) (?:as (?:the |my )?|for )?"
    rf"effects?\b(?: dic?e)?+(?! ?[:=]? ?{_DIE})"
)
# Total was 13; a 13 with a (an effect die, already read)
_TOTAL = _pattern(rf"\btotal{_LINK}({_N})\b|\b({_N}) total\b|\b({_N}),? (?=with an? ?{_AN_EFFECT})")
_NUMBERS = rf"(?:[(\[]?{_N}(?! ?d[0-9]|\w)[)\]]?(?:,? and (?=[0-9])|[, +]{{0,3}}))"
_SUM = rf"(?: ?= ?{_N}| ?result:? ?{_N})?"
# Roll: 8, 5, 2; ⇒ (7) + (1, 5) = 13
_ROLL = _pattern(rf"(?:⇒|=>|→|->|\b(?:rolls?|results?|faces) ?[:=]) ?({_NUMBERS}{{1,60}}){_SUM}")
# Rolled 3, 2, 7
_ROLLED = _pattern(rf"\b(?:roll(?:s|ed)?|got) ?:? ?({_NUMBERS}{{2,60}}){_SUM}")
# d10+d8 = 7, 3, where the faces are not those of the last die alone
_CHAIN_ROLLED = _pattern(rf"(\+ ?{_DIE}) ?[:=] ?(?={_NUMBERS}{{2}})")
# d8: 6; D6 : 4 (1); 2d8 (1, 5)
_FACED = _pattern(rf"(?<!\w)({_N})?d({_N})(?:\)? ?[:=] ?| ?(?=[(\[] ?[0-9]))[(\[ ]{{0,2}}({_NUMBERS}{{1,60}})")
# stepped up to d10; d8->d10; instead of d8
_STEPPED = _pattern(
    rf"\bstep\w* (?:\w+ ){{0,3}}(?:up|back|down)\b|d{_N} ?(?:-*>|=>|→|⇒) ?{_DIE}|\binstead of (?:an? )?{_DIE}"
)
# 7, 3, left over once all else is read
_LOOSE_NUMBERS = _pattern(r"(?<![\w.])[0-9]{1,2}[\])]?(?:, ?| ?\+ ?)[\[(]?[0-9]{1,2}\b(?! ?d[0-9])")
_SENTENCE_END = re.compile(r"(?<![+,])(?:[.!?]\s+(?=\D)|\n)(?!\s*\+)")
# The ": 17" of 2d8+1d4: 17 [2d8=5, 3]
_SUM_FIRST = _pattern(rf"[:=] ?{_N} (?=\[{_DIE} ?=)")
# +1PP
_EARNED = _pattern(r"\+ ?([0-9]) ?pp\b")
# The k2 of {1d6 + 2d8}k2
_KEEP = _pattern(r"(?<=[}0-9])kh?[0-9]{1,2}\b")
# 2d8; 2 d8; a bare 10
_POOLED = _pattern(rf"(?<!\w)(?:({_N})( ?))?d({_N})(?!\w|-[a-z]{{2}})|(?<!\w)({_N})(?!\w)")
# What comes before the 2 of "Rolling 2 d8", and not of "Agent 2 d8"
_BEFORE_A_COUNT = _pattern(r"(?:^|[^\w\s.-]|\s-|\n|[0-9]|\b(?:roll(?:s|ed|ing)?|plus|and|with|is|of|add|adding))\s*$")


# 2xd8, 2 × d8
_TIMES_DIE = _pattern(rf"(?<!\w)({_N})(?: ?[x×] ?|\*| \* )(d{_N})")
# d8x2, d8 (x2), d8 x 2; but neither d8 x 3 targets, nor Markdown's *d8* 2
_TIMES = rf"[x×*](?={_N})|(?: ?[x×] ?| \* )(?={_N}(?! (?!and\b|plus\b|d[0-9])[a-z]))"
_DIE_TIMES = _pattern(rf"(?<!\w)({_N})?d({_N})(?:(?:{_TIMES})({_N})(?!\w)| ?\([x×] ?({_N})\))")
# A long dash stands between words, where a hyphen may be part of a name like R2-D2.
_LONG_DASH = re.compile("[\u2013\u2014]")
# The gap that d8d6 lacks
_BETWEEN_DICE = _pattern(r"(?:(?<=d[468])|(?<=d1[02]))(?=d[0-9])")
# What may hold a die once all the dice have been read: dd8, d8s, d 8, 8d, d1O
_LIKE_A_DIE = _pattern(r"d(?:[468]|1[02])(?![0-9])|(?<![\w'])(?:d[ -](?:[468]|1[02])\b|[0-9]++d\b|d[0-9]++[a-z])")
# What may say how many dice there are: two d8, d8 twice, d8 + 6, d8 x 3 targets, lines that are numbered 1, 2, 3
_LIKE_A_COUNT = _pattern(
    rf"\b(?:two|three|four|five|six|both|double|pair of) {_DIE}|{_DIE} (?:twice|doubled)\b"
    rf"|{_DIE} ?\+ ?{_N}(?! ?d[0-9]|\w)|(?<!\w){_N} ?\+ ?{_DIE}|{_DIE} ?[x×] ?{_N}"
    r"|(?<![^\n])1 d[0-9]+(?=.{0,80}\n2 d.{0,80}\n3 d)"
)
# A die without its d, in a list of traits: Team d10, Hothead 8
_TRAIT_WITH_A_NUMBER = r"(?:[a-z]{1,20}+ ){1,3}(?:[468]|1[02])"
_BARE_SIZE = _pattern(
    rf"{_DIE} ?[,+] ({_TRAIT_WITH_A_NUMBER})(?= ?[,+.\n]|$)|\b({_TRAIT_WITH_A_NUMBER}) ?[,+] [a-z]{{1,20}} {_DIE}"
)
# What may stand between dice, and names nothing
_FILLER = _pattern(r"[\s,+&;:.(){}\[\]-]|\b(?:and|plus)\b")


@dataclass
class WrittenDice:
    pool: list[int] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    total: int | None = None
    effects: list[int] = field(default_factory=list)
    earned: int = 0
    questions: list[str] = field(default_factory=list)
    rest: str = ""
    """The words that were not read as any of these."""


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(_N, text)]


def _many(count: int, size: int) -> list[int]:
    limits.within(count, LARGEST_POOL, "dice in a pool")
    return [dice.check_size(size)] * count


def spelled_out(text: str) -> str:
    """With each count in front of its die, as in 2d8, and a gap between two dice."""

    def multiplied(match: re.Match[str]) -> str:
        count, size, *times = match.groups()
        return f"{int(count or 1) * int(times[0] or times[1])}d{size}"

    text = _BETWEEN_DICE.sub(" ", plain_characters(_LONG_DASH.sub(" ", text)))
    return _DIE_TIMES.sub(multiplied, _TIMES_DIE.sub(r"\1\2", text))


def read(text: str) -> WrittenDice:
    """Each part is blanked out once it is read, so that no die is counted twice."""
    limits.within(len(text), limits.LINE, "characters in a post")
    text = spelled_out(text)
    written = WrittenDice(rest=_SUM_FIRST.sub("\n", _KEEP.sub("", _DOOM.sub(" ", re.sub(r"[^\S\n]+", " ", text)))))

    def take(pattern: re.Pattern[str], blank: str = " ; ") -> list[re.Match[str]]:
        found = list(pattern.finditer(written.rest))
        written.rest = pattern.sub(blank, written.rest)
        return found

    written.rest = _CHAIN_ROLLED.sub(r"\1; Roll: ", re.sub(r"(?<=[0-9(\[]) (?=[,)\]])|(?<=[(\[]) ", "", written.rest))
    effects = [*take(_EFFECT_AFTER, _AN_EFFECT), *take(_EFFECT, _AN_EFFECT)]
    totals = {int(match[match.lastindex or 0]) for match in take(_TOTAL)}
    rolls = [_numbers(match[1]) for match in (*take(_ROLL), *take(_ROLLED))]
    faced = [(int(match[2]), face) for match in take(_FACED) for face in _numbers(match[3])]
    written.earned = sum(int(match[1]) for match in take(_EARNED))
    written.effects = [size for match in effects for size in _pool(match[1], written)]
    written.pool = _one_pool(written)
    _ask_about_unread_dice(written)
    _match_faces(written, faced, rolls[0] if rolls else [])
    # A dice bot's total is the sum of all its dice, which is no total in this game.
    written.total = min(totals - {sum(written.faces)} if len(written.faces) > 2 else totals, default=None)
    for unclear, question in (
        (len(totals) > 1 or len(rolls) + bool(faced) > 1, "There is more than one roll or total. Which one counts?"),
        (_STEPPED.search(written.rest), "It steps a die up or back. What are the dice after that?"),
        (
            _has_words(text) and not written.faces and _LOOSE_NUMBERS.search(written.rest),
            "Some numbers were not read. Are they the faces?",
        ),
    ):
        if unclear:
            written.questions.append(question)
    limits.within(max(len(written.pool), len(written.effects)), LARGEST_POOL, "dice in a pool")
    return written


def _ask_about_unread_dice(written: WrittenDice) -> None:
    unread = _POOLED.sub(lambda match: match[0] if match[4] else " ", written.rest)
    if die := _LIKE_A_DIE.search(unread):
        word = re.split(r"\W", unread[: die.start()])[-1] + die[0] + re.split(r"\W", unread[die.end() :])[0]
        written.questions.append(f"Is {shown(word)} a die? Write dice like d8 or 2d8.")
    if bare := _BARE_SIZE.search(written.rest):
        written.questions.append(f"Is {shown(bare[1] or bare[2])} a die? Write dice like d8 or 2d8.")
    if _has_words(written.rest) and (count := _LIKE_A_COUNT.search(written.rest)):
        written.questions.append(f"Which dice are {shown(count[0])}? Write them like d8 or 2d8.")


def other_words(written: WrittenDice) -> list[str]:
    """Those that are neither dice nor what stands between them."""
    has_words = _has_words(written.rest)  # Only without words is a bare number a die.
    unread = _POOLED.sub(lambda match: match[0] if match[4] and has_words else " ", written.rest)
    return _FILLER.sub(" ", unread).split()


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]", re.sub(r"(?i)d(?=[0-9])", "", text)))


def _one_pool(written: WrittenDice) -> list[int]:
    """A pool is one sentence, or one trait to a line. A dice bot says it again, and the story may name a die."""
    sentences = _SENTENCE_END.split(written.rest) if _has_words(written.rest) else [written.rest]
    found = [
        (each, pool)
        for each in sentences
        if (pool := _pool(each, written, wordless=len(sentences) == 1 and not _has_words(each)))
    ]
    is_list = all(len(set(pool)) == 1 and len(each.split()) < 8 and "+" not in each for each, pool in found)
    if len(found) < 2 or is_list:
        return [size for _, pool in found for size in pool]
    longest = max(reversed([pool for _, pool in found]), key=len)
    if any(sorted(pool) != sorted(longest) for _, pool in found):
        written.questions.append(f"Dice are named in more than one place. Is the pool just {dice.names(longest)}?")
    return longest


def _pool(text: str, written: WrittenDice, *, wordless: bool = False) -> list[int]:
    pool = []
    for match in _POOLED.finditer(text):
        count, spaced, size, bare = match.groups()
        before = text[max(0, match.start() - 40) : match.start()]
        if bare:
            pool += _many(1, int(bare)) if wordless else []
        elif int(size) in dice.SIZES or not re.search(r"[A-Z0-9]-$", before):  # Not the end of a name like R2-D2.
            if spaced and not _BEFORE_A_COUNT.search(before):
                count = None  # The end of a name like Agent 13.
                if re.search(r"\b[a-z]+ $", before):
                    written.questions.append(f"Is {shown(match[0])} one die or several? Write it like 2d8.")
            pool += _many(int(count or 1), int(size))
        limits.within(len(pool), LARGEST_POOL, "dice in a pool")
    return pool


def _match_faces(written: WrittenDice, faced: list[dice.Die], faces: list[int]) -> None:
    if faced:
        sizes, faces = [dice.check_size(size) for size, _ in faced], [face for _, face in faced]
        if written.pool and sorted(written.pool) != sorted(sizes):
            written.questions.append(
                f"The pool is {dice.names(written.pool)}, but {dice.names(sizes)} were rolled. Which is right?"
            )
        written.pool = sizes
    if faces and not written.pool:
        raise Refusal("There are faces, but no dice that they belong to.")
    if faces:
        dice.Pool(tuple(written.pool)).check_faces(faces)
    written.faces = faces


@lru_cache(256)
def pool(text: str) -> tuple[int, ...]:
    """Dice and nothing else."""
    written = read(text)
    if written.questions or not written.pool:
        raise Refusal(
            written.questions[0] if written.questions else f"{shown(text)} holds no dice. Write them like d8 2d6."
        )
    if re.search(r"(?:^|\s)-|-\s", plain_characters(text)):
        raise Refusal(f"{shown(text)} takes dice away. Write the dice that are meant, like d8 2d6.")
    if others := other_words(written):
        raise Refusal(f"{shown(others[0])} is no die. Write dice alone, like d8 2d6.")
    if written.faces or written.effects or written.earned or written.total is not None or _DOOM.search(text):
        raise Refusal(f"{shown(text)} holds more than dice. Write dice alone, like d8 2d6.")
    return tuple(written.pool)
