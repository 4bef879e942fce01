"""Splits a line into words. Double quotes hold spaces, commas make a list, and "" is a quote."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from events.refusal import Refusal

_QUOTED = r'"(?:[^"]|"")*+"'
_WORD = re.compile(rf'(?:{_QUOTED}|\s*+,\s*+|[^\s",])++|"')
_KEY = re.compile(r"([^\W\d][\w-]*\+?)=")
_PIECE = re.compile(rf'{_QUOTED}|,|[^",]+')
COMMAND = re.compile(r'((?:"[^"]*"|[^;]|;(?!\s))*+)(?:;\s+|$)')
"""Up to a semicolon that is outside quotes and has a space after it."""


class Word(NamedTuple):
    key: str
    raw: str
    """What follows the key, with its quotes."""
    start: int

    @property
    def items(self) -> list[str]:
        items = [""]
        for piece in _PIECE.findall(self.raw):
            if piece == ",":
                items.append("")
            else:
                items[-1] += piece[1:-1].replace('""', '"') if piece[0] == '"' else piece.strip()
        return items

    @property
    def text(self) -> str:
        return ",".join(self.items)


def split(line: str) -> Iterator[Word]:
    """Lazy, so that free text after the last word needed may hold anything."""
    for match in _WORD.finditer(line):
        key = _KEY.match(match[0])
        yield Word(key[1].casefold() if key else "", match[0][key.end() if key else 0 :], match.start())


def check_quotes(word: Word) -> Word:
    if word.raw == '"':
        raise Refusal('A double quote is not closed. Write it like "Mr. Dread".')
    return word


def unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def quote(text: str) -> str:
    return text if re.fullmatch(r'[^\s",=]+', text) else '"' + text.replace('"', '""') + '"'


def quote_all(items: Iterable[str]) -> str:
    return ",".join(map(quote, items))


def requote(word: str) -> str:
    """A word that has lost its quotes, such as `with=Force Shield` or `Ada,Mr. Dread`."""
    if '"' in word or not re.search(r"\s", word):
        return word
    key = _KEY.match(word)
    return (key[0] if key else "") + quote_all(map(str.strip, word[key.end() if key else 0 :].split(",")))
