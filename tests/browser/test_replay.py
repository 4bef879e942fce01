"""The page as a player reads it."""

import re

import pytest
from playwright.sync_api import expect

from tests.players import PLAYERS, SECRET
from tests.views.test_reports import NAMES

FIGHTS = ["piano", "Rooftops", "pain"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def tile(page, name):
    return page.locator("#sides li", has=page.get_by_text(name, exact=True))


def test_the_gauges_follow_the_replay(sample, html_of, open_page):
    page = open_page(html_of("--fight", "Rooftops"))
    page.keyboard.press("End")
    expect(tile(page, "Mr. Dread")).to_contain_text("stressed out")
    page.keyboard.press("Home")
    expect(tile(page, "Mr. Dread")).to_have_text("Mr. Dread")
    page.keyboard.press("ArrowRight")
    expect(tile(page, "Mr. Dread")).to_contain_text("d8 physical")
    expect(page.locator(".now .die b")).to_have_text(["7", "3", "9", "1"])
    page.get_by_role("link", name="Round 3").click()
    expect(tile(page, "Mr. Dread")).to_contain_text("d12 physical")
    expect(page.locator("figcaption")).to_contain_text(["Steps of harm taken", "PP in hand"])


def test_it_plays_itself_and_stops(sample, html_of, open_page):
    page = open_page(html_of("--fight", "pain"))
    page.clock.install()
    page.click("#play")
    page.clock.run_for(1700)
    expect(page.locator("#slider")).to_have_value("2")
    page.keyboard.press("p")
    page.clock.run_for(5000)
    expect(page.locator("#slider")).to_have_value("2")


def test_a_link_opens_its_roll_with_the_working(sample, html_of, open_page):
    page = open_page(html_of("--fight", "pain"), f"#e{sample.seq('Vera rolls 5+5+4+3')}", **PHONE)
    expect(page.locator(":target")).to_be_in_viewport()
    expect(page.locator(".now[open]")).to_contain_text("Rests on our ruling", use_inner_text=True)
    expect(tile(page, "Vera")).to_contain_text("dazed")


@pytest.mark.parametrize("fight", FIGHTS)
def test_it_fits_a_phone_and_answers_touch(sample, html_of, open_page, fight):
    page = open_page(html_of("--fight", fight), **PHONE)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.keyboard.press("End")
    last = int(page.input_value("#slider"))
    page.get_by_role("button", name="Back").tap()
    for kind, x in (("touchstart", 50), ("touchend", 250)):
        page.dispatch_event("#story", kind, {"changedTouches": [{"identifier": 1, "clientX": x, "clientY": 500}]})
    expect(page.locator("#slider")).to_have_value(str(last - 2))


@pytest.mark.parametrize("fight", FIGHTS)
def test_it_is_readable_with_scripts_off(sample, html_of, open_page, fight):
    page = open_page(html_of("--fight", fight), java_script_enabled=False)
    for text in ("The fight ends", "scripts are off", "How it went"):
        expect(page.get_by_text(text).first).to_be_visible()
    expect(page.locator("#sides .out")).to_be_visible()
    expect(page.locator("#controls")).to_be_hidden()


def test_light_and_dark(sample, html_of, open_page):
    def paper(page):
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light, dark = (open_page(html_of(), color_scheme=scheme) for scheme in ("light", "dark"))
    assert paper(light) != paper(dark)
    light.click("#theme")
    assert paper(light) == paper(dark)


def test_markup_in_names_stays_text(table, html_of, open_page):
    names = [*NAMES, "</script><script>alert(1)</script>", "<!--", "</template><img src=x>", "{{ 7 * 7 }}"]
    table('fight "</title><img>" jags\nadd Ada side="<b>x" dp=9 con=9\nnext')
    for name in names:
        table(f'add "{name}" dp=50 con=9\ndamage "{name}" 1\neffect Ada "{name}"\nsay {name}')
    page = open_page(html_of())
    expect(page.locator("#badge")).to_have_class("yes")
    page.keyboard.press("End")
    assert page.locator("#sides b").all_text_contents() == ["Ada", *names]
    assert (page.locator("img").count(), page.locator("script").count(), page.title()) == (0, 2, "</title><img>")


@pytest.mark.parametrize("system", PLAYERS)
def test_a_wild_fight_checks_out_and_keeps_its_secrets_at_every_step(table, html_of, open_page, system):
    table.log.execute("PRAGMA synchronous = OFF")
    player = PLAYERS[system](table, 5)
    table("\n".join(player.opening("Wild")))
    for _ in range(120):
        player.step()
    html = html_of()
    page = open_page(html)
    expect(page.locator("#badge")).to_have_class("yes")
    tables = page.evaluate("""() => Array.from(document.querySelectorAll(".step"), step => {
        step.dispatchEvent(new Event("click"));
        return document.getElementById("sides").textContent;
    })""")
    assert len(set(tables)) > 2 and SECRET not in html.partition("<script>")[0].partition("<header>")[2].lower()
    assert not re.search(r"\b7[0-9][0-9]\b", " ".join(tables))
