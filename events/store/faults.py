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


class BadPage(Damaged):
    """The damage is to a page, which may be only an index's."""


class Mended(Unusable):
    """A transaction met damage that has since been put right, so it can be run again."""


_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again in a moment",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space and try again",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is. Allow writing, or work on a copy",
    sqlite3.SQLITE_IOERR: "cannot be written or read: the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the path and its permissions",
    sqlite3.SQLITE_NOTADB: "is not a Roundbook campaign, or its start is damaged. Name another file with -c",
}


def damage_report(path: Path, how: str) -> str:
    return (
        f"{path} is damaged or cut off ({ascii(how[:80])[1:-1]}). "
        "It was left untouched. `verify` says where, and `export --salvage -o FILE` saves what is readable."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    # The driver cannot decode a message that quotes a damaged schema.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _CAUSES:
            raise (Locked if code == sqlite3.SQLITE_BUSY else Unusable)(f"{path} {_CAUSES[code]}.") from error
        raise (BadPage if code == sqlite3.SQLITE_CORRUPT else Damaged)(damage_report(path, str(error))) from error
