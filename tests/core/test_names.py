"""Every kind of name is matched in one way."""

import json
from pathlib import Path

import pytest

SPELLINGS = [
    ("O\u2019Dell", "O'Dell"),
    ("Blind", "BLIND"),
    ("Straße", "STRASSE"),
    ("Kestrel", "Kes\u200btrel\ufeff"),
    ("Half\u2013Life", "Half-Life"),
    ("Iron Armour", "iron armor"),
    ("Ada", "\uff21da"),
]
two_spellings = pytest.mark.parametrize(("one", "other"), SPELLINGS)


@two_spellings
def test_combatants_characters_fights_and_sides(table, shell, one, other):
    table(f'character "{one}" megs hp=1\ncharacter "{other}" megs hp=2\nfight "{one}" megs\njoin "{other}"')
    table.refuses(f'fight "{other}" jags', "already a fight")
    table.refuses(f'add "{other}"', "already in the fight")
    assert [each.name for each in table.campaign.roster.values()] == [one] and table[f"{one}/hp"] == 2
    assert f"{one} joins" in shell("log", "--who", other).out and f"{one} joins" in shell("log", "--text", other).out
    table(f'fight G megs\nadd "{one}" count=1 side="{one}"\nadd "{other}" count=1 side="{other}"')
    assert list(table["combatants"]) == [f"{one} 1", f"{other} 2"]
    assert table.fight.sides() == {one.casefold(): [1, 2]}


@two_spellings
def test_effects_complications_and_kept_attacks(table, one, other):
    table(f'fight F heroic\nadd Zed\nadd Yan\neffect Zed "{one}" rounds=1\neffect Zed "{other}" rounds=3')
    table(f'inflict Zed d6 as="{one}"\ninflict Zed d6 as="{other}"')
    assert (table["Zed/effects"], table["Zed/complications"]) == ([f"{one} through round 3"], {one: "d8"})
    assert "with d8" in table(f'keep "{one}" pool=d6\nkeep "{other}" pool=d8\npost Yan Zed use="{one}"')
    table(f'keep "{one}" on=Yan pool=d4\nkeep "{other}" on=Yan pool=d10')
    assert "with d10" in table(f'post Yan Zed use="{one}"')


@two_spellings
def test_immunities_and_effect_lists(table, one, other):
    table(f'fight F jags\nadd Zed immune="{one}"\nadd Yan\nlist "{one}" effects=S\nlist "{other}" effects=U')
    assert "unaffected" in table(f'afflict Yan Zed effects=S save=9 kind="{other}" now')
    assert "Yan is unconscious" in table(f'afflict Zed Yan effects="{one}" save=0 now\nroll Yan total=9')


@two_spellings
@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("megs", 'powers="{} 9, {} 4"'),
        ("heroic", 'traits="Fire: {} d8, {} d10"'),
        ("jags", 'attacks="{}: skill=9; {}: skill=12"'),
    ],
)
def test_a_second_of_one_name_never_replaces_the_first(table, one, other, system, sheet):
    table.refuses(f"character Zed {system} {sheet.format(one, other)}", "There are two")


@two_spellings
def test_a_post_names_its_poster_in_any_form(table, shell, one, other):
    table(f'fight F heroic\nadd "{one}" side=a\nadd Zed side=b npc')
    assert "Zed pool=" in shell("paste", stdin=f"{other}: at Zed, d8 d8").out


def test_american_spellings(table, shell):
    Path("party.csv").write_text("name,system,Armor\nZed,jags,3\n")
    shell("roster", "import", "party.csv")
    table('fight F jags\njoin Zed\nset Zed armor+=1\ncharacter Yan megs powers="Skin Armor 4 armor, Wall 5 defense"')
    assert table["Zed/stats/armour"] == 4
    assert json.loads(shell("roster", "list", "--json").out)[1]["powers"] == "Skin Armor 4 armour, Wall 5 defence"


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("add \u200b", "cannot be empty"),
        ("add Zed dex=5 de=6", "dex= is given twice"),
        ("character Zed megs dex=5 de=6", "dex= is given twice"),
        ('add Zed powers="Blast 9 mental mystical"', "has two"),
    ],
)
def test_nothing_is_given_twice_or_left_blank(table, line, because):
    table("fight F megs")
    table.refuses(line, because)
