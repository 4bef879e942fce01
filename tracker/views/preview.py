"""What a command would do, and its odds. Nothing here stores or rolls anything."""

from collections.abc import Callable
from typing import NamedTuple, cast

from events.base import Result
from events.refusal import Refusal
from tracker.engine.decider import Decision
from tracker.engine.dice import NoDice
from tracker.fight.display import Panel
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.history.writer import HistoryCommand
from tracker.session import Session


class Preview(NamedTuple):
    said: list[str]
    fight: Fight | None = None
    """A copy, as the command would leave it."""
    action_id: int = 0


def preview_of(session: Session, line: str) -> Preview:
    command = session.read(line)
    if isinstance(command, HistoryCommand):
        return Preview(command.preview(session.writer))
    try:
        deciding = session.dry_run(cast(Decision, command))
    except NoDice as stopped:
        return Preview([str(stopped)], session.parse_context().fight.copy())
    action_ids = [draft.event.action_id for draft in deciding.drafts if draft.event.action_id]
    results_first = sorted(deciding.drafts, key=lambda draft: not isinstance(draft.event, Result))
    said = [draft.headline for draft in results_first if draft.text]
    return Preview(
        said or ["Nothing changes."], deciding.state if isinstance(deciding.state, Fight) else None, (*action_ids, 0)[0]
    )


def odds(session: Session, line: str = "", versus: str = "") -> Callable[[], list[Panel]]:
    """Without a command, of the roll that is owed. The work is in the function returned, which any thread may call."""
    _, fight, action_id = (
        preview_of(session, line) if line.strip() else Preview([], session.parse_context().fight.copy())
    )
    if fight is None:
        raise Refusal("That command has no odds. Ask about an attack or a post.")
    system = system_of(fight)
    if not versus:
        return lambda: system.odds(fight, action_id)
    _, other, other_action_id = preview_of(session, versus)
    if not (compare := system.compare) or other is None:
        raise Refusal(f"Those cannot be set side by side in {system.title}. Ask about each in turn.")
    return lambda: compare(fight, action_id, other, other_action_id)
