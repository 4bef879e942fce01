"""How a post is typed, wrapped or marked up, and what its characters are called, does not change what it means."""

import re
import textwrap

import pytest

from tests.systems.pier_nine import HIT, READ, VARIED_POSTS, outcome


def wrapped_at(width):
    def wrap(line):
        margin = "> " if line.startswith(">") else ""
        return textwrap.fill(line, width, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False)

    return lambda post: "\n".join(map(wrap, post.split("\n")))


def with_stops_as(mark):
    return lambda post: re.sub(r"(?<=[a-z0-9]{3})\. (?=[A-Z])", mark, post)


HABITS = {
    "wrapped at 72": wrapped_at(72),
    "wrapped at 76": wrapped_at(76),
    "lower case": str.lower,
    "capitals": str.upper,
    "capital dice": lambda post: re.sub(r"\b([0-9]*)d(?=[0-9])", r"\1D", post),
    "no apostrophes": lambda post: re.sub(r"\b'\b", "", post),
    "single quotes": lambda post: post.replace('"', "'"),
    "a space before a colon": lambda post: re.sub(r"(?<=[a-z])(?=[:!?] )", " ", post),
    "double spacing": lambda post: post.replace("\n", "\n\n"),
    "HTML line breaks": lambda post: post if ">" in post else post.replace("\n", "<br>"),
    "commas for full stops": with_stops_as(", "),
    "dashes for full stops": with_stops_as(" - "),
    "emoji for full stops": with_stops_as(" 😎 "),
}


def commands(lines):
    return [line.casefold().replace("'", "") for line in lines if line]


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_of_typing_changes_no_reading_and_seldom_raises_a_question(fight, habit):
    read = asked = 0
    for post in VARIED_POSTS:
        lines, questions = outcome(fight, post)
        if not questions:
            other_lines, questions = outcome(fight, HABITS[habit](post))
            assert questions or commands(other_lines) == commands(lines), post
            read, asked = read + 1, asked + bool(questions)
    assert asked < read / 10


@pytest.mark.parametrize(
    ("post", "line"),
    [
        (f"{HIT} If she gets the better of me, I won't\npay to react.", f"{READ} no-pay"),
        (f"{HIT} I will not\nspend a PP to react.", f"{READ} no-pay"),
        (f"{HIT[:-1]} as a Stuck Fast complication, I'll pay to react", f'{READ} as="Stuck Fast" pay'),
        (f"{HIT[:-1]} as a stuck to the crane complication".lower(), f'{READ} as="stuck to the crane"'),
        (f"'You are a poor asset, my dear.' {HIT}", READ),
        ("Bulwark: was going for Baron Ash but Wisp has him so Im hitting Mirage instead. 15, d10", READ),
        ("Bulwark ducks Baron Ashs fire and hits Mirage. Total 15, effect d10", READ),
        ("Bulwark hits Mirage.\nRolled `d8 d10`\n\n> 4, 7", 'post Bulwark Mirage pool="d8 d10" faces=4,7'),
    ],
)
def test_a_post_that_is_loosely_typed_is_read(fight, post, line):
    assert outcome(fight, post) == ([line], [])


@pytest.fixture
def other_cast(table):
    heroes = "".join(f'add "{name}" side=a\n' for name in ("The Wall", "She-Wolf", "Captain Quill", "Ms. X-9"))
    table(f'fight F heroic\n{heroes}add "Duke Doom" side=b npc\nadd Doomlings side=b npc\nnext')
    return table


@pytest.mark.parametrize(
    ("story", "names"),
    [
        ("The Wall uppercuts the Doomlings.", '"The Wall" Doomlings'),
        ("Ms. X-9 dives at Doom.", '"Ms. X-9" "Duke Doom"'),
        ("CAPTION: Meanwhile. The Wall hits the Doomlings.", '"The Wall" Doomlings'),
        ("Posted by Ms. X-9\nShe dives on the Doomlings.", '"Ms. X-9" Doomlings'),
        ("The Wall: I roll against the doom pool.", '"The Wall" "doom pool"'),
    ],
)
def test_a_name_is_not_taken_for_other_words_nor_they_for_it(other_cast, story, names):
    assert other_cast.paste(f"{story} Total 12, effect d8.")[0].line == f"post {names} total=12 effect=d8"


def test_doom_may_be_the_pool_or_the_villain(other_cast):
    assert outcome(other_cast, "The Wall: 12 against doom, effect d8")[1] == ["Is it aimed at the doom pool?"]
    other_cast('post "The Wall" "doom pool" total=12 effect=d8')
    assert other_cast["posts/The Wall/targets"] == []
