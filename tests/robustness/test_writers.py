"""Nothing is lost to a kill, and nothing is decided on stale state."""

import multiprocessing
import random
import shutil
import sys
import time
from pathlib import Path

import pytest

from events.refusal import Refusal
from events.store.log import Log
from tests.table import Table
from tracker.audit.verify import verify

# A fork saves each of a thousand writers its imports, but only Linux can be trusted with one.
processes = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def count_up(path, acknowledgements, commands):
    """Each command is several events, and adds one to everyone."""
    with Log(path, "write") as log:
        table = Table(log)
        for _ in range(commands):
            table.run("set a hp+=1")
            acknowledgements.send(table["A 1/hp"])


def counts(path):
    with Log(path) as log:
        return {each["hp"] for each in Table(log)["combatants"].values()}


@pytest.fixture
def counters(path):
    with Log(path, "write") as log:
        Table(log)("fight F megs\nadd A count=4 side=a hp=0")
    return path


@pytest.mark.soak
def test_kills_at_random_moments_of_writing(counters, times):
    luck, journals = random.Random(1), 0
    for _ in range(times(30, 1000)):
        receiver, sender = processes.Pipe(duplex=False)
        writer = processes.Process(target=count_up, args=(counters, sender, 10_000))
        writer.start()
        acknowledged = receiver.recv()
        time.sleep(luck.uniform(0, 0.01))
        writer.kill()
        writer.join()
        while receiver.poll():
            acknowledged = receiver.recv()
        journals += Path(f"{counters}-journal").exists()
        assert counts(counters) in ({acknowledged}, {acknowledged + 1})
    with Log(counters) as log:
        assert verify(log).commands == 2 + counts(counters).pop()
    assert journals, "no kill fell inside a transaction"


@pytest.mark.soak
def test_four_writers_and_a_reader(counters, times):
    each, pipes = times(25, 1000), [processes.Pipe(duplex=False) for _ in range(4)]
    writers = [processes.Process(target=count_up, args=(counters, sender, each)) for _, sender in pipes]
    for writer in writers:
        writer.start()
    seen = []
    while any(writer.is_alive() for writer in writers) or any(receiver.poll() for receiver, _ in pipes):
        assert len(counts(counters)) == 1
        for receiver, _ in pipes:
            while receiver.poll():
                seen.append(receiver.recv())
    assert sorted(seen) == list(range(1, 4 * each + 1))
    with Log(counters) as log:
        assert verify(log).commands == 2 + 4 * each


def test_a_file_that_is_overwritten_in_place_is_not_written_to(table, path, demo_file):
    table("fight F megs")
    path.write_bytes(demo_file.read_bytes())
    with pytest.raises(Refusal, match="different history"):
        table("add Ada")
    assert path.read_bytes() == demo_file.read_bytes()


@pytest.mark.parametrize("seed", range(12))
def test_a_copy_with_as_many_commits_is_noticed_when_it_is_put_over_the_file(sample, path, shell, seed):
    luck, other = random.Random(seed), shutil.copy(path, "other.db")
    sample.run(f"note {'a' * luck.randint(1, 6000)}")
    shell("do", f"note {'b' * luck.randint(1, 6000)}", campaign=other)
    path.write_bytes(copy := Path(other).read_bytes())
    with pytest.raises(Refusal, match="different history"):
        sample.writer.refresh() if seed % 3 == 0 else sample.run("note lost")
    assert path.read_bytes() == copy and "whole" in shell("verify").out
