"""Lays a board out as rows."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len

from tracker.fight.display import Gauge
from tracker.fight.pending import Pending
from tracker.prose import listed, when
from tracker.views.board import Board, Seat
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
def _seat(seat: Seat, name_width: int, bar: int, changed: bool) -> Row:
    """Each state has a sign as well as a colour."""
    sign = "▶" if seat.acting else "✗" if seat.out else "✓" if seat.done else " "
    tone: Tone = "mark" if changed else "accent" if seat.acting else "dim" if seat.out or seat.done else ""
    gauges = [span for gauge in seat.gauges for span in _gauge(gauge, bar)]
    tags: list[Span] = [(f" {', '.join(seat.tags)}", "bad" if seat.out else "warn")] if seat.tags else []
    spans: tuple[Span, ...] = (
        (sign, "accent" if seat.acting else "dim"),
        ("*" if changed else "!" if seat.owes else " ", "warn"),
        (f"{'' if seat.initiative is None else seat.initiative:>2} ", "dim"),
        (fit(seat.name, name_width), tone),
        *gauges,
        *tags,
    )
    return Row(spans, seat.who, 7)


def _folded(seats: Sequence[Seat]) -> Iterator[Seat]:
    """A mob's row stands where its next member acts. Whoever is acting keeps a row of their own."""
    mobs: dict[str, list[Seat]] = {}
    for seat in seats:
        if not seat.acting and (copy := _COPY.fullmatch(seat.name)):
            mobs.setdefault(copy[1], []).append(seat)
    places: dict[int, Seat | None] = {}
    for name, mob in ((name, mob) for name, mob in mobs.items() if len(mob) >= MOB):
        lead = min(mob, key=lambda seat: (seat.out, seat.done))
        up = sum(not seat.out for seat in mob)
        places |= dict.fromkeys(seat.who for seat in mob)
        places[lead.who] = lead._replace(
            name=f"{name} ×{len(mob)}",
            gauges=(Gauge("up", up, len(mob)),),
            tags=(),
            owes=any(seat.owes for seat in mob),
        )
    return filter(None, (places.get(seat.who, seat) for seat in seats))


def order(board: Board, width: int, *, fold: bool = False, changed: Container[int] = ()) -> list[Row]:
    seats = list(_folded(board.seats)) if fold else board.seats
    name_width = min(max((cell_len(seat.name) for seat in seats), default=0), max(8, width // 3 - 1))
    return [_seat(seat, name_width, 8 if width > 56 else 4, seat.who in changed) for seat in seats]


def _owed(board: Board, debts: list[Pending], since: str, *, roomy: bool) -> Iterator[Row]:
    first = debts[0]
    if first.needs is None and not first.working:
        names = listed((board.to.name(each.who) for each in debts), most=6)
        phrase = first.phrase.replace("owes", "owe") if len(debts) > 1 else first.phrase
        yield Row((("! ", "warn"), (names, "strong"), (f" {phrase}", ""), (when(first.command, since), "dim")), first)
        return
    for each in debts:
        needs = when(each.needs is not None, f", needs {each.needs}")
        yield Row((("! ", "warn"), (board.to.name(each.who), "strong"), (f": {each.noun}{needs}", "")), each)
        if each.working and (roomy or each is board.owed[0]):
            yield row(f"  {each.working}", "dim", each)


def _offers(board: Board) -> Iterator[Row]:
    offers: dict[str, list[Pending]] = {}
    for each in board.pending[len(board.owed) :]:
        offers.setdefault(each.phrase, []).append(each)
    for phrase, same in offers.items():
        names = listed(dict.fromkeys(board.to.name(each.who) for each in same), most=4)
        verb = board.to.gm(f" ({same[0].command.split()[0]})")
        yield row(f"? {names} {phrase}{verb}", "dim", same[0])


def waiting(board: Board, since: str = "", *, roomy: bool = True) -> list[Row]:
    """What is owed, what is under way, and what is on offer. `since` is when the round began.

    Without room, only the next roll shows its working.
    """
    waited = when(since, f" since {since}")
    owed = [
        each
        for _, debts in groupby(board.owed, lambda debt: debt.phrase)
        for each in _owed(board, list(debts), waited, roomy=roomy)
    ]
    turn = board.to.seen(board.fight.turn)
    acting = [Row((("▶ ", "accent"), (board.to.names(turn), "strong"), ("'s turn", "")))] if turn and not owed else []
    situation = [row(line, "dim" if line.startswith(" ") else "", hang=4) for line in board.situation]
    return [*acting, *owed, *situation, *_offers(board)]
