import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.platforms import ROUNDBOOK

SCRIPT = '# A fight\nFIGHT "Café" megs\n\n  add Gómez hp=3\n'


def test_a_script_is_all_or_nothing_and_names_the_line(shell):
    result = shell("play", "-", stdin=SCRIPT + "spend Gómez 9 initiative", status=1)
    assert result.out == "" and result.err.startswith('Line 5, "spend Gómez 9 initiative": Gómez has 3 Hero Points')
    assert shell("log").out == ""


def test_each_command_of_a_script_is_undone_on_its_own(shell):
    shell("play", "-", stdin=SCRIPT + "add Bo")
    shell("do", "undo")
    assert list(json.loads(shell("state", "--json").out)["combatants"]) == ["Gómez"]


@pytest.mark.parametrize(
    "saved",
    [
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.encode("utf-16"),
        SCRIPT.replace("\n", "\r\n").encode("cp1252"),
        SCRIPT.replace("\n", "\r").encode(),
    ],
)
def test_a_script_as_editors_save_it(shell, saved):
    Path("fight.txt").write_bytes(saved)
    assert shell("play", "fight.txt").out.split() == [
        "#2",
        "Café",
        "starts",
        "(MEGS)",
        "#4",
        "Gómez",
        "joins:",
        "hp",
        "3",
    ]


def test_an_empty_script_does_nothing_and_a_binary_one_is_refused(shell):
    assert shell("play", "-", stdin=b"") == (0, "", "")
    assert "The file is not text" in shell("play", "-", stdin=b"\x81\x8d\xff", status=1).err


def test_do_takes_words_that_the_shell_has_unquoted(shell):
    shell("do", "fight", "Bank job", "heroic")
    shell("do", "add", "Mr. Dread", "pool=d8 d6", "pp=2")
    assert "spends 1 PP" in shell("do", "pp", "Mr. Dread", "-1").out
    for prose in ("Well, that went badly", "1,000 thugs, at=least"):
        assert shell("do", "note", prose).out.endswith(f"GM's note: {prose}\n")


@pytest.mark.parametrize(
    "subcommand",
    [
        "state",
        "log",
        "explain 1",
        "verify",
        "receipt",
        "export",
        "roster list",
        "report",
        "fights",
        "replay",
        "watch",
        "odds",
        "stats",
        "backup b.db",
        "disputes",
    ],
)
def test_reading_never_creates_a_file(shell, tmp_path, subcommand):
    assert "There is no campaign" in shell(*subcommand.split(), status=1, campaign=None).err
    assert list(tmp_path.iterdir()) == []


def test_the_default_campaign_is_in_the_data_folder(shell, tmp_path):
    shell("do", "fight F megs", campaign=None)
    assert (tmp_path / "data" / "campaign.db").exists()


def test_wrong_usage_and_missing_files(sample, shell):
    assert "verify" in shell("verfy", status=2).err
    assert "No such file" in shell("play", "missing.txt", status=1).err
    assert "no event #99999" in shell("state", "--at", 99999, status=1).err
    assert "needs a terminal" in shell(status=1).err


def test_the_demo_has_finished_fights_of_each_game_and_one_in_progress(shell):
    shell("demo", "-o", "demo.db")
    fights = json.loads(shell("fights", "--json", campaign="demo.db").out)
    assert [(each["system"], each["outcome"]) for each in fights] == [
        ("MEGS", "heroes left standing"),
        ("Marvel Heroic", "undecided"),
        ("JAGS", "party left standing"),
        ("MEGS", "current"),
    ]


def test_help_and_version_load_neither_the_database_nor_the_tui():
    code = "import sys, tracker.cli.main; print({'sqlalchemy', 'textual', 'msgspec'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
    assert subprocess.check_output([*ROUNDBOOK, "--version"], text=True).startswith("roundbook 0.")


def test_a_command_is_stored_and_verified_without_loading_sqlmodel(path, shell):
    shell("do", "fight F megs")
    for words in (["do", "add Ada"], ["verify"]):
        done = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "tracker", "-c", path, *words], capture_output=True
        )
        assert done.returncode == 0 and b"msgspec" in done.stderr and b"sqlalchemy" not in done.stderr


@pytest.mark.parametrize(
    ("subcommand", "content"),
    [
        ("play file", "add Łucja"),
        ("roster import file", "name,system\nŁucja,megs"),
        ("paste Ada --yes", "For Łucja! I only defend. d8 d8"),
    ],
)
def test_an_encoding_that_is_assumed_is_named_and_can_be_given(table, shell, subcommand, content):
    def run(*options, **expected):
        return shell(*subcommand.split(), *options, stdin=saved, **expected)

    table("fight F heroic\nadd Ada")
    Path("file").write_bytes(saved := content.encode("cp1250"))
    assert "read as Windows-1252" in run().err
    shell("do", "undo" if "paste" in subcommand else "note and now")
    given = run("--encoding", "Windows-1250")
    assert "Łucja" in given.out and given.err == ""
    assert "not text in ascii" in run("--encoding", "ascii", status=1).err
    assert "no encoding" in run("--encoding", "base64", status=1).err


def test_a_tables_file_says_its_encoding_too(table):
    Path("own.toml").write_bytes('[lists.gas]\neffects = ["słaby"]'.encode("cp1250"))
    assert "read as Windows-1252" in table("fight F jags\ntables own.toml")
    assert "Windows" not in table("tables own.toml encoding=cp1250") and "słaby" in str(table.fight.settings)


def test_windows_does_not_expand_what_is_typed(table, shell, monkeypatch):
    table("fight F megs")
    monkeypatch.setattr("typer.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    line = "It hits for 2 * 3 ~ $PATH"
    assert shell("do", "say", *line.split()).out.endswith(f"{line}\n")
