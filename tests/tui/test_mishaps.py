"""Whatever befalls the file, the TUI says that nothing was saved, keeps what was typed, and goes on."""

import asyncio
import os
import re
import shutil
import sqlite3
import threading
from contextlib import closing, contextmanager
from functools import partialmethod

import pytest

from events.store.log import Log
from tests import terminal
from tests.platforms import ROUNDBOOK, linux_only, unix_only
from tests.tui.conftest import paste
from tracker.audit.verify import verify
from tracker.tui import base, jobs, pages
from tracker.tui.watch import WatchApp


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(base, "BUSY_TIMEOUT", 0.01)
    monkeypatch.setattr(jobs, "BUSY_TIMEOUT", 0.01)


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def deleted(path):
    moved = path.rename(path.with_name("moved"))
    yield
    moved.replace(path)


@contextmanager
def replaced(path):
    with deleted(path):
        shutil.copy(path.with_name("moved"), path)
        before = path.read_bytes()
        yield
        assert path.read_bytes() == before


async def at_the_prompt(gm):
    await gm.type("note zzz")
    return "enter"


async def in_a_form(gm):
    await gm.open_form("note")
    await gm.settle()
    await gm.type("zzz")
    return "enter"


async def as_a_script(gm):
    await paste(gm, "note zzz\nnote and more")
    return "y"


async def as_an_amendment(gm):
    await gm.type(f"amend {gm.app.session.tip.seq} insert note zzz⏎")
    return "y"


@pytest.mark.parametrize("given", [at_the_prompt, in_a_form, as_a_script, as_an_amendment])
@pytest.mark.parametrize("mishap", [locked, *(pytest.param(each, marks=unix_only) for each in (replaced, deleted))])
async def test_a_command_that_cannot_be_saved_is_kept_until_it_can(sample, tui, path, mishap, given):
    tip = sample.tip
    async with tui(sample) as gm:
        key = await given(gm)
        with mishap(path):
            await gm.press(key)
            await gm.sees("Not saved")
            assert mishap.__name__ in gm.screen and "note zzz" in gm.screen and sample.tip == tip
            assert "note: zzz" not in [each.plain for each in gm.app.fight_screen.view.history.rows][-1]
        await gm.press(key)
        await gm.sees("GM's note: zzz")
        await gm.sees(f"saved · #{sample.log.tip().seq}")
        assert gm.app.fight_screen.prompt.value == ""


async def test_no_key_is_fatal_while_the_file_is_locked(sample, tui, path):
    async with tui(sample) as gm:
        await gm.type("spend Warlord 999 rv⏎")  # A refusal, after which the fight has to be read again.
        with locked(path):
            for key in ("x", "tab", "enter", "escape", "tab", "a", "f1", "f2", "f3", "f4", "f6", "f7", "ctrl+o", "up"):
                await gm.press(key, "escape")
        await gm.press("escape", "escape", *"2+3", "enter")
        await gm.sees("Echo rolls 2+3")


@unix_only  # Windows lets nobody delete or move a file that is open.
async def test_a_campaign_that_was_deleted_while_open_can_still_be_backed_up(sample, tui, path):
    async with tui(sample) as gm:
        path.unlink()
        await gm.sees("the file is gone")
        assert "saved" not in gm.lines[0]
        gm.app.action_page("backup")
        await gm.sees("Backed up")
    with Log(next(path.parent.glob("campaign-*.db"))) as log:
        assert verify(log).tip == sample.tip


async def test_slow_work_shows_how_far_it_is_and_stops_when_its_page_is_closed(sample, tui, monkeypatch):
    stopped = threading.Event()

    def endless(log):
        try:
            while not stopped.wait(0.01):
                log.progress(1, 4)
        finally:
            stopped.set()

    monkeypatch.setattr(pages, "verify", endless)
    async with tui(sample) as gm:
        gm.app.action_page("verify")
        await gm.sees("25%")
        await gm.pilot.press("escape", *"note alive")
        await gm.sees("> note alive")
        assert stopped.wait(10)


async def test_an_amendment_is_stored_once_whatever_opens_over_it(sample, tui):
    async with tui(sample) as gm:
        await gm.type(f"amend {sample.tip.seq} yes insert note once⏎")
        await gm.press("ctrl+p", "escape")
    assert len(sample.events("amended")) == 1


async def test_an_amendment_is_shown_again_if_play_has_gone_on(sample, tui, shell):
    async with tui(sample) as gm:
        await gm.type(f"amend {sample.tip.seq} drop⏎")
        shell("do", "roll Echo 2+3")
        await gm.press("y")
        assert "gone on meanwhile" in gm.screen and "1 later command" in gm.screen and sample.events("amended") == []
        await gm.press("y")
    assert len(sample.events("amended")) == 1


async def test_a_write_that_is_given_up_is_not_stored(sample, tui, path, monkeypatch):
    monkeypatch.setattr(jobs, "BUSY_TIMEOUT", 10)
    async with tui(sample) as gm:
        await gm.type(f"amend {sample.tip.seq} drop⏎")
        finished, close = threading.Event(), Log.close
        monkeypatch.setattr(Log, "close", lambda log: close(log) or finished.set())
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            await gm.pilot.press("y", "escape")
            await gm.settle()
            await gm.sees("saved · #")
        assert await asyncio.to_thread(finished.wait, 20)
    assert sample.events("amended") == []


async def test_a_file_that_is_overwritten_with_an_older_copy_is_not_shown_as_saved(sample, tui, path):
    older = path.read_bytes()
    async with tui(sample) as gm:
        await gm.type("note newer⏎")
        path.write_bytes(older)
        await gm.sees("overwritten")
        assert "saved" not in gm.lines[0]
        gm.app.action_page("backup")
        await gm.settle()
        assert "different history" in gm.app.screen.lines.rows[0].plain
    assert list(path.parent.glob("campaign-*")) == []


async def test_a_refusal_leaves_the_screen_true(sample, tui, shell):
    async with tui(sample) as gm:
        await gm.type("set Echo,Flint name=Zed⏎")
        await gm.press("escape", *"2+3", "enter")
        assert "Echo rolls 2+3" in gm.screen
        shell("do", "roll Flint 2+4")
        gm.app.fight_screen.action_run("nonsense")  # Its transaction is the first to see the other's roll.
        await gm.sees("Warlord takes")


async def test_faces_never_become_a_roll_of_the_programs(sample, tui, shell):
    sample("roll")
    async with tui(sample) as gm:
        shell("do", "attack Sniper Ada now")
        rolls = sample.events("rolled")
        gm.app.fight_screen.action_run("7+6")
    assert sample.events("rolled") == rolls


async def test_watch_keeps_back_a_fight_that_is_being_prepared(sample, tui):
    with Log(sample.log.path) as log:
        async with tui(type(sample)(log), app=WatchApp) as players:
            sample('fight "The traitor" megs\njoin Ada\nadd Assassin side=cult npc')
            await players.sees("The next fight")
            assert "Ada" in players.screen and not re.search("traitor|Assassin|cult", players.screen)
            sample("next")
            await players.sees("Assassin")
            log.path.write_bytes(b"")
            await players.sees("out of date")


def test_a_crash_shows_no_variables(sample, capsys, monkeypatch):
    def crash(_):
        secret = "the butler".upper()
        raise ValueError(len(secret))

    monkeypatch.setattr(WatchApp, "redraw", crash)
    monkeypatch.setattr(WatchApp, "run", partialmethod(WatchApp.run, headless=True))
    with pytest.raises(ValueError, match="10"):
        WatchApp(sample).show()
    assert "BUTLER" not in "".join(capsys.readouterr())


def in_a_terminal(path):
    """Root ignores permissions, unless it gives that up."""
    humbly = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    return terminal.launched(*humbly, *ROUNDBOOK, "-c", path)


@linux_only
def test_a_full_disk_in_a_real_terminal(sample, path):
    import resource

    before = path.read_bytes()
    with in_a_terminal(path) as gm:
        _, unlimited = resource.prlimit(gm.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(gm.process.pid, resource.RLIMIT_FSIZE, (len(before), unlimited))
        gm.send(b"add Thug count=99\r", until=b"Not saved")
        assert path.read_bytes() == before
        resource.prlimit(gm.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        gm.send(b"\r", until=b"Thug 1-99 joins")
    assert verify(sample.log).tip.seq == sample.tip.seq + 100


@unix_only
@pytest.mark.parametrize("what", ["campaign.db", "."])
def test_a_read_only_file_or_folder_in_a_real_terminal(sample, path, what):
    (path.parent / what).chmod(0o555)
    with in_a_terminal(path) as gm:
        gm.send(b"note zzz\r", until=b"read-only")
    (path.parent / what).chmod(0o755)
    assert sample.log.tip() == sample.tip


async def on_the_rules_page(gm):
    await gm.press("f6")
    return "enter"


@pytest.mark.parametrize("given", [at_the_prompt, in_a_form, as_a_script, on_the_rules_page])
async def test_nothing_goes_into_a_fight_that_another_terminal_has_resumed(sample, tui, shell, given):
    sample("fight Other megs\nresume Six")
    async with tui(sample) as gm:
        key = await given(gm)
        shell("do", "resume Other")
        await gm.pilot.pause(2 * base.POLL)
        tip = sample.log.tip()
        await gm.press(key)
        await gm.sees("current fight is now Other")
        assert sample.log.tip() == tip
        if given is not at_the_prompt:
            shell("do", "resume Six")
            await gm.pilot.pause(2 * base.POLL)
            await gm.press(*(["escape", "f6"] * (given is on_the_rules_page)))
        await gm.press(key)
        assert sample.log.record(sample.log.tip().seq).fight == sample.fight.id


async def test_a_character_is_saved_whichever_fight_has_become_current(sample, tui, shell):
    async with tui(sample) as gm:
        await gm.open_form("character", given={"name": "Zed", "system": "megs"})
        shell("do", "resume pain")
        await gm.press("enter")
    assert sample.character("Zed") == {}


async def test_undo_says_what_it_took_back_outside_the_fight(sample, tui):
    async with tui(sample) as gm:
        await gm.type("award Moth 5⏎")
        await gm.press("ctrl+z")
        await gm.sees(f"The GM undoes #{sample.seq('awarded') - 1}: award Moth 5")
