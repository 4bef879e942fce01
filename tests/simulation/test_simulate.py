"""`simulate`: its moments, versions and tactics, from the shell."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

from events.refusal import Refusal
from tests.platforms import ROUNDBOOK, linux_only

DUEL = "fight Duel megs\nadd Ada side=Heroes dex=7 str=7 body=7 hp=9\nadd Brute side=villains npc dex=7 str=7 body=7"


def simulated(shell, *arguments, runs=200):
    return json.loads(shell("simulate", "--json", "--runs", runs, *arguments).out)


def test_it_stores_nothing_and_gives_each_sides_share_under_its_own_spelling(table, shell, path):
    table(DUEL)
    before = path.read_bytes()
    answer = simulated(shell, "--versus", "set Brute body=9")
    assert path.read_bytes() == before
    assert list(answer["wins"]) == ["Heroes", "villains"] and sum(answer["wins"].values()) == pytest.approx(1)
    assert answer["runs"] == 200 and answer["from"] == "its set-up"
    assert answer["rounds"] == pytest.approx(sum(int(number) * share for number, share in answer["ends_in"].items()))
    assert answer["falls"]["Brute"] == answer["casualties"]["villains"] == answer["wins"]["Heroes"]
    low, high = answer["intervals"]["Heroes"]
    assert low < answer["wins"]["Heroes"] < high and high - low == pytest.approx(0.137, abs=0.003)


def test_the_seed_alone_decides_the_answer(table, shell):
    table(DUEL)
    asked = ("--versus", "tactics heroes bid=2", "--seed", 7)
    alone = simulated(shell, *asked, "--cores", 1, runs=1500)
    assert simulated(shell, *asked, "--cores", 3, runs=1500) == alone
    assert simulated(shell, "--seed", 8, runs=1500)["ends_in"] != alone["ends_in"]


def test_it_neither_uses_nor_shows_the_tables_undone_dice_and_secrets(table, simulate):
    table(f"{DUEL}\nnext\nroll\nattack Ada Brute now")
    plain = simulate()
    table("roll\nundo\ncommit Brute")
    assert table.fight.undone_dice and table.fight.commitments
    assert simulate() == plain


def test_it_plays_from_now_from_any_event_or_from_the_set_up(table, shell):
    table(DUEL)
    fresh = simulated(shell)
    table("next\nroll\ndamage Brute 6")
    hurt, at = simulated(shell), table.seq("damage Brute 6")
    assert hurt["from"] == "now" and hurt["wins"]["Heroes"] > fresh["wins"]["Heroes"] + 0.1
    assert simulated(shell, "--set-up") == fresh
    table("damage Brute 1\nend\nfight Next jags")
    assert simulated(shell, "--fight", "Duel") == fresh
    assert simulated(shell, "--at", at)["wins"] == hurt["wins"]
    decided = simulated(shell, "--at", at + 3)
    assert decided["wins"] == {"Heroes": 1, "villains": 0} and "already decided" in decided["warnings"][0]


def test_a_second_wave_meets_the_wounded_and_the_set_up_says_whom_it_lacks(table, simulate):
    table(f"{DUEL}\nnext\nroll\ndamage Brute 7\ndamage Ada 6")
    boss = "add Boss side=villains npc dex=7 str=7 body=7"
    assert simulate(boss)["wins"]["villains"] > 0.6
    table(boss)
    assert simulate(from_set_up=True)["warnings"][0].startswith("Not yet in the fight: Boss.")


def test_a_low_limit_on_rounds_does_not_cut_the_plays_short(table, simulate):
    table(f"{DUEL}\nset Ada body=12\nset Brute body=12")
    answer = simulate(runs=300, most_rounds=1)
    assert (answer["runs"], answer["warnings"]) == (300, []) and answer["undecided"] > 0.95


@pytest.mark.parametrize("declare", ["freely", "lowest-first"])
def test_a_team_has_one_target_and_tactics_for_all_cover_a_new_side(table, simulate, declare):
    table(f"fight F megs\nrule declare={declare}\nadd A count=3 side=a dex=40 str=40")
    answer = simulate("tactics all team target=spread; add B count=3 side=b dex=1 body=1", 30, most_rounds=1)
    assert answer["casualties"]["b"] == 1 and answer["tactics"]["b"] == "target=spread team"


def test_an_attack_that_cannot_be_made_gives_way_to_the_next(table, simulate):
    table('fight F jags\nadd A side=a dp=9 rea=7 skill=14 attacks="big: damage=30 rea=8; jab: damage=20"')
    table("add B side=b dp=5 con=10 immune=gas\nkeep gas effects=U save=3 kind=gas")
    assert simulate(runs=20)["attacks"]["A"].startswith("jab")
    assert simulate("tactics a with=gas", 20)["wins"]["a"] == 1
    table('fight G megs\nadd A side=a attacks="zap: av=9 ev=9 critical"\nadd B side=b dex=5 body=5')
    assert simulate(runs=20)["wins"]["a"] == 1


def test_versus_says_whether_a_change_is_real(table, shell):
    table(DUEL)
    page = shell("simulate", "--runs", 300, "--versus", "set Brute body=12; note tougher").out
    assert "versus: set Brute body=12; note tougher" in page
    assert next(line for line in page.splitlines() if line.startswith("Heroes to win")).endswith("real")
    idle = simulated(shell, "--versus", "set Brute mind=3")["change"]["wins"]["Heroes"]
    assert (idle["by"], idle["real"]) == (0, False)
    assert "none in any play" in shell("simulate", "--runs", 9, "--versus", "tactics villains defend").out


def test_the_page_warns_of_a_third_side_and_gives_a_mob_one_row(table, shell):
    table(f"{DUEL}\nadd Goon count=6 side=villains npc dex=2 str=2 body=2")
    page = shell("simulate", "--runs", 9, "--versus", "add Zed dex=9 str=9 body=9").out
    assert "In the second version, 3 sides each fight all the others: heroes, villains and players." in page
    assert "Goon 1-6" in page and "Goon 2" not in page


def test_someone_escapes_a_hold_only_if_it_lowers_their_attack(table, simulate):
    table('fight F megs\nadd Ada side=a dex=2 body=6 powers="Snare 8"\nadd Hulk side=b dex=6 str=4 body=9')
    table("attack Ada Hulk with=Snare now\nroll Ada 9+8\nset Ada dex=7\nset Hulk str=16")
    assert table.fight.holds
    assert simulate(most_rounds=1)["wins"]["b"] == 0 < simulate(most_rounds=2)["wins"]["b"]
    assert simulate('set Hulk powers="Energy Blast 19"', most_rounds=1)["wins"]["b"] > 0.8


def test_each_takes_whichever_of_the_named_attacks_they_have(table, simulate):
    table(f'{DUEL}\nset Ada powers="Snare 3"\nset Brute powers="Flash 3"')
    assert [each[:5] for each in simulate("tactics all with=Flash,Snare", 1)["attacks"].values()] == ["Snare", "Flash"]


def test_versus_can_bring_in_a_new_side_or_someone_from_the_roster(table, simulate):
    table(f"character Bo megs side=Heroes dex=9 str=9 body=9\n{DUEL}")
    assert simulate(versus="join Bo")["change"]["wins"]["Heroes"]["by"] > 0.3
    assert simulate(versus="add Orc side=orcs dex=12 str=12 body=12")["versus"]["wins"]["orcs"] > 0.9


def test_a_fight_that_cannot_end_is_reported_after_a_few_plays(table, shell):
    table("fight F jags\nadd Tam side=a dp=20 con=10\nadd Bot side=b dp=20 con=10")
    table("keep pain on=Bot effects=S save=9 every-round")
    page = shell("simulate").out
    assert "This fight does not end: no play did in 100 rounds." in page and "30 plays of 5,000" in page
    assert "Tam and Bot will not attack. That takes `skill`" in page and "Bot's pain counts only once" in page
    assert simulated(shell)["undecided"] == 1


@pytest.mark.parametrize(
    ("given", "because"),
    [
        ("tactics heroes tem=1", '"tactics heroes tem=1": There is no `tactics` key "tem"'),
        ("tactics nobody team", 'There is no side "nobody"'),
        ("tactics heroes with=Laser", 'Nobody on the side heroes would attack with "Laser"'),
        ("next; roll", '"roll" rolls dice'),
        ("set Ada dex=3;set Ada str=3", "a semicolon has a space after it"),
        ("undo", 'There is no verb "undo"'),
        ("remove Brute", "two sides or more"),
        ("set Brute dex=", "Brute has no DEX. Use `set Brute dex=N`. A hazard"),
    ],
)
def test_what_cannot_be_simulated_is_refused_with_its_cause(table, shell, given, because):
    table(DUEL)
    assert because in shell("simulate", "--given", given, status=1).err


def test_in_megs_each_uses_their_best_attack_and_falls_back_when_it_stops_working(table, simulate):
    table(
        f'{DUEL}\nset Ada powers="Energy Blast 9, Flight 12, Gun [Projectile Weapons 12, AV 12, Ammo 1], Snare 11"\n'
        'set Brute body=30 powers="Martial Artist 10"'
    )
    assert simulate(runs=1)["attacks"] == {"Ada": "Gun, AV 12 EV 12", "Brute": "Martial Artist, AV 10 EV 7"}
    assert simulate("tactics heroes with=snare", 20)["attacks"]["Ada"].startswith("Snare")
    assert simulate("set Brute body=12 str=0 powers=", 50)["wins"]["Heroes"] == 1


@pytest.mark.parametrize(
    ("tactics", "spends"), [("bid=3", True), ("last-ditch", True), ("team", False), ("defend", False)]
)
def test_each_megs_tactic_changes_the_fight(table, simulate, tactics, spends):
    table(f'{DUEL}\nadd Bo side=heroes dex=7 str=2 body=9 powers="Force Shield 15"\nset Brute dex=10 str=9 body=9')
    answer = simulate(runs=250, versus=f"tactics heroes {tactics}")
    change = answer["change"]
    assert change["wins"]["Heroes"]["real"] or change["rounds"]["real"]
    assert (answer["spent"]["Ada"], answer["versus"]["spent"]["Ada"] > 0) == (0, spends)


@pytest.mark.parametrize(("target", "falls"), [("weakest", ["Low"]), ("strongest", ["High"]), ("spread", ["Mid"])])
def test_the_target_is_chosen_by_side(table, simulate, target, falls):
    table('fight F jags\nadd A side=a dp=9 rea=5 attacks="ray: effects=U save=-1"')
    table("add Mid side=b dp=20\nadd Low side=b dp=30 damage=25\nadd High side=b dp=9 adp=20")
    answer = simulate(f"tactics a target={target}", 5, most_rounds=1)
    assert [name for name, share in answer["falls"].items() if share] == falls


def test_in_jags_reactions_and_kept_attacks_are_tactics(table, simulate):
    table(
        "fight F jags\nadd Vera side=party dp=12 con=11 rea=13 skill=12 base-damage=6 block=16\n"
        "add Bot side=bots npc dp=12 con=11 rea=10 skill=12 base-damage=6\n"
        "keep sleep on=Bot effects=U save=4\nkeep pain effects=S save=9 every-round"
    )
    assert simulate(versus="tactics party react")["change"]["wins"]["party"]["by"] > 0.2
    assert simulate(versus="tactics bots with=sleep")["change"]["wins"]["party"]["by"] < -0.15
    with pytest.raises(Refusal, match="Start it with `afflict`"):
        simulate("tactics bots with=pain")


@pytest.mark.parametrize("order", ["simultaneous", "turns"])
def test_in_heroic_a_standing_order_is_followed_and_doom_dice_are_counted(table, simulate, order):
    table(f'fight F heroic\nrule order={order}\nadd Ada side=a pp=3 pays=react pool="3d8"')
    table('add Bo side=a pp=3 pool="3d8"\nadd Cy side=b npc pool="4d10"')
    answer = simulate(versus="tactics b pay push")
    assert answer["spent"]["Ada"] > 0 == answer["spent"]["Bo"] == answer["spent"]["Doom"]
    assert answer["versus"]["spent"]["Doom"] > 1


@linux_only
def test_ctrl_c_stops_it_and_its_helpers_without_a_traceback(table, path):
    table(DUEL)
    command = [*ROUNDBOOK, "-c", path, "simulate", "--runs", "1000000", "--cores", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while not any(map(_ignores_ctrl_c, _spawned_by(process.pid))):
            assert process.poll() is None
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]  # It ends only once every helper has.
    assert process.returncode == 130


def _spawned_by(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [each for each in children if "spawn_main" in Path(f"/proc/{each}/cmdline").read_text()]


def _ignores_ctrl_c(pid):
    ignored = int(re.search(r"SigIgn:\s*(\w+)", Path(f"/proc/{pid}/status").read_text())[1], 16)
    return ignored >> (signal.SIGINT - 1) & 1
