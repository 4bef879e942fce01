"""Characters as GMs have them: MEGS stat blocks, spreadsheets and Foundry actors."""

import json
import random
import re
from pathlib import Path

import pytest

from tests.systems.test_cases import look_up
from tracker.campaign import importing
from tracker.language.questions import Asker

SAMPLES = Path(__file__).parents[1] / "samples" / "sheets"
GRID = "DEX: 7 STR: 4 BODY: 5\nINT: 6 WILL: 5 MIND: 5\nINFL: 5 AURA: 4 SPIRIT: 3\n"
NUMBERS = dict(zip(["dex", "str", "body", "int", "will", "mind", "infl", "aura", "spirit"], "745655543", strict=True))


def read(content, *answers):
    """The sheets by name, without what they clear; and the open questions."""
    asker = Asker(answers)
    entries = importing.read(content, asker).entries
    return {each.name: {key: value for key, value in each.values.items() if value} for each in entries}, asker.open


def roster(shell, **options):
    return {each["name"]: each for each in json.loads(shell("roster", "list", "--json", **options).out)}


@pytest.mark.parametrize(
    "block",
    [
        f"Wren\n{GRID}",
        f"# **Wren**\n\n{GRID.replace('DEX:', '**DEX:**')}",
        f"[size=5][b]Wren[/b][/size]\n[code]{GRID.lower()}[/code]",
        f"== Wren ==\n{GRID.replace(': ', ' ').replace(chr(10), ', ')}",
        f"Name: Wren\n{GRID.replace(': ', '=').replace(' ', chr(10))}",
        f"Wren: {GRID.replace(chr(10), '; ')}",
        "Wren\n" + GRID.replace(": ", "\n").replace(" ", "\n"),
        "Wren\n" + GRID.replace(": ", "\t0").replace(" ", "\t"),
        "Wren\nPhysical: 7/4/5\nMental: 6/5/5\nMystical: 5/4/3",
        "Wren\nDEX/STR/BODY: 7/4/5\nINT/WILL/MIND 6/5/5\nINFL / AURA / SPIRIT: 5 / 4 / 3",
        "Wren\n| DEX | STR | BODY | INT | WILL | MIND | INFL | AURA | SPIRIT |\n|---|---|\n|7|4|5|6|5|5|5|4|3|",
        "Wren\nPhysical: Dex 7, Str 4, Bod 5\nMental: Int 6, Wil 5, Min 5\nMystical: Inf 5, Aur 4, Spi 3.",
        "Wren\n| Dex: 07 | Str: 04 | Bod: 05 |\n| Int: 06 | Wil: 05 | Min: 05 |\n| Inf: 05 | Aur: 04 | Spi: 03 |",
        "<h2>Wren</h2><p>" + GRID.replace("\n", "<br>").replace(" STR", "&nbsp;STR") + "</p>",
        "Character;Dexterity;Strength;Body;Int;Will;Mind;Influence;Aura;Spirit\nWren;7;4;5;6;5;5;5;4;3",
        "Name,Dex,Str,Bod,Int,Wil,Min,Inf,Aur,Spi\nWren,7,4,5,6,5,5,5,4,3\nTotal,7,4,5,6,5,5,5,4,3",
        "| Name | Dex | Str | Bod | Int | Wil | Min | Inf | Aur | Spi |\n|--|--|\n| Wren |7|4|5|6|5|5|5|4|3|",
    ],
)
def test_layouts(block):
    assert read(block) == ({"Wren": NUMBERS}, [])


@pytest.mark.parametrize(
    "top",
    [
        "My villains\n\nWren",
        "Wren (Jo Marsh)",
        'Wren\n"Nobody looks up."',
        "Wren\nalias Jo Marsh",
        "Wren, a.k.a. Jo Marsh",
        "Wren\n\nShe grew up on the roofs, and never came down.\n\nGame Stats - DC Heroes RPG\n\nAttributes",
        "Wren\nReal Name: Jo Marsh\nAge: 34",
    ],
)
def test_what_stands_around_the_name_is_kept(top):
    sheets, questions = read(f"{top}\n{GRID}")
    assert list(sheets) == ["Wren"] and not questions
    assert all(word in sheets["Wren"]["words"] for word in re.findall(r"\w+", top.replace("Wren", "")))


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ("Powers: Flight: 7, Force\nField: 4,\nIron Will:\n5", {"powers": "Flight 7, Force Field 4, Iron Will 5"}),
        ("POWERS\n\n* Flight 7\n* Mind Blast - 4 APs\n\n* Claws* 3", {"powers": "Flight 7, Mind Blast 4, Claws 3"}),
        ("Powers: Flight: 7 Mind Blast: 4 Skills: Thief 3.", {"powers": "Flight 7, Mind Blast 4", "skills": "Thief 3"}),
        ("Powers:\n1. Flight 7\n2. Claws 4", {"powers": "Flight 7, Claws 4"}),
        ("Powers:\n| Power | APs |\n|--|--|\n| Flight | 7 |\n| Claws | 4 |", {"powers": "Flight 7, Claws 4"}),
        ("Powers: Flight (7), Claws-4, Light-\nning: 9", {"powers": "Flight 7, Claws 4, Lightning 9"}),
        (
            "Powers: Flight 9, Self-Link (Gadgetry): 8",
            {"powers": "Flight 9, Self-Link (Gadgetry) 8"},
        ),
        (
            "Powers:\nFlight: 7\nLimitation: wings\nSnare: 6",
            {"powers": "Flight 7, Snare 6", "words": "Limitation: wings"},
        ),
        (
            "Powers: Force Field: 8 (Self Only), Flame Project: 9 (Area Effect), Snare: 7",
            {"powers": "Force Field 8 (Self Only), Flame Project 9 (Area Effect), Snare 7"},
        ),
        (
            "Gear: Knife (BODY 6, EV 3)\nVest: BODY 6, Skin Armor 2",
            {"equipment": "Knife [BODY 6, EV 3], Vest [BODY 6, Skin Armor 2]"},
        ),
        ("Gear: Horse [DEX 03 STR 06 Running: 05]", {"equipment": "Horse [DEX 3, STR 6, Running 5]"}),
        ("HERO\nPOINTS: 1,200", {"hp": "1200"}),
        ("Flight 7 and Zap 4", {"powers": "Flight 7, Zap 4"}),
        ("Powers: Flight: 7 (by night), Mk 2 Ray 6", {"powers": "Flight 7 (by night), Mk 2 Ray 6"}),
        (
            "Equipment:\nAXE [BODY 8,\nEV 3 (5 w/STR), Limitation: loud]",
            {"equipment": "AXE [BODY 8, EV 5 (5 w/STR), Limitation: loud]"},
        ),
        ("Gear: Car [STR 7, BODY 9, DEX 2, R#: 2]", {"equipment": "Car [STR 7, BODY 9, DEX 2, R# 2]"}),
        ("Skills: Thief 3\nWealth: 5\nAge: 34", {"skills": "Thief 3", "words": "Wealth: 5 | Age: 34"}),
        ("Powers: None\nGear: rope", {"words": "Powers: None | Equipment: rope"}),
        (
            "Advantages: Connections: Police (High); Lightning Reflexes",
            {"advantages": "Connections: Police (High), Lightning Reflexes"},
        ),
        (
            "Drawbacks: Rage\nIn a rage she has DEX 9, STR 12 and BODY 10.",
            {"words": "Drawbacks: Rage | In a rage she has DEX 9, STR 12 and BODY 10."},
        ),
        (
            "Limitations: Flight 7 needs wind\nHero Points: 20",
            {"hp": "20", "words": "Limitations: Flight 7 needs wind"},
        ),
    ],
)
def test_lists(lists, expected):
    assert read(f"Wren\n{GRID}{lists}") == ({"Wren": NUMBERS | expected}, [])


@pytest.mark.parametrize(
    ("old", "new", "answer", "key", "value"),
    [
        ("STR: 4", "STR: 4 (9)", 2, "str", "9"),
        ("STR: 4", "STR: 4 + 2", 1, "str", "6"),
        ("SPIRIT: 3", "SPIRIT: 3\nPowers: Flight [s]7[/s] 9", 2, "powers", "Flight 9"),
        ("STR: 4", "STR: 4/12", 1, "str", "4"),
        ("STR: 4", "STR: ??", 1, "str", None),
        ("STR: 4", "STR: 1O", 2, "str", None),
        ("STR: 4", "STR: 4.5", 1, "str", "4"),
        ("SPIRIT: 3", "SPIRIT: 3\nBODY: 9", 2, "body", "9"),
        ("SPIRIT: 3", "SPIRIT: 3\nPowers: Flight: 7/9", 2, "powers", "Flight 9"),
        ("SPIRIT: 3", "SPIRIT: 3\nPowers: Flight 7 (9)", 2, "powers", "Flight 9"),
        ("SPIRIT: 3", "SPIRIT: 3\nPowers: Flight 7 or 9", 1, "powers", "Flight 7"),
        ("SPIRIT: 3", "SPIRIT: 3\nPowers: Force Field", 1, "powers", None),
        ("SPIRIT: 3", "SPIRIT: 3\nPowers: Flight 7, Flight 9", 2, "powers", "Flight 9"),
    ],
)
def test_an_unclear_number_gets_a_question_and_its_words_stay(old, new, answer, key, value):
    block = "Wren\n" + GRID.replace(old, new)
    assert len(read(block)[1]) == 1
    sheets, questions = read(block, answer)
    assert sheets["Wren"].get(key) == value and sheets["Wren"]["words"] and not questions


def test_several_to_a_file_with_and_without_gaps():
    sheets, questions = read(
        f"Wren\n{GRID}Advantages: Luck,\nIron Nerves\nMr. Finch\n{GRID}\n----\nRook 2\n{GRID}Powers: Flight 3"
    )
    assert list(sheets) == ["Wren", "Mr. Finch", "Rook 2"] and not questions
    assert (sheets["Wren"]["advantages"], sheets["Rook 2"]["powers"]) == ("Luck, Iron Nerves", "Flight 3")


def test_a_name_that_is_unclear_or_missing_is_asked_for(shell, tmp_path):
    assert read(GRID)[1][0].choices == ("Unnamed 1",)
    block = f"The Roof Runner\nWren\n{GRID}"
    assert "1 The Roof Runner; 2 Wren" in shell("roster", "import", "-", stdin=block, status=1).err
    shell("roster", "import", "-", "--answer", "2", "--npc", "--side", "birds", stdin=block)
    assert [roster(shell)["Wren"][key] for key in ("npc", "side", "words")] == [True, "birds", "The Roof Runner"]


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("megs-*.txt")), ids=lambda each: each.stem)
def test_no_word_is_dropped_and_no_changed_number_goes_unnoticed(sample):
    block, generator = sample.read_text("utf-8"), random.Random(1)
    sheet = read(block)
    kept = json.dumps(sheet).casefold()
    labels = {"b", *importing.load("megs").sheet_reader().headings, "hero", "points"}
    assert {word for word in re.findall(r"[a-z]+", block.casefold()) if word not in kept} <= labels
    for number in re.finditer(r"[0-9]+", block):
        assert (
            read(block[: number.start()] + str(int(number[0]) + generator.randint(1, 9)) + block[number.end() :])
            != sheet
        )


def test_the_samples_import_and_go_round_through_an_export(shell, table):
    expected = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
    for name, values in expected.items():
        shell("roster", "import", SAMPLES / name)
        (who,) = values.pop("names")
        table(f'fight "{name}" {values.pop("system")}\njoin "{who}"')
        for path, value in values.items():
            assert look_up(table, path) == value, path
        assert "stats" not in json.loads(shell("state", "--players", "--json").out)["combatants"][who]
    for file in ("out.csv", "out.toml"):
        shell("roster", "export", "-o", file)
        shell("roster", "import", file, campaign=f"{file}.db")
        assert roster(shell, campaign=f"{file}.db") == roster(shell)


def test_pasting_again_updates_and_keeps_wounds(shell, table):
    shell(
        "roster",
        "import",
        "-",
        "--player",
        stdin=f"Wren\n{GRID}HP: 9\nPowers: Flight 3, Zap 2\nSkills: Thief 2\nDrawbacks: zq",
    )
    table("fight F megs\njoin Wren\nnext\nset Wren words=zq2\ndamage Wren 2\nend")
    assert "zq" not in shell("state", "--players", "--json").out + shell("log", "--players").out
    shown = shell("roster", "import", "-", stdin=f"wren\n{GRID}Powers: Flight 9, Zap 2").out
    assert re.search(r"Zap +2.unknown", shown) and "This changes: powers Flight 3, Zap 2 → Flight 9, Zap 2" in shown
    wren = roster(shell)["Wren"]
    assert (wren["body-damage"], wren["hp"], wren["npc"], "skills" in wren) == (2, 9, False, False)


def test_a_foundry_actor_with_a_gadget_and_linked_skills():
    attributes = {key: {"value": int(value)} for key, value in NUMBERS.items()}
    items = [
        {
            "_id": "g",
            "name": "Gun",
            "type": "gadget",
            "data": {"effectValue": 5, "reliability": 2, "weapon": {"ammo": "6"}},
        },
        {"name": "Flash", "type": "power", "data": {"aps": 4, "parent": "g"}},
        {"_id": "w", "name": "Weaponry", "type": "skill", "data": {"aps": 0, "link": "dex", "isLinked": "true"}},
        {"name": "Firearms", "type": "subskill", "data": {"parent": "w", "isTrained": True}},
        {"name": "Melee", "type": "subskill", "data": {"parent": "w", "isTrained": False}},
        {"name": "Thief", "type": "skill", "data": {"aps": 0}},
        {"name": "Loud", "type": "limitation", "data": {"parent": "g"}},
    ]
    unfilled = {f"current{track}": {"value": 0} for track in ("Body", "Mind", "Spirit")}
    actor = {
        "name": "Wren",
        "data": {"attributes": attributes, "biography": "<p>A &amp; B</p>", **unfilled},
        "items": items,
    }
    assert read(json.dumps([actor]))[0]["Wren"] == NUMBERS | {
        "skills": "Weaponry (Firearms) 7",
        "equipment": "Gun [EV 5, Ammo 6, R# 3, Flash 4]",
        "words": "Limitation of Gun: Loud | Biography: A & B",
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Just a letter home.", "no stat block"),
        ("Drover\nSTR 13 CON 12\nINT 10 WIS 10 CHA 11", "no stat block"),
        ('{"name": "Elf", "system": {"attributes": {"hp": 1}}}', "no actor from Foundry's MEGS"),
        ('{"name": ', "not valid JSON"),
        ("name,dex,bodyy\nWren,1,2", "Rename it to body"),
        (f"Wren\n{GRID}Wren\n{GRID}HP: 3", "in the file twice"),
        (f"Wren\n{GRID.replace('7', '99999')}", "Wren's dex: dex runs from 0 to 10,000"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(shell, content, cause):
    assert cause in shell("roster", "import", "-", stdin=content, status=1).err
