"""The general verbs, and the language."""

import pytest

from events.store.log import Log
from tests.table import Table
from tracker.language.completion import complete


@pytest.fixture
def fight(table):
    table(
        "fight F megs\nadd Ada side=heroes init=30 dex=5 str=5 body=5 hp=9\n"
        "add Brute side=villains npc init=10 dex=5 str=5 body=5 hp=9"
    )
    return table


def test_a_bidding_war_is_all_there_after_a_relaunch(fight, path):
    fight("next\nroll\nattack Brute\nspend Ada 4 av\nspend Brute 2 ov")
    with Log(path) as log:
        again = Table(log)
        assert again.fight == fight.fight
        assert [(each["kind"], each["required"]) for each in again["pending"]] == [
            ("roll", True),
            ("bid", False),
            ("bid", False),
            ("team-defense", False),
            ("block", False),
        ]


def test_a_number_is_never_used_twice(fight):
    fight('add Thug count=2\nremove "Thug 2"\nset "Thug 1" name=Boss\nadd thug count=1')
    assert list(fight["combatants"])[2:] == ["Boss", "thug 3"]


def test_removing_whoever_is_acting_moves_play_on(fight):
    fight("add Cy init=0\nnext\nroll Ada 1\nroll Brute 1\nroll Cy 1\nattack Brute\nremove Ada")
    assert (fight["turn"], fight.owed) == (["Brute"], [])
    fight("next\nremove Cy")
    assert fight["round"] == 2


def test_skipping_waives_what_is_owed_on_the_record(fight):
    assert "initiative is waived" in fight("next\nskip Ada\nroll")
    assert fight["turn"] == ["Brute"]


def test_roll_answers_only_what_is_owed_at_that_moment(fight):
    fight("next\nattack Ada Brute\nroll")
    assert fight.owed == ["attack Ada"]


def test_timed_effects_run_out(fight):
    fight("effect Ada Blinded rounds=2\neffect Ada Cursed\nnext\nroll\nnext round\nroll")
    assert fight["Ada/effects"] == ["Blinded through round 2", "Cursed"]
    assert "Blinded ends (its rounds ran out)" in fight("next round")


def test_a_rule_holds_from_then_on_and_a_default_for_later_fights(fight):
    fight("attack Ada Brute now\nroll Ada 7+6\nrule shifts=exceed default")
    assert fight["Brute/current/body"] == 3
    fight("fight G megs")
    assert fight["rules/shifts"] == "exceed"


def test_an_ended_fight_takes_only_notes(fight):
    fight("end\nnote Good fight")
    fight.refuses("next", "has ended")


def test_a_name_that_is_also_a_flag(fight):
    fight("add Team dex=5 body=5\nadd object object\nattack Ada Team now")
    assert fight.events("megs.declared")[0].targets == (3,)


def test_free_text_is_kept_as_typed(fight):
    fight('note a 6" gap, x=1 # and more\nadd “Mr. Dread”')
    assert fight.events("noted")[0].text == 'a 6" gap, x=1 # and more' and "Mr. Dread" in fight["combatants"]


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("atack Ada Brute", "Did you mean attack"),
        ("attack Ada Burte", "Did you mean Brute"),
        ("attack Ada Brute critcal", "Did you mean critical"),
        ("attack Ada Brute av=1 av=2", "given twice"),
        ("re Ada", "could be"),
        ("spend Ada 10 initiative", "has 9 Hero Points"),
        ("spend Ada", "needs POINTS"),
        ("set Ada hp=-1", "runs from 0"),
        ("set Ada dexx=1", "Did you mean dex"),
        ('add "Open', "not closed"),
        ("add Mr Dread", "double quotes"),
        ("add \x1b[2J", "control character"),
        ("add " + "x" * 61, "limit is 60"),
        ("add Thug count=1001", "1,000"),
        ("note " + "x" * 10_000, "limit is 10,000"),
        ("roll Ada 7", "owes no roll"),
        ("fight f jags", "already a fight"),
    ],
)
def test_bad_input_names_its_cause_and_stores_nothing(fight, line, because):
    fight.refuses(line, because)


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("att", ["attack"]),
        ("attack Ada,", ["Ada", "Brute", '"Mr. Dread"', "heroes", "villains", "players"]),
        ('attack Ada "mr', ['"Mr. Dread"']),
        ("attack Ada Brute cri", ["critical"]),
        ("attack Ada Brute with=f", ['"Flame Blast"']),
        ("set Ada bo", ["body=", "body-damage="]),
        ("rule shifts=e", ["exceed"]),
    ],
)
def test_completion(fight, typed, options):
    fight('add "Mr. Dread" powers="Flame Blast 9"')
    assert complete(typed, fight.verbs, fight.parse_context()).options == options


def test_a_sides_letter_case_does_not_split_it(fight):
    assert "undecided" in fight("add Bo side=HEROES body=1\nset Ada body-damage=5\nend")
