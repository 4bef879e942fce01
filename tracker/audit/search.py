"""Finds events across the campaign, as the GM or the players were told of them."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated

from events import codec
from events.base import Kind, Spend
from events.history import Amended, Redone, Rewound, Undone
from events.names import folded, name_key
from events.refusal import Refusal
from events.store.filter import Filter
from events.store.log import END, PAGE
from tracker.audit.entry import Entry, told
from tracker.campaign.fights import FightName
from tracker.history.timeline import Timeline
from tracker.history.voids import void_test
from tracker.language.params import Flag, Name, Number, Words
from tracker.language.verbs import Command
from tracker.prose import listed, shown

_KINDS = {"spend": (Spend,), "undo": (Undone, Redone), "amend": (Rewound, Amended)}


class Search(Command, frozen=True, tag="find"):
    """Words to look for, and any of: fight= round= who= kind= since= until="""

    words: Annotated[str, Words("text to look for")] = ""
    fight: Annotated[int | None, FightName("in this fight")] = None
    round: Annotated[int | None, Number("in this round")] = None
    who: Annotated[str, Name("about this combatant, by their whole name")] = ""
    kind: Annotated[str, Name("such as roll, spend, resolved or undo")] = ""
    since: Annotated[str, Name("from this day")] = ""
    until: Annotated[str, Name("up to and including this day")] = ""
    void: Annotated[bool, Flag("with what was undone or amended away")] = True


def _kinds(kind: str) -> tuple[Kind, ...]:
    kind = name_key(kind)
    found = [each for tag, each in codec.TYPES.items() if kind in tag or issubclass(each, _KINDS.get(kind, ()))]
    if not found:
        endings = (tag.rpartition(".")[2] for tag in codec.TYPES)
        raise Refusal(f"There is no kind {shown(kind)}. Try {listed(['roll', *_KINDS, *endings], 'or')}.")
    return tuple(found)


def _midnight(day: str, later: int = 0) -> str:
    """The GM's own midnight, as the log writes time."""
    try:
        return datetime.combine(date.fromisoformat(day) + timedelta(later), time()).astimezone(UTC).isoformat()[:19]
    except (ValueError, OverflowError) as error:
        raise Refusal(f"{shown(day)} is no date. Write it like 2026-03-14.") from error


def entries(
    timeline: Timeline,
    search: Search,
    *,
    players: bool = False,
    upto: int = END,
    backwards: bool = False,
    page: int = PAGE,
) -> Iterator[Entry]:
    wanted = Filter(
        search.fight,
        search.round,
        _kinds(search.kind) if search.kind else None,
        search.who or None,
        search.words or None,
        _midnight(search.since) if search.since else None,
        _midnight(search.until, 1) if search.until else None,
        players=players,
    )
    is_void = void_test(timeline, upto)
    for record in timeline.log.records(wanted, last=upto, backwards=backwards, page=page):
        text = told(record, players=players)
        # Asking by name must not show players which "someone" that was.
        if players and name_key(search.who) not in folded(text):
            continue
        entry = Entry(record, text, is_void(record))
        if search.void or not entry.void:
            yield entry
