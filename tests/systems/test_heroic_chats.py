"""A live chat, where players talk over each other and a bot rolls for them."""

import random

import pytest

from tests.systems.pier_nine import SETUP, outcome

TRIES = 6
PLAYERS = {"Kestrel": ("sam_k", [8, 8, 10, 8]), "Bulwark": ("Tony", [10, 8, 10, 8]), "Wisp": ("Nell", [6, 8, 10, 8])}
CHATS = ["{sender} — Today at 8:{minute} PM\n{said}", "[20:{minute}] <{sender}> {said}"]


@pytest.fixture
def fight(table):
    table(SETUP)
    return table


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


@pytest.mark.parametrize("address", ["", "@{} ", "{} rolled ", "{}: "])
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


def test_a_roll_that_two_have_asked_for_gets_a_question(fight):
    log = """<Tony> Bulwark attacks Mirage
<Tony> !r 2d10+2d8
<priya> Doctor Volt attacks Baron Ash
<priya> !r 2d8+2d10
<DiceBot> 2d10 (9, 2) + 2d8 (6, 4) = 21"""
    assert outcome(fight, log)[1][0] == "Whose post is it?"


def test_a_rolls_label_is_not_whom_the_bot_answers(fight):
    log = """<Wisp> I hit Mirage. Total 12, effect d8
<Bulwark> Attacking Baron Ash
<Bulwark> !r 2d10+2d8 For Wisp
<DiceBot> For Wisp: 2d10 (9, 2) + 2d8 (6, 4) = 21"""
    assert outcome(fight, log)[0][0] == "post Wisp Mirage total=12 effect=d8"
