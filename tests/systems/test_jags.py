from pathlib import Path

import pytest

from tracker.samples.demo import FOLDER
from tracker.systems.jags import blows

TABLES = (FOLDER / "jags-tables.toml").read_text("utf-8")
AURA = "afflict Bot Vera,Tam effects=stun-beam intensity=40 every-round"


@pytest.fixture
def fight(table):
    table("""fight F jags
        add Bot side=foes npc dp=30 con=12 rea=10 armour=2
        add Vera side=party dp=30 adp=10 con=12 wil=9 rea=12 agi=13
        add Tam side=party dp=60 con=12 rea=11 immune=gas""")
    return table


def in_order(table):
    """Vera, Tam, Bot."""
    table("roll Vera total=0\nroll Tam total=5\nroll Bot total=15")


@pytest.mark.parametrize(
    ("dp", "intensity", "needs"),
    [(14, 12, 12), (60, 50, 12), (20, 40, -10), (21, 40, 6), (150, 125, 12), (1000, 600, 18), (10**9, 1000, 25)],
)
def test_the_number_needed(fight, dp, intensity, needs):
    fight(f"set Tam dp={dp}\nafflict Bot Tam effects=stun-beam intensity={intensity} now")
    assert fight.needs == [needs]


def test_the_score_is_full_dp_and_the_adp_that_is_left(fight):
    fight("damage Vera 15\nafflict Bot Vera effects=S intensity=35 psionic now")
    assert (fight["Vera/current"], fight.needs) == ({"dp": 25, "rea": 12, "adp": 0}, [6])


@pytest.mark.parametrize(
    ("roll", "level"),
    [
        (5, "No Effect"),
        (6, "Minor"),
        (10, "Minor"),
        (11, "Standard"),
        (14, "Major"),
        (19, "Critical"),
        (20, "Catastrophic"),
    ],
)
def test_levels(fight, roll, level):
    assert f"Bot: {level}" in fight(f"afflict Bot Tam effects=-,-,-,-,-,- save=10 now\nroll Tam total={roll}")


def test_immunity_goes_on_the_record(fight):
    assert "Tam is unaffected: immune to Gas" in fight("afflict Bot party effects=S save=9 kind=Gas now")
    assert fight.owed == ["save Vera"]


def test_damage_and_free_text_effects(fight):
    fight(
        'afflict Bot party effects=-,-,12,"obeys, within their principles",U,X save=10 now\n'
        "roll Vera total=11\nroll Tam total=14\nnext"
    )
    assert (fight["Vera/current/dp"], fight["Tam/effects"]) == (28, ["obeys, within their principles"])
    fight("clear Tam")
    assert fight["Tam/effects"] == []


def test_sources_overlap_oldest_first_and_start_with_the_next_round(fight):
    fight(
        f"{AURA}\nafflict Tam Vera effects=S save=3 every-round rounds=1\n"
        "next\nafflict Bot Bot effects=stun-beam intensity=40 every-round"
    )
    assert (fight.owed, fight.needs) == (["save Vera", "save Tam", "save Vera"], [10, 14, 3])
    told = fight("skip Vera\nskip Tam\nroll\nnext round")
    assert "its rounds ran out" in told and fight.owed == ["save Vera", "save Tam", "save Bot"]


def test_the_sources_are_fixed_by_the_first_save(fight):
    fight(f"afflict Tam Bot effects=U save=0 every-round\n{AURA}\nnext\nroll Bot total=9")
    assert (fight["Bot/out"], fight.owed) == (True, ["save Vera", "save Tam"])
    fight("undo\nlift Bot")
    assert fight.owed == ["save Bot"]


@pytest.mark.parametrize(
    ("options", "owed"),
    [("effects=S", []), ("effects=S persists", ["save Vera"]), ("effects=3 persists", ["save Vera", "save Tam"])],
)
def test_who_saves_when_the_source_is_gone_and_a_target_is_out(fight, options, owed):
    fight(f"afflict Bot party {options} save=9 every-round\nremove Bot\nset Tam condition=unconscious\nnext")
    assert [each for each in fight.owed if "save" in each] == owed


def test_a_stun_costs_rea_in_the_round_that_can_pay(fight):
    fight("next")
    in_order(fight)
    fight("act long\nafflict Bot party effects=S save=0 now\nroll Vera total=9\nroll Tam total=9")
    assert (fight["Vera/current/rea"], fight["Tam/current/rea"]) == (4, 6)
    fight("next round")
    assert (fight["Vera/condition"], fight["Vera/current/rea"], fight["Tam/condition"]) == ("stunned", 7, None)


def test_a_daze_after_ones_turn_costs_the_next_round_and_keeps_the_worst_modifier(fight):
    fight("next")
    in_order(fight)
    for effect in ("D", "D-2", "S", "D"):
        fight(
            f"{'next' * (fight['turn'] == ['Vera'])}\nafflict Bot Vera effects={effect} save=0 now\nroll Vera total=9"
        )
    fight("next round")
    assert fight.owed == ["initiative Bot", "initiative Tam"]
    fight("roll\nnext round")
    assert (fight.owed, fight.needs) == (["recovery Vera"], [10])


def test_a_blow_from_declaration_to_the_wounds_con_roll(fight):
    fight("next\nattack Tam Bot skill=13 damage=20")
    in_order(fight)
    assert fight.owed == []
    fight("next\nroll Tam total=10\nroll Tam total=13")
    assert (fight["Bot/current/dp"], fight["Tam/current/rea"], fight.owed) == (8, 6, ["wound Bot"])
    assert "Minor wound: dazed" in fight("roll Bot total=13")
    fight("attack Bot skill=3 damage=20\nroll Tam total=10")
    fight.refuses("attack Bot skill=13 damage=20", "1 REA left")


def test_a_beam_has_to_hit_first_and_range_halves_agility(fight):
    fight("afflict Bot Vera effects=S save=9 skill=12 ranged now")
    assert (fight.owed, fight.needs) == (["to-hit Bot"], [11])
    fight("roll Bot total=12")
    assert fight.owed == []
    fight("undo\nroll Bot total=11")
    assert fight.owed == ["save Vera"]


def test_the_damage_table():
    assert [
        blows.damage(10, roll, penetrating=False) for roll in (0, 1, 3, 5, 7, 9, 11, 12, 14, 15, 17, 20, 21, 26, 30)
    ] == [1, 1, 3, 3, 5, 7, 8, 9, 10, 11, 12, 13, 15, 18, 20]
    assert [blows.damage(20, roll, penetrating=True) for roll in (6, 7, 11, 13, 14, 18, 19, 26, 31, 36, 40)] == [
        10,
        14,
        18,
        20,
        22,
        26,
        40,
        50,
        60,
        80,
        160,
    ]
    assert [blows.damage(4, roll, penetrating=False) for roll in (7, 8, 20, 21)] == [2, 2, 7, 7]


def test_the_wound_tables():
    sizes = [(0, 9), (0, 10), (0, 30), (0, 60), (10, 1), (30, 10), (30, 30), (60, 1), (60, 10)]
    assert [blows.wound(30, *size) for size in sizes] == [
        "",
        "Minor",
        "Major",
        "Critical",
        "Minor",
        "Major",
        "Critical",
        "Major",
        "Critical",
    ]
    assert [blows.wound_effect("Major", margin)[:5] for margin in (8, 5, 3, -1, -3, -5, -6)] == [
        "nothi",
        "stunn",
        "dazed",
        "uncon",
        "inter",
        "dying",
        "dead",
    ]
    assert [blows.wound_effect("Minor", -20), blows.wound_effect("Critical", 0)] == ["internal damage", "unconscious"]


def test_the_gms_tables_go_into_the_log_and_rulings_are_named(fight):
    attack = "afflict Bot Tam effects=stun-beam intensity=40 now\nroll Tam total=10"
    assert "our ruling, not the book: the Intensity table and the margin bands" in fight(attack)
    Path("book.toml").write_text(TABLES.replace("from = 5", "from = 1").replace("to = 4", "to = 0"))
    fight("tables book.toml default")
    Path("book.toml").unlink()
    told = fight(f"fight G jags\nadd Bot\nadd Tam dp=60 con=12\n{attack}")
    assert "No Effect (made by 4)" in told and "ruling" not in told


@pytest.mark.parametrize(
    ("old", "new", "because"),
    [
        ("from = 5", "from = 6", "rows 2 (0 to 4) and 1 (6 or more) leave a gap at 5"),
        ("to = 100", "to = 101", "intensity.scale rows 2 (21 to 101) and 3 (101 to 200) overlap"),
        ('"D", "D-2"]', "]", "five or six, not 4"),
        ("divisor = 5", "divisor = 0", "intensity.scale[1].divisor"),
        ("cap = 25", "cap = ", "not valid TOML"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(fight, old, new, because):
    Path("book.toml").write_text(TABLES.replace(old, new))
    fight.refuses("tables book.toml", because)


def test_kept_attacks_and_lists(fight):
    fight(
        "list sleep effects=-,-,S,D,U,U class=B default\nkeep nap effects=sleep intensity=40 ap=27 every-round default"
    )
    assert "nap (Intensity 50, Power 12, 27 AP)" in fight(
        "fight G jags\nadd Bot\nadd Tam dp=60 con=12\nafflict Bot Tam use=nap intensity=50"
    )
    fight.refuses("keep bad intensity=lots", "whole number")


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("afflict Bot Vera effects=S,S save=9 now", "one entry, five or six"),
        ("afflict Bot Vera effects=stun-bean save=9 now", "stun-beam"),
        ("roll Vera 7+1+1+1", "never 7"),
        ("roll Vera 0+1+1+1", "never 0"),
        ("roll Vera total=21", "0 to 20"),
    ],
)
def test_bad_input_leaves_the_save_owed(fight, line, because):
    fight(f"{AURA}\nnext")
    fight.refuses(line, because)
    assert fight.owed == ["save Vera", "save Tam"]


def test_repeating_a_timed_aura_adds_only_the_new_targets(fight):
    fight("afflict Bot Vera effects=S save=9 every-round rounds=5\nnext\nroll\nroll")
    fight("afflict Bot party effects=S save=9 every-round rounds=5\nnext round")
    assert fight.owed == ["save Vera", "save Tam"]


def test_healing_and_conditions_have_their_own_commands(fight):
    fight("damage Tam 9\nheal Tam 5")
    assert fight["Tam/current/dp"] == 56
    fight.refuses("effect Tam Stunned", "condition=stunned")


def test_every_moment_of_a_daze_that_is_cleared_by_hand_can_be_shown(table, shell):
    table("fight F jags\nadd Ada con=12 condition=dazed\nnext\nnext")
    assert table.owed == ["recovery Ada"]
    for record in table.run("set Ada condition=none"):
        assert "Ada" in shell("state", "--at", record.seq).out
