"""Edits a sheet, and writes it as text. Commands, roster files and forms all come through here."""

from collections.abc import Iterable, Mapping, Sequence

from events.refusal import Refusal
from events.sheet import Ability, Change, Sheet
from tracker import limits, prose, text
from tracker.language.matching import choose
from tracker.sheet import counters, lasting
from tracker.sheet.fields import FLAGS, WORDS, Abilities, Counters, Fields, Lasting, Stat, Text, sheet_keys

_YES = ("yes", "y", "true", "1", "x", "on")
_NO = ("no", "n", "false", "0", "off")


def copy_sheet(sheet: Sheet) -> Sheet:
    """Of a combatant or a character, only what is on the sheet."""
    copy = Sheet(**{name: getattr(sheet, name) for name in Sheet.__struct_fields__})
    copy.stats, copy.texts = dict(sheet.stats), dict(sheet.texts)
    return copy


def with_edits(sheet: Sheet, values: Mapping[str, str], fields: Fields) -> Sheet:
    """A copy with the values set. An empty one clears its key, and `key+` or `key-` adjusts a number."""
    sheet, given = copy_sheet(sheet), set()
    for typed, value in values.items():
        key = choose(typed.rstrip("+-"), sheet_keys(fields), "stat")
        value = text.clean(value).strip()
        if typed[-1] in "+-":
            value = _adjusted(sheet, key, typed[-1], value, fields)
        elif key in given:
            raise Refusal(f"{key}= is given twice. Keep one.")
        given.add(key)
        _set(sheet, key, value, fields)
    return sheet


def _adjusted(sheet: Sheet, key: str, sign: str, value: str, fields: Fields) -> str:
    field = fields.get(key)
    if not isinstance(field, Stat) or field.words:
        raise Refusal(f"{key} is no number, so it takes = alone.")
    step = text.number(value, key)
    adjusted = sheet.stats.get(key, 0) + (step if sign == "+" else -step)
    return str(max(adjusted, 0) if field.wound else adjusted)  # Healing stops at full.


def _set(sheet: Sheet, key: str, value: str, fields: Fields) -> None:
    field = fields.get(key)
    if isinstance(field, Text | Abilities | Counters | Lasting):
        limits.within(len(value), field.longest if isinstance(field, Text) else limits.LINE, f"characters in {key}")
    if key == "name":
        sheet.name = text.name(value)
    elif key == "side":
        sheet.side = value and text.name(value)
    elif field is None:
        setattr(sheet, key, _yes(key, value))
    elif isinstance(field, Abilities):
        abilities = field.read(value)
        _refuse_twins(abilities, key)
        set_abilities(sheet, field.kind, abilities, fields)
    elif isinstance(field, Counters):
        counters.replace_all(sheet, value)
    elif isinstance(field, Lasting):
        lasting.replace_all(sheet, value.split(";"))
    elif isinstance(field, Stat) and field.second and value.count("/") == 1:
        for each, number in zip((key, field.second), value.split("/"), strict=True):
            _set(sheet, each, number.strip(), fields)
    elif not value:
        sheet.stats.pop(key, None)
        sheet.texts.pop(key, None)
    elif isinstance(field, Stat):
        sheet.stats[key] = field.read(value)
    else:
        sheet.texts[key] = field.tidy(value)


def _refuse_twins(abilities: Sequence[Ability], key: str) -> None:
    seen = set()
    for ability in abilities:
        if ability.id in seen:
            where = prose.when(ability.group, f" in {ability.group}")
            raise Refusal(f"There are two {key} called {prose.shown(ability.name)}{where}. Rename one, or remove it.")
        seen.add(ability.id)


def set_abilities(sheet: Sheet, kind: str, abilities: Iterable[Ability], fields: Fields) -> None:
    """Replaces those of one kind. The kinds stay in the order of their fields, whichever was set first."""
    kinds = [field.kind for field in fields.values() if isinstance(field, Abilities)]
    others = [ability for ability in sheet.abilities if ability.kind != kind]
    sheet.abilities = tuple(sorted([*others, *abilities], key=lambda ability: kinds.index(ability.kind)))


def with_values_of(sheet: Sheet, source: Sheet, keys: Iterable[str], fields: Fields) -> Sheet:
    """A copy in which these keys are as they are in `source`."""
    sheet, values = copy_sheet(sheet), as_text(source, fields)
    for key in keys:
        field = fields.get(key)
        if field is None:
            setattr(sheet, key, getattr(source, key))  # As text, "nobody has said" would turn into "no".
        elif isinstance(field, Abilities):
            set_abilities(sheet, field.kind, source.abilities_of(field.kind), fields)
        else:
            _set(sheet, key, values.get(key, ""), fields)
    return sheet


def _yes(key: str, value: str) -> bool:
    if value.casefold() not in (*_YES, *_NO, key, ""):
        raise Refusal(f"{key} is yes or no, not {prose.shown(value)}.")
    return value.casefold() in (*_YES, key)


def as_text(sheet: Sheet, fields: Fields) -> dict[str, str]:
    """All that a sheet says, as `with_edits` would read it."""
    values = {"name": sheet.name, "side": sheet.side, "npc": {True: "yes", False: "no", None: ""}[sheet.npc]}
    values |= {flag: "yes" for flag in FLAGS if getattr(sheet, flag)}
    values |= {key: field.written(sheet) for key, field in fields.items()}
    return {key: value for key, value in values.items() if value}


def changes_between(old: Sheet, new: Sheet, fields: Fields) -> tuple[Change, ...]:
    if old.abilities == new.abilities:  # They take the longest to write out, and seldom change.
        fields = {key: field for key, field in fields.items() if not isinstance(field, Abilities)}
    was, now = as_text(old, fields), as_text(new, fields)
    return tuple(Change(key, was.get(key, ""), now.get(key, "")) for key in was | now if was.get(key) != now.get(key))


def tell_changes(changes: Sequence[Change]) -> str:
    return ", ".join(map(_tell_change, changes))


def _tell_change(change: Change) -> str:
    if change.key == WORDS and change.new:
        return f"{WORDS} {prose.shown(change.new, 40)}"  # They can run to pages, and the event holds them all.
    return f"{change.key} {prose.when(change.old, f'{change.old} → ')}{change.new or 'cleared'}"
