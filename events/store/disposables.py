"""The indexes and the table of snapshots, which can all be made again from the log."""

import sqlite3
from contextlib import suppress

from sqlalchemy.schema import CreateIndex, CreateTable

from events.store import schema
from events.store.statements import EVENTS, SNAPSHOTS, sql


def missing(db: sqlite3.Connection) -> set[str]:
    return {SNAPSHOTS.name, *(str(index.name) for index in EVENTS.indexes)} - schema.contents(db)


def create(db: sqlite3.Connection) -> None:
    db.execute(sql(CreateTable(SNAPSHOTS, if_not_exists=True)))
    for index in EVENTS.indexes:
        db.execute(sql(CreateIndex(index, if_not_exists=True)))


def rebuild(db: sqlite3.Connection) -> bool:
    """Replace them all in one transaction. Where the log's own pages are damaged too, it changes nothing."""
    try:
        db.execute("BEGIN IMMEDIATE")
        _forget(db)
        if db.execute("PRAGMA integrity_check(event)").fetchall() != [("ok",)]:
            return False
        create(db)
        db.commit()
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL):
            raise  # It may work later.
        return False
    finally:
        db.rollback()
    with suppress(sqlite3.Error):
        db.execute("VACUUM")  # Only takes back the forgotten pages.
    return True


def _forget(db: sqlite3.Connection) -> None:
    """DROP would have to read the pages that are damaged."""
    (version,) = db.execute("PRAGMA schema_version").fetchone()
    db.execute("PRAGMA writable_schema = ON")
    try:
        db.execute("DELETE FROM sqlite_master WHERE tbl_name = 'snapshot' OR (tbl_name = 'event' AND type = 'index')")
        db.execute(f"PRAGMA schema_version = {version + 1}")
    finally:
        db.execute("PRAGMA writable_schema = RESET")
