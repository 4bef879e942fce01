"""Whatever the dice show, a post gives its player's total. A face may happen to equal a sum or a total."""

import random
import re
from typing import NamedTuple

import pytest

TRIES = 3
POOLS = [
    {"Team": 10, "Union Man": 8, "Strength": 10, "Combat": 8},
    {"Solo": 6, "Gentle Giant": 8, "Durability": 12, "Menace": 10},
    {"Buddy": 8, "Union Man": 8, "Stamina": 8, "Combat": 8},
]


class Die(NamedTuple):
    trait: str
    size: int
    face: int


def each(form, between):
    return lambda dice: between.join(form.format(**die._asdict()) for die in dice)


def added(dice):
    return sum(die.face for die in dice)


def by_size(form, between):
    def write(dice):
        groups = ([die for die in dice if die.size == size] for size in dict.fromkeys(die.size for die in dice))
        rows = (
            form.format(dice=f"{len(group)}d{group[0].size}", faces=each("{face}", ", ")(group), sum=added(group))
            for group in groups
        )
        return between.join(rows)

    return write


def together(form, size="1d{size}", face="{face}", sizes_between=" + ", faces_between=", "):
    return lambda dice: form.format(
        dice=each(size, sizes_between)(dice), faces=each(face, faces_between)(dice), sum=added(dice)
    )


LAYOUTS = [
    each("d{size}: {face}", ", "),
    each("d{size}={face}", " "),
    each("{trait} 1d{size} = {face}", ", "),
    each("{trait} d{size} ({face})", ", "),
    each("{trait} d{size} {face}", ", "),
    each("{trait}: 1d{size} ⇒ {face}", "\n"),
    each("{trait} (d{size}) .... {face}", "\n"),
    each("Dice {trait}:\n1d{size} {face}", "\n"),
    each("1d{size} : ({face}) = {face}", "\n"),
    each("{face} (d{size})", ", "),
    each("{face} on the d{size}", ", "),
    each("| {trait} | d{size} | {face} |", "\n"),
    by_size("{dice}: {sum} ({faces})", "\n"),
    by_size("{dice} ({faces})", " + "),
    by_size("{dice} = {faces}", "\n"),
    by_size("[{dice}={faces}]", " "),
    together("{dice} ⇒ {faces} = {sum}", face="({face})", faces_between=" + "),
    together("{dice}\nRolled {faces}", size="{trait} d{size}", sizes_between=", "),
    together("Sam rolled {dice}: {faces} = {sum}", face="[{face}]", sizes_between="+", faces_between=" + "),
    together("{dice}: {faces}", size="d{size}", sizes_between=" ", faces_between=" "),
    each("1d{size} {face}\n{face}", "\n"),
    each("{trait}: {face} (d{size})", "\n"),
    by_size("Rolled {dice}: {faces}\nTotal: {sum}", "\n"),
    by_size("{dice}\n{faces}\n{sum}", "\n"),
    together("{dice} = {sum} ({faces})"),
    together("Result: {dice}\n{faces}\nTotal: {sum}"),
    together("Request: [{dice}] Roll: [{faces}] Result: {sum}"),
]
CHOICES = [
    "Total {total}, effect d{effect}.",
    "{total}, d{effect}",
    "{total}/d{effect}",
    "{total} with a d{effect}",
    "So {total} and a d{effect} effect",
    "d{effect} effect, {total} total",
    "That makes {total}, leaving a d{effect} for the effect.",
    "{high} + {low} = {total}, effect d{effect}",
    "{high}+{low}, effect d{effect}",
    "{total} ({high}+{low}), effect d{effect}",
    "Keeping {high} and {low}, effect d{effect}",
    "I keep the {high} and the {low} for {total}, with d{effect} as the effect.",
    "My two are {high} and {low}, leaving a d{effect} for the effect.",
    "Taking the {low} and the {high}. Effect die is d{effect}.",
    "Total: {high} + {low} = {total}\nEffect: d{effect}",
    "Best two are {high} and {low}, which leaves a d{effect} for the effect.",
    "{total} total. The {high} and the {low}, that is. Effect: d{effect}",
    "{high} and {low} make {total}; the d{effect} is my effect",
    "I'll use the {high} with the {low}, and the d{effect} for effect",
    "{total}!\nEffect d{effect}",
    "{total}\nd{effect} effect",
    "Effect d{effect}. Total: {high} and {low}.",
    "Using {high} and {low} for a total of {total}, with a d{effect} as my effect die",
    "That's {total} with a d{effect}, from the {high} and the {low}.",
]


def a_roll(chance):
    """The dice, and a choice among them that is the best one about half of the time."""
    while True:
        dice = [Die(trait, size, chance.randint(1, size)) for trait, size in chance.choice(POOLS).items()]
        usable = sorted((die for die in dice if die.face > 1), key=lambda die: (-die.face, die.size))
        if len(usable) > 2:
            break
    first, second, *left = usable if chance.random() < 0.5 else chance.sample(usable, len(usable))
    low, high = sorted((first.face, second.face))
    return dice, {"high": high, "low": low, "total": high + low, "effect": max(die.size for die in left)}


@pytest.mark.parametrize("layout", range(len(LAYOUTS)))
def test_any_faces_give_the_players_own_choice_or_a_question(fight, layout):
    chance, asked = random.Random(layout), 0
    for choice in CHOICES * TRIES:
        dice, meant = a_roll(chance)
        post = f"Bulwark hits Mirage.\n{LAYOUTS[layout](dice)}\n{choice.format(**meant)}"
        readings, questions = fight.read_posts(post)
        asked += bool(questions)
        if not questions:
            [reading] = readings
            faces = re.search("faces ([0-9 ]+)", reading.shown)[1].split()
            assert sorted(map(int, faces)) == sorted(die.face for die in dice), post
            assert "total {total}, effect d{effect}".format(**meant) in reading.shown, post
    assert asked < len(CHOICES) * TRIES / 5
