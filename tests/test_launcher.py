"""The launcher sets its environment up again when that no longer fits."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes real environments, but installs nothing into them. Gives the modules that the launcher ran."""
    for name in ("roundbook", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, tmp_path)
    launcher, real, ran = runpy.run_path(str(tmp_path / "roundbook")), subprocess.call, []

    def call(command, **options):
        ran.append(command[2])
        return real([*command, "--without-pip"], **options) if command[2] == "venv" else 0

    def run():
        ran.clear()
        launcher["install"]("")
        return list(ran)

    monkeypatch.setattr(subprocess, "call", call)
    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [("version = {}.{}".format(*sys.version_info), "version = 3.9"), ("home = ", "home = removed")],
    ids=["upgraded in place", "removed"],
)
def test_the_environment_is_made_again_for_another_python(install, old, new):
    assert (install(), install()) == (["venv", "pip"], [])
    settings, stale = Path(".venv/pyvenv.cfg"), Path(".venv/stale")
    settings.write_text(settings.read_text("utf-8").replace(old, new), "utf-8")
    stale.touch()
    assert (install(), install(), stale.exists()) == (["venv", "pip"], [], False)


def test_an_environment_that_its_user_made_is_kept(install):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    assert install() == ["ensurepip", "pip"]
