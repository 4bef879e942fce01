"""Fights with their right results, the sources' worked examples among them.

A case is a script in which `#? PATH = JSON` states a value of the state, and `#! COMMAND` must be refused.
"""

import json
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "cases").rglob("*.txt"))


def look_up(table, path):
    path = path.removeprefix("combatants/")
    owed = [each for each in table["pending"] if each["required"]]
    first, _, name = path.partition("/")
    if first == "needs":
        return [each["needs"] for each in owed if each["who"] == name]
    if first == "ratings":
        who, _, ability = name.partition("/")
        return [each["rating"] for each in table[who]["abilities"] if each["name"] == ability]
    if first == "posts" and name.endswith("/pool"):
        return sorted(table[path], key=lambda die: int(die[1:]))
    if first == "posts" and name.endswith("/hits"):
        post = table[path.removesuffix("/hits")]
        return sorted(map("{} {}".format, post["targets"], post["effects"]))
    if first == "owed":
        return sorted(f"{each['kind']} {each['who']}" for each in owed)
    return sorted(table["combatants" if path == "names" else path]) if path in ("names", "turn") else table[path]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(table, case):
    for number, line in enumerate(case.read_text("utf-8").splitlines(), 1):
        if line.startswith("#?"):
            path, _, expected = line[3:].partition(" = ")
            assert look_up(table, path) == json.loads(expected), f"line {number}"
        elif line.startswith("#!"):
            table.refuses(line[3:])
        else:
            table(line)
