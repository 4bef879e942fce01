"""A round or a fight as one HTML file, which replays it and checks it.

Every sentence of the fight on it is a row's own words, so that its script can hold them against the chain.
"""

import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from itertools import accumulate, takewhile
from typing import NamedTuple, cast

from jinja2 import Environment

from events.base import Declaration
from events.chain import Receipt, Record, Tip
from events.fight import Committed, Noted, Rolled, RoundBegan, TurnBegan, Witnessed
from events.store.filter import Filter
from events.store.log import Log
from tracker.history.timeline import Timeline
from tracker.prose import when
from tracker.views.actions import Action, Told, actions
from tracker.views.page import plot
from tracker.views.page.course import course_of
from tracker.views.story import Story, quoted
from tracker.views.to_do import to_do

_FACE = re.compile(r"(?:d[0-9]+:)?[0-9]+")
_ROWS_AFTER = 1000
"""The most rows that a page carries past its own, up to the next action. The receipt of its post may cover them."""


class Piece(NamedTuple):
    text: str
    style: str = ""
    sides: int = 0
    """For a die. Its text is then the face, after any size."""
    inside: Sequence["Piece"] = ()


class Shown(NamedTuple):
    """A row, whose pieces make up all that players were told of it."""

    seq: int
    pieces: list[Piece]
    subject: str = ""


class Step(NamedTuple):
    """A card, or the start of a round or a turn."""

    kind: str
    seq: int
    round: int
    front: list[Shown]
    inside: Sequence[Shown] = ()
    label: str = ""


def _dice(said: str, roll: Rolled) -> list[Piece]:
    """A sentence gives the faces in their order, and then where they came from."""
    verb, rolls, rest = said.partition("rolls ")
    faces, bracket, source = rest.rpartition(" (")
    dice, at = [], 0
    for sides, found in zip(roll.sides if roll.faces else (), _FACE.finditer(faces), strict=False):
        dice += [Piece(faces[at : found.start()]), Piece(found[0], sides=sides)]
        at = found.end()
    together = Piece(faces, "sum", inside=[*dice, Piece(faces[at:])])
    return [Piece(verb + rolls, "dim"), together, Piece(bracket + source, "more")]


def _shown(told: Told) -> Shown:
    said, line_break, working = told.entry.text.removeprefix(told.subject).partition("\n")
    pieces = (
        _dice(said, told.event) if isinstance(told.event, Rolled) else [Piece(said, when(told.clause.harm, "harm"))]
    )
    every = (Piece(told.subject, "name"), *pieces, Piece(line_break + working, "more working"))
    return Shown(told.entry.record.seq, [piece for piece in every if piece.text], told.subject)


def _as_told(record: Record) -> Shown:
    """The first round's start goes on to the line-up."""
    heading, colon, line_up = record.public.partition(":") if record.is_a(RoundBegan) else (record.public, "", "")
    return Shown(record.seq, [Piece(heading), Piece(colon + line_up, when(colon, "dim"))])


def _is_in_front(told: Told) -> bool:
    return isinstance(told.event, Rolled) or (told.matters and not told.clause.is_an_aside)


def _card(action: Action) -> Step:
    in_front = [not action.initiative and _is_in_front(each) for each in action.told]
    if not (action.initiative or any(in_front)):
        in_front = [True] * len(in_front)
    front = [_shown(each) for each, is_in_front in zip(action.told, in_front, strict=True) if is_in_front]
    inside = [_shown(each) for each, is_in_front in zip(action.told, in_front, strict=True) if not is_in_front]
    kind = "card" if action.initiative or any(each.matters for each in action.told) else "card minor"
    return Step(kind, action.landed.seq, action.landed.round, front, inside, when(action.initiative, "Initiative"))


def _steps(story: Story) -> list[Step]:
    starts = (each for each in story.records if each.public and each.is_a(RoundBegan, TurnBegan))
    steps = [
        Step("round" if each.is_a(RoundBegan) else "turn", each.seq, each.round, [_as_told(each)]) for each in starts
    ]
    steps += map(_card, actions(story.records, story.now.system.presenter))
    return sorted(steps, key=lambda step: step.seq)


def _ends_of(steps: Sequence[Step], last: int) -> list[int]:
    """For each step, the event after which it shows the table: its own last, unless the next step lands sooner."""
    if not steps:
        return []
    landed = [step.seq for step in steps]
    own_ends = (max([step.seq, *(row.seq for row in step.front)]) for step in steps)
    ends = [min(end, following - 1) for end, following in zip(own_ends, [*landed[1:], last + 1], strict=True)]
    return [*accumulate(ends[:-1], max), last]


def _commitment_of(log: Log, roll: Record) -> int:
    secret = cast(Witnessed, roll.event).secret
    made = log.records(Filter(roll.fight, kinds=(Committed,)), last=roll.seq, backwards=True, page=20)
    return next((each.seq for each in made if cast(Committed, each.event).secret == secret), roll.seq)


def _with_commitments(log: Log, first: int, last: int) -> int:
    """Where a stretch has to start, to hold the commitment of each witnessed roll in it."""
    while first <= last:
        rolls = log.records(Filter(kinds=(Witnessed,)), first, last)
        first, last = min([first, *(_commitment_of(log, roll) for roll in rolls)]), first - 1
    return first


def _stretch(timeline: Timeline, story: Story, quoted_rows: Sequence[int]) -> tuple[Tip, list[Record]]:
    """An unbroken run of the log with all that the page shows, and the link that it follows from."""
    log, fight = timeline.log, story.now.fight.id
    shown = [*(each.seq for each in story.records if each.public), *quoted_rows] or [story.tip.seq]
    first, last = _with_commitments(log, min(shown), max(shown)), max(shown)

    def is_no_news(record: Record) -> bool:
        return not record.public or (record.fight == fight and not record.is_a(Declaration, Rolled, Witnessed, Noted))

    after = log.records(Filter(), last + 1, min(last + _ROWS_AFTER, story.tip.seq))
    before = Tip(first - 1, log.record(first - 1).hash) if first > 1 else Tip()
    return before, [*log.records(Filter(), first, last), *takewhile(is_no_news, after)]


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def page(timeline: Timeline, story: Story) -> str:
    fight, system = story.now.fight, story.now.system
    steps, corrections = _steps(story), list(map(quoted, story.corrections))
    before, rows = _stretch(timeline, story, [line.record.seq for lines in corrections for line in lines])
    in_steps = {row.seq for step in steps for row in (*step.front, *step.inside)}

    first, last = (story.records[0].seq, story.records[-1].seq) if story.records else (story.tip.seq + 1, story.tip.seq)
    course, ends = course_of(timeline, fight.id, first, last), _ends_of(steps, last)
    charts = ((f"{system.presenter.harm_unit} taken", course.harm), (f"{system.points.upper()} in hand", course.points))
    script = _asset("check.js") + _asset("replay.js")

    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment.from_string(_asset("page.html")).render(
        title=fight.name,
        game=system.title,
        blank_face=system.presenter.blank_face,
        steps=list(zip(steps, ends, strict=True)),
        course=course,
        peaks=course.peaks(),
        side_by_name={change.tile.name: change.tile.side for change in course.changes if change.tile},
        plots=[plot.plot(title, gains, ends) for title, gains in charts if gains and ends],
        plot_size=(plot.WIDTH, plot.HEIGHT),
        corrections=corrections,
        notes=story.notes,
        to_do=to_do(story.now),
        rest=[_as_told(row) for row in rows if row.public and row.seq not in in_steps],
        log={"before": [before.seq, before.hash], "rows": [row.for_players() for row in rows]},
        receipt=Receipt.of(Tip(rows[-1].seq, rows[-1].hash)),
        style=_asset("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
