"""Finding a roll, explaining it, and judging the dice."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from freezegun import freeze_time

from events.store.log import Log
from tests.core.test_cores import wait_for_a_helper
from tests.platforms import ROUNDBOOK
from tracker.audit.fairness import chance_of_spread, verdict
from tracker.cores import Jobs


@pytest.fixture
def fight(table):
    with freeze_time("2026-03-14 12:00"):
        table("""fight First megs
            add Dan dex=5 str=9 hp=9
            add Daniela dex=5 body=9 hp=9
            rule shifts=exceed
            attack Dan Daniela now
            spend Dan 2 av
            set Daniela hp=7
            roll Dan 2+3
            undo
            roll Dan 9+6
            last-ditch Daniela 1""")
    with freeze_time("2026-04-04 12:00"):
        table("fight Second jags\nadd Dan\nnext\nroll")
    return table


@pytest.mark.parametrize(
    ("filters", "types"),
    [
        ("--kind roll", ["rolled"] * 3),
        ("--kind roll --fight sec", ["rolled"]),
        ("--kind roll --round 0", ["rolled"] * 2),
        ("--kind spend --who dan", ["megs.bid"]),
        ("--kind added --since 2026-03-15", ["added"]),
        ("--kind added --until 2026-03-14", ["added"] * 2),
        ("--text CANCELS", ["megs.last-ditch"]),
        ("--text %", []),
    ],
)
def test_the_log_is_filtered_across_the_campaign(fight, shell, filters, types):
    assert [json.loads(line)["type"] for line in shell("log", "--json", *filters.split()).out.splitlines()] == types


def test_words_are_found_in_any_order(fight, shell):
    assert "Dan hits Daniela" in shell("log", "--text", "daniela HITS").out


def test_void_events_are_marked_and_the_past_is_as_it_was_seen(fight, shell):
    assert "void: Dan rolls 2+3" in shell("log").out and "void: Dan rolls 9+6" not in shell("log").out
    states = [json.loads(shell("state", "--json", "--at", fight.seq(words)).out) for words in ("misses", "undoes")]
    assert [len(state["pending"]) for state in states] == [0, 5]


def test_one_account_runs_from_the_declaration_to_the_sheets(fight, shell):
    fight(f"dispute {fight.seq('rolls 9+6')} Sam too lucky")
    accounts = {
        shell("explain", fight.seq(words)).out.partition("\n")[2]
        for words in ("attacks", "bids", "rolls 9+6", "cancels")
    }
    (account,) = accounts
    parts = [
        "Dan attacks Daniela",
        "bids 2 Hero Points on AV",
        "9+6 = 15 (attack, table dice)",
        "AV 5+2 HP [7-8] v OV 5 [5-6] needs 9",
        "2 shifts → [5-6] gives 4",
        "void: Dan rolls 2+3",
        "shifts=exceed",
        "Dan: hp 9 → 7",
        "Daniela: hp 7 → 6, body-damage none → 3",
        "Sam: too lucky",
    ]
    assert [account.index(part) for part in parts] == sorted(account.index(part) for part in parts)
    assert "too lucky" in shell("disputes").out
    fight(f"ruling {fight.seq('rolls 9+6')} it stands")
    assert "No dispute is open" in shell("disputes").out


def test_a_void_roll_is_explained_in_its_own_history(fight):
    account = fight.explain(fight.seq("rolls 2+3"))
    assert "void: Dan misses Daniela" in account and "hits" not in account


def test_a_wounds_account_goes_back_to_the_blow(sample):
    account = sample.explain(sample.seq("wound:"))
    assert "Tam attacks Sentinel" in account and "(to-hit" in account and "initiative" not in account


def test_every_event_can_be_explained(sample):
    for record in sample.log.chained():
        assert not record.text or record.headline in sample.explain(record.seq)


def test_a_ledger_lists_each_change_of_a_number(fight, shell):
    rows = [line.split()[1:4] for line in shell("ledger", "Daniela", "hp", "--fight", "First").out.splitlines()[2:]]
    assert rows == [["hp", "-", "9"], ["hp", "9", "7"], ["hp", "7", "6"]]


def test_stats_keep_table_and_program_dice_apart_and_leave_out_void_rolls(fight, shell):
    titles = [line for line in shell("stats").out.splitlines() if line.startswith("Dan")]
    assert titles == [
        f"Dan, {dice} faces. Too few rolls to tell: it takes {n}."
        for dice, n in (("program d6: 4", 30), ("table d10: 2", 50))
    ]


def test_loaded_dice_are_called_out_and_fair_ones_rarely():
    assert chance_of_spread([19, 1, 19, 1, 10, 10]) < 0.001
    assert chance_of_spread([15, 5, 15, 5, 10, 10]) == pytest.approx(0.0752, abs=0.003)
    luck = random.Random(1)
    fair = [[rolls.count(face) for face in range(6)] for rolls in (luck.choices(range(6), k=120) for _ in range(1000))]
    assert 2 <= sum("Hard" in verdict(counts, 1) for counts in fair) <= 20


def test_dates_are_shown_as_they_are_searched_for(table, path):
    with freeze_time("2026-03-15 02:00"):
        table("fight F megs")
    command = [*ROUNDBOOK, "-c", path, "log", "--since", "2026-03-14", "--until", "2026-03-14"]
    assert "2026-03-14 F starts" in subprocess.check_output(command, env=os.environ | {"TZ": "PST8"}, text=True)


def test_helpers_find_what_one_process_does(sample, shell, monkeypatch):
    """This process is held back until a helper has returned a stream, so that both kinds of result are among them."""
    alone = shell("verify").out
    shell("export", "-o", "log.jsonl")
    monkeypatch.setattr("tracker.audit.helpers._EVENTS_WORTH_HELPERS", 0)
    monkeypatch.setattr("tracker.cores.spare_cores", lambda: 1)
    helped, results = [], Jobs.results

    def after_a_helper(jobs, here):
        wait_for_a_helper(jobs)
        helped.append(jobs)
        return results(jobs, here)

    monkeypatch.setattr(Jobs, "results", after_a_helper)
    assert shell("verify").out == alone
    shell("import", "log.jsonl", campaign="new/copy.db")
    assert shell("verify", campaign="new/copy.db").out == alone and len(helped) == 3


def test_the_journal_of_a_deleted_campaign_spoils_no_import_or_backup(sample, shell):
    shell("export", "-o", "log.jsonl")
    with Log(Path("crashed.db"), "write") as log, log.writing():
        log.execute("PRAGMA cache_size = 1")  # So that the journal is written out, as it is before a commit.
        log.insert(sample.log.chained())
        for name in ("imported.db", "copied.db"):
            shutil.copy("crashed.db-journal", f"{name}-journal")
    shell("import", "log.jsonl", campaign="imported.db")
    assert shell("verify", campaign="imported.db").out == shell("verify").out
    assert "has left its journal" in shell("backup", "copied.db", status=1).err
