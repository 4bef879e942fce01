"""Undo, redo, re-roll, amend and what if."""

import re

import pytest

from events.history import Amended
from events.refusal import Refusal
from tracker.audit.verify import verify
from tracker.views import preview
from tracker.views.board import Board


@pytest.fixture
def fight(table):
    table(
        "character Ada megs dex=5 str=5 body=9 hp=9\nfight F megs\njoin Ada\n"
        "add Brute npc dex=5 str=9 body=9\nadd Thug npc dex=5 body=9"
    )
    yield table
    verify(table.log)


def faces(table):
    return table.events("rolled")[-1].faces


def test_undo_covers_every_command_and_redo_restores_each(fight):
    states = [fight.fight.copy()]
    for line in ("rule shifts=exceed", "note x", "next", "roll Ada 3", "remove Thug", "skip Brute", "end"):
        fight(line)
        states.append(fight.fight.copy())
    for line, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        assert [fight(line) and fight.fight.copy() for _ in expected] == expected
    fight("undo\nnote a new branch")
    fight.refuses("redo", "nothing to redo")


def test_each_fight_and_the_campaign_have_their_own_history(fight):
    fight("fight G jags\nadd Vera\nresume F\nundo")
    assert list(fight["combatants"]) == ["Ada", "Brute"]
    fight("undo campaign")
    assert list(fight["combatants"]) == ["Vera"]
    fight.refuses("undo campaign", "would void all of G")
    fight("undo\nundo campaign")
    assert list(fight.campaign.fights) == ["F"]
    fight("redo campaign\nredo")
    assert list(fight["combatants"]) == ["Vera"]


def test_undo_is_no_reroll_whatever_changed_in_between(fight):
    fight("attack Ada Brute now\nroll")
    first = faces(fight)
    assert "as before the undo" in fight("undo\nundo\nattack Ada Thug now\nspend Ada 2 av\nroll Ada")
    assert faces(fight) == first


def test_undone_dice_keep_their_order_through_redo(fight):
    twice = "attack Ada Brute now\nroll\n" * 2
    fight(twice + "undo\n" * 4 + "redo\nredo\nredo\nundo\nundo\nundo\n" + twice)
    rolls = [roll.faces for roll in fight.events("rolled")]
    assert rolls[:2] == rolls[2:] and rolls[0] != rolls[1]


def test_a_reroll_draws_new_dice_for_that_roller_alone_and_gives_its_reason(fight):
    fight.writer.draw = lambda who, _: who
    fight("next\nroll")
    fight.writer.draw = lambda *_: 9
    assert "re-roll: it was cocked" in fight("reroll Brute it was cocked")
    assert [roll.faces for roll in fight.events("rolled")[3:]] == [(1,), (9,), (3,)]


def test_neither_a_preview_nor_a_failed_script_shows_dice(fight):
    fight("commit Ada\nattack Ada Brute now\nattack Brute Ada now")
    for line in ("roll Brute", "roll Ada word=try"):
        assert preview.preview_of(fight, line).said == ["The program would roll here."]
    with pytest.raises(Refusal, match=r'^Line 2, "atack": [^0-9]*$'):
        fight("roll Brute\natack")
    assert fight.events("rolled") == []


def test_a_witnessed_roll_needs_its_word_and_cannot_be_tried_again(fight):
    fight("attack Ada Brute now")
    fight.refuses("roll Ada word=x", "needs a commitment")
    fight("commit Ada")
    fight.refuses("roll", "word=WORD")
    fight("roll Ada word=pelican")
    first = faces(fight)
    fight("undo")
    fight.refuses("roll Ada word=penguin", "must come up again")
    fight("roll Ada")
    assert (faces(fight), verify(fight.log).commitments) == (first, {"voided": 1})


def test_an_amendment_shows_all_that_would_change_before_it_is_agreed(fight):
    fight(
        "attack Brute Ada now\nroll Brute 9+4\nlast-ditch Ada 2\n"
        "attack Ada Thug now\nroll\nend\nfight Later megs\njoin Ada"
    )
    seq, tip, dice, later = fight.seq("rolls 9+4"), fight.tip, faces(fight), fight.tip.seq
    with pytest.raises(Refusal, match="Nothing is stored yet") as preview:
        fight.run(f"amend {seq} replace roll Brute 6+4")
    shown, _, agreed = str(preview.value).partition("To agree: ")
    assert "now: Brute misses Ada" in shown and "last-ditch Ada 2 is voided" in shown
    assert "Ada on the roster, after the fight: hp 7 → 9" in shown and fight.log.tip() == tip
    fight(agreed)
    assert faces(fight) == dice and fight.timeline.fight(fight.fight.id, later)[1].stats["hp"] == 7
    fight("resume F")
    assert (fight["Ada/current/body"], fight["ended"]) == (9, True)
    fight("undo")
    assert (fight["Ada/hp"], fight.character("Ada")["hp"]) == (7, 7)


def test_inserting_a_forgotten_spend(fight):
    fight("attack Ada Brute now\nroll Ada 5+4")
    fight(f"amend {fight.seq('rolls 5+4')} yes insert spend Ada 2 av")
    assert fight.events("megs.resolved")[-1].needs == 9 and fight["Ada/hp"] == 7


def test_later_commands_keep_their_combatants_when_an_add_is_amended(fight):
    fight("set Thug hp=3")
    fight(f"amend {fight.seq('add Brute')} yes insert add Extra")
    fight(f"amend {fight.seq('add Brute')} yes drop")
    fight(f"amend {fight.seq('add Thug')} yes replace add Goon")
    assert {name: each["hp"] for name, each in fight["combatants"].items()} == {"Ada": 9, "Extra": 0, "Goon": 3}


def test_an_amendment_frees_the_dice_that_it_drops(fight):
    fight("attack Ada Brute now\nroll")
    first = faces(fight)
    fight(f"amend {fight.seq('Ada rolls')} yes drop\nroll")
    assert faces(fight) == first
    fight.refuses(f"amend {fight.seq('amends')} drop", "Name a command that holds")


def test_a_what_if_leaves_the_real_fight_the_roster_and_the_players_alone(fight, shell):
    fight("attack Brute Ada now\nroll Brute 2+3")
    real, public = fight.fight.copy(), shell("log", "--players").out
    fight(f"what-if Otherwise at={fight.seq('attacks') - 1}\nroll Brute 9+8\nend")
    assert fight["Ada/current/body"] < 9 and "body-damage" not in fight.character("Ada")
    assert shell("log", "--players").out == public and "Otherwise" not in shell("state", "--all", "--players").out
    fight("resume F")
    assert fight.fight == real


def test_an_amended_join_brings_in_the_sheet_as_it_was(fight):
    fight("set Ada hp=2 body-damage=4\nend")
    fight(f"amend {fight.seq('join Ada')} yes replace join Ada hidden")
    assert (fight.character("Ada")["hp"], fight["Ada/current/body"], fight.events("added")[-3].sheet.stats["hp"]) == (
        2,
        5,
        9,
    )


def test_more_copies_in_an_amendment_take_nobodys_place(fight):
    fight("add Goon count=2\nadd Sniper hidden\neffect Sniper Traitor")
    fight(f"amend {fight.seq('add Goon')} yes replace add Goon count=3")
    assert (fight["Goon 3/effects"], fight["Sniper/effects"]) == ([], ["Traitor"])


def test_an_amendment_leaves_a_witnessed_roll_as_it_fell(fight):
    fight("attack Ada Brute now\ncommit Ada\nroll Ada word=apple")
    first = faces(fight)
    fight.refuses(f"amend {fight.seq('commit Ada')} yes replace commit Ada", "cannot hold a commitment")
    fight(f"amend {fight.seq('attack Ada')} yes insert note earlier")
    assert (faces(fight), fight.fight.undone_dice) == (first, {})


def test_a_script_cannot_see_its_dice_through_an_amendment(fight):
    fight("attack Ada Brute now")
    with pytest.raises(Refusal, match=r'^Line 2, "amend [0-9]+ drop": In a script `amend` needs `yes`[^0-9]*$'):
        fight(f"roll\namend {fight.tip.seq + 1} drop")


@pytest.mark.parametrize(
    "meanwhile",
    [
        "remove Ada\njoin Ada",
        "undo\nundo\nundo\nadd Brute dex=5 body=9\njoin Ada",
        "set Ada name=Adair",
        "set Ada name=Adair\nundo",
    ],
)
def test_undone_dice_follow_their_roller(fight, meanwhile):
    fight("attack Ada Brute now\nroll")
    first = faces(fight)
    fight(f"undo\nundo\n{meanwhile}\nattack Ada Brute now\nroll")
    assert faces(fight) == first


def test_a_reroll_replaces_one_roll_and_can_be_undone(fight):
    fight("attack Ada Brute now\nattack Ada Thug now\nroll Ada\nundo\nreroll Ada cocked\nundo\nroll Ada")
    first, second, new, *others = (roll.faces for roll in fight.events("rolled"))
    assert others == [second, first, second] and new != first


def test_an_amendment_does_not_list_dice_that_came_up_again_as_a_change(fight):
    fight("attack Ada Brute now\nroll\nundo\nroll")
    changes = fight.preview(f"amend {fight.seq('attack Ada')} insert note x")
    assert changes == ["2 later commands decided again, 0 voided", "+ note x", "    now: GM's note: x"]


def test_undone_dice_follow_a_roller_whom_an_amendment_renames(fight):
    fight("attack Brute Ada now\nroll\nundo")
    first = faces(fight)
    fight(f"amend {fight.seq('add Brute')} yes replace add Ogre dex=5 str=9\nroll")
    assert faces(fight) == first
    fight("undo\nundo\nroll Brute")
    assert faces(fight) == first


@pytest.mark.parametrize("start", ["fight G megs\nadd Bo", "what-if G\nnote x", "fight G megs\njoin Ada\nend"])
def test_the_start_of_a_fight_with_commands_cannot_be_undone(fight, start):
    fight(start)
    fight.refuses("undo campaign", "would void all of G")


def test_undo_takes_back_what_the_gm_last_did_wherever_it_belongs(fight):
    fight("note old\nfight G megs")
    old = fight.seq("note old")
    lines = [
        "join Ada",
        "award Ada 1",
        "rule shifts=exceed default",
        f"dispute {old} Sam why",
        f"amend {old} yes drop",
        "set Ada hp-=3",
        "end",
        "award Ada 5",
        "rule team-roll=own default",
    ]

    def now():
        campaign = fight.campaign.copy()
        amended = fight.timeline.latest(fight.fight_named("F"), Amended)
        return campaign.roster, campaign.defaults, campaign.disputes, Board(fight.fight.copy()).as_json(), amended

    states = [now()]
    for line in lines:
        fight(line)
        states.append(now())
    for line, before in zip(reversed(lines), states[-2::-1], strict=True):
        assert preview.preview_of(fight, "undo").said[0].endswith(f": {line}")
        assert re.match(rf"The GM undoes #[0-9]+: {line}", fight("undo")) and now() == before
    fight.refuses("undo", "nothing to undo in this fight")
    for line, after in zip(lines, states[1:], strict=True):
        assert re.match(rf"The GM restores #[0-9]+: {line}", fight("redo")) and now() == after
    fight.refuses("redo", "nothing to redo")


def test_undo_leaves_what_came_before_the_fight_was_resumed(fight):
    assert "add Thug" in fight("fight G megs\naward Ada 5\nresume F\nundo") and fight.character("Ada")["hp"] == 14


def test_undo_takes_back_a_redo_and_an_old_undo_is_not_redone(fight):
    fight("undo\naward Ada 5\nredo")
    assert "add Thug" in fight("undo")
    fight("undo\nnote since")
    fight.refuses("redo", "nothing to redo")
    assert fight.character("Ada")["hp"] == 9


def test_undo_leaves_an_amendment_that_came_before_the_fight_began(fight):
    fight(f"note one\namend {fight.seq('add Thug')} yes insert note two\nfight Later megs")
    fight(f"amend {fight.seq('note two')} yes insert note three\nundo")
    fight.refuses("undo", "nothing to undo")


def test_a_fights_redo_outlasts_a_dispute_and_its_undo(fight):
    fight(f"undo\ndispute {fight.seq('add Brute')} Sam why\nundo")
    assert "dispute" in fight("redo") and "add Thug" in fight("redo")
