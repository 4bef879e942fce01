"""Reads and checks a GM's own tables, from TOML to the settings that go into the log."""

from collections.abc import Sequence
from itertools import pairwise

import msgspec
from msgspec import Struct

from events.fight import Setting
from events.refusal import Refusal
from tracker import files, limits, prose, text
from tracker.language.matching import choose
from tracker.systems.jags.tables import LEVELS, LISTS, TABLES, Band, Blows, EffectList, Intensity, Span, checked


class TablesFile(Struct, frozen=True, forbid_unknown_fields=True):
    band: tuple[Band, ...] = ()
    intensity: Intensity | None = None
    blows: Blows | None = None
    lists: dict[str, EffectList] = {}


def _check_spans(rows: Sequence[Span], table: str, lowest: int | None) -> None:
    ordered = sorted(enumerate(rows, 1), key=lambda pair: -limits.NUMBER - 1 if pair[1].low is None else pair[1].low)
    for number, row in ordered:
        if row.low is not None and row.high is not None and row.low > row.high:
            raise Refusal(f"{table} row {number} runs backwards: `from` is the lower number.")
    for (number, row), (following, above) in pairwise(ordered):
        if row.high is None or above.low is None or above.low <= row.high:
            raise Refusal(f"{table} rows {number} ({row}) and {following} ({above}) overlap.")
        if above.low > row.high + 1:
            raise Refusal(f"{table} rows {number} ({row}) and {following} ({above}) leave a gap at {row.high + 1}.")
    if not ordered or ordered[-1][1].high is not None:
        raise Refusal(f"{table} has a gap at the top. Leave `to` out of its highest row.")
    number, first = ordered[0]
    if first.low is not None and (lowest is None or first.low > lowest):
        raise Refusal(f"{table} has a gap below row {number} ({first}). Leave `from` out of that row.")


def _setting(section: str, key: str, table: object) -> Setting:
    return Setting(section, key, msgspec.json.encode(table).decode())


def list_setting(name: str, effects: EffectList) -> Setting:
    return _setting(
        LISTS, text.name(name), EffectList(checked(effects.effects, f"The list {prose.shown(name)}"), effects.grade)
    )


def read(content: str) -> list[Setting]:
    """A TOML file of tables, as the settings that go into the log."""
    file = files.toml_as(TablesFile, content, "The tables")
    settings = [list_setting(name, effects) for name, effects in file.lists.items()]
    if file.band:
        rows = [Band(choose(row.level, LEVELS, "level"), low=row.low, high=row.high) for row in file.band]
        _check_spans(rows, "band", None)
        settings.append(_setting(TABLES, "bands", rows))
    if file.intensity:
        _check_spans(file.intensity.scale, "intensity.scale", 1)
        settings.append(_setting(TABLES, "intensity", file.intensity))
    if file.blows:
        settings.append(_setting(TABLES, "blows", file.blows))
    if not settings:
        raise Refusal("The file holds no [[band]], [intensity], [blows] or [lists.NAME].")
    return settings
