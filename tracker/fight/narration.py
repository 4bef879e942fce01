"""The general events in words, for the GM or for the players."""

from collections.abc import Iterable

from events import fight as events
from events.sheet import Change
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.engine.dice import commitment
from tracker.fight import kept
from tracker.fight.state import Fight
from tracker.fight.switch import Switch
from tracker.fight.system import system_of
from tracker.prose import listed, when
from tracker.sheet.edits import as_text, tell_changes

To = Audience[Fight]
tell = Tellers()


def roll(to: To, event: events.Rolled, faces: str) -> str:
    """For a game that writes its faces in its own way."""
    source = f"{event.source} dice{when(event.reused, ', as before the undo')}"
    return to.of(event.who, f"rolls {faces or f'a total of {event.total}'} ({event.what}, {source})")


@tell.on
def _rolled(to: To, event: events.Rolled) -> str:
    return roll(to, event, "+".join(map(str, event.faces)))


def until(last_round: int) -> str:
    return f"through round {last_round}" if last_round else "until lifted"


def outcome(ended: events.Ended) -> str:
    if len(ended.standing) < len(ended.sides):
        return f"{listed(ended.standing) or 'nobody'} left standing"
    return "undecided"


@tell.on
def _added(to: To, event: events.Added) -> str:
    sheet = event.sheet
    stats = ", ".join(
        f"{key} {value}" for key, value in as_text(sheet, system_of(to.state).fields).items() if key in sheet.stats
    )
    side = f" on the side of {sheet.side}" if sheet.side else ""
    return to.of(event.who, f"joins{side}{when(sheet.hidden, ' (hidden)')}{to.gm(stats and f': {stats}')}")


@tell.on
def _removed(to: To, event: events.Removed) -> str:
    return to.of(event.who, "leaves the fight")


@tell.on
def _edited(to: To, event: events.Edited) -> str:
    return to.sheet(to.of(event.who, f": the GM sets {tell_changes(event.changes) or 'nothing new'}"), event.who)


@tell.on
def _revealed(to: To, event: events.Revealed) -> str:
    return to.of(event.who, "is revealed")


@tell.on
def _caught_up(to: To, event: events.CaughtUp) -> str:
    said = f"takes in what changed outside this fight: {tell_changes(event.changes) or 'nothing new'}"
    return to.sheet(to.of(event.who, said), event.who)


def roster_differences(differences: Iterable[Change]) -> str:
    values = (f"{each.key} {each.old or 'none'} here, {each.new or 'none'} there" for each in differences)
    return f"differs from the roster: {'; '.join(values)}"


@tell.on
def _roster_edited(to: To, event: events.RosterEdited) -> str:
    taken = when(event.taken, f"follows the roster: {tell_changes(event.taken)}")
    not_taken = when(event.not_taken, f"{roster_differences(event.not_taken)}. `set` changes it here")
    said = ", but ".join(filter(None, (taken, not_taken)))
    return to.gm(said and to.of(event.who, said))


@tell.on
def _went_out(to: To, event: events.WentOut) -> str:
    return to.of(event.who, f"is {event.how}")


@tell.on
def _came_back(to: To, event: events.CameBack) -> str:
    return to.of(event.who, "is back in the fight")


@tell.on
def _noted(to: To, event: events.Noted) -> str:
    return f"Note: {event.text}" if event.public else to.gm(f"GM's note: {event.text}")


def setting(changed: events.Setting) -> str:
    if changed.section == Switch.SECTION:
        return f"house rule {changed.key}={changed.value}"
    return (
        f"the {changed.section} {changed.key} is "
        f"{changed.value if changed.section == kept.KIND else 'as the GM gave it'}"
    )


@tell.on
def _setting_changed(to: To, event: events.SettingChanged) -> str:
    said = f"From here on, {setting(event.setting)}"
    return said if event.setting.section == Switch.SECTION else to.gm(said)


@tell.on
def _round_began(to: To, event: events.RoundBegan) -> str:
    seen = to.seen(to.state.combatants) if to.players and event.round == 1 else []
    return f"Round {event.round} begins{when(seen, f': {to.state.name}, with {to.names(seen)}')}"


@tell.on
def _turn_began(to: To, event: events.TurnBegan) -> str:
    return f"Turn: {to.names(seen)}" if (seen := to.seen(event.who)) else ""


@tell.on
def _initiative_set(to: To, event: events.InitiativeSet) -> str:
    late = when(event.missed, ", too late for this round")
    return to.sheet(to.of(event.who, f"acts at {event.count} ({event.working}){late}"), event.who)


@tell.on
def _waived(to: To, event: events.Waived) -> str:
    return to.of(event.who, f"'s {event.what} is waived")


@tell.on
def _discarded(to: To, event: events.Discarded) -> str:
    return to.of(event.who, f"is granted a re-roll{to.gm(f': {event.reason}')}")


@tell.on
def _committed(to: To, event: events.Committed) -> str:
    return to.of(event.who, f"'s next roll is witnessed. Commitment: {commitment(event.secret)}")


@tell.on
def _witnessed(to: To, event: events.Witnessed) -> str:
    # A copy without bodies is checked from this sentence, so its form is part of the export format.
    dice = " ".join(f"d{sides}:{face}" for sides, face in zip(event.sides, event.faces, strict=True))
    return f"Witnessed: secret {event.secret} gives {dice} with the word {event.word}"


@tell.on
def _effect_began(to: To, event: events.EffectBegan) -> str:
    said = to.of(event.who, f": {when(event.reminder, 'reminder, ')}{event.name}, {until(event.last_round)}")
    return to.gm(said) if event.reminder else said


@tell.on
def _effect_ended(to: To, event: events.EffectEnded) -> str:
    said = to.of(event.who, f": {event.name} ends ({event.reason})")
    return to.gm(said) if event.reminder else said


@tell.on
def _ended(to: To, event: events.Ended) -> str:
    return f"The fight ends{to.gm(f': {outcome(event)}')}"
