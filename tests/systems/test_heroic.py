import random

import pytest

from tracker.views.board import Board


@pytest.fixture
def fight(table):
    table("""fight F heroic
        add Ada side=heroes pp=3 traits="Solo d10, Team d6; Distinction: Hothead d8; Fire: Blast d10, Flight d8"
        add Bo side=heroes pp=3
        add Brute side=villains npc pool="d10 d8 d6"
        next""")
    return table


def posted(table, who):
    return table[f"posts/{who}/total"], table[f"posts/{who}/effects"]


@pytest.mark.parametrize("seed", range(25))
def test_the_order_of_posting_never_changes_a_result(table, seed):
    luck, names = random.Random(seed), [f"{side} {n}" for side in ("Hero", "Foe") for n in range(1, 5)]
    posts = [
        f'post "{name}" "{luck.choice(names[4:] if at < 4 else names[:4])}" total={luck.randint(9, 12)} '
        f"effect=d{luck.choice((4, 8, 12))} {luck.choice(('', 'pay', 'pay pay-tie', 'pay-tie'))}"
        for at, name in enumerate(names)
    ]
    outcomes = []
    for attempt in range(3):
        table(f"fight F{attempt} heroic\nadd Hero count=4 side=a\nadd Foe count=4 side=b npc\ndoom d6 d8 d10\nnext")
        table("\n".join(luck.sample(posts, len(posts))))
        outcomes.append((table("resolve"), table["combatants"], table["doom"]))
    assert outcomes[0] == outcomes[1] == outcomes[2]


def test_a_pool_from_traits_charges_and_earns(fight):
    told = fight("post Ada Brute traits=Solo,Blast,Flight hinder=Hothead push")
    assert "with d10 d10 d8 d4 d6" in told and "earns 1 PP for a Distinction at d4" in told
    assert fight["Ada/pp"] == 2
    fight.refuses("post Ada Brute traits=Solo,Team", "one Affiliation")


def test_a_post_is_replaced_with_a_refund_until_its_dice_are_rolled(fight):
    fight(
        "post Ada Brute traits=Solo stunt\npost Brute Ada push\n"
        'post Ada Brute pool="d8 d8"\npost Brute Ada\nroll Ada 3 4'
    )
    assert (fight["Ada/pp"], fight["doom"]) == (3, ["d6", "d6"])
    fight.refuses("post Ada Brute total=20", "the post stands")


def test_choosing_by_hand_and_buying_after_the_roll(fight):
    fight('post Ada Brute pool="d12 d10 d8 d6 d4 d4" faces=9,7,5,3,2,1\nchoose Ada total=2,3 effect=1')
    assert posted(fight, "Ada") == (12, ["d12"])
    fight.refuses("choose Ada total=1,6", "no 1s")
    fight("buy Ada total\nbuy Ada effect as=Pinned")
    assert (*posted(fight, "Ada"), fight["Ada/pp"]) == (15, ["d12", "d4"], 1)


def test_a_doom_die_must_be_as_large_as_the_die_that_it_buys(fight):
    fight('post Brute Ada pool="d10 d10 d10 d8" faces=9,8,7,6')
    fight.refuses("buy Brute total", "too little")
    fight("doom d6 d8 d12\nbuy Brute total")
    assert (fight["doom"], fight["posts/Brute/total"]) == (["d6", "d12"], 23)


@pytest.mark.parametrize(("how", "doom"), [("", "d6 d6 d6"), ("step", "d6 d8"), ("count=3", "d6 d6 d10")])
def test_the_watcher_buys_opportunities_for_one_point(fight, how, doom):
    fight(f'post Ada Brute pool="4d8" faces=1,1,1,5\nopportunity Ada {how}')
    assert (" ".join(fight["doom"]), fight["Ada/pp"]) == (doom, 4)


def test_a_player_buys_the_watchers_opportunity_once(fight):
    fight("post Brute Ada faces=1,4,4\nopportunity Brute by=Bo")
    assert fight["Bo/pp"] == 2
    fight.refuses("opportunity Brute by=Ada", "unbought")


def test_what_was_suffered_this_round_is_not_offered_until_the_next(fight):
    fight("rule order=turns\npost Ada Brute total=12 effect=d8\npost Brute total=9\nresolve\nnext Bo")
    fight.refuses("post Bo Brute traits=physical", "no trait")
    assert "with d8" in fight("next round\npost Bo Brute traits=physical")


def test_complications_take_out_without_trauma_and_assets_join_pools(fight):
    fight("inflict Brute d12 as=Webbed\ninflict Brute d4 as=webbed\ninflict Ada d8 as=Cover asset")
    assert (fight["Brute/complications"], fight["Brute/out"], fight["Brute/trauma/physical"]) == (
        {"Webbed": "out"},
        True,
        None,
    )
    fight.refuses("post Brute Ada", "taken out")
    assert "Cover d8" in fight("inflict Brute none as=Webbed\npost Ada Brute traits=Cover")


def test_a_mob_loses_a_die_to_a_larger_effect(fight):
    fight("add Goons side=villains npc mob=2 mob-die=d8\ninflict Goons d8\ninflict Goons d10")
    assert (fight["Goons/stats/mob"], fight["Goons/out"]) == (1, False)
    assert "Goons is beaten" in fight("inflict Goons d12")


@pytest.mark.parametrize(("total", "effect", "stress"), [(9, "d8", None), (9, "d6", "d6"), (8, "d12", "d8")])
def test_recovery_is_against_the_doom_pool_and_the_stress(fight, total, effect, stress):
    fight(
        "set Ada physical=d8\nskip Bo\nskip Brute\n"
        f"post Ada total={total} effect={effect} recover\nroll doom 4 2 5\nresolve"
    )
    assert fight["Ada/stress/physical"] == stress


def test_the_watcher_posts_for_the_whole_side_and_sees_the_bill(fight):
    fight(
        'add Thug side=villains npc pool="d6 d6 d6"\npost Ada Brute total=30 effect=d8\nskip Bo\npost doom Bo\nwatcher'
    )
    assert (fight["posts/Brute/targets"], len(fight["posts"]), fight.owed) == (["Ada"], 4, [])
    assert "→ unpaid" in Board(fight.fight).situation[-1]
    assert Board(fight.fight).situation[0].startswith("Paying would land: ")
    fight("undo\nundo\npost Brute Ada total=9 effect=d10 pay")
    assert Board(fight.fight).situation == [
        "Doom pool 2d6 → d6; if resolved now:",
        "Ada 30 d8 physical at Brute → d8",
        "Brute 9 d10 physical at Ada → d8 (behind), pays d6",
    ]
    assert fight["doom"] == ["d6", "d6"]
    assert "→ d8" in Board(fight.fight).situation[1] and "→" not in "".join(Board(fight.fight, players=True).situation)


def test_a_standing_order_pays_and_the_fee_comes_before_the_tie(fight):
    fight("set Ada pays=both pp=1\nadd Boss side=villains npc\npost Boss total=20\npost Brute total=10\nskip Bo")
    fight("post Ada Brute total=10 effect=d10\nresolve")
    assert (fight["Ada/pp"], fight["Brute/stress/physical"]) == (0, "d6")


@pytest.mark.parametrize(
    ("rule", "ada", "brute", "stress"),
    [
        ("floor=lost", "total=5 effect=d4 pay", "total=9", None),
        ("floor=d4", "total=5 effect=d4 pay", "total=9", "d4"),
        ("ties=all", "total=9 effect=d8", "Bo total=9 effect=d6", "d6"),
        ("ties=targets", "total=9 effect=d8", "Bo total=9 effect=d6", "d8"),
        ("extraordinary=on", "total=19 effect=d8", "total=9", "d12"),
        ("compare-effects=on", "total=19 effect=d8", "Bo total=9 effect=d10", "d6"),
    ],
)
def test_house_rules(fight, rule, ada, brute, stress):
    fight(f"rule {rule}\nskip Bo\npost Ada Brute {ada}\npost Brute {brute}\nresolve")
    assert (fight["Brute/stress/physical"], fight["Ada/pp"]) == (stress, 3 - (rule == "floor=d4"))


@pytest.mark.parametrize(
    ("reaction", "brute", "ada"),
    [
        ("total=15", "d10", None),
        ("total=10", "d12", None),
        ("total=5", "out", None),
        ("total=5 effect=d12", "d12", None),
        ("total=16 effect=d8 pay", None, "d8"),
    ],
)
def test_turn_by_turn(fight, reaction, brute, ada):
    fight("rule order=turns\npost Ada Brute total=15 effect=d10")
    assert fight.owed == ["reaction Brute"]
    fight(f"post Brute {reaction}\nresolve")
    assert (fight["Brute/stress/physical"], fight["Ada/stress/physical"]) == (brute, ada)


def test_the_actor_names_who_is_next_and_the_watcher_can_interrupt(fight):
    fight("rule order=turns\nnext Bo")
    fight.refuses("next Ada", "has had a turn")
    fight("interrupt Brute\nnext Bo\nnext Brute")
    assert (fight["round"], fight["turn"], fight["doom"]) == (2, ["Brute"], ["d6"])


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ('post Bo Brute pool="d7"', 'no "d7"'),
        ('post Bo Brute pool="d6 d8" faces=9,2', "never 9"),
        ('post Bo Brute pool="31d6"', "limit is 30"),
        ("post Bo total=9 effect=d8", "needs a target"),
        ("next", "Bo owes a post"),
    ],
)
def test_bad_input_leaves_the_other_posts(fight, line, because):
    fight("post Ada Brute total=9 effect=d8")
    fight.refuses(line, because)
    assert list(fight["posts"]) == ["Ada"]


def test_two_d12_end_the_scene(fight):
    fight.refuses("doom end-scene", "too little")
    fight("doom d6 d12 d12\ndoom end-scene")
    assert (fight["ended"], fight["doom"]) == (True, ["d6"])


def test_nothing_is_paid_for_a_target_who_has_left(fight):
    fight(
        "add Boss side=villains npc\npost Boss total=20\nskip Bo\n"
        "post Ada Brute total=9 effect=d8 pay\nremove Brute\nresolve"
    )
    assert fight["Ada/pp"] == 3


def test_stress_that_the_gm_inflicts_also_waits_for_the_next_round(fight):
    fight("inflict Brute d10")
    fight.refuses("post Ada Brute traits=physical", "no trait")


def test_a_total_is_not_dropped_for_faces_written_in_the_pool(table):
    table("fight F heroic\nadd Ada\nadd Bo")
    table.refuses('post Bo Ada pool="d8: 3, d6: 2" total=14 effect=d8', "No choice among those faces")


def test_the_bill_says_that_a_die_is_too_small_for_a_mob(fight):
    fight("add Rats side=villains npc mob=3 mob-die=d8\npost Rats Bo total=20 effect=d6")
    fight("post Ada Rats total=9 effect=d10\npost Bo Rats total=8 effect=d10 pay")
    paying, *_, last = Board(fight.fight).situation
    assert paying == "Paying would land: Ada d8 (no harm)" and last.endswith("→ d8 (behind), no harm, pays 1 PP")


def test_the_bill_says_which_of_two_targets_is_unharmed(fight):
    fight("add Rats side=villains npc mob=3 mob-die=d8\npost Ada Brute,Rats total=9 effect=d8,d6")
    assert Board(fight.fight).situation[-1].endswith("at Brute and Rats → d8 d6, no harm to Rats")


def test_the_bill_does_not_call_one_unharmed_whom_another_die_harms(fight):
    fight("add Rats side=villains npc mob=3 mob-die=d8\npost Ada Rats total=9 effect=d10,d4")
    assert Board(fight.fight).situation[-1].endswith("at Rats → d10 d4")


def test_the_bill_tells_an_asset_from_an_attack(fight):
    fight("post Ada Bo total=30 effect=d10 asset as=Cover\nroll")
    assert Board(fight.fight).situation[-1].startswith("Ada 30 d10 Cover for Bo")


def test_the_bill_says_whom_a_post_would_put_out(fight):
    fight("set Brute physical=d12\npost Brute Bo total=20 effect=d6\npost Ada Brute total=9 effect=d10\nskip Bo")
    assert Board(fight.fight).situation[0] == "Paying would land: Ada d8 (Brute out)"


def test_the_bill_tells_a_recovery_from_an_attack(fight):
    fight("set Bo physical=d8\npost Ada Bo total=30 effect=d10 recover\nroll")
    assert Board(fight.fight).situation[-1].startswith("Ada 30 d10 off physical at Bo")


def test_a_stated_total_that_two_choices_make_leaves_the_larger_effect_die(fight):
    fight('post Ada Brute pool="d10 d10 d8 d8" faces=4,9,7,6 total=13')
    assert fight["posts/Ada/effects"] == ["d10"]
