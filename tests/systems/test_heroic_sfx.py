"""SFX and Limits, and correcting a post."""

from pathlib import Path

import pytest

from tests.systems.test_cases import look_up
from tracker.systems.heroic.sfx import SFX

ADA = "Team d8; Distinction: Hothead; Fire: Blast d10, Wall d8; SFX: Invulnerable; Limit: Wet; Combat Expert"
OTHERS_DEFEND = "post Bolt total=3\npost Ada total=3\nresolve"


@pytest.fixture
def fight(table):
    table(f"""fight F heroic
        add Ada side=heroes pp=3 traits="{ADA}"
        add Bolt side=heroes pp=3
        add Brute side=foes npc pool="d8 d8 d6"
        add Goon side=foes npc pool="d8 d8 d6"
        next""")
    return table


def pool(fight, who="Ada"):
    return " ".join(look_up(fight, f"posts/{who}/pool"))


def result(fight, who="Ada"):
    return fight[f"posts/{who}/total"], " ".join(fight[f"posts/{who}/effects"]), fight[f"{who}/pp"]


PLAYED = {
    # The post, its pool, and its total, effect and points left if every die shows 2 less than its size.
    "Area Attack": ("Brute,Goon traits=Team,Blast,Combat", "d6 d8 d8 d10", (14, "d8 d6", 3)),
    "Multipower": ("Brute traits=Team,Blast,Wall", "d6 d8 d8", (12, "d6", 3)),
    "Versatile": ("Brute traits=Team,Blast", "d8 d8 d8", (12, "d8", 3)),
    "Focus": ("Brute traits=Team,Blast,Combat,Hothead", "d8 d10 d10", (16, "d8", 3)),
    "Afflict": ("Brute traits=Team,Blast as=Webbed", "d6 d8 d10", (14, "d8", 3)),
    "Constructs": ("traits=Team,Blast as=Cover asset", "d6 d8 d10", (14, "d8", 3)),
    "Dangerous": ("Brute traits=Team,Blast", "d6 d8 d8", (12, "d8", 3)),
    "Burst": ("Brute traits=Team,Blast,Combat,Hothead", "d8 d8 d8 d12", (18, "d4", 3)),
    "Unleashed": ("Brute traits=Team,Blast,Combat double=Blast", "d8 d8 d10 d10", (16, "d8", 3)),
    "Boost": ("Brute traits=Team,Blast,Combat", "d8 d8 d12", (16, "d8", 3)),
    "Second Wind": ("Brute traits=Team,Blast,Combat", "d8 d8 d12", (16, "d8", 3)),
    "Berserk": ("Brute traits=Team,Blast", "d6 d8 d10", (14, "d6", 3)),
    "Counterattack": ("Brute traits=Team,Blast,Combat", "d8 d8 d10", (14, "d8", 3)),
}


@pytest.mark.parametrize("name", [name for name, steps in SFX.built_in.items() if not steps.ignores])
def test_each_standard_sfx_is_played_and_its_account_names_it(fight, name):
    words, dice, expected = PLAYED[name]
    fight(f'set Ada physical=d6\npost Ada {words} sfx="{name}"')
    assert pool(fight) == dice
    fight(f"roll Ada {' '.join(str(size - 2) for size in fight.events('heroic.posted')[0].pool)}")
    assert result(fight) == expected and name in fight.explain(fight.seq("has a total"))


def test_a_gms_own_sfx_goes_into_the_log(fight):
    file = Path("own.toml")
    file.write_text('[sfx.Haymaker]\ncost = 1\npower = "double"\neffect-up = "stress"')
    fight("sfx own.toml")
    file.unlink()
    fight("post Ada Brute traits=Team,Blast sfx=Haymaker faces=2,9,8")
    assert result(fight) == (17, "d10", 2)


def test_a_final_pools_die_is_only_named(fight):
    fight('post Bolt Brute pool="d12 d10 d8" sfx=Unleashed up=d10 final')
    assert pool(fight, "Bolt") == "d8 d10 d12"


def test_a_limit_is_for_powers(fight):
    fight.refuses("limit Ada Team", "no Limit or power")
    fight("limit Ada")
    assert fight["Ada/pp"] == 4
    fight.refuses("post Ada Brute traits=Team,Wall", "shut down")


def test_players_are_not_told_an_npcs_sfx_or_trauma(fight, shell):
    fight('add Spy side=foes npc hidden traits="Team d8; Gun: Shot d10; SFX: zqEye (Berserk); Limit: Jam"')
    fight('add Ox side=foes npc physical=d6 physical-trauma=d12 traits="Horns: Gore d10; SFX: zqRally (Second Wind)"')
    fight("post Spy traits=Team,Shot sfx=zqEye\nlimit Spy\npost Ox traits=Gore sfx=zqRally\nundo\nundo\nundo")
    fight("rule order=turns\nplace Ox 1\npost Ox Ada total=10 effect=d8\npost Ada traits=Team,physical-trauma")
    told = shell("log", "--players").out
    assert "Ada reacts" in told and [word for word in ("zq", "Limit", "someone", "trauma") if word in told] == []


def test_ignoring_one_blow_lets_in_another_that_came_too_late(fight):
    fight("inflict Ada d12\npost Brute Ada total=15 effect=d8\npost Goon Ada total=14 effect=d10 as=mental")
    fight(f"{OTHERS_DEFEND}\nignore Ada")
    assert (fight["Ada/stress/physical"], fight["Ada/stress/mental"], fight["Ada/out"]) == ("d12", "d10", False)


@pytest.mark.parametrize("since", ["inflict Ada d12", "set Ada physical=none"])
def test_a_blow_cannot_be_ignored_once_that_stress_has_changed(fight, since):
    fight(f"post Brute Ada total=15 effect=d6\npost Goon total=3\n{OTHERS_DEFEND}")
    assert "ignore" in [each["kind"] for each in fight["pending"]]
    fight(since)
    fight.refuses("ignore Ada")


def test_an_asset_that_is_retained_before_the_roll_stays(fight):
    fight("inflict Ada d8 as=Cover asset\npost Ada Brute traits=Team,Cover\nretain Ada Cover\nroll Ada 3 4")
    assert fight["Ada/assets"] == {"Cover": "d8"}


def test_a_replaced_post_keeps_its_opportunity(fight):
    fight("post Brute Ada faces=1,4,5\nopportunity Brute by=Ada\npost Ada Brute traits=Blast push")
    fight("post Ada Goon traits=Blast push")
    assert pool(fight) == "d8 d10"


def test_a_usual_pool_has_nothing_that_was_for_one_roll(fight):
    fight("post Ada traits=Team,Blast,Wall hinder=Hothead sfx=Multipower faces=2,2,2,2\nskip Bolt,foes\nresolve\nnext")
    fight("post Ada Brute")
    assert pool(fight) == "d8 d8 d10"


def test_an_area_attack_takes_the_largest_stress(fight):
    fight("set Brute physical=d12\nset Goon physical=d4\npost Ada Brute,Goon traits=Team,physical")
    assert pool(fight) == "d6 d8 d12"


ROLLED = "post Ada Brute traits=Team,Hothead,Blast,Combat sfx=Afflict as=Webbed faces=5,6,7,4,3\nbuy Ada total"


@pytest.mark.parametrize(
    ("post", "correction", "expected"),
    [
        (ROLLED, "pay", (18, "d10", 2)),
        (ROLLED, "Goon as=physical", (18, "d8", 2)),
        (ROLLED, "faces=5,6,8,4,3", (19, "d10", 2)),
        ("post Ada Brute total=12 effect=d8 sfx=Afflict as=Webbed", "as=physical", (12, "d8", 3)),
        ("post Ada Brute total=12 effect=d8", "total=14", (14, "d8", 3)),
        ("post Ada Brute total=12 effect=d8", "effect=d8,d6 as=physical,Pinned", (12, "d8 d6", 2)),
        ("post Ada Brute total=12 effect=d8,d6 as=physical,Pinned", "effect=d8 as=physical", (12, "d8", 3)),
        ("post Ada Brute total=12 effect=d8 push", "total=9 effect=d6 spends=2", (9, "d6", 1)),
    ],
)
def test_a_correction_keeps_the_rest_and_settles_the_points(fight, post, correction, expected):
    fight(f"{post}\ncorrect Ada {correction}")
    assert result(fight) == expected


@pytest.mark.parametrize(
    ("post", "correction", "because"),
    [
        ("post Ada Brute traits=Team,Blast sfx=Burst", "push", "give its pool="),
        ("post Ada Brute total=12 effect=d8", "total=12 spends=1", "give its pool="),
        ("post Ada Brute,Goon traits=Team,Blast", "Brute", "may depend on its target"),
        ("post Ada Brute traits=Team,Blast\nroll Ada", "faces=8,10", "rolled by the program"),
        ("post Ada total=12 effect=d8 asset as=Cover lasting", "Brute as=physical", "keep its asset"),
    ],
)
def test_a_correction_that_would_lose_something_is_refused(fight, post, correction, because):
    fight(post)
    fight.refuses(f"correct Ada {correction}", because)


def test_a_renamed_asset_is_still_one_and_the_watcher_goes_for_a_corrected_target(fight):
    fight("post Ada Bolt total=30 effect=d8 asset as=Cover\ncorrect Ada Bolt as=Smoke\nroll")
    fight("post Brute Ada total=15 effect=d6\ncorrect Brute Bolt\nskip Bolt,Goon\nresolve\nnext\nwatcher")
    assert (fight["Bolt/assets"], fight["posts/Brute/targets"]) == ({"Smoke": "d8"}, ["Bolt"])
