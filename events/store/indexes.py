"""The indexes and the table of snapshots, which can all be made again from the log."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from events.new_file import new_file
from events.store import schema
from events.store.statements import BY_FIGHT, EVENTS, JUMPS, SNAPSHOTS


def create_missing(db: sqlite3.Connection) -> None:
    if schema.contents(db) >= {SNAPSHOTS, BY_FIGHT, JUMPS}:
        return
    from events.store.tables import disposable_parts

    for statement in disposable_parts():
        db.execute(statement)


def rebuild(db: sqlite3.Connection, backup: Path) -> None:
    """Copy the log into a new database, and that back over this one. The file as it was goes to `backup`.

    DROP INDEX and REINDEX would have to read the damaged pages, and Apple's SQLite forbids editing the schema.
    """
    with _locked(db), closing(sqlite3.connect("")) as rebuilt:  # SQLite keeps a nameless database in a temporary file.
        _copy_log(db, rebuilt)
        with new_file(backup) as partial, closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
        rebuilt.backup(db)


@contextmanager
def _locked(db: sqlite3.Connection) -> Iterator[None]:
    """Keeps other terminals out without a transaction, inside which `backup` cannot write."""
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    try:
        db.executescript("BEGIN EXCLUSIVE; COMMIT")
        yield
    finally:
        db.execute("PRAGMA locking_mode = NORMAL")
        schema.contents(db)  # The lock goes at the next read.


def _copy_log(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    target.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    for (definition,) in source.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY type != 'table'"):
        target.execute(definition)
    for table in (EVENTS, "alembic_version"):
        rows = source.execute(f"SELECT * FROM {table}")
        target.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)
    target.commit()
