"""Powers, traits and kept attacks are data on the sheet."""

import json

import pytest
from msgspec.structs import replace

from events.sheet import Sheet
from tracker.fight import kept_attacks
from tracker.language import parser
from tracker.systems.heroic import abilities as heroic
from tracker.systems.megs import abilities as megs


def listed(table, *keys):
    return [tuple(each[key] for key in keys) for each in table["Ada/abilities"]]


def test_the_state_lists_them_beside_their_text(table, shell):
    table('fight F megs\nadd Ada attacks="big: critical av=9" powers="Blast: 9; Mind Shield 5 Mental defense"')
    assert listed(table, "kind", "name", "rating", "tags", "does", "words") == [
        ("power", "Blast", 9, [], "", ""),
        ("power", "Mind Shield", 5, ["mental"], "defence", ""),
        ("attack", "big", None, [], "", "critical av=9"),
    ]
    assert (table["Ada/powers"], table["Ada/attacks"]) == (
        "Blast 9, Mind Shield 5 mental defence",
        "big: critical av=9",
    )
    table("set Ada npc=yes powers=")
    assert listed(table, "name") == [("big",)]
    assert "abilities" not in json.loads(shell("state", "--players", "--json").out)["combatants"]["Ada"]


def test_two_of_one_name_live_in_different_groups(table):
    table('fight F heroic\nadd Bo\nadd Ada traits="Armour: Strength d10; Solo 2d6; Serum: Strength d8"')
    assert listed(table, "group", "name", "rating") == [
        ("Armour", "Strength", "d10"),
        ("Affiliation", "Solo", "2d6"),
        ("Serum", "Strength", "d8"),
    ]
    table.refuses("post Ada Bo traits=Strength", "could be Strength (Armour) or Strength (Serum)")
    assert "with d8 d10\n" in table('post Ada Bo traits="Strength (S","Strength (Armor)"') and table["Ada/pp"] == 1


def test_an_asset_does_not_take_the_place_of_a_trait(table):
    table('fight F heroic\nadd Bo\nadd Ada traits="Shadow: Cover d10"\ninflict Ada d6 as=Cover asset')
    table.refuses("post Ada Bo traits=Cover", "could be Cover (Shadow) or Cover (asset)")


@pytest.mark.parametrize(
    ("system", "sheet", "attack"),
    [
        ("megs", 'powers="Blast 9, Skin 2 armour" dex=5 body=5 attacks="big: with=Blast now"', "attack"),
        ("heroic", 'traits="Solo d10, Grit d6" attacks="big: traits=Solo,Grit pay"', "post"),
    ],
)
def test_their_text_is_read_only_on_entry(table, monkeypatch, system, sheet, attack):
    table(f"fight F {system}\nadd Ada {sheet}\nadd Bo {sheet}")
    for module, pattern in ((megs, "_RATED"), (heroic, "_TRAIT")):
        monkeypatch.setattr(module, pattern, None)
    real = parser.read
    monkeypatch.setattr(parser, "read", lambda verb, line, scope: real(verb, line, scope))  # It takes no kept options.
    assert "Ada rolls" in table(f"{attack} Ada Bo use=big\nroll")


def test_a_kept_attack_says_why_a_verb_cannot_take_it(table):
    table('fight F jags\nadd Bo dp=9\nadd Ada attacks="jab: skill=12 damage=4"')
    table.refuses("afflict Ada Bo use=jab", 'no `afflict` key "damage"')
    table.refuses("keep both use=jab", "cannot use another")


def test_an_edit_keeps_every_part_of_a_sheet(table):
    table(
        'fight F jags\nadd Ada side=a npc villain hidden object dp=9 immune=gas attacks="jab: skill=12"\nset Ada dp=9'
    )
    (added,), (edited,) = table.events("added"), table.events("edited")
    assert edited.sheet == added.sheet and all(getattr(added.sheet, name) for name in Sheet.__struct_fields__)


def test_two_kept_attacks_of_an_old_sheet_that_are_now_one_name_are_told_apart(table):
    table('fight F megs\nadd Ada attacks="Color Ray: av=5; Other: av=20"')
    first, second = table.fight[1].abilities
    table.fight[1].abilities = (first, replace(second, name="Colour Ray"))
    assert list(kept_attacks.available(table.parse_context(), [1])) == ["Color Ray", "Colour Ray"]
