"""Corrections that a fight's report has to mention, though they are in another stream."""

from collections.abc import Iterator
from typing import cast

from events.campaign import Disputed, Ruled
from events.chain import CAMPAIGN, Record
from events.history import Jump
from events.store.filter import Filter
from tracker.audit.corrections import corrections
from tracker.history.timeline import Timeline
from tracker.history.voids import void_test


def undone_disputes(timeline: Timeline, fight: int, upto: int) -> Iterator[Record]:
    """And undone rulings."""
    log, is_void = timeline.log, void_test(timeline, upto)
    for record in log.records(Filter(CAMPAIGN, kinds=(Disputed, Ruled), players=True), fight, upto):
        if is_void(record) and log.record(cast(Disputed | Ruled, record.event).about).fight == fight:
            yield record


def fights_corrected_meanwhile(timeline: Timeline, fight: int, upto: int) -> Iterator[int]:
    """Others in which something that players were told was taken back since this fight was started."""
    log = timeline.log
    its_last = timeline.last(fight, upto)
    last = its_last.seq if its_last and timeline.campaign(upto).current != fight else upto
    jumped = {record.fight for record in log.records(Filter(kinds=(Jump,), players=True), fight, last)}
    for other in sorted(jumped - {fight, CAMPAIGN}):
        if any(each.record.seq > fight for each in corrections(log, other, last)):
            yield other
