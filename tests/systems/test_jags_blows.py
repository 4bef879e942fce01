"""A brawl: blocks, dodges, armour, toxins, minor foes, and the other uses of a turn."""

from pathlib import Path

import pytest

from tracker.systems.jags import blows
from tracker.views.board import Board


@pytest.fixture
def fight(table):
    table("""fight F jags
        add Vera side=a dp=30 con=12 rea=12 skill=13 base-damage=6 block=11 attacks="Knife: damage=10 penetrating"
        add Cop side=b npc dp=60 con=12 rea=10 skill=12 base-damage=6 block=12 dodge=10 armour=3/8
        keep venom effects=S,D,D,U,X intensity=60
        next
        roll Vera total=2
        roll Cop total=10""")
    return table


def offers(table):
    return [f"{each['kind']} {each['who']}" for each in table["pending"] if not each["required"]]


def test_a_hit_offers_one_reaction_until_its_damage_roll(fight):
    fight("attack Cop")
    fight.refuses("block Cop", "nothing to block")
    fight("roll Vera total=10")
    assert offers(fight) == ["block Cop", "dodge Cop"]
    fight("dodge")
    assert (fight.owed, fight.needs, offers(fight), fight["Cop/current/rea"]) == (["dodge Cop"], [7], [], 7)
    assert "fails to dodge Vera" in fight("roll Cop total=8")
    assert (fight.owed, offers(fight)) == (["damage Vera"], [])
    fight.refuses("block Cop", "once")


@pytest.mark.parametrize(
    ("before", "options", "offered", "because"),
    [
        ("note", "ranged", ["dodge Cop"], "ranged attack cannot be blocked"),
        ("act Cop 8", "", [], "2 REA left"),
        ("set Cop condition=dazed", "", [], "no state to block"),
        ("effect Cop Tied helpless", "", [], "no state to block"),
    ],
)
def test_a_block_that_is_not_possible_is_not_offered(fight, before, options, offered, because):
    fight(f"{before.replace('note', 'note x')}\nattack Cop {options}\nroll Vera total=10")
    assert offers(fight) == offered
    fight.refuses("block Cop", because)


def test_a_beam_can_be_dodged_before_its_save(fight):
    fight("afflict Vera Cop effects=U save=0 skill=12 ranged\nroll Vera total=12\ndodge Cop\nroll Cop total=10")
    assert (fight.owed, fight["Cop/out"]) == ([], False)


def test_a_waived_block_leaves_the_blow_and_a_block_is_no_turn(fight):
    fight("attack Cop\nroll Vera total=10\nblock Cop\nskip Cop")
    assert fight.owed == ["damage Vera"]
    assert "from round 2" in fight("skip Vera\nafflict Vera Cop effects=D save=0 now\nroll Cop total=9")


def test_a_block_comes_before_the_armor_save_and_ends_the_blow(fight):
    fight("attack Cop use=kn\nroll Vera total=9")
    assert (fight.owed, fight.needs) == (["armour save Cop"], [8])
    fight("block Cop")
    assert (fight.owed, fight.needs) == (["block Cop"], [8])
    assert "Recalled" in fight("roll Cop total=8") and fight.owed == []


@pytest.mark.parametrize(
    ("rolls", "dp", "poisoned"),
    [
        ("Vera 10, Vera 16", 50, False),  # Hit by 3: impact, with no save.
        ("Vera 9, Cop 8, Vera 15", 50, False),
        ("Vera 9, Cop 9, Vera 15", 43, True),
        ("Vera 9, Cop 9, Vera 0", 60, False),  # It penetrates, but the armour takes it all.
    ],
)
def test_a_knife_and_its_toxin_against_armour(fight, rolls, dp, poisoned):
    fight("attack Cop use=Knife carries=venom")
    told = fight("\n".join("roll {} total={}".format(*each.split()) for each in rolls.split(", ")))
    assert (fight["Cop/current/dp"], fight.owed) == (dp, ["save Cop"] * poisoned)
    assert "hits Cop with Knife" in told and ("spared venom" in told) != poisoned


def test_a_contact_attack_needs_only_a_hit(fight):
    fight(
        "keep shock effects=S save=8 contact\nattack Cop damage=0 carries=shock\nroll Vera total=13\nroll Vera total=0"
    )
    assert (fight.owed, fight.needs, offers(fight)) == (["save Cop"], [8], [])
    fight.refuses("attack Cop carries=Knife", "key")


def test_a_base_of_nothing():
    assert [blows.damage(0, roll, penetrating=False) for roll in (0, 7, 14, 15, 16, 18, 21, 30)] == [
        0,
        0,
        0,
        1,
        2,
        3,
        3,
        3,
    ]


@pytest.mark.parametrize(
    ("sheet", "options", "needs"),
    [
        ("agi=7", "", 16),
        ("agi=7", "ranged", 14),
        ("agi=14", "mod=-2", 7),
        ("agi=14 to-be-hit=-1/2", "", 12),
        ("agi=14 to-be-hit=-1/2", "ranged", 15),
        ("agi=14 condition=unconscious", "", 13),
        ("agi=8 condition=unconscious", "", 15),
    ],
)
def test_the_number_to_hit(fight, sheet, options, needs):
    fight(f"set Cop {sheet}\nattack Cop {options}")
    assert fight.needs == [needs]


def test_a_foe_with_adp_alone_saves_falls_and_heals(fight):
    fight("add Mook side=b npc adp=10 con=10\nskip Mook\nafflict Vera Mook effects=4 intensity=10 now")
    assert fight.needs == [8]
    fight("roll Mook total=9\ndamage Mook 50")
    assert (fight["Mook/out"], fight.owed) == (True, [])
    fight("heal Mook 3")
    assert (fight["Mook/out"], fight["Mook/current/adp"]) == (False, 3)


def test_healing_restores_dp_and_then_adp(fight):
    fight("set Vera adp=5\ndamage Vera 8\nheal Vera 5")
    assert (fight["Vera/current/dp"], fight["Vera/current/adp"]) == (30, 2)


def test_a_second_attack_waits_for_the_first_ones_wound_and_can_be_withdrawn(fight):
    fight("attack Cop damage=30\nattack Cop\nroll Vera total=13\nroll Vera total=13")
    assert (fight.owed, fight["Vera/current/rea"]) == (["wound Cop"], 7)
    fight("roll Cop total=0")
    assert (fight.owed, fight["Vera/current/rea"]) == (["to-hit Vera"], 2)
    fight("withdraw")
    assert (fight.owed, fight["Vera/current/rea"]) == ([], 7)
    fight.refuses("withdraw", "no declared attack")


def test_holding_keeps_the_rea_that_is_left(fight):
    fight("act 4\nhold -1")
    assert fight["turn"] == ["Cop"]
    fight("next")
    assert (fight["turn"], fight["Vera/current/rea"]) == (["Vera"], 8)


def test_a_plain_check(fight):
    assert "passes the check (made by 0)" in fight("check con mod=-2\nroll Vera total=10")
    assert "fails the check" in fight("check Cop skill=9 rea=3\nroll Cop total=10") and fight["Cop/current/rea"] == 7
    fight.refuses("check Vera", "a stat or a number")


def test_wounds_show_on_the_board_the_sheet_and_in_the_account(fight):
    for amount, health in ((9, None), (1, "Hurt"), (20, "Injured"), (30, "Serious")):
        fight(f"damage Vera {amount}\nnote the wound roll can wait")
        assert fight["Vera/health"] == health
    assert "wound sizes: Minor 1, Major 10, Critical 30" in fight.explain(fight.seq("takes 30"))
    assert any("Major 1, Critical 10" in row.plain for row in Board(fight.fight).sheet(1))


def test_players_learn_no_number_of_an_npc_from_a_block_or_an_armor_save(fight):
    fight("set Vera armour=1/9\ndamage Cop 20\nskip Cop\nnext")
    lines = "attack Vera penetrating use=Claw\nroll Cop total=5\nblock Vera\nroll Vera total=9\nroll Vera total=2\nroll"
    public = "\n".join(record.public for record in fight.play(f"keep Claw on=Cop damage=7\n{lines}"))
    assert "Vera fails to block Cop" in public and "Vera makes the Armor Save" in public
    assert not any(word in public for word in ("needs ", "made by", "missed by", "Claw"))
    assert Board(fight.fight, players=True).as_json()["combatants"]["Cop"]["health"] is None


def test_the_recalled_numbers_can_be_replaced(fight):
    Path("book.toml").write_text("[blows]\nshort-action = 4\npenetrates-by = 0")
    fight("tables book.toml\nattack Cop use=Knife\nroll Vera total=13")
    assert fight.owed == ["armour save Cop"]
    fight("block Cop")
    assert fight["Cop/current/rea"] == 6


def test_an_attack_that_is_withdrawn_after_a_block_has_used_no_turn(fight):
    fight("attack Cop Vera now\nroll Cop total=9\nblock\nroll Vera total=0\nattack Cop\nwithdraw")
    assert "from round 2" in fight("afflict Cop Vera effects=D save=0 now\nroll Vera total=9")


def test_players_are_told_the_whole_blow_and_not_a_minor_foes_adp(fight):
    assert "Mook takes 60 damage" in [each.public for each in fight.play("add Mook npc adp=7\ndamage Mook 60")]
