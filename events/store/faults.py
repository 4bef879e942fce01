"""SQLite's errors, in words that tell a GM what to do."""

import sqlite3
from pathlib import Path

from events.refusal import Corrupt, Refusal

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again in a moment",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space and try again",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is. Allow writing, or work on a copy",
    sqlite3.SQLITE_IOERR: "cannot be written or read: the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the path and its permissions",
    sqlite3.SQLITE_NOTADB: "is not a Roundbook campaign. Name another file with -c",
}


def explained(error: sqlite3.Error, path: Path) -> Refusal:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _CAUSES:
        return Refusal(f"{path} {_CAUSES[code]}.")
    return Corrupt(
        f"{path} is damaged or cut off ({error}). It was left untouched; `export --salvage` saves what is readable."
    )
