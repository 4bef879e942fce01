"""What a post says of a round."""

import re

import pytest

from tests.systems.pier_nine import SETUP
from tracker.views import formats

ROUND = """post Kestrel "Baron Ash" traits=Team,"Act First","Supersonic Flight" faces=8,1,8
post Bulwark Mirage pool="d10 d8 d10 d8" faces=8,7,3,2 pay
post Wisp Mirage pool="d6 d8 d10 d8" faces=5,6,2,2 as=mental pay
post "Doctor Volt" "Baron Ash",Mirage pool="d10 d8 d10 d8" faces=9,7,3,4 pay
post "The Dredger" "Doctor Volt" faces=10,9,2,3,3
post "Dock Rats" Wisp faces=1,1,3,4,5,6
post "Baron Ash" Kestrel faces=9,5,3,2
post Mirage Bulwark faces=3,4,6,2 as=Dazzled"""


@pytest.fixture
def post(shell):
    return lambda *options: shell("report", "--format", "discord", *options).out


@pytest.mark.parametrize("format", formats.FORMATS)
def test_a_four_a_side_round_is_short(table, shell, format):
    table(f"{SETUP}\n{ROUND}\nresolve")
    assert len(shell("report", "--format", format).out) <= 1400


def test_a_round_has_a_line_for_each_action_as_it_landed(table, post):
    table(f"{SETUP}\n{ROUND}\nresolve")
    lines = post().splitlines()
    assert lines[1:4] == [
        "19 **The Dredger** strikes first: Doctor Volt **d12 physical**",
        "16 **Doctor Volt** is behind, pays 1 PP: Baron Ash **d8 physical**, Mirage **d6 physical**",
        "16 **Kestrel** goes for physical stress on Baron Ash, does not pay: no effect",
    ]
    assert lines[10].startswith("||Kestrel d8:8 d8:1 d10:8 · Bulwark")
    assert lines[-5:-1] == [
        "**Heroes** Kestrel 3 PP · Bulwark 2 PP · Wisp 2 PP · Doctor Volt 2 PP, d12 physical",
        "**Villains** Baron Ash d8 physical · Mirage d8 physical, d6 mental · Dock Rats · The Dredger",
        "Doom pool d6 2d8",
        "**Next** Dock Rats rolled two 1s, to buy at 1 PP each.",
    ]
    assert "Kestrel's 16 is behind The Dredger's 19" in post("--full")


def test_a_line_says_why_its_die_stepped_back_twice_and_why_the_doom_pool_grew(table, post):
    table(f"""{SETUP}
post Bulwark Mirage traits=Team,"Union Man","Superhuman Strength" sfx=Unleashed faces=4,5,2 pay
post Mirage Wisp total=12 effect=d8
post "Dock Rats" Bulwark total=9 effect=d6
skip Kestrel,Wisp,"Doctor Volt","Baron Ash","The Dredger"
resolve""")
    said = "9 **Bulwark** is behind and ties (doom gains d10 for an SFX that failed), pays 1 PP: Mirage **d8 physical**"
    assert said in post().splitlines()


def test_a_line_shows_that_stress_has_climbed_and_what_earned_a_point(table, post):
    table(f"""{SETUP}
post Wisp Mirage total=12 effect=d8
post Bulwark Mirage traits=Team,"Union Man" hinder="Union Man" total=9 effect=d6
skip Kestrel,"Doctor Volt","Baron Ash",Mirage,"Dock Rats","The Dredger"
resolve""")
    said = "9 **Bulwark** strikes first (earns 1 PP for a Distinction at d4): Mirage **up to d10 physical**"
    assert said in post().splitlines()


def test_a_line_does_not_say_why_a_hidden_npc_moved_the_doom_pool(table, post):
    table(f"""{SETUP}
add Lurker side=villains npc hidden pool="d8 d8 d6"
post Lurker Wisp push faces=8,7,2,3""")
    assert "doom pays d6" in post()
    assert "push" not in post()


@pytest.mark.parametrize("earlier", ["", "correct Kestrel Mirage as=mental\ncorrect Kestrel Dock\n"])
def test_a_corrected_post_that_lands_nothing_still_says_what_it_was_for(table, post, earlier):
    table(f"{SETUP}\n{ROUND}\n{earlier}correct Kestrel Mirage as=mental\nresolve")
    assert "16 **Kestrel** goes for mental stress on Mirage, does not pay: no effect" in post().splitlines()


@pytest.mark.parametrize("full", [[], ["--full"]])
def test_before_resolving_it_says_who_may_pay_and_never_that_an_npc_owes(table, post, full):
    kestrel, *_, dredger = ROUND.splitlines()[:5]
    table(f"{SETUP}\n{kestrel}\nadd Lurker side=villains npc hidden\npost Lurker total=30")
    assert "Bulwark, Wisp and Doctor Volt each owe a post" in post(*full) and "behind" not in post(*full)
    table(dredger)
    assert "Kestrel is behind, and may still pay 1 PP to react" in post(*full)
    assert re.findall(r"\w+ (?:each )?owes? a", post(*full)) == ["Volt each owe a"]


def test_a_team_attack_is_one_entry(sample, post):
    assert [line for line in post("--fight", "piano", "--round", 2).splitlines() if "RAPs" in line] == [
        "**Team Attack on Hurler**: Ada 9 RAPs, Bolt 5 RAPs, Dune 8 RAPs: "
        "Hurler **22 to BODY**, knocked back 40 feet, **unconscious**"
    ]


def test_a_jags_blow_is_one_entry_from_the_hit_to_the_wound(table, post):
    table("fight F jags\nadd Ada skill=14 base-damage=10\nadd Cop npc dp=30 con=12 block=9 armour=1/8")
    table("attack Ada Cop penetrating now\nroll Ada total=9\nblock\nroll Cop total=9\nroll Cop total=9")
    table("roll Ada total=10\nroll Cop total=13")
    line = "**Ada** hits Cop; Cop fails to block, fails the Armor Save: **11 damage**, Minor wound, **dazed**"
    assert post().splitlines()[1] == line


def test_a_witnessed_roll_is_given_word_for_word(table, post):
    table("fight F jags\nadd Ada con=12\ncheck Ada con\ncommit Ada\nroll Ada word=pelican")
    assert all(table.log.record(table.seq(words)).public in post() for words in ("Commitment", "Witnessed"))


@pytest.mark.parametrize("full", [[], ["--full"]])
def test_a_message_is_cut_between_entries_and_narration_between_words(table, post, full):
    table("fight F megs\nadd Ada dex=5 str=5 body=5\nadd Bo dex=5 body=900")
    table("attack Ada Bo now\nroll Ada 6+7\n" * 60 + "say " + "thunder " * 700)
    messages = post(*full).strip().split(f"\n{formats.CUT}\n")
    assert len(messages) > 4 and max(map(len, messages)) <= 2000
    assert not any(each.startswith("-#") or each.count("||") % 2 or each.count("**") % 2 for each in messages)
    assert sum(each.split().count("thunder") for each in messages) == 700


@pytest.mark.parametrize("system", ["megs", "heroic", "jags"])
def test_a_page_grows_with_its_events(table, shell, system):
    table.log.execute("PRAGMA synchronous = OFF")
    sheet, blow = {
        "megs": ("dex=5 str=5 body=50 hp=3", "attack A{0} B{0}\nroll\nnext"),
        "heroic": ('pool="d8 d8 d8"', "post A{0} B{0}\npost B{0} A{0}"),
        "jags": ("dp=500 con=12 skill=20 base-damage=5", "attack A{0} B{0}\nroll\nroll\nnext"),
    }[system]
    sizes = []
    for each_side in (5, 50):
        table(f"fight F{each_side} {system}")
        for number in range(100, 100 + each_side):
            table(f"add A{number} side=a {sheet}\nadd B{number} side=b {sheet}")
            if system != "heroic":
                table(f"place A{number} {-number} always\nplace B{number} -999 always")
        blows = map(blow.format, range(100, 100 + each_side))
        table("\n".join(["next", *blows, "roll\nresolve" * (system == "heroic")]))
        html = shell("report", "--format", "html").out
        sizes.append(len(re.sub("(?s)<style>.*</style>|<script>.*</script>", "", html)))
    assert sizes[1] <= 11 * sizes[0]


def test_saves_say_whose_each_is_and_how_many_are_owed(table, post):
    table("fight F jags\nadd Ada\nadd Bo\nadd Cop npc\nafflict Cop Ada,Bo effects=-,-,S,D,D,U save=8 every-round")
    table("afflict Cop Ada effects=S save=8 every-round\nnext")
    assert "Ada owes a save, needing 8 (2 of them). Bo owes a save, needing 8." in post()
    table("roll Ada total=1\nroll Bo total=16")
    assert "**Ada** saves against Cop and gets No Effect; Bo gets Critical: **dazed**" in post()


def test_a_hidden_attackers_blow_is_told_once(table, post):
    table("fight F jags\nadd Ada dp=90\nadd Spy npc hidden skill=12 base-damage=5\nattack Spy Ada now")
    table("roll Spy total=12\nroll Spy total=13")
    assert post().splitlines()[1:3] == ["someone hits Ada: Ada **5 damage**", ""]


def test_a_name_that_only_starts_a_word_is_no_subject(table, post):
    table("fight F megs\nadd Ada dex=5 body=9\nadd some npc hidden dex=5 str=9\nattack some Ada now\nroll some 5+6")
    assert post().splitlines()[1].startswith("someone hits Ada")


def test_two_spellings_of_a_side_are_one_side(table, post, shell):
    table('fight F jags\nadd Ada side="Armor Guard"\nadd Bo side="Armour Guard"\nnext')
    assert re.search(r"(?m)^\*\*Armor guard\*\* Ada.* Bo", post()) and "Armour" not in post()
    assert re.findall(r'class="side s."><h2>(.*?)<', shell("report", "--format", "html").out) == ["Armor guard"]
