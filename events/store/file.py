"""A campaign's file: opened safely, and written in whole transactions."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import quote

from events.refusal import Refusal
from events.store import indexes, schema
from events.store.faults import Damaged, Locked, Unusable, explained

Mode = Literal["read", "change", "write", "salvage"]
"""Only "write" creates a campaign that is not there."""
Progress = Callable[[int, int], None]
"""Is told how much is done, and of how much. It may raise, to give the work up."""

DURABLE = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON"
"""A commit is the removal of the journal, which only EXTRA waits for. A Mac's plain sync stops at the drive's cache."""
_BUSY_TIMEOUT = 15
"""Seconds to wait for a lock."""


def no_progress(done: int, total: int) -> None:
    """The progress of work that nobody is waiting for."""


def _uri(path: Path, *, create: bool) -> str:
    """The whole path is escaped, since SQLite refuses a network share's server in the place of a URI's host."""
    # A reader also opens for writing where it may: SQLite could have the journal of a crash to roll back.
    return f"file:{quote(os.fsencode(path.resolve()), safe='')}?mode={'rwc' if create else 'rw'}"


def check_exists(path: Path) -> None:
    if not path.exists():
        raise Refusal(f"There is no campaign at {path}. Run `roundbook` to start one, or name one with -c.")


class CampaignFile:
    def __init__(
        self, path: Path, mode: Mode = "read", progress: Progress = no_progress, busy_timeout: float = _BUSY_TIMEOUT
    ) -> None:
        self.path, self.mode, self.progress = path, mode, progress
        self.older_format: str | None = None
        """The revision that the open transaction found, until the file has been upgraded from it."""
        if mode == "write":
            path.parent.mkdir(parents=True, exist_ok=True)
        else:
            check_exists(path)
        with explained(path):
            uri = _uri(path, create=mode == "write")
            self._db = sqlite3.connect(uri, timeout=busy_timeout, isolation_level=None, uri=True)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise
        self._inode = path.stat().st_ino

    def _prepare(self) -> None:
        db = self._db
        if self.mode == "salvage":
            db.execute("PRAGMA writable_schema = ON")  # Where SQLite allows it, this reads past a damaged schema.
            return
        db.executescript(DURABLE)
        if schema.check_readable(db, self.path) is not None:
            return
        if self.mode != "write":
            raise Refusal(f"{self.path} is empty: no campaign has been started in it.")
        schema.upgrade(db, self.path, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def reopen(self, mode: Mode, progress: Progress, busy_timeout: float) -> Self:
        """The same file, on a connection for another thread."""
        self.check_in_place()
        return type(self)(self.path, mode, progress, busy_timeout)

    @property
    def is_in_place(self) -> bool:
        try:
            return self.path.stat().st_ino == self._inode
        except OSError:
            return False

    def check_in_place(self) -> None:
        if not self.is_in_place:
            raise Unusable(f"{self.path} was deleted or replaced while open. Move it back, or start Roundbook again.")

    def set_busy_timeout(self, seconds: float) -> None:
        self.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def forget_cached_pages(self) -> None:
        """SQLite trusts its cache while the file's count of commits is the same, as it can be in a copy put over it."""
        self.execute("PRAGMA shrink_memory")

    def execute(self, sql: str, **values: object) -> list[Any]:
        with explained(self.path):
            return self._db.execute(sql, values).fetchall()

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with explained(self.path):
            self._db.executemany(sql, rows)

    def has_table(self, name: str) -> bool:
        with explained(self.path):
            return name in schema.contents(self._db)

    @property
    def can_write(self) -> bool:
        return self.mode in ("change", "write")

    @property
    def is_writing(self) -> bool:
        return self._db.in_transaction

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction: all that is appended inside is stored, or none of it."""
        if not self.can_write:
            raise Unusable(f"{self.path} is open only for reading.")
        self.check_in_place()
        self.forget_cached_pages()
        self.execute("BEGIN IMMEDIATE")
        try:
            with explained(self.path):
                self._note_format()
            yield
            self.progress(1, 1)  # The last chance to give up.
            self.check_in_place()
            with explained(self.path):
                self._db.commit()
        except BaseException:
            self._db.rollback()
            raise

    def _note_format(self) -> None:
        current = schema.check_readable(self._db, self.path)
        if current is None:
            raise Unusable(f"{self.path} was emptied while open. Restore a backup, and start Roundbook again.")
        self.older_format = None if current == schema.REVISIONS[-1] else current
        if not self.older_format:
            indexes.create_missing(self._db)

    def _upgrade(self) -> None:
        """A backup cannot be made inside a transaction. So this ends the open one, and begins another."""
        with explained(self.path):
            self._db.rollback()
            schema.upgrade(self._db, self.path, self.older_format)
            self._db.execute("BEGIN IMMEDIATE")
            self._note_format()

    def is_sound(self) -> bool:
        """SQLite finds no fault with the file."""
        try:
            return self.execute("PRAGMA integrity_check(1)") == [("ok",)]
        except Damaged:
            return False

    def repair_indexes(self) -> Path:
        """Rebuild all but the log. Gives the copy that was made first."""
        backup = schema.backup_name(self.path, "damaged")
        with explained(self.path):
            indexes.rebuild(self._db, backup)
        return backup

    def back_up(self, target: Path) -> None:
        try:
            with explained(self.path):
                schema.back_up(self._db, target)
        except Unusable as fault:
            if isinstance(fault, Damaged | Locked):
                raise
            raise Unusable(f"{target} cannot be written: its disk is full or failing.") from fault
