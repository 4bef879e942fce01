"""Whole threads: where they are cut, and what is already in."""

import pytest

from tests.systems.pier_nine import HIT, PAGES, READ, THREAD, outcome
from tests.systems.test_cases import look_up
from tracker.language.questions import Asker
from tracker.views import pasted_posts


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
    assert "take its place" in fight.read_posts(new)[1][-1].text
    fight.paste(new, 1, 1)
    assert (look_up(fight, "posts/Wisp/hits"), fight["posts/Wisp/as"]) == (["Baron Ash d6"], ["mental"])


def test_the_same_words_under_another_heros_name_may_be_a_new_post(fight):
    said = "I hit Mirage. Total 15, effect d10."
    fight.paste(f"| Bulwark |\n{said}")
    assert fight.paste(f"| Wisp |\n{said}", 1)[0].line == "post Wisp Mirage total=15 effect=d10"


def test_a_thread_is_stored_whole_or_not_at_all(fight, shell):
    fight("set Wisp pp=0")
    error = shell("paste", "--yes", stdin=THREAD.replace("for mental", "with a PP on a push, for mental"), status=1).err
    assert "Wisp has 0 Plot Points" in error and not fight.writer.refresh()


def test_a_pass_that_may_be_of_an_earlier_round_gets_a_question(fight):
    thread = "Wisp: I pass this round.\nKestrel: I hit Mirage. Total 12, effect d8"
    assert fight.paste(thread)[0].line == "skip Wisp"
    fight("skip Bulwark,Doctor\nwatcher\nresolve\nnext")
    assert outcome(fight, thread) == (["", ""], [])  # It comes before a post of the last round.
    assert "for this round?" in fight.read_posts(f"{thread}\nBulwark: I pass this round.")[1][0].text


def test_a_post_that_is_refused_half_way_leaves_no_trace_in_the_preview(fight):
    """The first spends the whole doom pool before it runs out. The second needs a die of it."""
    lines = {0: 'post "Baron Ash" Wisp pool=3d8 spends=9', 1: "post Mirage Wisp pool=3d8 push"}
    thread, asker = "Wisp: Hits Mirage. Total 9, effect d8\nKestrel: Hits Mirage. Total 8, effect d8", Asker()
    refused, later = pasted_posts.read(fight, thread, asker, by_hand=lines)
    assert len(asker.open) == 1 and "too little" in asker.open[0].text
    assert later.said and not refused.said


@pytest.mark.parametrize(
    "heading", ["(21:10) {}:", "[3/9/2024, 8:14:07 PM] {}\n", "Posted by {}, 3 November\n", "Character: {}\n"]
)
def test_a_thread_is_cut_at_a_heading(fight, heading):
    thread = "\n".join(f"{heading.format(name)} At Mirage, total 12, effect d8" for name in ("Wisp", "Kestrel"))
    assert outcome(fight, thread) == ([f"post {name} Mirage total=12 effect=d8" for name in ("Wisp", "Kestrel")], [])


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


def test_a_yes_to_the_watchers_offer_can_be_taken_as_paying(fight):
    chat = "<Bulwark> smack Mirage, total 11 effect d8\n<Watcher> want to spend a PP to react?\n<Bulwark> yep"
    assert [each.line for each in fight.paste(chat, 1)] == ["post Bulwark Mirage total=11 effect=d8", "pay Bulwark"]
    assert not any(each.line for each in fight.paste(chat))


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


@pytest.mark.parametrize(
    "heading",
    [
        "From: {} <player@example.org>\nSubject: Re: The pier\n\n",
        "{} — Today at 9:14 PM\n",
        "{}\nActive member\nMar 25, 2024\n#41\n",
        "2014-03-23, 01:30 AM #118\n{}\n",
    ],
)
def test_a_player_is_known_by_their_heading_in_this_round_and_the_next(fight, heading):
    sam, alex = heading.format("sam"), heading.format("alex")
    first = f"{sam}{HIT}\n\nSent from my iPhone\n\n{alex}Wisp hits Mirage. Total 9, effect d6.\n\n"
    readings = fight.paste(f"{first}{sam}I'll pay to react.")
    assert [each.line for each in readings] == [READ, "post Wisp Mirage total=9 effect=d6", "pay Bulwark"]
    fight("skip Kestrel,Doctor\nwatcher\nresolve\nnext")
    assert outcome(fight, f"{sam}I hit Mirage. Total 15, effect d10.") == ([READ], [])
    assert outcome(fight, f"{sam}Kestrel is away, so I hit Mirage. Total 15, effect d10.")[1] == ["Whose post is it?"]


def test_a_heading_that_is_answered_for_once_is_not_asked_about_again(fight):
    chat = "<sam> I hit Mirage. Total 15, effect d10.\n<alex> nice\n<sam> I'll pay to react"
    assert fight.read_posts(chat)[1][0].choices[2] == "Bulwark"
    assert [each.line for each in fight.paste(chat, 3)] == [READ, "", "pay Bulwark"]


def test_a_table_has_a_post_in_each_row(fight):
    rows = "| Kestrel | Baron Ash | 14 | d10 | |\n| Wisp | Mirage | 12 | d8 | mental |"
    assert outcome(fight, f"| Hero | Target | Total | Effect | Type |\n|---|---|---|---|---|\n{rows}") == (
        ['post Kestrel "Baron Ash" total=14 effect=d10', "post Wisp Mirage total=12 effect=d8 as=mental"],
        [],
    )


def test_what_adds_to_a_post_waits_for_that_posts_question(fight):
    thread = "Wisp: I hit Mirage in a mental way. Total 12, effect d8.\nBulwark: nice\nWisp: I'll spend a PP to react"
    assert outcome(fight, thread)[1] == ["Is the effect mental stress?"]


@pytest.mark.parametrize("page", PAGES, ids=range(len(PAGES)))
def test_a_whole_page_is_read_once(fight, page):
    assert [each.line for each in fight.paste(page["text"]) if each.line] == page["makes"]
    lines, questions = outcome(fight, page["text"])
    assert (any(lines), questions) == (False, [])


@pytest.mark.parametrize(
    "pool",
    [
        "Affiliation: Team\nDistinction: Runaway\nPower: Intangibility",
        "Team (6), Runaway (8), Intangibility (8). You roll.",
    ],
)
@pytest.mark.parametrize("heading", ["sam — Today at 9:14 PM\n", ""])
def test_a_pool_of_traits_is_no_table_talk(fight, pool, heading):
    lines, questions = outcome(fight, f"{HIT}\n\n{heading}Wisp attacks Mirage.\n{pool}")
    assert (lines, questions) == ([READ, "post Wisp Mirage traits=Team,Runaway,Intangibility"], [])


def test_a_signature_does_not_swallow_the_next_post(fight):
    lines, _ = outcome(fight, f"{HIT}\n\nSent from my iPhone\n\n-----\n\n[Wisp] I hit Mirage. Total 9, effect d6.")
    assert lines == [READ, "post Wisp Mirage total=9 effect=d6"]


def test_an_npcs_post_is_not_joined_to_a_heros_talk(fight):
    chat = "Wisp: nice\nMirage: I hit Kestrel. Total 13, effect d6"
    assert outcome(fight, chat) == (["", "post Mirage Kestrel total=13 effect=d6"], [])


def test_much_table_talk_is_no_long_post(fight):
    chat = "".join(f"Bulwark: I am only chatting about the weather today, message {at}x\n" for at in range(200))
    assert [each.line for each in fight.paste(f"{chat}Bulwark: {HIT}") if each.line] == [READ]


@pytest.mark.parametrize(
    "roll", ["<Bulwark> rolls d10+d8+d10: 7, 5, 3", "<Bulwark> !roll 2d10+1d8\n<DiceBot> 2d10+1d8: [7, 3] + [5] = 15"]
)
def test_a_pool_and_then_its_roll_are_one_post(fight, roll):
    fight.paste(f"<Bulwark> I hit Mirage. Team d10, Union Man d8, Strength d10\n{roll}")
    assert (fight["posts/Bulwark/total"], fight["posts/Bulwark/targets"]) == (12, ["Mirage"])


@pytest.mark.parametrize("roll", ["now Baron Ash d10+d8+d10: 7, 5, 3", "d8+d8+d10: 7, 5, 3"])
def test_a_roll_of_other_dice_or_at_another_foe_may_be_another_post(fight, roll):
    chat = f"Bulwark: I hit Mirage. Team d10, Union Man d8, Strength d10\nBulwark: {roll}"
    assert "2 posts with dice" in outcome(fight, chat)[1][0]


@pytest.fixture
def resolved(fight):
    fight.paste(f"Bulwark: {HIT}\nWisp: I hit Mirage. Total 12, effect d8 mental")
    fight("skip Kestrel,Doctor,villains\nresolve")
    return fight


def test_a_paste_after_resolve_can_start_the_next_round(resolved):
    page = f"Bulwark: {HIT}\nBulwark: I hit Baron Ash. Total 9, effect d8"
    assert outcome(resolved, page)[1] == ["Round 1 is resolved. Is this paste for the next?"]
    assert resolved.read_posts(page)[0][0].shown == "starts round 2, with posts by Bulwark"
    assert not any(each.line for each in resolved.paste(page, 2))
    assert resolved["round"] == 1
    resolved.paste(page, 1)
    assert (resolved["round"], resolved["posts/Bulwark/targets"]) == (2, ["Baron Ash"])


def test_the_same_again_is_physical_stress_only_if_it_was_before(resolved):
    resolved("next")
    again = "same again on Mirage. Total 9, effect d6"
    assert outcome(resolved, f"Bulwark: {again}") == (["post Bulwark Mirage total=9 effect=d6"], [])
    assert outcome(resolved, f"Wisp: {again}")[1] == ["What is the effect for?"]
    assert resolved.paste(f"Wisp: {again}", 1)[0].line.endswith("as=mental")


def test_a_paste_after_resolve_says_who_could_still_stay_up(fight):
    fight('add Ada side=heroes pp=2 physical=d12 traits="Team d8; Hide: Armour d10; SFX: Invulnerable"')
    fight("post Baron Ada total=15 effect=d8\nskip heroes,Mirage,Dock,The\nresolve")
    assert outcome(fight, f"Bulwark: {HIT}")[1][0].endswith("If so, Ada can no longer stay up with Invulnerable.")


@pytest.mark.parametrize("heading", ["Bulwark:", "Dan (Bulwark):", "<Bulwark>"])
def test_standing_in_for_a_friend_holds_up_to_the_next_roll(fight, heading):
    chat = f"{heading} Posting for Kestrel.\n{heading} She hits Mirage. Total 12, effect d8\n{heading} {HIT}"
    assert outcome(fight, chat)[1] == ["Whose post is it?"]
    kestrel = fight.read_posts(chat)[1][0].choices.index("Kestrel") + 1
    fight.paste(chat, kestrel)
    assert (fight["posts/Kestrel/total"], fight["posts/Bulwark/total"]) == (12, 15)


def test_an_offer_made_for_a_friend_is_not_the_senders(fight):
    fight.paste(f"Bulwark: {HIT}\nKestrel: I hit Mirage. Total 12, effect d8")
    offer = "Bulwark: Posting for Kestrel: she'll pay to react."
    assert outcome(fight, offer)[1] == ["Whose post is it?"]
    fight.paste(offer, 1)
    assert (fight["posts/Kestrel/pay"], fight["posts/Bulwark/pay"]) == (True, False)


def test_the_hero_in_the_heading_is_among_the_first_choices(fight):
    [question] = fight.read_posts("Bulwark: I step in for Wisp and hit Mirage. Total 12, effect d8")[1]
    assert "Bulwark" in question.choices[:2]
