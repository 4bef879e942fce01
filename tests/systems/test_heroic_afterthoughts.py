"""What players add after their posts, and the Watcher's 1s that they buy."""

import pytest

from tests.systems.pier_nine import HIT, READ, outcome
from tracker.language.questions import Asker
from tracker.views import pasted_posts

KESTREL = "Kestrel: I hit Baron Ash. Total 11, effect d6."
THIRD_DIE = "Bulwark: I'll spend a PP to keep a third die."
ROLLED = "Bulwark: I hit Mirage. d10: 7, d8: 5, d8: 4, d10: 2"
BUYS = "opportunity Mirage by=Bulwark"


def commands(readings):
    return [line for each in readings for line, _ in each.commands]


@pytest.mark.parametrize(
    ("post", "words", "answer", "lines"),
    [
        (HIT, "I'll pay", None, ["pay Bulwark"]),
        (HIT, "15 won't do, so take my plot point if I need it to react", None, ["pay Bulwark"]),
        (HIT, "ouch, 20. Fine, I pay the PP to react", "they pay to react", ["pay Bulwark"]),
        (HIT, "If she tops that, bill me.", "they pay to react", ["pay Bulwark"]),
        (HIT, "Same here", "they pay to react", ["pay Bulwark"]),
        (HIT, "PP to react. On reflection, count me out.", "they do not pay to react", ["pay Bulwark no"]),
        (HIT, "Ditto on the snacks", "nothing", []),
        (HIT, "oops, total 14", "the total is 14", ["correct Bulwark total=14"]),
        (HIT, "Baron Ash, not Mirage", "the target is Baron Ash", ['correct Bulwark "Baron Ash"']),
        (HIT, "never mind", "they do not pay to react", ["pay Bulwark no"]),
        (HIT, "lol is the doom pool a d20 yet", "nothing", []),
        (
            HIT,
            "oops, total 14, and it is mental stress",
            "the total is 14 and it is mental stress",
            ["correct Bulwark total=14 as=mental"],
        ),
        (HIT, "make that a d8", "the effect is d8", ["correct Bulwark effect=d8"]),
        (HIT, "oops, that is emotional stress", "it is emotional stress", ["correct Bulwark as=emotional"]),
        (HIT, "wait, switch that to Baron Ash", "the target is Baron Ash", ['correct Bulwark "Baron Ash"']),
        (
            HIT,
            "a PP to keep a third die, so 19",
            "the total is 19, for 1 PP",
            ["correct Bulwark total=19", "pp Bulwark -1 one more total die"],
        ),
        (ROLLED, "Ugh, 12. I'll use a PP to keep a third die, so 16 instead.", None, ["buy Bulwark total"]),
        (ROLLED, "a PP to keep a third die, so 17", "one more die in the total, for 1 PP", ["buy Bulwark total"]),
    ],
)
def test_a_later_message_changes_the_post_and_is_kept(fight, post, words, answer, lines):
    fight.paste(f"Bulwark: {post}")
    chat = f"Bulwark: {post}\nWisp: nice\nBulwark: {words}"
    questions = fight.read_posts(chat)[1]
    assert len(questions) == bool(answer)
    answers = [each.choices.index(answer) + 1 for each in questions]
    assert commands(fight.paste(chat, *answers)) == ["ooc Bulwark", *lines]
    assert [each.text for each in fight.events("heroic.said")] == [f"Bulwark: {words}"]
    assert outcome(fight, chat) == (["", "", ""], [])


def test_an_offer_to_pay_is_not_carried_into_the_next_round(fight):
    chat = f"Bulwark: {HIT}\nWisp: nice\nBulwark: I'll pay to react"
    fight.paste(f"Bulwark: {HIT}")
    fight.paste(chat)
    fight("skip Kestrel,Wisp,Doctor\nwatcher\nresolve\nnext")
    again = f"{chat}\nBulwark: I hit Mirage again. Total 9, effect d8"
    assert commands(fight.paste(again)) == ["post Bulwark Mirage total=9 effect=d8"]


def test_a_players_later_words_are_the_gms_alone(fight, shell):
    fight("ooc Bulwark I distrust Wisp")
    assert "I distrust Wisp" in shell("log").out and "distrust" not in shell("log", "--players").out
    fight.refuses("ooc Bulwark", "Give their words")


def test_a_third_die_in_a_later_message_raises_the_total(fight):
    fight.paste(f"{ROLLED} = 12, effect d10\nWisp: nice\nBulwark: Ugh, 12. I'll use a PP to keep a third die, so 16.")
    assert (fight["posts/Bulwark/total"], fight["Bulwark/pp"]) == (16, 2)


@pytest.mark.parametrize("words", ["for the pizza", "for Kestrel", "you back", "attention", "to react next round"])
def test_paying_for_something_else_is_no_offer(fight, words):
    assert outcome(fight, f"{HIT} I'll pay {words}.")[1]


def test_paying_for_only_one_foe_gets_a_question(fight):
    assert "behind any" in outcome(fight, f"{HIT} I'll only pay if Mirage beats me.")[1][0]


@pytest.fixture
def with_a_one(fight):
    fight('post Mirage Wisp pool="d8 d8 d8" faces=1,5,6')
    return fight


@pytest.mark.parametrize(
    "words",
    [
        "I'll buy Mirage's 1.",
        "Oh and I'll pay a PP to buy that opportunity.",
        "Buying her 1 from this round (1 PP).",
    ],
)
@pytest.mark.parametrize("is_later", [False, True])
def test_a_player_buys_the_watchers_one(with_a_one, words, is_later):
    post = "Bulwark: I hit Baron Ash. Total 15, effect d10."
    if is_later:
        with_a_one.paste(post)
    assert BUYS in commands(with_a_one.paste(f"{post}\nBulwark: {words}"))
    assert not with_a_one["posts/Bulwark/pay"]
    assert (with_a_one["Bulwark/pp"], with_a_one["posts/Bulwark/targets"]) == (2, ["Baron Ash"])


@pytest.mark.parametrize(
    "words", ["I might buy that 1.", "I won't buy her 1.", "I'll buy Baron Ash's 1.", "Buy the 1?"]
)
def test_a_purchase_that_is_in_doubt_gets_a_question(with_a_one, words):
    post = f"{HIT} {words}"
    assert "Do they buy a 1" in outcome(with_a_one, post)[1][0]
    assert commands(with_a_one.read_posts(post, 1)[0]) == [BUYS, READ]
    assert commands(with_a_one.read_posts(post, 2)[0]) == [READ]


@pytest.mark.parametrize("story", ["I activate one of the cranes.", "I buy us one last chance."])
def test_a_story_buys_no_one(with_a_one, story):
    assert commands(with_a_one.paste(f"Bulwark: {story} {HIT}")) == [READ]


@pytest.mark.parametrize(
    ("words", "typed"), [(THIRD_DIE, "buy Bulwark total"), ("Bulwark: I'll buy Mirage's 1.", BUYS)]
)
def test_nothing_is_bought_twice_unasked(with_a_one, words, typed):
    with_a_one.paste(ROLLED)
    with_a_one.paste(words)
    assert "posted before" in outcome(with_a_one, words)[1][0]
    assert commands(with_a_one.read_posts(words, 2)[0]) == []
    with_a_one("undo")
    assert (outcome(with_a_one, f"{ROLLED}\nWisp: nice\n{words}"), with_a_one["Bulwark/pp"]) == ((["", "", ""], []), 3)
    with_a_one(f"undo\n{typed}")
    assert outcome(with_a_one, words)[1]


def next_round(fight):
    waiting = [name for name in ("Kestrel", "Bulwark", "Wisp", "Doctor Volt") if name not in fight["posts"]]
    fight("\n".join([*(f'skip "{name}"' for name in waiting), "watcher", "resolve", "next"]))


@pytest.mark.parametrize("words", ["I'll pay to react", "oops, that is mental stress"])
def test_what_follows_an_old_post_may_be_old(fight, words):
    fight.paste(f"Bulwark: {HIT}\n{KESTREL}")
    next_round(fight)
    page = f"Bulwark: {HIT}\n{KESTREL}\nBulwark: {words}\nWisp: too late\nBulwark: I hit Mirage. Total 9, effect d8"
    assert "for this round?" in outcome(fight, page)[1][0]
    assert commands(fight.paste(page, 2)) == ["post Bulwark Mirage total=9 effect=d8"]


def test_a_roll_above_an_old_post_is_not_taken_for_this_rounds(fight):
    wisp = "Wisp: I hit Mirage. Total 9, effect d6."
    fight.paste(f"{KESTREL}\n{wisp}")
    next_round(fight)
    assert outcome(fight, f"Bulwark: {HIT}\n{KESTREL}\n{wisp}") == (["", "", ""], [])
    assert "for this round?" in outcome(fight, f"{KESTREL}\nBulwark: {HIT}\n{wisp}")[1][0]


def test_the_same_offer_can_follow_each_rounds_roll(fight):
    fight.paste(f"Bulwark: {HIT}\nWisp: nice\nBulwark: I'll pay")
    next_round(fight)
    fight.paste("Bulwark: I hit Mirage again. Total 9, effect d8\nWisp: oof\nBulwark: I'll pay")
    assert fight["posts/Bulwark/pay"]


def test_a_command_typed_for_a_skipped_message_keeps_the_rest_of_the_post(fight):
    fight.paste(f"Bulwark: {HIT}")
    by_hand = {1: 'correct Bulwark "Baron Ash"'}
    read = pasted_posts.read(fight, f"Bulwark: {HIT}\nBulwark: the other fellow", Asker(), by_hand=by_hand)
    fight.post(each.reading for each in read)
    assert (fight["posts/Bulwark/total"], fight["posts/Bulwark/targets"]) == (15, ["Baron Ash"])


def test_the_same_offer_from_another_player_is_not_skipped(fight):
    fight.paste(f"Bulwark: {HIT}\n{KESTREL}")
    chat = "{} — Today at 9:05 PM\nI'll pay to react\nWisp — Today at 9:06 PM\n{}"
    fight.paste(chat.format("Bulwark", "good"))
    fight.paste(chat.format("Kestrel", "fine"), 1)
    assert fight["posts/Kestrel/pay"]
