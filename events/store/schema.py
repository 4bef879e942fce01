"""Recognises a campaign file and brings its schema up to date."""

import sqlite3
from pathlib import Path

from events.refusal import Refusal

APPLICATION_ID = 0x52424F4B  # "RBOK"
HEAD = "0001"
"""The newest revision, stated here so that a current campaign opens without importing Alembic."""

_PACKAGED = Path(__file__).parent / "migrations"
MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "migrations"


def contents(db: sqlite3.Connection) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM sqlite_master")}


def revision(db: sqlite3.Connection, path: Path) -> str | None:
    """The file's revision, or None if the file is blank."""
    if not contents(db):
        return None
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Refusal(f"{path} is a database, but not a Roundbook campaign. Name another file with -c.")
    return str(db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])


def back_up(db: sqlite3.Connection, target: Path) -> None:
    """Write a consistent copy, even while another terminal plays."""
    try:
        target.touch(exist_ok=False)
    except FileExistsError:
        raise Refusal(f"{target} already exists. Name a new file for the backup.") from None
    try:
        db.execute("VACUUM INTO ?", [str(target.resolve())])
    except sqlite3.Error:
        target.unlink()
        raise


def upgrade(db: sqlite3.Connection, path: Path, current: str | None) -> None:
    """Run the migrations in one transaction, after a backup of anything worth keeping."""
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory
    from sqlalchemy import StaticPool, create_engine, event, exc

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    if current is not None:
        if current not in {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}:
            raise Refusal(f"{path} is from a newer Roundbook (format {current}). Upgrade Roundbook to open it.")
        taken = len(list(path.parent.glob("*.bak")))
        back_up(db, path.with_name(f"{path.name}.format-{current}.{taken + 1}.bak"))
    engine = create_engine("sqlite://", creator=lambda: db, poolclass=StaticPool)
    # The driver would commit before DDL, and leave a failed migration half done.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    try:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except exc.DBAPIError as error:
        raise Refusal(f"{path} could not be brought up to date, and is unchanged: {error.orig}.") from error
