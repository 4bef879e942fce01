"""Groups, the order by hand, effects that end at a turn, counters, and naming fights."""

import json

import pytest

from tracker.audit.verify import verify

THREE = "fight F megs\nadd Ada side=heroes init=30\nadd Bo side=heroes init=20\nadd Cy side=foes npc init=10\nnext\n"
ROLLED = THREE + "roll Ada,Bo,Cy 5\n"
GOONS = "fight F megs\nadd Ada side=heroes init=1 dex=1 body=30\n"
GOONS += "add Goon count=3 {} side=foes npc init=20 dex=9 str=3 body=5\n"


@pytest.fixture(autouse=True)
def it_verifies(table):
    yield
    assert not verify(table.log).corrected


@pytest.mark.parametrize("typed", ["Goon", "goon", "go", "foes", '"Goon 1","Goon 2",goon3'])
def test_a_name_stands_for_its_copies(table, typed):
    table(GOONS.format("") + f"damage {typed} 2")
    assert [table[f"Goon {n}/current/body"] for n in (1, 2, 3)] == [3, 3, 3]


def test_ones_own_name_comes_before_a_group_and_a_shared_start_is_refused(table):
    table(GOONS.format("") + 'add "Goon Boss" body=9\ndamage Goon 1')
    assert (table["Goon Boss/current/body"], table["Goon 1/current/body"]) == (9, 4)
    table.refuses("damage go 1", "could be")
    table("add Goon body=9\ndamage Goon 1")
    assert (table["Goon/current/body"], table["Goon 1/current/body"]) == (8, 4)


def test_the_fallen_are_healed_and_removed_with_their_group_but_not_attacked(table):
    table(GOONS.format("") + 'damage "Goon 1" 9\nattack Ada Goon now av=1 ev=1')
    assert table.events("megs.declared")[0].targets == (3, 4)
    table("withdraw Ada\ndamage Goon 9")
    table.refuses("attack Ada Goon now", "No Goon is standing")
    table("heal foes 99")
    assert table["Goon 1/current/body"] == 5
    table('damage "Goon 1" 9\nremove Goon')
    assert table["order"] == ["Ada"]


def test_copies_that_go_together_share_a_roll_and_a_turn_and_each_roll_their_attack(table):
    table(GOONS.format("together") + "next\nroll Goon 4\nroll Ada 1\nattack Ada")
    assert len(table.events("rolled")) == 2 and table["turn"] == ["Goon 1", "Goon 2", "Goon 3"]
    assert table.owed == ["attack Goon 1", "attack Goon 2", "attack Goon 3"]
    table("roll Goon 2+3")
    assert table.owed == ["attack Goon 2", "attack Goon 3"]
    table("roll Goon\nnext")
    assert table["turn"] == ["Ada"]


def test_one_copy_can_leave_the_shared_turn(table):
    table(GOONS.format("together") + 'next\nroll\nhold "Goon 2" 0')
    assert table["turn"] == ["Goon 1", "Goon 3"] and table["order"][-1] == "Goon 2"


def test_shared_faces_do_not_get_round_a_commitment(table):
    table(THREE + "commit Bo")
    table.refuses("roll heroes 10", "witnessed")


@pytest.mark.parametrize(
    ("system", "stats", "lines", "key", "expected"),
    [
        ("jags", "dp=30 con=12", "damage Imp 3\nheal Imp 1", "Imp 2/current/dp", 28),
        ("jags", "dp=30 con=12", "damage Imp 3\nset Imp damage-=99", "Imp 2/current/dp", 30),
        ("jags", "rea=12", "next\nroll\nact Imp short", "Imp 2/current/rea", 9),
        ("megs", "body=5", "damage Imp 3\nset Imp body-damage-=99", "Imp 2/current/body", 5),
        ("megs", "mind=5", "damage Imp 9 type=mental killing\nheal Imp 1", "Imp 2/current/mind", -3),
        ("megs", "", "next\nskip Imp,Ada", "pending", []),
        ("heroic", "", "inflict Imp d8", "Imp 2/stress/physical", "d8"),
        ("heroic", "", "pp Imp +2", "Imp 2/pp", 3),
        ("heroic", 'pool="d8 d8 d6"', "next\npost Imp Ada\npay Imp", "posts/Imp 2/targets", ["Ada"]),
        ("heroic", "", "effect Imp Lit\nclear Imp", "Imp 2/effects", []),
    ],
)
def test_verbs_take_a_group(table, system, stats, lines, key, expected):
    table(f"fight F {system}\nadd Ada side=a{' dp=30' * (system == 'jags')}\nadd Imp count=2 side=b {stats}\n{lines}")
    assert table[key] == expected


def test_jags_copies_each_roll_to_hit(table):
    table(
        "fight F jags\nadd Ada dp=30\nadd Imp count=2 together skill=12 base-damage=3\nnext\nskip Ada\nroll\nattack Ada"
    )
    assert table.owed == ["to-hit Imp 1", "to-hit Imp 2"]


@pytest.mark.parametrize(
    ("lines", "order", "turn"),
    [
        ("place Cy 99", "Cy Ada Bo", "Cy"),
        ("place Ada after=Cy", "Bo Cy Ada", "Bo"),
        ("place Cy before=Bo\nplace Bo before=Cy", "Ada Bo Cy", "Ada"),
        ("place Cy before=Ada\nplace Bo before=Ada", "Cy Bo Ada", "Cy"),
        ("place Cy after=Ada\nplace Bo after=Ada", "Ada Bo Cy", "Ada"),
        ("check Ada av=1 ov=1\nplace Cy 99", "Cy Ada Bo", "Ada"),
        ("check Ada av=1 ov=1\nroll\nplace Cy 99\nnext", "Cy Ada Bo", "Cy"),
        ("next\nplace Ada 1\nnext", "Bo Cy Ada", "Cy"),
    ],
)
def test_the_order_by_hand(table, lines, order, turn):
    table(ROLLED + lines)
    assert (table["order"], table["turn"]) == (order.split(), [turn])


def test_moving_someone_who_has_acted_gives_no_second_turn(table):
    table(ROLLED + "next\nplace Ada 1\nnext\nnext")
    assert table["round"] == 2


def test_a_latecomer_who_is_placed_has_a_turn_after_all(table):
    table(ROLLED + "next\nadd Di init=90\nroll\nplace Di after=Bo\nnext")
    assert table["turn"] == ["Di"]


def test_a_fixed_count_holds_until_it_is_taken_back(table):
    table(THREE + "place Cy 50 always\nroll\nnext round")
    assert table.owed == ["initiative Ada", "initiative Bo"]
    table("place Cy rolled\nroll\nnext round")
    assert "initiative Cy" in table.owed


def test_heroic_turns_follow_the_order_by_hand(table):
    table("fight F heroic\nadd Ada\nadd Bo\nadd Cy\nnext")
    table.refuses("place Cy before=Bo", "simultaneous")
    table("rule order=turns\nplace Cy before=Bo\nnext")
    assert (table["order"], table["turn"]) == (["Ada", "Cy", "Bo"], ["Cy"])


@pytest.mark.parametrize("away", ["remove Ada\nadd ada side=heroes init=30", "out Ada fled\nback Ada"])
def test_leaving_and_coming_back_gives_no_second_action(table, away):
    table(ROLLED + f"check Ada av=1 ov=1\nroll\n{away}")
    assert table.owed == []
    table.refuses("check Ada av=1 ov=1", "no Dice Action left")


def test_nor_does_it_in_jags_or_heroic(table):
    table("fight J jags\nadd Ada rea=10\nadd Bo\nnext\nroll\nact Ada long\nremove Ada\nadd Ada rea=10")
    assert table["Ada/current/rea"] == 2
    table("fight H heroic\nrule order=turns\nadd Ada\nadd Bo\nnext\npost Ada total=9\nresolve\nremove Ada\nadd Ada")
    table.refuses("post Ada total=9", "no turn left")


@pytest.mark.parametrize(
    ("options", "turns_that_it_lasts"),
    [("until=Bo", 1), ("through=Bo", 2), ("until=Ada", 3), ("through=Ada", 4), ("through=Cy", 3)],
)
def test_an_effect_ends_at_a_turn(table, options, turns_that_it_lasts):
    table(ROLLED + f"effect Cy Lit {options}")
    for _ in range(turns_that_it_lasts):
        assert table["Cy/effects"]
        table("next")
        if table.owed:
            table("roll Ada,Bo,Cy 5")
    assert table["Cy/effects"] == []


def test_the_helpless_lose_the_turn_that_passes(table):
    table(ROLLED + "effect Bo Stunned through=Bo helpless")
    table.refuses("check Bo av=1 ov=1 now", "helpless (Stunned)")
    table("next")
    assert (table["turn"], table["Bo/effects"]) == (["Cy"], [])
    table("next")
    assert table["round"] == 2


def test_an_effect_whose_turn_never_comes_ends_with_that_round(table):
    table(ROLLED + "effect Cy Lit until=Bo\nremove Bo\nnext round")
    assert table["Cy/effects"] == []


def test_the_helpless_owe_no_post(table):
    table("fight F heroic\nadd Ada\nadd Bo\nnext\neffect Bo Frozen until=Ada helpless")
    assert table.owed == ["post Ada"]
    table("post Ada total=9\nresolve\nnext")
    assert table.owed == ["post Ada", "post Bo"]


def test_players_are_not_told_whose_turn_ends_an_effect_if_that_one_is_hidden(table, shell):
    table(ROLLED + "add Lurker npc hidden\neffect Ada Marked until=Lurker")
    assert "Lurker" not in shell("state", "--players").out + shell("log", "--players").out


def test_being_out_outlasts_healing_and_back_does_not_heal(table):
    table(GOONS.format("") + 'next\ndamage Goon 2\nout Goon "gave up"\nheal Goon 9')
    assert table["Goon 1/out"] and "Goon 1 is out (gave up)" in table.log.record(table.seq("Goon 1 is out")).public
    table('damage "Goon 1" 9\nback foes')
    assert (table["Goon 1/out"], table["Goon 2/out"]) == (True, False)
    table.refuses('back "Goon 1"', "wounds")


def test_counters_are_carried_and_exported(table, shell):
    table('character Ada heroic counters="Arrows 12"\nfight A heroic\njoin Ada\ntrack Ada arrows -2\ntrack Ada xp 3')
    table("fight B heroic\njoin Ada\ntrack Ada XP +1\nend\nresume A")
    assert table["Ada/counters"] == {"Arrows": 10, "xp": 4} and set(table["Ada/stats"]) == {"pp"}
    table("end")
    assert json.loads(shell("roster", "list", "--json").out)[0]["counters"] == "Arrows 10, XP 4"
    table("undo")
    assert json.loads(shell("roster", "list", "--json").out)[0]["counters"] == "Arrows 12, XP 1"


def test_names_that_were_used_before_complete(table):
    table("fight A megs\nadd Ada\neffect Ada Dazzled\ntrack Ada arrows 3\nfight B jags\nadd Bo")
    assert table.completions("effect Bo da") == ["Dazzled"] and table.completions("track Bo a") == ["arrows"]


def test_renaming_and_archiving(table, shell):
    table("fight Old megs\nfight F megs\nadd Ada\nnext\nrename Ada Ida\nend\nrename fight Heist\narchive Old")
    assert (table["fight"], table["order"]) == ("Heist", ["Ida"]) and "Heist" in shell("report").out
    assert "Old" not in shell("fights").out and "Old" in shell("fights", "--archived").out
    assert table.completions("resume ") == ["Heist"] and "Old" in shell("state", "--fight", "Old").out
    table.refuses("rename fight old", "already a fight")
    table("undo\nundo")
    assert table["fight"] == "F" and list(table.campaign.fights) == ["Old", "F"]
    table("archive Old\nresume Old")
    assert "Old" in shell("fights").out
