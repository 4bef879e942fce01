"""A simulation agrees with exact odds, and with fights that are typed and stored."""

import re
from collections import Counter
from contextlib import suppress
from itertools import product
from math import sqrt
from statistics import fmean, pstdev

import pytest

from events.refusal import Refusal
from tests.players import PLAYERS
from tests.table import seeded
from tracker.engine.decider import Deciding, Remembering
from tracker.fight.next_step import next_step
from tracker.simulation.request import Request, prepare
from tracker.simulation.runs import play
from tracker.systems.jags.outlook import at_or_under
from tracker.systems.megs import odds

RUNS = 2000


def assert_share(found, exact, runs=RUNS):
    assert abs(found - exact) <= 4 * sqrt(exact * (1 - exact) / runs)


def first_wins_a_duel(first, second):
    """Each has that chance to end it with a blow."""
    return first / (1 - (1 - first) * (1 - second))


def knock_out_chance(table, line, target):
    table(line)
    (action,) = table.fight.actions.values()
    chance = odds.summary(table.fight, target, odds.parts_of(table.fight, action, target)).knock_out
    table("undo")
    return chance


def test_a_megs_duel_goes_as_its_odds_say(table, simulate):
    table("fight F megs\nadd A side=a dex=4 str=6 body=1 init=90\nadd B side=b dex=7 str=3 body=1 init=0")
    first, second = knock_out_chance(table, "attack A B now", 2), knock_out_chance(table, "attack B A now", 1)
    answer = simulate(runs=RUNS)
    assert_share(answer["wins"]["a"], first_wins_a_duel(first, second))
    assert_share(answer["ends_in"][1], 1 - (1 - first) * (1 - second))


def test_a_team_attack_is_worth_what_its_odds_say(table, simulate):
    table("fight F megs\nadd A count=4 side=a dex=4 str=4\nadd B side=b dex=9 body=5")
    together, alone = knock_out_chance(table, "attack a B team now", 5), simulate(runs=RUNS, most_rounds=1)
    assert_share(simulate("tactics a team", RUNS, most_rounds=1)["wins"]["a"], together)
    assert alone["wins"]["a"] < together - 0.1


def test_a_jags_duel_goes_as_its_saves_say(table, simulate):
    table(
        'fight F jags\nadd A side=a dp=10 rea=5 attacks="ray: effects=U save=12"\n'
        'add B side=b dp=10 rea=5 attacks="ray: effects=U save=9"\nplace A 9 always\nplace B 1 always'
    )
    exact = first_wins_a_duel(1 - at_or_under(12), 1 - at_or_under(9))
    assert_share(simulate(runs=RUNS)["wins"]["a"], exact)


def test_a_heroic_duel_goes_to_the_higher_total(table, simulate):
    table(
        'fight F heroic\nrule floor=d4\nadd A side=a physical=d12 pool="3d8"\nadd B side=b npc physical=d12 pool="3d6"'
    )

    def totals(sides):
        """With the foe's d12 of stress."""
        rolls = product(*(range(1, size + 1) for size in (sides, sides, sides, 12)))
        return Counter(sum(sorted(face for face in faces if face > 1)[-2:]) for faces in rolls)

    every = (8 * 6) ** 3 * 12**2
    pairs = [(a - b, ways * others / every) for (a, ways), (b, others) in product(totals(8).items(), totals(6).items())]
    answer = simulate(runs=RUNS)
    assert_share(answer["wins"]["a"], sum(chance for lead, chance in pairs if lead > 0))
    assert_share(answer["drawn"], sum(chance for lead, chance in pairs if lead == 0))


def weakest_foe(fight, who, strength):
    return min((each for each in fight.standing if each.side != who.side), key=lambda each: strength(each.stats)).name


def megs_turn(fight, actor):
    if actor.id not in fight.acted:
        return f"attack {weakest_foe(fight, actor, lambda stats: stats['body'] - stats.get('body-damage', 0))}"
    return "next"


def jags_turn(fight, actor):
    stun = fight.conditions.get(actor.id)
    if actor.stats["rea"] - fight.rea_spent.get(actor.id, 0) - 5 * bool(stun and stun.round <= fight.round) >= 5:
        return f"attack {weakest_foe(fight, actor, lambda stats: stats['dp'] - stats.get('damage', 0))}"
    return "next"


def typed_step(fight):
    """The default tactics, as a GM would type them."""
    verb = next_step(fight).verb
    if fight.system == "heroic" and verb in ("", "watcher"):
        poster = next(each for each in fight.standing if each.id not in fight.posts)
        return f"post {poster.name} {weakest_foe(fight, poster, lambda stats: -stats.get('physical', 0))}"
    if verb == "next" and fight.turn:
        return {"megs": megs_turn, "jags": jags_turn}[fight.system](fight, fight[fight.turn[0]])
    return verb


CASTS = {
    "megs": "add Ada side=a dex=7 str=7 body=4\nadd Bo side=a dex=5 str=6 body=3\nadd Cy side=b npc dex=8 str=7 body=6",
    "jags": "add Ada side=a dp=9 con=11 rea=12 skill=13 base-damage=7\nadd Bo side=a dp=8 con=10 rea=10 skill=11 "
    "base-damage=5\nadd Cy side=b npc dp=12 con=11 rea=11 skill=13 base-damage=8\n"
    "afflict Cy a effects=stun-beam intensity=8 every-round",
    "heroic": 'add Ada side=a physical=d10 pays=react pool="3d8"\nadd Bo side=a physical=d12 pool="d8 2d6"\n'
    'add Cy side=b npc physical=d8 pool="d10 2d8"',
}


@pytest.mark.parametrize("system", CASTS)
def test_stored_play_of_the_same_tactics_goes_the_same_way(table, simulate, system):
    fights = 200
    table(f"fight F {system}\n{CASTS[system]}")
    answer, wins, rounds = simulate(runs=RUNS), 0, []
    with table.writer.transaction():
        for number in range(fights):
            for line in f"fight F{number} {system}\n{CASTS[system]}".split("\n"):
                table.carry_out(line)
            while len(table.fight.sides(standing=True)) > 1:
                table.carry_out(typed_step(table.fight))
            wins += "a" in table.fight.sides(standing=True)
            rounds.append(table.fight.round)
    assert 0.15 < answer["wins"]["a"] < 0.85
    assert_share(wins / fights, answer["wins"]["a"], 1 / (1 / fights + 1 / RUNS))
    assert abs(fmean(rounds) - answer["rounds"]) <= 4 * pstdev(rounds) * sqrt(1 / fights + 1 / RUNS)


OPTIONS = {
    "megs": ("team", "defend", "bid=2", "last-ditch"),
    "jags": ("react",),
    "heroic": ("pay", "push", "ignore", "prefer=effect", "as=mental"),
}


@pytest.mark.soak
@pytest.mark.parametrize("system", OPTIONS)
def test_any_moment_plays_on_and_what_is_recalled_changes_nothing(table, system, monkeypatch, request):
    """Of a wild GM's fight. Only a number that a sheet lacks may stop it."""
    played = 0
    for seed in range(60 if request.config.getoption("--soak") else 3):
        table.writer.draw, player = seeded(seed), PLAYERS[system](table, seed)
        table("\n".join(player.opening(f"F{seed}")))
        for _ in range(12):
            for _ in range(8):
                with suppress(Refusal):
                    table.run(player.line())
            targets = player.pick("weakest", "strongest", "spread", "random")
            given = f"tactics all target={targets} {player.some(*OPTIONS[system], chance=0.5)}"
            asked = Request(table.fight.id, table.tip.seq, given=given, most_rounds=6)
            try:
                recalled = play(prepare(table, asked), range(3)).by_version[0].sums
            except Refusal as refusal:
                assert re.search(r"has no [A-Z]+\. Use `set|two sides", str(refusal))
                continue
            with monkeypatch.context() as patch:
                patch.setattr(Remembering, "recall", Deciding.recall)
                assert play(prepare(table, asked), range(3)).by_version[0].sums == recalled
            played += 1
    assert played >= 20
