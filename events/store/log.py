"""The append-only log in a campaign file."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, cast

from events import chain, codec
from events.base import Event, tag_of
from events.chain import Draft, Record, Tip
from events.history import Jump
from events.refusal import Refusal
from events.store import schema, statements
from events.store.faults import explained
from events.store.statements import Filter

Mode = Literal["read", "change", "write", "salvage"]
"""Only "write" creates a campaign that is not there."""
_PATIENCE = 15
"""Seconds to wait for a lock."""
END = 2**62
"""Later than any event."""

# A reader holds the writer up for as long as one statement runs, so both of these bound a statement.
_PAGE = 500
_WINDOW = 20_000


class Snapshot(NamedTuple):
    seq: int
    hash: str
    checksum: int
    state: bytes


class Log:
    def __init__(self, path: Path, mode: Mode = "read") -> None:
        self.path = path
        if mode == "write":
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.exists():
            raise Refusal(f"There is no campaign at {path}. Run `roundbook` to start one, or name one with -c.")
        # A reader also opens for writing where it may: it could have a crashed writer's journal to roll back.
        uri = f"{path.resolve().as_uri()}?mode={'rwc' if mode == 'write' else 'rw'}"
        try:
            self._db = sqlite3.connect(uri, timeout=_PATIENCE, isolation_level=None, uri=True)
        except sqlite3.Error as error:
            raise explained(error, path) from error
        try:
            self._prepare(mode)
        except BaseException:
            self._db.close()
            raise
        self._inode = path.stat().st_ino

    def _prepare(self, mode: Mode) -> None:
        self._db.create_function("casefold", 1, str.casefold, deterministic=True)
        self._db.create_function("has_words", 2, statements.has_words, deterministic=True)
        if mode == "salvage":
            self._ask("PRAGMA writable_schema = ON")  # Lets SQLite read a file that is shorter than it claims.
        self._ask("PRAGMA synchronous = FULL")
        try:
            current = schema.revision(self._db, self.path)
            if current is None and mode != "write":
                raise Refusal(f"{self.path} is empty: no campaign has been started in it.")
            if current != schema.HEAD and mode != "salvage":
                schema.upgrade(self._db, self.path, current)
            self._missing = {"snapshot", "event_by_fight", "event_jumps"} - schema.contents(self._db)
        except sqlite3.Error as error:
            raise explained(error, self.path) from error
        if mode in ("read", "salvage"):
            self._ask("PRAGMA query_only = ON")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def set_patience(self, seconds: float) -> None:
        self._ask(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def _ask(self, sql: str, **values: object) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise explained(error, self.path) from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction: all that is appended inside is stored, or none of it."""
        self._check_file()
        self._ask("BEGIN IMMEDIATE")
        try:
            if self._missing:
                for statement in statements.disposables():
                    self._ask(statement)
            yield
            self._check_file()
            self._ask("COMMIT")
            self._missing = set()
        except BaseException:
            self._db.rollback()
            raise

    def _check_file(self) -> None:
        try:
            same = self.path.stat().st_ino == self._inode
        except OSError:
            same = False
        if not same:
            raise Refusal(f"{self.path} was deleted or replaced while open. Put it back, or start Roundbook again.")

    def append(self, tip: Tip, fight: int, drafts: Iterable[Draft], command: int = 0) -> list[Record]:
        """Chain one command's events on after `tip`. The first heads the command, unless `command` is given."""
        at = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        previous, records = tip.hash, []
        for seq, (event, round, text, public, names) in enumerate(drafts, tip.seq + 1):
            shown = (seq, at, fight, round, command or tip.seq + 1, public)
            sealed = (secrets.token_hex(16), tag_of(type(event)), names, text, codec.encode(event))
            previous = chain.link(previous, *shown, chain.seal(*sealed))
            records.append(Record(*shown, *sealed, previous))
        self.insert(records)
        return records

    def insert(self, records: Iterable[Record]) -> None:
        try:
            self._db.executemany(statements.APPEND, map(Record._asdict, records))
        except sqlite3.Error as error:
            raise explained(error, self.path) from error

    def tip(self) -> Tip:
        return Tip(*next(iter(self._ask(statements.TIP)), ()))

    def holds(self, tip: Tip) -> bool:
        """Whether the history that ends at `tip` is the start of this log."""
        return tip == Tip() or (tip.seq <= self.tip().seq and self.record(tip.seq).hash == tip.hash)

    def record(self, seq: int) -> Record:
        for row in self._ask(statements.RECORD, seq=max(0, min(seq, END))):
            return Record._make(row)
        raise Refusal(f"There is no event #{seq}. The log has {self.tip().seq}.")

    def records(
        self, wanted: Filter, first: int = 0, last: int = END, *, backwards: bool = False, page: int = _PAGE
    ) -> Iterator[Record]:
        values = wanted.values()
        sql = statements.search(frozenset(values), backwards=backwards)
        window = END if wanted.fight is not None else _WINDOW
        if last == END:
            last = self.tip().seq
        while first <= last:
            low, high = (max(first, last - window), last) if backwards else (first, min(last, first + window))
            rows = self._ask(sql, first=low, last=high, page=page, **values)
            yield from map(Record._make, rows)
            if backwards:
                last = (rows[-1][0] if len(rows) == page else low) - 1
            else:
                first = (rows[-1][0] if len(rows) == page else high) + 1

    def find(self, wanted: Filter, first: int = 0, last: int = END, *, backwards: bool = False) -> Record | None:
        return next(self.records(wanted, first, last, backwards=backwards, page=1), None)

    def everything(self, page: int = _PAGE) -> Iterator[Record]:
        """Every row in order, assuming nothing about their numbers: for a file that may be damaged."""
        self._db.text_factory = partial(bytes.decode, errors="replace")  # Its hash will then name the row.
        sql, first = statements.search(frozenset(), backwards=False), -END
        while rows := self._ask(sql, first=first, last=END, page=page):
            yield from map(Record._make, rows)
            first = rows[-1][0] + 1

    def events(self, fight: int, first: int, last: int, page: int = _PAGE) -> Iterator[tuple[int, list[Event]]]:
        """A fight's events alone, for folding. Each page comes with the number of its last."""
        while first <= last and (rows := self._ask(statements.BODIES, fight=fight, first=first, last=last, page=page)):
            seqs, bodies = zip(*rows, strict=True)
            yield seqs[-1], codec.decode_all(bodies)
            first = seqs[-1] + 1 if len(rows) == page else END + 1

    def last_jump(self, fight: int, last: int) -> tuple[int, Jump] | None:
        for seq, body in self._ask(statements.LAST_JUMP, fight=fight, first=0, last=last):
            return seq, cast(Jump, codec.decode(body))
        return None

    def last_snapshot(self, fight: int, first: int, last: int) -> Snapshot | None:
        if "snapshot" in self._missing:
            return None
        rows = self._ask(statements.LAST_SNAPSHOT, fight=fight, first=first, last=last)
        return Snapshot._make(rows[0]) if rows else None

    @property
    def is_writing(self) -> bool:
        return self._db.in_transaction

    def keep_snapshot(self, fight: int, seq: int, checksum: int, state: bytes) -> None:
        self._ask(statements.KEEP_SNAPSHOT, fight=fight, seq=seq, checksum=checksum, state=state)

    def back_up(self, target: Path) -> None:
        self._ask("PRAGMA query_only = OFF")  # SQLite counts writing the copy as a write.
        try:
            schema.back_up(self._db, target)
        except sqlite3.Error as error:
            raise explained(error, self.path) from error
