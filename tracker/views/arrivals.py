"""Characters as they were read, before they are stored."""

from collections.abc import Iterable, Iterator

from events.names import name_key
from events.sheet import Sheet
from tracker.campaign.roster import Enrolment
from tracker.fight.state import Fight
from tracker.fight.system import load
from tracker.session import Session
from tracker.sheet.edits import changes_between, tell_changes
from tracker.views.rows import Row, row
from tracker.views.sheet import sheet_rows


def _fight_to_judge_by(session: Session, system: str) -> Fight:
    """Its settings say how an ability would be played: the current one, or else a new one."""
    if session.fight and session.fight.system == system:
        return session.fight
    fight: Fight = load(system).state(id=0, name="", system=system)
    for setting in session.campaign.defaults.get(system, ()):
        fight.configure(setting)
    return fight


def sheets(session: Session, entries: Iterable[Enrolment]) -> Iterator[list[Row]]:
    known = {(each.system, name_key(each.name)): each for each in session.campaign.roster.values()}
    for entry in entries:
        old = known.get((entry.system, name_key(entry.name)))
        sheet = entry.applied_to(old or Sheet(entry.name, npc=None))
        changes = tell_changes(changes_between(old, sheet, load(entry.system).fields)) if old else ""
        update = [row(f"Already on the roster. This changes: {changes or 'nothing'}", "warn")] if old else []
        yield [*sheet_rows(sheet, _fight_to_judge_by(session, entry.system)), *update]
