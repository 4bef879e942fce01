"""What real terminals do: bursts of keys, pastes that are not marked, keys and clipboards that are kept back."""

import random
import threading

import pyperclip
import pytest

from events.refusal import Refusal
from tests.tui.conftest import key_event, paste
from tracker.audit.verify import verify
from tracker.systems.megs import odds
from tracker.tui import keys

POST = "Ember: I go for Brute\nSay goodnight\nTotal of 17 with a D8 Effect Die\n"


async def test_keys_in_a_burst_do_what_they_would_do_slowly(sample, tui):
    async with tui(sample) as gm:
        await gm.burst(*"2+3\n", "escape", *"say\tHush\n", "escape", *"\tfCursed!\n", "f4", *"hurler egg")
        await gm.sees("Hurler hits Egg")
    told = [record.text for record in sample.log.chained()][-6:]
    assert told[1].startswith("Echo rolls 2+3") and told[3::2] == ["Note: Hush", "Ada: Cursed!, until lifted"]


@pytest.mark.parametrize(
    "burst",
    [
        ["f6", "enter", "escape", "escape"],
        ["ctrl+p", "down", "pageup"],
        ["ctrl+p", *"zzzz", "down", "pageup", "pagedown", "enter"],
        ["f5", *["enter"] * 45],
    ],
)
async def test_a_burst_that_opens_and_closes_pages_is_not_fatal(sample, tui, burst):
    async with tui(sample) as gm:
        await gm.burst(*burst)
        await gm.burst(*["escape"] * 3, *"note alive\n")
        await gm.sees("GM's note: alive")


KEYS = [
    *["enter", "escape", "tab"] * 4,
    *("shift+tab", "up", "down", "left", "right", "pageup", "pagedown", "home", "end", "backspace", "delete"),
    *(page.key for page in keys.PAGES if page.key not in ("", "ctrl+q")),
    *("ctrl+z", "ctrl+y", "left_square_bracket", "right_square_bracket"),
    *"abcdefgjnprswyz17+= ",
]


@pytest.mark.soak
@pytest.mark.parametrize("start", ["", "resume Rooftops\nundo", "resume pain\nundo", "fight New megs"])
async def test_no_random_keys_are_fatal(sample, tui, start, times):
    sample(start)
    luck = random.Random(start)
    for _ in range(times(1, 20)):
        async with tui(sample, luck.choice([(80, 24), (140, 40)])) as gm:
            for _ in range(times(20, 40)):
                for key in luck.choices(KEYS, k=luck.choice([1, 3, 8, 20])):
                    gm.app.post_message(key_event(key))
                await gm.pilot.pause(luck.choice([0, 0.01, 0.05]))
                if luck.random() < 0.3:
                    await gm.settle()
            await gm.settle()
            assert gm.app.return_code in (None, 0)  # The palette can quit.
    assert verify(sample.log).commands > 90


@pytest.mark.parametrize("line_end", [["enter"], ["enter", "ctrl+j"], ["ctrl+j"]])
@pytest.mark.parametrize("focus", [[], ["tab"]], ids=["prompt", "order"])
async def test_keys_that_go_on_past_an_enter_are_a_paste(table, tui, line_end, focus):
    table("fight F heroic\nadd Ember\nadd Brute npc\nnext")
    tip = table.tip
    async with tui(table) as gm:
        await gm.press(*focus)
        await gm.burst(*(key for each in POST for key in (line_end if each == "\n" else [each])))
        assert "Ember: total 17, effect d8" in gm.screen and table.log.tip() == tip
        await gm.press("enter")
    assert table.events("heroic.posted")[0].text == POST.strip() and table.events("noted") == []


async def test_an_unmarked_paste_presses_no_key_of_a_page(sample, tui):
    async with tui(sample) as gm:
        await paste(gm, "note one\nnote two")
        await gm.burst(*"yes\nSay goodnight")
        await gm.sees("takes no paste")
    assert "note one" not in [record.text for record in sample.log.chained()]


@pytest.mark.parametrize("form", [False, True])
async def test_a_line_past_the_limit_is_refused_aloud(sample, tui, form):
    async with tui(sample) as gm:
        await gm.open_form("note") if form else await gm.type("note ")
        await gm.type("kept")
        await paste(gm, "x" * 10_001)
        await gm.sees("10,000")
        assert "note kept" in gm.screen


@pytest.mark.parametrize(
    ("typed", "shows"),
    [
        ("help", "Keys"),
        ("HELP attack", "Example: attack"),
        ("sheet bolt", "Lightning    10"),
        ("fights", "The pain ray"),
        ('replay "The pain"', "REPLAY"),
        ("audit", "Audit"),
        ("roster", "Sentinel"),
        ("rules", "team-roll"),
        ("tables", "Action Table"),
        ("odds attack Sniper Ada", "as declared"),
        ("account", "Dune rolls 4+4"),
        ("report bbcode", "as bbcode"),
        ("disputes", "No dispute"),
        ("stats", "expected"),
        ("verify", "is whole"),
        ("backup", "Backed up"),
        ("more", "Search for commands"),
    ],
)
async def test_a_page_opens_by_its_name(sample, tui, typed, shows):
    async with tui(sample) as gm:
        await gm.burst(*typed, "enter")
        await gm.sees(shows)
        assert gm.app.fight_screen.prompt.value == ""


@pytest.mark.parametrize("typed", ["quit", "Exit"])
async def test_quitting_by_name(sample, tui, typed):
    async with tui(sample) as gm:
        await gm.type(typed)
        assert "→ quit" in gm.screen
        await gm.pilot.press("enter")
        await gm.pilot.pause(0.1)
        assert gm.app.return_code == 0


async def test_the_post_is_said_to_be_copied_only_if_it_is(sample, tui, system_clipboard, monkeypatch):
    def no_clipboard(_):
        raise pyperclip.PyperclipException

    async with tui(sample) as gm:
        await gm.press("ctrl+r")
        await gm.sees("is on the")
        assert system_clipboard[-1] == gm.app.clipboard
        assert "Team Attack on Warlord" in gm.app.clipboard and "Sniper" not in gm.app.clipboard
        for failing in (no_clipboard, lambda _: system_clipboard.append("something else")):
            gm.app.clear_notifications()
            monkeypatch.setattr(pyperclip, "copy", failing)
            await gm.press("ctrl+r")
            await gm.sees("was offered")
            assert "is on the" not in gm.screen


@pytest.mark.parametrize("asked", [[], ["f8"]], ids=["at the prompt", "on their page"])
async def test_odds_stop_when_nobody_is_waiting_for_them(table, tui, monkeypatch, asked):
    table("fight F megs\nadd Ant count=200 side=ants dex=5 str=9\nadd Boss dex=5 body=9")
    started, stopped, real = threading.Semaphore(0), threading.Semaphore(0), odds.parts_of

    def endless(*arguments):
        started.release()
        try:
            for _ in range(10_000):
                real(*arguments)
        except Refusal:
            stopped.release()
            raise

    monkeypatch.setattr(odds, "parts_of", endless)
    async with tui(table) as gm:
        gm.app.fight_screen.prompt.put("attack ants Boss team")
        for key in [None, *asked]:
            await gm.pilot.press(*filter(None, [key]))
            while not started.acquire(blocking=False):
                await gm.pilot.pause(0.02)
    assert all(stopped.acquire(timeout=20) for _ in range(1 + len(asked)))


async def test_a_post_of_one_line_that_comes_as_keys_is_read_as_a_post(table, tui):
    table("fight F heroic\nadd Moth\nadd Brute npc\nnext")
    async with tui(table) as gm:
        await gm.burst(*"Moth: I hit Brute. d8 d8 d6\n")
        await gm.sees("pool d8 d8 d6")
    assert table.events("heroic.posted") == []


async def test_two_attacks_are_compared_at_the_prompt(table, tui):
    table("fight F jags\nadd Ada skill=12\nadd Bo dp=20 con=10\nkeep Knife damage=5 penetrating")
    async with tui(table) as gm:
        await gm.type("odds attack Ada Bo damage=5 --versus attack Ada Bo use=Knife⏎")
        await gm.sees("2nd (Knife)")
