import json
from pathlib import Path

import pytest

from events.history import Commanded
from tracker.audit.verify import verify
from tracker.samples.demo import FOLDER
from tracker.views.board import Board

CSV = 'name,system,side,npc,dex,powers\nZoë,megs,heroes,no,7,"Blast 9, Shield 4 defence"\nBrute,megs,,yes,5,\n'
HIT = "add Brute npc dex=5 str=9\nattack Brute Ada now\nroll Brute 5+6"


def imported(shell, content, name="roster.csv", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return shell("roster", "import", name, **options)


def roster(shell, **options):
    return json.loads(shell("roster", "list", "--json", **options).out)


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.replace(",", ";").replace("9;", "9,"),
        CSV.replace(",", "\t").replace("9\t", "9,"),
        CSV.replace("powers", "powers,Remarks").replace("5,", "5,,big"),
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.encode("cp1252"),
        CSV.replace("\n", "\r\n"),
        CSV.replace("name,system", " Name , SYSTEM")
        .replace("megs", "MEGS")
        .replace("yes", "TRUE")
        .replace(",7,", ",7.0,"),
        "Our party, 2026,,,,\n\n" + CSV.replace("\n", "\n,,,,,\n"),
    ],
)
def test_a_csv_as_spreadsheets_save_it(shell, content):
    imported(shell, content)
    imported(shell, content)
    assert roster(shell) == [
        {
            "name": "Zoë",
            "system": "megs",
            "side": "heroes",
            "npc": False,
            "dex": 7,
            "powers": "Blast 9, Shield 4 defence",
        },
        {"name": "Brute", "system": "megs", "npc": True, "dex": 5},
    ]


@pytest.mark.parametrize(
    ("old", "new", "because"),
    [
        (",5,", ",five,", "Row 3, column dex"),
        ("Brute,megs", "Brute,gurps", "Row 3, column system"),
        ("dex", "dp", "Row 2, column dp: MEGS has no such stat"),
        ("Brute", "Bru\x1bte", "Row 3, column name"),
        ("Brute", "zoë", "in the file twice"),
        ("5,\n", "5,,9\n", "Row 3 has a cell under no heading"),
        ("name,", "who,", "no header row"),
    ],
)
def test_an_import_is_all_or_nothing_and_names_the_place(table, shell, old, new, because):
    assert because in imported(shell, CSV.replace(old, new), status=1).err
    assert roster(shell) == []


@pytest.mark.parametrize("name", ["谷彬纺彼", "Жюль", "Ünal", "👨‍🔬"])
def test_one_name_in_another_script_is_not_taken_for_another_encoding(shell, name):
    imported(shell, (FOLDER / "roster.csv").read_text("utf-8").replace("Ada", name))
    assert roster(shell)[0]["name"] == name


@pytest.mark.parametrize("suffix", ["csv", "toml"])
def test_any_name_comes_back_unchanged_and_is_no_formula(table, shell, suffix):
    for name in ("roster.csv", "roster.toml"):
        shell("roster", "import", FOLDER / name)
    for name in ("=1+1", "'=1+1", "@everyone", "<img src=x>", "[url]", "-5", "7.0", 'The ""Kid""'):
        table(f'character "{name}" megs init=-2 side="+x"')
    shell("roster", "export", "-o", f"out.{suffix}")
    shell("roster", "import", f"out.{suffix}", campaign="other.db")
    assert roster(shell, campaign="other.db") == roster(shell)
    assert not any(line.startswith(("=", "@", "-")) for line in Path(f"out.{suffix}").read_text("utf-8").splitlines())


def test_a_sheet_is_private_until_the_gm_says_who_is_an_npc(table, shell):
    imported(shell, "name,system,hp\nAda,megs,41\n")
    table("fight F megs\njoin Ada")
    assert '"hp"' not in shell("state", "--players", "--json").out
    table("set Ada npc=no")
    assert '"hp": 41' in shell("state", "--players", "--json").out


@pytest.fixture
def party(table):
    table(
        "character Ada megs side=heroes dex=5 body=6 hp=9\n"
        "character Bo megs side=heroes\ncharacter Thug megs npc body=3"
    )
    return table


def carried(table):
    stats = table.character("Ada")
    return stats.get("body-damage", 0), stats["hp"]


def test_wounds_and_points_carry_until_rest_and_an_old_fight_keeps_its_sheet(party):
    party(f"fight A megs\njoin heroes\n{HIT}\nlast-ditch Ada 1\nend\ncharacter Ada megs dex=8\nfight B megs\njoin Ada")
    assert (party["Ada/current/body"], party["Ada/hp"]) == (3, 8)
    party("rest heroes\naward Ada 5")
    assert (party["Ada/current/body"], party["Ada/hp"]) == (6, 13)
    party("resume A")
    assert party["Ada/stats/dex"] == 5


def test_undoing_the_end_takes_back_what_it_carried(party):
    party(f"fight A megs\njoin Ada\n{HIT}\nend")
    assert [carried(party), party("undo") and carried(party), party("redo") and carried(party)] == [
        (4, 9),
        (0, 9),
        (4, 9),
    ]


def test_undo_and_redo_look_past_what_the_program_carried(party):
    party(f"fight A megs\njoin Ada\n{HIT}\naward Ada 5\nend\nundo campaign")
    assert (carried(party), party["ended"]) == ((4, 9), True)
    party("undo\naward Ada 5\nend\nundo\nundo campaign\nundo\nredo campaign")
    assert (carried(party), party["Ada/hp"], party.owed) == ((0, 14), 14, ["attack Brute"])
    party("redo\nend")
    assert carried(party) == (4, 14)


def test_reopening_a_fight_undoes_neither_a_rest_nor_a_later_fight(party):
    party(f"fight A megs\njoin Ada\n{HIT}\nset Ada hp+=10\nend\nrest Ada")
    party("fight B megs\njoin Ada\nset Ada hp=0 body-damage=5\nend\nresume A\nundo\nredo")
    assert carried(party) == (5, 0)


def test_a_characters_id_is_never_given_to_another(table):
    table(
        "fight F megs\ncharacter Ada megs body=9 hp=1\njoin Ada\n"
        "set Ada body-damage=3\nundo campaign\ncharacter Bob heroic\nend"
    )
    assert (table.character("Bob"), table["Ada/hp"]) == ({"pp": 1}, 1)


def test_a_prepared_fight_takes_in_what_happened_meanwhile(party):
    party(f"fight Prepared megs\njoin Ada\nfight A megs\njoin Ada\n{HIT}\nend")
    assert "takes in what changed outside this fight: body-damage 4" in party("resume Prepared")
    party("end")
    assert carried(party) == (4, 9)


def test_a_paused_fight_and_a_later_one_add_up_without_making_bashing_deadly(party):
    party(
        f"fight A megs\njoin Ada\n{HIT}\nset Ada hp-=2\nfight B megs\n"
        f"join Ada\n{HIT}\nset Ada hp-=3\nend\nresume A\nend"
    )
    assert carried(party) == (6, 4)


def test_copies_are_independent_and_leaving_does_not_heal(party):
    party(f'fight A megs\njoin Thug count=2\nset "Thug 1" body-damage=2\njoin Ada\n{HIT}\nremove Ada\njoin Ada\nend')
    assert (party["Thug 2/current/body"], party.character("Thug"), carried(party)) == (3, {"body": 3}, (4, 9))


def test_stress_steps_back_between_scenes_and_trauma_outlasts_rest(table):
    table(
        "character Ada heroic mental=d8\nfight A heroic\njoin Ada\ninflict Ada d12\ninflict Ada d4\n"
        "end\nfight B heroic\njoin Ada"
    )
    assert (table["Ada/stress/physical"], table["Ada/trauma/physical"], table["Ada/pp"]) == (None, "d6", 1)
    assert table["Ada/stress/mental"] == "d6"
    table("rest Ada")
    assert (table["Ada/stress/mental"], table["Ada/trauma/physical"]) == (None, "d6")


def test_an_import_that_changes_nothing_stores_nothing(sample, shell):
    shell("roster", "export", "-o", "party.csv")
    assert "already has" in shell("roster", "import", "party.csv").out and sample.log.tip() == sample.tip


@pytest.mark.parametrize(
    "correction",
    [
        "resume A\nundo\nundo\nundo\nset Ada hp-=1\nend",
        "amend {hit} yes insert set Ada hp-=1\namend {later} yes insert set Ada body-damage=0",
    ],
)
def test_correcting_a_fight_twice_does_not_heal_what_came_after_a_rest(party, correction):
    party(f"fight A megs\njoin Ada\n{HIT}\nend\nrest Ada\nfight B megs\njoin Ada\nset Ada body-damage=5\nend")
    hit = party.seq("Ada takes")
    for line in correction.split("\n"):
        party(line.format(hit=hit, later=party.timeline.latest(party.fight_named("A"), Commanded).seq))
    assert carried(party) == (5, 8)


def test_whoever_an_amendment_brings_in_instead_keeps_their_own_sheet(table):
    table("character Ada megs body=9 body-damage=6 hp=4\ncharacter Bo megs body=3 hp=40\nfight F megs\njoin Ada")
    table(f"award Ada 5\namend {table.tip.seq} yes replace join Bo")
    assert (table["Bo/current/body"], table["Bo/hp"]) == (3, 40)


def test_a_name_in_two_games_is_never_guessed(table):
    table("character Ada megs hp=0\ncharacter Ada heroic pp=0")
    table.refuses("award Ada 1", "Ada (megs) or Ada (heroic)")
    table('fight F megs\naward Ada 5\naward "Ada (heroic)" 2')
    assert [each.stats for each in table.campaign.roster.values()] == [{"hp": 5}, {"pp": 2}]


def test_what_a_file_has_beside_its_characters_is_shown_as_passed_over(shell):
    said = imported(shell, "Our party\nname,system,Notes\nAda,megs,tall\n").err
    assert said == 'Passed over: row 1 ("Our party") and the column notes.\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("roster.csv", "name,system,armor,Armour\nAda,jags,1,2\n"),
        ("roster.toml", '[[character]]\nname = "Ada"\nsystem = "megs"\ndex = 1\nDEX = 2\n'),
        ("roster.toml", '[[character]]\nname = "Ada"\nsystem = "megs"\n[[Character]]\nname = "Bo"\nsystem = "megs"\n'),
    ],
)
def test_a_key_in_two_spellings_is_refused(shell, name, content):
    assert "here are two" in imported(shell, content, name, status=1).err


def test_a_fight_that_has_not_begun_follows_the_roster(party):
    party("fight A megs\njoin Ada hidden\njoin Thug count=2\nset Ada body=7 body-damage=1\nfight B megs")
    told = party('character Ada megs name=Adair dex=8 body=9 powers="Blast 3"\ncharacter Thug megs body=4\nresume A')
    assert "Adair follows the roster: name Ada → Adair, dex 5 → 8, powers Blast 3, but" in told
    assert party["Adair/stats"] == {"dex": 8, "body": 7, "hp": 9, "body-damage": 1} and party["Adair/hidden"]
    assert (party["Thug 1/current/body"], party["Thug 2/current/body"]) == (4, 4)
    assert "Adair differs from the roster: body 7 here, 9 there" in Board(party.fight).situation
    party('character Adair megs dex=2\nundo\ncharacter Adair megs name="Thug 1"')
    assert party["Adair/stats/dex"] == 8 and verify(party.log)


def test_a_fight_that_has_begun_says_that_the_roster_differs(party, shell):
    differs = "Ada differs from the roster: dex 5 here, 8 there"
    assert differs in party("fight A megs\njoin Ada\nnext\ncharacter Ada megs dex=8")
    assert party["Ada/stats/dex"] == 5 and differs in shell("state").out
    assert "roster" not in shell("state", "--players").out + shell("log", "--players").out
    party("set Ada dex=8")
    assert "differs" not in shell("state").out


def test_following_the_roster_never_opens_a_private_sheet(table, shell):
    imported(shell, "name,system\nAda,megs\n")
    table("fight A megs\njoin Ada\ncharacter Ada megs npc\nundo")
    assert table["Ada/npc"] is None


@pytest.mark.parametrize(("here", "edit"), [("hp=2", "hp=1"), ("body-damage=4", "body-damage=5")])
def test_undoing_a_roster_edit_that_met_a_limit_leaves_the_fight_as_it_was(party, here, edit):
    party(f"fight F megs\njoin Ada\nnext\nset Ada {here}")
    before = party["Ada/stats"]
    party(f"character Ada megs {edit}")
    assert party["Ada/stats"] != before
    party("undo")
    assert party["Ada/stats"] == before


def test_a_value_set_in_the_fight_stays_though_the_roster_had_it_for_a_while(party):
    party("fight F megs\njoin Ada\nset Ada dex=9\ncharacter Ada megs dex=9\nundo")
    assert party["Ada/stats/dex"] == 9


def test_prepared_copies_do_not_take_the_wounds_of_their_original(party):
    party("fight Later megs\njoin Thug count=2\nfight Now megs\njoin Thug\nset Thug body-damage=3\nend\nresume Later")
    assert party["Thug 1/current/body"] == 3


def test_rest_says_which_wounds_it_cannot_reach(party, shell):
    party("fight F megs\njoin heroes\nnext\nset Ada body-damage=2")
    assert "Still wounded in F: Ada." in shell("do", "rest heroes").out
