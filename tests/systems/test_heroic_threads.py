"""Posts that lean on the fight's sheets, and whole threads."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from tests.systems.test_cases import look_up
from tracker.language.questions import Asker
from tracker.views import pasted_posts

SAMPLES = Path(__file__).parents[1] / "samples"
SETUP = (SAMPLES / "posts-setup.txt").read_text("utf-8")
EXPECTED = json.loads((SAMPLES / "posts" / "expected.json").read_text("utf-8"))
SAMPLE_POSTS = {name: (SAMPLES / "posts" / name).read_text("utf-8") for name in EXPECTED}
MORE_POSTS = tomllib.loads((SAMPLES / "more-posts.toml").read_text("utf-8"))["post"]
WEIGHED_POSTS = tomllib.loads((SAMPLES / "weighed-posts.toml").read_text("utf-8"))
DOUBTED_POSTS = tomllib.loads((SAMPLES / "doubted-posts.toml").read_text("utf-8"))["post"]
VARIED_POSTS = [*SAMPLE_POSTS.values(), *(each["text"] for each in MORE_POSTS[::8])]
THREAD = SAMPLE_POSTS["thread.txt"]


@pytest.fixture
def fight(table):
    table(SETUP)
    return table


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


def outcome(fight, post):
    readings, questions = fight.read_posts(post)
    return [each.line for each in readings], [each.text for each in questions]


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


def test_a_thread_can_be_pasted_again_as_it_grows(fight):
    first_two = THREAD[: THREAD.index("| Wisp |")]
    assert [bool(each.line) for each in fight.paste(first_two)] == [True, True]
    assert [bool(each.line) for each in fight.paste(THREAD)] == [False, False, True, True]
    fight("watcher\nresolve\nnext")
    again = "| Wisp |\nWisp hits Mirage for mental stress. Total 11, effect d8."
    readings = fight.paste(f"{THREAD}{fight.log.tip().seq * chr(10)}{again}")
    assert [each.poster for each in readings if each.line] == ["Wisp"] and list(fight["posts"]) == ["Wisp"]


@pytest.mark.parametrize(
    "heading",
    [
        "{} — Today at 9:14 PM\n",
        "[21:14] <{}> ",
        "{}: ",
        "From: {} <player@example.org>\nDate: Mon, 4 Jan 2027 09:14\nSubject: Re: Round 1\n\n",
        "#12 Posted by {} » Mon Jan 04, 2027 9:14 pm\n",
    ],
)
def test_a_thread_is_split_by_poster(fight, heading):
    posts = {
        "Kestrel": "I dive at Mirage. Total 14, effect d8",
        "Wisp": "lol",
        "Bulwark": "I hit Baron Ash. d10 d10 d8",
    }
    fight.paste("\n\n".join(heading.format(name) + post for name, post in posts.items()))
    assert {name: post["targets"] for name, post in fight["posts"].items()} == {
        "Kestrel": ["Mirage"],
        "Bulwark": ["Baron Ash"],
    }


def test_a_post_that_was_typed_is_recognised_and_a_new_one_corrects_it(fight):
    fight("post Wisp Mirage total=11 effect=d8 as=mental")
    assert [each.poster for each in fight.paste(THREAD) if not each.line] == ["Wisp"]
    new = "Wisp: sorry, I meant Baron Ash. Total 12, effect d6"
    assert "take its place" in fight.read_posts(new)[1][0].text
    fight.paste(new, 1)
    assert (look_up(fight, "posts/Wisp/hits"), fight["posts/Wisp/as"]) == (["Baron Ash d6"], ["physical"])


def test_a_thread_is_stored_whole_or_not_at_all(fight, shell):
    fight("set Wisp pp=0")
    error = shell("paste", "--yes", stdin=THREAD.replace("for mental", "with a PP on a push, for mental"), status=1).err
    assert "Wisp has 0 Plot Points" in error and not fight.writer.refresh()


def test_traits_by_name_make_a_pool_and_a_distinction_at_d4_earns_its_point(fight):
    fight.paste("Kestrel: I go for Mirage with Team, Act First at d4 and Flight.")
    assert (look_up(fight, "posts/Kestrel/pool"), fight["Kestrel/pp"]) == (["d4", "d8", "d10"], 4)


def test_a_pass_that_may_be_of_an_earlier_round_gets_a_question(fight):
    thread = "Wisp: I pass this round.\nKestrel: I hit Mirage. Total 12, effect d8"
    assert fight.paste(thread)[0].line == "skip Wisp"
    fight("skip Bulwark,Doctor\nwatcher\nresolve\nnext")
    assert "for this round?" in fight.read_posts(thread)[1][0].text


def test_a_post_that_is_refused_half_way_leaves_no_trace_in_the_preview(fight):
    """The first spends the whole doom pool before it runs out. The second needs a die of it."""
    lines = {0: 'post "Baron Ash" Wisp pool=3d8 spends=9', 1: "post Mirage Wisp pool=3d8 push"}
    thread, asker = "Wisp: Hits Mirage. Total 9, effect d8\nKestrel: Hits Mirage. Total 8, effect d8", Asker()
    refused, later = pasted_posts.read(fight, thread, asker, by_hand=lines)
    assert len(asker.open) == 1 and "too little" in asker.open[0].text
    assert later.said and not refused.said


@pytest.mark.parametrize(
    ("words", "flag"),
    [("React: Yes", "pay"), ("Reaction: no", "no-pay"), ("I'll spend to react", "pay"), ("I always pay", "pay")],
)
def test_an_offer_to_react_is_kept_however_short(fight, words, flag):
    assert fight.paste(f"Wisp hits Mirage. Total 12, effect d8\n{words}")[0].line.endswith(f" {flag}")


@pytest.mark.parametrize(
    "heading", ["(21:10) {}:", "[3/9/2024, 8:14:07 PM] {}\n", "Posted by {}, 3 November\n", "Character: {}\n"]
)
def test_a_thread_is_cut_at_a_heading(fight, heading):
    thread = "\n".join(f"{heading.format(name)} At Mirage, total 12, effect d8" for name in ("Wisp", "Kestrel"))
    assert outcome(fight, thread) == ([f"post {name} Mirage total=12 effect=d8" for name in ("Wisp", "Kestrel")], [])


@pytest.mark.parametrize(
    "aside",
    [
        "His Fire Blast d10 worries me, but here goes:",
        "I'd add Menace Master d10 but he is deaf.",
        "If I could I'd do mental stress.",
    ],
)
def test_what_is_doubted_can_be_passed_over_with_a_key(fight, aside):
    [reading] = fight.paste(f"Bulwark hits Mirage. {aside} Team d10, Union Man d8, Strength d10.", 2)
    assert reading.line == 'post Bulwark Mirage traits=Team,"Union Man","Superhuman Strength"'


@pytest.mark.parametrize("name", ["Dr. Quick", "Capt. Rex", "A.T.L.A.S.", "Mrs. Grim"])
@pytest.mark.parametrize(
    "heading",
    [
        "Jon ({}) — Jan 6, 2027 at 11:30 AM",
        "{} Today at 9:41 PM",
        "[21:04] {}",
        "Posted by {}",
        "{} wrote on Monday:",
        "Character: {}",
        "Zap! ({}) · Today at 9:41 PM",
    ],
)
def test_a_heading_may_have_a_full_stop_in_its_name(fight, heading, name):
    fight(f'add "{name}" side=heroes')
    thread = (
        f"| Wisp |\nWisp hits Mirage. Total 12, effect d8.\n{heading.format(name)}\nI hit Mirage. Total 9, effect d6."
    )
    assert [each.poster for each in fight.paste(thread)] == ["Wisp", name]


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


def test_a_reading_names_its_sfx(fight):
    [reading] = fight.paste("Wisp hits Mirage using Afflict. Team, Runaway, Intangibility, and the d6 from the SFX.")
    assert reading.shown.endswith("using Afflict")


def test_the_watchers_post_can_push_with_the_doom_die_that_it_names(fight):
    fight.paste("Baron Ash blasts Kestrel. Spending a d8 from doom to add it to his pool. Total 17, effect d10.", 1)
    assert fight["doom"] == ["d6", "d8"]


def test_a_yes_to_the_watchers_offer_can_be_taken_as_paying(fight):
    chat = "<Bulwark> smack Mirage, total 11 effect d8\n<Watcher> want to spend a PP to react?\n<Bulwark> yep"
    assert [each.line for each in fight.paste(chat, 1)] == ["post Bulwark Mirage total=11 effect=d8 pay"]
    assert not any(each.line for each in fight.paste(chat))


def test_an_sfx_that_starts_a_sentence_gets_a_question(fight):
    [reading] = fight.paste("Wisp: Burst on Mirage this time. Team, Runaway, Intangibility.", 1)
    assert "sfx=Burst" in reading.line


HIT = "Bulwark hits Mirage. Total 15, effect d10."
READ = "post Bulwark Mirage total=15 effect=d10"
TRAITS = "Bulwark hits Mirage. Team, Union Man, Strength."
POOL = 'post Bulwark Mirage traits=Team,"Union Man","Superhuman Strength"'


@pytest.mark.parametrize(
    ("post", "answer", "line"),
    [
        (f"{HIT} If she tops that, bill me.", "no", READ),
        (f"{HIT} If she tops that, bill me.", "they pay to react", f"{READ} pay"),
        (f"{HIT} PP to react. On reflection, count me out.", "they do not pay to react", f"{READ} no-pay"),
        (f"{HIT} Three kept, at the usual price.", "one more die in the total, for 1 PP", f"{READ} adds=1"),
        (f"{HIT} Put it on the other track for me.", "it is mental stress", f"{READ} as=mental"),
        (f"{HIT} I'm hoping for Going Nowhere.", "it is for Going Nowhere", f'{READ} as="Going Nowhere"'),
        (
            f"{HIT} Swap that, Wisp can have her and I get Baron Ash.",
            "Baron Ash",
            READ.replace("Mirage", '"Baron Ash"'),
        ),
        (
            "Bulwark hits Mirage. Team, Union Man, Strength, Menace. Please lose Menace, it makes little sense.",
            "Menace Master is not in the pool",
            POOL,
        ),
        ("Bulwark mocks Mirage. Total 15, effect d10.", "emotional", f"{READ} as=emotional"),
        (
            "Union Man gets in the way as Bulwark hits Mirage. Team, Union Man, Strength.",
            "no: it is a d4, for 1 PP",
            f'{POOL} hinder="Union Man"',
        ),
        (
            "Bulwark hits Mirage. Team, Strength.",
            "no: add a d8",
            'post Bulwark Mirage pool="d8" traits=Team,"Superhuman Strength"',
        ),
        ("Bulwark hits Mirage. Team, Union Man, Strength. I need 12, d10.", "no: roll for them", POOL),
        (f"{HIT} A PP for a third die. No PP spent.", "no", f"{READ} no-pay"),
        (f"Kestrel wrote:\nKestrel cuts Baron Ash. Total 9, effect d6.\nGood.\n{HIT}", '"Good."', READ),
        (f"Bulwark: Sam wrote:\nI will spend a PP to react.\n{HIT}", f'"{HIT}"', READ),
        (f"| Bulwark |\nKestrel wrote:\nKestrel: I cut Baron Ash, 9/d6.\n{HIT}", f'"{HIT}"', READ),
        (f"| Bulwark |\n{HIT}\nSam wrote:\nI will spend a PP to react.", "nowhere: the rest is the quote", READ),
        ("Bulwark hits Mirage. That's d10 mental if my 15 holds up.", "15", f"{READ} as=mental"),
        ("Bulwark hits Mirage. Pinned d10 complication, 15 to beat", "15", f"{READ} as=Pinned"),
        (
            "Bulwark hits Mirage. I'd use Solo d6 but we are together: Team d10, Union Man d8, Strength d10.",
            "pass over it",
            POOL,
        ),
        (f"{TRAITS} I need 12. Effect: d10 mental.", "no: roll for them", f"{POOL} as=mental"),
        (
            f"{TRAITS} I am doubling Strength with Unleashed.",
            "no: Superhuman Strength becomes 2d10",
            f'{POOL} double="Superhuman Strength" sfx=Unleashed final',
        ),
    ],
)
def test_a_doubt_is_settled_with_a_key(fight, post, answer, line):
    answers = []
    while questions := fight.read_posts(post, *answers)[1]:
        choices = questions[0].choices
        answers.append(choices.index(answer) + 1 if answer in choices else 1)
    assert answers and [each.line for each in fight.paste(post, *answers) if each.line] == [line]


@pytest.mark.parametrize(
    "remark", ["Sorry for the wait, I was away.", "Ugh.", "Like Reply Quote", "Fortune favours the bold!", "👍\n2"]
)
def test_small_talk_gets_no_question(fight, remark):
    assert outcome(fight, f"{HIT}\n{remark}") == ([READ], [])


@pytest.mark.parametrize(
    ("words", "options"),
    [("| Type: M", "as=mental"), ("| Type: E | PP: -1 (third die)", "as=emotional adds=1"), ("| Type: P", "")],
)
def test_a_forms_shorthand_is_read(fight, words, options):
    assert outcome(fight, f"{HIT[:-1]} {words}") == ([f"{READ} {options}".strip()], [])


@pytest.mark.parametrize(
    "post",
    [
        "Bulwark hits Mirage. Total ~~14~~ 15, effect d10. Cancel that, I withdraw the post.",
        f"{HIT} Cancel that, the roller broke.",
        f"{HIT[:-1]} physical and d8 Pinned (1 PP). Put it on the other track for me.",
        f"{HIT[:-1]}, steps up to d12 if I win big.",
    ],
)
def test_no_other_word_hides_a_remark(fight, post):
    assert outcome(fight, post)[1]


def test_a_spend_that_does_not_stand_costs_nothing(fight):
    fight.paste("Bulwark hits Mirage. Team, Union Man, Strength, Push d6. 1 PP for a push. No PP spent.", 2, 1)
    assert fight["Bulwark/pp"] == 3


@pytest.mark.parametrize(
    ("words", "answers", "line"),
    [
        ("I'll pay", [], "pay Bulwark"),
        ("ouch, 20. Fine, I pay the PP to react", [1], "pay Bulwark"),
        ("If she tops that, bill me.", [1], "pay Bulwark"),
        ("PP to react. On reflection, count me out.", [2], "pay Bulwark no"),
    ],
)
def test_a_later_word_about_paying_is_not_lost_in_a_chat(fight, words, answers, line):
    fight.paste(f"Bulwark: {HIT}")
    readings = fight.paste(f"Bulwark: {HIT}\nWisp: nice\nBulwark: {words}", *answers)
    assert [each.line for each in readings if each.line] == [line]


@pytest.mark.parametrize("quote", ["> {}", "[quote]\n{}\n[/quote]", "-----Original Message-----\n\nFrom: Sam\n{}"])
def test_a_post_that_was_only_quoted_is_not_already_in(fight, quote):
    fight.paste(f"| Wisp |\nWisp hits Mirage. Total 9, effect d6.\n{quote.format(HIT)}")
    assert list(fight["posts"]) == ["Wisp"]
    assert [each.line for each in fight.paste(f"| Bulwark |\n{HIT}\n| Kestrel |\nnice")] == [READ, ""]


@pytest.mark.parametrize("heading", ["from: Bulwark", "**From:** Bulwark", "Bulwark — Today at 10:20"])
def test_the_mail_that_is_answered_ends_at_the_next_post(fight, heading):
    reply = "From: Wisp\nI hit Mirage, 9/d6.\n-----Original Message-----\nFrom: Kestrel\nI hit Mirage, 11/d8."
    fight.paste(f"{reply}\n{heading}\n{HIT}")
    assert list(fight["posts"]) == ["Wisp", "Bulwark"]


def test_a_pages_post_numbers_keep_one_players_words_from_anothers_post(fight):
    page = f"big_mike\nMar 3, 2025\n#41\n{HIT}\n\nskygirl\nMar 3, 2025\n#42\nI always spend a PP to react."
    lines, questions = outcome(fight, page)
    assert (lines[0], questions[0]) == (READ, "Whose post is it?")


def test_an_sfx_may_be_a_verb_and_its_step_may_follow_the_effect(fight):
    [area] = fight.paste("Kestrel Area Attacks Mirage and Baron Ash. Total 15, d8 each.")
    [afflict] = fight.paste(
        "Wisp hits Mirage using Afflict, a Dazed complication. 12 total, d8 effect, stepped up to d10"
    )
    assert area.shown.endswith("using Area Attack") and "effect=d10 as=Dazed" in afflict.line
