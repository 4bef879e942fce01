"""Turns the events and commands of format 0001 into today's, as they are read. What is stored never changes.

This file repeats a few of release 0.1.0's rules on purpose. They say what its events meant, so they stay as they are
when the games' own rules move on.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from events import heroic, jags, megs
from events.base import Event, Kind, tag_of
from events.campaign import CharacterSaved
from events.fight import Added, CaughtUp, Edited
from events.history import Commanded
from events.jags import Attack, OwedRoll
from events.sheet import Ability, Sheet
from tracker.engine.decider import Decider, Decision, Evolvers
from tracker.engine.state import State
from tracker.fight import kept_attacks
from tracker.fight.state import Fight
from tracker.fight.system import load
from tracker.fight.verbs.combatants import Join
from tracker.fight.verbs.commitments import passed_over_by

if TYPE_CHECKING:
    from tracker.systems.jags.state import JagsFight

# Sheets held their abilities as text, always in the form that these read.

_POWER = re.compile(r"(.+) ([0-9]+)(?: (mental|mystical))?(?: (armour|defence))?")
_TRAIT_GROUP = re.compile(r"(?i)([^:,]{1,60}):(?! *[0-9]?d[0-9])")
_TRAIT = re.compile(r" *(.+) ([0-9]?)d([0-9]+)")
_KEPT_ATTACK = re.compile(r'(?:"[^"]*"|[^;\n])+')
_ABILITY_TEXTS = frozenset({"powers", "traits", "attacks"})


def _powers(written: str) -> Iterator[Ability]:
    for match in filter(None, map(_POWER.fullmatch, written.split(", "))):
        name, aps, type, role = match.groups()
        yield Ability("power", name, rating=int(aps), tags=(type,) if type else (), does=role or "")


def _traits(written: str) -> Iterator[Ability]:
    for part in written.split("; "):
        heading = _TRAIT_GROUP.match(part)
        group, entries = (heading[1], part[heading.end() :]) if heading else ("", part)
        for match in filter(None, map(_TRAIT.fullmatch, entries.split(","))):
            name, count, size = match.groups()
            yield Ability("trait", name, group, dice=(int(size),) * int(count or 1))


def _kept_attacks(written: str, system: str) -> Iterator[Ability]:
    for entry in filter(str.strip, _KEPT_ATTACK.findall(written)):
        name, _, words = entry.partition(":")
        yield kept_attacks.as_ability(name.strip(), words.strip(), load(system).commands)


@lru_cache(1024)
def _abilities(system: str, powers: str, traits: str, attacks: str) -> tuple[Ability, ...]:
    return (*_powers(powers), *_traits(traits), *_kept_attacks(attacks, system))


def _sheet(sheet: Sheet, system: str) -> Sheet:
    if _ABILITY_TEXTS.isdisjoint(sheet.texts):
        return sheet
    texts = dict(sheet.texts)
    abilities = _abilities(system, texts.pop("powers", ""), texts.pop("traits", ""), texts.pop("attacks", ""))
    return replace(sheet, texts=texts, abilities=abilities)


def _with_a_sheet(fight: Fight, event: Added | Edited | CaughtUp) -> Event:
    sheet = _sheet(event.sheet, fight.system)
    return event if sheet is event.sheet else replace(event, sheet=sheet)


def _character_saved(_: State, event: CharacterSaved) -> Event:
    return replace(event, sheet=_sheet(event.sheet, event.system))


# Events did not say which rolls they left owed.


def _posted(_: Fight, event: heroic.Posted) -> Event:
    return event if event.meets_doom is not None else replace(event, meets_doom=event.intent.aim == "recovery")


def _launched(fight: "JagsFight", event: jags.Launched) -> Event:
    if event.owes is not None:
        return event
    attack, owes = fight.held[event.action_id].attack, []
    for action_id, target in enumerate(event.targets, fight.new_action_id):
        if event.to_hit:
            owes.append(OwedRoll("to-hit", event.who, action_id, event.action_id, target, attack))
        else:
            owes.append(OwedRoll("save", target, action_id, event.action_id, event.who, attack))
    return replace(event, owes=tuple(owes))


def _hit_resolved(fight: "JagsFight", event: jags.HitResolved) -> Event:
    if event.owes is not None:
        return event
    if not event.hit:
        return replace(event, owes=())
    to_hit = fight.owed_roll(event.action_id)
    if to_hit.attack.resisted:
        owed = OwedRoll("save", event.victim, fight.new_action_id, to_hit.cause, event.who, to_hit.attack, event.margin)
    else:
        owed = replace(to_hit, what="damage", margin=event.margin)
    return replace(event, owes=(owed,))


def _damaged(fight: "JagsFight", event: jags.Damaged) -> Event:
    if event.owes is not None:
        return event
    owed = OwedRoll(
        "wound", event.who, max(fight.new_action_id, event.action_id + 1), event.action_id, wound=event.wound
    )
    return replace(event, owes=(owed,) if event.wound else ())


def _stage_opened(fight: "JagsFight", event: jags.StageOpened) -> Event:
    if event.owes is not None:
        return event
    owes = [OwedRoll("recovery", who, action_id) for action_id, who in enumerate(event.recovering, fight.new_action_id)]
    for action_id, (cause, target) in enumerate(event.saves, fight.new_action_id + len(owes)):
        source = fight.sources[cause]
        attack = Attack(resisted=source.resisted)
        owes.append(OwedRoll("save", target, action_id, cause, source.who, attack, recurring=True))
    return replace(event, owes=tuple(owes))


_UPCASTS: dict[Kind, Callable[[Any, Any], Event]] = {
    Added: _with_a_sheet,
    Edited: _with_a_sheet,
    CaughtUp: _with_a_sheet,
    CharacterSaved: _character_saved,
    heroic.Posted: _posted,
    jags.Launched: _launched,
    jags.HitResolved: _hit_resolved,
    jags.Damaged: _damaged,
    jags.StageOpened: _stage_opened,
}


def upcast_event(state: State, event: Event) -> Event:
    """`state` is as it stood just before the event."""
    upcast = _UPCASTS.get(type(event))
    return upcast(state, event) if upcast else event


# These verbs named one combatant, where they now take a list.
_ONE_COMBATANT = re.compile(
    rb'^(\{"verb":"(?:roll|skip|clear|heal|act|attack|afflict|post|pay|pp|inflict|stance|hold|withdraw|check|recover'
    rb'|escape|release)","who":)([0-9]+)'
)


# So did these options of `attack` and `post`.
_ONE_WORD = re.compile(rb'(,"(?:manoeuvre|harm|sfx)":)("(?:[^"\\]|\\.)*")')


def _in_a_list(field: re.Match[bytes]) -> bytes:
    return b"%b[%b]" % field.groups()


def stored_command(decider: Decider[Any], state: State, commanded: Commanded) -> Decision:
    """A stored command, ready to be decided again."""
    inputs = _ONE_COMBATANT.sub(_in_a_list, bytes(commanded.inputs))
    if commanded.rules == 1 and inputs.startswith((b'{"verb":"attack"', b'{"verb":"post"')):
        inputs = _ONE_WORD.sub(_in_a_list, inputs)
    command = decider.decode_command(inputs)
    if (
        commanded.rules == 1
        and tag_of(type(command)) == "attack"
        and isinstance(state, Fight)
        and state.system == "jags"
    ):
        return replace(command, use="")  # A blow's events did not name its weapon.
    if isinstance(command, Join) and isinstance(state, Fight):
        return replace(command, characters=tuple(_sheet(sheet, state.system) for sheet in command.characters))
    return command


def as_told_in_0001(event: Event) -> Event:
    """Without what format 0001 did not record of where a value came from, so that the results can be compared."""
    if isinstance(event, heroic.Posted):
        return replace(event, own_dice=None)
    if isinstance(event, heroic.Shrugged):
        return replace(event, intent=None)
    if isinstance(event, megs.Declared):
        return replace(event, efforts=tuple(replace(effort, use=megs.Use()) for effort in event.efforts))
    if isinstance(event, megs.Resolved):
        ratings = {value: replace(getattr(event, value), parts=()) for value in ("av", "ev", "ov", "rv")}
        return replace(event, effort=replace(event.effort, use=megs.Use()), **ratings)
    return event


def close_commitments_as_in_0001(state: State, commanded: Commanded, events: Iterable[Event]) -> None:
    """Under the first rules a plain roll, `remove` or `end` closed a commitment. Today's would refuse those."""
    if commanded.rules == 1 and isinstance(state, Fight) and state.commitments:
        for who in passed_over_by(events, state):
            del state.commitments[who]


@cache
def stored_evolvers(decider: Decider[Any]) -> Evolvers:
    """The decider's own, for events that come from the log. Only the kinds that may be old take the extra step."""

    def upcasting(kind: Kind) -> Callable[[State, Event], None]:
        upcast, evolve = _UPCASTS[kind], decider.evolve[kind]
        return lambda state, event: evolve(state, upcast(state, event))

    return Evolvers(decider.evolve | {kind: upcasting(kind) for kind in _UPCASTS if kind in decider.evolve})
