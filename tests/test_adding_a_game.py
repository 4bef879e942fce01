"""Follows "Adding a game" in docs/architecture.md, step by step, on a copy of the project."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
TOY = Path(__file__).with_name("toy_game")
SCRIPT = """character Ada brawl
fight Pub brawl
join Ada
add Brute npc
next
roll Ada 2
roll Brute 5
swing Ada
roll Brute 4
undo
roll Brute 6
end"""


def replace_once(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def python(tmp_path):
    """Runs Python in a copy of the project that has the toy game."""
    for name in ("events", "tracker", "migrations", "tests", "docs"):
        shutil.copytree(CHECKOUT / name, tmp_path / name)
    shutil.copy(CHECKOUT / "pyproject.toml", tmp_path)

    shutil.copy(TOY / "events.txt", tmp_path / "events/brawl.py")
    replace_once(tmp_path / "events/codec.py", "import campaign,", "import brawl, campaign,")
    replace_once(tmp_path / "events/codec.py", "heroic, jags)", "heroic, jags, brawl)")
    (tmp_path / "tracker/systems/brawl").mkdir()
    (tmp_path / "tracker/systems/brawl/__init__.py").touch()
    shutil.copy(TOY / "system.txt", tmp_path / "tracker/systems/brawl/system.py")
    replace_once(tmp_path / "tests/players.py", "PLAYERS = ", (TOY / "player.txt").read_text("utf-8") + "PLAYERS = ")

    def run(*arguments, stdin="", status=0):
        environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
        done = subprocess.run(
            [sys.executable, "-m", *arguments], input=stdin, capture_output=True, encoding="utf-8", env=environment
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def test_a_toy_game_is_played_carried_reported_and_verified(python):
    def roundbook(*arguments, **options):
        return python("tracker", "-c", "pub.db", *arguments, **options)

    played = roundbook("play", "-", stdin=SCRIPT)
    assert "Brute rolls 6 (swing, table dice)" in played and "Ada on the roster, after the fight: bruises 6" in played
    assert "Ada is hit, and has 6 bruises" in roundbook("report", "--full") and "whole" in roundbook("verify")
    assert "No verb of this game takes" in roundbook("play", "-", stdin="undo\nkeep jab hard", status=1)


def test_the_property_tests_take_in_a_toy_game(python):
    tests = [f"tests/robustness/test_{name}.py" for name in ("state_machines", "secrets", "parsers")]
    assert "4 passed" in python("pytest", "-q", "-p", "no:cacheprovider", "-k", "brawl", *tests)
