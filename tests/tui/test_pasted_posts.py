"""Pasting posts into the TUI."""

from tests.systems.pier_nine import SETUP, THREAD
from tests.tui.conftest import paste

UNCLEAR = "Kestrel: Total 12, effect d8\nWisp: Total 11, effect d6"


async def test_a_four_a_side_round_goes_from_a_thread_to_a_copied_report_in_few_keys(table, tui, system_clipboard):
    table(SETUP)
    async with tui(table) as gm:
        await paste(gm, THREAD)
        assert "Enter stores 4 posts" in gm.screen and "a roller's sum" in gm.screen
        assert "Bulwark 15 d10 physical on Baron Ash" in gm.screen
        await gm.press("enter", "enter", "enter", "ctrl+r")
    assert (
        gm.keys <= 10
        and "15 **Bulwark** ties: Baron Ash **d8 physical**" in system_clipboard[-1]
        and len(table["posts"]) == 8
    )


async def test_each_question_takes_one_key_and_marks_its_words(table, tui):
    table(SETUP)
    async with tui(table) as gm:
        await paste(gm, "Kestrel hits Mirage. Total 12, effect d8. No wait, total 14")
        assert "«12»" in gm.screen and "2 " in gm.screen
        await gm.press("1", "enter")
    assert table["posts/Kestrel/total"] == 14


async def test_an_answer_goes_to_its_own_post_after_another_is_edited(table, tui):
    table(SETUP)
    async with tui(table) as gm:
        await paste(gm, UNCLEAR)
        await gm.press("e")
        assert 'post Kestrel "Baron Ash" total=12' in gm.screen
        await gm.type(" pay⏎2⏎")
    assert [table[f"posts/{name}/targets"] for name in ("Kestrel", "Wisp")] == [["Baron Ash"], ["Mirage"]]
    assert table.events("heroic.posted")[0].pay


async def test_a_small_screen_shows_the_whole_bill_and_tab_still_reaches_the_order(table, tui):
    table(SETUP)
    async with tui(table) as gm:
        await paste(gm, THREAD)
        await gm.press("enter", "enter")
        above_the_log = gm.screen.partition("─Log─")[0]
        await gm.press("tab")
        assert "Order" in gm.screen and "p pay" in gm.screen
    assert all(f"│{name} {post['total']} " in above_the_log for name, post in table["posts"].items())


async def test_an_answer_can_be_taken_back(table, tui):
    table(SETUP)
    async with tui(table) as gm:
        await paste(gm, "Kestrel mocks Mirage. Total 12, effect d8.")
        await gm.press("2", "u", "3", "enter")
    assert table["posts/Kestrel/as"] == ["emotional"]
