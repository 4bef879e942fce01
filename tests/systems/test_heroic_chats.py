"""A live chat, where players talk over each other and a bot rolls for them."""

import random

import pytest

from tests.systems.pier_nine import outcome

TRIES = 6
PLAYERS = {"Kestrel": ("sam_k", [8, 8, 10, 8]), "Bulwark": ("Tony", [10, 8, 10, 8]), "Wisp": ("Nell", [6, 8, 10, 8])}
CHATS = ["{sender} — Today at 8:{minute} PM\n{said}", "[20:{minute}] <{sender}> {said}"]


def messages_of(hero, faces, address):
    player, pool = PLAYERS[hero]
    rolled = " + ".join(f"1d{size} ({face})" for size, face in zip(pool, faces, strict=True))
    return [
        (player, f"{hero} attacks Mirage"),
        (player, "!r " + "+".join(f"1d{size}" for size in pool)),
        ("DiceBot", f"{address.format(player)}{rolled} = {sum(faces)}"),
        (player, "ouch"),
    ]


def mixed(chance, lists):
    """Each list keeps its own order."""
    turns = [each for each in lists for _ in each]
    return [each.pop(0) for each in chance.sample(turns, len(turns))]


@pytest.mark.parametrize("address", ["", "@{} ", "{} rolled ", "{}: ", "{} Roll: "])
@pytest.mark.parametrize("chat", CHATS)
def test_a_bots_roll_goes_to_whoever_asked_for_it(fight, chat, address):
    chance = random.Random(chat + address)
    for _ in range(TRIES):
        faces = {hero: [chance.randint(2, size) for size in pool] for hero, (_, pool) in PLAYERS.items()}
        messages = mixed(chance, [messages_of(hero, faces[hero], address) for hero in PLAYERS])
        log = "\n".join(chat.format(sender=who, minute=at, said=said) for at, (who, said) in enumerate(messages, 10))
        lines, questions = outcome(fight, log)
        read = {line.split()[1]: line.rpartition("faces=")[2] for line in lines if line}
        assert (read, questions) == ({hero: ",".join(map(str, own)) for hero, own in faces.items()}, []), log


STEPS = [
    "<Wisp> Mental stress on Mirage, and I'll pay to react. Smart Mouth at d4.\n<Wisp> !r 1d6+1d4+1d10+1d8",
    "<DiceBot> 1d10 (9) + 1d8 (7) + 1d6 (5) + 1d4 (3) = 24",
    "<Wisp> 12, effect d10",
]


@pytest.mark.parametrize("pastes", [[3], [1, 3], [2, 3], [1, 2, 3]])
def test_a_roll_that_is_pasted_step_by_step_keeps_its_target_purpose_and_points(fight, pastes):
    for steps in pastes:
        log, answers = "\n".join(STEPS[:steps]), []
        while fight.read_posts(log, *answers)[1]:
            answers.append(1)
        assert len(answers) == (steps != pastes[0])
        fight.paste(log, *answers)
    post = fight["posts/Wisp"]
    assert (post["targets"], post["as"], post["pay"]) == (["Mirage"], ["mental"], True)
    assert (post["total"], post["effects"], fight["Wisp/pp"]) == (12, ["d10"], 4)


def test_a_post_that_replaces_one_for_mental_stress_is_asked_what_it_is_for(fight):
    fight("post Wisp Mirage total=12 effect=d8 as=mental")
    assert outcome(fight, "Wisp hits Mirage. Total 14, effect d8")[1][0] == "What is the effect for?"


@pytest.mark.parametrize(("answer", "pays"), [(1, True), (2, False)])
def test_a_new_version_of_a_post_is_asked_whether_an_offer_to_pay_stands(fight, answer, pays):
    fight("post Wisp Mirage total=12 effect=d8\npay Wisp")
    fight.paste("Wisp hits Mirage. Total 14, effect d8", answer, 1)
    assert fight["posts/Wisp/pay"] is pays


@pytest.mark.parametrize(
    "more", ["Best effect please.", "Charge me if she beats it.", "Total 15, effect d8 Tangled Up."]
)
def test_faces_with_more_words_are_not_only_the_rest_of_a_roll(fight, more):
    fight('post Kestrel Mirage pool="d8 d8 d10"')
    questions = fight.read_posts(f"Kestrel: d8 4, d8 6, d10 9. {more}")[1]
    assert (questions[0].text, questions[0].choices[0]) == ("Who is the target? It names no foe.", "Mirage")


def test_a_bots_word_to_one_player_does_not_give_them_the_next_roll(fight):
    log = """<Sam> Kestrel attacks Mirage
<Sam> !r 2d8+1d10
<DiceBot> @Sam, I could not parse that
<Jo> Wisp attacks Mirage
<Jo> !r 2d8+1d10
<DiceBot> Jo rolled 2d8 (4, 6) + 1d10 (9)"""
    assert outcome(fight, log)[0][-1] == 'post Wisp Mirage pool="d8 d8 d10" faces=4,6,9'


def test_a_roll_of_dice_that_someone_only_listed_further_up_gets_a_question(fight):
    log = "<Sam> Kestrel attacks Mirage\n<Sam> 2d8+1d10\n<Jo> Wisp attacks Mirage\n<DiceBot> 2d8 (4, 6) + 1d10 (9)"
    assert outcome(fight, log)[1][0] == "Whose post is it?"


def test_a_roll_that_two_have_asked_for_gets_a_question(fight):
    log = """<Tony> Bulwark attacks Mirage
<Tony> !r 2d10+2d8
<priya> Doctor Volt attacks Baron Ash
<priya> !r 2d8+2d10
<DiceBot> 2d10 (9, 2) + 2d8 (6, 4) = 21"""
    assert outcome(fight, log)[1][0] == "Whose post is it?"


def test_a_bots_answer_may_take_two_messages(fight):
    log = """<Tony> Bulwark attacks Mirage
<Tony> !r 2d10+2d8
<Nell> Wisp attacks Mirage. Total 15, effect d10
<DiceBot> @Tony 🎲
<DiceBot> Result: 2d10 (9, 2) + 2d8 (6, 4) = 21"""
    lines = ['post Bulwark Mirage pool="d10 d10 d8 d8" faces=9,2,6,4', "post Wisp Mirage total=15 effect=d10"]
    assert outcome(fight, log) == (lines, [])


def test_a_bots_name_is_no_part_of_the_message_above_it(fight):
    first = "Nell — Today at 7:03 PM\nWisp attacks Mirage. Total 15, effect d10\n"
    fight.paste(first)
    log = f"Tony — Today at 7:02 PM\nBulwark attacks Mirage\n!r 2d10+2d8\n{first}"
    log += "Dice Maiden\nAPP\n — Today at 7:03 PM\nTony Roll: [9, 2] [6, 4] Result: 21"
    assert outcome(fight, log) == (['post Bulwark Mirage pool="d10 d10 d8 d8" faces=9,2,6,4', ""], [])


def test_a_word_of_agreement_may_be_an_offer_to_pay(fight):
    log = "<Wisp> I hit Mirage. Total 12, effect d8\n<Kestrel> I'll pay if I have to\n<Wisp> same"
    assert 'It also says "same"' in outcome(fight, log)[1][0]


def test_a_rolls_label_is_not_whom_the_bot_answers(fight):
    log = """<Wisp> I hit Mirage. Total 12, effect d8
<Bulwark> Attacking Baron Ash
<Bulwark> !r 2d10+2d8 For Wisp
<DiceBot> For Wisp: 2d10 (9, 2) + 2d8 (6, 4) = 21"""
    assert outcome(fight, log)[0][0] == "post Wisp Mirage total=12 effect=d8"
