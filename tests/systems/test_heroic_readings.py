"""How one post is read, with the help of the fight's sheets."""

import re

import pytest

from tests.systems.pier_nine import (
    DOUBTED_POSTS,
    EXPECTED,
    HIT,
    MORE_POSTS,
    READ,
    SAMPLE_POSTS,
    VARIED_POSTS,
    WEIGHED_POSTS,
    outcome,
)
from tests.systems.test_cases import look_up


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_read_right_or_gets_a_fair_question(fight, name):
    expected = dict(EXPECTED[name])
    ask = expected.pop("ask", "")
    readings, questions = fight.read_posts(SAMPLE_POSTS[name])
    assert bool(questions) in {"": [False], "fair": [False, True], "needed": [True]}[ask]
    if not questions:
        fight.post(readings)
        assert {path: look_up(fight, path) for path in expected} == expected


@pytest.mark.parametrize("post", MORE_POSTS, ids=range(len(MORE_POSTS)))
def test_a_post_makes_its_command_or_gets_a_question(fight, post):
    lines, questions = outcome(fight, post["text"])
    assert (None if questions else list(filter(None, lines))) == post.get("makes")


@pytest.mark.parametrize("post", DOUBTED_POSTS, ids=range(len(DOUBTED_POSTS)))
def test_a_likely_but_wrong_reading_is_not_taken(fight, post):
    lines, questions = outcome(fight, post["text"])
    assert (questions[0] if questions else lines) == post.get("asks", post.get("makes"))


@pytest.mark.parametrize("quoted", ["> {}", "[quote=Bulwark]{}[/quote]", "~~{}~~"])
@pytest.mark.parametrize(
    "words", ["I'll spend a PP to react.", "Just defending, no attack.", "I heal up against doom."]
)
def test_what_is_quoted_or_struck_out_changes_no_reading(fight, quoted, words):
    post = "Kestrel hits Mirage. Total 12, effect d8."
    assert outcome(fight, f"{quoted.format(words)}\n\n{post}") == outcome(fight, post)


@pytest.mark.parametrize(
    "case",
    [pytest.param(case, id=f"{rule}-{at}") for rule, cases in WEIGHED_POSTS.items() for at, case in enumerate(cases)],
)
def test_a_general_rule_reads_a_post_or_asks_about_a_trap(fight, case):
    post, *expected = case
    readings, questions = fight.read_posts(post)
    assert bool(questions) == (not expected)
    if expected:
        [reading], (names, result, *harm) = readings, expected
        total, _, effects = result.partition(" ")
        assert re.match(rf"post {re.escape(names)} [a-z]+=", reading.line)
        assert re.findall("total ([0-9]+), effect ([^,]+)", reading.shown) == ([(total, effects)] if result else [])
        assert not harm or re.findall('as=("[^"]+"|[^ ]+)', reading.line) == harm


@pytest.mark.parametrize(("words", "flag"), [("wont pay to react", "no-pay"), ("I spend a point to react", "pay")])
def test_paying_to_react_needs_no_plot_point_by_name(fight, words, flag):
    assert fight.paste(f"Wisp hits Mirage. Total 12, effect d8, {words}")[0].line.endswith(f" {flag}")


@pytest.mark.parametrize("post", VARIED_POSTS, ids=range(len(VARIED_POSTS)))
def test_changing_any_number_changes_the_reading_or_raises_a_question(fight, post):
    """But for one that the reader says that it passed over, such as a date."""
    before = outcome(fight, post)
    for number in re.finditer("(?<![A-Za-z]{3})(?<![0-9])[0-9]+", post):  # Not the end of a name, as in Roller2000.
        is_a_size = post[number.start() - 1] in "dD"
        for other in {"6", "10"} - {number[0]} if is_a_size else {str(int(number[0]) + step) for step in (1, 2)}:
            changed = post[: number.start()] + other + post[number.end() :]
            if before[1] or outcome(fight, changed) != before:
                continue
            assert _is_set_aside(fight, post, changed), changed


def _is_set_aside(fight, post, changed):
    """What differs is only in the words that are shown as passed over, or in a heading or a link."""

    def in_play(text):
        for reading in fight.read_posts(text)[0]:
            letters = list(reading.text if reading.line else "")
            for mark in reading.marks if reading.line else ():
                if mark.fate == "passed" or mark.why == "who posts":
                    letters[mark.start : mark.end] = [""] * (mark.end - mark.start)
            yield re.findall("[0-9]+", "".join(letters))

    return list(in_play(post)) == list(in_play(changed))


def test_traits_by_name_make_a_pool_and_a_distinction_at_d4_earns_its_point(fight):
    fight.paste("Kestrel: I go for Mirage with Team, Act First at d4 and Flight.")
    assert (look_up(fight, "posts/Kestrel/pool"), fight["Kestrel/pp"]) == (["d4", "d8", "d10"], 4)


@pytest.mark.parametrize(
    ("words", "flag"),
    [("React: Yes", "pay"), ("Reaction: no", "no-pay"), ("I'll spend to react", "pay"), ("I always pay", "pay")],
)
def test_an_offer_to_react_is_kept_however_short(fight, words, flag):
    assert fight.paste(f"Wisp hits Mirage. Total 12, effect d8\n{words}")[0].line.endswith(f" {flag}")


@pytest.mark.parametrize(
    ("post", "usual"),
    [
        (
            "Wisp hits Mirage mentally. Team, Runaway, Telepathy, Psych Expert, Crane Hook d6. Total 12, effect d8.",
            [6, 8, 10, 8],
        ),
        ("Wisp hits Mirage, with a PP for a push. d6: 2, d8: 5, d8: 3, d6: 4", [6, 8, 10, 10]),
        ("Wisp hits Mirage. d6: 2, d8: 5, d8: 3", [6, 8, 8]),
    ],
)
def test_dice_for_one_roll_do_not_join_a_usual_pool(fight, post, usual):
    fight.paste(post)
    fight("skip Kestrel,Bulwark,Volt,villains\nresolve\nnext\npost Wisp Dredger")
    assert fight["posts/Wisp/pool"] == [f"d{size}" for size in usual]


def test_a_day_in_a_traits_name_is_no_date(fight):
    fight('add Ember side=heroes traits="Team d8; Distinction: Nobody Drowns Today"')
    assert outcome(fight, "Ember hits Mirage. team d8, nobody drowns today d4") == (
        ['post Ember Mirage traits=Team,"Nobody Drowns Today" hinder="Nobody Drowns Today"'],
        [],
    )


def test_a_reading_names_its_sfx(fight):
    post = "Wisp uses Afflict to put Hearing Sirens on Mirage. Team, Runaway, Intangibility, and the d6 from the SFX."
    assert outcome(fight, post)[1] == ["What is the effect for?"]
    [reading] = fight.paste(post, 2)
    assert reading.shown.endswith("using Afflict") and 'as="Hearing Sirens"' in reading.line


@pytest.mark.parametrize(
    ("words", "options"),
    [("| Type: M", "as=mental"), ("| Type: E | PP: -1 (third die)", "as=emotional adds=1"), ("| Type: P", "")],
)
def test_a_forms_shorthand_is_read(fight, words, options):
    assert outcome(fight, f"{HIT[:-1]} {words}") == ([f"{READ} {options}".strip()], [])


def test_an_sfx_may_be_a_verb_and_its_step_may_follow_the_effect(fight):
    [area] = fight.paste("Kestrel Area Attacks Mirage and Baron Ash. Total 15, d8 each.")
    [afflict] = fight.paste(
        "Wisp hits Mirage using Afflict, a Dazed complication. 12 total, d8 effect, stepped up to d10"
    )
    assert area.shown.endswith("using Area Attack") and "effect=d10 as=Dazed" in afflict.line


def test_a_d4_after_a_list_of_traits_is_the_distinction(fight):
    fight.paste("Wisp hits Mirage, mental.\nTeam, Runaway, Blast, Psych: 1d6 + 1d4 + 2d8 ⇒ (5) + (2) + (7, 3) = 17")
    assert fight["Wisp/pp"] == 4
