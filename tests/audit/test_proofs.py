"""A GM may correct anything, but never unseen."""

import json
import re

import pytest

from tracker.audit.verify import verify
from tracker.views.formats import FORMATS


@pytest.fixture
def fight(table):
    table("fight F megs\nadd Ada dex=5 str=5 body=9\nadd Brute npc dex=5 str=9 body=9\nattack Brute Ada now")
    yield table
    verify(table.log)


@pytest.fixture
def posted(table):
    table('fight H heroic\nadd Ember\nadd Brute npc\nnext\npost Brute Ember pool="d10 d8 d6"')
    table("commit Brute\nroll Brute word=pelican")
    yield table
    assert verify(table.log).opened_again == []


def last_roll(table):
    roll = table.events("rolled")[-1]
    return sorted(zip(roll.sides, roll.faces, strict=True))


def corrections(shell, *options):
    return shell("report", *options).out.partition("Corrections")[2].partition("How things stand")[0]


@pytest.mark.parametrize("line", ["roll Brute 9+8", "roll Brute total=17", "roll Brute", "roll"])
def test_an_open_commitment_allows_no_other_roll_until_it_is_dropped_in_public(fight, shell, line):
    fight("commit Brute")
    fight.refuses(line, "commit Brute drop REASON")
    fight.refuses("commit Brute drop", "Say why")
    assert "Brute has a commitment open" in shell("report").out
    assert "1 commitment: 0 opened, 0 voided, 0 dropped, 1 still open" in shell("verify").out
    fight(f"commit Brute drop we rolled at the table\n{line}")
    assert "we rolled at the table" in corrections(shell)
    assert "1 commitment: 0 opened, 0 voided, 1 dropped, 0 still open" in shell("verify").out


def test_a_commitment_also_binds_faces_that_come_with_a_post(table):
    table("fight H heroic\nadd Ember\nadd Brute npc\nnext\ncommit Brute")
    table.refuses('post Brute Ember pool="d8: 8, d8: 7, d6: 6"', "witnessed")
    table.refuses("post Brute Ember total=15 effect=d8", "witnessed")


def test_a_witnessed_roll_that_was_undone_is_in_the_report_and_the_account(fight, shell, tmp_path):
    fight("commit Brute\nroll Brute word=pelican")
    witnessed = fight.log.record(fight.seq("Brute rolls")).public
    fight("undo\nundo\nroll Brute 9+8")
    assert f"Void: {witnessed}" in corrections(shell)
    assert witnessed in fight.explain(fight.seq("rolls 9+8"), players=True)
    shell("export", "--players", "-o", tmp_path / "players.jsonl")
    for said in (shell("verify").out, shell("verify", tmp_path / "players.jsonl").out):
        assert "0 opened, 1 voided, 0 dropped, 0 still open" in said and "witnessed roll checked" not in said


@pytest.mark.parametrize("pool", ["d6 d8 d10", "d8 d10 d6", "d6 d10 d8"])
def test_witnessed_dice_keep_their_faces_in_any_order(posted, pool):
    first = last_roll(posted)
    posted(f'amend {posted.seq("post Brute")} yes replace post Brute Ember pool="{pool}"')
    assert last_roll(posted) == first and verify(posted.log).commitments == {"opened": 1}


def test_a_die_that_an_amendment_adds_is_the_programs_and_no_preview_shows_it(posted):
    first, amend = (
        last_roll(posted),
        f'amend {posted.seq("post Brute")} yes replace post Brute Ember pool="d12 d10 d8 d6"',
    )
    preview = "\n".join(posted.preview(amend))
    assert "The program rolls Brute's" in preview and "Brute rolls" not in preview
    posted(amend)
    assert last_roll(posted)[:3] == first and posted.events("rolled")[-1].source == "program"


def test_a_published_secret_never_gives_another_die(posted):
    posted("undo")
    posted.refuses("roll Brute word=penguin", "must come up again")
    posted('post Brute Ember pool="d12 d12 d4"')
    posted.refuses("roll Brute word=penguin", "needs a commitment")
    posted("commit Brute\nroll Brute word=penguin")
    assert len({each.secret for each in posted.events("witnessed")}) == 2


@pytest.mark.parametrize("typed", ["Pelican", "PELICAN", "peli\u200bcan", "\uff50elican"])
def test_a_word_has_one_spelling(fight, typed):
    fight(f"commit Brute\nroll Brute word={typed}")
    assert fight.events("witnessed")[0].word == "pelican"


@pytest.mark.parametrize("typed", ["p\u0435lican", '"peli can"', "pelican!", "pélican"])
def test_what_only_looks_like_a_plain_word_is_refused(fight, typed):
    fight("commit Brute")
    fight.refuses(f"roll Brute word={typed}", "letters a to z and digits")


def test_dice_that_were_used_up_out_of_sight_stay_in_the_account(fight, shell):
    fight("roll Brute")
    seen = fight.log.record(fight.seq("Brute rolls")).public
    fight("undo\nundo\nset Brute hidden=yes\nadd Dummy hidden dex=5 body=9\nattack Brute Dummy now\nroll Brute")
    fight("reveal Brute\nattack Brute Ada now\nroll Brute 9+8")
    assert seen in fight.explain(fight.seq("rolls 9+8"), players=True) and f"Void: {seen}" in corrections(shell)


@pytest.mark.parametrize("format", [*FORMATS, "html"])
@pytest.mark.parametrize("correction", ["undo", "reroll Brute cocked", "amend {roll} yes replace roll Brute 9+8"])
def test_every_report_has_its_corrections(fight, shell, format, correction):
    fight("roll Brute 2+3")
    assert "Corrections" not in shell("report", "--format", format).out
    fight(correction.format(roll=fight.seq("rolls 2+3")))
    assert re.search(r"Void: Brute rolls 2\\?\+3", corrections(shell, "--format", format))


def test_what_players_were_never_told_is_no_correction(fight, shell):
    fight("note a plan\nundo\nadd Lurker hidden\nundo")
    assert "Corrections" not in shell("report").out


def test_a_rounds_report_has_the_corrections_of_the_round_before_and_counts_older_ones(table, shell):
    table(
        "fight H heroic\nrule order=turns\nadd Ember\nnext\nsay first\nundo\nnext round\nsay second\nundo\nnext round"
    )
    said = corrections(shell, "--round", 3)
    assert "second" in said and "first" not in said and "1 earlier correction" in said


def test_a_fight_that_players_were_told_of_cannot_be_made_to_vanish(table):
    table("fight F megs\nsay The door falls in.\nundo")
    table.refuses("undo campaign", "have been told")


def test_no_command_shows_a_secret_before_it_is_opened(fight, shell):
    fight("commit Brute")
    (secret,) = fight.fight.commitments.values()
    commands = [("log", "--json"), ("log",), ("state", "--all"), ("state", "--json"), ("explain", fight.tip.seq)]
    assert [each for each in [*commands, ("report",), ("export", "--players")] if secret in shell(*each).out] == []


def test_a_hidden_attackers_numbers_do_not_reach_players_through_a_save(table, shell):
    table("fight J jags\nadd Ada con=12 dp=30\nadd Lurker npc hidden\nafflict Lurker Ada effects=daze-beam save=7 now")
    assert table.needs == [7]
    assert [each.get("needs") for each in json.loads(shell("state", "--json", "--players").out)["pending"]] == [None]
    table("roll Ada total=12")
    assert not re.search(r"(needing|needs|by) [57]\b", shell("report").out + shell("log", "--players").out)


@pytest.mark.parametrize("line", ["remove Brute", "end"])
def test_a_commitment_is_not_left_behind(fight, line):
    fight("withdraw Brute\ncommit Brute")
    fight.refuses(line, "commit Brute drop REASON")
    fight(f"commit Brute drop he flees\n{line}")


def test_an_amendment_that_leaves_a_commitment_unopened_drops_it_in_public(fight, shell):
    fight("commit Brute\ncommit Brute drop why not\nwithdraw Brute\nend")
    fight(f"amend {fight.seq('drop why not')} yes drop")
    assert fight["ended"] and "play went on without it" in corrections(shell)


def test_hiding_a_roller_hides_no_reroll(fight):
    fight("roll Brute\nundo\nset Brute hidden=yes")
    fight.refuses("reroll Brute cocked", "The players saw that roll")


def test_a_dispute_that_was_undone_is_a_correction(fight, shell):
    fight("roll Brute 2+3")
    seq = fight.seq("rolls 2+3")
    fight(f"dispute {seq} Sam no\nundo")
    assert f"{seq} is disputed" in corrections(shell)


def test_the_roll_that_stands_has_the_dispute_of_the_one_that_it_replaced(fight):
    fight("roll Brute 2+3")
    miss = fight.seq("misses")
    fight(f"dispute {miss} Sam misread\namend {miss} yes replace roll Brute 9+8")
    assert "disputed by Sam" in fight.explain(fight.seq("Brute rolls 9+8"))


def test_the_current_report_points_to_an_earlier_fight_that_has_been_amended(fight, shell):
    fight("roll Brute 2+3\nend\nfight Later megs\nadd Ada\nnext")
    fight(f"amend {fight.seq('rolls 2+3')} yes replace roll Brute 9+8")
    assert "its own report says how: F" in corrections(shell)
