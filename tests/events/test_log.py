import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from freezegun import freeze_time
from sqlalchemy import create_engine
from sqlmodel import Session, SQLModel, select

from events import codec
from events.history import Jump
from events.refusal import Refusal
from events.store import schema
from events.store.filter import Filter
from events.store.log import Log
from events.store.statements import IS_JUMP
from events.store.tables import EventRow

FIXTURES = Path(__file__).parents[1] / "fixtures"


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_each_fact_is_an_event_with_its_time_and_its_command(table, path):
    table("fight F megs\nadd Ada dex=5 str=5 hp=2\nadd Brute dex=5 body=5\nattack Ada Brute now\nspend Ada 1 av")
    with freeze_time("2026-03-14 19:30:05"):
        command, roll, *_ = table.run("roll Ada 4+4 2+3")
    with Session(create_engine(f"sqlite:///{path}")) as session:
        rows = session.exec(select(EventRow).where(EventRow.command == command.seq)).all()
    assert [row.type for row in rows] == ["command", "rolled", "megs.bidding-closed", "megs.resolved", "megs.damaged"]
    assert rows[0].at == "2026-03-14T19:30:05.000Z" and json.loads(rows[0].body)["line"] == "roll Ada 4+4 2+3"
    assert (roll.event.faces, roll.event.source) == ((4, 4, 2, 3), "table")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE event SET body = '{}'",
        "DELETE FROM event",
        "REPLACE INTO event SELECT * FROM event WHERE seq = 1",
        "REPLACE INTO event SELECT * FROM event ORDER BY seq DESC LIMIT 1",
        "INSERT INTO event SELECT seq + 1000, fight, type, body, at, "
        "round, command, text, names, public, salt, hash FROM event",
    ],
)
def test_the_database_itself_refuses_changes(sample, path, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(path, statement)


def test_the_migrations_make_the_tables_that_the_models_describe(table, path):
    table("fight F megs")
    with create_engine(f"sqlite:///{path}").connect() as connection:
        context = MigrationContext.configure(connection)
        assert (compare_metadata(context, SQLModel.metadata), context.get_current_revision()) == (
            [],
            schema.REVISIONS[-1],
        )


@pytest.mark.parametrize("arguments", [("state",), ("do", "fight G megs")])
@pytest.mark.parametrize(
    ("spoil", "because"),
    [
        (lambda path: path.write_text("Dear diary, " * 100), "not a Roundbook campaign"),
        (lambda path: path.unlink() or sql(path, "CREATE TABLE event (seq)"), "not a Roundbook campaign"),
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer Roundbook"),
        (lambda path: path.write_bytes(path.read_bytes()[:60_000]), "damaged or cut off"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_untouched(path, demo_file, shell, spoil, because, arguments):
    shutil.copy(demo_file, path)
    spoil(path)
    before = path.read_bytes()
    assert because in shell(*arguments, status=1).err
    assert path.read_bytes() == before and [each.name for each in path.parent.iterdir()] == [path.name]


def test_a_path_may_hold_anything(shell, tmp_path):
    odd = tmp_path / "100% new #1" / ("李 a%20b.db" if os.name == "nt" else "李 a%20b?.db")
    shell("do", "fight F megs", campaign=odd)
    assert "whole" in shell("verify", campaign=odd).out and odd.exists()


def test_a_network_share_is_not_taken_for_a_host(sample, path, shell, monkeypatch):
    """A path that starts with two separators is how Windows names a share."""
    share = Path(rf"\\.\{path}" if os.name == "nt" else f"/{path}")
    monkeypatch.setattr(Path, "resolve", lambda _: share)
    real, opened = sqlite3.connect, []
    monkeypatch.setattr(sqlite3, "connect", lambda to, **options: opened.append(to) or real(to, **options))
    assert "whole" in shell("verify").out
    assert [(urlsplit(uri).netloc, unquote(urlsplit(uri).path)) for uri in opened] == [("", str(share))]


def test_a_migration_that_fails_half_way_changes_nothing(sample, path, tmp_path, monkeypatch):
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "next")
    (folder / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', '{schema.REVISIONS[-1]}'\n"
        "def upgrade():\n    op.execute('CREATE TABLE extra (x)'); op.execute('DROP TABLE no_such')"
    )
    monkeypatch.setattr(schema, "MIGRATIONS", folder)
    monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "next"))
    before = path.read_bytes()
    sample.refuses("note x", "unchanged")
    assert path.read_bytes() == before


def test_a_search_neither_commits_nor_rolls_back_an_open_transaction(sample):
    before = sample.tip
    with pytest.raises(Refusal, match="given up"), sample.writer.transaction():
        for count in (1, 2):
            sample.carry_out("note zzz")
            assert len(list(sample.log.records(Filter(words="note: zzz")))) == count and sample.log.is_writing
        raise Refusal("given up")
    assert sample.log.tip() == before


def test_a_backup_is_whole_during_play_and_overwrites_nothing(sample, shell):
    with sample.writer.transaction():
        sample.carry_out("roll")
        shell("backup", "copy.db")
    assert f"{sample.writer.written[0].seq - 1} events" in shell("verify", campaign="copy.db").out
    assert "already exists" in shell("backup", "copy.db", status=1).err


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM snapshot",
        "DROP TABLE snapshot; DROP INDEX event_by_fight; DROP INDEX event_jumps",
        "UPDATE snapshot SET state = substr(state, 2)",
        "UPDATE snapshot SET state = 7, checksum = 'x'",
        "UPDATE snapshot SET state = (SELECT state FROM snapshot), checksum = (SELECT checksum FROM snapshot)",
    ],
)
def test_snapshots_and_indexes_are_disposable(table, path, shell, damage):
    table("fight F megs\nadd Ada hp=0\n" + "set Ada hp+=1\n" * 200)
    sql(path, damage)
    assert json.loads(shell("state", "--json").out)["combatants"]["Ada"]["hp"] == 200
    shell("do", "set Ada hp+=1")
    with Log(path) as log:
        assert log.last_snapshot(1, 300, 500)
    assert json.loads(shell("state", "--json", "--at", 270).out)["combatants"]["Ada"]["hp"] == 133


def test_the_index_of_jumps_covers_every_kind():
    assert f"type IN {tuple(tag for tag, kind in codec.TYPES.items() if issubclass(kind, Jump))}" == IS_JUMP
