"""SQLite's errors, in words that tell a GM what to do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from events.refusal import Corrupt, Refusal


class Unusable(Refusal):
    """The fault is the file's, and not the command's."""


class Locked(Unusable):
    """Another program has it for now."""


class Damaged(Unusable, Corrupt):
    """SQLite cannot read what should be there."""


_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again in a moment",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space and try again",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is. Allow writing, or work on a copy",
    sqlite3.SQLITE_IOERR: "cannot be written or read: the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the path and its permissions",
    sqlite3.SQLITE_NOTADB: "is not a Roundbook campaign, or its start is damaged. Name another file with -c",
}


def _quoted(message: str) -> str:
    """SQLite's message may quote the file's own bytes."""
    return ascii(message[:80])[1:-1]


def damage_report(path: Path, how: str) -> str:
    return (
        f"{path} is damaged or cut off ({_quoted(how)}). It was left untouched. "
        "`verify` repairs it or says where, and `export --salvage -o FILE` saves what is readable."
    )


def _refusal(path: Path, error: BaseException) -> Unusable:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The low byte is the primary code.
    if code == sqlite3.SQLITE_BUSY:
        return Locked(f"{path} {_CAUSES[code]}.")
    if code in _CAUSES:
        return Unusable(f"{path} {_CAUSES[code]}.")
    holds_bytes_for_text = isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode")
    if code == sqlite3.SQLITE_CORRUPT or holds_bytes_for_text:
        return Damaged(damage_report(path, str(error)))
    return Unusable(f"SQLite could not use {path} ({_quoted(str(error))}). The file is unchanged.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _refusal(path, error) from error
