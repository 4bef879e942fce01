"""Recognises a campaign file and brings its schema up to date."""

import sqlite3
from itertools import count
from pathlib import Path

from events.new_file import new_file
from events.refusal import Refusal
from events.store.faults import Damaged, Unusable, damage_report

APPLICATION_ID = 0x52424F4B  # "RBOK"
REVISIONS = ("0001", "0002")
"""Oldest first. They are listed here so that a campaign opens without importing Alembic."""

_PACKAGED = Path(__file__).parent / "migrations"
MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "migrations"


def contents(db: sqlite3.Connection) -> set[str]:
    # Fetched whole: a cursor that fails half way would keep its lock for as long as the error is around.
    return {name for (name,) in db.execute("SELECT name FROM sqlite_master").fetchall()}


def revision(db: sqlite3.Connection, path: Path) -> str | None:
    """The file's revision, or None if the file is blank."""
    if not contents(db):
        return None
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Refusal(f"{path} is a database, but not a Roundbook campaign. Name another file with -c.")
    return str(db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])


def check_readable(db: sqlite3.Connection, path: Path) -> str | None:
    """Gives the file's revision. Every revision so far can be read as it is."""
    current = revision(db, path)
    # SQLite notices a lost page, but fills a page that is partly lost with zeros.
    if path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
        raise Damaged(damage_report(path, "its last page is incomplete"))
    if current not in (None, *REVISIONS):
        raise Unusable(f"{path} is from a newer Roundbook (format {current!a}). Upgrade Roundbook to open it.")
    return current


def backup_name(path: Path, why: str) -> Path:
    names = (path.with_name(f"{path.name}.{why}.{number}.bak") for number in count(1))
    return next(name for name in names if not name.exists())


def has_a_journal(path: Path) -> bool:
    """A crash leaves one. SQLite would roll it back into whatever database next has that name."""
    return any(path.with_name(f"{path.name}-{kind}").exists() for kind in ("journal", "wal"))


def back_up(db: sqlite3.Connection, target: Path) -> None:
    """Write a consistent copy, even while another terminal plays."""
    if has_a_journal(target) and not target.exists():
        raise Refusal(
            f"An earlier {target} has left its journal in that folder, which would spoil a copy. Use another name."
        )
    with new_file(target) as partial:
        db.execute("VACUUM INTO ?", [str(partial.resolve())])


def upgrade(db: sqlite3.Connection, path: Path, current: str | None) -> None:
    """Run the migrations in one transaction, after a backup of anything worth keeping."""
    from alembic import command
    from alembic.config import Config
    from sqlalchemy import StaticPool, create_engine, event, exc

    if current is not None:
        # Fail on a locked or read-only file first, so that each try does not leave another backup.
        db.execute("BEGIN IMMEDIATE")
        try:
            db.execute("DELETE FROM alembic_version")
        finally:
            db.rollback()
        back_up(db, backup_name(path, f"format-{current}"))
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    engine = create_engine("sqlite://", creator=lambda: db, poolclass=StaticPool)
    # The driver would commit before DDL, and leave a failed migration half done.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    try:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except exc.DBAPIError as error:
        raise Unusable(f"{path} could not be brought up to date, and is unchanged: {error.orig}.") from error
