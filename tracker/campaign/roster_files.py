"""The roster as CSV and as TOML, in and out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from events.names import name_key
from events.refusal import Refusal
from tracker import files, limits, prose, text
from tracker.fight.state import Character
from tracker.fight.system import load, system_names
from tracker.sheet.edits import as_text
from tracker.sheet.fields import FLAGS, Stat

_DELIMITERS = ",;\t|"
_MOST_COLUMNS = 1000
_NAME_HEADINGS = ("name", "character", "character-name", "hero")
# A spreadsheet would run a cell that starts like a formula. An apostrophe in front keeps it text.
_FORMULA = re.compile(r"'*[=+\-@\t]")
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]+)(?:[.,]0{1,2})?")


def _key(heading: str) -> str:
    return re.sub(r"[\s_]+", "-", name_key(heading))


def csv_rows(content: str, delimiter: str, passed_over: dict[str, None]) -> Iterator[tuple[str, dict[str, str]]]:
    """Any row above the header goes into `passed_over`."""
    header: list[str] = []
    number = 0
    try:
        for number, cells in enumerate(_reader(content, delimiter), 1):
            if _is_header(cells):
                header = [
                    "name" if _key(cell) in _NAME_HEADINGS and "name" not in map(_key, cells) else _key(cell)
                    for cell in cells
                ]
                if twice := [key for key in header if key and header.count(key) > 1]:
                    raise Refusal(f"Row {number}: there are two columns called {prose.shown(twice[0])}. Keep one.")
            elif not header and "".join(cells).strip():
                passed_over[f"row {number} ({prose.shown(' '.join(cells), 30)})"] = None
            elif "".join(cells).strip(" \t:-"):  # A Markdown table has a row of dashes.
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
    keys = set(map(_key, cells[:_MOST_COLUMNS]))
    is_one = not keys.isdisjoint(_NAME_HEADINGS) and ("system" in keys or bool(games_with_headings(keys)))
    limits.within(len(cells) if is_one else 0, _MOST_COLUMNS, "columns")
    return is_one


@cache
def headings_of(system: str) -> dict[str, str]:
    """Each heading that a game knows, with its key."""
    game = load(system)
    return {_key(heading): key for heading, key in game.sheet_reader().headings.items()} | {
        key: key for key in game.fields
    }


def games_with_headings(headings: Iterable[str]) -> list[str]:
    """Those that know the most of these, beyond what all games know."""
    known = [headings_of(system).keys() for system in system_names()]
    telling = set(headings) - set.intersection(*map(set, known))
    scores = [len(telling & each) for each in known]
    return [system for system, score in zip(system_names(), scores, strict=True) if score == max(scores) > 0]


def delimiter_of(content: str) -> str:
    """The one that makes a header of some line near the top, if any does."""
    for line in (line[: 5 * limits.LINE] for line in content.split("\n", 100)[:100]):
        for delimiter in _DELIMITERS:
            if any(map(_is_header, _reader(line, delimiter, strict=False))):
                return delimiter
    return ""


def _cell(key: str, cell: str) -> str:
    cell = cell.strip()
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    whole = _WHOLE_NUMBER.fullmatch(cell)
    return whole[1] if whole and key not in ("name", "side") else cell


def toml_rows(content: str) -> Iterator[tuple[str, dict[str, str]]]:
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
