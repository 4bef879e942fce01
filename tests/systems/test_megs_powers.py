"""Each mechanism, each catalogue row that claims one, and the actions around a blow."""

import json

import pytest

from tracker.audit.verify import verify
from tracker.systems.megs import catalogue
from tracker.systems.megs.sheet import TYPES
from tracker.views import preview

ALL = "dex=7 str=7 body=7 int=7 will=7 mind=7 infl=7 aura=7 spirit=7"
ENTRIES = catalogue.POWERS.built_in


def duel(ada="", brute="", ada_stats=ALL, brute_stats=ALL):
    return (
        f'fight F megs\nadd Ada side=heroes hp=50 {ada_stats} powers="{ada}"\n'
        f'add Brute side=foes npc {brute_stats} powers="{brute}"\n'
    )


def last(table):
    return table.events("megs.resolved")[-1]


def claiming(key):
    return [name for name, entry in ENTRIES.items() if getattr(entry, key)]


@pytest.fixture(autouse=True)
def it_verifies(table):
    yield
    assert not verify(table.log).corrected


@pytest.mark.parametrize("name", claiming("does"))
def test_each_attack_of_the_catalogue(table, name):
    """Every attribute differs, so that the values show which were used."""
    entry, values = (
        ENTRIES[name],
        {key: at for at, key in enumerate((key for keys in TYPES.values() for key in keys), 1)},
    )
    stats, keys = " ".join(f"{key}={aps}" for key, aps in values.items()), TYPES[entry.type]
    stated = " ".join(f"{value}=11" for value in ("av", "ev", "ov", "rv") if getattr(entry, value) == "stated")
    table(duel(f"{name} 20", "", f"{stats} {keys.track}-damage=1", stats))
    table(f'attack Ada Brute with="{name}" {stated} now\nroll Ada total=40')
    result, values = last(table), values | {"power": 20, "stated": 11, "weight": 2}
    expected = [values[key] for key in (entry.av, entry.ev, entry.ov or keys.acting, entry.rv or keys.track)]
    assert [each.base for each in (result.av, result.ev, result.ov, result.rv)] == expected and result.raps
    assert (table[f"Brute/current/{keys.track}"] < values[keys.track]) == (entry.does in ("damage", "drain"))
    assert (table[f"Ada/current/{keys.track}"] == values[keys.track]) == (entry.does == "drain")
    bound = [each.grip.state for each in table.events("megs.bound")]
    assert bound == ([entry.hold.state] if entry.hold else [entry.repeats] if entry.repeats else [])
    assert result.effort.use.area == entry.area and (entry.does != "knockback" or table.events("megs.knocked-back"))


@pytest.mark.parametrize("name", claiming("adds"))
def test_each_armour_of_the_catalogue(table, name):
    entry = ENTRIES[name]
    table(duel(brute=f"{name} 5") + "next\nroll" + "\nstance Brute dodge" * (entry.only == "dodging"))
    for kind in (*entry.against, "odd"):
        table(f"attack Ada Brute type={entry.type} kind={kind} now\nroll Ada 1+2")
        added = {value for value in ("ov", "rv") if getattr(last(table), value).base == 12}
        assert added == (set() if entry.against and kind == "odd" else set(entry.adds))
        assert all(name in [part.name for part in getattr(last(table), value).parts] for value in added)


@pytest.mark.parametrize(
    ("name", "value"), [(name, value) for name in claiming("replaces") for value in ENTRIES[name].replaces]
)
def test_each_substitute_of_the_catalogue(table, name, value):
    table(duel(f"{name} 12") + f'substitute Ada "{name}" {value}\nattack Ada Brute now\nroll Ada 1+2')
    table("attack Brute Ada now\nroll Brute 1+2")
    hers, his = table.events("megs.resolved")
    raised = {
        key for key, rating in (("av", hers.av), ("ev", hers.ev), ("ov", his.ov), ("rv", his.rv)) if rating.base == 12
    }
    assert raised == ({"av", "ov"} if value == "dex" else {value})


@pytest.mark.parametrize("name", claiming("initiative"))
def test_each_bonus_to_initiative(table, name):
    entry = ENTRIES[name]
    table(duel(name if entry.unrated else f"{name} 9", "Superspeed 9", brute_stats="init=5") + "next\nroll Ada,Brute 1")
    assert [each.count for each in table.events("initiative-set")] == [
        22 + (9 if entry.initiative == "power" else 2),
        6,
    ]


@pytest.mark.parametrize("name", claiming("shields"))
def test_each_shield_is_the_usual_team_defense(table, name):
    table(duel(f"Energy Blast 20, Flight 30, {name} 9") + "add Egg object body=1\nattack Brute Egg now\ndefend Ada")
    contribution = table.events("megs.defended")[0].contribution
    assert (contribution.power, contribution.aps, contribution.type) == (name, 9, ENTRIES[name].type)


@pytest.mark.parametrize("name", claiming("absorbs"))
@pytest.mark.parametrize(("weapon", "reach"), [("", "melee"), ("with=Proj", "missile"), ("with=Energy", "ranged")])
@pytest.mark.parametrize("aps", [1, 2])
def test_absorption_cancels_a_hit_of_at_most_its_aps(table, name, weapon, reach, aps):
    table(
        duel("Projectile Weapons 7, Energy Blast 7", f"{name} {aps}") + f"attack Ada Brute {weapon} now\nroll Ada 5+6"
    )
    assert table["Brute/current/body"] == (7 if aps == 2 and reach in ENTRIES[name].absorbs else 5)


@pytest.mark.parametrize("name", claiming("moves"))
def test_each_movement_gives_a_charge_its_ev_and_the_charger_feels_it(table, name):
    table(duel(f"{name} 10") + "attack Ada Brute charge now\nroll Ada 5+6")
    assert (last(table).ev.base, table["Brute/current/body"], table["Ada/current/body"]) == (10, 4, 4)


def test_each_skill_that_serves_a_purpose(table):
    assert claiming("serves") == ["Acrobatics", "Charisma", "Weaponry"]
    table(duel("Acrobatics 5, Charisma 11, Weaponry (Firearms) 12, Gun [EV 4, Ammo 9], Sword [EV 5]") + "next\nroll")
    for line, av in (("attack Ada Brute with=Gun", 12), ("attack Ada Brute with=Sword", 7), ("interact Ada Brute", 11)):
        table(f"{line} now\nroll Ada 1+2")
        assert last(table).av.base == av
    table("stance Ada acrobatic-dodge\nattack Brute Ada type=physical,mental now\nroll Brute 1+2")
    assert [each.ov.base for each in table.events("megs.resolved")[-2:]] == [12, 7]


@pytest.mark.parametrize(
    ("name", "kind"), [(name, kind) for name in claiming("weak_to") for kind in ENTRIES[name].weak_to]
)
def test_each_weakness(table, name, kind):
    table(duel(brute=f"{name} 5") + f"attack Ada Brute kind={kind} now\nroll Ada 5+6")
    assert last(table).raps == 4


def test_the_catalogue_has_every_row_and_what_is_no_attack_is_refused(table):
    assert len(ENTRIES) == 216
    table(duel("Force Field 9, Sorcery 9, Zap 9, Snare 9 attack, Vertigo 9"))
    table.refuses("attack Ada Brute with=Force now", "Force Field is no attack")
    table.refuses("attack Ada Brute with=Sorcery now", "Sorcery is no attack")
    for power in ("Zap", "Snare", "Vertigo"):
        table(f"heal Brute 9\nattack Ada Brute with={power} now\nroll Ada 4+5")
        assert table["Brute/current/body"] < 7


def test_the_articles_villain_is_played_from_his_sheet_and_the_account_names_each_power(sample):
    sample(
        "fight F megs\nrest heroes,Warlord\njoin heroes,Warlord\nattack Ada,Bolt,Dune Warlord team now\n"
        "roll heroes total=29"
    )
    sample("roll\nattack Warlord Ada with=Martial for=ev now\nroll Warlord 1+2")
    assert "RV 18 (BODY 7 + Skin Armor 6 + Force Field 5) [16-18]" in sample.explain(sample.seq("Ada hits Warlord"))
    assert "OV 20 [19-21], −2 for 3 attackers → [13-15]" in sample.explain(sample.seq("Ada hits Warlord"))
    assert (last(sample).av.base, last(sample).ev.base) == (20, 8)


def test_ov_and_rv_show_their_columns_in_one_way(table):
    told = table(duel() + "attack Ada Brute critical flailing now\nroll Ada 5+6")
    assert "OV 7 [7-8], +2 for Critical Blow, −2 for Flailing Attack → [7-8]" in told
    assert "RV 7 [7-8], −3 for Critical Blow, +3 for Flailing Attack → [7-8]" in told


def test_martial_artist_is_one_value_a_round_and_only_in_melee(table):
    table(duel("Martial Artist 12", "Energy Blast 7") + "next\nroll\nsubstitute Ada Martial ov always")
    table("attack Brute Ada with=Energy now\nroll Brute 1+2")
    assert last(table).ov.base == 7
    table("attack Brute Ada now\nroll Brute 1+2")
    table.refuses("attack Ada Brute with=Martial now", "has served as OV")
    table("next round\nroll\nattack Ada Brute with=Martial now\nroll Ada 1+2\nattack Brute Ada now\nroll Brute 1+2")
    assert [(each.av.base, each.ov.base) for each in table.events("megs.resolved")[-2:]] == [(12, 7), (7, 7)]


def test_a_snare_lowers_a_held_attack_and_initiative_until_the_escape(table):
    table(
        duel("Snare 9")
        + "next\nplace Ada 50\nroll\nattack Brute Ada\nattack Ada Brute with=Snare\nroll Ada 4+5\nnext\nroll Brute 1+2"
    )
    assert [(part.name, part.aps) for part in last(table).av.parts] == [("DEX", 7), ("snared", -3)]
    table("next\nroll Ada,Brute 5\nescape Brute now\nroll Brute 4+5")
    assert table.events("initiative-set")[-1].count == 23 and table["Brute/holds"] == []


def test_tries_add_up_and_a_hold_calls_off_what_was_declared(table):
    table(duel("Paralysis 15") + "next\nplace Ada 50\nroll\nattack Brute Ada\nattack Ada Brute with=Para\nroll Ada 2+3")
    assert table.events("megs.withdrawn")[0].reason == "paralysed" and table.events("megs.bound")[0].strength == 8
    for _ in range(3):
        table("escape Brute now\nroll Brute 5+6")
        assert table["Brute/holds"] == ["paralysed"]
    table("escape Brute now\nroll Brute 5+6")
    assert table["Brute/holds"] == []


def test_flash_lasts_its_raps_in_rounds_and_control_needs_more_than_mind(table):
    table(duel("Flash 7, Control 7") + "next\nroll\nattack Ada Brute with=Flash now\nroll Ada 5+6")
    table("attack Ada Brute with=Control now\nroll Ada 5+6\nnext round\nroll")
    assert table["Brute/holds"] == ["dazzled"]
    table("next round")
    assert table["Brute/holds"] == []


def test_a_power_that_the_catalogue_lacks_can_hold_or_cover_an_area(table):
    table(
        duel("Goo 9")
        + f"add Imp side=foes {ALL}\nset Imp dex=20\nattack Ada Brute,Imp with=Goo area inflicts=stuck now\n"
        f"roll Ada 4+5"
    )
    assert (table["Brute/holds"], table["Imp/holds"], table["Brute/current/body"]) == (["stuck"], [], 7)
    table("escape Brute now\nroll Brute 5+6")
    assert table["Brute/holds"] == []


def test_poison_passes_armour_and_outlasts_its_giver(table):
    table(duel("Poison Touch 12", "Force Field 2, Systemic Antidote 1") + "set Brute body=12\nnext\nroll")
    table("attack Ada Brute with=Poison now\nroll Ada 6+7\ndamage Ada 9\nnext round\nroll Ada 1+2")
    assert (last(table).ov.base, last(table).rv.base, table["Brute/holds"]) == (12, 13, [])


def test_a_team_adds_up_its_holds_and_a_jam_fails_alone(table):
    table(
        duel("Snare 7")
        + f'add Bo side=heroes {ALL} powers="Net [Snare 7, R#7]"\nadd Cy side=heroes {ALL} powers="Snare 7"'
    )
    table(
        "attack Ada,Cy Brute team with=Snare now\nattack Bo Brute team with=Net now\nroll Ada 2+5\n"
        "roll Bo 3+3 9+10\nroll Cy 1+2"
    )
    assert [each.raps for each in table.events("megs.resolved")] == [2, 2, 0] and table.events("megs.bound")[
        0
    ].strength == 4
    table.refuses("attack Bo Brute with=Net now", "not working")
    table("restore Bo Net\nattack Bo Brute with=Net now")


def test_ammunition_is_spent_by_dice_and_reloaded(table):
    table(duel("Gun [EV 4, Ammo 1]") + "attack Ada Brute with=Gun now")
    table.refuses("attack Ada Brute with=Gun now", "out of ammunition")
    table("withdraw Ada\nattack Ada Brute with=Gun now\nroll\nreload Ada Gun\nattack Ada Brute with=Gun now")
    assert table.owed == ["attack Ada"]


def test_a_suit_stands_in_for_body_until_it_is_shut_down(table):
    table(
        duel(brute="Suit [/BODY/ 10, Skin Armor 1]")
        + "attack Ada Brute now\nroll Ada 1+2\nshutdown Brute Suit\nattack Ada Brute now\nroll Ada 1+2"
    )
    assert [each.rv.base for each in table.events("megs.resolved")] == [11, 7]


@pytest.mark.parametrize(
    ("block", "roll", "ov", "rv", "body"),
    [
        ("shield body=3", "5+6", 4, 3, 7),
        ("door body=3", "2+3", 4, 3, 7),
        ("with=Lid", "5+6", 4, 4, 7),
        ("with=Crate car", "1+3", 4, 5, 7),
        ("hand", "5+6", 2, 7, 5),
    ],
)
def test_a_block(table, block, roll, ov, rv, body):
    table(duel("Lid [BODY 4]") + "add Crate object body=5\nnext\nplace Brute 50\nroll\nattack Brute Ada")
    assert {"kind": "block", "who": "Ada", "required": False, "what": "block"} in table["pending"]
    table(f"block {block}")
    assert table.owed == ["block Ada"]
    table(f"roll Ada {roll}\nroll Brute total={11 if body == 7 else 7}")
    assert (last(table).ov.column, last(table).rv.base, table["Ada/current/body"]) == (ov, rv, body)
    assert table["Crate/current/body"] == (2 if "Crate" in block else 5)
    table.refuses("attack Ada Brute", "no Dice Action left")


def test_a_collision_is_offered_after_a_knockback(table):
    table(duel() + "add Wall object body=2\nattack Ada Brute knockback ev=12 now\nroll Ada 5+6")
    assert "collision" in [each["kind"] for each in table["pending"]]
    table("collide Brute Wall\nroll Ada total=21")
    assert [(each.av.base, each.ov.base) for each in table.events("megs.resolved")[1:]] == [(4, 7), (4, 2)]
    assert table["Wall/out"] and table["Brute/current/body"] < 7
    table.refuses("collide Brute", "not just been knocked back")


def test_a_push_lasts_a_round_and_a_failure_burns_out(table):
    table(duel() + "next\nroll\npush Ada str\nroll Ada 5+6\nattack Ada Brute now\nroll Ada 1+2")
    assert (last(table).ev.base, table["Ada/hp"]) == (9, 44)
    table("next round\nroll\npush Ada str\nroll Ada 1+2\nattack Ada Brute now\nroll Ada 1+2")
    assert last(table).ev.base == 0
    table("restore Ada str\nattack Ada Brute now\nroll Ada 1+2")
    assert last(table).ev.base == 7


def test_interaction_does_no_damage_and_meets_no_armour(table):
    table(duel(brute="Magic Field 9") + "interact Ada Brute now\nroll Ada 5+6")
    assert (last(table).raps, table["Brute/current/spirit"]) == (2, 7)


@pytest.mark.parametrize(
    ("options", "distances"),
    [("", [3]), ("pull-punch", []), ("pull-punch distance=1", [1]), ("rv=60", []), ("grapple", [])],
)
def test_what_knocks_back(table, options, distances):
    table(duel() + f"attack Ada Brute {options} now\nroll Ada total=24")
    assert [each.distance for each in table.events("megs.knocked-back")] == distances


def test_the_other_corrections(table):
    table(
        duel(brute_stats="dex=7 str=12 body=9 hp=9")
        + "add Imp side=foes npc dex=2 body=2 hp=9\nnext\nplace Ada 50\nroll"
    )
    table.refuses("stance Brute lay-back", "winner")
    table("stance Ada lay-back\nattack Ada Brute take-away now\nroll Ada 1+2\nattack Ada Brute,Imp now")
    assert last(table).rv.base == 12
    table.refuses("spend Imp 1 ov", "this Multi-Attack")
    table("withdraw Ada\nattack Ada Brute grapple ev=9 now\nroll Ada 6+7")
    table.refuses("attack Ada Imp now", "grappling with Brute")
    table.refuses("attack Ada Brute,Imp charge ev=3 now", "never a Multi-Attack")


def test_desperation_at_the_knights_price(table):
    table(duel() + "rule desperation=knights\nset Brute hp=50\ndamage Ada,Brute 9 killing")
    table.refuses("recover Brute desperation", "only a player's character")
    table("recover Ada desperation\nroll Ada total=40")
    assert (table["Ada/hp"], table["Ada/current/body"]) == (49, 0)
    table("recover Ada desperation")
    assert table["Ada/hp"] == 29


def test_declaring_from_the_lowest_initiative_up(table, shell):
    table(
        duel("Snare 9")
        + f"add Cy side=heroes {ALL}\nrule declare=lowest-first\nnext\nroll Ada 9\nroll Brute 5\nroll Cy 1"
    )
    assert table.owed == ["declaration Cy", "declaration Brute", "declaration Ada"] and table["turn"] == []
    table("attack Brute critical\nskip Brute\nattack Ada Brute with=Snare")
    assert table.owed == ["attack Ada"]
    table("withdraw Ada\nattack Brute Ada sweep")
    held = [line for line in shell("state").out.splitlines() if line.startswith("Held")]
    assert held == ["Held: Brute attacks Ada (Sweep Attack)", "Held: Cy attacks Brute (Critical Blow)"]


def test_a_gm_adds_and_changes_powers_with_a_file(table, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(
        '[powers."Tar Gun"]\nDoes = "hold"\nhold = { state = "tarred" }\n[powers.Forcefield]\nadds = ["ov"]\n'
    )
    table(duel("Tar Gun 20", "Force Field 2") + f'powers "{file}" default\nattack Ada Brute with=Tar now')
    file.write_text('[powers."Tar Gun"]\ndoes = "damage"')
    table(f'powers "{file}"\nroll Ada 5+6')
    assert (table["Brute/holds"], last(table).ov.base, last(table).rv.base) == (["tarred"], 9, 7)
    for wrong, cause in (
        ("dose = 1", "unknown field `dose`"),
        ('does = "hold"', "go together"),
        ("area = true", "needs `does`"),
    ):
        file.write_text(f"[powers.X]\n{wrong}")
        table.refuses(f'powers "{file}"', cause)


def test_the_odds_of_an_area_are_given_for_each_target(table):
    table(duel("Bomb 7") + "add Clerk side=foes dex=1 body=1")
    first, each, _ = preview.odds(table, "attack Ada Brute,Clerk with=Bomb now")()
    assert first.title.startswith("hits Clerk") and [row[0] for row in each.rows] == ["Brute", "Clerk"]
    assert float(each.rows[0][1][:-1]) < 60 < float(each.rows[1][1][:-1])


def test_players_learn_what_a_power_did_but_not_its_name_or_aps(table, shell):
    table(
        duel(brute="Control 77, Snare 88")
        + "next\nroll\nattack Brute Ada with=Control now\nroll Brute 5+6\nescape Ada now"
    )
    seen = shell("state", "--players").out + shell("state", "--players", "--json").out
    table("roll Ada 1+2")
    seen += "".join(each["text"] for each in map(json.loads, shell("log", "--players", "--json").out.splitlines()))
    assert "controlled" in seen and "Control " not in seen and "77" not in seen and "needs" not in seen


def test_words_in_brackets_are_played_or_shown(table):
    table("""fight F megs
        add Ada dex=9 str=5 powers="Flame Project 5 (Area Effect), Snare 5 (needs webbing)"
        add Bo count=2 dex=1 str=1 body=9 powers="Force Field 4 (vs. fire only), Skin Armor 1 (chest)" """)
    assert "RV 10 (BODY 9 + Skin Armor (chest) 1)" in table('attack Ada "Bo 1" now\nroll Ada 4+5')
    told = table("attack Ada Bo with=Flame now\nroll Ada 4+5")
    assert told.count("Force Field (vs. fire only) 4") == 2 and "Multi-Attack" not in told
    assert "The sheet says: needs webbing" in table('attack Ada "Bo 1" with=Snare now\nroll Ada 4+5')


def test_a_group_attacks_without_those_whose_weapon_is_out(table):
    table('fight F megs\nadd Ada dex=3 body=9\nadd Goon count=3 dex=3 equipment="Gun [EV 4, Ammo 1]"')
    table('shutdown "Goon 1" Gun\nattack "Goon 2" Ada with=Gun now\nroll "Goon 2" 2+3')
    assert "Left out, with no working Gun: Goon 1 and Goon 2" in table("attack Goon Ada with=Gun now")
    assert table.owed == ["attack Goon 3"]
