"""JAGS sheets, in the shapes that books and forums give them."""

from pathlib import Path

import pytest

from tracker.campaign import importing
from tracker.language.questions import Asker

BOOK = (Path(__file__).parents[1] / "samples" / "sheets" / "jags-book.txt").read_text("utf-8")
TABLE = """| PHY | STR | BLD | CON | REF | COR | REA | AGI | INT | RES | MEM | WIL |
|---|---|---|---|---|---|---|---|---|---|---|---|
| 12 | 13 | 14 | 12 | 11 | 11 | 12 | 11 | 10 | 10 | 10 | 11 |"""


def read(text, *answers):
    asker = Asker(answers)
    entries = importing.read(text, asker).entries
    sheets = [{"name": each.name} | {key: value for key, value in each.values.items() if value} for each in entries]
    return sheets, [question.text for question in asker.open]


@pytest.mark.parametrize(
    "shape",
    [
        BOOK.replace("\n", "\n\n").replace(" ", "\t"),
        BOOK.replace("Drover", "**Drover**").replace("PHY 12 STR 13", "**PHY:** 12, **STR:** 13,").replace("-1", "−1"),
        BOOK.replace("PHY 12 STR", "Physique: 12\nStrength:").replace("DP 21", "Damage Points: 21\n"),
        BOOK.replace("Minor 7 Major 21 Critical 42", "(Minor Wound: 7, Major Wound: 21, Critical Wound: 42)"),
        BOOK.replace("Punch 4 IMP\nKnife 5 PEN", "Attacks: Punch (4 Impact), Knife: 5pts pen"),
        BOOK.replace("Punch 4 IMP\nKnife 5 PEN", "Weapons\n- Punch: IMP 4\n- Knife - PEN 5"),
        "\n".join(("Drover", TABLE, *BOOK.splitlines()[4:])),
    ],
)
def test_each_shape_gives_the_books_sheet(shape):
    assert read(shape) == read(BOOK)


def test_a_tables_heading_is_no_name():
    (sheet,), _ = read(BOOK.replace("Drover", "## Drover\n\n| Primary | Sub | Sub |\n|---|---|---|"))
    assert sheet["name"] == "Drover"


def test_a_pasted_sheet_fights_with_its_first_weapon(shell, table):
    shell("roster", "import", "-", stdin=BOOK)
    told = table('fight F jags\njoin Drover count=2\nattack "Drover 1" "Drover 2" now')
    assert "with Punch (skill 13, damage 4)" in told and table.needs == [12]
    assert table["Drover 1/stats"].items() >= {"armour": 2, "penetration": 5, "dp": 21, "bld": 14}.items()


def test_several_sheets_minor_foes_and_words():
    text = (
        f"{BOOK}Hates dogs.\n\nThug: ADP 10 CON 10 REA 10 Block 11-\nSling 12- 3 IMP ranged, 8 REA, loud\nImmune: gas"
    )
    (drover, thug), questions = read(text)
    assert (drover["words"], questions) == ("Hates dogs.", [])
    assert thug == {"name": "Thug", "adp": "10", "con": "10", "rea": "10", "block": "11", "immune": "gas"} | {
        "attacks": "Sling: damage=3 skill=12 rea=8 ranged",
        "words": "Sling 12- 3 IMP ranged, 8 REA, loud",
    }


@pytest.mark.parametrize(
    ("old", "new", "question"),
    [
        ("DP 21", "DP 12", "says Minor 7, but DP 12 gives 4"),
        ("CON 12", "CON 12 (14)", "What is CON?"),
        ("To Hit 13-", "To Hit +1", "What is SKILL?"),
        ("Be Hit -1/0", "Be Hit - 1", "What is TO-BE-HIT?"),
        (" REA 12 AGI 11", "", "Take REA as REF and AGI as REF?"),
        ("AGI 11", "AGI 1O", "What is AGI?"),
        ("Knife 5 PEN", "Pistol 6 PEN", "a ranged attack?"),
        ("Knife 5 PEN", "Axe 5 PEN or 3 IMP", "one damage"),
    ],
)
def test_what_is_unclear_is_asked(old, new, question):
    assert question in read(BOOK.replace(old, new))[1][0]


@pytest.mark.parametrize(
    ("line", "attack", "is_kept_as_words"),
    [
        ("Sword 12 PEN, Block 14-", "Sword: damage=12 penetrating", True),
        ("Sword 12 PEN (not ranged)", "Sword: damage=12 penetrating", True),
        ("Sword +1 to hit 12 PEN", "Sword: damage=12 penetrating mod=1", False),
        ("| Flail | 12- | 11 | IMP |", "Flail: damage=11 skill=12", False),
        ("Maul 14 IMP (12- to hit, Long action)", "Maul: damage=14 skill=12 rea=8", False),
        ("Damage: Bite 6 PEN / Slam 2 IMP", "Bite: damage=6 penetrating; Slam: damage=2", False),
        ("Dodge 9- (in a vest). Baton 6 IMP; Pike 7 PEN.", "Baton: damage=6; Pike: damage=7 penetrating", True),
        ("Slap -1 IMP", None, True),
    ],
)
def test_an_attack_takes_only_what_is_its_own(line, attack, is_kept_as_words):
    (sheet,), _ = read(f"{BOOK.partition('Punch')[0]}{line}")
    assert (sheet.get("attacks"), sheet.get("words") == line) == (attack, is_kept_as_words)


def test_too_many_attacks_are_refused(shell):
    assert "attacks on a sheet" in shell("roster", "import", "-", stdin=BOOK + "Fist 1 IMP\n" * 199, status=1).err
