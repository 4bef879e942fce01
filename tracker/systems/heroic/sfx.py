"""SFX as data: what each does, and which a character can use."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from events.base import Id
from events.names import folded, name_key
from events.refusal import Refusal
from events.sheet import Ability
from tracker import prose, text
from tracker.fight.catalogue import Catalogue
from tracker.fight.state import Fight
from tracker.language.matching import pick, starting
from tracker.sheet import labels
from tracker.systems.heroic import abilities

Few = Annotated[int, Meta(ge=0, le=3)]


class Steps(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab"):
    """One SFX. The manual's page on SFX says what each key means."""

    also: tuple[str, ...] = ()
    cues: tuple[tuple[str, ...], ...] = ()
    cost: Few = 0
    price: Literal["", "doom on failure", "another power", "stress to doom"] = ""

    # Before the roll.
    power: Literal["", "up", "back", "double", "split", "merge", "several"] = ""
    largest: Literal["", "up", "back"] = ""
    add: Annotated[tuple[Literal[4, 6, 8, 10, 12], ...], Meta(max_length=5)] = ()
    area: bool = False
    borrow: bool = False

    # After it.
    drop: Few = 0
    keep: Few = 0
    effects: Few = 0
    effect_up: Literal["", "stress", "complication", "asset"] = ""
    no_fee: bool = False
    ignores: bool = False


def _check(name: str, steps: Steps) -> None:
    for spelling in steps.also:
        text.name(spelling)
    if steps.price and not steps.power:
        raise Refusal(f"The SFX {prose.shown(name)} cannot be played: a `price` needs a `power` to pay for.")


SFX = Catalogue(Path(__file__).with_name("sfx.toml"), Steps, "SFX", _check)


class Sfx(NamedTuple):
    name: str
    steps: Steps | None
    """None if Roundbook does not know what it does."""
    power_set: str = ""


_NOT_ON_THE_SHEET = Steps(cost=1)


def steps_of(ability: Ability, fight: Fight) -> Steps | None:
    """An SFX with a title of its own is tagged with the one that it plays as."""
    return SFX.look_up(ability.tags[0] if ability.tags else ability.name, fight)


def on_sheet(fight: Fight, who: Id) -> dict[str, Sfx]:
    own = labels.by_label(each for each in fight.sheet(who).abilities if each.does == abilities.SFX)
    return {label: Sfx(each.name, steps_of(each, fight), each.group) for label, each in own.items()}


def working(fight: Fight, who: Id) -> list[Sfx]:
    return [each for each in on_sheet(fight, who).values() if not fight[who].is_shut_down(each.name, each.power_set)]


def named(fight: Fight, who: Id, typed: str) -> Sfx:
    """Their own, or else a standard one. Any other costs a point, and the Watcher applies it."""
    own = on_sheet(fight, who)
    twins = [each for each in own.values() if name_key(each.name) == name_key(typed)]
    if twins or (starting(typed, own) and not SFX.look_up(typed, fight)):
        found = [each for each in twins or [pick(typed, own, "SFX")] if each in working(fight, who)]
        if not found:
            raise Refusal(f"{fight[who].name}'s {typed} is shut down. `restore` switches it on again.")
        return found[0]
    standard = SFX.entries(fight)
    if steps := SFX.look_up(typed, fight):
        return Sfx(next(name for name, each in standard.items() if each is steps), steps)
    if starting(typed, standard):
        return pick(typed, {name: Sfx(name, steps) for name, steps in standard.items()}, "SFX")
    return Sfx(typed, _NOT_ON_THE_SHEET)


def suggested_by(wording: str) -> list[str]:
    """The standard SFX whose cues are all in these words."""
    words = folded(wording)

    def has(cue: str) -> bool:
        return any(spelling in words for spelling in cue.split("|"))

    return [name for name, steps in SFX.built_in.items() if any(all(map(has, cues)) for cues in steps.cues)]
