"""Lays a board out as rows."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from tracker.fight.display import Gauge
from tracker.fight.pending import Pending
from tracker.prose import in_runs, listed, when
from tracker.views.board import Board, OrderRow
from tracker.views.rows import Row, Span, Tone, fit, row

MOB = 5
"""This many numbered copies fold into one row."""


def _gauge(gauge: Gauge, bar: int) -> Iterator[Span]:
    yield f" {gauge.label} ", "dim"
    if gauge.full > 0 and bar:
        filled = max(gauge.value > 0, min(bar, gauge.value * bar // gauge.full))
        yield (
            "■" * filled,
            "good" if 2 * gauge.value > gauge.full else "warn" if 4 * gauge.value > gauge.full else "bad",
        )
        yield "·" * (bar - filled) + " ", "dim"
    yield gauge.text or f"{gauge.value:>2}", ""


@lru_cache(2048)
def _drawn(order_row: OrderRow, name_width: int, bar: int, changed: bool) -> Row:
    """Each state has a sign as well as a colour."""
    sign = "▶" if order_row.acting else "✗" if order_row.out else "✓" if order_row.done else " "
    tone: Tone = (
        "mark" if changed else "accent" if order_row.acting else "dim" if order_row.out or order_row.done else ""
    )
    gauges = [span for gauge in order_row.gauges for span in _gauge(gauge, bar)]
    tags: list[Span] = [(f" {', '.join(order_row.tags)}", "bad" if order_row.out else "warn")] if order_row.tags else []
    spans: tuple[Span, ...] = (
        (sign, "accent" if order_row.acting else "dim"),
        ("*" if changed else "!" if order_row.owes else " ", "warn"),
        (f"{'' if order_row.initiative is None else order_row.initiative:>2} ", "dim"),
        (fit(order_row.name, name_width), tone),
        *gauges,
        *tags,
    )
    return Row(spans, order_row.who, 7)


def _mob_gauges(standing: Sequence[OrderRow]) -> Iterator[Gauge]:
    """What those on their feet have left in all, or where that is a rating, the worst of them."""
    by_label: dict[str, list[Gauge]] = {}
    for order_row in standing:
        for gauge in order_row.gauges:
            by_label.setdefault(gauge.label, []).append(gauge)
    for label, gauges in by_label.items():
        if gauges[0].full:
            yield Gauge(label, sum(each.value for each in gauges), sum(each.full for each in gauges))
        elif gauges[0].text:
            yield max(gauges, key=lambda each: each.value)


def _mob_row(name: str, mob: Sequence[OrderRow]) -> OrderRow:
    standing = [each for each in mob if not each.out]
    hurt = sum(any(gauge.text or gauge.value < gauge.full for gauge in each.gauges) for each in standing)
    counts = Counter({"hurt": hurt, "out": len(mob) - len(standing)}) + Counter(
        tag for each in standing for tag in each.tags
    )
    lead = min(mob, key=lambda each: (not each.acting, each.out, each.done))
    return lead._replace(
        name=f"{name} ×{len(mob)}",
        gauges=tuple(_mob_gauges(standing)),
        tags=tuple(f"{tag} ×{count}" if " " in tag else f"{count} {tag}" for tag, count in counts.items()),
        owes=any(each.owes for each in mob),
    )


def _folded(order_rows: Sequence[OrderRow]) -> Iterator[OrderRow]:
    """A mob's row stands where its next member acts. One who is acting alone keeps a row of their own."""
    acts_alone = sum(each.acting for each in order_rows) == 1
    mobs: dict[str, list[OrderRow]] = {}
    for order_row in order_rows:
        if order_row.group and not (order_row.acting and acts_alone):
            mobs.setdefault(order_row.group, []).append(order_row)
    places: dict[int, OrderRow | None] = {}
    for name, mob in mobs.items():
        if len(mob) >= MOB:
            folded = _mob_row(name, mob)
            places |= dict.fromkeys(each.who for each in mob)
            places[folded.who] = folded
    return filter(None, (places.get(order_row.who, order_row) for order_row in order_rows))


def order(board: Board, width: int, *, fold: bool = False, changed: Container[int] = ()) -> list[Row]:
    order_rows = list(_folded(board.order_rows)) if fold else board.order_rows
    name_width = min(max((cell_len(order_row.name) for order_row in order_rows), default=0), max(8, width // 3 - 1))
    return [_drawn(order_row, name_width, 8 if width > 56 else 4, order_row.who in changed) for order_row in order_rows]


def _names(board: Board, pending: Iterable[Pending]) -> str:
    return listed(in_runs(dict.fromkeys(board.audience.name(each.who) for each in pending)), most=6)


def _owed(board: Board, since: str, *, roomy: bool) -> Iterator[Row]:
    """Those in a row who owe the very same share a line. Without room, only the next roll shows its working."""
    alike = groupby(board.owed, lambda each: (each.phrase, each.needs, each.working))
    for at, (_, group) in enumerate(alike):
        first, *others = same = list(group)
        if first.needs is None and not first.working:
            what = f" {first.phrase.replace('owes', 'owe') if others else first.phrase}"
        else:
            what = f": {first.noun}{when(first.needs is not None, f', needs {first.needs}')}"
        waited = when(first.command and since, f" since {since}")
        yield Row((("! ", "warn"), (_names(board, same), "strong"), (what, ""), (waited, "dim")), first)
        if first.working and (roomy or at == 0):
            yield row(f"  {first.working}", "dim", first)


def _offers(board: Board) -> Iterator[Row]:
    by_phrase: dict[str, list[Pending]] = {}
    for each in board.offers:
        by_phrase.setdefault(each.phrase, []).append(each)
    for phrase, same in by_phrase.items():
        verb = same[0].command.split()[0]
        how = board.audience.gm(when(verb != same[0].what, f" ({verb})"))
        yield Row((("? ", "accent"), (f"{_names(board, same)} {phrase}", ""), (how, "dim")), same[0])


class Waiting(NamedTuple):
    owed: list[Row]
    offers: list[Row]
    held: list[Row]

    def rows(self, most_owed: int | None = None) -> list[Row]:
        """What is owed beyond `most_owed` rows comes after the offers, which have to stay in view."""
        if most_owed is None or most_owed >= len(self.owed) or not self.offers:
            return [*self.owed, *self.offers, *self.held]
        first, rest = self.owed[:most_owed], self.owed[most_owed:]
        more = row(f"! and {len({each.value for each in rest})} more, below", "warn", hang=None)
        return [*first, more, *self.offers, *rest, *self.held]


def waiting(board: Board, since: str = "", *, roomy: bool = True) -> Waiting:
    """`since` is when the round began."""
    held = [row(line, "dim" if line.startswith(" ") else "", hang=4) for line in board.situation]
    return Waiting(list(_owed(board, since, roomy=roomy)), list(_offers(board)), held)
