"""Powers, skills, advantages and gadgets: how they are read from text, and written back."""

import re
from collections.abc import Iterable, Iterator, Sequence

from events.names import name_key
from events.refusal import Refusal
from events.sheet import Ability
from tracker import limits, prose, text
from tracker.sheet.fields import Abilities
from tracker.systems.megs.catalogue import POWERS
from tracker.systems.megs.sheet import MOST_APS, TYPES

GADGET, NUMBER = "gadget", "number"
"""What an ability `does` if it is a gadget, or one of a gadget's own numbers."""
ROLES = ("attack", "armour", "defence", "ov")
"""The tags that say how a power is played, whatever the catalogue says."""

_ATTRIBUTES = [key.upper() for type in TYPES.values() for key in type]
_NUMBERS = {name_key(each): each for each in (*_ATTRIBUTES, "AV", "EV", "Ammo", "R#", "Range")}
_NUMBERS |= {f"/{key.lower()}/": f"/{key}/" for key in _ATTRIBUTES} | {"bod": "BODY", "r": "R#"}

# Martial Artist*: 07 mental defence (only at night)
_RATED = re.compile(
    r"(?P<name>.{0,59}?[^\s:=*\-(])(?:[\s:=*]{1,9}|\s?-\s|(?<=#))(?P<aps>[0-9]{1,9})\*?(?: ?aps?\b)?"
    r"(?P<tags>(?:[\s:]{1,9}[a-z]{1,9}){0,2}) ?(?:\((?P<words>[^()]{0,300})\))?",
    re.IGNORECASE,
)
# Dart Gun [BODY 3, Ammo 6]
_GADGET = re.compile(r"(?P<name>[^\[\]]{1,60}?):? ?\[(?P<inside>[^\[\]]*)\]")
_PIECE = re.compile(r"[(\[]|[)\]]|[,;\n]|[^()\[\],;\n]+")


def split(written: str) -> list[str]:
    """At each comma, semicolon or line break that is in no brackets."""
    entries: list[list[str]] = [[]]
    depth = 0
    for piece in _PIECE.findall(written):
        depth = max(0, depth + (piece in "([") - (piece in ")]"))
        if piece in ",;\n" and not depth:
            entries.append([])
        else:
            entries[-1].append(piece)
    return [entry for pieces in entries if (entry := " ".join("".join(pieces).split()))]


def read_rated(entry: str, kind: str, group: str = "") -> Ability | None:
    """A name with its APs, or one that the catalogue knows to have none."""
    known = POWERS.look_up(entry)
    if known and known.unrated and len(entry) <= limits.NAME and not entry[-1].isdigit():
        return Ability(kind, text.name(entry), group)
    match = _RATED.fullmatch(entry)
    tags = name_key(match["tags"].replace(":", " ")).split() if match else []
    if not match or not all(tag in TYPES or tag in ROLES for tag in tags) or re.search(r"[\[\]]", entry):
        return None
    types, roles = tuple({tag for tag in tags if tag in TYPES}), tuple({tag for tag in tags if tag in ROLES})
    if len(types) > 1 or len(roles) > 1:
        raise Refusal(f"A power has one damage type and one role, but {prose.shown(entry)} has two.")
    name, aps = text.name(match["name"]), text.number(match["aps"], match["name"], 0, MOST_APS)
    if group and is_a_gadgets_number(name):
        name, roles = _NUMBERS[name_key(name)], (NUMBER,)
    return Ability(kind, name, group, aps, tags=types, does="".join(roles), words=match["words"] or "")


def gadget_parts(entry: str) -> tuple[str, list[str]] | None:
    """Its name, and each entry in its brackets."""
    match = _GADGET.fullmatch(entry)
    return (text.name(match["name"]), split(match["inside"])) if match else None


def _read_gadget(name: str, entries: Iterable[str], kind: str) -> list[Ability]:
    """What is no number and no power, such as a limitation, stays as its words."""
    members, words = [], []
    for entry in entries:
        if member := read_rated(entry, kind, name):
            members.append(member)
        elif lacks_its_number(entry):
            raise Refusal(f"{prose.shown(entry)} in {name} needs its number, like this: Ammo 6")
        else:
            words.append(entry)
    return [Ability(kind, name, does=GADGET, words=", ".join(words)), *members]


def is_a_gadgets_number(name: str) -> bool:
    return name_key(name) in _NUMBERS


def lacks_its_number(entry: str) -> bool:
    """It starts as a known power or a gadget's number does."""
    name = re.split(r"[:=*?0-9]", entry, maxsplit=1)[0].strip()
    return bool(POWERS.look_up(name)) or is_a_gadgets_number(name)


def _read_one(entry: str, kind: str) -> list[Ability]:
    if gadget := gadget_parts(entry):
        return _read_gadget(*gadget, kind)
    if ability := read_rated(entry, kind):
        return [ability]
    raise Refusal(
        f"A power reads like Blast 9, Mind Shield 5 mental defence, or Gun [BODY 3, EV 4], not {prose.shown(entry)}."
    )


def write_one(ability: Ability) -> str:
    role = [ability.does] if ability.does in ROLES else []
    aps = [] if ability.rating is None else [str(ability.rating)]
    return " ".join([ability.name, *aps, *ability.tags, *role]) + prose.when(ability.words, f" ({ability.words})")


def with_members(abilities: Sequence[Ability]) -> Iterator[tuple[Ability, list[Ability]]]:
    """Each that is in no gadget, with what it holds if it is one."""
    members: dict[str, list[Ability]] = {}
    for ability in abilities:
        members.setdefault(ability.group, []).append(ability)
    for ability in members.get("", ()):
        yield ability, members.get(ability.name, [])


def _write(abilities: Sequence[Ability]) -> str:
    entries = []
    for ability, members in with_members(abilities):
        if ability.does == GADGET:
            entries.append(f"{ability.name} [{', '.join(filter(None, [*map(write_one, members), ability.words]))}]")
        else:
            entries.append(write_one(ability))
    return ", ".join(entries)


def _field(key: str, kind: str, help: str) -> Abilities:
    def read(written: str) -> list[Ability]:
        return [ability for entry in split(written) for ability in _read_one(entry, kind)]

    return Abilities(key, help, kind, read, _write)


def _read_advantages(written: str) -> list[Ability]:
    return [Ability("advantage", text.name(entry)) for entry in split(written)]


FIELDS = (
    _field("powers", "power", "such as Energy Blast 9, Force Field 4, Zap 5 mental attack"),
    _field("skills", "skill", "such as Martial Artist 7, Weaponry (Firearms) 6"),
    _field("equipment", "equipment", "such as Dart Gun [BODY 3, Projectile Weapons 5, Ammo 6, R#3]"),
    Abilities("advantages", "such as Lightning Reflexes, Iron Nerves", "advantage", _read_advantages, _write),
)
KINDS = tuple(field.kind for field in FIELDS)
