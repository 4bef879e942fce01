"""The campaign's events in words."""

from events import campaign as events
from tracker.campaign.state import Campaign
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.fight import narration
from tracker.fight.system import load
from tracker.sheet.edits import tell_changes

tell = Tellers()


@tell.on
def _fight_started(audience: Audience[Campaign], event: events.FightStarted) -> str:
    if event.branch:
        return audience.gm(
            f"What if: {event.name} branches from {audience.state.name_of(event.branch.fight)} at #{event.branch.seq}"
        )
    return audience.gm(f"{event.name} starts ({load(event.system).title})")


@tell.on
def _fight_resumed(audience: Audience[Campaign], event: events.FightResumed) -> str:
    return audience.gm(f"{audience.state.name_of(event.fight)} is the current fight")


@tell.on
def _fight_renamed(audience: Audience[Campaign], event: events.FightRenamed) -> str:
    return ""  # The fight's own event says so.


@tell.on
def _fight_archived(audience: Audience[Campaign], event: events.FightArchived) -> str:
    return audience.gm(f"{audience.state.name_of(event.fight)} is archived. `resume` brings it back")


@tell.on
def _default_set(audience: Audience[Campaign], event: events.DefaultSet) -> str:
    return audience.gm(f"For later {load(event.system).title} fights, {narration.setting(event.setting)}")


@tell.on
def _character_saved(audience: Audience[Campaign], event: events.CharacterSaved) -> str:
    # Only the GM hears of the roster: a sheet that is open today may be a villain's tomorrow.
    return audience.gm(
        audience.of(event.who, f"on the roster, {event.reason}: {tell_changes(event.changes) or 'no change'}")
    )


@tell.on
def _character_retired(audience: Audience[Campaign], event: events.CharacterRetired) -> str:
    return audience.gm(audience.of(event.who, "leaves the roster"))


@tell.on
def _carried(audience: Audience[Campaign], event: events.Carried) -> str:
    return audience.gm(f"The roster is in step with {audience.state.name_of(event.fight)}")


@tell.on
def _disputed(audience: Audience[Campaign], event: events.Disputed) -> str:
    return f"#{event.about} is disputed{audience.gm(f' by {event.by}: {event.why}')}"


@tell.on
def _ruled(audience: Audience[Campaign], event: events.Ruled) -> str:
    return f"The GM rules on #{event.about}{audience.gm(f': {event.ruling}')}"
