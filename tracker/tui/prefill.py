"""What a form starts out holding."""

from contextlib import suppress

from events.base import Id
from events.refusal import Refusal
from events.sheet import Sheet
from tracker.fight.params import Group, Who
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Fight
from tracker.fight.system import load
from tracker.fight.verbs.combatants import Add
from tracker.fight.verbs.editing import Set
from tracker.language.verbs import Slot, Verb
from tracker.language.words import quote_all
from tracker.sheet.edits import as_text
from tracker.sheet.fields import FLAGS

Pairs = dict[str, tuple[str, str]]
"""For each key=value, its help and what it is now."""


def sheet_pairs(system: str, sheet: Sheet | None = None) -> Pairs:
    fields = load(system).fields
    now = as_text(sheet, fields) if sheet else {}
    helps = {"name": "what they are called", "side": "such as heroes"} | dict.fromkeys(FLAGS, "yes or no")
    helps |= {key: field.help for key, field in fields.items()}
    return {key: (help, now.get(key, "")) for key, help in helps.items()}


def pairs(context: ParseContext, verb: Verb, picked: Id | None) -> Pairs:
    if not (fight := context.current) or verb.command not in (Add, Set):
        return {}
    return sheet_pairs(fight.system, fight.combatants.get(picked or 0) if verb.command is Set else None)


def actor_and_target(context: ParseContext, verb: Verb, picked: Id | None) -> dict[str, str]:
    """Whoever's turn it is acts, and a foe who is picked is the target. Otherwise the one picked acts."""
    fight = context.current
    slots = [slot for slot in verb.placed if isinstance(slot.param, Who)]
    if not (fight and slots):
        return {}
    chosen: list[Id | None] = [picked or next(iter(fight.turn), None)]
    if slots[0].param.implied and picked in (None, *fight.turn):
        with suppress(Refusal):
            implied = slots[0].param.imply(context)
            chosen = [implied] if isinstance(implied, int) else chosen
    if slots[0].param.implied and len(slots) > 1 and picked and fight.turn and picked not in fight.turn:
        allied = fight[picked].side_key == fight[fight.turn[0]].side_key and bool(fight[picked].side)
        chosen = [picked] if allied else [fight.turn[0], picked]
    return {slot.field: _name_for(slot, fight, who) for slot, who in zip(slots, chosen, strict=False) if who}


def _name_for(slot: Slot, fight: Fight, who: Id) -> str:
    """Copies that have the turn together act together."""
    acts_with_squad = fight[who].squad and who in fight.turn and slot.param.implied and isinstance(slot.param, Group)
    with_them = [each for each in fight.turn if fight[each].squad == fight[who].squad and fight[each].standing]
    return quote_all(fight[each].name for each in (with_them if acts_with_squad and with_them else [who]))
