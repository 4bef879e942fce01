"""Reads and edits a sheet. Commands, roster files and forms all come through here."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct

from events.fight import Change, Sheet, Tallies
from events.refusal import Refusal
from tracker import limits, prose, text
from tracker.language.matching import choose
from tracker.language.words import quote

FLAGS = ("npc", "villain", "hidden", "object")
_YES = ("yes", "y", "true", "1", "x", "on")
_NO = ("no", "n", "false", "0", "off")


class Stat(Struct, frozen=True, eq=False):
    """A number on a sheet."""

    key: str
    help: str
    least: int = 0
    most: int = limits.NUMBER
    words: Sequence[str] = ()
    """Names for 0, 1, 2, …, where the number is a rating."""
    carried: bool = False
    """It outlasts the fight."""
    wound: bool = False
    """Rest clears it."""
    capped_by: str = ""
    """Adding up two fights' wounds stops at this other stat."""

    def read(self, typed: str) -> int:
        if self.words:
            return self.words.index(choose(typed, self.words, self.key))
        return text.number(typed, self.key, self.least, self.most)

    def show(self, value: int) -> str:
        return self.words[value] if self.words else str(value)

    def clamp(self, value: int) -> int:
        return max(self.least, min(value, len(self.words) - 1 if self.words else self.most))


class Text(Struct, frozen=True, eq=False):
    """Words on a sheet. `tidy` refuses what cannot be read, and gives the form that is kept."""

    key: str
    help: str
    tidy: Callable[[str], str] = str.strip


Fields = Mapping[str, Stat | Text]


def keys(fields: Fields) -> list[str]:
    return ["name", "side", *FLAGS, *fields]


def copy(sheet: Sheet) -> Sheet:
    flags = (sheet.npc, sheet.villain, sheet.hidden, sheet.object)
    return Sheet(sheet.name, sheet.side, *flags, dict(sheet.stats), dict(sheet.texts))


def edited(sheet: Sheet, values: Mapping[str, str], fields: Fields) -> Sheet:
    """A copy with the values set. An empty one clears its key, and `key+` or `key-` adjusts a number."""
    sheet, given = copy(sheet), set()
    for typed, value in values.items():
        key, value = choose(typed.rstrip("+-"), keys(fields), "stat"), text.clean(value).strip()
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
    sheet = copy(sheet)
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


def written(sheet: Sheet, fields: Fields) -> dict[str, str]:
    """All that a sheet says, as `edited` would read it."""
    values = {"name": sheet.name, "side": sheet.side, "npc": {True: "yes", False: "no", None: ""}[sheet.npc]}
    values |= {flag: "yes" for flag in FLAGS if getattr(sheet, flag)}
    for key, field in fields.items():
        if isinstance(field, Stat) and key in sheet.stats:
            values[key] = field.show(sheet.stats[key])
        elif key in sheet.texts:
            values[key] = sheet.texts[key]
    return {key: value for key, value in values.items() if value}


def changes(old: Sheet, new: Sheet, fields: Fields) -> tuple[Change, ...]:
    was, now = written(old, fields), written(new, fields)
    return tuple(Change(key, was.get(key, ""), now.get(key, "")) for key in was | now if was.get(key) != now.get(key))


def tell_changes(changes: Sequence[Change]) -> str:
    return ", ".join(f"{each.key} {each.old + ' → ' if each.old else ''}{each.new or 'cleared'}" for each in changes)


def carried(fields: Fields) -> list[str]:
    return [key for key, field in fields.items() if isinstance(field, Stat) and field.carried]


def tallies(sheet: Sheet, fields: Fields) -> Tallies:
    return {key: sheet.stats[key] for key in carried(fields) if sheet.stats.get(key)}


def wounds(fields: Fields) -> list[str]:
    return [key for key, field in fields.items() if isinstance(field, Stat) and field.wound]


def needed(sheet: Sheet, key: str, otherwise: str = "") -> int:
    """A number that a roll cannot do without. `otherwise` is what else the GM could do."""
    if key not in sheet.stats:
        advice = f"`set {quote(sheet.name)} {key}=N`{prose.when(otherwise, f', or {otherwise}')}"
        raise Refusal(f"{sheet.name} has no {key.upper()}. Use {advice}.")
    return sheet.stats[key]


def difference(new: Tallies, old: Tallies) -> Tallies:
    return {key: gain for key in new | old if (gain := new.get(key, 0) - old.get(key, 0))}


def merged(sheet: Sheet, gains: Tallies, elsewhere: Tallies, fields: Fields) -> Sheet:
    """A copy that also has the `gains` that left the character with these tallies `elsewhere`.

    Numbers add up, but never to a worse state than either fight could have caused. Of two ratings, the worse stands.
    """
    sheet = copy(sheet)
    for key, gain in gains.items():
        field, here = fields[key], sheet.stats.get(key, 0)
        if isinstance(field, Stat):
            total = here + gain
            if field.words or field.capped_by in sheet.stats:
                total = min(total, max(sheet.stats.get(field.capped_by, 0), here, elsewhere.get(key, 0)))
            sheet.stats[key] = field.clamp(total)
    return sheet
