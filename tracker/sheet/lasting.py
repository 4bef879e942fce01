"""Effects that outlast a fight, such as enslaved.

Each is kept among a sheet's stats, under a mark that no stat has, so that it is carried as wounds and points are.
"""

from collections.abc import Iterable

from events.sheet import Sheet

KEY = "lasting"
_MARK = "!"


def is_lasting(key: str) -> bool:
    return key.startswith(_MARK)


def of(sheet: Sheet) -> list[str]:
    return [key.removeprefix(_MARK) for key, value in sheet.stats.items() if value and is_lasting(key)]


def write(sheet: Sheet) -> str:
    return "; ".join(of(sheet))


def replace_all(sheet: Sheet, effects: Iterable[str]) -> None:
    others = {key: value for key, value in sheet.stats.items() if not is_lasting(key)}
    sheet.stats = others | {_MARK + effect.strip(): 1 for effect in effects if effect.strip()}
