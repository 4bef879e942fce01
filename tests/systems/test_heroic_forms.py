"""A post that is a form, however its fields are set out."""

import random

import pytest

from tests.systems.pier_nine import READ, SETUP, outcome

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


@pytest.fixture
def fight(table):
    table(SETUP)
    return table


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
        ("Bulwark\nTarget: Mirage\nTotal: 15\nEffect: d10\nReact: -", ""),
        ("Bulwark\nTarget: Mirage\nTotal: 15\nEffect: d10\nPP: 1 (push)", " push final"),
        ("Bulwark\nTarget\nMirage\nTotal\n15\nEffect\nd10\nType\nMental\nPay to react\nN", " as=mental no-pay"),
    ],
)
def test_each_field_has_its_own_answer(fight, form, options):
    assert outcome(fight, form) == ([READ + options], [])


def test_a_point_that_is_counted_off_for_a_push_gets_a_question(fight):
    [reading] = fight.paste("Bulwark\nTarget: Mirage\nTotal: 15\nEffect: d10\nPP: 3 → 2 (push)", 1)
    assert reading.line == f"{READ} push final"


def test_a_status_bar_says_nothing_of_the_effect(fight):
    assert outcome(fight, "Bulwark\nPP 3 | Stress: d6 mental\nI hit Mirage. Total 15, effect d10.") == ([READ], [])
