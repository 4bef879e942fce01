"""Reads an actor that was exported from Foundry VTT's MEGS system."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from events.refusal import Refusal
from tracker import prose
from tracker.language.markup import plain_lines
from tracker.sheet import stat_blocks
from tracker.sheet.stat_blocks import Values
from tracker.systems.megs.sheet import ATTRIBUTES, TRACKS

_RELIABILITY = (0, 2, 3, 5, 7, 9, 11)
"""Foundry stores a gadget's R# as a place in this list."""
_PROSE = ("alterEgo", "motivation", "occupation", "wealth", "background", "biography")


class _Number(Struct, rename="camel"):
    value: int | None = None
    always_substitute: bool = False


class _Weapon(Struct):
    ammo: int | None = None
    range: int | str | None = None


class _System(Struct, rename="camel"):
    """An actor's numbers, or an item's."""

    attributes: dict[str, _Number] = {}
    hero_points: _Number | None = None
    current_body: _Number | None = None
    current_mind: _Number | None = None
    current_spirit: _Number | None = None
    aps: int | None = None
    link: str | None = None
    is_linked: bool = False
    is_trained: bool = True
    parent: str | None = None
    text: str | None = None
    action_value: int | None = None
    effect_value: int | None = None
    reliability: Annotated[int, Meta(ge=0, lt=len(_RELIABILITY))] | None = None
    weapon: _Weapon = field(default_factory=_Weapon)


class _Item(Struct):
    name: str
    type: str
    system: _System = field(default_factory=_System)
    id: str = field(default="", name="_id")


class _Actor(Struct):
    name: str
    system: _System
    items: list[_Item] = []


def _as_a_name(name: str) -> str:
    """Without what would end an entry of a list."""
    return re.sub(r"[\[\],;:]", " ", name)


def _aps(item: _Item, actor: _Actor) -> int:
    linked = actor.system.attributes.get(item.system.link or "") if item.system.is_linked else None
    return item.system.aps or (linked and linked.value) or 0


def _rated(item: _Item, actor: _Actor, children: list[_Item]) -> str:
    """Foundry lists every skill, with 0 APs for those that they lack."""
    subskills = [each for each in children if each.type == "subskill"]
    trained = [_as_a_name(each.name) for each in subskills if each.system.is_trained]
    only = prose.when(0 < len(trained) < len(subskills), f" ({', '.join(trained)})")
    name = _as_a_name(item.name)
    return prose.when(_aps(item, actor), f"{name + only if len(name + only) <= 60 else name} {_aps(item, actor)}")


def _gadget(item: _Item, actor: _Actor, children: list[_Item]) -> str:
    system = item.system
    numbers = {
        f"/{key.upper()}/" if each.always_substitute else key.upper(): each.value
        for key, each in system.attributes.items()
        if key in ATTRIBUTES
    }
    numbers |= {"AV": system.action_value, "EV": system.effect_value, "Ammo": system.weapon.ammo}
    numbers |= {
        "Range": system.weapon.range if isinstance(system.weapon.range, int) else None,
        "R#": _RELIABILITY[system.reliability or 0],
    }
    powers = [_rated(each, actor, []) for each in children if each.type in ("power", "skill")]
    inside = [*(f"{name} {value}" for name, value in numbers.items() if value), *filter(None, powers)]
    return f"{_as_a_name(item.name)} [{', '.join(inside)}]"


def _lists(actor: _Actor) -> Iterator[tuple[str, str]]:
    """Each item, with the field that it goes to."""
    by_id = {item.id: item for item in actor.items if item.id}
    children: dict[str, list[_Item]] = {}
    for item in actor.items:
        children.setdefault(item.system.parent or "", []).append(item)
    for item in actor.items:
        parent, own = by_id.get(item.system.parent or ""), children.get(item.id, []) if item.id else []
        detail = prose.when(item.system.text, f" ({item.system.text})")
        if item.type in ("power", "skill") and not (parent and parent.type == "gadget"):
            yield f"{item.type}s", _rated(item, actor, own)
        elif item.type == "gadget":
            yield "equipment", _gadget(item, actor, own)
        elif item.type == "advantage" and not detail:
            yield "advantages", _as_a_name(item.name)
        elif item.type == "subskill" and item.system.aps:
            yield "skills", f"{parent.name if parent else 'Skill'} ({_as_a_name(item.name)}) {item.system.aps}"
        elif item.type not in ("power", "skill", "subskill"):
            yield (
                "words",
                f"{item.type.title()}{prose.when(parent, f' of {parent and parent.name}')}: {item.name}{detail}",
            )


def _numbers(system: _System) -> Values:
    stats = {key: each.value for key, each in system.attributes.items() if key in ATTRIBUTES}
    stats["hp"] = system.hero_points.value if system.hero_points else None
    currents = [
        each.value if each else None for each in (system.current_body, system.current_mind, system.current_spirit)
    ]
    # All three are 0 in an actor on which nobody has filled them in.
    for track, current in zip(TRACKS, currents, strict=True) if any(currents) else ():
        if current is not None and current < (stats.get(track) or 0):
            stats[f"{track}-damage"] = (stats[track] or 0) - current
    return {key: str(value) for key, value in stats.items() if value is not None}


def _with_system(document: dict[str, Any]) -> dict[str, Any]:
    """Before its version 10, Foundry called it `data`."""
    return {"system": document.get("data", {})} | document


def read_actor(document: object) -> Values | None:
    """None if it is no MEGS actor."""
    raw = _with_system(document) if isinstance(document, dict) else {}
    attributes = raw["system"].get("attributes") if isinstance(raw.get("system"), dict) else None
    if not (
        isinstance(attributes, dict) and attributes.keys() & {"dex", "body"} and attributes.keys() <= {*ATTRIBUTES}
    ):
        return None
    if isinstance(raw.get("items"), list):
        raw["items"] = [_with_system(each) if isinstance(each, dict) else each for each in raw["items"]]
    try:
        actor = msgspec.convert(raw, _Actor, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"The Foundry actor cannot be read: {prose.brief(str(error), 200)}.") from error
    lists: dict[str, dict[str, None]] = {key: {} for key in ("powers", "skills", "equipment", "advantages", "words")}
    for key, entry in _lists(actor):
        lists[key][entry] = None
    told = [f"{key.title().replace('ego', ' ego')}: {raw['system'][key]}" for key in _PROSE if raw["system"].get(key)]
    words = stat_blocks.as_words(plain_lines("\n".join([*lists.pop("words"), *told])))
    fields = {key: ", ".join(filter(None, entries)) for key, entries in lists.items()}
    return {"name": actor.name} | _numbers(actor.system) | fields | words
