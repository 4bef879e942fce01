import re
import threading

import pytest
from freezegun import freeze_time
from rich.cells import cell_len

from tests.platforms import ROUNDBOOK, unix_only
from tests.terminal import launched
from tests.tui.conftest import paste
from tracker.session import verbs
from tracker.systems.heroic import odds
from tracker.tui.watch import WatchApp


async def test_a_first_launch_shows_how_to_begin_and_enter_leads_the_way(table, tui):
    async with tui(table) as gm:
        assert "Press Enter to start a fight" in gm.screen
        await gm.sees("F1 help ^Z undo F2 sheet F3 replay F4 audit F5 roster ^P more ^Q quit")
        await gm.type("⏎Bank job")
        await gm.press("tab", "m", "enter")
        assert "Bank job · MEGS · Setting up" in gm.lines[0]
        await gm.type("⏎Ada⏎⏎Bo⏎⏎")
        assert "Ada and Bo owe initiative" in gm.screen


async def test_table_dice_are_typed_as_faces_alone_and_previewed(sample, tui):
    async with tui(sample) as gm:
        await gm.type("8+3")
        assert "→ Echo rolls 8+3 = 11" in gm.screen
        await gm.type("⏎12⏎")
        assert "Warlord takes" in gm.screen and "needs 21" not in gm.screen
        await gm.press("ctrl+o")
        assert any("needs 21; team roll 29" in row.plain for row in gm.app.screen.lines.rows)
    assert [roll.total for roll in sample.events("rolled")[-2:]] == [11, 12]


@unix_only
def test_a_letter_and_its_preview_are_drawn_in_one_frame(sample, path):
    with launched(*ROUNDBOOK, "-c", path) as gm:
        gm.send(b"note a", until=b"note: a")
        gm.settle(0.3)
        # Each frame ends by putting the cursor back in the prompt.
        assert b"note: ab" in gm.send(b"b", until=b"\x1b[21;12H")


async def test_a_refusal_keeps_what_was_typed(sample, tui):
    async with tui(sample) as gm:
        await gm.type("roll Echo 11+2⏎")
        assert "Not saved. A d10 shows 1 to 10" in gm.screen and "> roll Echo 11+2" in gm.screen


async def test_completion_history_and_help_in_place(sample, tui):
    async with tui(sample) as gm:
        await gm.press(*"att", "tab", "w", "tab")
        assert gm.app.fight_screen.prompt.value == "attack Warlord "
        await gm.press("f1")
        assert "Example: attack Ada Brute" in gm.screen
        await gm.press("escape", "escape", "up", "up")
        assert gm.app.fight_screen.prompt.value == "roll Cinder 5+6"


async def test_a_command_from_another_terminal_shows_up_without_disturbing_the_typing(sample, tui, shell):
    async with tui(sample) as gm:
        await gm.type("note half")
        shell("do", "roll Echo 2+3")
        await gm.sees("Echo rolls 2+3")
        assert gm.app.fight_screen.prompt.value == "note half"


async def test_any_name_stays_text_and_keeps_the_columns_straight(table, tui):
    names = ["[/]", "Thug [b", "李小龍", "🎲 Lucky", "A name that goes on and on and on"]
    table('fight "[/] [red]" megs\n' + "\n".join(f'add "{name}" body=5' for name in names) + "\nnext")
    async with tui(table) as gm:
        assert len({cell_len(line.partition("BODY")[0]) for line in gm.lines if "BODY" in line}) == 1
        assert "[/] [red]" in gm.lines[0] and "Thug [b" in gm.screen
        await gm.type('spend "[/]" 1 av ' + "[/]" * 40 + "⏎")
        for keys in (["escape", "tab", "e"], ["escape", "f2"], ["escape", "f3"], ["escape", "f4"]):
            await gm.press(*keys)
            assert "[/]" in gm.screen
        await gm.press("escape")
        await paste(gm, "add \x1b[2JEvil")
        assert "\x1b" not in gm.screen


async def test_with_sixty_the_current_one_stays_in_view_and_mobs_fold(table, tui):
    table(
        "fight F megs\nadd Thug count=30 npc\n" + "".join(f"add Hero{n}x init={-n}\n" for n in range(30)) + "next\nroll"
    )
    table("next\n" * 55)
    async with tui(table) as gm:
        assert any(line.startswith("│▶") and table["turn"][0] in line[:30] for line in gm.lines)
        await gm.press("tab", "home")
        assert "Thug ×30" in gm.screen
        await gm.press("z")
        assert "Thug ×30" not in gm.screen


async def test_a_wide_window_adds_the_sheet_and_the_odds(sample, tui):
    async with tui(sample) as gm:
        assert "Sheet" not in gm.screen
        await gm.pilot.resize_terminal(140, 40)
        await gm.type("attack Sniper Ada")
        await gm.sees("+1 HP AV")
        assert re.search("Martial Artist +9", gm.screen)


async def test_typing_never_waits_for_the_odds(table, tui, monkeypatch):
    table("fight F heroic\nadd Ada\nadd Brute npc\nnext")
    started, release, real = threading.Event(), threading.Event(), odds.outcomes
    monkeypatch.setattr(
        odds, "outcomes", lambda *pool, **how: started.set() or (release.wait(20) and real(*pool, **how))
    )
    async with tui(table) as gm:
        await paste(gm, "post Ada Brute pool=3d8")
        while not started.is_set():
            await gm.pilot.pause(0.02)
        await gm.pilot.press(*" pay")
        await gm.sees("will pay to react")
        assert "on average" not in gm.screen
        release.set()
        await gm.sees("on average")


async def test_a_pasted_post_is_shown_before_it_is_used_and_the_missing_are_named(table, tui):
    with freeze_time("2026-03-14 12:00", tick=True, real_asyncio=True, ignore=["textual"]):
        table("fight F heroic\nadd Ember\nadd Brute count=2 npc\nnext")
        async with tui(table) as gm:
            assert "Ember and Brute 1-2 owe a post" in gm.screen and "Sat 14" in gm.screen
            await paste(gm, "[b]Ember[/b] swings.\nTotal of 17 with a D8 Effect Die")
            assert "Ember: total 17, effect d8" in gm.screen and "Who is the target" in gm.screen
            await gm.press("enter")
            assert table["posts"] == {}
            await gm.type("2⏎")
    assert [table[f"posts/Ember/{key}"] for key in ("total", "effects", "targets")] == [17, ["d8"], ["Brute 2"]]
    assert "swings" in table.events("heroic.posted")[0].text


async def test_pasted_commands_run_as_a_script_once_agreed(table, tui):
    async with tui(table) as gm:
        await paste(gm, "fight F megs\nadd Ada")
        await gm.press("y")
        await gm.sees("Ada joins")


@pytest.mark.parametrize("fight", ["Six", "Rooftops", "The pain"])
async def test_every_verb_has_a_form_and_every_page_opens(sample, tui, fight):
    sample(f'resume "{fight}"\nundo')
    async with tui(sample) as gm:
        for verb in verbs(sample.fight.system):
            await gm.open_form(verb, picked=1)
            await gm.pilot.pause()
            assert f"> {verb}" in gm.screen
            gm.app.pop_screen()
        for page, shows in (
            ("stats", "expected"),
            ("verify", "is whole"),
            ("disputes", "No dispute"),
            ("tables", "Tables"),
            ("help", "Keys"),
        ):
            gm.app.action_page(page)
            await gm.sees(shows)


async def test_the_palette_the_mouse_and_a_remembered_theme(sample, tui):
    async with tui(sample) as gm:
        await gm.pilot.double_click("#order", offset=(8, 3))
        await gm.sees("Ada · heroes")
        await gm.press("escape", "ctrl+p", *"stance")
        await gm.sees("Take a stance")
        await gm.press("enter")
        await gm.sees("> stance")
        gm.app.theme = "textual-light"
        await gm.settle()
    async with tui(sample) as gm:
        assert gm.app.theme == "textual-light"


async def test_the_roster_and_the_house_rules_are_edited_in_place(sample, tui):
    async with tui(sample) as gm:
        await gm.press("f5")
        await gm.press("down", "enter")
        gm.app.screen.pair_inputs["dex"].value = "11"
        await gm.press("enter")
        assert "dex 11" in gm.screen
        await gm.press("escape", "f6", "enter", "d")
        assert "meet [exceed] over-11  default exceed" in gm.screen
    assert (sample.character("Bolt")["dex"], sample["rules/shifts"]) == (11, "exceed")


async def test_watch_follows_the_gm_and_shows_nothing_private(sample, tui):
    from events.store.log import Log
    from tracker.session import Session

    with Log(sample.log.path) as log:
        async with tui(Session(log), (140, 40), WatchApp) as players:
            assert "Sniper" not in players.screen and "HP 22" not in players.screen
            sample("reveal Sniper")
            await players.sees("Sniper is revealed")


async def test_a_paste_joins_what_is_being_typed(table, tui):
    table("fight F heroic\nadd Ember")
    async with tui(table) as gm:
        await gm.type("note ")
        await paste(gm, "the vault door is trapped")
        await gm.press("enter")
        await gm.open_form("note")
        await gm.settle()
        await paste(gm, "two\nlines")
        await gm.press("enter")
    assert [each.text for each in table.events("noted")] == ["the vault door is trapped", "two lines"]


async def test_enter_waits_for_the_search_that_it_follows(sample, tui):
    async with tui(sample) as gm:
        await gm.burst("f4", *"hurler\n")
        await gm.sees("in The falling piano")


async def test_the_last_roll_is_one_that_holds(sample, tui):
    sample("undo")
    async with tui(sample) as gm:
        await gm.press("ctrl+o")
        assert f"#{sample.seq('Cinder rolls 5+6')} in" in gm.app.screen.lines.rows[0].plain


async def test_a_form_shows_its_odds(sample, tui):
    async with tui(sample) as gm:
        await gm.open_form("attack", given={"who": "Sniper", "target": "Ada"})
        await gm.settle()
        await gm.press("f8")
        await gm.sees("as declared")
