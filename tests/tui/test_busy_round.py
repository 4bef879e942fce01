"""What stays in view at 80x24 when much is going on."""

import re

import pytest

HEROES = "".join(f"add {name} side=heroes dex=4 body=4 init=1 hp=20\n" for name in ("Ada", "Bo", "Cy", "Di"))
GOONS = f"fight F megs\n{HEROES}add Goon count=6 together side=foes npc dex=9 str=5 body=5 init=40\nnext\nroll\n"
FALLEN = GOONS + 'attack "Goon 1" Ada ev=9\nroll "Goon 1" 3+4'
PARTY = "".join(f"add {name} side=party dp=30 con=12\n" for name in ("Ada", "Bo", "Cy", "Di", "Ed"))
AURA = f"fight F jags\n{PARTY}add Bot npc\nafflict Bot party effects=stun-beam intensity=40 every-round\nnext"


def log_lines(gm):
    return [line.strip() for line in gm.lines if re.match(r" +#[0-9]+ ", line)]


async def test_six_goons_attack_in_few_keys_and_each_result_is_one_line(table, tui):
    table(GOONS + "set Ada body=40")
    async with tui(table) as gm:
        await gm.type("at a⏎⏎")
        assert gm.keys <= 10 and len(table.events("megs.resolved")) == 6
        for number, line in enumerate(log_lines(gm)[-6:], 1):
            assert re.search(rf"Goon {number} (hits|misses) Ada.* · roll [0-9]+", line)


@pytest.mark.parametrize("keys", [["tab", "end", "<"], ["tab", "end", "shift+up"]])
async def test_moving_someone_up_takes_few_keys(table, tui, keys):
    table(GOONS)
    *_, second_last, last = table["order"]
    async with tui(table) as gm:
        await gm.press(*keys)
        assert table["order"][-2:] == [last, second_last] and gm.keys <= 6
        await gm.press("<", "<", "<")
    assert table["order"][:2] == [last, "Goon 1"]


async def test_initiative_is_one_entry_and_five_saves_are_five_lines(table, tui):
    table(AURA)
    async with tui(table) as gm:
        await gm.press("enter")
        saves = [line for line in log_lines(gm) if "saves against" in line]
        assert len(saves) == 5 and all(
            re.search(r"Bot: [A-Z].*\((made|missed) by [0-9]+\) · roll", each) for each in saves
        )
        assert "ruling" not in gm.screen
        await gm.press("ctrl+o")
        assert "Rests on our ruling" in gm.screen
        await gm.press("escape", "enter")
        assert re.search(r"Initiative: \w+ -?[0-9]+, ", log_lines(gm)[-2]) and "rolls" not in gm.screen


async def test_no_offer_is_cut_off_however_much_is_owed(table, tui):
    foes = "".join(f"add Foe{n} side=foes npc dex={(1, 9)[n % 2]} str=3\nattack Foe{n} Ada now\n" for n in range(14))
    table(f"fight F megs\n{HEROES}{foes}")
    async with tui(table) as gm:
        assert "Foe0: attack roll" in gm.screen and "more, below" in gm.screen
        assert "may bid Hero Points" in gm.screen and "may get a Team Defense" in gm.screen


async def test_the_first_enter_asks_about_a_life(table, tui):
    table(FALLEN)
    async with tui(table) as gm:
        tip = table.tip
        await gm.press("enter")
        assert table.tip == tip and "Ada has fallen, but may stay up for 3 Hero Points" in gm.screen
        await gm.type("y⏎")
        assert (table["Ada/out"], table["Ada/hp"]) == (False, 17)
        await gm.press("ctrl+z", "enter")
        assert "Do they pay?" in gm.screen
        await gm.press("enter")
    assert table["Ada/out"] and "Goon 1" not in table["turn"]


@pytest.mark.parametrize("edit", ["npc=yes", "hp=2"])
async def test_it_does_not_ask_where_nothing_could_be_saved(table, tui, edit):
    table(f"{FALLEN}\nset Ada {edit}")
    async with tui(table) as gm:
        await gm.press("enter")
    assert "Goon 1" not in table["turn"]


def test_the_program_stops_rolling_at_a_fall_that_can_be_bought_off(table):
    table(GOONS + "set Ada body=40 body-damage=39\nattack Ada av=60 rv=4\nroll")
    assert table["Ada/out"] and table.owed and "last-ditch" in [each["kind"] for each in table["pending"]]


@pytest.mark.parametrize(
    ("typed", "faces"),
    [("6+6⏎3+3⏎2+1⏎", (6, 6, 3, 3, 2, 1)), ("6+6⏎⏎", (6, 6)), ("roll Ada 6+6⏎4+5⏎", (6, 6, 4, 5)), ("1+1⏎", (1, 1))],
)
async def test_doubles_wait_for_the_next_pair(table, tui, typed, faces):
    table(GOONS + "check Ada av=5 ov=5 now")
    async with tui(table) as gm:
        await gm.type(typed)
    assert table.events("rolled")[-1].faces == faces


async def test_a_folded_row_shows_how_hurt_they_are(table, tui):
    table(GOONS + 'damage "Goon 1" 5\ndamage "Goon 2","Goon 3" 2')
    async with tui(table) as gm:
        assert re.search(r"Goon ×6 BODY [■·]+ 21 2 hurt, 1 out", gm.screen)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Warlord", [r"DEX +20 +STR +14 +BODY +7", r"INT +8 +WILL +9 +MIND +9", "Powers"]),
        ("Ember", ["Affiliation", "Solo d6, Buddy d8, Team d10", "Fire", "Flame Blast d10, Flight d8"]),
        ("Vera", [r"PHY - STR - BLD +- CON 12", r"REF - COR - REA 12 AGI +-", r"INT - RES - MEM +- WIL 11"]),
    ],
)
async def test_a_sheet_looks_like_the_games_own(sample, tui, name, lines):
    system = next(each.system for each in sample.campaign.roster.values() if each.name == name)
    sample(f"fight F {system}\nrest {name}\njoin {name}")
    async with tui(sample) as gm:
        await gm.type(f"sheet {name}⏎")
        await gm.sees(f"{name} in F")
        assert re.search(".*".join(lines), gm.screen, re.DOTALL)


@pytest.mark.parametrize(
    ("typed", "found"), [("report", "Report"), ("flee", "out"), ("hurt", "damage"), ("tie", "place")]
)
async def test_the_palette_knows_other_words(table, tui, typed, found):
    table(GOONS)
    async with tui(table) as gm:
        await gm.press("ctrl+p", *typed)
        await gm.sees(f" {found}  ")


async def test_no_key_is_parted_from_its_word(table, tui):
    table(GOONS)
    async with tui(table) as gm:
        await gm.press("tab")
        for name, verb in table.verbs.items():
            assert not verb.key or f"{verb.key[:3]} {name}" in gm.screen


async def test_what_is_the_same_for_many_copies_is_one_line(table, tui):
    table('fight F megs\nadd Ada dex=9 powers="Bomb 9"\nadd Rat count=8 dex=1 str=1 body=2')
    async with tui(table) as gm:
        await gm.type("attack Ada Rat with=Bomb now⏎9+8⏎")
        assert "Ada hits each of Rat 1-8 for" in gm.screen and "Rat 2" not in gm.screen
        await gm.type("add Bat count=150⏎")
        assert "-150 joins" in gm.screen
