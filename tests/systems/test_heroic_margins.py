"""What stands around a post: signatures, subjects, the titles of tags and the numbers of a list."""

import pytest

from tests.systems.pier_nine import HIT, READ, outcome

ROLL = "Bulwark hits Mirage.\n2d10: 9, 3\n2d8: 4, 8"
ROLLED = 'post Bulwark Mirage pool="d10 d10 d8 d8" faces=9,3,4,8'
MOTTO = "I only run the bad guys, complaints go upstairs."


@pytest.mark.parametrize(
    "margin", ["--\n{}", "Sent from my iPhone\n{}", "Subject: {}", "Reactions: {}", "Edited for typo. {}", "> {}"]
)
@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("Mental stress", "as=mental"),
        ("will pay if behind", "pay"),
        ("Total 12, effect d8", "total=12 effect=d8"),
    ],
)
def test_a_part_of_a_post_in_its_margin_is_read_or_asked_about(fight, margin, words, options):
    post = f"{ROLL}\n{margin.format(words)}"
    answers = [2] if outcome(fight, post)[1] else []
    assert [each.line for each in fight.paste(post, *answers)] == [f"{ROLLED} {options}"]


def test_a_margin_can_be_passed_over_with_a_key(fight):
    assert fight.paste(f"{HIT}\n--\nMental stress is the best stress", 1)[0].line == READ


@pytest.mark.parametrize("signature", ["Mental stress: d6", "d6 emotional stress", "Complication: none"])
def test_a_count_in_a_signature_gets_no_question(fight, signature):
    assert outcome(fight, f"{HIT}\n--\n{signature}") == ([READ], [])


@pytest.mark.parametrize("total", ["12. Effect d8", "12) Effect d8"])
def test_a_total_is_no_number_of_a_list(fight, total):
    assert outcome(fight, f"{ROLL}\n{total}") == ([f"{ROLLED} total=12 effect=d8"], [])


def test_a_list_that_counts_from_one_has_no_total_among_its_numbers(fight):
    assert outcome(fight, "1. Bulwark hits Mirage\n2. Total 15\n3. Effect d10") == ([READ], [])


@pytest.mark.parametrize("tag", ["spoiler=Mental attack", 'SPOILER="Mental stress"', "sblock=Roll (mental)"])
def test_the_title_of_a_spoiler_is_read(fight, tag):
    assert outcome(fight, f"Bulwark hits Mirage.\n[{tag}]Total 15, effect d10[/spoiler]") == ([f"{READ} as=mental"], [])


def post_by_tom(npc, ending=MOTTO):
    heading = "Post by Tom » Fri Jan 19, 2018 10:45 pm"
    return f"{heading}\n\n{npc}\n\n{npc} attacks Wisp. Total 15, effect d10\n\n{ending}\nTop\n"


def test_what_ends_two_posts_of_one_sender_is_their_signature(fight):
    lines, questions = outcome(fight, post_by_tom("Mirage") + post_by_tom("Baron Ash"))
    assert (lines, questions) == ([f"post {npc} Wisp total=15 effect=d10" for npc in ("Mirage", '"Baron Ash"')], [])


def test_a_signature_is_asked_about_only_once(fight):
    fight.paste(post_by_tom("Mirage"), 1)
    assert outcome(fight, post_by_tom("Baron Ash")) == (['post "Baron Ash" Wisp total=15 effect=d10'], [])


@pytest.mark.parametrize("ending", ["If she tops that, count me in.", "Bill me for the lot, as I said."])
def test_an_order_that_ends_each_post_is_no_signature(fight, ending):
    assert len(outcome(fight, post_by_tom("Mirage", ending) + post_by_tom("Baron Ash", ending))[1]) == 2


@pytest.mark.parametrize("above", ["", "From: Sam\nSubject: Fwd: my move\n\nForwarding this:\n\n"])
def test_a_post_that_is_only_passed_on_can_be_taken(fight, above):
    assert [each.line for each in fight.paste(f"{above}> {HIT}", 1)] == [READ]
