"""Lays a board out as rows."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len

from tracker.fight.display import Gauge
from tracker.fight.pending import Pending
from tracker.prose import listed, when
from tracker.views.board import Board, OrderRow
from tracker.views.rows import Row, Span, Tone, fit, row

MOB = 5
"""This many numbered copies fold into one row."""
_COPY = re.compile(r"(.+) [0-9]+")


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


def _folded(order_rows: Sequence[OrderRow]) -> Iterator[OrderRow]:
    """A mob's row stands where its next member acts. Whoever is acting keeps a row of their own."""
    mobs: dict[str, list[OrderRow]] = {}
    for order_row in order_rows:
        if not order_row.acting and (copy := _COPY.fullmatch(order_row.name)):
            mobs.setdefault(copy[1], []).append(order_row)
    places: dict[int, OrderRow | None] = {}
    for name, mob in ((name, mob) for name, mob in mobs.items() if len(mob) >= MOB):
        lead = min(mob, key=lambda order_row: (order_row.out, order_row.done))
        up = sum(not order_row.out for order_row in mob)
        places |= dict.fromkeys(order_row.who for order_row in mob)
        places[lead.who] = lead._replace(
            name=f"{name} ×{len(mob)}",
            gauges=(Gauge("up", up, len(mob)),),
            tags=(),
            owes=any(order_row.owes for order_row in mob),
        )
    return filter(None, (places.get(order_row.who, order_row) for order_row in order_rows))


def order(board: Board, width: int, *, fold: bool = False, changed: Container[int] = ()) -> list[Row]:
    order_rows = list(_folded(board.order_rows)) if fold else board.order_rows
    name_width = min(max((cell_len(order_row.name) for order_row in order_rows), default=0), max(8, width // 3 - 1))
    return [_drawn(order_row, name_width, 8 if width > 56 else 4, order_row.who in changed) for order_row in order_rows]


def _owed(board: Board, all_owed: list[Pending], since: str, *, roomy: bool) -> Iterator[Row]:
    first = all_owed[0]
    if first.needs is None and not first.working:
        names = listed((board.audience.name(each.who) for each in all_owed), most=6)
        phrase = first.phrase.replace("owes", "owe") if len(all_owed) > 1 else first.phrase
        yield Row((("! ", "warn"), (names, "strong"), (f" {phrase}", ""), (when(first.command, since), "dim")), first)
        return
    for each in all_owed:
        needs = when(each.needs is not None, f", needs {each.needs}")
        yield Row((("! ", "warn"), (board.audience.name(each.who), "strong"), (f": {each.noun}{needs}", "")), each)
        if each.working and (roomy or each is board.owed[0]):
            yield row(f"  {each.working}", "dim", each)


def _offers(board: Board) -> Iterator[Row]:
    offers: dict[str, list[Pending]] = {}
    for each in board.pending[len(board.owed) :]:
        offers.setdefault(each.phrase, []).append(each)
    for phrase, same in offers.items():
        names = listed(dict.fromkeys(board.audience.name(each.who) for each in same), most=4)
        verb = board.audience.gm(f" ({same[0].command.split()[0]})")
        yield row(f"? {names} {phrase}{verb}", "dim", same[0])


def waiting(board: Board, since: str = "", *, roomy: bool = True) -> list[Row]:
    """What is owed, what is under way, and what is on offer. `since` is when the round began.

    Without room, only the next roll shows its working.
    """
    waited = when(since, f" since {since}")
    owed = [
        each
        for _, all_owed in groupby(board.owed, lambda owed: owed.phrase)
        for each in _owed(board, list(all_owed), waited, roomy=roomy)
    ]
    turn = board.audience.seen(board.fight.turn)
    acting = (
        [Row((("▶ ", "accent"), (board.audience.names(turn), "strong"), ("'s turn", "")))] if turn and not owed else []
    )
    situation = [row(line, "dim" if line.startswith(" ") else "", hang=4) for line in board.situation]
    return [*acting, *owed, *situation, *_offers(board)]
