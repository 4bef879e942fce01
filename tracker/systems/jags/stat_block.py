"""Reads JAGS stat blocks: the rows of stats, Damage Points, the defences, and a line for each attack."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from events.names import same_name
from tracker import limits
from tracker.language.questions import Asker
from tracker.prose import listed, shown, when
from tracker.sheet import stat_blocks
from tracker.sheet.stat_blocks import SheetReader, Values
from tracker.sheet.stat_lines import Labels, stretches
from tracker.systems.jags import attack_lines, blows
from tracker.systems.jags.attack_lines import DAMAGE, HEADING
from tracker.systems.jags.sheet import STAT_ROWS

_WOUNDS = ("minor", "major", "critical")
_SPELLINGS = {
    "phy": ("physique", "phys"),
    "str": ("strength",),
    "bld": ("build",),
    "con": ("constitution",),
    "ref": ("reflexes",),
    "cor": ("coordination", "coord"),
    "rea": ("reaction", "reaction speed"),
    "agi": ("agility",),
    "int": ("intelligence", "intellect"),
    "res": ("reasoning", "reason"),
    "mem": ("memory",),
    "wil": ("will", "willpower"),
    "dp": ("damage points",),
    "adp": ("ablative damage points", "ablative dp"),
    "init": ("initiative",),
    "skill": ("to hit", "to-hit"),
    "to-be-hit": ("to be hit", "tbh"),
    "armour": ("armor",),
    "penetration": ("penetration defense", "penetration defence", "pen defense", "pen defence"),
    "base-damage": ("base damage",),
    "block": (),
    "dodge": (),
}
_LABELS = Labels(_SPELLINGS | {wound: (f"{wound} wound",) for wound in _WOUNDS})
_STATS = frozenset(chain(*STAT_ROWS))
_ITS_ALONE = _STATS - {"str", "int", "wil", "con"} | {"dp", "adp"}
"""MEGS has the others too, or another game might."""
_PLAYED = {"con", "rea", "agi", "wil"}
_PAIRED = ("to-be-hit", "armour")
_PAIR = "-?[0-9]+(?:/-?[0-9]+)?"
_MOST_ATTACKS = 200
_LEAVE_OUT = "leave it out"

_NUMBER = r"[-+]?[0-9](?:,(?=[0-9]{3}\b)|[0-9])*+"
# 13- is "13 or less"; -1/0; 12 (14); 1O
_STAT = _LABELS.with_a_value(rf"{_NUMBER}(?:(?: ?/ ?| or |[.-])(?:{_NUMBER}))*+\w*+-?(?: ?\({_NUMBER}-?\))?")
_ROW_TITLE = re.compile(r"(?i)\W*(?:(?:stats|statistics|attributes|combat|defen[cs]es?|wounds?)\W*)?")
_IMMUNE = re.compile(r"(?i)immun(?:e|ity|ities)(?: to)?:? ([a-z ,;]+)\.?")


def _stats_in(line: str) -> list[re.Match[str]]:
    """Only a line that starts with one has any: "Iron Will 5" has none."""
    stats = list(_STAT.finditer(line))
    return stats if stats and _ROW_TITLE.fullmatch(line[: stats[0].start()]) else []


def _keys_in(line: str) -> list[str]:
    return [key for key in map(_LABELS.key_of, _stats_in(line)) if key in _STATS or key in ("dp", "adp")]


def _without_columns(line: str) -> str:
    """An attack's row of a table, as in "| Flail | 12- | 11 | IMP |"."""
    joined = " ".join(line.replace("|", " ").split())
    return joined if line.startswith("|") and DAMAGE.search(joined) else line


def _tidied(lines: Sequence[str]) -> list[str]:
    """A name in front of its numbers, as in "Thug: ADP 10 CON 10", gets a line of its own."""
    tidy = []
    for line in _LABELS.beside_their_numbers(stat_blocks.as_plain_lists(each.replace("−", "-") for each in lines)):
        line = _without_columns(line)
        stats = list(_STAT.finditer(line))
        before = line[: stats[0].start()] if len(stats) > 1 and not _stats_in(line) else ""
        name = "" if DAMAGE.search(before) else stat_blocks.name_in(before.rstrip(" :,-(|"))
        is_named = name and _keys_in(line[len(before) :]) and not name.split()[-1].islower()
        tidy += [f"Name: {name}", line[len(before) :]] if is_named else [line]
    return tidy


def _says_anything(words: str) -> bool:
    return bool(re.search(r"\w", words))


class _Sheet:
    """One character, line by line."""

    def __init__(self, name: str, asker: Asker) -> None:
        self.name, self.asker = name, asker
        self.stats: Values = {}
        self.attacks: dict[str, str] = {}
        self.words: list[str] = []

    def take(self, line: str) -> None:
        """A line that says more than is used is kept as words too."""
        stats = _stats_in(line)
        for stat in stats:
            self._take_stat(stat)
        rest = _ROW_TITLE.sub("", _STAT.sub("", line), count=1) if stats else line
        if immune := _IMMUNE.fullmatch(rest):
            self.stats["immune"] = immune[1].replace(" and ", ", ")
            return
        others, listed_attacks = attack_lines.cut_before_attacks(rest) if stats else ("", rest)
        understood = [self._take_attack(each) for each in attack_lines.attacks_in(listed_attacks)]
        is_all_used = all(understood) and not _says_anything(others if understood else rest)
        if not (is_all_used or HEADING.fullmatch(rest)):
            self.words.append(line)

    def _take_stat(self, stat: re.Match[str]) -> None:
        key, value = _LABELS.key_of(stat), re.sub("[ ,+]", "", stat["value"]).removesuffix("-")
        # A sign may make it a modifier, and the dash of "To Be Hit - 1" may be a sign.
        has_an_unclear_sign = " - " in stat[0] if key == "to-be-hit" else stat["value"][0] in "+-"
        is_plain = not has_an_unclear_sign and re.fullmatch(_PAIR if key in _PAIRED else "[0-9]+", value)
        if is_plain and self.stats.setdefault(key, value) == value:
            return
        earlier = [self.stats.pop(key)] if key in self.stats else []
        question = f"{self.name}'s sheet says {shown(stat[0])}{when(earlier, ' as well')}. What is {key.upper()}?"
        readings = [value] if is_plain else re.findall("[0-9]+", value)
        if key == "to-be-hit" and has_an_unclear_sign:
            readings = [f"-{value}", value]
        chosen = self.asker.ask(question, *earlier, *readings, _LEAVE_OUT)
        if chosen != _LEAVE_OUT:
            self.stats[key] = chosen
        self.words.append(stat[0])

    def _take_attack(self, written: str) -> bool:
        """Says whether all of it was used."""
        attack = attack_lines.read(written)
        if not attack:
            question = f"{self.name}'s {shown(written)} is no attack with a name and one damage."
            self.asker.ask(question, "keep it as words")
            return False
        limits.within(len(self.attacks) + 1, _MOST_ATTACKS, "attacks on a sheet")
        is_ranged = attack.may_be_ranged and self._is_ranged(attack.name)
        name = f"{attack.name} {len(self.attacks) + 1}" if same_name(attack.name, self.attacks) else attack.name
        self.attacks[name] = " ".join(attack.options) + when(is_ranged, " ranged")
        return not _says_anything(attack.left_over)

    def _is_ranged(self, name: str) -> bool:
        return self.asker.ask(f"Is {self.name}'s {name} a ranged attack?", "yes", "no") == "yes"

    def _check_wound_sizes(self) -> None:
        """They follow from DP, so one that differs may show a slip in DP."""
        stated = {wound: self.stats.pop(wound) for wound in _WOUNDS if wound in self.stats}
        sizes = blows.wound_sizes(int(self.stats["dp"]), 0) if self.stats.get("dp", "").isdecimal() else {}
        for wound, size in stated.items():
            ours = sizes.get(wound.title())
            if ours is None or abs(int(size) - ours) > (wound == "minor"):  # A book may round its third either way.
                said = f"{wound.title()} {size}"
                gives = f"DP {self.stats.get('dp')} gives {ours}" if ours else "it has no DP"
                self.asker.ask(f"{self.name}'s sheet says {said}, but {gives}. Wound sizes follow from DP.", "go by DP")
                self.words.append(said)

    def _fill_in_secondary_stats(self) -> None:
        missing = {key: first for first, *others in STAT_ROWS for key in others if key in _PLAYED - self.stats.keys()}
        missing = {key: first for key, first in missing.items() if first in self.stats}
        pairs = listed(f"{key.upper()} as {first.upper()}" for key, first in missing.items())
        if missing and self.asker.ask(f"{self.name}'s sheet lacks some stats. Take {pairs}?", "yes", "no") == "yes":
            self.stats |= {key: self.stats[first] for key, first in missing.items()}

    def values(self) -> Values:
        """A stat block is the whole sheet, so what it lacks is cleared."""
        self._check_wound_sizes()
        self._fill_in_secondary_stats()
        blank = dict.fromkeys((*_SPELLINGS, "to-be-hit-ranged"), "")
        attacks = "; ".join(f"{name}: {options}" for name, options in self.attacks.items())
        lacking = {key: "" for key in blank if key not in self.stats}
        return {"name": self.name} | lacking | self.stats | {"attacks": attacks} | stat_blocks.as_words(self.words)


def _is_no_name(line: str) -> bool:
    return bool(_stats_in(line) or DAMAGE.search(line) or HEADING.match(line) or _IMMUNE.fullmatch(line))


def _read(lines: Sequence[str], asker: Asker) -> Iterator[Values]:
    tidy = _tidied(lines)
    for block in stat_blocks.blocks(tidy, stretches(tidy, _keys_in), _is_no_name, asker):
        yield stat_blocks.filled(_Sheet(block.name, asker), filter(None, block.lines))


def _recognises(lines: Sequence[str]) -> bool:
    keys = {_LABELS.key_of(stat) for line in _tidied(lines) for stat in _stats_in(line)}
    return len(keys) >= 3 and not keys.isdisjoint(_ITS_ALONE)


READER = SheetReader(_recognises, _read, {label: key for label, key in _LABELS.keys.items() if key not in _WOUNDS})
