"""A secret that players have been shown never gives another die, whatever is undone or amended."""

from typing import cast

from events.fight import Witnessed
from events.store.filter import Filter
from events.store.log import Log
from tracker.fight.verbs.commitments import CloseCommitment
from tracker.history.writer import Writer

LINE = "(close a commitment whose secret is published)"


def published_secrets(log: Log, fight: int) -> set[str]:
    """The state knows only of the rolls that hold, so this asks the log."""
    return {cast(Witnessed, record.event).secret for record in log.records(Filter(fight, kinds=(Witnessed,)))}


def close_spent_commitments(writer: Writer) -> None:
    fight = writer.fight
    if not fight or not fight.commitments:
        return
    published = published_secrets(writer.log, fight.id)
    for who in [who for who, secret in fight.commitments.items() if secret in published]:
        writer.decide_and_append(fight.id, CloseCommitment(who), LINE)
