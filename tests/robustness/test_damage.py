"""A damaged file is named and left alone. A damaged index or snapshot is rebuilt."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from events.store.faults import Locked
from events.store.log import Log
from tests.table import Table
from tracker.audit.verify import verify

PAGE = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory, demo_file):
    path = shutil.copy(demo_file, tmp_path_factory.mktemp("sound"))
    with Log(Path(path), "write") as log:
        Table(log)("set Ada hp+=1\nundo\nredo\n" * 80)
    return Path(path)


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def overwrite(path, at, junk):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(junk)


@pytest.fixture(params=["usual", "defensive"])
def any_sqlite(request, monkeypatch):
    """Apple's SQLite is in defensive mode, which ignores `writable_schema`."""
    real = sqlite3.connect

    def defensive(*arguments, **options):
        db = real(*arguments, **options)
        db.set_authorizer(
            lambda _, name, *__: sqlite3.SQLITE_IGNORE if name == "writable_schema" else sqlite3.SQLITE_OK
        )
        return db

    if request.param == "defensive":
        monkeypatch.setattr(sqlite3, "connect", defensive)


@pytest.mark.parametrize("name", ["event_by_fight", "event_jumps", "snapshot", "sqlite_autoindex_snapshot_1"])
def test_verify_rebuilds_a_damaged_index_after_a_copy(path, sound, shell, name, any_sqlite):
    shutil.copy(sound, path)
    ((root,),) = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    overwrite(path, (root - 1) * PAGE, b"\xff" * PAGE)
    before = path.read_bytes()
    for arguments in (["state"], ["do", "roll"]):
        assert "`verify` repairs it" in shell(*arguments, status=1).err and path.read_bytes() == before
    assert "has been rebuilt" in shell("verify").out and query(path, "PRAGMA integrity_check") == [("ok",)]
    assert Path(f"{path}.damaged.1.bak").read_bytes()[100:] == before[100:]
    everything = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert query(path, everything) == query(sound, everything)
    for arguments in (["export"], ["state", "--json"], ["verify"]):
        assert shell(*arguments) == shell(*arguments, campaign=sound)


@pytest.mark.parametrize("cut", [100, 10 * PAGE])
def test_what_is_readable_of_a_cut_off_file_is_salvaged(path, sound, shell, cut, any_sqlite):
    path.write_bytes(before := sound.read_bytes()[:-cut])
    shell("export", "--salvage", "-o", "saved.jsonl")
    shell("import", "saved.jsonl", campaign="new.db")
    first_fight = ("state", "--fight", "The falling")
    assert shell(*first_fight, campaign="new.db") == shell(*first_fight, campaign=sound) and path.read_bytes() == before


def test_an_unknown_error_of_sqlites_is_not_called_damage(sample, shell, monkeypatch):
    real = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda _, **options: real("file://server/share/a.db", **options))
    said = shell("state", status=1).err
    assert "invalid uri authority" in said and "damaged" not in said.replace(str(sample.log.path), "")


def test_verify_does_not_trust_an_index_that_hides_events(path, sound, shell):
    shutil.copy(sound, path)
    expected = shell("verify").out, shell("state", "--json")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            "DROP INDEX event_by_fight; CREATE INDEX event_by_fight ON event (fight) WHERE seq < 600;"
            "PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = replace(sql, ' WHERE seq < 600', '')"
        )
    assert shell("state", "--json") != expected[1]
    assert shell("verify").out.startswith(expected[0]) and shell("state", "--json") == expected[1]


def test_nothing_is_decided_on_an_event_that_is_damaged_but_still_reads(sample, path, shell):
    overwrite(path, path.read_bytes().rindex(b'"left":22'), b'"left":92')
    before, seq = path.read_bytes(), sample.seq("HP now 22")
    assert f"event #{seq} is not as it was written" in shell("do", "roll", status=1).err
    assert path.read_bytes() == before


def test_an_amendment_does_not_store_a_damaged_event_afresh(table, path, shell):
    table("fight F megs\nadd Ada hp=1\nset Ada hp=77\n" + "note more\n" * 200)
    overwrite(path, 0, path.read_bytes().replace(b'"hp":"77"', b'"hp":"99"'))  # Free space may hold a copy too.
    amend = f"amend {table.seq('add Ada')} yes insert note early"
    assert "is not as it was written" in shell("do", amend, status=1).err


def test_no_copy_of_a_damaged_record_passes_for_sound(sample, path, shell):
    overwrite(path, path.read_bytes().index(b"knocked"), b"KNOCKED")
    before = path.read_bytes()
    assert "not as it was written" in shell("export", "-o", "out.jsonl", status=1).err
    assert "keep your older backups" in shell("backup", "copy.db", status=1).err
    assert not Path("out.jsonl").exists() and path.read_bytes() == before


def test_bytes_that_are_no_text_cause_no_mending(sample, path, shell):
    overwrite(path, path.read_bytes().rindex(b"HP now 22"), b"\xff\xfe")
    before = path.read_bytes()
    assert "left untouched" in shell("do", "roll", status=1).err and path.read_bytes() == before


def test_half_an_amendment_is_neither_salvaged_nor_taken_for_whole(table, path, shell):
    table("fight F megs\nadd Ada hp=0\n" + "set Ada hp+=1\n" * 9)
    before = shell("export").out.splitlines()
    table("amend 5 yes insert note early")
    header, *rows = shell("export").out.splitlines()[:-3]
    half = "\n".join([json.dumps(json.loads(header) | {"events": len(rows)}), *rows])
    assert f"#{len(before)} does not follow" in shell("verify", "-", stdin=half, status=1).err
    overwrite(path, path.read_bytes().index(json.loads(rows[-1])["salt"].encode()), b"x")
    assert shell("export", "--salvage").out.splitlines() == before


def test_a_lost_page_is_named_and_all_around_it_is_salvaged(path, sound, shell):
    rows = shell("export", campaign=sound).out.splitlines()[1:]
    shutil.copy(sound, path)
    page = sound.read_bytes().index(json.loads(rows[200])["hash"].encode()) // PAGE
    on_it = sound.read_bytes()[page * PAGE :][:PAGE]
    lost = [row for row in rows if json.loads(row)["hash"].encode() in on_it]
    overwrite(path, page * PAGE, bytes(PAGE))
    before = path.read_bytes()
    assert f"Event #{json.loads(lost[0])['seq']} cannot be read" in shell("verify", status=1).err
    assert "saved.rest.jsonl" in shell("export", "--salvage", "-o", "saved.jsonl").err
    saved = (
        Path("saved.jsonl").read_text("utf-8").splitlines()[1:]
        + Path("saved.rest.jsonl").read_text("utf-8").splitlines()
    )
    assert saved == [row for row in rows if row not in lost] and path.read_bytes() == before
    assert "Imported" in shell("import", "saved.jsonl", campaign="new.db").out


@pytest.mark.parametrize("cut", [1, 100, PAGE, 10 * PAGE])
def test_a_file_that_is_cut_off_by_any_amount_is_refused(path, sound, shell, cut):
    path.write_bytes(before := sound.read_bytes()[:-cut])
    assert "cut off" in shell("do", "note more", status=1).err and path.read_bytes() == before


@pytest.mark.soak
def test_random_damage_is_named_or_harmless(path, sound, shell, times):
    """Never a traceback, and `verify` passes only if every event is as it was."""
    whole, luck, verdicts = shell("export", campaign=sound).out, random.Random(1), set()
    for attempt in range(times(25, 1000)):
        shutil.copy(sound, path)
        junk = luck.choice([luck.randbytes(1), b"7", luck.randbytes(40), bytes(512)])
        overwrite(path, luck.randrange(luck.choice([PAGE, *[sound.stat().st_size] * 9]) - len(junk)), junk)
        for arguments in (
            "state --all",
            "log",
            "fights",
            "report",
            "stats",
            "explain 342",
            "export --salvage",
            "do undo",
        ):
            shell(*arguments.split(), status=None, campaign=shutil.copy(path, "copy.db"))
        verdicts.add(status := shell("verify", status=None).status)
        assert status == 1 or shell("export").out == whole, attempt
    assert verdicts == {0, 1}


def test_a_lock_only_puts_off_the_mending(path, sound):
    shutil.copy(sound, path)
    ((root,),) = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'event_jumps'")
    overwrite(path, (root - 1) * PAGE, b"\xff" * PAGE)
    with Log(path, busy_timeout=0) as log:
        with closing(sqlite3.connect(path, isolation_level=None)) as other, pytest.raises(Locked):
            other.execute("BEGIN IMMEDIATE")
            verify(log)
        assert verify(log).repaired and Table(log)["round"] == 1
        assert query(path, "SELECT count(*) FROM snapshot") == [(0,)]  # Others can use the file again.


def test_snapshots_may_be_dropped_during_play(sample, path):
    query(path, "DROP TABLE snapshot")
    assert "undoes" in sample("undo") and query(path, "SELECT count(*) FROM snapshot")


def test_a_missing_index_is_put_back_by_a_write_and_not_by_a_read(sample, path, shell):
    query(path, "DROP INDEX event_by_fight")
    before = path.read_bytes()
    shell("state")
    assert path.read_bytes() == before
    shell("do", "note x")
    assert query(path, "SELECT tbl_name FROM sqlite_master WHERE name = 'event_by_fight'") == [("event",)]


def test_nothing_is_put_back_into_a_damaged_file(path, sound, shell):
    shutil.copy(sound, path)
    query(path, "DROP TABLE snapshot")
    query(path, "DROP INDEX event_by_fight")
    overwrite(path, path.read_bytes().index(b"knocked") // PAGE * PAGE, bytes(PAGE))
    before = path.read_bytes()
    assert "cannot be read" in shell("verify", status=1).err and path.read_bytes() == before
