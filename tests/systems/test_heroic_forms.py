"""A post that is a form, however its fields are set out."""

import random

import pytest

from events.refusal import Refusal
from tests.systems.pier_nine import HIT, READ, outcome

TRIES = 25
SEPARATORS = ["\n", "\n\n", "\n- ", " | ", " / ", ", ", "; ", " · ", " — ", "\t", ". "]
MARKS = [": ", ":", " = ", " - ", " → ", ":\t"]
# Each has its labels, and for each way to fill it in, what that adds to the command.
FIELDS = [
    (["Target", "Vs", "Against"], {"Mirage": ""}),
    (["Total", "Final total"], {"15": ""}),
    (["Effect", "Effect die", "ED"], {"d10": ""}),
    (
        ["React", "Pay to react", "PP to react", "Reaction PP", "Will react"],
        {"yes": "pay", "Y": "pay", "✓": "pay", "no": "no-pay", "N": "no-pay", "✗": "no-pay"},
    ),
    (["Push"], {"yes": "push final", "no": ""}),
    (["Notes"], {"none": ""}),
]
KINDS = [
    (["Stress", "Stress type", "Type"], {"mental": "as=mental", "Emotional": "as=emotional", "physical": ""}),
    (["Complication", "Complication name"], {"Pinned": "as=Pinned", '"Dazed"': "as=Dazed"}),
]


def a_form(chance, separator):
    """And the words of the command that it stands for."""
    style, mark = chance.choice(["{}", "**{}**", "[b]{}[/b]"]), chance.choice(MARKS)
    fields, meant = [], READ.split()
    for labels, values in chance.sample([*FIELDS, chance.choice(KINDS)], len(FIELDS) + 1):
        value = chance.choice(list(values))
        fields.append(style.format(chance.choice([str, str.upper])(chance.choice(labels))) + mark + value)
        meant += values[value].split()
    return f"Hero: Bulwark\n{separator.join(fields)}", meant


@pytest.mark.parametrize("separator", SEPARATORS)
def test_a_form_is_read_as_it_is_filled_in_and_seldom_gets_a_question(fight, separator):
    chance, asked = random.Random(separator), 0
    for _ in range(TRIES):
        form, meant = a_form(chance, separator)
        lines, questions = outcome(fight, form)
        asked += bool(questions)
        assert questions or [sorted(line.split()) for line in lines] == [sorted(meant)], form
    assert asked < TRIES / 5


@pytest.mark.parametrize(
    ("form", "options"),
    [
        ("Bulwark | Target: Mirage | Total 15 | Effect d10 | Stress: mental", " as=mental"),
        ("Bulwark\nTarget: Mirage\nTotal: 15\nEffect: d10\nReact: yes\nNotes: none", " pay"),
        ("Bulwark | Target: Mirage | Total 15 | Effect d10 | Mental: Y", " as=mental"),
        ("Bulwark\nTarget: Mirage Complication: Webbed Total: 15 Effect: d10", " as=Webbed"),
        ("Bulwark\nTarget: Mirage\nTotal: 15\nEffect: d10\nMy stress: E", ""),
        ("Bulwark: Pay to react\nNo thanks\nTarget\nMirage\nTotal\n15\nEffect\nd10", " no-pay"),
        ("Bulwark\nTarget: Mirage\nTotal: 15\nEffect: d10\nReact: -", ""),
        ("Bulwark\nTarget: Mirage\nTotal: 15\nEffect: d10\nPP: 1 (push)", " push final"),
        ("Bulwark\nTarget\nMirage\nTotal\n15\nEffect\nd10\nType\nMental\nPay to react\nN", " as=mental no-pay"),
    ],
)
def test_each_field_has_its_own_answer(fight, form, options):
    assert outcome(fight, form) == ([READ + options], [])


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ("Stress type: E", " as=emotional"),
        ("Physical [ ] Mental [x] Emotional [ ]", " as=mental"),
        ("( ) Physical (x) Mental ( ) Emotional", " as=mental"),
        ("Physical: no\nMental: yes\nEmotional: no", " as=mental"),
        ("Mental: no\nArea attack: no\nThird die (1 PP): no", ""),
        ("Mental stress. Pay to react [ ]", " as=mental"),
        ("❌ Pay to react", ""),
        ("Push (1 PP) [ ] Pay to react [x]", " pay"),
        ("Pay to react: Yes [ ] No [x]", " no-pay"),
        ("Pay to react: ☐ Yes ☑ No", " no-pay"),
    ],
)
def test_only_what_is_ticked_counts(fight, fields, options):
    assert outcome(fight, f"{HIT}\n{fields}") == ([READ + options], [])


@pytest.mark.parametrize(
    "boxes",
    [
        "( ) Physical (*) Mental ( ) Emotional",
        "[x] Pay to react Push [ ]",
        "❌ No push this time, but I'll pay 1 PP to react",
        "Pay to react: Yes [ ] No [x] (saving it)",
        "Pay 1 PP to react [ ] (tick if yes)",
        "Pay to react, if beaten [ ]",
        "Stress: Physical [ ] Mental [x] Emotional [ ] | PP: 3",
    ],
)
def test_boxes_whose_words_are_not_clear_get_a_question(fight, boxes):
    assert outcome(fight, f"{HIT}\n{boxes}")[1]


@pytest.mark.parametrize("columns", ["Attacker | NPC", "Name | NPC", "Who | Hero"])
def test_a_tables_first_name_is_the_posters(fight, columns):
    assert outcome(fight, f"{columns} | Total | Effect\nBulwark | Mirage | 15 | d10")[0] == [READ]


@pytest.mark.parametrize("field", ["Pay to react: Yes / No", "Pay to react: Yes [ ] No [ ]", "Stunt (1 PP):"])
def test_a_field_that_is_not_filled_in_gets_a_question(fight, field):
    assert outcome(fight, f"{HIT}\n{field}")[1]


@pytest.mark.parametrize("between_rows", ["\n", "\n\n"])
@pytest.mark.parametrize("separator", ["\t", ",", ", ", ";", " | "])
def test_a_forms_sheet_of_answers_has_a_post_in_each_row(fight, separator, between_rows):
    rows = [
        ["Timestamp", "Name", "Hero", "Target", "Total", "Effect die", "Pay to react?"],
        ["1/2/2024 10:00", "Sam", "Bulwark", "Mirage", "15", "d10", "Yes"],
        ["2024-02-01T10:05", "Jo", "Wisp", "Mirage", "12", "d8", "No"],
    ]
    lines = [f"{READ} pay", "post Wisp Mirage total=12 effect=d8 no-pay"]
    assert outcome(fight, between_rows.join(map(separator.join, rows))) == (lines, [])


def test_a_huge_wrapped_paragraph_is_refused_as_too_long(fight):
    with pytest.raises(Refusal, match="Too many characters"):
        fight.read_posts("Bulwark hits Mirage and the total of\n" + f"{'word ' * 13}and the\n" * 2000)


def test_a_point_that_is_counted_off_for_a_push_gets_a_question(fight):
    [reading] = fight.paste("Bulwark\nTarget: Mirage\nTotal: 15\nEffect: d10\nPP: 3 → 2 (push)", 1)
    assert reading.line == f"{READ} push final"


def test_a_status_bar_says_nothing_of_the_effect(fight):
    assert outcome(fight, "Bulwark\nPP 3 | Stress: d6 mental\nI hit Mirage. Total 15, effect d10.") == ([READ], [])
