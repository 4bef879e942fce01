"""From the resting screen, Enter included, with a prepared roster and program dice."""

import pytest

READY = (
    "fight F megs\njoin heroes,Warlord\nnext\nroll Ada 10\nroll Bolt 9\n"
    "roll Cinder 8\nroll Dune 7\nroll Echo 6\nroll Flint 5\n"
)
FIRST = READY + "skip Warlord"
LAST = READY + "roll Warlord 5\nattack Warlord Flint"
HEROIC = (
    'fight F heroic\ncharacter "Mr. Dread" heroic physical=none\njoin wardens\n'
    'join "Mr. Dread" count=4\nnext\npost Ember total=9\npost Moth total=9'
)
JAGS = "fight F jags\njoin party\nadd Bot\nafflict Bot party effects=S save=9 every-round\nnext"


@pytest.mark.parametrize(
    ("script", "typed", "at_most", "types"),
    [
        (FIRST, "at w⏎⏎", 8, {"megs.resolved": 1}),
        ("fight F megs\njoin heroes,Warlord\nnext", "⏎", 1, {"initiative-set": 7}),
        (JAGS, "⏎", 1, {"jags.save": 2}),
        (FIRST, "at h w te⏎⏎", 20, {"megs.resolved": 6}),
        (LAST, "de a,b,c⏎", 12, {"megs.defended": 3}),
        (HEROIC, "⏎⏎", 6, {"heroic.posted": 4, "heroic.resolved": 1}),
    ],
    ids=["attack", "initiative", "saves", "team attack", "team defense", "watcher"],
)
async def test_a_task_takes_few_keys(sample, tui, script, typed, at_most, types):
    sample(script)
    before = {type: len(sample.events(type)) for type in types}
    async with tui(sample) as gm:
        await gm.type(typed)
    assert {type: len(sample.events(type)) - before[type] for type in types} == types and gm.keys <= at_most


async def test_an_attack_through_its_form(sample, tui):
    sample(FIRST)
    async with tui(sample) as gm:
        await gm.press("tab", "end", "a")
        assert "> attack Ada Warlord" in gm.screen
        await gm.press("enter", "enter")
    assert sample.events("megs.resolved")[-1].targets == (7,) and gm.keys <= 8


@pytest.mark.parametrize("keys", [["ctrl+o"], ["f4", "enter"], ["shift+tab", "enter"]])
async def test_from_a_roll_to_its_account(sample, tui, keys):
    async with tui(sample) as gm:
        await gm.press(*keys[:1])
        await gm.press(*keys[1:])
        assert "Account" in gm.lines[0] and "Dune rolls 4+4 7+7 2+2 2+1" in gm.screen


async def test_undo_is_one_key(sample, tui):
    async with tui(sample) as gm:
        await gm.press("ctrl+z")
        assert "! Dune" in gm.screen
        await gm.press("ctrl+y")
        assert "! Dune" not in gm.screen
