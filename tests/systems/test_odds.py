"""Odds against enumeration, and against play."""

from collections import Counter
from functools import partial
from itertools import product
from statistics import fmean, pstdev

import pytest

from tests.table import seeded
from tracker.engine.decider import Deciding
from tracker.fight.parse_context import ParseContext
from tracker.fight.parsing import read_command
from tracker.fight.system import system_of
from tracker.systems.heroic import dice
from tracker.systems.heroic import odds as heroic
from tracker.systems.jags import odds as jags
from tracker.systems.megs import odds as megs
from tracker.views import preview

TRIALS = 1500


def trials(table, step):
    """Plays on from the current state many times, on seeded dice."""
    draw = seeded(1)
    for _ in range(TRIALS):
        play = Deciding(system_of(table.fight), table.fight.copy(), draw)
        yield step(play, partial(decide, table, play))


def decide(table, play, line):
    play.decide(read_command(line, table.verbs, ParseContext(play.state)))
    return play.events


def assert_close(samples, expected):
    """What is too rare to turn up in the trials shows no spread."""
    assert abs(fmean(samples) - expected) <= max(4 * pstdev(samples) / TRIALS**0.5, 1 / TRIALS)


def test_the_megs_roll_against_enumeration():
    counts = Counter()
    for a, b, c, d in product(range(1, 11), repeat=4):
        rolls_on = a == b and 1 < a < 3
        counts[2 if rolls_on and c == d == 1 else a + b + (c + d) * rolls_on] += 1
    assert megs.rolls(5) == pytest.approx({total: ways / 10**4 for total, ways in counts.items()})
    assert sum(megs.rolls(None).values()) == pytest.approx(1, abs=1e-12)
    assert megs.rolls(None)[2] == pytest.approx(0.01 / 0.91, abs=3e-13)


@pytest.mark.parametrize("rule", ["best", "own"])
@pytest.mark.parametrize("weapon", ["", "with=Gun"])
def test_megs_odds_against_play(table, rule, weapon):
    table(
        f"fight F megs\nrule team-roll={rule}\nadd A count=3 side=a dex=6 str=7 "
        'powers="Gun [Energy Blast 9, R#7]"\nadd B dex=12 body=7 powers="Energy Absorption 3, Force Field 1"\n'
        f"attack a B team now {weapon}"
    )
    action = table.fight.actions[1]
    expected = megs.summary(table.fight, 4, megs.parts_of(table.fight, action, 4))

    def step(play, run):
        results = [event for event in run("roll") if hasattr(event, "needs")]
        return (
            any(each.roll >= each.needs for each in results),
            sum(each.raps for each in results),
            bool(play.state[4].out),
        )

    for samples, value in zip(zip(*trials(table, step), strict=True), expected, strict=True):
        assert_close(samples, value)


def test_megs_odds_show_what_a_point_and_a_team_are_worth(table, shell):
    table("fight F megs\nadd Ada dex=8 str=8\nadd Bo dex=8 str=8\nadd Brute dex=8 body=8")
    rows = {row[0]: float(row[1].rstrip("%")) for row in preview.odds(table, "attack Ada,Bo Brute team")()[0].rows}
    assert rows["each alone"] == rows["+1 HP OV"] < rows["as declared"] == rows["+1 HP RV"] < rows["+1 HP AV each"]
    assert "█" in shell("odds", "attack Ada Brute").out and not table.writer.refresh()


@pytest.mark.parametrize("prefer_effect", [False, True])
@pytest.mark.parametrize("pool", [(8,), (4, 12), (6, 6, 10), (4, 6, 8, 12), (4, 4, 6, 6, 8), (4, 4, 4, 4, 4, 6)])
def test_heroic_odds_against_enumeration(pool, prefer_effect):
    rolls = [list(zip(pool, faces, strict=True)) for faces in product(*(range(1, size + 1) for size in pool))]
    choices = ((dice.choose(rolled, prefer_effect=prefer_effect), rolled) for rolled in rolls)
    counts = Counter((choice.total(rolled), choice.effects(rolled, 1)[0]) for choice, rolled in choices)
    assert heroic.outcomes(pool, prefer_effect=prefer_effect) == pytest.approx(
        {key: n / len(rolls) for key, n in counts.items()}
    )


def test_heroic_odds_against_play(table):
    table(
        'fight F heroic\nadd Ada\nadd Brute npc\nnext\npost Ada Brute pool="d10 2d8 d6"\npost Brute Ada pool="d12 2d6"'
    )
    ahead = float(preview.odds(table)()[0].rows[0][1].rstrip("%")) / 100
    assert_close(
        list(trials(table, lambda play, run: run("roll") and play.state.posts[1].total > play.state.posts[2].total)),
        ahead,
    )


@pytest.mark.parametrize("sfx", ["Burst", "Dangerous", "Versatile"])
def test_heroic_odds_include_an_sfx(table, sfx):
    table('fight F heroic\nadd Ada traits="Team d8; Fire: Blast d10; Combat Expert"\nadd Bo npc\nnext')
    table(f"post Bo Ada total=12 effect=d6\npost Ada Bo traits=Team,Blast,Combat sfx={sfx}")
    ahead = float(preview.odds(table)()[0].rows[0][1].rstrip("%")) / 100
    assert_close(list(trials(table, lambda play, run: run("roll") and play.state.posts[1].total > 12)), ahead)


def test_jags_levels_against_enumeration(table):
    table("fight F jags\nadd Bot\nadd Tam dp=10 con=12\nafflict Bot Tam effects=stun-beam intensity=10 now")
    totals = [sum(face if face < 6 else 0 for face in faces) for faces in product(range(1, 7), repeat=4)]
    spans = [(0, 5), (6, 10), (11, 13), (14, 16), (17, 19), (20, 20)]
    spread = jags.levels(table.fight, table.fight[2], table.fight.owed_rolls[0].attack.resisted)
    assert list(spread.values()) == pytest.approx(
        [sum(low <= total <= high for total in totals) / 1296 for low, high in spans]
    )


AURA = "intensity=10 every-round"
BEAM = "intensity=12 now skill=12 ranged"
KNIFE = "attack Bot Tam skill=14 damage=7 penetrating damage-mod=1 now"


@pytest.mark.parametrize(
    ("sheet", "line"),
    [
        ("dp=10", f"afflict Bot Tam effects=-,S,S,D,D-2,U {AURA}"),
        ("dp=12 adp=3", f"afflict Bot Tam effects=-,1,S+2,4,Dazed+6,Dead {AURA} rounds=3"),
        ("adp=9", f"afflict Bot Tam effects=1,2,3,4,5 {AURA}"),
        ("dp=10", f'afflict Bot Tam effects="S 2 rounds,slow,paralysed 2 rounds,U for 2 rounds,D 3 rounds" {AURA}'),
        ("dp=10 agi=8", f"afflict Bot Tam effects=daze-beam psionic {BEAM}"),
        ("dp=12 armour=2/6", f"{KNIFE} carries=venom"),
    ],
)
def test_jags_outlook_against_play(table, sheet, line):
    table(f"fight F jags\nadd Bot\nadd Tam con=10 wil=7 {sheet}\nkeep venom effects=S,D,4,U,X intensity=14")
    table(f"place Bot 1 always\nplace Tam 0 always\n{line}")
    asked = jags._asked(table.fight, 0)
    expected = asked.outlook(table.fight[2], 4)

    def step(play, run):
        referee, stunned, lost, was_out = play.decider.referee, 0, 0, False
        for opening in ("note", "next round", "next round", "next round", "next round"):
            run("next round" if opening != "note" else "note the attack lands")
            while any(referee.owed(play.state)):
                run("roll")
            tam = play.state[2]
            loses = bool(play.state.round) and not referee.can_act(play.state, tam)
            lost += loses
            was_out |= bool(tam.out)
            stunned += bool(play.state.round) and not loses and tam.stats.get("condition") == 1
        damage = tam.stats.get("damage", 0) + tam.stats.get("adp-damage", 0)
        return stunned, lost, damage, was_out, tam.out in ("dying", "dead")

    for samples, value in zip(zip(*trials(table, step), strict=True), expected, strict=True):
        assert_close(samples, value)


def tolls(table, first, second):
    """For each of the two attacks, its rows by name."""
    panels = preview.odds(table, first, second)()
    return [{row[0]: dict(zip(panel.header[1:], row[1:], strict=True)) for row in panel.rows} for panel in panels[:2]]


def test_one_shot_of_a_beam_is_no_endless_aura(table):
    table("fight F jags\nadd Bot\nadd Tam count=2 dp=30 con=12")
    beam = "afflict Bot Tam effects=daze-beam intensity=30 ap=10"
    once, aura = tolls(table, f"{beam} now", f"{beam} every-round")
    assert (once["Tam 1"]["lost"], once["all 2"]["lost"], aura["Tam 1"]["lost"]) == ("1.2", "2.4", "9.2")
    assert once["for each of 10 AP"]["lost"] == "0.241"
    sure, aimed = tolls(table, f"{beam} now", f"{beam} now skill=10")
    assert (sure["Tam 1"]["affected"], aimed["Tam 1"]["affected"]) == ("90.3%", "50.2%")


def test_power_touches_a_giant_where_intensity_does_not(table):
    table("fight F jags\nadd Bot\nadd Giant dp=1000000000 con=12\nadd Tam dp=60 con=12")
    attack = "afflict Bot Giant,Tam effects=stun-beam now intensity="
    power, intensity = tolls(table, f"{attack}1000 power=18", f"{attack}2000")
    assert (power["Giant"]["affected"], intensity["Giant"]["affected"]) == ("9.7%", "0.0%")


@pytest.mark.parametrize("intensity", range(40, 45))
def test_a_point_of_power_is_worth_the_same_between_two_roundings(table, intensity):
    table("fight F jags\nadd Bot\nadd Tam dp=60 con=10")
    attack = f"afflict Bot Tam effects=stun-beam now intensity={intensity}"
    assert preview.odds(table, attack, f"{attack} power=13")()[2].rows == [("Tam", "+5")]


def test_blows_are_compared_and_a_running_aura_has_odds(table):
    table("fight F jags\nadd Bot skill=12\nadd Tam dp=20 con=10 armour=2")
    fist, knife = tolls(table, "attack Bot Tam damage=5 now", "attack Bot Tam damage=5 penetrating now")
    assert float(fist["Tam"]["damage"]) < float(knife["Tam"]["damage"])
    table("afflict Bot Tam effects=S save=10 every-round rounds=4\nnext\nroll\nroll")
    assert preview.odds(table)()[-1].title == "This attack, for 3 rounds: its toll in 10 rounds"


def test_a_toll_with_too_many_outcomes_is_given_up_and_the_levels_stay(table):
    table("fight F jags\nadd Bot\nadd Tam dp=100000 con=12")
    levels, toll = preview.odds(table, "afflict Bot Tam effects=13,170,311,701,1103 save=10 every-round rounds=30")()
    assert "too many outcomes" in toll.title and len(levels.rows) == 6


def test_a_toll_counts_a_passing_knockout_the_dead_and_the_immune(table):
    table("fight F jags\nadd Bot\nadd Tam dp=9 con=12 immune=gas\nadd Ghost dp=9 con=12 condition=dead")
    attack = 'effects="U 2 rounds" save=-1 now'
    works, fails = tolls(table, f"afflict Bot Tam {attack}", f"afflict Bot Tam,Ghost {attack} kind=gas")
    assert (works["Tam"]["out"], works["Tam"]["lost"]) == ("100.0%", "2.0")
    assert (fails["Tam"]["affected"], fails["Ghost"]["dies"]) == ("0.0%", "100.0%")
