"""The roster as CSV and as TOML, in and out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from events.names import name_key
from events.refusal import Refusal
from tracker import files, limits, prose, text
from tracker.campaign.roster import Enrolment
from tracker.fight.state import Character
from tracker.fight.system import load, system_names
from tracker.language.matching import choose
from tracker.prose import when
from tracker.sheet.edits import as_text
from tracker.sheet.fields import FLAGS, Stat, sheet_keys

_REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments", "description", "player")
"""Columns to pass over. Any other unknown one is refused, since it may be a stat under another name."""
_DELIMITERS = ",;\t|"
# A spreadsheet would run a cell that starts like a formula. An apostrophe in front keeps it text.
_FORMULA = re.compile(r"'*[=+\-@\t]")
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]+)(?:[.,]0{1,2})?")


class RosterFile(NamedTuple):
    entries: tuple[Enrolment, ...]
    notes: list[str]
    """What was assumed or passed over, for the user to be told."""


def read(path: Path, encoding: str = "") -> RosterFile:
    content = files.read_file(path, encoding=encoding)
    entries: dict[tuple[str, str], Enrolment] = {}
    passed_over: dict[str, None] = {}
    is_toml = path.suffix.lower() == ".toml"
    for place, row in _toml_rows(content.text) if is_toml else _csv_rows(content.text, passed_over):
        filled = {key: value for key, value in row.items() if value}
        passed_over |= {f"the column {key}": None for key in filled if key in _REMARKS}
        entry = _entry(place, {key: value for key, value in filled.items() if key not in _REMARKS})
        first = entries.setdefault((entry.system, name_key(entry.name)), entry)
        if first.values != entry.values:
            raise Refusal(f"{place} name: {entry.name} is in the file twice, with different sheets. Keep one.")
        limits.within(len(entries), limits.CHARACTERS, "characters")
    if not entries:
        raise Refusal("The file holds no characters.")
    notes = [f"Passed over: {prose.listed(passed_over)}."] if passed_over else []
    return RosterFile(tuple(entries.values()), [*content.notes(), *notes])


def _entry(place: str, row: dict[str, str]) -> Enrolment:
    key = "name"
    try:
        name = text.name(row.pop(key, ""))
        key = "system"
        system = choose(row.pop(key, ""), system_names(), "system")
        known = sheet_keys(load(system).fields)
        if unknown := [each for each in row if each not in known]:
            key, close = unknown[0], get_close_matches(unknown[0][:100], known, 1)
            others = when(unknown[1:], f" Nor has it {prose.listed(map(prose.shown, unknown[1:]), 'or', 4)}.")
            raise Refusal(
                f"{load(system).title} has no such stat.{others} Rename "
                f"it{f' to {close[0]}' if close else ''}, or remove it."
            )
    except Refusal as refusal:
        raise Refusal(f"{place} {prose.brief(key)}: {refusal}") from refusal
    return Enrolment(name, system, row, place)


def _key(heading: str) -> str:
    return re.sub(r"[\s_]+", "-", name_key(heading))


def _csv_rows(content: str, passed_over: dict[str, None]) -> Iterator[tuple[str, dict[str, str]]]:
    """Any row above the header goes into `passed_over`."""
    header: list[str] = []
    number = 0
    try:
        for number, cells in enumerate(_reader(content, _delimiter(content)), 1):
            if _is_header(cells):
                header = [_key(cell) for cell in cells]
                if twice := [key for key in header if key and header.count(key) > 1]:
                    raise Refusal(f"Row {number}: there are two columns called {prose.shown(twice[0])}. Keep one.")
            elif not header and "".join(cells).strip():
                passed_over[f"row {number} ({prose.shown(' '.join(cells), 30)})"] = None
            elif "".join(cells).strip():
                if any(cell.strip() and not "".join(header[at : at + 1]) for at, cell in enumerate(cells)):
                    raise Refusal(f"Row {number} has a cell under no heading. Name its column, or quote the cell.")
                yield (
                    f"Row {number}, column",
                    {key: _cell(key, cell) for key, cell in zip(header, cells, strict=False)},
                )
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} cannot be read: {error}.") from error


def _reader(content: str, delimiter: str, *, strict: bool = True) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(content), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _is_header(cells: list[str]) -> bool:
    limits.within(len(cells), 1000, "columns")
    return {"name", "system"} <= set(map(_key, cells))


def _delimiter(content: str) -> str:
    """The one that makes a header of some line near the top."""
    for line in content.split("\n", 100)[:100]:
        for delimiter in _DELIMITERS:
            if any(map(_is_header, _reader(line, delimiter, strict=False))):
                return delimiter
    raise Refusal("The file has no header row with the columns `name` and `system`.")


def _cell(key: str, cell: str) -> str:
    cell = cell.strip()
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    whole = _WHOLE_NUMBER.fullmatch(cell)
    return whole[1] if whole and key not in ("name", "side") else cell


def _toml_rows(content: str) -> Iterator[tuple[str, dict[str, str]]]:
    tables = files.toml(content)
    text.refuse_repeats(tables, "kinds of table")
    document = {_key(key): value for key, value in tables.items()}
    characters = document.pop("character", None)
    if document or not isinstance(characters, list) or not all(isinstance(each, dict) for each in characters):
        raise Refusal("A roster holds [[character]] tables and nothing else, each with a name and a system.")
    for number, character in enumerate(characters, 1):
        place = f"Character {number}, key"
        text.refuse_repeats(map(_key, character), f"keys in character {number}")
        row = {_key(key): _toml_value(value, f"{place} {prose.shown(key)}") for key, value in character.items()}
        yield place, row


def _toml_value(value: object, place: str) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    if not isinstance(value, str | int):
        raise Refusal(f"{place}: write text, a whole number, true or false, or a list of texts.")
    return str(value).strip()


def rows(roster: Iterable[Character]) -> list[dict[str, str]]:
    return [{"name": each.name, "system": each.system} | as_text(each, load(each.system).fields) for each in roster]


def as_csv(roster: Iterable[Character]) -> str:
    table, file = rows(roster), io.StringIO()
    writer = csv.DictWriter(file, list(dict.fromkeys(["name", "system", *(key for row in table for key in row)])))
    writer.writeheader()
    for row in table:
        writer.writerow({key: f"'{cell}" if _FORMULA.match(cell) else cell for key, cell in row.items()})
    return file.getvalue()


def typed(row: Mapping[str, str]) -> dict[str, str | int | bool]:
    """A row with its numbers and flags as such."""
    fields = load(row["system"]).fields
    numbers = {key for key, field in fields.items() if isinstance(field, Stat) and not field.words}
    return {key: cell == "yes" if key in FLAGS else int(cell) if key in numbers else cell for key, cell in row.items()}


def as_toml(roster: Iterable[Character]) -> str:
    import tomli_w

    return "\n".join(f"[[character]]\n{tomli_w.dumps(typed(row))}" for row in rows(roster))
