"""Reads a stat block's attacks, such as "Knife 5 PEN", as kept attacks."""

import re
from typing import NamedTuple

from tracker.sheet.stat_blocks import name_in
from tracker.systems.jags.declarations import LONG

HEADING = re.compile(r"(?i)(?:attacks?|weapons?|damage)(?: ?:|$) ?")
# 5 PEN; 4pts IMP; Impact 4
DAMAGE = re.compile(
    r"(?i)(?<![\w/.+])(?<![0-9 ]-)(?P<first>[0-9]{1,6}) ?(?:pts?|points?)? ?(?P<kind>imp(?:act)?|pen(?:etrating)?)\b"
    r"(?: damage)?|\b(?P<kind_first>imp(?:act)?|pen(?:etrating)?):? (?P<last>[0-9]{1,6})(?![\w/-])"
)
_DETAILS = {
    "mod": re.compile(r"(?i)(?<!\w)([-+][0-9]{1,2}) to.hit"),
    "skill": re.compile(r"(?i)(?:to.hit:? |skill:? )([0-9]{1,2})-?(?!\w)|(?<![\w.])([0-9]{1,2})-(?!\w)(?: to.hit)?"),
    "rea": re.compile(r"(?i)\b([0-9]{1,2}) ?rea\b"),
    "ap": re.compile(r"(?i)\b([0-9]{1,4}) ?aps?\b"),
}
_DEFENCE = re.compile(r"(?i)\b(?:block|dodge|parry)\w*:? [0-9]+-?")
_LONG_ACTION = re.compile(r"(?i)\blong action\b")
_RANGED = re.compile(r"(?i)(?<!not )(?<!non-)\b(?:ranged|thrown)\b|\brange(?=:? [0-9])")
_SHOOTS = re.compile(r"(?i)gun\b|pistol|rifle|revolver|bow\b|blaster|laser|beam|smg|[0-9]mm\b|magnum|carbine|sling")
_BETWEEN_ATTACKS = re.compile(r"[,;|/] ?(?=[^,;|/]{0,40}?[^\W\d]{2}[^,;|/]{0,40}?(?<!\w)[0-9])")


class WrittenAttack(NamedTuple):
    name: str
    options: list[str]
    may_be_ranged: bool
    """Its name suggests so, but it does not say."""
    left_over: str
    """Its words that were not used."""


def cut_before_attacks(line: str) -> tuple[str, str]:
    """Where a whole sheet is on one line, its attacks start with the sentence that has the first."""
    damage = DAMAGE.search(line)
    start = line.rfind(". ", 0, damage.start()) + 1 if damage else 0
    return line[:start], line[start:].strip()


def attacks_in(line: str) -> list[str]:
    """A line may list several."""
    listed = HEADING.sub("", line, count=1) if HEADING.match(line) else line
    count = len(DAMAGE.findall(listed))
    if count < 2:
        return [listed] * count
    attacks: list[list[str]] = [[]]
    has_its_damage = False
    for part in _BETWEEN_ATTACKS.split(listed):
        if DAMAGE.search(part):
            attacks += [[]] if has_its_damage else []
            has_its_damage = True
        attacks[-1].append(part)
    return [", ".join(parts) for parts in attacks]


def read(written: str) -> WrittenAttack | None:
    """None unless it has a name and one damage."""
    damages = list(DAMAGE.finditer(written))
    if len(damages) != 1:
        return None
    [damage] = damages
    options = [f"damage={int(damage['first'] or damage['last'])}"]
    if (damage["kind"] or damage["kind_first"]).casefold().startswith("pen"):
        options.append("penetrating")
    # A line break stands where something has been used.
    rest = _LONG_ACTION.sub(f"{LONG} REA", _DEFENCE.sub("unused", written.replace(damage[0], "\n", 1)))
    for key, detail in _DETAILS.items():
        if found := detail.search(rest):
            options.append(f"{key}={int(found[found.lastindex or 0])}")
            rest = rest.replace(found[0], "\n", 1)
    is_ranged = bool(_RANGED.search(rest))
    if is_ranged:
        options.append("ranged")
    before, _, after = rest.partition("\n")
    name = name_in(re.sub('[:;"]', " ", before).strip(" ,-(|"))
    left_over = _RANGED.sub("", after + before.partition("(")[2])
    return WrittenAttack(name, options, not is_ranged and bool(_SHOOTS.search(name)), left_over) if name else None
