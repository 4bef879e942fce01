"""What a command would do, and its odds. Nothing here stores or rolls anything."""

from collections.abc import Callable
from typing import NamedTuple, cast

from events.base import Result
from events.refusal import Refusal
from tracker.engine.decider import Decision
from tracker.engine.dice import NoDice
from tracker.fight.display import Panel
from tracker.fight.posts import Reading
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.history.writer import HistoryCommand
from tracker.session import Session


class Foresight(NamedTuple):
    said: list[str]
    fight: Fight | None = None
    """A copy, as the command would leave it."""
    thread: int = 0


def foresee(session: Session, line: str, pasted: str = "") -> Foresight:
    command = session.read(line, pasted)
    if isinstance(command, HistoryCommand):
        return Foresight(command.preview(session.writer))
    try:
        play = session.dry_run(cast(Decision, command))
    except NoDice as stopped:
        return Foresight([str(stopped)], session.scope().fight.copy())
    threads = [draft.event.thread for draft in play.drafts if draft.event.thread]
    results_first = sorted(play.drafts, key=lambda draft: not isinstance(draft.event, Result))
    said = [draft.headline for draft in results_first if draft.text]
    return Foresight(
        said or ["Nothing changes."], play.state if isinstance(play.state, Fight) else None, (*threads, 0)[0]
    )


def odds(session: Session, line: str = "", versus: str = "") -> Callable[[], list[Panel]]:
    """Without a command, of the roll that is owed. The work is in the function returned, which any thread may call."""
    _, fight, thread = foresee(session, line) if line.strip() else Foresight([], session.scope().fight.copy())
    if fight is None:
        raise Refusal("That command has no odds. Ask about an attack or a post.")
    system = system_of(fight)
    if not versus:
        return lambda: system.odds(fight, thread)
    _, other, other_thread = foresee(session, versus)
    if not (compare := system.compare) or other is None:
        raise Refusal(f"Those cannot be set side by side in {system.title}. Ask about each in turn.")
    return lambda: compare(fight, thread, other, other_thread)


def read_post(session: Session, post: str) -> Reading:
    scope = session.scope()
    if not (reader := scope.system.post_reader):
        raise Refusal(f"A {scope.system.title} fight takes no pasted posts. Use `play` for a script.")
    return reader.read(scope.fight, post)
