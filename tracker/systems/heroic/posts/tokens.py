"""A post as tokens. Each die, number and game word has to be settled: used, passed over with a reason, or asked about.

A token's kind is one character, so that a phrase is a regular expression over a post's kinds:

    D a die, or several of one size    N a number              # a number in words     L something like a die
    C a combatant                      A a trait               X an SFX by name        w any other word
    T total      E effect              R roll                  S a kind of stress      P Plot Point       M doom
    K keep       H a 1, or hitch       B best                  G push or stunt         U step             Y split
    Z double     I instead of          J complication          W asset                 F SFX or Limit     o on, at, to
    V hindrance  n a line break        _ anything that is settled

Punctuation stands for itself, with one sign for each family: ( ) , + & : = > / - and a full stop.
"""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from events.names import name_key, plain_characters
from tracker import limits
from tracker.fight.posts import Fate, Mark
from tracker.language.questions import Asker
from tracker.prose import shown
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts.spelling import NUMBER

PASS_OVER = "pass over it"
STORY = "part of the story"
"""The commonest reason for passing over a word."""
ANSWERED = "as you answered"
WAS_STRUCK_OUT, TOTAL_AGAIN = "struck out", "the total again"

Phrase = tuple[str, ...]
Meaning = tuple[str, Any]
"""A token's kind, and its value."""

_SHORTEST_TYPO = 5
_LONG_WORD = 8
_OWNER = "C's"
"""A combatant's name and an s, with no apostrophe."""
_DOOM, _DICE = ("doom",), (("die",), ("dice",))
_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_TITLES = frozenset(_WORDS["lists"]["titles"].split())
_RANKS = frozenset(_WORDS["lists"]["ranks"].split())
_RAW = re.compile(
    rf"(?P<die>(?<!\w)(?P<count>{NUMBER})?[dD](?P<size>{NUMBER})(?(count)s?)(?!\w|-[^\W\d]{{2}}))"
    rf"|(?P<number>(?<!\w){NUMBER}(?:\.[0-9]+)?(?=(?i:pps?|s)\b|\W|$))|\w+|\S|\n"
)
# dd8, d8s, 8d, d1O, Solod8
_LIKE_A_DIE = re.compile(r"(?i).*d(?:[468]|1[02])(?![0-9]).*|[0-9]+d|d[0-9]+[a-z].*")
_GAP = re.compile("  +")
_COUNTED_THING = r"(?:[a-z]+s|feet|foot|ft|m|men|people|ton|stor(?:e?y)|year)\b"
# Between two numbers of one list
_IN_A_LIST = re.compile(r"\)*(?:[,&/]|,&)?\(*|[)n]*\+[(n]*")


@dataclass(eq=False)
class Token:
    kind: str
    text: str
    start: int
    end: int
    value: Any = None
    fate: Fate | None = None
    why: str = ""
    sentence: int = 0
    is_spoken: bool = False
    """It is inside quotation marks."""
    is_stepped: bool = False
    """It is what another die has become."""

    @property
    def has_a_count(self) -> bool:
        return self.text[0].isdigit()

    @property
    def is_i(self) -> bool:
        return self.text in ("I", "i")


def phrase_of(name: str) -> Phrase:
    return tuple(name_key(each[0]) for each in _RAW.finditer(plain_characters(name)))


@cache
def any_of(name: str) -> str:
    """A pattern for any word of that list in `words.toml`."""
    choices = (re.escape(word).replace(r"\*", r"\w*").replace("_", " ") for word in _WORDS["lists"][name].split())
    return rf"\b(?:{'|'.join(choices)})\b"


@cache
def _game_words() -> dict[Phrase, Meaning]:
    meanings: dict[str, Meaning] = dict.fromkeys(_WORDS["fillers"], ("", None))
    meanings |= {word: (kind, word) for kind, words in _WORDS["kinds"].items() for word in words}
    meanings |= {word: ("#", count) for word, count in _WORDS["counts"].items()}
    return {tuple(word.split()): meaning for word, meaning in meanings.items()}


def is_a_game_word(phrase: Phrase) -> bool:
    return phrase in _game_words()


class Lexicon:
    """The names that a fight adds to the game's words."""

    def __init__(
        self, whole: Mapping[Phrase, Meaning] = {}, parts: Mapping[Phrase, Meaning] = {}, like: "Lexicon | None" = None
    ) -> None:
        """A part of a name, such as Flight, counts only where it stands out from the words around it.

        `like` is one with the same combatants, whose misspellings need not be worked out again.
        """
        self.meanings = {**parts, **_game_words(), **whole}
        self.parts = parts.keys() - _game_words().keys() - whole.keys()
        self.also_a_name = {phrase: each for phrase, each in parts.items() if phrase == _DOOM and each[0] == "C"}
        """With its capital, Doom is the villain of that name, if there is one."""
        self.near: dict[str, Meaning] = like.near if like else self._near_misses()
        self.longest = {phrase[0]: len(phrase) for phrase in sorted(self.meanings, key=len)}

    def _near_misses(self) -> dict[str, Meaning]:
        """Each name, and each long word for an effect, less any one letter."""
        single = {phrase[0]: each for phrase, each in self.meanings.items() if len(phrase) == 1}
        known = [
            word
            for word, (kind, _) in single.items()
            if (kind == "C" and word not in _RANKS) or (kind in ("S", "J") and len(word) >= _LONG_WORD)
        ]
        return {short: single[word] for word in known for short in _shortened(word)}

    def match(
        self, raw: Sequence[re.Match[str]], keys: Phrase, at: int, *, has_capitals: bool
    ) -> tuple[int, Meaning] | None:
        """The longest phrase that starts there."""
        for length in range(min(self.longest.get(keys[at], 1), len(keys) - at), 0, -1):
            phrase = keys[at : at + length]
            if phrase in self.also_a_name and raw[at][0].istitle() and keys[at + 1 : at + 2] not in _DICE:
                return length, self.also_a_name[phrase]
            must_stand_out = has_capitals and phrase in self.parts
            if phrase in self.meanings and (not must_stand_out or _stands_out(raw, keys, at, length)):
                return length, self.meanings[phrase]
            owner = (*phrase[:-1], phrase[-1].removesuffix("s"))  # As in "Brutes jaw".
            is_a_plain_word = has_capitals and owner in self.parts and keys[max(0, at - 1)] not in _TITLES
            if self.meanings.get(owner, ("",))[0] == "C" and not is_a_plain_word:
                return length, (_OWNER, self.meanings[owner][1])
        return self._misspelt(keys[at], is_a_title=raw[at][0].istitle())

    def _misspelt(self, key: str, *, is_a_title: bool) -> tuple[int, Meaning] | None:
        """Two letters are swapped, or one of a pair is left out. In a name or a long word, any one may be wrong."""
        if not _SHORTEST_TYPO <= len(key) <= limits.NAME:
            return None
        swapped = (key[:at] + key[at + 1] + key[at] + key[at + 2 :] for at in range(1, len(key) - 1))
        doubled = (key[:at] + key[at - 1 :] for at in range(2, len(key) + 1))
        meanings = [self.meanings.get((each,)) for each in (*swapped, *doubled)]
        if len(key) >= (_SHORTEST_TYPO + 1 if is_a_title else _LONG_WORD - 1):
            meanings += map(self.near.get, _shortened(key))
        return next(((1, meaning) for meaning in meanings if meaning and meaning[0] in ("C", "T", "E", "S", "J")), None)


def _shortened(word: str) -> list[str]:
    """Whole, and without each letter in turn. The first and the last stay, so that Dredged is not Dredger."""
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word) - 1))]


def _stands_out(raw: Sequence[re.Match[str]], keys: Phrase, at: int, length: int) -> bool:
    neighbours = [*raw[max(0, at - 1) : at], *raw[at + length : at + length + 1]]
    ends_its_sentence = keys[at + length : at + length + 1] == (".",)
    return (
        raw[at][0][0].isupper()
        or keys[max(0, at - 1)] in _TITLES
        or any(each["die"] for each in raw[max(0, at - 2) : max(0, at - 1)] if keys[at - 1] in ("on", "to"))
        or (keys[max(0, at - 1)] == "and" and "," in keys[max(0, at - 4) : at])  # It ends a list.
        or any(each["die"] or each[0] in ",+/" for each in neighbours)
        or (ends_its_sentence and bool(re.fullmatch(any_of("attacks"), keys[at - 1])))  # As in "Moth hits ash."
    )


def _plain_meaning(raw: re.Match[str], before: str) -> Meaning | None:
    is_part_of_a_name = raw["die"] and int(raw["size"]) not in dice.SIZES and re.search(r"[A-Z0-9]-$", before)
    if raw["die"] and not is_part_of_a_name:
        count = min(int(raw["count"] or 1), dice.LARGEST_POOL + 1)  # Enough to be refused, if it is in a pool.
        return "D", (int(raw["size"]),) * count
    if raw["number"]:
        return "N", int(raw[0]) if raw[0].isdigit() else -1
    if raw[0] == "\n":
        return "n", None
    if not (raw[0][0].isalnum() or raw[0][0] == "_"):
        return None
    looks_like_a_die = _LIKE_A_DIE.fullmatch(raw[0][:40]) or raw[0].isdigit()
    return ("L" if looks_like_a_die and not is_part_of_a_name else "w"), None


def _tokenise(text: str, lexicon: Lexicon) -> Iterator[Token]:
    raw = list(_RAW.finditer(text))
    keys, at, is_spoken = tuple(name_key(each[0]) or "\n" for each in raw), 0, False
    lines = iter(text.split("\n"))
    has_capitals, follows_a_trait = not next(lines).islower(), False
    while at < len(raw):
        start = raw[at].start()
        known = lexicon.match(raw, keys, at, has_capitals=has_capitals and not follows_a_trait)
        length, meaning = known or (1, _plain_meaning(raw[at], text[max(0, start - 2) : start]))
        end, follows_a_trait = raw[at + length - 1].end(), bool(meaning and meaning[0] == "A")
        if keys[at] == "\n":
            has_capitals = not next(lines, "").islower()
        if keys[at] in ('"', "\n"):
            is_spoken = keys[at] == '"' and not is_spoken and '"' in text[end:].partition("\n")[0]
        if meaning and meaning[0] == _OWNER:
            yield Token("C", text[start : end - 1], start, end - 1, meaning[1], is_spoken=is_spoken)
        elif meaning and meaning[0]:
            yield Token(meaning[0], text[start:end], start, end, meaning[1], is_spoken=is_spoken)
        at += length


def blanked(text: str, marks: Sequence[Mark]) -> str:
    letters = list(text)
    for mark in marks:
        letters[mark.start : mark.end] = " " * (mark.end - mark.start)
    return "".join(letters)


def _with_plain_names(text: str, names: Iterable[Token]) -> str:
    """Each name becomes one word of no meaning, so that "The Wall" or "Ms. X-9" is not taken for a phrase."""
    letters = list(text)
    for name in names:
        letters[name.start : name.end] = "x" * (name.end - name.start)
        if text.startswith("s", name.end):  # As in "Brutes jaw".
            letters[name.end] = "'"
    return "".join(letters)


class LeftOut(Exception):
    """The GM has answered that the post is not to be used."""


class Words:
    """A post's tokens, and what has become of each."""

    def __init__(
        self, text: str, asker: Asker, lexicon: Lexicon, noise: Sequence[Mark] = (), last_choice: str = ""
    ) -> None:
        """`noise` is what is passed over before any reading. `last_choice` of each question leaves the post out."""
        self.as_shown, self.asker, self.noise, self.last_choice = text, asker, noise, last_choice
        self.text = blanked(text, noise)
        """So that no step can read a heading, a quote or a signature."""
        self.tokens = list(_tokenise(self.text, lexicon))
        self.every_token = list(self.tokens)
        self._prose = _with_plain_names(self.text, of_kind(self.tokens, "C"))
        self._matched: dict[re.Pattern[str], set[int]] = {}
        self.sentences: list[list[Token]] = [[]]
        for token in self.tokens:
            token.sentence = len(self.sentences) - 1
            self.sentences[-1].append(token)
            if token.kind in ".n":
                self.sentences.append([])

    @property
    def code(self) -> str:
        return "".join("_" if token.fate else token.kind for token in self.tokens)

    def find(self, pattern: str) -> list[list[Token]]:
        """Each run of tokens whose kinds match."""
        return [self.tokens[match.start() : match.end()] for match in re.finditer(pattern, self.code)]

    def lists_of(self, numbers: Sequence[Token]) -> list[list[Token]]:
        """Fillers are no tokens, but they end the list of "7, 8, 4, so that's 15". A list may have a line for each."""
        lists = [[each] for each in numbers[:1]]
        for first, second in pairwise(numbers):
            has_a_word = re.search(r"(?i)\b(?!an?\b|and\b)[a-z]", self.text[first.end : second.start])
            are_lines = self.between(first, second) == "n" and not (self.before(first) or self.after(second))
            if has_a_word or not (are_lines or _IN_A_LIST.fullmatch(self.between(first, second))):
                lists.append([])
            lists[-1].append(second)
        return lists

    def unsettled(self, kinds: str) -> list[Token]:
        return [token for token in self.tokens if not token.fate and token.kind in kinds]

    def drop(self, tokens: Iterable[Token]) -> None:
        """Takes settled tokens out, so that those on either side become neighbours."""
        gone = set(tokens)
        self.tokens = [token for token in self.tokens if token not in gone]

    def erase(self, phrase: Sequence[Token]) -> None:
        """Drops a settled phrase, and hides it from the steps that look at sentences or text too."""
        self.drop(phrase)
        self.sentences = [[token for token in sentence if token not in phrase] for sentence in self.sentences]
        span = [Mark(phrase[0].start, phrase[-1].end, "used", "")]
        self.text, self._prose = blanked(self.text, span), blanked(self._prose, span)

    def said(self, tokens: Sequence[Token]) -> str:
        return " ".join(self.text[min(each.start for each in tokens) : max(each.end for each in tokens)].split())

    def sentence_of(self, token: Token) -> str:
        """In lower case, with its fillers."""
        sentence = self.sentences[token.sentence]
        start = self.sentences[token.sentence - 1][-1].end if token.sentence else 0
        return " ".join(self.text[start : sentence[-1].end].casefold().split())

    def line_as_shown(self, token: Token) -> str:
        """With what was passed over before any reading."""
        start, end = self.as_shown.rfind("\n", 0, token.start) + 1, self.as_shown.find("\n", token.start)
        return self.as_shown[start : end if end >= 0 else None]

    def among(self, pattern: re.Pattern[str], tokens: Iterable[Token]) -> list[Token]:
        """Those that are a part of a phrase which it matches. That may start with a filler, as "my bad" does."""
        if pattern not in self._matched:
            self._matched[pattern] = {at for match in pattern.finditer(self._prose) for at in range(*match.span())}
        return [token for token in tokens if token.start in self._matched[pattern]]

    def sentence_has(self, token: Token, kinds: str) -> bool:
        return any(each.kind in kinds for each in self.sentences[token.sentence])

    def between(self, first: Token, second: Token) -> str:
        """The kinds of the tokens between them, without those that are passed over."""
        start, end = (bisect_left(self.tokens, each.start, key=lambda token: token.start) for each in (first, second))
        return kinds_of(token for token in self.tokens[start + 1 : end] if token.fate != "passed")

    def counts_something(self, number: Token) -> bool:
        """As in "3 rounds" or "a 40-foot pole"."""
        return bool(
            re.match(rf"(?: (?:or|to) [0-9]+)?[ -](?!{any_of('no_plurals')}){_COUNTED_THING}", self.after(number))
        )

    def before(self, token: Token) -> str:
        """The text just before it, on its line, in lower case."""
        return _GAP.sub(
            " ", self._prose[max(0, token.start - 60) : token.start].rpartition("\n")[2].casefold()
        ).lstrip()

    def after(self, token: Token) -> str:
        return self._prose[token.end : token.end + 60].partition("\n")[0].casefold()

    def use(self, tokens: Iterable[Token], why: str = "") -> None:
        self._settle(tokens, "used", why)

    def pass_over(self, tokens: Iterable[Token], why: str) -> None:
        self._settle(tokens, "passed", why)

    def _settle(self, tokens: Iterable[Token], fate: Fate, why: str) -> None:
        for token in tokens:
            if token.fate != "asked" and token.kind not in ".n":
                token.fate, token.why = fate, why

    def ask(self, tokens: Sequence[Token], question: str, *choices: str) -> str:
        """A {} in the question stands for the tokens' words. They are settled by the answer."""
        already_open = len(self.asker.open)
        if tokens:
            question = question.replace("{}", shown(self.said(tokens), 50))
        answer = self.asker.ask(question, *choices, *filter(None, [self.last_choice]))
        if len(self.asker.open) > already_open:
            self._settle(tokens, "asked", "")
        elif answer == self.last_choice:
            raise LeftOut
        else:
            self._settle(tokens, "passed" if answer == PASS_OVER else "used", ANSWERED)
        return answer

    def marks(self) -> list[Mark]:
        """Neighbours of one fate share a mark."""
        marks = list(self.noise)
        last: Mark | None = None
        for token in self.every_token:
            if token.fate and last and (last.fate, last.why) == (token.fate, token.why):
                marks[-1] = last = last._replace(end=token.end)
            elif token.fate:
                marks.append(last := Mark(token.start, token.end, token.fate, token.why))
            else:
                last = None
        return sorted(marks)


def of_kind(tokens: Iterable[Token], kinds: str) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]


def kinds_of(tokens: Iterable[Token]) -> str:
    return "".join(token.kind for token in tokens)


def numbers(tokens: Iterable[Token]) -> list[int]:
    return [token.value for token in of_kind(tokens, "N")]


def sizes(tokens: Iterable[Token]) -> list[int]:
    return [dice.check_size(size) for token in of_kind(tokens, "D") for size in token.value]
