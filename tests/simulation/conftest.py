import pytest

from tracker.simulation.request import Request, prepare
from tracker.simulation.runs import run
from tracker.views.simulation import as_json


@pytest.fixture
def simulate(table):
    def answer(given="", runs=200, **options):
        asked = prepare(table, Request(table.fight.id, given=given, runs=runs, **options))
        *_, results = run(asked, cores=1)
        return as_json(asked, results)

    return answer
