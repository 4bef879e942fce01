"""The record gives away any change, in a database or in an export."""

import json
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from events.chain import Record
from events.store.log import Log
from events.store.statements import TEXT_COLUMNS
from tests.forging import exported, rechained
from tracker.fight.system import load
from tracker.systems.megs import tables


def edit(rows, at, luck):
    key = luck.choice([key for key in rows[at] if key != "seq"])
    rows[at][key] += 1 if isinstance(rows[at][key], int) else " "


def swap(rows, at, _):
    rows[at], rows[at + 1] = rows[at + 1], rows[at]


def cut(rows, at, _):
    del rows[at:]


TAMPERINGS = {
    "edit": edit,
    "remove": lambda rows, at, _: rows.pop(at),
    "insert": lambda rows, at, luck: rows.insert(at, dict(luck.choice(rows[:at]))),
    "swap": swap,
    "cut": cut,
}


def rewrite(path, rows):
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(
            "DROP TRIGGER IF EXISTS event_no_delete; DROP TRIGGER IF EXISTS event_only_next; DELETE FROM event"
        )
        db.executemany(f"INSERT INTO event ({','.join(Record._fields)}) VALUES (:{',:'.join(Record._fields)})", rows)


@pytest.mark.parametrize("where", ["database", "export", "players"])
@pytest.mark.parametrize("how", TAMPERINGS)
def test_verify_names_the_first_bad_event(sample, path, shell, how, where):
    receipt, luck = shell("receipt").out.splitlines()[-1], random.Random(f"{how} {where}")
    header, original = exported(shell, *["--players"] * (where == "players"))
    for _ in range(8):
        rows, at = [dict(row) for row in original], luck.randrange(1, len(original) - 1)
        TAMPERINGS[how](rows, at, luck)
        if luck.random() < 0.5 or (where == "database" and how in ("insert", "swap")):
            rows = [row | {"seq": seq} for seq, row in enumerate(rows, 1)]
        rewrite(path, rows) if where == "database" else None
        Path("log.jsonl").write_text(
            "".join(f"{json.dumps(each)}\n" for each in (header | {"events": len(rows)}, *rows))
        )
        arguments = ["log.jsonl"] * (where != "database") + ["--receipt", receipt] * (how == "cut")
        assert f"#{at + 1} " in shell("verify", *arguments, status=1).err


def test_a_rebuilt_chain_is_caught_by_deciding_again_or_else_by_a_receipt(sample, path, shell):
    receipt, (_, rows) = shell("receipt").out.splitlines()[-1], exported(shell)
    note, damage = (next(row for row in rows if row["type"] == type) for type in ("noted", "megs.damaged"))
    note["text"] = "Something else"
    rewrite(path, rechained(rows))
    shell("verify")
    assert "rewritten" in shell("verify", "--receipt", receipt, status=1).err
    damage["body"] = damage["body"].replace('"lost":', '"lost":1')
    rewrite(path, rechained(rows))
    assert f"Event #{damage['seq']} does not follow" in shell("verify", status=1).err


@pytest.mark.parametrize("batch", [1, 7])
def test_a_fight_that_is_resumed_is_checked_once_and_to_its_end(table, path, shell, monkeypatch, batch):
    monkeypatch.setattr("tracker.audit.transfer._BATCH", batch)
    table("fight A megs\nadd Ada body=6\nfight B megs\nadd Bo body=6\n" + "note later\n" * 9 + "resume A\ndamage Ada 2")
    shell("export", "-o", "sound.jsonl")
    assert shell("verify", "sound.jsonl").out == shell("verify").out
    _, rows = exported(shell)
    damage = next(row for row in rows if row["type"] == "megs.damaged")
    damage["body"] = damage["body"].replace('"lost":', '"lost":1')
    rewrite(path, rechained(rows))
    shell("export", "-o", "forged.jsonl")
    assert f"Event #{damage['seq']} does not follow" in shell("verify", "forged.jsonl", status=1).err


def test_a_what_if_cannot_branch_from_a_later_moment(table, path, shell):
    table("fight A megs\nadd Ada body=6\nwhat-if B\nnote in the branch")
    _, rows = exported(shell)
    for row in rows:
        row["body"] = re.sub(r'("branch":{"fight":[0-9]+,"seq":)[0-9]+', r"\g<1>999", row["body"])
    rewrite(path, rechained(rows))
    assert "branches from a later moment" in shell("verify", status=1).err


def test_an_export_cannot_smuggle_in_control_characters(sample, shell):
    header, rows = exported(shell)
    rows[5]["text"] += "\x1b[2J"
    lines = "".join(f"{json.dumps(each)}\n" for each in (header, *rechained(rows)))
    assert "control character" in shell("import", "-", stdin=lines, campaign="new.db", status=1).err


def test_a_corrected_rule_is_told_from_damage_and_changes_no_past_fight(sample, shell, monkeypatch):
    before, first = shell("state", "--all", "--json").out, sample.seq("Hurler hits Egg")
    monkeypatch.setattr(tables, "raps", lambda *_: 1)
    assert f"Event #{first} does not follow" in shell("verify", status=1).err
    monkeypatch.setattr(load("megs"), "version", load("megs").version + 1)
    assert f"first at event #{first}" in shell("verify").out
    assert shell("state", "--all", "--json").out == before
    assert "under this release's rules" in shell("do", f"amend {sample.seq('spend Ada 3')} insert note x", status=1).err


def test_verify_trusts_no_snapshot(table, shell, monkeypatch):
    table("fight F megs\nadd Ada hp=0\n" + "set Ada hp+=1\nundo\nredo\n" * 100)
    monkeypatch.setattr(Log, "last_snapshot", lambda *_: pytest.fail("a stored snapshot was read"))
    assert "102 commands decided again" in shell("verify").out


def test_a_receipt_still_holds_as_the_log_grows(sample, shell):
    receipt = shell("receipt").out.splitlines()[-1]
    sample("roll\nundo")
    assert "The receipt holds" in shell("verify", "--receipt", receipt.upper()).out
    assert "no receipt" in shell("verify", "--receipt", receipt[:-1], status=1).err


def test_out_in_and_out_again_is_identical(sample, shell):
    first = shell("export").out
    shell("import", "-", stdin=first.replace("\n", "\r\n"), campaign="copy.db")
    assert shell("export", campaign="copy.db").out == first
    sample("note 李 \\u001b")
    assert "Imported 2 events" in shell("import", "-", stdin=shell("export").out, campaign="copy.db").out
    assert "already has" in shell("import", "-", stdin=first, campaign="copy.db").out


def test_an_import_never_mixes_histories_or_takes_a_damaged_export(sample, shell):
    lines = shell("export").out.splitlines(keepends=True)
    shell("do", "fight Other megs", campaign="other.db")
    assert "different history" in shell("import", "-", stdin="".join(lines), campaign="other.db", status=1).err
    for damaged, because in (
        ([*lines[:9], lines[9][:50], *lines[10:]], "Line 10"),
        (lines[:-1], "its header says"),
        (["{}"], "Line 1"),
    ):
        assert because in shell("import", "-", stdin="".join(damaged), campaign="new.db", status=1).err
    assert (
        "players' export"
        in shell("import", "-", stdin=shell("export", "--players").out, campaign="new.db", status=1).err
    )
    assert not Path("new.db").exists()


def test_a_row_that_is_no_longer_text_is_named(sample, path, shell):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("DROP TRIGGER event_no_update; UPDATE event SET text = x'ff00' WHERE seq = 30")
    assert "Event #30 " in shell("verify", status=1).err
    assert "damaged" in shell("log", status=1).err


@pytest.mark.parametrize("column", sorted(TEXT_COLUMNS))
@pytest.mark.parametrize("end", [min, max])
def test_text_that_cannot_be_decoded_is_named_in_any_column_at_either_end(sample, path, shell, end, column):
    seq = end(1, sample.log.tip().seq)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"DROP TRIGGER event_no_update; UPDATE event SET {column} = x'ff' || '' WHERE seq = {seq}")
    assert f"Event #{seq} " in shell("verify", status=1).err


def test_an_amendment_cannot_void_more_than_it_says(sample, path, shell):
    sample(f"amend {sample.tip.seq} yes drop")
    _, rows = exported(shell)
    rewound = next(row for row in reversed(rows) if row["type"] == "rewound")
    rewound["body"] = json.dumps(json.loads(rewound["body"]) | {"to": sample.seq("Ada rolls 3+4") - 2})
    rewrite(path, rechained(rows))
    assert f"Event #{rewound['seq']} does not follow" in shell("verify", status=1).err


@pytest.mark.parametrize("subcommand", ["verify", "import"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "ascii"])
def test_an_export_that_powershell_has_encoded_again_is_named_as_such(sample, shell, subcommand, encoding):
    as_the_console_read_it = shell("export").out.encode().decode("cp437").replace("\n", "\r\n")
    saved = as_the_console_read_it.encode(encoding, "replace")
    said = shell(subcommand, "-", stdin=saved, campaign="new.db", status=1).err
    assert "PowerShell" in said and "-o FILE" in said
