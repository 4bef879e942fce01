"""An amendment keeps the rest of the fight."""

import random
import re
from contextlib import suppress

import pytest

from events.fight import Rolled
from events.refusal import Refusal
from events.store.filter import Filter
from tests.players import PLAYERS
from tests.table import seeded
from tracker.audit.verify import verify
from tracker.fight.system import system_names
from tracker.language.words import quote

SHEET = "dp=200 con=12 skill=12 base-damage=6"
ROUND = """next round
roll Ada total=3
roll Brute total=9
attack Ada Brute
roll Ada total=18
next
attack Brute Ada
roll Brute total=17
"""


FOUR_ROUNDS_OF_MISSES = f"fight J jags\nadd Ada {SHEET}\nadd Brute npc {SHEET}\n{ROUND * 4}"


def first_miss(table):
    return next(each.seq for each in table.log.records(Filter()) if each.text == "roll Ada total=18")


@pytest.fixture
def misses(table):
    table(FOUR_ROUNDS_OF_MISSES)
    table.miss = first_miss(table)
    yield table
    verify(table.log)


@pytest.fixture
def megs(table):
    table("fight M megs\nadd Ada dex=5 str=5 body=3 init=20\nadd Brute npc dex=5 str=12 body=9 init=40")
    table("add Cy dex=5 str=5 body=9 init=1")
    yield table
    verify(table.log)


def voided(table):
    return [table.log.record(seq).text for seq in table.events("amended")[-1].voided]


def fill_ins(table):
    return [(roll.what, roll.source, roll.faces) for roll in table.events("rolled") if roll.fill_in]


def test_a_miss_three_rounds_back_becomes_a_hit_and_the_fight_goes_on(misses):
    where = misses["round"], misses["turn"], misses.owed
    misses(f"amend {misses.miss} yes replace roll Ada total=8")
    assert voided(misses) == [] and (misses["round"], misses["turn"], misses.owed) == where
    assert misses.fight[2].stats["damage"] > 0 and fill_ins(misses)[0][:2] == ("damage", "program")
    assert "Brute ends up with damage" in "\n".join(misses.writer.remarks)


def test_the_table_can_give_the_rolls_that_become_owed(misses):
    amend = f"amend {misses.miss} yes replace roll Ada total=8 ; roll Ada total=10"
    shown = "\n".join(misses.preview(amend))
    assert "The program rolls" not in shown and "0 voided" in shown
    misses(amend)
    assert f"Brute ends up with damage {misses.fight[2].stats['damage']}" in shown
    assert {roll.source for roll in misses.events("rolled")} == {"table"}


def test_a_roll_that_answers_nothing_is_refused(misses):
    misses.refuses(f"amend {misses.miss} yes replace roll Ada total=17 ; roll Ada total=10", "answers no roll")


def test_a_preview_names_the_programs_rolls_and_draws_none(misses):
    misses.writer.draw = lambda *_: pytest.fail("a die was drawn")
    with pytest.raises(Refusal) as preview:
        misses.run(f"amend {misses.miss} replace roll Ada total=8")
    assert "The program rolls Ada's damage" in str(preview.value)
    assert "ends up" not in str(preview.value) and "takes" not in str(preview.value)


def test_undoing_an_amendment_gives_no_new_dice(misses):
    misses(f"amend {misses.miss} yes replace roll Ada total=8")
    first = fill_ins(misses)
    misses(f"undo\namend {misses.miss} yes replace roll Ada total=9")
    assert fill_ins(misses)[len(first)] == first[0]


def test_a_semicolon_in_a_note_or_in_quotes_splits_nothing(misses):
    misses(f'amend {misses.miss} yes insert note one; two ; effect Ada "Wet; cold" ; say three')
    assert misses["Ada/effects"] == ["Wet; cold"]
    assert [each.text for each in misses.events("noted")] == ["one; two", "three"]


def test_someone_brought_back_passes_the_turns_that_nobody_played(megs):
    megs("next\nroll\nattack Brute Ada\nroll Brute 9+8")
    knock_out = megs.seq("rolls 9+8")
    megs("next\nattack Cy Brute\nroll Cy 2+3\n" + "next\nroll\nnext\nattack Cy Brute\nroll Cy 2+3\n" * 2)
    assert megs["Ada/out"] and (megs["round"], megs["turn"]) == (3, ["Cy"])
    megs(f"amend {knock_out} yes replace roll Brute 2+3")
    assert voided(megs) == [] and not megs["Ada/out"] and (megs["round"], megs["turn"]) == (3, ["Cy"])


def test_only_what_has_become_impossible_is_voided(megs):
    megs("next\nroll\nattack Brute Ada\nroll Brute 2+3")
    miss = megs.seq("rolls 2+3")
    megs("next\nattack Ada Brute\nroll Ada 2+4\nnext\nattack Cy Brute\nroll Cy 2+5\nnext\nroll")
    megs(f"amend {miss} yes replace roll Brute 9+8")
    assert [line for line in voided(megs) if line != "next"] == ["attack Ada Brute", "roll Ada 2+4"]
    assert (megs["round"], megs["turn"]) == (2, ["Brute"])


def test_turns_are_played_in_the_order_that_an_amended_initiative_gives(table):
    table("fight M megs\nadd Ada dex=5 str=5 body=9 init=5\nadd Bo dex=5 str=5 body=9 init=5")
    table("next\nroll Ada 9\nroll Bo 5")
    table("attack Ada Bo\nroll Ada 2+3\nnext\nattack Bo Ada\nroll Bo 2+4\nnext")
    table(f"amend {table.seq('roll Ada 9')} yes replace roll Ada 1")
    attacks = [each.event.faces for each in table.timeline.live(table.fight.id) if each.is_a(Rolled)][2:]
    assert (voided(table), attacks, table["round"]) == ([], [(2, 4), (2, 3)], 2)


def amend_a_random_roll(table, chance):
    """Gives all that the GM is told of it. Other faces are tried until they are ones that could have fallen."""
    rolls = [each for each in table.timeline.live(table.fight.id) if each.is_a(Rolled)]
    while True:
        record = chance.choice(rolls)
        faces = "+".join(str(chance.randint(1, sides)) for sides in record.event.sides)
        line = f"amend {record.seq} yes replace roll {quote(table.fight.name_of(record.event.who))} {faces}"
        with suppress(Refusal):
            preview = table.preview(line)
            table.run(line)
            return "\n".join(table.writer.remarks or preview)


@pytest.mark.soak
@pytest.mark.parametrize("system", system_names())
def test_amending_a_random_roll_voids_nothing_because_something_was_owed(table, system, times):
    table.log.execute("PRAGMA synchronous = OFF")
    reasons = []
    for seed in range(times(12, 300)):
        table.writer.draw, player = seeded(seed), PLAYERS[system](table, seed, wild=False)
        table("\n".join(player.opening(f"F{seed}")))
        for _ in range(80):
            player.step()
        round_reached = table.fight.round
        told = amend_a_random_roll(table, random.Random(seed))
        reasons += re.findall("is voided: (.*)", told)
        assert table.fight.round >= round_reached, told
    assert [each for each in reasons if each.startswith("Not yet")] == []
    assert fill_ins(table), "no amendment made a roll owed"
    verify(table.log)
