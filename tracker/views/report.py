"""A round or a fight, written up for the players."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby

from events.chain import Receipt, Record
from events.fight import Rolled, RoundBegan, TurnBegan
from events.history import Jump
from events.refusal import Refusal
from tracker.audit.corrections import Correction, corrections
from tracker.audit.elsewhere import fights_corrected_meanwhile, undone_disputes
from tracker.audit.entry import Entry, Section
from tracker.engine.audience import Audience
from tracker.history.timeline import Timeline
from tracker.prose import counted, when
from tracker.views import formats
from tracker.views.board import Board, OrderRow


def _records(timeline: Timeline, fight: int, round: int | None, upto: int) -> list[Record]:
    """The story as it now stands. What was taken back has a section of its own."""
    live = (each for each in timeline.live(fight, upto) if not each.is_a(Jump))
    records = [each for each in live if round in (None, each.round)]
    if round is not None and not records:
        raise Refusal(f"That fight has no round {round}.")
    return records


def _standing(order_row: OrderRow) -> str:
    gauges = (f"{each.label} {each.text or each.value}{when(each.full, f'/{each.full}')}" for each in order_row.gauges)
    return f"{order_row.name}: {', '.join((*gauges, *order_row.tags)) or 'standing'}"


def _closing(board: Board, receipt: Receipt) -> list[Section]:
    owed = [
        f"{board.audience.name(each.who)} {each.phrase}{when(each.needs is not None, f', needing {each.needs}')}"
        for each in board.owed
    ]
    return [Section("Waiting now on", lines=owed or ["Nobody"]), Section("Receipt", lines=[str(receipt)])]


def _told_correction(correction: Correction) -> Entry:
    record, heading = correction.record, correction.record.public
    if correction.restored:
        heading += ", and restores it"
    elif record.is_a(Jump) and not (correction.voided or correction.instead):
        heading += ", which changes nothing that was told"
    lines = [f"Round {record.round}: {heading}" if record.round else heading]
    for label, records in (("Void", correction.voided), ("Now", correction.instead)):
        for each in records:
            in_round = when(each.round != record.round, f", round {each.round}")
            lines.append(f"{label}{in_round}: {each.public.splitlines()[0]}")
    return Entry(record, "\n".join(lines))


def _corrections(timeline: Timeline, fight: int, round: int | None, upto: int) -> list[Section]:
    """A round's report also has those of the round before, which may have come after that round was posted."""
    every = corrections(timeline.log, fight, upto)
    recent = [each for each in every if round is None or max(each.rounds) >= round - 1]
    earlier = len(every) - len(recent)
    lines = [f"The report of the whole fight lists {counted(earlier, 'earlier correction')}."] if earlier else []
    lines += [f"Void: {record.public}" for record in undone_disputes(timeline, fight, upto)]
    for other in fights_corrected_meanwhile(timeline, fight, upto):
        state = timeline.fight(other, upto)
        name = Audience(state, players=True, unasked=True).fight_name(state.name)
        lines.append(f"Another fight has been corrected, and its own report says how: {name}")
    return [Section("Corrections", list(map(_told_correction, recent)), lines)] if every or lines else []


def _steps(timeline: Timeline, records: list[Record]) -> Iterator[dict[str, object]]:
    """One for each turn, with the table as the players saw it when that turn was over."""
    turns: list[list[Record]] = []
    for record in records:
        if not turns or (record.public and record.is_a(RoundBegan, TurnBegan)):
            turns.append([])
        turns[-1].append(record)
    for turn in turns:
        if lines := [each.public.split("\n") for each in turn if each.public]:
            board = Board(timeline.fight(turn[-1].fight, turn[-1].seq), players=True)
            yield {"round": turn[-1].round, "lines": lines, "order_rows": board.order_rows}


def report(timeline: Timeline, fight: int, round: int | None = None, format: str = "markdown") -> str:
    tip = timeline.log.tip()
    now = Board(timeline.fight(fight, tip.seq), players=True)
    records = _records(timeline, fight, round, tip.seq)
    corrected = _corrections(timeline, fight, round, tip.seq)
    closing = _closing(now, Receipt.of(tip))
    if format == "html":
        from jinja2 import Environment

        page = Environment(autoescape=True).from_string(files(__package__).joinpath("report.html").read_text("utf-8"))
        return page.render(
            title=now.fight.name,
            game=now.system.title,
            steps=list(_steps(timeline, records)),
            corrected=corrected,
            closing=closing,
        )
    rounds = [
        Section(f"{now.fight.name}, {f'round {number}' if number else 'the line-up'}", entries)
        for number, group in groupby(records, lambda each: each.round)
        if (entries := [Entry(each, each.public) for each in group if each.public and not each.is_a(RoundBegan)])
    ]
    then = now if round is None else Board(timeline.fight(fight, records[-1].seq), players=True)
    return formats.render(
        [
            *rounds,
            *corrected,
            Section("How things stand", lines=[*map(_standing, then.order_rows), *then.situation]),
            *closing,
        ],
        format,
    )


def last_round(timeline: Timeline, fight: int) -> int:
    """The current one, unless nothing has happened in it yet."""
    current = timeline.fight(fight).round
    began = timeline.latest(fight, RoundBegan)
    since = timeline.live(fight, since=began.seq if began else 0)
    happened = any(each.is_a(Rolled) for each in since)
    return current if happened or current < 2 else current - 1
