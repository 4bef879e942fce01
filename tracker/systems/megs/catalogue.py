"""How each power is played: the built-in catalogue, and what a GM has added to it."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from events.megs import IMPACT, Attribute, Does, Grip, Reach
from events.refusal import Refusal
from tracker import prose, text
from tracker.fight.catalogue import Catalogue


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


POWERS = Catalogue(Path(__file__).with_name("powers.toml"), Entry, "power", _check)
