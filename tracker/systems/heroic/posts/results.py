"""What a post says that its roll came to: totals, effect dice, and how many 1s."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from events.base import Id
from events.refusal import Refusal
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts import corrections
from tracker.systems.heroic.posts.listing import Item, sizes_of
from tracker.systems.heroic.posts.tokens import Token, Words, kinds_of, numbers, of_kind, sizes

_SUM = r"\(?N\)?(?:\+\(?N\)?)+"
_ADDENDS = r"\(N(?:[+,&]N)*\)"
# d8 mental on Mirage; Mirage: d8
_ONE_EFFECT = r"(?:D\(?S?\)?(?:\(C\)|>C|w?o?C)?|C[:=-]?DS?)"
# After the first, a die that has a trait or a face belongs to the pool.
_MORE_EFFECTS = rf"(?:(?:[,&+/]{{1,2}}|n(?=C[:=-]?D|DS?oC)|(?=D)){_ONE_EFFECT}(?![A]|[:=>(]N))*"
_BEFORE_ITS_DIE = ("size", "being", "then", "should", "still", "stays", "now")
_MOST_KEPT = 5
ONE_MORE_DIE = "one more die in the total, for 1 PP"
_AFTER_A_NEW_TOTAL = re.compile(r"(?:,? (?:sorry|sry|oops|can't add|my bad))+\W*")
_ANOTHER = re.compile(r"\b(?:second|2nd|third|extra|another|additional|other) (?:\w+ )?$")


class Total(NamedTuple):
    value: int
    addends: list[int]
    tokens: list[Token]

    @property
    def adds_up(self) -> bool:
        return sum(self.addends) in (0, self.value)

    def is_from(self, faces: list[int]) -> bool:
        return Counter(self.addends) <= Counter(faces)


@dataclass
class Effect:
    size: int
    die: Token
    target: Id | None = None
    harm: str = ""
    """A kind of stress, or a complication's name."""
    again: Token | None = None
    """The same die, where the story names it."""


class Best(NamedTuple):
    """One of the choices that a dice bot suggests."""

    total: Total
    effects: list[Effect]


@dataclass
class Results:
    totals: list[Total] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    bests: list[Best] = field(default_factory=list)
    keeps: list[list[Token]] = field(default_factory=list)
    """Each says how many dice a bot adds up."""
    ones: list[list[Token]] = field(default_factory=list)


@dataclass
class Roll:
    """What a post says was rolled, or is to be."""

    pool: list[Item] = field(default_factory=list)
    total: int | None = None
    effects: list[Effect] = field(default_factory=list)
    ones: int = 0
    adds: int = 0
    """Dice in the total beyond what its terms allow, which the GM has agreed to charge for."""
    is_final: bool = False
    """The GM has said that no SFX is still to change its dice."""

    @property
    def faces(self) -> list[int]:
        return [face for item in self.pool for face in item.faces]

    @property
    def dice(self) -> list[dice.Die]:
        return list(zip(sizes_of(self.pool), self.faces, strict=False))


def read(words: Words) -> Results:
    results = Results()
    for run in words.find(rf"BT[:=]?N(?:{_ADDENDS})?,?E[:=]?D|BE[:=]?D,?T[:=]?N(?:{_ADDENDS})?"):
        value, *addends = numbers(run)
        results.bests.append(Best(Total(value, addends, run), effects_in(run)))
        words.use(run)
    for run in words.find("(?<![N/])(?<!D)N/D(?![:=>(]N[/n.]|[:=>(]N,N|[:=>]N$|[(:-]?A)S?(?![,+/]?[DN]A)"):
        results.totals.append(Total(run[0].value, [], run[:1]))
        results.effects += effects_in(run)
        words.use(run)
    _effects(words, results)
    _totals(words, results)
    for run in words.find(r"K(?:B|w)?N(?![+&,]N)"):
        if run[-1].value > _MOST_KEPT or "the" in words.said(run).split():
            continue  # It is a face.
        results.keeps.append(run)
        words.use(run)
        words.drop(run)
    results.ones = words.find(r"H[:=]N|(?<=[,n])HN(?![,&]N)|(?:(?<![N,])|(?<=[DS_],))[N#]H")
    for run in results.ones:
        words.use(run)
    return results


def effects_in(run: list[Token]) -> list[Effect]:
    """If the first name comes before its die, all do. Otherwise only one that has a colon does."""
    effects: list[Effect] = []
    last: list[Effect] = []
    coming: Id | None = None
    names_come_first = of_kind(run, "CD")[0].kind == "C"
    for token, following in zip(run, [*run[1:], None], strict=True):
        if token.kind == "D":
            if not token.value:
                raise Refusal(f"{token.text} is no die at all, so it cannot be the effect.")
            last, coming = [Effect(size, token, coming) for size in sizes([token])], None
            effects += last
        elif token.kind == "C" and following and (names_come_first or following.kind in ":=-"):
            coming = token.value
        for effect in last:
            if token.kind == "S":
                effect.harm = stress_of(token)
            elif token.kind == "C" and coming is None:
                effect.target = token.value
    return effects


def stress_of(token: Token) -> str:
    return {"p": "physical", "m": "mental", "e": "emotional"}[token.value[0]]


def _effects(words: Words, results: Results) -> None:
    runs = words.find(rf"E(?:oC)?[wX]?[:=(-]{{0,2}}n?{_ONE_EFFECT}{_MORE_EFFECTS}")
    runs = [run for run in runs if run[1].kind != "w" or _may_come_before_its_die(words, run[1])]
    for run in runs:
        words.use(run)
    before_the_word = words.find(r"D(?:&D)*\(?S?E\)?(?:o?C)?")
    for run in before_the_word:
        words.use(run)
    statements: list[list[Effect]] = []
    for run in sorted([*runs, *before_the_word], key=lambda each: each[0].start):
        effects = effects_in(run)
        is_for_another = statements and all(each.target for each in (*statements[-1], *effects))
        if statements and (is_for_another or _ANOTHER.search(words.before(run[0]))):
            statements[-1] += effects
        else:
            statements.append(effects)
    statements = _as_corrected(words, statements)
    options = {dice.names(effect.size for effect in each): each for each in statements}
    if len(options) > 1:
        every = [effect for each in statements for effect in each]
        question = "There is more than one effect. Which counts?"
        answer = words.ask([effect.die for effect in every], question, *reversed(options), "all of them")
        results.effects += options.get(answer, every)
    elif options:
        results.effects += max(statements, key=lambda each: sum(bool(one.target or one.harm) for one in each))


def _may_come_before_its_die(words: Words, word: Token) -> bool:
    """As in "effect size d8", or "the effect is a miserable d4"."""
    may_be_a_complication = not word.text.islower() or word.text.endswith("ed")
    describes_it = words.before(word).endswith((" is a ", " is an ")) and not may_be_a_complication
    return describes_it or word.text.casefold() in _BEFORE_ITS_DIE


def _as_corrected(words: Words, statements: list[list[Effect]]) -> list[list[Effect]]:
    """A correction of one die keeps what that was for."""
    kept = corrections.last_word(words, statements, lambda effects: [effect.die for effect in effects])
    if len(kept) == len(statements) or any(len(effects) > 1 for effects in statements):
        return statements
    [first], [last] = statements[0], kept[-1]
    last.target, last.harm = last.target or first.target, last.harm or first.harm
    return kept


def _totals(words: Words, results: Results) -> None:
    for run in words.find("(?<=n)N,wN"):  # As in "*12, not 21".
        if words.before(run[0]) == "*" and run[2].text == "not":
            results.totals.append(Total(run[0].value, [], run[:1]))
            words.use(run)
    for run in words.find(r"(?:N\+N=|T:?)N,\+N_=N"):  # As in "7 + 6 = 13, +5 for a point = 18".
        *faces, subtotal, third, value = numbers(run)
        if sum(faces) in (0, subtotal) and subtotal + third == value:
            results.totals.append(Total(value, faces and [*faces, third], run))
            words.use(run)
    for face, *_, number, word in words.find("N,?NT(?![:=])"):  # As in "add the 5, so 21 total".
        if len(words.lists_of([face, number])) > 1 or number.value > dice.SIZES[-1]:
            results.totals.append(total_in([number, word]))
            words.use([number, word])
    after_the_word = rf"T(?:w{{0,2}}o?C?)[:=>-]?\(?(?:{_SUM}(?:=N)?|N(?:{_ADDENDS})?)"
    for pattern in (
        r"T:?N&N(?=[,.n]|$)",
        after_the_word,
        rf"K{_SUM}(?:=N)?T?|KN[&,]N(?:=N)?T?",
        rf"{_SUM}=NT",
        r"(?<![N,])N&NT|(?<![N+])(?<!N[,&])NT(?![:=])",
    ):
        for run in words.find(pattern):
            is_a_count = re.match(r" ?(?:dice|pp|plot|targets)", words.after(of_kind(run, "N")[-1]))
            if not is_a_count:
                results.totals.append(total_in(run))
                words.use(token for token in run if token.kind != "C")
    for run in words.find(r"(?<![DN,])N&NN(?![,&]?N)|(?<![DN)])N\((?:N\+N|NoD[,&+]NoD)\)"):  # As in "17 (10+7)".
        *addends, last = numbers(run)
        if (total := Total(last, addends, run) if run[1].kind == "&" else total_in(run)).adds_up:
            results.totals.append(total)
            words.use(run)
    for number in words.unsettled("N") if results.totals else ():  # As in "*14 sorry".
        if words.before(number) == "*" and _AFTER_A_NEW_TOTAL.fullmatch(words.after(number)):
            results.totals.append(Total(number.value, [], [number]))
            words.use([number])


def sums_of_two(faces: list[int]) -> set[int]:
    return set(map(sum, combinations(faces, 2)))


def total_in(run: list[Token]) -> Total:
    """From 15, 15 (8 + 7), 8 + 7 = 15, or 8 + 7."""
    found, kinds = numbers(run), kinds_of(run)
    if re.search(r"N\)?=N", kinds):
        return Total(found[-1], found[:-1], run)
    if len(found) == 1 or re.match(r"[^N]*N\(", kinds):
        return Total(found[0], found[1:], run)
    return Total(sum(found), found, run)
