"""Replay and audit, by the keyboard alone."""

import pytest

from tests.core.test_amending import FOUR_ROUNDS_OF_MISSES, first_miss


async def test_a_replay_steps_both_ways_through_what_live_play_had(table, tui):
    table("fight F megs\nadd Ada init=20 dex=5 str=9\nadd Brute dex=5 body=9\nnext")
    live = {table.tip.seq: table.fight.copy()}
    for line in ("roll", "attack Brute", "roll Ada 9+6", "undo", "roll Ada 5+6", "next", "next"):
        table(line)
        live[table.tip.seq] = table.fight.copy()
    async with tui(table, replay=table.fight.id) as gm:
        assert "REPLAY" in gm.lines[0] and "read-only" in gm.lines[0] and "owe initiative" in gm.screen
        for key, start in (("right", "home"), ("left", "end")):
            await gm.press(start)
            seen = {}
            while gm.app.screen.seq not in seen:
                seen[gm.app.screen.seq] = gm.app.screen.view.board.fight
                await gm.pilot.press(key)
            assert {seq: seen[seq] for seq in live} == live
        await gm.type(f"g{table.seq('Brute takes 2')}⏎")
        assert any("*" in line and "Brute" in line for line in gm.lines[:6])
        await gm.press("right_square_bracket")
        assert "Round 2" in gm.lines[0]
        await gm.press("up", "space")
        await gm.sees("Round 2")
        await gm.press("c")
        assert "BODY" in gm.screen and "▆" in gm.screen
    assert table.tip.seq == max(live)


async def test_past_fights_are_searched_and_branched_from(sample, tui):
    async with tui(sample) as gm:
        await gm.press("f3", *"jags")
        assert "The pain ray" in gm.screen and "piano" not in gm.screen
        await gm.press("enter", "down", "w", *"Maybe", "enter")
        assert "What if · Maybe · JAGS · Round 1" in gm.lines[0] and "Turn: " in gm.screen


async def test_a_dispute_from_a_past_fight_is_settled(sample, tui):
    async with tui(sample) as gm:
        await gm.press("f4", *"who=Hurler 7+6")
        await gm.press("enter")
        assert "Hurler hits Egg" in gm.screen
        await gm.press("d", *"Sam", "tab", *"a 4", "enter")
        await gm.press("escape", "f5")
        assert "Sam  a 4" in gm.screen
        await gm.press("enter")
        await gm.press("a", "end", "backspace", "4", "enter")
        await gm.sees("now: Hurler misses Egg")
        assert sample.events("amended") == []
        await gm.press("y")
        await gm.sees("Saved")
        await gm.press("r", *"fixed", "enter")
    assert sample.campaign.disputes == {} and sample.timeline.fight(sample.fight_named("The falling"))[5].stats == {
        "body": 6
    }


async def test_a_sheet_shows_the_end_of_a_long_ledger(table, tui):
    table("character Ada megs hp=0\n" + "award Ada 1\n" * 300 + "undo campaign\naward Ada 7\nfight F megs\njoin Ada")
    async with tui(table) as gm:
        await gm.press("f2")
        rows = [each.plain.split() for each in gm.app.screen.lines.rows]
    changes = [row[2:4] for row in rows if "awarded:" in row]
    assert "Ada on the roster, since #" in " ".join(map(" ".join, rows))
    assert changes == [*([str(n), str(n + 1)] for n in range(200, 299)), ["299", "306"]]


async def test_a_fight_is_resumed_from_the_list(sample, tui):
    async with tui(sample) as gm:
        await gm.press("f3", *"rooftops")
        await gm.press("f5")
        assert "Rooftops" in gm.lines[0] and "saved" in gm.lines[0]


async def test_an_amendment_asks_for_each_roll_that_it_makes_owed(table, tui):
    table(FOUR_ROUNDS_OF_MISSES)
    miss = first_miss(table)
    async with tui(table) as gm:
        await gm.type(f"amend {miss} replace roll Ada total=8⏎")
        await gm.sees("Ada's damage")
        await gm.type("99⏎")
        await gm.sees("Not saved")
        await gm.press("backspace", "backspace", *"5+4+3+2", "y")
        await gm.sees("Press Enter to use those faces")
        await gm.press("enter")
        await gm.sees("0 voided")
        await gm.press("y")
        await gm.sees("Saved")
    assert [each.faces for each in table.events("rolled") if each.what == "damage"] == [(5, 4, 3, 2)]


@pytest.mark.parametrize("keys", [["y"], ["enter", "y"]])
async def test_what_the_programs_rolls_came_to_is_shown_once_agreed(table, tui, keys):
    table(FOUR_ROUNDS_OF_MISSES)
    async with tui(table) as gm:
        await gm.type(f"amend {first_miss(table)} replace roll Ada total=8⏎")
        await gm.sees("The program rolls Ada's damage")
        await gm.press(*keys)
        await gm.sees("Brute ends up with damage")
