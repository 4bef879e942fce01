"""A MEGS sheet as the books print it: three rows of three attributes, and the powers below."""

from collections.abc import Iterator, Sequence

from events.megs import IMPACT
from events.sheet import Ability, Sheet
from tracker.fight.display import Panel, SheetLayout
from tracker.fight.state import Fight
from tracker.prose import listed, when
from tracker.systems.megs import abilities
from tracker.systems.megs.catalogue import Entry
from tracker.systems.megs.powers import Power, entry_of
from tracker.systems.megs.sheet import TRACKS, TYPES, current, damage

UNKNOWN = "unknown"
_SHOWN = (
    *(key for type in TYPES.values() for key in type),
    *(f"{track}-damage" for track in TRACKS),
    "init",
    "hp",
    *(field.key for field in abilities.FIELDS),
)


def _cell(sheet: Sheet, key: str) -> tuple[str, str]:
    if key not in sheet.stats:
        return key.upper(), f"-{damage(sheet, key) or ''}"
    return key.upper(), f"{current(sheet, key)}/{sheet.stats[key]}" if damage(sheet, key) else str(sheet.stats[key])


def _as_an_attack(entry: Entry) -> str:
    does = (
        entry.hold.state
        if entry.hold
        else {"damage": "attack", "effect": "check, no damage"}.get(entry.does, entry.does)
    )
    kinds = [kind for kind in entry.kinds if kind != IMPACT]
    how = (when(entry.av == "dex", "by DEX"), when(entry.area, "area"), when(entry.repeats, "repeats"))
    return ", ".join(filter(None, (does, *kinds, *how))) if does else ""


def plays_as(power: Power) -> str:
    """In a few words, so that a GM can see at once that it will be played as they expect."""
    entry = power.entry
    roles = (
        _as_an_attack(entry),
        when(
            entry.adds,
            f"adds to {listed(map(str.upper, entry.adds))}{when(entry.against, f' v {listed(entry.against)}')}",
        ),
        when(entry.shields and not entry.adds, "Team Defense"),
        when(entry.absorbs, "absorbs"),
        when(entry.replaces, f"as {'/'.join(entry.replaces).upper()}"),
        when(entry.serves, f"for {entry.serves}"),
        when(entry.initiative, "initiative"),
        when(entry.moves and not entry.replaces, "movement"),
    )
    said = "; ".join(filter(None, roles))
    if not said:
        return UNKNOWN if power.is_unknown else when(power.ability.rating is not None, "for the GM")
    return when(entry.type != "physical", f"{entry.type} ") + said


def _row(ability: Ability, fight: Fight, indent: str = "") -> tuple[str, str, str]:
    role = plays_as(Power(ability.name, ability, entry_of(ability, fight)))
    aps = "" if ability.rating is None else str(ability.rating)
    return indent + ability.name, aps, "; ".join(filter(None, (role, ability.words)))


def _rows(listed_abilities: Sequence[Ability], fight: Fight) -> Iterator[tuple[str, str, str]]:
    for ability, members in abilities.with_members(listed_abilities):
        numbers = [abilities.write_one(each) for each in members if each.does == abilities.NUMBER]
        name, aps, about = _row(ability, fight)
        yield name, aps, ", ".join(filter(None, (*numbers, about)))
        yield from (_row(each, fight, " ") for each in members if each.does != abilities.NUMBER)


def of(sheet: Sheet, fight: Fight) -> SheetLayout:
    grid = [[text for key in type for text in _cell(sheet, key)] for type in TYPES.values()]
    grid.append([*_cell(sheet, "init"), *_cell(sheet, "hp"), "", ""])
    panels = [Panel("", grid)]
    for field in abilities.FIELDS:
        rows = list(_rows(sheet.abilities_of(field.kind), fight))
        unknown = [(at, 2) for at, (_, _, role) in enumerate(rows) if role.startswith(UNKNOWN)]
        panels.append(Panel(field.key.title(), rows, marks=unknown, tight=True))
    return SheetLayout(panels, _SHOWN)
