"""Reads the lists of a stat block, which are looser than a typed `powers=`: wrapped, run together and annotated."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from events.names import name_key
from events.sheet import Ability
from tracker import limits
from tracker.language.questions import Asker
from tracker.prose import shown
from tracker.sheet.stat_blocks import Values
from tracker.systems.megs import abilities
from tracker.systems.megs.catalogue import POWERS

LEAVE_OUT = "leave it out, and keep the words"

# The gap in "Flight: 7 Force Field: 4", "Gun [EV 4]. Suit [BODY 7]" and "Flight 7 and Claws 4"
_BETWEEN = re.compile(
    r"(?<=[0-9*\])])(?:\.| and| [|/&])? (?=[A-Z][^:,\[\]]{1,40}?(?:\*?: ?[0-9]| [0-9]+\*?(?:$|[ .])| ?\[))"
)
_SKILLS_LEGEND = re.compile(r"(?i)\*? ?(?:= ?)?linked\b")
_COST = re.compile(r"(?i)\[([0-9]+ ?(?:hps?|pts|points))\]")
# Flight (7), Claws-6, Force Field/4
_ONE_NUMBER = re.compile(r"(?i)(?P<name>[^0-9:()]{1,60}?) ?[(/-](?P<aps>[0-9]{1,4})(?: aps?)?\)?")
# Knife (BODY 6, EV 3); Vest: BODY 6, Skin Armor 2
_GADGET_IN_ROUND_BRACKETS = re.compile(r"(?i)\((/?(?:body|bod|ev|av)/?:? ?[0-9]+,[^()\[\]]*)\)")
_GADGET_AFTER_A_COLON = re.compile(r"(?i)^([^:,\[\]]{1,60}): (/?(?:body|bod|ev|av)/?:? ?[0-9][^\[\]]*?)\.?$")
# The EV of "EV 03 (05 w/STR)"
_WITH_STRENGTH = re.compile(r"(?i)([0-9]+) (?:w/ ?|with )STR")


def numbers_in(written: str) -> list[str]:
    return list(dict.fromkeys(str(int(number)) for number in re.findall(r"[0-9]{1,9}", written)))


def is_a_rated_power(entry: str) -> bool:
    ability = abilities.read_rated(entry, "")
    return bool(ability and ability.rating is not None and POWERS.look_up(ability.name))


def _unwrapped(lines: Sequence[str]) -> str:
    """A line break ends an entry, unless it falls inside a power's name, inside brackets, or before the APs."""
    parts: list[str] = []
    for before, line in zip(["", *lines], lines, strict=False):
        end, start = re.split("[,;]", before)[-1].strip(), re.split("[,;:0-9]", line)[0].strip()
        is_one_name = end and start and POWERS.look_up(f"{end} {start}") and "(" not in end
        goes_on = is_one_name or line[0] in "0123456789[(" or before.count("(") > before.count(")")
        parts += [" " if goes_on else ", ", line]
    return "".join(parts[1:])


def entries_of(written: str) -> Iterator[str]:
    for entry in abilities.split(written):
        start = 0
        for gap in _BETWEEN.finditer(entry):
            piece = entry[start : gap.start()]
            is_whole = piece.count("[") == piece.count("]") and piece.count("(") == piece.count(")")
            is_a_number = abilities.is_a_gadgets_number(piece.rstrip("0123456789 "))
            if is_whole and (piece.endswith("]") or ":" in piece or is_a_rated_power(piece) or is_a_number):
                yield piece
                start = gap.end()
        yield entry[start:].rstrip(".").removeprefix("and ")


class _Lists:
    def __init__(self, owner: str, asker: Asker) -> None:
        self.owner, self.asker = owner, asker
        self.left_over: list[str] = []

    def settled(self, entry: str, gadget: str = "") -> Ability | None:
        """With one number. None if it is just words."""
        if (unusual := _ONE_NUMBER.fullmatch(entry)) and POWERS.look_up(unusual["name"]):
            entry = f"{unusual['name']} {unusual['aps']}"
        ability = abilities.read_rated(entry, "", gadget)
        wielded = _WITH_STRENGTH.search(ability.words) if ability and ability.name == "EV" else None
        if ability and wielded:
            return replace(ability, rating=int(wielded[1]))
        if (
            ability
            and not re.fullmatch(r"[\s0-9/-]+(?:w/.*|with .*)?", ability.words)
            and not _ends_in_a_number(ability)
        ):
            return ability
        name = re.split(r"[:=*?0-9]", entry, maxsplit=1)[0].strip(" -")
        name = name.partition("(")[0].strip() if name.count("(") > name.count(")") else name
        if (
            not (name and (abilities.lacks_its_number(entry) or re.search(r": ?[0-9?]", entry)))
            or len(name) > limits.NAME
        ):
            return None
        chosen = self.asker.ask(
            f"{self.owner}'s sheet says {shown(entry)}. What are its APs?", *numbers_in(entry), LEAVE_OUT
        )
        if chosen == LEAVE_OUT:
            return None
        self.left_over.append(f"As written: {entry}")
        return abilities.read_rated(f"{name} {chosen}", "", gadget)

    def gadget(self, name: str, inside: Sequence[str]) -> str:
        members: dict[str, str] = {}
        for entry in (each for written in inside for each in entries_of(written)):
            ability = self.settled(entry, name)
            if ability and name_key(ability.name) not in members:
                members[name_key(ability.name)] = abilities.write_one(ability)
            elif ability or abilities.lacks_its_number(entry) or abilities.read_rated(entry, "", name):
                self.left_over.append(f"{name}: {entry}")
            else:
                members[entry] = entry
        return f"{name} [{', '.join(members.values())}]"

    def read(self, key: str, lines: Sequence[str]) -> str:
        found: dict[str, str] = {}
        if key == "equipment":
            lines = [
                _GADGET_IN_ROUND_BRACKETS.sub(r"[\1]", _GADGET_AFTER_A_COLON.sub(r"\1 [\2]", each)) for each in lines
            ]
        for entry in filter(None, entries_of(_COST.sub(r"(\1)", _unwrapped(lines)))):
            name, written = self._one(key, entry)
            if not written:
                self.left_over.append(f"{key.title()}: {entry}")
            elif found.setdefault(name_key(name), written) != written:
                twins = found[name_key(name)], written
                found[name_key(name)] = self.asker.ask(f"{self.owner} has {name} twice. Which counts?", *twins)
                self.left_over += [f"{key.title()}: {each}" for each in twins if each != found[name_key(name)]]
        return ", ".join(found.values())

    def _one(self, key: str, entry: str) -> tuple[str, str]:
        """Its name, and how the sheet's field writes it."""
        if _SKILLS_LEGEND.fullmatch(entry) or name_key(entry) in ("none", "n/a", "-"):
            return "", ""
        if key == "advantages":
            return entry, entry if len(entry) <= limits.NAME and entry.count("(") == entry.count(")") else ""
        if gadget := abilities.gadget_parts(entry):
            return gadget[0], self.gadget(*gadget)
        ability = self.settled(_SKILLS_LEGEND.sub("", entry, count=1).strip() if entry.startswith("*") else entry)
        return (ability.name, abilities.write_one(ability)) if ability else ("", "")


def _ends_in_a_number(ability: Ability) -> bool:
    """As "Flight 7 9" does, once its last number has been taken for the APs."""
    return bool(re.search(r"[\s:][0-9]+\W*(?:or|to)?$", ability.name)) and abilities.lacks_its_number(ability.name)


def read(lists: Mapping[str, Sequence[str]], owner: str, asker: Asker) -> tuple[Values, list[str]]:
    """The sheet's fields, and what has to stay as words."""
    reading = _Lists(owner, asker)
    return {key: reading.read(key, lines) for key, lines in lists.items()}, reading.left_over
