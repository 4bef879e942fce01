"""The manual's commands run, and its generated pages are up to date."""

import re
import shlex
import subprocess
import sys

import pytest

from events import codec
from tests.manual import DOCS, commands_page, subcommands
from tracker.fight.system import load, system_names
from tracker.language.verbs import describe
from tracker.views import reference

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, *languages):
    return re.findall(rf"```({'|'.join(languages)})\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "roundbook")], ids=lambda page: page.name)
def test_a_pages_commands_run_in_order(page, shell):
    said = ""
    for language, block in blocks(page, "roundbook", "sh", "output"):
        if language == "roundbook":
            shell("play", "-", stdin=block)
        elif language == "output":
            assert block in said
        for line in block.splitlines() if language == "sh" else ():
            echo, _, command = line.rpartition(" | ")
            said = shell(*shlex.split(command)[1:], stdin=" ".join(shlex.split(echo)[1:])).out
    assert "whole" in shell("verify").out


@pytest.mark.parametrize("system", system_names())
def test_the_commands_in_a_guides_table_are_understood(system, table):
    page = DOCS / f"{system}.md"
    table(blocks(page, "roundbook")[0][1])
    lines = re.findall(r"`([a-z-]+ [^`]+)`", "\n".join(re.findall(r"(?m)^\|.*", page.read_text("utf-8"))))
    assert len(lines) > 10
    for line in lines:
        assert describe(type(table.read(line))).name == line.split()[0]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_is_up_to_date():
    assert (DOCS / "commands.md").read_text("utf-8") == commands_page(), "run ./roundbook dev docs"


def test_every_verb_subcommand_and_switch_is_documented(shell):
    for verb in (describe(command) for *_, commands in reference.groups() for command in commands):
        assert verb.summary.endswith(".") and verb.command.example.startswith(verb.name)
    for name, _ in subcommands():
        assert f"Example: roundbook {name}" in " ".join(shell(*name.split(), "--help").out.split())
    rules = (DOCS / "rules.md").read_text("utf-8").replace("\\|", "|")
    for house_rule in (house_rule for name in system_names() for house_rule in load(name).house_rules):
        assert f"`{house_rule.key}={'|'.join(house_rule.choices)}`" in rules


@pytest.mark.parametrize("system", system_names())
def test_a_game_can_tell_each_of_its_events(system):
    own = [kind for kind in codec.TYPES.values() if kind.__module__ in ("events.fight", f"events.{system}")]
    assert [kind for kind in own if kind not in load(system).tell] == []


@pytest.mark.parametrize("kind", [[], ["--players"]])
def test_plain_python_checks_an_export(sample, shell, tmp_path, kind):
    sample("commit Echo\nroll Echo word=pelican")
    export = tmp_path / "log.jsonl"
    shell("export", *kind, "-o", export)
    check = [sys.executable, "-I", "-S", "-c", blocks(DOCS / "formats.md", "python")[0][1], export]
    assert subprocess.check_output(check, text=True).strip() == shell("receipt").out.splitlines()[-1]
    export.write_bytes(export.read_bytes().replace(b"pelican", b"penguin"))
    assert "not as it was written" in subprocess.run(check, capture_output=True, text=True).stderr
