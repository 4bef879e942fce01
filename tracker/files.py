"""Reads the files that users write: scripts, rosters and tables."""

import logging
import re
from pathlib import Path
from typing import BinaryIO

from events.refusal import Refusal
from tracker import limits
from tracker.prose import brief, shown

_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\."""
_DEEP_KEY = rf"(?m)(?:^|[\[{{,])(?:{_KEY_PART}){{{limits.NESTING}}}"
"""tomllib would take time and memory by the square of its depth."""
_TOO_DEEP = f"The file is nested too deeply: the limit is {limits.NESTING} levels."


def read(file: BinaryIO, limit: int = limits.FILE) -> str:
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # The refusal below says it better.
    data = file.read(limit + 1)
    limits.within(len(data), limit, "bytes in the file")
    # A byte-order mark decides, then these in order. A statistical guess takes short UTF-8 for something else.
    decoded = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "windows-1252"])
    if decoded.unicode_markup is None or decoded.contains_replacement_characters:
        raise Refusal("The file is not text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", decoded.unicode_markup)


def read_file(path: Path, limit: int = limits.FILE) -> str:
    try:
        with path.open("rb") as file:
            return read(file, limit)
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
