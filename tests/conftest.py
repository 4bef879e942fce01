import gc
import io
import shutil
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from events.store.log import Log
from tests.table import Table
from tracker.cli.main import main
from tracker.samples import demo
from tracker.session import Session


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="the long runs")


def pytest_configure(config):
    examples = 5000 if config.getoption("--soak") else 200
    settings.register_profile(
        "roundbook",
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("roundbook")


@pytest.fixture
def times(request):
    """Chooses between a short run's count and a long one's."""
    return lambda short, long: long if request.config.getoption("--soak") else short


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tracker.tui.base.user_config_path", lambda *_, **__: tmp_path / "config")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")


@pytest.fixture(autouse=True)
def system_clipboard(monkeypatch):
    """Stands in for it, so that the tests leave the developer's own alone."""
    copied = [""]
    monkeypatch.setattr("pyperclip.copy", copied.append)
    monkeypatch.setattr("pyperclip.paste", lambda: copied[-1])
    return copied


@pytest.fixture(scope="session")
def blank(tmp_path_factory):
    path = tmp_path_factory.mktemp("blank") / "blank.db"
    Log(path, "write").close()
    return path


@pytest.fixture
def path(tmp_path):
    return tmp_path / "campaign.db"


@pytest.fixture
def table(path, blank):
    shutil.copy(blank, path)
    with Log(path, "write") as log:
        yield Table(log)


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.db"
    with Log(path, "write") as log:
        demo.build(Session(log))
    return path


@pytest.fixture
def sample(path, demo_file):
    shutil.copy(demo_file, path)
    with Log(path, "write") as log:
        yield Table(log)


class Result(NamedTuple):
    status: int
    out: str
    err: str


def stream(content=b""):
    return io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="\n", write_through=True)


@pytest.fixture
def shell(path, monkeypatch):
    """Runs `roundbook` in this process. Anything but the expected status, if one is, fails the test."""

    def run(*arguments, stdin=b"", status=0, campaign=path):
        stdout, stderr = stream(), stream()
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.setattr(
                sys, "argv", ["roundbook", *(["-c", str(campaign)] if campaign else []), *map(str, arguments)]
            )
            patch.setattr(sys, "stdin", stream(stdin.encode() if isinstance(stdin, str) else stdin))
            patch.setattr(sys, "stdout", stdout)
            patch.setattr(sys, "stderr", stderr)
            main()
        gc.unfreeze()  # The program leaves the collector as suits a process that is about to end.
        gc.enable()
        out, err = (each.buffer.getvalue().decode() for each in (stdout, stderr))
        code = ended.value.code or 0
        result = Result(1, out, err + code) if isinstance(code, str) else Result(code, out, err)
        assert status in (None, result.status), result
        return result

    return run
