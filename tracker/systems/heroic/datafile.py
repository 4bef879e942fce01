"""Reads datafiles of heroes, mobs and large-scale threats, as wikis and forums write them."""

import re
from collections.abc import Iterator, Sequence

from events.names import name_key
from events.sheet import Ability
from tracker import limits, text
from tracker.language.questions import Asker
from tracker.prose import shown
from tracker.sheet import stat_blocks
from tracker.sheet.stat_blocks import SheetReader, Values
from tracker.systems.heroic import abilities, datafile_columns, dice, sfx
from tracker.systems.heroic.abilities import AFFILIATION, DISTINCTION, LIMIT, SFX, SPECIALTY, new_trait
from tracker.systems.heroic.datafile_lines import (
    DIE,
    SFX_OR_LIMIT,
    STAT,
    affiliation_stretches,
    affiliations_in,
    all_matches,
    is_no_name,
    recognises,
    tidied,
    without_heading,
)

_KEEP_AS_WORDS = "keep it as words"
_DIE_AFTER = re.compile(
    rf"(?i)(?P<name>[^\W\d][^,;|:]{{0,59}}?)[ :=(-]{{1,3}}(?P<dice>{DIE})\b(?: ?(?:/|or) ?[23]d[468])*\)?"
)
_DIE_BEFORE = re.compile(rf"(?i)(?P<dice>{DIE})[ :=-]{{1,3}}(?P<name>[^\W\d](?:(?! {DIE}\b)[^,;|:]){{0,59}})")
# The d8 or d4 (+1 PP) beside a Distinction
_USUAL_DICE = re.compile(r"(?i)[ (:-]{0,4}d[48](?: \(\+1 ?pp\))?(?: ?(?:/|or) ?d[48](?: ?\(?\+1 ?pp\)?)?)+\)?")
# Hothead d8, or Hothead (d8); but not K9-D2
_ENDS_WITH_A_DIE = re.compile(rf"(?i)(?P<name>.+?)[ :(-]{{1,4}}(?<![0-9]-)(?P<dice>{DIE})\)?")
_STARTS_WITH_A_DIE = re.compile(rf"(?i)(?P<dice>{DIE})[ :-]+(?P<name>.+)")
# Between Distinctions
_MARK = re.compile(r"[;|•]| / ")
_COMMA = re.compile(r',(?! [a-z])(?![^",]*"(?:[,.]|$))|(?<=[dD]8) (?=[A-Z])')
_MOST_WORDS_IN_A_TRAIT = 6


class _Datafile:
    """One character, line by line."""

    def __init__(self, name: str, asker: Asker) -> None:
        self.name, self.asker = name, asker
        self.stats: Values = {}
        self.traits: list[Ability] = []
        self.words: list[str] = []
        self.section = ""
        """One of the three standard groups, "prose", or nothing where Power Sets may come."""
        self.power_set = ""
        self.title = ""
        """A line that is a Power Set's name if powers follow it."""
        self.distinctions: list[str] = []

    def take(self, line: str) -> None:
        if not re.search(r"\w", line):
            self.section = "" if self.section == DISTINCTION and self.distinctions else self.section
            return
        label, rest = without_heading(line)
        if self._take_stats(line) or self._take_affiliations(line) or self._take_sfx_or_limit(line):
            return
        if label:
            self._open(label, rest, line)
        elif self.section == DISTINCTION and not self._ends_the_distinctions(line):
            self.distinctions.append(line)
        elif not self._take_traits(line):
            self._take_words(line)

    def _take_stats(self, line: str) -> bool:
        is_all_stats = not re.search(r"\w", STAT.sub("", re.sub(r"(?i)^(?:stress|trauma) ?:", "", line)))
        found = list(STAT.finditer(line)) if is_all_stats or affiliations_in(line) else []
        for points, number, kind, rated, die in (match.groups() for match in found):
            is_trauma = "trauma" in (rated or line[:6]).casefold()
            if kind:
                self.stats[kind.casefold() + "-trauma" * is_trauma] = die.casefold() if die[0] in "dD" else "none"
            else:
                self.stats |= {"counters": f"xp {number}"} if name_key(points) == "xp" else {"pp": number}
        return bool(found) and is_all_stats

    def _take_affiliations(self, line: str) -> bool:
        found = affiliations_in(line)
        for match in found:
            self._add(match["name"].title(), match["dice"], AFFILIATION, line)
        self.section = "" if found else self.section
        return bool(found)

    def _take_sfx_or_limit(self, line: str) -> bool:
        match = SFX_OR_LIMIT.fullmatch(line)
        if not match:
            return False
        self._keep_title()
        does, wording = (SFX if name_key(match["label"]) == "sfx" else LIMIT), match["wording"]
        titles = [match["title"]] if wording else match["title"].split(",")
        for title in map(text.name, titles):
            plays_as = self._plays_as(title, wording) if does == SFX else ()
            self._append(Ability(abilities.KIND, title, self.power_set, tags=plays_as, does=does))
        self.words += [line] if wording else []
        self.section = ""
        return True

    def _plays_as(self, title: str, wording: str) -> tuple[str, ...]:
        stated = re.match(r"\(([^()]{1,60})\)", wording)
        if stated and sfx.SFX.look_up(stated[1]):
            return (stated[1],)
        fitting = [] if sfx.SFX.look_up(title) else sfx.suggested_by(wording)
        if not fitting:
            return ()
        answer = self.asker.offer(
            f"{self.name}'s SFX {title} reads like {fitting[0]}. What does it play as?", *fitting, _KEEP_AS_WORDS
        )
        return () if answer == _KEEP_AS_WORDS else (answer,)

    def _open(self, label: str, rest: str, line: str) -> None:
        if label != "powers":  # That may stand under its Power Set's name.
            self._keep_title()
        self.section = abilities.standard_group(label) or ("" if label.startswith("power") else "prose")
        if self.section == "prose":
            self.words.append(line)
        elif self.section == DISTINCTION and rest:
            self.distinctions.append(rest)
        elif rest and not self._take_traits(rest):
            self._take_words(rest if label.startswith("power") else line)

    def _ends_the_distinctions(self, line: str) -> bool:
        """There are three. With no gap after them, the next line may be a Power Set's name or its powers."""
        has_other_dice = (
            re.search(r"(?i)\b[0-9]?d(?:6|1[02])\b", line)
            or len(re.findall(r"(?i)\bd8\b", _USUAL_DICE.sub("", line))) > 1
        )
        if len(self._distinctions_so_far()) >= 3 or (has_other_dice and self.distinctions):
            if has_other_dice and len(self.distinctions) > 1 and len(self._distinctions_so_far()) <= 3:
                self.title = self.distinctions.pop()
            self.section = ""
        return not self.section

    def _distinctions_so_far(self) -> list[str]:
        """On lines of their own, or with other marks between them, they may hold commas."""
        entries = [_USUAL_DICE.sub("", line) for line in self.distinctions]
        if len(entries) == 1 and (quoted := re.findall('"([^"]+)"', entries[0])) and len(quoted) > 1:
            return quoted
        if len(entries) == 1:
            entries = (_MARK if _MARK.search(entries[0]) else _COMMA).split(entries[0])
        return [entry.strip(' ,"') for entry in entries if re.search(r"\w", entry)]

    def _add_distinctions(self) -> None:
        entries = self._distinctions_so_far()
        if len(entries) == 4 and len(self.distinctions) == 1 and "," in self.distinctions[0]:
            joined = {f"{entries[at]}, {entries[at + 1]}": at for at in range(3)}
            answer = self.asker.ask(
                f"{self.name} has four Distinctions, unless one holds a comma. Which?", *joined, "none"
            )
            if answer in joined:
                entries[joined[answer] : joined[answer] + 2] = [answer]
        for entry in entries:
            rated = _ENDS_WITH_A_DIE.fullmatch(entry) or _STARTS_WITH_A_DIE.fullmatch(entry)
            name = rated["name"] if rated else entry
            if len(name) > limits.NAME:
                self.words.append(f"Distinction: {entry}")
                name = name[: limits.NAME]
            self._add(name, rated["dice"] if rated else "d8", DISTINCTION, entry)

    def _take_traits(self, line: str) -> bool:
        """A line of powers or Specialties, perhaps after its Power Set's name and a colon."""
        titled = re.match(rf"(?i)([^:,]{{1,60}}): (?!{DIE}(?:$|,| ?/))", line)
        title, listed = (titled[1], line[titled.end() :]) if titled else ("", line)
        rank = name_key(title).removesuffix("s") if name_key(title).removesuffix("s") in abilities.RANKS else ""
        entries = [
            each.strip(" .") for each in re.split(r"[,;|•]", re.sub(r"(?i) \((rookie|expert|master)\)", r" \1", listed))
        ]
        parsed = [self._parsed(f"{entry} {rank.title()}" if rank else entry) for entry in entries if entry]
        is_prose = self.section == "prose" or any(len(entry.split()) > 3 * _MOST_WORDS_IN_A_TRAIT for entry in entries)
        unrated = [entry for entry, found in zip(filter(None, entries), parsed, strict=True) if not found]
        if (
            not any(parsed)
            or any(not stat_blocks.name_in(entry) for entry in unrated)
            or (is_prose and (unrated or not self.title))
        ):
            return False
        traits = [trait for found in parsed for trait in found] + [(entry, "") for entry in unrated]
        are_specialties = all(abilities.usual_size(name, "") for name, _ in traits)
        if not are_specialties and (title or self.title):
            self.power_set, self.title, self.section = text.name(title or self.title), self.title if title else "", ""
        self._keep_title()
        self.power_set = self.power_set or ("" if are_specialties or self.section == SPECIALTY else "Powers")
        for name, written in traits:
            self._add(
                name, written, SPECIALTY if are_specialties or self.section == SPECIALTY else self.power_set, line
            )
        return True

    def _parsed(self, entry: str) -> list[tuple[str, str]]:
        """Each name with its dice. Traits may follow each other with no comma."""
        found = [(match["name"].strip(), match["dice"]) for match in all_matches((_DIE_AFTER, _DIE_BEFORE), entry)]
        if not found and (size := abilities.usual_size(entry, "")):
            found = [(entry, f"d{size}")]
        return (
            found
            if all(len(name.split()) <= _MOST_WORDS_IN_A_TRAIT and len(name) <= limits.NAME for name, _ in found)
            else []
        )

    def _take_words(self, line: str) -> None:
        self._keep_title()
        title = stat_blocks.name_in(re.sub(r"(?i) ?\(?power ?set\)?:?$", "", line))
        if title and not re.match(r"(?i)[0-9]+ ?xp", line):
            self.title = title
            self.words += [line] if name_key(title) != name_key(line.rstrip(":")) else []
        else:
            self.words.append(line)

    def _keep_title(self) -> None:
        """No powers have followed it."""
        is_kept = self.words and self.words[-1].startswith(self.title)
        self.words += [self.title] if self.title and not is_kept else []
        self.title = ""

    def _add(self, name: str, written: str, group: str, line: str) -> None:
        count, _, size = written.casefold().replace(" ", "").partition("d")
        if not size or int(size) not in dice.SIZES:
            question = f"{self.name}'s datafile says {shown(line, 50)}. What is the die of {name}?"
            answer = self.asker.ask(question, *map(dice.name, dice.SIZES), _KEEP_AS_WORDS)
            self.words.append(line)
            if answer == _KEEP_AS_WORDS:
                return
            size = answer[1:]
        self._append(new_trait(text.name(name), (int(size),) * int(count or 1), group))

    def _append(self, ability: Ability) -> None:
        twin = next((each for each in self.traits if each.id == ability.id), None)
        if twin is None:
            self.traits.append(ability)
        elif twin.dice and ability.dice and twin != ability:
            options = {abilities.write_one(each): each for each in (twin, ability)}
            answer = self.asker.ask(f"{self.name} has {twin.name} twice. Which counts?", *options)
            self.traits[self.traits.index(twin)] = options[answer]
            self.words.append(f"{ability.group}: {', '.join(options)}")
        elif twin != ability:
            self.words.append(f"{ability.does or ability.group}: {abilities.write_one(ability)}")

    def _mob(self) -> Values:
        """Several dice of one Affiliation are a mob's, or a large-scale threat's, and are lost one at a time."""
        many = {
            abilities.write_one(each): each for each in self.traits if each.group == AFFILIATION and len(each.dice) > 1
        }
        if not many:
            return {"mob": "", "mob-die": ""}
        question = f"Which Affiliation does {self.name} fight with?"
        chosen = many[self.asker.ask(question, *many) if len(many) > 1 else next(iter(many))]
        self.words += [f"{AFFILIATION}: {', '.join(many)}"] if chosen.name != "Team" or len(many) > 1 else []
        self.traits = [each for each in self.traits if each not in many.values()]
        return {"mob": str(len(chosen.dice)), "mob-die": dice.name(chosen.dice[0])}

    def values(self) -> Values:
        self._keep_title()
        self._add_distinctions()
        mob, order = self._mob(), {AFFILIATION: 0, DISTINCTION: 1, SPECIALTY: 3}
        traits = abilities.write(sorted(self.traits, key=lambda each: order.get(each.group, 2)))
        return {"name": self.name, "traits": traits} | mob | self.stats | stat_blocks.as_words(self.words)


def _read(lines: Sequence[str], asker: Asker) -> Iterator[Values]:
    lines = tidied(lines)
    for block in stat_blocks.blocks(lines, affiliation_stretches(lines), is_no_name, asker):
        yield stat_blocks.filled(_Datafile(block.name, asker), block.lines)


READER = SheetReader(recognises, _read, datafile_columns.HEADINGS, datafile_columns.from_columns)
