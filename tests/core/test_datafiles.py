"""Marvel Heroic datafiles, as wikis and forums write them."""

import pytest

from tests.core.test_stat_blocks import SAMPLES, read

TRAITS = (
    "Affiliation: Solo d10, Buddy d6, Team d8; Distinction: Bold d8, Kind d8, Late d8; "
    "Wings: Flight d10, Claws d8; Specialty: Combat Expert d8"
)
WREN = """Wren
Affiliations: Solo d10, Buddy d6, Team d8
Distinctions: Bold, Kind, Late
Wings
Flight d10, Claws d8
Specialties: Combat Expert d8
"""


@pytest.mark.parametrize(
    "datafile",
    [
        WREN,
        WREN.replace("\n", "\n\n").replace("d10", "D10"),
        WREN.replace(": ", "\n").replace(", ", "\n"),
        WREN.replace("Wren", "[b]Wren[/b]").replace("Wings\n", "[u]Wings[/u]: "),
        WREN.replace("Solo d10, Buddy d6, Team d8", "d10 Solo | d6 Buddy | d8 Team").replace(
            "Flight d10", "d10 Flight"
        ),
        WREN.replace(" d", " ").replace("Distinctions:", "Distinctions"),
        WREN.replace("d10", "{{d10}}").replace("Wings\n", "Power Set 1: Wings\nPowers: "),
        WREN.replace(": Bold, Kind, Late", " (d8 or d4 + 1 PP)\n1. Bold\n2. Kind\n3. Late"),
        WREN.replace("Flight d10, Claws d8", "| Power | Die |\n|--|--|\n| Flight | d10 |\n| Claws | d8 |"),
        WREN.replace("Wings", "Power Set: Wings").replace("Expert d8", "Expert d8 / 2d6"),
        WREN.replace("Bold, Kind, Late", "Bold d8, Kind d8, Late d8"),
        WREN.replace("Bold, Kind, Late", "Bold (d8), Kind (d8), Late (d8)"),
        WREN.replace(": Bold, Kind, Late", "\nBold: d8\nKind - d8\nd8 Late"),
        WREN.replace("Late", "Late (d8 or d4 +1 PP)").replace("Expert d8", "Expert"),
    ],
)
def test_layouts(datafile):
    assert read(datafile) == ({"Wren": {"traits": TRAITS}}, [])


def test_a_distinction_may_end_in_what_looks_like_a_die():
    assert read(WREN.replace("Bold", "Unit K9-D2")) == ({"Wren": {"traits": TRAITS.replace("Bold", "Unit K9-D2")}}, [])


def test_sfx_limits_and_milestones_stay_and_a_title_is_offered_what_it_reads_like():
    kestrel = (SAMPLES / "heroic-wiki.txt").read_text("utf-8")
    sheets, (offer,) = read(kestrel)
    assert offer.is_an_offer and "SFX: Area Attack, Power Dive; Limit: Gear" in sheets["Kestrel"]["traits"]
    assert "catch a falling ally" in sheets["Kestrel"]["words"]
    assert "Power Dive (Burst)" in read(kestrel, 1)[0]["Kestrel"]["traits"]


def test_several_in_a_file_with_points_and_xp():
    sheets, _ = read(f"{WREN}PP: 2  XP: 5\n\n{WREN.replace('Wren', 'Lark')}")
    assert sheets == {"Wren": {"traits": TRAITS, "pp": "2", "counters": "xp 5"}, "Lark": {"traits": TRAITS}}


def test_a_mob_may_list_its_dice():
    rats = read("Rats\nMinor character / mob\nTeam d8 d8 d8\nTeeth: Bite d6")[0]["Rats"]
    assert (rats["mob"], rats["mob-die"], rats["traits"]) == ("3", "d8", "Teeth: Bite d6")


def test_a_die_that_does_not_exist_gets_a_question():
    assert "What is the die of Flight?" in read(WREN.replace("Flight d10", "Flight d20"))[1][0].text


def test_the_watcher_builds_a_pool_from_a_datafile_and_a_threat_loses_dice(shell, table):
    threat = "Colossus (large-scale threat)\nAffiliations: Solo 3d10\nIron Body\nStrength d12, Stamina d8"
    shell("roster", "import", "-", "--npc", stdin=f"{WREN}\n{threat}")
    table("fight F heroic\nadd Ada side=heroes\njoin Wren,Colossus\nnext\npost Ada Colossus total=40 effect=d12")
    table("watcher\nresolve")
    assert [each.pool for each in table.events("heroic.posted")[1:]] == [(6, 8, 10, 8), (10, 10, 10, 12)]
    assert table["Colossus/stats/mob"] == 2
