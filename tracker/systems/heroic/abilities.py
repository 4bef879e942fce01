"""Traits, SFX and Limits: how they are read from text, and written back."""

import re
from collections.abc import Iterable, Iterator

from events.names import name_key
from events.refusal import Refusal
from events.sheet import Ability
from tracker import prose, text
from tracker.language.words import unquote
from tracker.sheet.fields import Abilities
from tracker.systems.heroic import dice, notation

KIND = "trait"
SFX, LIMIT = "SFX", "Limit"
"""What an ability `does` if it is one of these, and so has no dice."""
AFFILIATION, DISTINCTION, SPECIALTY = "Affiliation", "Distinction", "Specialty"
AFFILIATIONS = ("solo", "buddy", "team")
RANKS = {"rookie": 6, "expert": 8, "master": 10, "grandmaster": 12}

_GROUPS = {
    "affiliation": AFFILIATION,
    "affiliations": AFFILIATION,
    "distinction": DISTINCTION,
    "distinctions": DISTINCTION,
    "speciality": SPECIALTY,
    "specialities": SPECIALTY,
}
_MARKERS = {"sfx": SFX, "limit": LIMIT, "limits": LIMIT}
_QUOTED = r'"(?:[^"]|"")*+"'
# The "Fire:" of "Fire: Blast d10", and not the "Solo:" of "Solo: d10"
_HEADING = re.compile(r'(?i)([^:,"]{1,60}):(?! *[0-9]?d[0-9])')
# Blast d10, Blast (2d6), Combat Expert d8 / 2d6
_TRAIT = re.compile(r"(?i)(.{1,130}?)[ :=(-]{1,5}([0-9]?d[0-9]{1,3})(?: ?(?:/|or) ?[23]d[468])*\)?")
# Power Dive (Burst)
_PLAYS_AS = re.compile(r"(.{1,130}?) ?\(([^()]{1,60})\)")


def new_trait(name: str, sizes: tuple[int, ...], group: str) -> Ability:
    """A pool takes one trait of each group for free."""
    return Ability(KIND, name, group, dice=sizes)


def standard_group(group: str) -> str:
    """Which of the three it is, however it is spelt. For a Power Set, nothing."""
    return _GROUPS.get(name_key(group), "")


def usual_size(name: str, group: str) -> int:
    """The die of a trait that is written without one, or 0 if it has to have one."""
    if standard_group(group) == DISTINCTION:
        return 8
    return RANKS.get(name_key(name).rpartition(" ")[2], 0) if " " in name else 0


def _read_trait(entry: str, group: str) -> Ability:
    match = _TRAIT.fullmatch(entry)
    name = text.name(unquote(match[1] if match else entry))
    sizes = notation.pool(match[2]) if match else (usual_size(name, group),)
    if not sizes[0]:
        raise Refusal(f"Traits read like Solo d10, Team d6; Distinction: Hothead. {prose.shown(entry)} has no die.")
    if not group and (name_key(name) in AFFILIATIONS or not match):
        group = AFFILIATION if match else SPECIALTY
    return new_trait(name, sizes, group)


def _read_sfx_or_limit(entry: str, power_set: str, does: str) -> Ability:
    titled = _PLAYS_AS.fullmatch(entry) if does == SFX else None
    name, tags = (titled[1], (text.name(titled[2]),)) if titled else (entry, ())
    return Ability(KIND, text.name(unquote(name)), power_set, tags=tags, does=does)


def by_group(traits: Iterable[Ability]) -> dict[str, list[Ability]]:
    groups: dict[str, list[Ability]] = {}
    for trait in traits:
        groups.setdefault(trait.group, []).append(trait)
    return groups


def _split(written: str, separators: str) -> Iterator[str]:
    """Double quotes hold a name that has one of them."""
    return filter(None, map(str.strip, re.findall(rf"(?:{_QUOTED}|[^{separators}])++", written)))


def _read(written: str) -> list[Ability]:
    """They come out group by group, as they are shown. SFX and Limits belong to the Power Set before them."""
    traits, power_set = [], ""
    for part in _split(written, ";\n"):
        heading = _HEADING.match(part)
        group, entries = (text.name(heading[1]), part[heading.end() :]) if heading else ("", part)
        if does := _MARKERS.get(name_key(group)):
            traits += [_read_sfx_or_limit(entry, power_set, does) for entry in _split(entries, ",")]
        else:
            power_set = "" if standard_group(group) else group
            traits += [_read_trait(entry, group) for entry in _split(entries, ",")]
    in_order = (
        sorted(members, key=lambda each: ("", SFX, LIMIT).index(each.does)) for members in by_group(traits).values()
    )
    return [trait for members in in_order for trait in members]


def write_one(ability: Ability) -> str:
    needs_quotes = re.search('[,;:"]', ability.name) or (ability.does == SFX and ability.name.endswith(")"))
    name = '"' + ability.name.replace('"', '""') + '"' if needs_quotes else ability.name
    return (
        f"{name} {dice.grouped(ability.dice)}" if ability.dice else name + "".join(f" ({tag})" for tag in ability.tags)
    )


def write(traits: Iterable[Ability]) -> str:
    parts = []
    for group, members in by_group(traits).items():
        entries = {
            does: ", ".join(write_one(each) for each in members if each.does == does) for does in ("", SFX, LIMIT)
        }
        if group or entries[""]:
            parts.append(f"{group}: {entries['']}".strip() if group else entries[""])
        elif parts:
            parts.append(f"{AFFILIATION}:")  # So that what follows is in no Power Set.
        parts += [f"{does}: {entries[does]}" for does in (SFX, LIMIT) if entries[does]]
    return "; ".join(parts)


FIELD = Abilities(
    "traits",
    "such as Solo d10; Distinction: Hothead; Fire: Blast d10; SFX: Burst; Limit: Wet; Combat Expert",
    KIND,
    _read,
    write,
)
