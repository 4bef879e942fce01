"""Reads the files that users write: scripts, rosters and tables."""

import codecs
import logging
import re
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

import msgspec

from events.refusal import Refusal
from tracker import limits, text
from tracker.prose import brief, shown

_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\."""
_DEEP_KEY = rf"(?m)(?:^|[\[{{,])(?:{_KEY_PART}){{{limits.NESTING}}}"
"""tomllib would take time and memory by the square of its depth."""
_TOO_DEEP = f"The file is nested too deeply: the limit is {limits.NESTING} levels."


_ASSUMED = "windows-1252"

T = TypeVar("T")


class Decoded(NamedTuple):
    text: str
    assumed: bool = False
    """The file is not Unicode, and nobody said what it is."""

    def notes(self, option: str = "--encoding ") -> list[str]:
        """What the user has to be told of how it was read."""
        advice = f"If letters come out wrong, name its encoding, like this: {option}cp1250"
        return [f"The file is not UTF-8, so it was read as Windows-1252. {advice}"] if self.assumed else []


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)  # `codecs.lookup` also knows base64 and others that give no text.
    except (LookupError, ValueError) as error:
        raise Refusal(f"There is no encoding {shown(encoding)}. Try one like cp1250, cp1251 or mac-roman.") from error
    return codecs.lookup(encoding).name


def read(file: BinaryIO, limit: int = limits.FILE, encoding: str = "") -> Decoded:
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # The refusal below says it better.
    encodings = [_codec(encoding)] if encoding else ["utf-8", _ASSUMED]
    data = file.read(limit + 1)
    limits.within(len(data), limit, "bytes in the file")
    # A byte-order mark decides, then these in order. A statistical guess takes short UTF-8 for something else.
    decoded = UnicodeDammit(data or b"\n", user_encodings=encodings)
    is_expected = decoded.original_encoding in (decoded.detector.sniffed_encoding, *encodings)
    if decoded.unicode_markup is None or decoded.contains_replacement_characters or not is_expected:
        raise Refusal(f"The file is not text in {encoding or 'UTF-8'}. Save it as UTF-8, or name its encoding.")
    return Decoded(re.sub(r"\r\n?", "\n", decoded.unicode_markup), assumed=decoded.original_encoding == _ASSUMED)


def read_file(path: Path, limit: int = limits.FILE, encoding: str = "") -> Decoded:
    try:
        with path.open("rb") as file:
            return read(file, limit, encoding)
    except OSError as error:
        raise Refusal(f"Cannot read {shown(str(path), 200)}: {error.strerror}.") from error


def toml(content: str) -> dict[str, object]:
    import tomllib

    if re.search(_DEEP_KEY, content):
        raise Refusal(_TOO_DEEP)
    try:
        return tomllib.loads(content)
    except RecursionError as error:
        raise Refusal(_TOO_DEEP) from error
    except ValueError as error:
        raise Refusal(f"The file is not valid TOML: {brief(str(error), 200)}.") from error


def _in_lower_case(value: object, depth: int = 0) -> object:
    """Its keys, except those that name a table within a top-level one, which are the GM's own names."""
    if isinstance(value, dict):
        text.refuse_repeats(value, "keys")
        return {
            key if depth == 1 and isinstance(each, dict) else key.casefold(): _in_lower_case(each, depth + 1)
            for key, each in value.items()
        }
    return [_in_lower_case(each, depth + 1) for each in value] if isinstance(value, list) else value


def toml_as(shape: type[T], content: str, what: str) -> T:
    """Keys can be in any letter case."""
    try:
        return msgspec.convert(_in_lower_case(toml(content)), shape, strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refusal(f"{what} cannot be read: {brief(str(error), 200)}.") from error
