"""Which posts get a question, and what each answer does."""

import pytest

from tests.systems.pier_nine import HIT, READ, outcome

TRAITS = "Bulwark hits Mirage. Team, Union Man, Strength."
POOL = 'post Bulwark Mirage traits=Team,"Union Man","Superhuman Strength"'
FACES = "d8: 4, d8: 5, d8: 8, d10: 9."
ROLLED = 'post Bulwark Mirage pool="d8 d8 d8 d10" faces=4,5,8,9'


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


def test_the_watchers_post_can_push_with_the_doom_die_that_it_names(fight):
    fight.paste("Baron Ash blasts Kestrel. Spending a d8 from doom to add it to his pool. Total 17, effect d10.", 1)
    assert fight["doom"] == ["d6", "d8"]


def test_a_change_that_also_pays_says_so_among_its_choices(fight):
    fight.paste(HIT)
    [question] = fight.read_posts("Bulwark: sorry, it is 13 not 15. And I'll pay to react")[1]
    assert "the total is 13, and they pay to react" in question.choices


def test_the_overview_says_that_an_sfx_is_still_to_step_the_effect_up(fight):
    [reading] = fight.paste(f"Bulwark hits Mirage, using Afflict for a Pinned complication. {FACES}")
    assert reading.brief.startswith("17 d8 (before its SFX) Pinned")


def test_a_recovery_with_nothing_to_recover_from_says_so(fight):
    questions = outcome(fight, "Wisp: Recovery action on my mental stress. Total 11, effect d8.")[1]
    assert questions == ["Wisp: Wisp has no stress or complication to recover from."]


def test_a_missing_effect_die_is_asked_for_target_by_target(fight):
    post = "Doctor Volt uses Area Attack on Mirage and Baron Ash. Total 15."
    assert outcome(fight, post)[1] == ["What is the effect die on Mirage?", "What is the effect die on Baron Ash?"]
    assert "effect=d8,d6" in fight.paste(post, 3, 2)[0].line


@pytest.mark.parametrize("effects", ["Effects: Baron Ash (d6)\n- Mirage (d10)", "Baron Ash gets d6 | Mirage gets d10"])
def test_a_line_that_gives_a_foe_an_effect_starts_no_post(fight, effects):
    readings, _ = fight.read_posts(f"Doctor Volt uses Area Attack. Total 15.\n{effects}")
    assert [each.poster for each in readings] == ["Doctor Volt"]


def test_an_sfx_that_starts_a_sentence_gets_a_question(fight):
    [reading] = fight.paste("Wisp: Burst on Mirage this time. Team, Runaway, Intangibility.", 1)
    assert "sfx=Burst" in reading.line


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
        (f"Bulwark: Sam wrote:\nGo on.\nI will spend a PP to react.\n{HIT}", f'"{HIT}"', READ),
        (f"| Bulwark |\nKestrel wrote:\nGo on.\nI cut Baron Ash, 9/d6.\n{HIT}", f'"{HIT}"', READ),
        (f"{HIT} I think I must not sum them all. Let him do his worst.", "no", READ),
        (f"{HIT} As it turns out, d12.", "the effect die, as it ends up", READ.replace("d10", "d12")),
        (f"| Bulwark |\n{HIT}\nSam wrote:\nI will spend a PP to react.", "nowhere: the rest is the quote", READ),
        ("Bulwark hits Mirage. That's d10 mental, and may 15 hold up.", "15", f"{READ} as=mental"),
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
        (f"{HIT}\n\n> Mental stress, and I'll spend a PP to react.", "their own", f"{READ} as=mental pay"),
        (f"{HIT}\n\n> Mental stress, and I'll spend a PP to react.", "a quote", READ),
        (f"{HIT} I am using her Pinned complication.", "pass over it", READ),
        (HIT.replace("effect d10", "effect: his d10 Pinned complication"), "pass over it", READ),
        (
            f"Bulwark: Last round my total was 12. I hit Mirage. {FACES} Effect d10.",
            "no: go by the faces",
            f"{ROLLED} effect=d10",
        ),
        (f"Bulwark: Last round: total 12, effect d10 mental. I hit Mirage. {FACES}", "no: go by the faces", ROLLED),
        (f"Bulwark hits Mirage. {FACES} I'll take a 9 with a d10.", "their total", f"{ROLLED} total=9 effect=d10"),
        (f"Bulwark hits Mirage. {FACES} I like that 9, with a d8 for the effect.", "a face", f"{ROLLED} effect=d8"),
        (f"{HIT} Forget mental stress.", "pass over it", READ),
        (f"Bulwark hits Mirage for 13, effect d8.\n{FACES}", "the total is 13", f"{ROLLED} total=13 effect=d8"),
        (f"Bulwark hits Mirage, and has a d10 spare.\n{FACES}", "both: that is the effect", f"{ROLLED} effect=d10"),
        (
            "Bulwark hits Mirage. Total 15.\nEffect: d10 physical\nEffect: d8 mental",
            "all of them",
            f"{READ},d8 as=physical,mental",
        ),
        (f"{HIT} If she is down, put it on Baron Ash instead.", "Mirage", READ),
        ("Bulwark tries to keep Mirage busy. Total 15, effect d10.", "Complication", f"{READ} as=Complication"),
        (f"{TRAITS} Saving Unleashed for later.", "pass over it", POOL),
        (TRAITS.replace("Man", "Man (negative)"), "it is a d4, for 1 PP", f'{POOL} hinder="Union Man"'),
        (
            f"{TRAITS[:-1]}, Combat (not this time).",
            "it is not in the pool",
            POOL,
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


def test_each_spend_in_a_sentence_with_a_denial_is_asked_about(fight):
    post = f"{HIT} No push, but I'll pay to react."
    assert len(outcome(fight, post)[1]) == 2
    assert fight.paste(post, 1, 2)[0].line == f"{READ} pay"


@pytest.mark.parametrize(("answer", "points"), [(1, 4), (2, 3)])
def test_a_d4_under_a_name_that_is_on_no_sheet_may_earn_a_point(fight, answer, points):
    fight.paste("Bulwark hits Mirage. Team d10, Union d4, Strength d10, Combat d8.", answer)
    assert fight["Bulwark/pp"] == points


def test_a_spend_that_does_not_stand_costs_nothing(fight):
    fight.paste("Bulwark hits Mirage. Team, Union Man, Strength, Push d6. 1 PP for a push. No PP spent.", 2, 1)
    assert fight["Bulwark/pp"] == 3
