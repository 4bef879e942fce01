"""Edits a sheet, and writes it as text. Commands, roster files and forms all come through here."""

from collections.abc import Iterable, Mapping, Sequence

from events.refusal import Refusal
from events.sheet import Change, Sheet
from tracker import limits, prose, text
from tracker.language.matching import choose
from tracker.sheet.fields import FLAGS, Fields, Stat, sheet_keys

_YES = ("yes", "y", "true", "1", "x", "on")
_NO = ("no", "n", "false", "0", "off")


def copy_sheet(sheet: Sheet) -> Sheet:
    flags = (sheet.npc, sheet.villain, sheet.hidden, sheet.object)
    return Sheet(sheet.name, sheet.side, *flags, dict(sheet.stats), dict(sheet.texts))


def with_edits(sheet: Sheet, values: Mapping[str, str], fields: Fields) -> Sheet:
    """A copy with the values set. An empty one clears its key, and `key+` or `key-` adjusts a number."""
    sheet, given = copy_sheet(sheet), set()
    for typed, value in values.items():
        key, value = choose(typed.rstrip("+-"), sheet_keys(fields), "stat"), text.clean(value).strip()
        if key in given and typed[-1] not in "+-":
            raise Refusal(f"{key}= is given twice. Keep one.")
        given.add(key)
        field = fields.get(key)
        if typed[-1] in "+-":
            if not isinstance(field, Stat) or field.words:
                raise Refusal(f"{key} is no number, so it takes = alone.")
            step = text.number(value, key)
            value = str(sheet.stats.get(key, 0) + (step if typed[-1] == "+" else -step))
        if key == "name":
            sheet.name = text.name(value)
        elif key == "side":
            sheet.side = value and text.name(value)
        elif field is None:
            setattr(sheet, key, _yes(key, value))
        elif not value:
            sheet.stats.pop(key, None)
            sheet.texts.pop(key, None)
        elif isinstance(field, Stat):
            sheet.stats[key] = field.read(value)
        else:
            limits.within(len(value), limits.LINE, f"characters in {key}")
            sheet.texts[key] = field.tidy(value)
    return sheet


def with_values_of(sheet: Sheet, source: Sheet, keys: Iterable[str], fields: Fields) -> Sheet:
    """A copy in which these keys are as they are in `source`."""
    sheet = copy_sheet(sheet)
    for key in keys:
        if key not in fields:
            setattr(sheet, key, getattr(source, key))
        elif key in source.stats:
            sheet.stats[key] = source.stats[key]
        elif key in source.texts:
            sheet.texts[key] = source.texts[key]
        else:
            sheet.stats.pop(key, None)
            sheet.texts.pop(key, None)
    return sheet


def _yes(key: str, value: str) -> bool:
    if value.casefold() not in (*_YES, *_NO, key, ""):
        raise Refusal(f"{key} is yes or no, not {prose.shown(value)}.")
    return value.casefold() in (*_YES, key)


def as_text(sheet: Sheet, fields: Fields) -> dict[str, str]:
    """All that a sheet says, as `with_edits` would read it."""
    values = {"name": sheet.name, "side": sheet.side, "npc": {True: "yes", False: "no", None: ""}[sheet.npc]}
    values |= {flag: "yes" for flag in FLAGS if getattr(sheet, flag)}
    for key, field in fields.items():
        if isinstance(field, Stat) and key in sheet.stats:
            values[key] = field.show(sheet.stats[key])
        elif key in sheet.texts:
            values[key] = sheet.texts[key]
    return {key: value for key, value in values.items() if value}


def changes_between(old: Sheet, new: Sheet, fields: Fields) -> tuple[Change, ...]:
    was, now = as_text(old, fields), as_text(new, fields)
    return tuple(Change(key, was.get(key, ""), now.get(key, "")) for key in was | now if was.get(key) != now.get(key))


def tell_changes(changes: Sequence[Change]) -> str:
    return ", ".join(f"{each.key} {each.old + ' → ' if each.old else ''}{each.new or 'cleared'}" for each in changes)
