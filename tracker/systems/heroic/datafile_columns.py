"""Reads a spreadsheet that has a column for each part of a datafile."""

from events.sheet import Ability
from tracker.sheet.stat_blocks import Values
from tracker.systems.heroic import abilities
from tracker.systems.heroic.abilities import AFFILIATIONS, DISTINCTION, LIMIT, SFX, SPECIALTY
from tracker.systems.heroic.sheet import STRESSES

_COLUMNS = {"distinctions": DISTINCTION, "powers": "Powers", "sfx": SFX, "limits": LIMIT, "specialities": SPECIALTY}
HEADINGS = {key: key for key in (*AFFILIATIONS, *_COLUMNS, "xp", "affiliations")} | {
    "plot points": "pp",
    "distinction": "distinctions",
    "specialty": "specialities",
    "power sets": "powers",
    "limit": "limits",
    **{f"{kind} stress": kind for kind in STRESSES},
}


def from_columns(values: Values) -> Values:
    """A cell may give a die as its size, or 0 for none."""
    own = {
        key: f"d{cell}" if key in (*AFFILIATIONS, *STRESSES) and cell.isdigit() else cell
        for key, cell in values.items()
    }
    own |= {key: "none" for key in STRESSES if own.get(key) in ("d0", "-")}
    parts = [f"{key.title()} {own.pop(key)}" for key in AFFILIATIONS if key in own] + [own.pop("affiliations", "")]
    for key, group in _COLUMNS.items():
        cell = own.pop(key, "")
        if group == DISTINCTION and ";" in cell:
            cell = ", ".join(abilities.write_one(Ability("", each.strip())) for each in cell.split(";"))
        parts.append(cell and (cell if key == "powers" and ":" in cell else f"{group}: {cell.replace(';', ',')}"))
    if traits := "; ".join(filter(None, [*parts, own.pop("traits", "")])):
        own["traits"] = traits
    if xp := own.pop("xp", ""):
        own["counters"] = ", ".join(filter(None, [own.get("counters"), f"xp {xp}"]))
    return own
