"""The wounds and points that outlast a fight."""

from events.names import same_name
from events.sheet import Sheet, Tallies
from tracker.sheet import counters, lasting
from tracker.sheet.edits import copy_sheet
from tracker.sheet.fields import Fields, Stat


def carried_keys(fields: Fields) -> list[str]:
    stats = (key for key, field in fields.items() if isinstance(field, Stat) and field.carried)
    return [*stats, counters.KEY, lasting.KEY]


def tallies_of(sheet: Sheet, fields: Fields) -> Tallies:
    keys = [*carried_keys(fields), *(key for key in sheet.stats if counters.is_counter(key) or lasting.is_lasting(key))]
    return {key: sheet.stats[key] for key in keys if sheet.stats.get(key)}


def wound_keys(fields: Fields) -> list[str]:
    return [key for key, field in fields.items() if isinstance(field, Stat) and field.wound]


def difference(new: Tallies, old: Tallies) -> Tallies:
    return {key: gain for key in new | old if (gain := new.get(key, 0) - old.get(key, 0))}


def added(first: Tallies, second: Tallies) -> Tallies:
    return {key: total for key in first | second if (total := first.get(key, 0) + second.get(key, 0))}


def with_gains(sheet: Sheet, gains: Tallies, elsewhere: Tallies, fields: Fields) -> Sheet:
    """A copy that also has the `gains` that left the character with these tallies `elsewhere`.

    Numbers add up, but never to a worse state than either fight could have caused. Of two ratings, the worse stands.
    """
    sheet = copy_sheet(sheet)
    for key, gain in gains.items():
        field, here = fields.get(key), sheet.stats.get(key, 0)
        if counters.is_counter(key):
            counter = same_name(key, sheet.stats) or key  # Another fight may have spelt it otherwise.
            sheet.stats[counter] = sheet.stats.get(counter, 0) + gain
        elif lasting.is_lasting(key):
            sheet.stats[key] = int(gain > 0)
        elif isinstance(field, Stat):
            total = here + gain
            if field.words or field.capped_by in sheet.stats:
                total = min(total, max(sheet.stats.get(field.capped_by, 0), here, elsewhere.get(key, 0)))
            sheet.stats[key] = field.clamp(total)
    return sheet
