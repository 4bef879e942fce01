"""What the entries of an effect list do."""

import pytest

from tracker.systems.jags import entries
from tracker.systems.jags.entries import Entry
from tracker.systems.jags.sheet import Condition

CONTROL = 'afflict Psi Tam effects="hesitates,obeys,obeys,S,enslaved" save=10 now'


@pytest.fixture
def fight(table):
    table("character Tam jags dp=30 con=12 wil=9\nfight F jags\njoin Tam\nadd Psi npc dp=30 con=12")
    return table


@pytest.mark.parametrize(
    ("written", "entry"),
    [
        ("no effect", Entry()),
        ("STUNNED", Entry(Condition.STUNNED)),
        ("Dazed at -2 CON to recover", Entry(Condition.DAZED, -2)),
        ("Dead", Entry(Condition.DEAD)),
        ("you take 12 points of damage!", Entry(damage=12)),
        ("S+4", Entry(Condition.STUNNED, damage=4)),
        ("Unconscious for 3 rounds", Entry(Condition.UNCONSCIOUS, rounds=3)),
        ("helpless + frozen (2 rounds)", Entry(words=("frozen",), helpless=True, rounds=2)),
        ("totally paralyzed", Entry(words=("totally paralyzed",), helpless=True)),
        ("slowed, not paralysed", Entry(words=("slowed, not paralysed",))),
        ("hit at +2", Entry(words=("hit at +2",))),
        ("dead tired", Entry(words=("dead tired",))),
    ],
)
def test_an_entry(written, entry):
    assert entries.read(written) == entry


def test_words_replace_milder_ones_and_never_worse_ones(fight):
    for roll, effects in ((10, ["hesitates"]), (12, ["obeys"]), (0, ["obeys"]), (10, ["obeys"]), (20, ["enslaved"])):
        fight(f"{CONTROL}\nroll Tam total={roll}")
        assert fight["Tam/effects"] == effects
    fight(f"{CONTROL}\nroll Tam total=17")
    assert (fight["Tam/effects"], fight["Tam/condition"]) == (["enslaved"], "stunned")


def test_words_outlast_the_fight_until_they_are_cleared(fight):
    fight(f"{CONTROL}\nroll Tam total=20\neffect Tam Prone")
    fight("afflict Psi Tam effects=helpless+frozen save=0 now\nroll Tam total=9\nend\nfight G jags\njoin Tam")
    assert fight["Tam/effects"] == ["enslaved", "frozen (helpless)"]
    fight("clear Tam frozen\nnext\nroll\nend\nfight H jags\njoin Tam")
    assert (fight["Tam/effects"], fight["Tam/lasting"]) == (["enslaved"], "enslaved")
    fight("end\ncharacter Tam jags lasting=\nfight I jags\njoin Tam")
    assert fight["Tam/effects"] == []


def test_undoing_the_end_takes_the_words_off_the_roster(fight):
    fight(f"{CONTROL}\nroll Tam total=20\nend\nundo\nclear Tam\nend\nfight G jags\njoin Tam")
    assert fight["Tam/effects"] == []


@pytest.mark.parametrize("entry", ["paralysed for 2 rounds", "U 2 rounds"])
def test_an_entry_that_lasts_costs_that_many_turns(fight, entry):
    fight(f'afflict Psi Tam effects="{entry}" save=0 now\nroll Tam total=9')
    for acts in (False, False, True):
        fight("next round")
        assert ("initiative Tam" in fight.owed) == acts
        fight("roll")


def test_a_psionic_daze_is_shaken_off_with_will(fight):
    fight("afflict Psi Tam effects=D-2 save=0 psionic now\nroll Tam total=9\nnext\nroll\nnext round")
    assert (fight.owed, fight.needs) == (["recovery Tam"], [7])


def test_milder_words_free_nobody_and_the_gms_own_effects_stay(fight):
    attack = "afflict Psi Tam effects=uneasy,obeys,obeys,obeys,obeys+helpless save=5 now"
    fight(f"effect Tam uneasy\n{attack}\nroll Tam total=20\n{attack}\nroll Tam total=7")
    assert fight["Tam/effects"] == ["uneasy", "obeys (helpless)"]


def test_words_go_with_someone_who_is_removed(fight):
    fight(f"{CONTROL}\nroll Tam total=20\nremove Tam\njoin Tam")
    assert fight["Tam/effects"] == ["enslaved"]
    fight("remove Tam\nend\nfight G jags\njoin Tam")
    assert fight["Tam/effects"] == ["enslaved"]


@pytest.mark.parametrize("immune", ["Psionics", "gas, psionic attacks"])
def test_immunity_as_a_sheet_words_it(fight, immune):
    assert "immune to psionic" in fight(f'set Tam immune="{immune}"\n{CONTROL} psionic')
