"""Pasting characters into the TUI."""

from tests.core.test_stat_blocks import GRID
from tests.tui.conftest import paste


async def test_six_pasted_characters_reach_round_1_in_few_keys(table, tui):
    async with tui(table) as gm:
        await gm.type("fight F megs⏎")
        for name, key in zip(("Ada", "Bo", "Cy", "Di", "Ed", "Flo"), "ppppnk", strict=True):
            await paste(gm, f"{name}\n{GRID}Powers: Zap 4")
            assert f"Whose is {name}?" in gm.screen and "unknown" in gm.screen and name not in table["order"]
            await gm.press(key)
        await gm.press("enter")
    assert table["round"] == 1 and gm.keys <= 40
    assert [(table[name]["npc"], table[name]["side"]) for name in ("Di", "Ed", "Flo")] == [
        (False, "heroes"),
        (True, "villains"),
        (None, ""),
    ]


async def test_a_question_is_answered_with_a_key_and_one_undo_takes_the_paste_back(table, tui):
    table("fight F megs")
    async with tui(table) as gm:
        await paste(gm, f"Ada\n{GRID}\nBo\n{GRID.replace('STR: 4', 'STR: 4 (9)')}\nCy\n{GRID}")
        await gm.press("p")
        assert "What is STR?" in gm.screen and "Bo · private" in gm.screen
        await gm.press("2", "p", "N")
        assert [(table[name]["npc"], table[name]["stats"]["str"]) for name in table["order"]] == [
            (False, 4),
            (True, 9),
            (True, 4),
        ]
        await gm.press("ctrl+z")
    assert table["order"] == [] and table.campaign.roster == {}


async def test_pasting_again_in_a_fight_updates_them_there_and_keeps_their_wounds(table, tui):
    table("character Ada megs side=wardens body=9\nfight F megs\njoin Ada\nnext\ndamage Ada 2")
    async with tui(table) as gm:
        await paste(gm, f"Ada {GRID.replace(chr(10), ' ')}")
        await gm.press("enter")
    assert (table["Ada/current/body"], table["Ada/stats/dex"], table["Ada/side"], table["Ada/npc"]) == (
        3,
        7,
        "wardens",
        False,
    )
