"""The page as a wary player checks it."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from events import chain


@pytest.fixture
def fight(table):
    table("""fight F megs
        add Ada dex=5 str=5 body=20
        add Brute npc dex=5 str=9 body=9
        attack Ada Brute now
        roll Ada 6+7
        attack Ada Brute now
        roll Ada 2+3
        undo
        attack Brute Ada now
        commit Brute
        roll Brute word=pelican""")
    return table


@pytest.fixture
def receipt(shell):
    return lambda: shell("receipt").out.splitlines()[-1]


def verdict(page, receipt="", file=None):
    if file:
        page.set_input_files("#file", file)
    page.fill("#receipt", receipt)
    expect(page.locator("#verdict")).to_contain_text(re.compile(r"^(Yes|No|Not checked)\."))
    expect(page.locator("#verdict")).to_be_in_viewport()
    return page.inner_text("#verdict")


def with_rows(html, change, *, chained=False):
    """The page after a forger has changed its rows, and perhaps worked the chain out again."""
    old = re.search(r'application/json">(.*?)</script>', html)[1]
    log = json.loads(old)
    change(log["rows"])
    previous = log["before"][1]
    for row in log["rows"] if chained else ():
        previous = row[-1] = chain.link(previous, *row[:-1])
    return html.replace(old, json.dumps(log))


def reworded(old, new):
    def change(rows):
        for row in rows:
            row[5] = row[5].replace(old, new)

    return change


def test_a_good_receipt_and_a_bad_one(fight, receipt, shell, html_of, open_page):
    earlier = receipt()
    fight("say Later.")
    page = open_page(html_of())
    expect(page.locator("#own")).to_contain_text("1 witnessed roll follows from a commitment")
    assert verdict(page, f"  {earlier.upper()} ").startswith("Yes. The receipt holds")
    assert verdict(page, shell("report").out).startswith("Yes.")
    assert verdict(page, earlier[:-1] + "01"[earlier[-1] == "0"]).startswith("No. The receipt does not match")
    assert verdict(page, "rb-12").startswith("Not checked. That is no receipt")
    assert verdict(page, f"rb-9999-{'0' * 32}").startswith("Not checked. The receipt is for event #9999")


@pytest.mark.parametrize(
    ("forge", "words", "fault"),
    [
        (lambda html: with_rows(html, reworded("6+7", "6+8")), "Ada rolls 6+7", "is not as it was written"),
        (lambda html: html.replace("<b>7</b>", "<b>8</b>", 1), "Ada rolls 6+7", "is not shown as it was written"),
        (lambda html: html.replace("Void: Ada rolls 2+3", "Void: Ada rolls 9+3"), "Ada rolls 2+3", "is not shown as"),
        (
            lambda html: re.sub(r'<span data-seq="[0-9]+"( id="\w+">Witnessed)', r"<span\1", html),
            "Witnessed",
            "is left",
        ),
        (lambda html: with_rows(html, reworded("pelican", "penguin"), chained=True), "Witnessed", ""),
    ],
)
def test_an_edited_page_names_the_first_bad_event(fight, receipt, html_of, open_page, forge, words, fault):
    page = open_page(forge(html_of()))
    expect(page.locator("#badge")).to_contain_text(re.compile(rf"No\. Event #{fight.seq(words)}:? {fault}"))
    assert verdict(page, receipt()).startswith("No. This page is at fault")


def test_a_history_that_is_forged_whole_fails_an_earlier_receipt_and_a_kept_page(fight, receipt, html_of, open_page):
    honest = html_of()
    forged = with_rows(honest, reworded("hits Brute", "taps Brute"), chained=True).replace("hits Brute", "taps Brute")
    last_hash = re.findall('"([0-9a-f]{64})"', forged)[-1]
    forged = re.sub("(<code>rb-[0-9]+-)[0-9a-f]{32}", rf"\g<1>{last_hash[:32]}", forged)
    page = open_page(forged)
    expect(page.locator("#badge")).to_have_class("yes")
    assert verdict(page, receipt()).startswith("No. The receipt does not match")
    Path("forged.html").write_text(forged, "utf-8")
    said = verdict(open_page(honest), file="forged.html")
    assert said == f"No. It and this page differ from event #{fight.seq('hits Brute')}."


@pytest.mark.parametrize("kind", [["--players"], []])
def test_an_export_is_checked_against_the_page_and_a_later_receipt(fight, receipt, shell, html_of, open_page, kind):
    html = html_of()
    fight("say Later.")
    export = shell("export", *kind).out
    lines = export.splitlines(keepends=True)
    for text, said in (
        (export, r"Yes\. The chain is whole for events #1 to .* agrees with this page .* The receipt holds"),
        ("\ufeff" + export.replace("\n", "\r\n"), r"Yes\."),
        (
            export.replace("6+7", "6+8"),
            rf"No\. Event #{fight.seq('Ada rolls 6+7') - (not kind)} is not as it was written",
        ),
        ("".join(lines[:5] + lines[6:]), r"No\. Event #5 is missing"),
        ("".join(lines[:-1]), r"No\. It ends at event"),
        (export[:-30], r"No\. Event #[0-9]+ cannot be read"),
        ("a shopping list", r"Not checked\. That is no export"),
    ):
        Path("log.jsonl").write_bytes(text.encode())
        assert re.match(said, verdict(open_page(html), receipt(), "log.jsonl"))


def test_a_file_can_be_dropped(fight, shell, html_of, open_page):
    page = open_page(html_of())
    carry = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'log')); return data }"
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(carry, shell("export", "--players").out)})
    expect(page.locator("#verdict")).to_contain_text("It agrees with this page")


def test_one_rounds_page_has_a_commitment_from_the_round_before(table, html_of, open_page):
    table("fight F jags\nadd Ada\nnext\nroll\ncommit Ada\nnext round\nroll Ada word=pelican")
    expect(open_page(html_of("--round", 2)).locator("#own")).to_contain_text("1 witnessed roll follows")


def test_a_rounds_page_takes_the_receipt_of_its_post_and_no_more_of_the_fight(table, shell, html_of, open_page):
    table("fight F jags\nadd Ada" + "\nnext round\ncommit Ada\nroll Ada word=pelican" * 3 + "\nnext round")
    page = open_page(html_of("--round", 3))
    assert verdict(page, shell("report", "--round", 3).out).startswith("Yes.")
    expect(page.locator("#own")).to_contain_text("1 witnessed roll follows")


@pytest.mark.parametrize(
    "script",
    [
        "add Ada",
        "say Bo picks up the idol, and restores it\nundo",
        "add Ada\nnext\ncommit Ada\nfight G jags\nsay One\nresume F\nroll Ada word=x\nresume G\nsay Two",
    ],
)
def test_an_unusual_page_is_still_honest(table, html_of, open_page, script):
    table(f"fight F jags\n{script}")
    expect(open_page(html_of()).locator("#badge")).to_have_class("yes")


def test_a_kept_page_shows_the_words_that_another_page_hides(fight, html_of, open_page):
    honest = html_of()
    Path("sly.html").write_text(honest.replace("<b>7</b>", "<b hidden>7</b>", 1), "utf-8")
    page = open_page(honest)
    assert "no promise of what it displays" in verdict(page, file="sly.html")
    expect(page.locator("#theirs")).to_contain_text("Ada rolls 6+7")
    misprinted = re.sub("(<code>rb-[0-9]+-)[0-9a-f]{32}", rf"\g<1>{'0' * 32}", honest)
    expect(open_page(misprinted).locator("#badge")).to_contain_text("No. The receipt does not match")
