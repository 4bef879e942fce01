import json
from pathlib import Path

import pytest

from tracker.systems.megs import tables
from tracker.views.board import Board

PUBLISHED = json.loads((Path(__file__).parents[1] / "fixtures" / "megs-tables.json").read_text("utf-8"))


@pytest.fixture
def fight(table):
    """Round 1, Ada's turn. Then Bo, Brute and Cy."""
    table("""fight F megs
        add Ada side=heroes init=40 dex=8 str=8 body=8 hp=20 powers="Acrobatics 4, Blast 10"
        add Bo side=heroes init=30 dex=8 str=8 body=8 hp=20 powers="Shield 10 defence, Zap 12"
        add Brute side=villains npc init=20 dex=8 str=6 body=8 hp=20
        add Cy side=heroes init=10 dex=8 str=8 body=8 hp=20
        next
        roll Ada 5
        roll Bo 5
        roll Brute 5
        roll Cy 5""")
    return table


def test_the_tables_are_as_published():
    for number, (low, high) in enumerate(PUBLISHED["columns"]):
        assert {tables.column(aps) for aps in range(low, high + 1)} == {number}
    assert [[tables.success_number(av, ov) for ov in range(19)] for av in range(1, 19)] == PUBLISHED["action"]
    assert [[tables.raps(high, rv) for rv in range(1, 19)] for _, high in PUBLISHED["columns"][1:]] == PUBLISHED[
        "result"
    ]


def test_past_the_edges_of_the_tables():
    assert [tables.heading(tables.column(aps)) for aps in (60, 61, 65, 66)] == ["56-60", "61-65", "61-65", "66-70"]
    assert [tables.raps(7, 0), tables.raps(7, -2), tables.raps(0, -2), tables.raps(70, 19), tables.raps(65, 20)] == [
        7,
        9,
        0,
        18,
        0,
    ]
    assert [tables.column_shifts(40, roll, "meet") for roll in (44, 45, 50)] == [0, 1, 2]


@pytest.mark.parametrize(("rule", "shifts"), [("meet", 2), ("exceed", 1), ("over-11", 1)])
def test_a_roll_of_13_against_9(rule, shifts):
    assert tables.column_shifts(9, 13, rule) == shifts


@pytest.mark.parametrize(
    ("options", "needs", "raps"),
    [
        ("", 11, 9), ("critical", 15, 10), ("devastating", 21, 11), ("flailing", 7, 5), ("sweep", 9, 11),
        ("trick-shot", 15, 5), ("pull-punch", 11, 8), ("pull-punch cap=2", 11, 2), ("unskilled", 15, 3),
        ("charge ev=12", 11, 13), ("ov-shift=-1 rv-shift=2", 9, 8), ("with=Blast", 9, 12),
    ],
)  # fmt: skip
def test_manoeuvres_with_a_roll_of_24(fight, options, needs, raps):
    fight(f"attack Brute {options} killing")
    assert fight.needs == [needs]
    fight("roll Ada total=24")
    assert fight["Brute/current/body"] == 8 - raps


def test_killing_damage_goes_on_to_dying_and_dead(fight):
    assert "Brute is dying" in fight("attack Brute killing\nroll Ada total=24")
    assert "Brute is dead" in fight("attack Bo Brute killing now\nroll Bo total=24")
    fight.refuses("recover Brute", "no such damage")


def test_knockback_is_the_shifts_less_weight_and_planned_knockback_the_raps(fight):
    assert "knocked back 20 feet (1 AP)" in fight("attack Brute\nroll Ada total=18")
    assert "knocked" not in fight("set Brute body-damage=0\nattack Bo Brute now\nroll Bo total=13")
    assert "80 feet (3 APs)" in fight("set Brute body-damage=0\nattack Bo Brute knockback now\nroll Bo total=18")
    assert fight["Brute/current/body"] == 8


def test_a_team_grapple_adds_up_and_can_be_broken(fight):
    assert "held by Ada and Bo, at strength 6" in fight(
        "attack Ada,Bo Brute team grapple now\nroll Ada 2+3\nroll Bo 5+6"
    )
    assert "is free" not in fight("escape Brute now\nroll Brute 4+5")
    assert "Brute is free" in fight("escape Brute now\nroll Brute total=18")
    assert fight["Brute/current/body"] == 2


def test_a_team_keeps_the_longest_knockback_and_may_be_devastating(fight):
    told = fight(
        "attack Ada Brute team knockback with=Blast now\nattack Bo Brute team knockback now\nroll Ada 9+6\nroll Bo 1+1"
    )
    assert told.count("knocked back") == 1 and "640 feet (6 APs)" in told
    fight("attack Ada,Bo Brute team devastating now")
    assert fight.needs == [18, 18]
    fight.refuses("attack Ada,Bo Brute,Cy team", "Multi-Attack")


def test_a_team_fails_only_if_all_fumble(fight):
    assert fight("attack Ada,Bo Brute team now\nroll Ada 1+1\nroll Bo 9+9 1+1").count("misses") == 2


def test_joining_a_team_in_ones_own_turn_passes_the_turn_on(fight):
    fight("attack Ada,Cy Brute team")
    assert (fight["turn"], fight.owed) == (["Bo"], [])
    fight("next\nnext")
    assert fight["turn"] == ["Ada", "Cy"]


def test_a_defender_leaves_a_waiting_team_and_nobody_owes_two_turns(fight):
    fight("next\nattack Bo,Cy Brute team\nspend Bo 2 av\nattack Brute Ada\ndefend Bo\nroll Brute 2+3\nnext")
    assert (fight["turn"], fight["Bo/hp"], fight.needs) == (["Cy"], 20, [11])
    fight("attack Brute Ada now\ndefend Bo\nroll Brute 2+3\nattack Brute Ada now")
    fight.refuses("defend Bo", "nobody can owe two")


def test_a_contribution_that_stops_counting_gets_its_points_back(fight):
    fight("attack Brute Ada now\ndefend Cy aps=2\nspend Cy 2 rv\ndefend Bo")
    assert "Cy 2 (too weak)" in "".join(Board(fight.fight).situation)
    fight("roll Brute 2+3\nnext\nnext")
    assert (fight["Cy/hp"], fight["turn"]) == (20, ["Cy"])


def test_help_never_hurts(fight):
    fight("attack Brute Ada now\ndefend Cy aps=2")
    assert fight.needs == [11]


def test_a_villains_pooled_points_serve_one_type(fight):
    fight(
        "set Bo villain=yes\nattack Brute Ada now type=physical,mental av=8 ev=9 ov=3 rv=3\n"
        "defend Bo\ndefend Cy aps=5 type=mental"
    )
    assert "team RV 5 [5-6]" in fight("spend Bo 3 rv\nroll Brute 9+8")


@pytest.mark.parametrize(("stance", "needs"), [("dodge", 13), ("lay-back", 13), ("press", 9), ("acrobatic-dodge", 15)])
def test_stances(fight, stance, needs):
    fight(f"stance Ada {stance}\nattack Brute Ada now")
    assert fight.needs == [needs]


def test_dodging_costs_the_action_and_a_full_dodge_the_next_turn(fight):
    fight("stance Bo dodge")
    fight.refuses("attack Bo Brute", "no Dice Action left")
    fight("next\nstance Ada acrobatic-dodge\nnext round")
    assert fight.owed == ["initiative Bo", "initiative Brute", "initiative Cy"]


def test_one_dice_action_a_round(fight):
    fight("attack Brute\nroll Ada 2+3")
    fight.refuses("attack Brute", "no Dice Action left")


def test_holding_moves_a_turn_later(fight):
    fight("hold 20")
    assert (fight["turn"], fight["order"]) == (["Bo"], ["Bo", "Brute", "Ada", "Cy"])


def test_recovery_is_against_the_depth_below_zero(fight):
    fight("set Bo body-damage=13\nrecover Bo desperation")
    assert (fight.needs, fight["Bo/hp"]) == ([9], 5)
    fight("roll Bo total=15")
    assert (fight["Bo/current/body"], fight["Bo/out"]) == (3, False)


def test_last_ditch_at_two_points_a_rap_lapses_with_the_turn(fight):
    fight("rule last-ditch-cost=2\nattack Brute\nroll Ada total=18")
    fight.refuses("last-ditch Brute 3", "2 points a RAP")
    fight("last-ditch Brute 4")
    assert (fight["Brute/current/body"], fight["Brute/hp"]) == (5, 16)
    fight("next")
    fight.refuses("last-ditch Brute 2", "lapses")


def test_initiative_takes_points_and_ties_go_to_players(table):
    table(
        "fight F megs\nadd Brute npc init=12\nadd Ada dex=3 int=3 infl=3 hp=5\n"
        "next\nspend Ada 3 initiative\nroll Brute 5\nroll Ada 5"
    )
    assert (table["order"], table["Ada/hp"]) == (["Ada", "Brute"], 2)


def test_program_dice_roll_on_doubles_until_told_to_stop(fight):
    faces = iter([4, 4, 7, 7, 5, 5, 2, 2, 3, 1])
    fight.writer.draw = lambda *_: next(faces)
    assert "4+4 7+7 = 22" in fight("check av=5 ov=5\nroll Ada stop-at=20")
    assert "5+5 2+2 3+1 = 18" in fight("check Bo av=5 ov=5 now\nroll")


def test_a_check_that_lacks_a_number_asks_for_it(fight):
    fight("add Stranger")
    fight.refuses("attack Stranger", "set Stranger dex=N")
    fight("attack Brute")
    fight.refuses("set Brute body=", "has no BODY")


def test_the_tables_mark_the_checks_path(fight):
    fight("attack Brute\nroll Ada total=15")
    board = Board(fight.fight)
    action, result = board.system.presenter.tables(fight.fight)
    assert [action.rows[row][column] for row, column in action.marks] == ["11"]
    assert [result.rows[row][column] for row, column in result.marks] == ["4", "3", "2"]


def test_a_defender_who_falls_before_the_dice_no_longer_defends(fight):
    fight("attack Brute Ada now\ndefend Bo aps=20\nset Bo body-damage=8")
    assert fight.needs == [11]


def test_the_offer_of_last_ditch_says_what_it_takes_to_stay_up(fight):
    fight("attack Brute ev=13\nroll Ada total=15")
    assert fight["pending"][0]["what"] == "cancel up to 8 RAPs, and needs 4 to stay up"
    assert "back in the fight" in fight("last-ditch 4")


def test_points_are_not_lost_on_nothing(fight):
    fight("attack Brute Ada now\ndefend Bo aps=20\nspend Brute 3 av")
    fight.refuses("spend Ada 1 rv", "would not beat the Team Defense's")
    fight("end")
    assert fight["Brute/hp"] == 20
