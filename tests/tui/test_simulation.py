"""The page that simulates a fight."""

from multiprocessing import active_children

DUEL = "fight Duel megs\nadd Ada side=heroes dex=7 str=7 body=7 hp=9\nadd Brute side=villains npc dex=7 str=7 body=7"


async def test_tactics_and_a_second_version_are_typed_on_the_page(table, tui):
    table(DUEL)
    tip = table.tip
    async with tui(table) as gm:
        await gm.type("simulate --runs 150 --seed 3⏎")
        assert "Duel, from its set-up: 150 plays, seed 3" in gm.screen and "95% interval" in gm.screen
        await gm.type("the")
        await gm.press("tab")
        await gm.type("bid=2⏎")
        assert "given: tactics heroes bid=2" in gm.screen and "Hero Points spent" in gm.screen
        assert "Tab completes" not in gm.screen
        await gm.type("vset Brute strength=20⏎")
        assert '✗ "set Brute strength=20": There is no stat' in gm.screen
        await gm.press("v")
        assert "Tab completes" in gm.screen
        await gm.press(*["backspace"] * 8)
        await gm.type("=20⏎")
        assert "versus: set Brute str=20" in gm.screen and "real" in gm.screen
        await gm.press("v", "escape")
        assert "the change is" in gm.screen
        await gm.press("escape")
        assert gm.app.screen is gm.app.fight_screen
    assert table.tip == tip


async def test_it_refines_as_it_goes_and_esc_stops_it_and_its_helpers(table, tui):
    table(DUEL)
    async with tui(table) as gm:
        await gm.pilot.press(*"simulate --runs 1000000", "enter")
        await gm.sees("plays of 1,000,000")
        assert "Esc gives up" in gm.screen and "heroes" in gm.screen
        await gm.pilot.press("escape")
        for _ in range(500):
            if not active_children():
                break
            await gm.pilot.pause(0.02)
        assert not active_children() and gm.app.screen is gm.app.fight_screen


async def test_a_replay_simulates_from_where_it_stands(table, tui):
    table(f"{DUEL}\nnext\nroll\ndamage Brute 7\nfight Other jags")
    async with tui(table) as gm:
        await gm.type("replay Duel⏎")
        await gm.press("end", "s")
        assert "Duel, from event #" in gm.screen and "heroes    100.0%" in gm.screen


async def test_help_on_a_page_is_about_that_page(table, tui):
    table(DUEL)
    async with tui(table) as gm:
        await gm.type("help simulate⏎")
        assert "--versus" in gm.screen and "all who can make one Team Attack" in gm.screen
        await gm.press("escape")
        await gm.type("help report⏎")
        assert "Copy the last round's post" in gm.screen and "Key: ^R" in gm.screen


async def test_no_option_that_is_given_twice_is_dropped(table, tui):
    table(DUEL)
    async with tui(table) as gm:
        await gm.type("simulate --runs 5 --versus damage Ada 1 --versus damage Ada 2⏎")
        assert "versus: damage Ada 1; damage Ada 2" in gm.screen
        await gm.press("escape")
        await gm.type("simulate --runs 5 --runs 6⏎")
        assert "--runs is given twice" in gm.screen
