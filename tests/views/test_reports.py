import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tracker.views import formats
from tracker.views.board import Board

NAMES = [
    "<img src=x>",
    "[url]x[/url]",
    "@everyone",
    "**bold** `x`",
    "[a](http://b)",
    "# 1",
    "1. one",
    "&amp;",
    "<@123>",
    "---",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data.replace("\u200b", "")


@pytest.fixture
def odd(table):
    table('fight "</title><img>" megs\n' + "add Ada\nnext\n" + "\n".join(f'add "{name}"' for name in NAMES))
    return table


def test_names_stay_text_in_markdown(odd, shell):
    page = Page(MarkdownIt().render(shell("report").out))
    assert page.tags == {"h3", "ul", "li", "strong"} and all(f"{name} joins" in page.text for name in NAMES)


def test_names_stay_text_in_html_which_loads_nothing(odd, shell):
    page = Page(shell("report", "--format", "html").out)
    assert page.tags.isdisjoint({"img", "link"}) and all(f"{name} joins" in page.text for name in NAMES)


@pytest.mark.parametrize(
    ("format", "live"),
    [("bbcode", ["[url]", "<img", "@everyone"]), ("discord", ["@everyone", "<@1", "**bold", "http://"])],
)
def test_names_stay_text_on_forums(odd, shell, format, live):
    post = shell("report", "--format", format).out
    assert [each for each in live if each in post] == [] and "everyone" in post


def test_discord_messages_fit_whatever_was_said(table, shell):
    table("fight F megs\nsay " + "🎲*" * 4000 + "\n" + "say Another line.\n" * 200)
    messages = shell("report", "--format", "discord").out.split(f"\n{formats.CUT}\n")
    assert max(len(each.encode("utf-16-le")) // 2 for each in messages) <= 2000
    assert ("".join(messages).count("🎲"), "".join(messages).count("Another line.")) == (4000, 200)


def test_a_report_ends_with_who_owes_what_and_the_receipt(sample, shell):
    post = shell("report", "--round", 1).out
    assert "Echo and Flint each owe an attack roll" in post and post.strip().endswith(
        shell("receipt").out.splitlines()[-1]
    )
    assert "no round 7" in shell("report", "--round", 7, status=1).err


def test_a_hidden_attacker_is_someone_until_revealed(table, shell):
    attack = "attack Sniper Ada now\nroll Sniper 5+6"
    table(f"fight F megs\nadd Ada dex=5 body=20\nadd Sniper npc hidden dex=5 str=25\n{attack}")
    assert "someone hits Ada for 10 RAPs" in shell("report").out
    assert shell("log", "--players", "--who", "Sniper").out == ""
    assert list(json.loads(shell("state", "--players", "--json").out)["combatants"]) == ["Ada"]
    assert "Sniper" not in shell("explain", table.seq("Sniper rolls"), "--players", status=1).err
    table(f"reveal Sniper\n{attack}")
    assert "someone hits Ada" in shell("report").out and "**Sniper** hits Ada" in shell("report").out


def test_a_fight_that_is_only_prepared_is_kept_from_the_players(sample, shell):
    sample('fight "Bob betrays them" megs\nadd "Evil Bob" npc')
    sample(
        "fight Lair jags\nadd Bob immune=gas\n"
        "afflict Bob Bob effects=S save=9 kind=gas every-round\nadd Bobbin\nresume Six"
    )
    outputs = [shell(*each.split(), "--players").out for each in ("log", "export", "state --all")]
    assert "Bob" not in "".join(outputs) + shell("report", "--fight", "x", status=1).err


@pytest.mark.parametrize(
    "script",
    [
        "megs\nadd Bob npc body=3 body-damage=9\neffect Bob Disguised\nclear Bob\nundo",
        "heroic\nadd Bob npc\ninflict Bob d8 as=Bobbin asset\nundo",
        "jags\nadd Ada\nadd Bob npc condition=stunned\nafflict Bob Ada effects=S save=9 every-round\nlift Bob\nundo",
    ],
)
def test_nothing_done_in_preparing_is_told(table, shell, script):
    table(f'fight "Bob strikes" {script}')
    assert [each.type for each in table.log.chained() if each.public] == ["undone"]
    assert "Bob" not in shell("explain", table.tip.seq, "--players").out
    assert not any("Attack" in line for line in Board(table.fight, players=True).situation)
