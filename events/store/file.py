"""A campaign's file: opened safely, written in whole transactions, and mended where that loses nothing."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, Self

from events.refusal import Refusal
from events.store import disposables, schema
from events.store.faults import BadPage, Damaged, Locked, Mended, Unusable, damage_report, explained
from events.store.filter import has_words

Mode = Literal["read", "change", "write", "salvage"]
"""Only "write" creates a campaign that is not there."""
Progress = Callable[[int, int], None]
"""Is told how much is done, and of how much. It may raise, to give the work up."""

DURABLE = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON"
"""A commit is the removal of the journal, which only EXTRA waits for. A Mac's plain sync stops at the drive's cache."""
_PATIENCE = 15
"""Seconds to wait for a lock."""


def unwatched(done: int, total: int) -> None:
    """The progress of work that nobody is waiting for."""


class CampaignFile:
    def __init__(
        self, path: Path, mode: Mode = "read", progress: Progress = unwatched, patience: float = _PATIENCE
    ) -> None:
        self.path, self.mode, self.progress = path, mode, progress
        if mode == "write":
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.exists():
            raise Refusal(f"There is no campaign at {path}. Run `roundbook` to start one, or name one with -c.")
        # A reader also opens for writing where it may: it could have a journal to roll back, or an index to mend.
        uri = f"{path.resolve().as_uri()}?mode={'rwc' if mode == 'write' else 'rw'}"
        with explained(path):
            self._db = sqlite3.connect(uri, timeout=patience, isolation_level=None, uri=True)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise
        self._inode = path.stat().st_ino
        self._may_rebuild = mode != "salvage"
        if mode != "salvage":
            with suppress(Unusable):  # A file that cannot be written can still be read, if slowly.
                self._put_back()

    def _prepare(self) -> None:
        db = self._db
        db.create_function("casefold", 1, str.casefold, deterministic=True)
        db.create_function("has_words", 2, has_words, deterministic=True)
        if self.mode == "salvage":
            db.executescript("PRAGMA writable_schema = ON; PRAGMA query_only = ON")  # Reads a file that is cut off.
        else:
            db.executescript(DURABLE)
            schema.bring_up_to_date(db, self.path, create=self.mode == "write")
        self.absent = disposables.missing(db)
        """The disposables that someone has dropped."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def again(self, mode: Mode, progress: Progress, patience: float) -> Self:
        """The same file, on a connection for another thread."""
        self.check_in_place()
        return type(self)(self.path, mode, progress, patience)

    @property
    def is_in_place(self) -> bool:
        try:
            return self.path.stat().st_ino == self._inode
        except OSError:
            return False

    def check_in_place(self) -> None:
        if not self.is_in_place:
            raise Unusable(f"{self.path} was deleted or replaced while open. Move it back, or start Roundbook again.")

    def set_patience(self, seconds: float) -> None:
        self.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def execute(self, sql: str, **values: object) -> list[Any]:
        try:
            with explained(self.path):
                return self._db.execute(sql, values).fetchall()
        except Damaged as damage:
            if self.is_writing or not self._mend(damage):
                raise
        return self.execute(sql, **values)

    def execute_many(self, sql: str, rows: Iterable[dict[str, Any]]) -> None:
        with explained(self.path):
            self._db.executemany(sql, rows)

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
        self._put_back()
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.progress(1, 1)  # The last chance to give up.
            self.check_in_place()
            with explained(self.path):
                self._db.commit()
        except BaseException as error:
            self._db.rollback()
            if isinstance(error, Damaged) and self._mend(error):
                raise Mended(f"An index of {self.path} was damaged, and has been rebuilt. Try again.") from error
            raise

    def _put_back(self) -> None:
        if self.absent:
            with explained(self.path), self._db:  # All or none, so that a damaged file stays untouched.
                self._db.execute("BEGIN IMMEDIATE")
                disposables.create(self._db)
            self.absent = set()

    def check_pages(self) -> None:
        """Have SQLite compare each index with the log, and rebuild them if any differs."""
        (verdict,), *_ = self.execute("PRAGMA integrity_check(1)")
        damage = BadPage(damage_report(self.path, verdict.rpartition("\n")[2]))
        if verdict != "ok" and not self._mend(damage):
            raise damage

    def _mend(self, damage: Damaged) -> bool:
        """Says whether what failed is worth trying again. A rebuild reads the whole file, so it is tried once."""
        mended, was_absent = False, self.absent
        with explained(self.path):
            if isinstance(damage, BadPage) and self._may_rebuild:
                mended, self._may_rebuild = disposables.rebuild(self._db), False
            self.absent = disposables.missing(self._db)
        return mended or self.absent > was_absent

    def back_up(self, target: Path) -> None:
        try:
            with explained(self.path):
                schema.back_up(self._db, target)
        except Unusable as fault:
            if isinstance(fault, Damaged | Locked):
                raise
            raise Unusable(f"{target} cannot be written: its disk is full or failing.") from fault
