"""Odds against enumeration, and against play."""

from collections import Counter
from itertools import product
from statistics import fmean, pstdev

import pytest

from tests.table import seeded
from tracker.engine.decider import Deciding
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
        play = Deciding(system_of(table.fight), table.fight.copy(), draw, silent=True)
        yield step(play, lambda line, play=play: play.decide(read(table, play, line)))


def read(table, play, line):
    from tracker.fight.parse_context import ParseContext
    from tracker.fight.parsing import read_command

    return read_command(line, table.verbs, ParseContext(play.state))


def assert_close(samples, expected):
    assert abs(fmean(samples) - expected) <= 4 * pstdev(samples) / TRIALS**0.5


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
    expected = megs.summary(table.fight, 4, megs.spread_of(table.fight, [action], 4))

    def step(play, run):
        results = [draft.event for draft in run("roll") if hasattr(draft.event, "needs")]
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


def test_jags_rounds_lost_against_play(table):
    table(
        "fight F jags\nadd Bot object\nadd Tam dp=10 con=10\n"
        "afflict Bot Tam effects=-,S,S,D,D-2,U intensity=10 every-round"
    )
    expected = jags.rounds_lost(table.fight, table.fight[2], table.fight.sources[1].resisted, 4)

    def step(play, run):
        conditions = []
        for _ in range(4):
            run("next round")
            while any(play.decider.referee.owed(play.state)):
                run("roll")
            conditions.append(play.state[2].stats.get("condition", 0))
        return sum(each > 1 for each in conditions), conditions.count(1)

    for samples, value in zip(zip(*trials(table, step), strict=True), expected, strict=True):
        assert_close(samples, value)


def test_what_a_point_of_power_is_worth(table):
    table("fight F jags\nadd Bot\nadd Tam dp=10 con=10")
    attack = "afflict Bot Tam effects=stun-beam now intensity="
    rows = preview.odds(table, f"{attack}40 power=13", f"{attack}45")()[0].rows
    assert {row[0]: (row[1], row[4], row[-1]) for row in rows}["60"] == ("13", "13", "+3")
