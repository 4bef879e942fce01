"""No die is lost, wherever dice are typed."""

import pytest


@pytest.fixture
def fight(table):
    table("fight F heroic\nadd Iris side=a\nadd Korg side=b npc\nnext")
    return table


@pytest.mark.parametrize(
    "typed",
    [
        "d10 d8x2 d6",
        "d10 d8 x 2 d6",
        "d10 d8 (x2) d6",
        "d10 d8*2 d6",
        "d10 2xd8 d6",
        "D10, 2 × D8 and D6",
        "d10d8d8d6",
        "d10 2d8 + d6",
        "d10 2d8d6",
        "d10 d\u200b8 d\uff18 d6",
    ],
)
def test_each_spelling_gives_the_same_dice_everywhere(fight, typed):
    fight(f'set Korg pool="{typed}"\ndoom "{typed}"\npost Iris Korg pool="{typed}"')
    assert (fight["Korg/pool"], fight["doom"]) == ("d10 d8 d8 d6", ["d6", "d8", "d8", "d10"])
    assert fight.events("heroic.posted")[0].pool == (10, 8, 8, 6)
    fight("undo")
    assert fight.paste(f"Iris: I hit Korg with {typed}")[0].shown == "pool d10 d8 d8 d6"


@pytest.mark.parametrize("odd", ["dd8", "d8s", "d8x", "xd8", "d 8", "8d", "d1O", "Solod8", "d8-Claws", "Solo d8 + 8"])
def test_what_may_be_a_die_is_refused_or_asked_about(fight, odd):
    for line in ('set Korg pool="{}"', 'doom "{}"', 'post Iris Korg pool="{}"', 'post Iris Korg total=9 effect="{}"'):
        fight.refuses(line.format(f"d10 {odd} + d6"))
    assert fight.read_posts(f"Iris: I hit Korg with d10 {odd} + d6")[1]


@pytest.mark.parametrize("typed", ["d8 banana", "d8: 3", "d8 total 12", "d8 +1PP", "d8 doom: d6"])
def test_where_dice_alone_belong_nothing_else_is_taken(fight, typed):
    fight.refuses(f'doom "{typed}"', "dice alone")
    fight.refuses(f'set Korg pool="{typed}"', "dice alone")


def test_a_pools_labels_are_shown_as_passed_over_but_a_trait_without_its_die_is_refused(fight):
    assert "with d10 d8\nPassed over in the pool: Solo Claws" in fight('post Iris Korg pool="Solo d10 + Claws (d8)"')
    fight.refuses('post Iris Korg pool="Solo + Claws d8"', '"Solo" has no die')


@pytest.mark.parametrize("typed", ["*Solo d10* + *Blast d8* 2 targets", "Solo d10\u2014Blast d8"])
def test_marks_beside_a_die_change_no_die(fight, typed):
    fight(f'post Iris Korg pool="{typed}"')
    assert fight.events("heroic.posted")[0].pool == (10, 8)


@pytest.mark.parametrize("line", ["doom +d8", "doom -d6", "doom 2d6 - d6", 'set Korg pool="d8 -d6"'])
def test_a_sign_is_never_dropped(fight, line):
    fight.refuses(line)


def test_a_list_of_traits_may_be_in_one_pair_of_quotes(fight):
    fight('set Iris traits="Solo d10, Quick Wits d8"\npost Iris Korg traits="Solo, Quick Wits"')
    assert fight.events("heroic.posted")[0].pool == (10, 8)
