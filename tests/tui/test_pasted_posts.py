"""Pasting posts into the TUI."""

from tests.systems.pier_nine import SETUP, THREAD
from tests.tui.conftest import paste
from tracker.tui.lines import Lines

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


async def test_paging_down_shows_every_line(table, tui):
    table(SETUP)
    story = "\n".join(f"The rain falls on {{0}}, {word}." for word in ("cold", "grey", "hard", "slow", "thin", "wet"))
    names = ("Kestrel", "Bulwark", "Wisp", "Doctor Volt")
    async with tui(table) as gm:
        await paste(gm, "\n".join(f"{name}: {story.format(name)}\nI hit Mirage. 12, effect d8" for name in names))
        seen = gm.screen
        for _ in range(3):
            await gm.press("pagedown")
            seen += gm.screen
    assert all(line in seen for name in names for line in story.format(name).splitlines())


async def test_a_paste_after_resolve_shows_what_is_new_and_starts_the_next_round(table, tui):
    table(SETUP)
    table.paste(THREAD)
    table("watcher\nresolve")
    async with tui(table) as gm:
        await paste(gm, "Kestrel: I hit Mirage. Total 12, effect d8")
        assert "Round 1 is resolved" in gm.screen and "I hit Mirage" in gm.screen
        await gm.press("1")
        assert "Enter stores 1 post." in gm.screen
        await gm.press("enter")
    assert (table["round"], table["posts/Kestrel/total"]) == (2, 12)


async def test_paging_down_to_the_end_reaches_the_last_post(table, tui):
    table(SETUP)
    async with tui(table) as gm:
        await paste(gm, THREAD)
        posts = gm.app.screen.query_one(Lines)
        while posts.scroll_y < posts.max_scroll_y:
            await gm.press("pagedown")
        assert posts.value == posts.values[-1]


async def test_a_post_that_is_left_out_is_listed_at_the_top_whatever_talk_follows(table, tui):
    table(SETUP)
    talk = "".join(f"<Sam{at}> back soon\n" for at in range(4))
    async with tui(table) as gm:
        await paste(gm, f"<Wisp> I hit Mirage, d6: 9, d8: 2, d8: 3\n<Bulwark> I hit Mirage. 15, effect d10\n{talk}")
        await gm.press("1")
        assert "Skipped, since it cannot be used" in gm.screen.partition("How each was read")[0]
