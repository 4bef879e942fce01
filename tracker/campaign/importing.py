"""From whatever a GM has, to characters for the roster: stat blocks, a spreadsheet, TOML, or another program's JSON."""

import json
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from events.names import name_key
from events.refusal import Refusal
from tracker import limits, prose, text
from tracker.campaign import roster_files
from tracker.campaign.roster import Enrolment
from tracker.fight.system import load, system_names
from tracker.language.markup import plain_lines
from tracker.language.matching import matching, pick
from tracker.language.questions import Asker
from tracker.sheet import stat_blocks
from tracker.sheet.fields import WORDS, sheet_keys
from tracker.sheet.stat_blocks import Values

_REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments", "description", "player")
"""Columns to pass over."""
_SUMS = ("total", "totals", "sum", "average")
"""Rows to pass over."""
_SLIP = 0.8
"""A heading that is this much like a stat's is refused, since it is probably that stat."""


class Imported(NamedTuple):
    entries: tuple[Enrolment, ...]
    notes: list[str]
    """What was assumed or passed over, for the user to be told."""
    is_a_table: bool
    """Its columns said what each value is, so nothing had to be recognised."""


def system_called(typed: str) -> str:
    if matching(typed, system_names()):
        return pick(typed, {name: name for name in system_names()}, "system")
    titles = {title: name for name in system_names() for title in (name, load(name).title, *load(name).other_names)}
    return pick(typed, titles, "system")


def _games_of_stat_blocks(lines: list[str], system: str) -> list[str]:
    return [name for name in ([system] if system else system_names()) if load(name).sheet_reader().recognises(lines)]


def _is_json(content: str) -> bool:
    return "".join(content[:200].split()).startswith(('{"', '[{"'))


def holds_characters(content: str) -> bool:
    """Whether a paste is for the roster. Only its start is looked at."""
    start = content[: 5 * limits.LINE]
    return _is_json(start) or bool(roster_files.delimiter_of(start) or _games_of_stat_blocks(plain_lines(start), ""))


def read(content: str, asker: Asker, system: str = "", *, is_toml: bool = False) -> Imported:
    """`system` is for characters whose file does not say."""
    passed_over: dict[str, None] = {}
    kept: dict[str, None] = {}
    delimiter = "" if is_toml or _is_json(content) else roster_files.delimiter_of(content)
    if is_toml or delimiter:
        rows = roster_files.toml_rows(content) if is_toml else roster_files.csv_rows(content, delimiter, passed_over)
        characters = _without_sums(rows, passed_over)
        entries = _distinct(_from_row(place, row, system, passed_over, kept) for place, row in characters)
    else:
        entries = _distinct(_from_json(content) if _is_json(content) else _from_stat_blocks(content, system, asker))
    notes = [
        f"{what}: {prose.listed(them)}."
        for what, them in (("Passed over", passed_over), ("Kept as words", kept))
        if them
    ]
    return Imported(entries, notes, is_a_table=bool(is_toml or delimiter))


def _without_sums(rows: Iterable[tuple[str, Values]], passed_over: dict[str, None]) -> Iterator[tuple[str, Values]]:
    """A row that names its game is a character, whatever they are called."""
    for place, row in rows:
        if name_key(row.get("name", "")).rstrip(":") in _SUMS and not row.get("system"):
            passed_over[f"the row {row['name']}"] = None
        else:
            yield place, row


def _distinct(found: Iterable[Enrolment]) -> tuple[Enrolment, ...]:
    entries: dict[tuple[str, str], Enrolment] = {}
    for entry in found:
        first = entries.setdefault((entry.system, name_key(entry.name)), entry)
        if first.values != entry.values:
            raise Refusal(f"{entry.place} name: {entry.name} is in the file twice, with different sheets. Keep one.")
        limits.within(len(entries), limits.CHARACTERS, "characters")
    if not entries:
        raise Refusal("The file holds no characters.")
    return tuple(entries.values())


def _enrolment(system: str, values: Values) -> Enrolment:
    name = text.name(values.pop("name"))
    return Enrolment(name, system, values, place=f"{name}'s")


def _from_stat_blocks(content: str, system: str, asker: Asker) -> Iterator[Enrolment]:
    stat_blocks.refuse_long_lines(content.split("\n"))
    lines = plain_lines(content)
    games = _games_of_stat_blocks(lines, system)
    if not games:
        raise Refusal(
            "The file has no stat block that can be read, and no header row with a `name` column beside `system` or "
            "a game's own stats."
        )
    if len(games) > 1:
        raise Refusal(
            f"It has stat blocks of {prose.listed(load(each).title for each in games)}. Give one game's at a time."
        )
    for values in load(games[0]).sheet_reader().read(lines, asker):
        yield _enrolment(games[0], values)


def _from_json(content: str) -> Iterator[Enrolment]:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"The file is not valid JSON: {prose.brief(str(error), 200)}.") from error
    for number, each in enumerate(document if isinstance(document, list) else [document], 1):
        readings = ((system, load(system).sheet_reader().from_json(each)) for system in system_names())
        system, values = next((pair for pair in readings if pair[1]), ("", None))
        if not values:
            raise Refusal(f"Entry {number} of the JSON is no actor from Foundry's MEGS system.")
        yield _enrolment(system, values)


def _system_of_row(row: Values, given: str) -> str:
    if typed := row.pop("system", "") or given:
        return system_called(typed)
    games = roster_files.games_with_headings(key for key, cell in row.items() if cell)
    if len(games) != 1:
        raise Refusal("Its stats do not show which game it is. Name one, in a `system` column or with --system.")
    return games[0]


def _from_row(place: str, row: Values, given: str, passed_over: dict[str, None], kept: dict[str, None]) -> Enrolment:
    heading = "name"
    try:
        name = text.name(row.pop(heading, ""))
        heading = "system"
        system = _system_of_row(row, given)
        keys = roster_files.headings_of(system) | {key: key for key in sheet_keys(load(system).fields)}
        values: Values = {}
        words = []
        for heading, cell in ((heading, cell) for heading, cell in row.items() if cell):
            if heading in _REMARKS:
                passed_over[f"the column {heading}"] = None
            elif heading not in keys:
                _refuse_a_slip(heading, keys, system)
                kept[f"the column {prose.brief(heading)}"] = None
                words.append(f"{heading.replace('-', ' ').capitalize()}: {' '.join(cell.split())}")
            elif values.setdefault(keys[heading], cell) != cell:
                raise Refusal(f"Another column gives {keys[heading]} too. Keep one.")
        values = load(system).sheet_reader().from_columns(values)
    except Refusal as refusal:
        raise Refusal(f"{place} {prose.brief(heading)}: {refusal}") from refusal
    return Enrolment(
        name, system, values | (stat_blocks.as_words([values.get(WORDS, ""), *words]) if words else {}), place
    )


def _refuse_a_slip(heading: str, keys: dict[str, str], system: str) -> None:
    """Nor is another game's stat just words."""
    close = get_close_matches(heading[:100], keys, 1, _SLIP)
    if close or any(heading in load(other).fields for other in system_names()):
        rename = f" to {keys[close[0]]}" if close else ""
        raise Refusal(f"{load(system).title} has no such stat. Rename it{rename}, or remove it.")
