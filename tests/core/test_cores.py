"""Work that is shared with other processes comes out the same, whatever happens to them."""

import time
from math import sqrt
from multiprocessing import active_children

import pytest

from tracker.cores import shared


def wait_for_a_helper(jobs):
    for _ in range(3000):
        jobs.add(())
        if jobs.from_helpers:
            return
        time.sleep(0.02)
    pytest.fail("no helper returned anything")


@pytest.mark.parametrize("dies", [False, True])
def test_each_job_gives_one_result(dies):
    with shared(2, sqrt) as jobs:
        jobs.add(number * number for number in range(50))
        wait_for_a_helper(jobs)
        for helper in active_children() if dies else ():
            helper.kill()
        assert sorted(jobs.results(sqrt)) == list(range(50))
    assert not active_children()


def test_a_helpers_error_is_raised_here():
    with shared(1, sqrt) as jobs, pytest.raises(ValueError):
        jobs.add([4, -1, 9])
        wait_for_a_helper(jobs)
        list(jobs.results(sqrt))
