"""A round or a fight, written up as a post for the players."""

from collections.abc import Iterator
from itertools import groupby
from typing import cast

from events.chain import Receipt, Record
from events.fight import Rolled, RoundBegan
from tracker.audit.entry import Entry, Section
from tracker.history.timeline import Timeline
from tracker.prose import in_runs, when
from tracker.views import formats
from tracker.views.actions import Action, Told, actions
from tracker.views.board import Board, OrderRow
from tracker.views.formats import Line, Paragraph, Part, plain
from tracker.views.story import Story, quoted, story_of
from tracker.views.to_do import to_do

_BETWEEN = " · "


def _rounds(story: Story) -> Iterator[tuple[str, list[Record]]]:
    """Each with its title. One in which players were told nothing is left out."""
    for number, group in groupby(story.records, lambda each: each.round):
        records = list(group)
        if any(each.public for each in records):
            yield f"{story.now.fight.name}, {f'round {number}' if number else 'the line-up'}", records


def _corrections(story: Story) -> list[Section]:
    entries = [Entry(each.record, "\n".join(map(str, quoted(each)))) for each in story.corrections]
    return [Section("Corrections", entries, story.notes)] if entries or story.notes else []


def _state_of(order_row: OrderRow) -> str:
    gauges = (
        f"{each.reading} {each.word or each.label}" for each in order_row.gauges if each.full or not order_row.out
    )
    return ", ".join((*gauges, *order_row.tags))


def _sides(board: Board) -> Iterator[Paragraph]:
    """Copies in the same state are named together."""
    states = {each.who: _state_of(each) for each in board.order_rows}
    sides: dict[str, list[tuple[str, str]]] = {}
    for each in board.visible:
        sides.setdefault(board.side_of(each, sides), []).append((each.name, states[each.id]))
    for side, members in sides.items():
        runs = (
            f"{name} {state}".strip()
            for state, alike in groupby(members, lambda member: member[1])
            for name in in_runs(name for name, _ in alike)
        )
        yield [Line("line", [Part(side, strong=True), Part(f" {_BETWEEN.join(runs)}")])]


def _roll(roll: Told, *, with_its_purpose: bool) -> str:
    """As its sentence gives it, without where the dice came from."""
    faces = roll.entry.headline.removeprefix(f"{roll.subject} rolls ").rpartition(" (")[0]
    return f"{roll.subject}{when(with_its_purpose, f' {cast(Rolled, roll.event).what}')} {faces}"


def _dice(told: list[Action], blank_face: int) -> list[Paragraph]:
    """In the order of rolling."""
    rolls = sorted((each for action in told for each in action.rolls), key=lambda each: each.entry.record.seq)
    events = [cast(Rolled, each.event) for each in rolls]
    purposes = {event.what for event in events}
    said = [_roll(each, with_its_purpose=len(purposes) > 1) for each in rolls]
    if any(blank_face in event.faces for event in events):
        said.append(f"A {blank_face} adds nothing")
    parts = [Part(each + _BETWEEN) for each in said[:-1]] + [Part(each) for each in said[-1:]]
    return [[Line("dice", parts)], []] if rolls else []


def _post(story: Story) -> Iterator[Paragraph]:
    presenter = story.now.system.presenter
    for title, records in _rounds(story):
        told = actions(records, presenter)
        yield [plain("title", title)]
        for action in told:
            lines = [Line("line", action.line()), *(plain("working", proof) for proof in action.proofs)]
            if said := [line for line in lines if line.parts]:
                yield said
        yield []
        yield from _dice(told, presenter.blank_face)
    yield from formats.paragraphs_of(_corrections(story))
    yield [plain("title", "How things stand")]
    yield from _sides(story.then)
    if not (story.then.fight.ended or story.then.fight.preparing):
        yield from ([plain("line", line)] for line in presenter.still_in_play(story.then.audience))
    yield [Line("line", [Part("Next", strong=True), Part(f" {'. '.join(to_do(story.now))}.")])]
    yield [plain("line", f"Receipt {Receipt.of(story.tip)}")]


def _standing_in_full(order_row: OrderRow) -> str:
    gauges = (f"{each.label} {each.reading}" for each in order_row.gauges)
    return f"{order_row.name}: {', '.join((*gauges, *order_row.tags)) or 'standing'}"


def _in_full(story: Story) -> Iterator[Paragraph]:
    rounds = (
        Section(title, [Entry(each, each.public) for each in records if each.public and not each.is_a(RoundBegan)])
        for title, records in _rounds(story)
    )
    standing = [*map(_standing_in_full, story.then.order_rows), *story.then.situation]
    return formats.paragraphs_of(
        [
            *(section for section in rounds if section.entries),
            *_corrections(story),
            Section("How things stand", lines=standing),
            Section("Waiting now on", lines=to_do(story.now)),
            Section("Receipt", lines=[str(Receipt.of(story.tip))]),
        ]
    )


def report(
    timeline: Timeline, fight: int, round: int | None = None, format: str = "markdown", *, full: bool = False
) -> str:
    """`full` gives every line that players were told. The page always has those."""
    story = story_of(timeline, fight, round)
    if format == "html":
        from tracker.views.page.page import page  # So that only a page waits for Jinja.

        return page(timeline, story)
    return formats.render(_in_full(story) if full else _post(story), format)
