"""Past a limit, the real program refuses in a few words, under a cap on its memory and its time."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.platforms import ROUNDBOOK, linux_only

MEMORY, SECONDS = 600_000_000, 20


def capped(path, *arguments, file_size=None):
    """Only Linux holds a process to a cap on its memory. Elsewhere the cap is on time alone."""

    def cap():
        import resource

        caps = {resource.RLIMIT_AS: MEMORY, resource.RLIMIT_CPU: SECONDS, resource.RLIMIT_FSIZE: file_size}
        for limit, most in caps.items():
            resource.setrlimit(limit, (most or resource.RLIM_INFINITY,) * 2)

    how = {"preexec_fn": cap} if sys.platform == "linux" else {"timeout": 5 * SECONDS}
    return subprocess.run([*ROUNDBOOK, "-c", path, *arguments], capture_output=True, encoding="utf-8", **how)


def assert_refused(path, because, *arguments, **caps):
    before, result = path.read_bytes(), capped(path, *arguments, **caps)
    assert (result.returncode, result.stdout) == (1, "") and because in result.stderr, result.stderr[-300:]
    assert len(result.stderr.replace(str(path), "")) < 250 and path.read_bytes() == before


SCRIPTS = {
    "name": (lambda: "add " + "x" * 9000, "limit is 60"),
    "line": (lambda: "note " + "x" * 15_000_000, "limit is 10,000"),
    "count": (lambda: "add Thug count=999999999999", "1,000"),
    "combatants": (lambda: "add Thug count=900\n" * 100_000, "limit is 1,000"),
    "number": (lambda: "set Ada hp=" + "9" * 9000, "whole number"),
    "faces": (lambda: "roll Echo " + "2+2 " * 2000, "limit is 100"),
    "pool": (lambda: "fight F heroic\nadd Ada pool=999999d6", "limit is 30"),
    "what-ifs": (lambda: "".join(f"what-if W{n}\n" for n in range(2000)), "limit is 20"),
}


@pytest.mark.parametrize("limit", SCRIPTS)
def test_a_script(sample, path, limit):
    script, because = SCRIPTS[limit]
    Path("script.txt").write_text(script())
    assert_refused(path, because, "play", "script.txt")


ROSTERS = {
    "characters.csv": (lambda: "name,system\n" + "".join(f"C{n},megs\n" for n in range(1_000_000)), "limit is 10,000"),
    "columns.csv": (lambda: "name,system" + "," * 5_000_000, "limit is 1,000"),
    "sheets.csv": (lambda: "name,system,immune\n" + "".join(f"C{n},jags,{'x' * 9000}\n" for n in range(2000)), "limit"),
    "arrays.toml": (lambda: "a = " + "[" * 1_000_000, "limit is 20"),
    "keys.toml": (lambda: "a." * 1_000_000 + "a = 1", "limit is 20"),
    "tables.toml": (lambda: "[" + '"a" . ' * 1_000_000 + "a]", "limit is 20"),
}


@pytest.mark.parametrize("name", ROSTERS)
def test_a_roster(sample, path, name):
    content, because = ROSTERS[name]
    Path(name).write_text(content())
    assert_refused(path, because, "roster", "import", name)


@linux_only
@pytest.mark.parametrize(
    ("subcommand", "because"),
    [("play", "limit"), ("roster import", "limit"), ("import", "Line 1"), ("verify", "Line 1")],
)
def test_an_endless_file(sample, path, subcommand, because):
    assert_refused(path, because, *subcommand.split(), "/dev/zero")


@linux_only
def test_a_write_that_the_system_refuses(sample, path):
    assert_refused(path, "disk is full", "do", "add Thug count=500", file_size=path.stat().st_size)


@linux_only
@pytest.mark.parametrize("arguments", [("backup", "copy.db"), ("export", "-o", "copy.jsonl")])
def test_a_copy_that_does_not_fit_leaves_nothing_behind(sample, path, arguments):
    assert_refused(path, "cannot be written", *arguments, file_size=50_000)
    assert list(path.parent.iterdir()) == [path]
