"""Traits: how they are read from text, and shown."""

import re
from collections.abc import Iterable

from events.names import name_key
from events.refusal import Refusal
from events.sheet import Ability
from tracker import prose, text
from tracker.sheet.fields import Abilities
from tracker.systems.heroic import dice, notation

KIND = "trait"
AFFILIATION = "Affiliation"
_AFFILIATIONS = ("solo", "buddy", "team")
# The "Fire:" of "Fire: Blast d10", and not the "Solo:" of "Solo: d10"
_HEADING = re.compile(r"(?i)([^:,]{1,60}):(?! *[0-9]?d[0-9])")
# Blast d10, Blast (2d6)
_TRAIT = re.compile(r"(?i)(.{1,60}?)[ :=(-]{1,5}([0-9]?d[0-9]{1,3})\)?")


def new_trait(name: str, sizes: tuple[int, ...], group: str) -> Ability:
    """A pool takes one trait of each group for free."""
    return Ability(KIND, name, group, dice=sizes)


def _read_one(entry: str, group: str) -> Ability:
    match = _TRAIT.fullmatch(entry)
    if not match:
        raise Refusal(f"Traits read like Solo d10, Team d6; Distinction: Hothead d8. {prose.shown(entry)} has no die.")
    name = text.name(match[1])
    if not group and name_key(name) in _AFFILIATIONS:
        group = AFFILIATION
    return new_trait(name, notation.pool(match[2]), group)


def by_group(traits: Iterable[Ability]) -> dict[str, list[Ability]]:
    groups: dict[str, list[Ability]] = {}
    for trait in traits:
        groups.setdefault(trait.group, []).append(trait)
    return groups


def _read(written: str) -> list[Ability]:
    """They come out group by group, as they are shown."""
    traits = []
    for part in re.split(r"[;\n]", written):
        heading = _HEADING.match(part)
        group, entries = (text.name(heading[1]), part[heading.end() :]) if heading else ("", part)
        traits += [_read_one(entry.strip(), group) for entry in entries.split(",") if entry.strip()]
    return [trait for members in by_group(traits).values() for trait in members]


def _write(traits: Iterable[Ability]) -> str:
    parts = []
    for group, members in by_group(traits).items():
        entries = ", ".join(f"{trait.name} {dice.grouped(trait.dice)}" for trait in members)
        parts.append(f"{group}: {entries}" if group else entries)
    return "; ".join(parts)


FIELD = Abilities(
    "traits", "such as Solo d10, Team d6; Distinction: Hothead d8; Speed: Reflexes d8", KIND, _read, _write
)
