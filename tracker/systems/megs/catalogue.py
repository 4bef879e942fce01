"""How each power is played: the built-in catalogue, and what a GM has added to it."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files as package_files
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from events.fight import Setting
from events.megs import IMPACT, Attribute, Does, Grip, Reach
from events.names import name_key
from events.refusal import Refusal
from tracker import files, prose, text
from tracker.fight.state import Fight

SECTION = "power"
"""Of a fight's settings."""


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab"):
    """One power or skill. The manual's page on powers says what each key means."""

    also: tuple[str, ...] = ()
    type: Literal["physical", "mental", "mystical"] = "physical"
    note: Annotated[str, Meta(max_length=300)] = ""
    basis: Literal["source", "recalled", "unsure"] = "source"
    unrated: bool = False

    # As an attack.
    does: Literal["", Does] = ""
    av: Literal["power", "stated", Attribute] = "power"
    ev: Literal["power", "stated", Attribute] = "power"
    ov: Literal["", "stated", Attribute] = ""
    rv: Literal["", "stated", "weight", Attribute] = ""
    kinds: tuple[str, ...] = (IMPACT,)
    reach: Reach = "ranged"
    area: bool = False
    killing: bool = False
    repeats: str = ""
    hold: Grip | None = None

    # In defence.
    adds: tuple[Literal["ov", "rv"], ...] = ()
    against: tuple[str, ...] = ()
    weak_to: tuple[str, ...] = ()
    shields: bool = False
    absorbs: tuple[Reach, ...] = ()

    # In place of something else.
    replaces: tuple[Literal["av", "ev", "ov", "rv", "dex"], ...] = ()
    capped: bool = False
    only: Literal["", "melee", "aimed", "dodging"] = ""
    serves: Literal["", "weapons", "interaction", "dodging"] = ""
    moves: bool = False
    initiative: Annotated[int, Meta(ge=0, le=1000)] | Literal["power"] = 0


UNKNOWN = Entry(basis="unsure")


class _File(Struct, forbid_unknown_fields=True):
    powers: dict[str, Entry]


def _key(name: str) -> str:
    return name_key(name).replace("-", "").replace(" ", "")


def _by_every_name(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    return {_key(spelling): entry for name, entry in entries.items() for spelling in (name, *entry.also)}


@cache
def built_in() -> dict[str, Entry]:
    return files.toml_as(
        _File, package_files(__package__).joinpath("powers.toml").read_text("utf-8"), "The powers"
    ).powers


@lru_cache(16)
def _catalogue(gms_own: tuple[tuple[str, str], ...]) -> dict[str, Entry]:
    """A GM's entry takes the place of a built-in one under all of its spellings."""
    known = _by_every_name(built_in())
    own = _by_every_name({name: msgspec.json.decode(stored, type=Entry) for name, stored in gms_own})
    replaced = {id(known[key]): entry for key, entry in own.items() if key in known}
    return {key: replaced.get(id(entry), entry) for key, entry in known.items()} | own


def look_up(name: str, fight: Fight | None = None) -> Entry | None:
    """By its whole name, or else without what it has in brackets, as in Weaponry (Firearms)."""
    catalogue = _catalogue(tuple(fight.settings.get(SECTION, {}).items()) if fight else ())
    return catalogue.get(_key(name)) or catalogue.get(_key(name.partition("(")[0]))


def read_file(content: str) -> list[Setting]:
    entries = files.toml_as(_File, content, "The powers").powers
    if not entries:
        raise Refusal("The file holds no [powers.NAME].")
    for name, entry in entries.items():
        _check(name, entry)
    return [Setting(SECTION, text.name(name), msgspec.json.encode(entry).decode()) for name, entry in entries.items()]


def _check(name: str, entry: Entry) -> None:
    text.clean(entry.note)
    for word in filter(None, (*entry.also, *entry.kinds, entry.repeats, entry.hold.state if entry.hold else "")):
        text.name(word)
    attack_keys = (entry.area, entry.killing, entry.repeats, entry.ov, entry.rv, entry.kinds != (IMPACT,))
    for is_wrong, why in (
        ((entry.does == "hold") != bool(entry.hold), 'does = "hold" and a `hold` table go together'),
        (not entry.does and (any(attack_keys) or (entry.av, entry.ev) != ("power", "power")), "an attack needs `does`"),
        (entry.against and not entry.adds, "`against` needs `adds`"),
    ):
        if is_wrong:
            raise Refusal(f"The power {prose.shown(name)} cannot be played: {why}.")
