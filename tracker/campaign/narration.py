"""The campaign's events in words."""

from events import campaign as events
from tracker.campaign.state import Campaign
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.fight import narration
from tracker.fight.system import load
from tracker.sheet.edits import tell_changes

To = Audience[Campaign]
tell = Tellers()


@tell.on
def _fight_started(to: To, event: events.FightStarted) -> str:
    if event.branch:
        return to.gm(
            f"What if: {event.name} branches from {to.state.name_of(event.branch.fight)} at #{event.branch.seq}"
        )
    return to.gm(f"{event.name} starts ({load(event.system).title})")


@tell.on
def _fight_resumed(to: To, event: events.FightResumed) -> str:
    return to.gm(f"{to.state.name_of(event.fight)} is the current fight")


@tell.on
def _default_set(to: To, event: events.DefaultSet) -> str:
    return to.gm(f"For later {load(event.system).title} fights, {narration.setting(event.setting)}")


@tell.on
def _character_saved(to: To, event: events.CharacterSaved) -> str:
    # Only the GM hears of the roster: a sheet that is open today may be a villain's tomorrow.
    return to.gm(to.of(event.who, f"on the roster, {event.reason}: {tell_changes(event.changes) or 'no change'}"))


@tell.on
def _character_retired(to: To, event: events.CharacterRetired) -> str:
    return to.gm(to.of(event.who, "leaves the roster"))


@tell.on
def _carried(to: To, event: events.Carried) -> str:
    return to.gm(f"The roster is in step with {to.state.name_of(event.fight)}")


@tell.on
def _disputed(to: To, event: events.Disputed) -> str:
    return f"#{event.about} is disputed{to.gm(f' by {event.by}: {event.why}')}"


@tell.on
def _ruled(to: To, event: events.Ruled) -> str:
    return f"The GM rules on #{event.about}{to.gm(f': {event.ruling}')}"
