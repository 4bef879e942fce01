"""Posts, as players write them."""

import pytest

NAMES = 'Ember "Mr. Dread"'


@pytest.fixture
def fight(table):
    table(
        'fight F heroic\nadd Ember side=a\nadd "Unit D4-7" side=a\n'
        'add "Mr. Dread" side=b npc\nadd Thug count=2 side=b npc\nnext'
    )
    return table


@pytest.mark.parametrize(
    ("post", "reading"),
    [
        ("That's my Buddy d6 + Enhanced Speed d8 + Hothead d4.", "pool d6 d8 d4"),
        ("d8, d8, d6", "pool d8 d8 d6"),
        ("d8,d8,d6", "pool d8 d8 d6"),
        ("D8+D8+D6", "pool d8 d8 d6"),
        ("Mental -d8, Scout-d8, Old Map - d6", "pool d8 d8 d6"),
        ("2 d8 3 d6", "pool d8 d8 d6 d6 d6"),
        ("{0d4 + 1d6 + 2d8}k2", "pool d6 d8 d8"),
        ("6 2d8 10", "pool d6 d8 d8 d10"),
        ("3d6+d4+1PP", "pool d6 d6 d6 d4, 1 PP earned"),
        (
            "Team (D8), Veteran (D8), Combat Master (D10)\nd8: 6, d8: 2, d10: 9",
            "pool d8 d8 d10, faces 6 2 9, total 15, effect d8",
        ),
        ("d10 (Wits) + d8 (Tech) + d6 (Asset)\nRoll: 8, 5, 2", "pool d10 d8 d6, faces 8 5 2, total 13, effect d6"),
        ("1d10 + 2d8 ⇒ (7) + (1, 5) = 13", "pool d10 d8 d8, faces 7 1 5, total 12, effect d4"),
        ("D6 : 4 **(1)**\nD8 : 7\nD10 : 5", "pool d6 d6 d8 d10, faces 4 1 7 5, total 12, effect d6"),
        ("Ember: Total of 17 with a D8 Effect Die", "total 17, effect d8"),
        ("a 13 with a d10 effect die", "total 13, effect d10"),
        ("2D8, 2D6. Total was 13 with effect dice: D8", "pool d8 d8 d6 d6, total 13, effect d8"),
        ("Solo d10, Strength d8->d10", "pool d10 d10"),
        ("Solo d10, Strength d6 → d8", "pool d10 d8"),
        ("Solo d10, Hothead d4 (instead of d8)", "pool d10 d4"),
        ("Total 17, effect d8, stepped up to d10 by a friend", "total 17, effect d10"),
        ("Total: 8+7 = 15, effect d8", "total 15, effect d8"),
        ("d10, two d8s and d6 twice", "pool d10 d8 d8 d6 d6"),
        (
            "Rolling 4d6 plus 1d8 for Rush. Total 11, effect d6. Doom is now 4d6.",
            "pool d6 d6 d6 d6 d8, total 11, effect d6",
        ),
        ("[quote=Sam]d12 [quote]d12[/quote] d12[/quote][b]Solo d10[/b] + [color=red]d8[/color]", "pool d10 d8"),
        ("> Total 20, effect d12\n*Solo* `d10` + _Grit_ **d8**", "pool d10 d8"),
        ("Unit D4-7 hits Thug 2 d8, Agent 13 d6, R2-D2 d4", "pool d8 d6 d4"),
        ("Rolling 2 d8 and 1 d6", "pool d8 d8 d6"),
        ("Team d10\nHothead d8\nCombat 2d8", "pool d10 d8 d8 d8"),
        (
            "Team d10 + Grit d8 + Fire d12\n@Ember rolled 1d10+1d8+1d12: [4] + [8] + [11] = 23",
            "pool d10 d8 d12, faces 4 8 11, total 19, effect d10",
        ),
        (
            "Team d6, Wit d4 (+1 PP), Line d8. Rolled 3, 2, 7.",
            "pool d6 d4 d8, faces 3 2 7, total 10, effect d4, 1 PP earned",
        ),
        (
            "[ooc]Team d10 + Grit d8 + Aim d8 + Combat d10\n"
            "[dice]2d10 + 2d8 ⇒ (7, 1) + (6, 3) = 17[/dice]\nTotal 13, effect d8.[/ooc]",
            "pool d10 d10 d8 d8, faces 7 1 6 3, total 13, effect d8",
        ),
        (
            "!roll 1d10 2d8 1d6\n**Result**: 1d10 (9) + 2d8 (**1**, 5) + 1d6 (3)\n**Total**: 18",
            "pool d10 d8 d8 d6, faces 9 1 5 3, total 14, effect d6",
        ),
        (
            "Request: [d10 + d8 + d12] Roll: [4], [8], [11] Result: 23",
            "pool d10 d8 d12, faces 4 8 11, total 19, effect d10",
        ),
        ("d8 d8 d6. Rolled 7, 5 and 4. Keeping 7+5 = 12", "pool d8 d8 d6, faces 7 5 4, total 12, effect d6"),
        ("2d8+1d10: 15 [2d8=5, 3] [1d10=7]", "pool d8 d8 d10, faces 5 3 7, total 12, effect d8"),
        ("d10+d8+d12 = 7, 3, 10", "pool d10 d8 d12, faces 7 3 10, total 17, effect d8"),
        ("[s]Total 12, effect d6[/s] EDIT: total 17, effect d6", "total 17, effect d6"),
    ],
)
def test_a_post_reads_as_shown(fight, post, reading):
    readings, questions = fight.read_posts(post, typed=NAMES)
    assert ([each.shown for each in readings], questions) == ([reading], [])
    fight.post(readings)
    assert fight.events("heroic.posted")[0].text == post


@pytest.mark.parametrize(
    ("post", "question"),
    [
        ("d20", "d20"),
        ("d6: 9", "never 9"),
        ("d8 d8\nRoll: 3", "What is"),
        ("99d6", "limit"),
        pytest.param("Total 12, effect d8 " + "PP " * 301, "mentions of Plot Points", id="301 points"),
        ("I punch him!", "no pool"),
        ("Total 12, effect d8. No wait, total 14", "more than one total"),
        ("d8 d8 d6\nd8: 3, d10: 4", "Which is right"),
        ("d8: 3, d8: 4, d6: 5. Total 20", "No choice among the faces"),
        ("Total: 8+7 = 16, effect d8", "no sum"),
        ("d8 d8, spending 1 PP", "names no use"),
        ("I have d8 physical stress so I'm mad. Solo d10 + Claws d10 + Combat d8", "more than one place"),
        ("d8 d8 d6 and I have 7, 3, 2", "the faces?"),
        ("after moving 2 d8", "one die or several"),
        ("Solo d10, Blast d8 x 3 targets", "What is"),
        ("Team d10, Hothead 8, Flight d6", "What is"),
        ("Team 10, Hothead 8, Flight d6", "What is"),
        ("Total 12", "effect die"),
        ("Total 14, effect 0d10", "no die at all"),
        ("0 d10 effect", "no die at all"),
        ("Rolling 0d8 + 0d6", "no pool"),
        ("Total 12, effect d8. I buy his opportunity", "does not act on"),
    ],
)
def test_what_is_unclear_or_impossible_gets_a_question(fight, post, question):
    _, questions = fight.read_posts(post, typed=NAMES)
    assert question in " ".join(each.text for each in questions)


@pytest.mark.parametrize(
    ("post", "command"),
    [
        (
            "Ember: I blast Mr. Dread for mental stress. d8 d8 d6. I'll spend a PP to react.",
            '"Mr. Dread" pool="d8 d8 d6" as=mental pay',
        ),
        ("Ember: I scare Dread. Total 9, effect d8, emotional stress", '"Mr. Dread" total=9 effect=d8 as=emotional'),
        ("Ember ducks Thug 1 and hits Thug 2. d8 d8", '"Thug 2" pool="d8 d8"'),
        ("Ember: just defending against Mr. Dread. d8 d8", 'pool="d8 d8"'),
        ("Ember hits Dread. d8 d8. I won't spend a PP to react", '"Mr. Dread" pool="d8 d8" no-pay'),
        ("Ember: I web Dread (Webbed complication). d8 d8", '"Mr. Dread" pool="d8 d8" as=Webbed'),
    ],
)
def test_the_poster_the_target_and_the_terms_are_read(fight, post, command):
    assert fight.paste(post)[0].line == f"post Ember {command}"


@pytest.mark.parametrize(
    ("post", "question"),
    [
        ("Spidey saves Ember from Dread. d8 d8", "Whose post"),
        ("Ember hits Thug 1 or Thug 2. d8 d8", "Who is the target"),
    ],
)
def test_unclear_names_get_a_question(fight, post, question):
    assert question in fight.read_posts(post)[1][0].text


def test_the_shell_shows_the_reading_before_it_is_used(fight, shell):
    post = "Ember: Total of 17 with a D8 Effect Die"
    assert "Who is the target" in shell("paste", "--yes", stdin=post, status=1).err
    assert "Read as: total 17, effect d8" in shell("paste", "Ember", "Mr. Dread", stdin=post).out
    assert not fight.writer.refresh()
    shell("paste", "Ember", "Mr. Dread", "--yes", stdin=post)
    assert fight.writer.refresh() and fight["posts/Ember/total"] == 17


def test_the_shell_takes_an_answer(fight, shell):
    shell("paste", "--yes", "--answer", "2", stdin="Ember hits Thug 1 or Thug 2. Total 9, effect d8")
    assert fight.writer.refresh() and fight["posts/Ember/targets"] == ["Thug 2"]
