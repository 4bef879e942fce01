"""The general events in words, for the GM or for the players."""

from collections.abc import Iterable

from events import fight as events
from events.sheet import Change
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.engine.dice import commitment
from tracker.fight import kept_attacks
from tracker.fight.house_rule import HouseRule
from tracker.fight.state import Effect, Fight
from tracker.fight.system import system_of
from tracker.prose import listed, when
from tracker.sheet import labels
from tracker.sheet.edits import as_text, tell_changes
from tracker.sheet.fields import WORDS

tell = Tellers()


def roll(audience: Audience[Fight], event: events.Rolled, faces: str) -> str:
    """For a game that writes its faces in its own way."""
    source = f"{event.source} dice{when(event.reused, ', as before the undo')}"
    source += when(event.fill_in, ", owed after an amendment")
    return audience.of(event.who, f"rolls {faces or f'a total of {event.total}'} ({event.what}, {source})")


@tell.on
def _rolled(audience: Audience[Fight], event: events.Rolled) -> str:
    return roll(audience, event, "+".join(map(str, event.faces)))


def until(last_round: int) -> str:
    return f"through round {last_round}" if last_round else "until lifted"


def lasting(audience: Audience[Fight], effect: Effect | events.EffectBegan) -> str:
    """When an effect ends. Players are not told of the turn of someone hidden, only of its round."""
    whose = effect.until or effect.through
    if not (whose and audience.sees(whose)):
        return until(effect.last_round)
    return f"{'until' if effect.until else 'through'} {audience.name(whose)}'s turn"


def outcome(ended: events.Ended) -> str:
    if len(ended.standing) < len(ended.sides):
        return f"{listed(ended.standing) or 'nobody'} left standing"
    return "undecided"


@tell.on
def _added(audience: Audience[Fight], event: events.Added) -> str:
    sheet = event.sheet
    stats = ", ".join(
        f"{key} {value}"
        for key, value in as_text(sheet, system_of(audience.state).fields).items()
        if key in sheet.stats
    )
    side = f" on the side of {sheet.side}" if sheet.side else ""
    return audience.of(event.who, f"joins{side}{when(sheet.hidden, ' (hidden)')}{audience.gm(stats and f': {stats}')}")


@tell.on
def _rejoined(audience: Audience[Fight], event: events.Rejoined) -> str:
    return audience.gm(audience.of(event.who, "was here before, and takes up the round where they left it"))


@tell.on
def _removed(audience: Audience[Fight], event: events.Removed) -> str:
    return audience.of(event.who, "leaves the fight")


@tell.on
def _edited(audience: Audience[Fight], event: events.Edited) -> str:
    changes = [each for each in event.changes if not (audience.players and each.key == WORDS)]
    return audience.sheet(audience.of(event.who, f": the GM sets {tell_changes(changes) or 'nothing new'}"), event.who)


@tell.on
def _revealed(audience: Audience[Fight], event: events.Revealed) -> str:
    return audience.of(event.who, "is revealed")


@tell.on
def _caught_up(audience: Audience[Fight], event: events.CaughtUp) -> str:
    said = f"takes in what changed outside this fight: {tell_changes(event.changes) or 'nothing new'}"
    return audience.sheet(audience.of(event.who, said), event.who)


def roster_differences(differences: Iterable[Change]) -> str:
    values = (f"{each.key} {each.old or 'none'} here, {each.new or 'none'} there" for each in differences)
    return f"differs from the roster: {'; '.join(values)}"


@tell.on
def _roster_edited(audience: Audience[Fight], event: events.RosterEdited) -> str:
    taken = when(event.taken, f"follows the roster: {tell_changes(event.taken)}")
    not_taken = when(event.not_taken, f"{roster_differences(event.not_taken)}. `set` changes it here")
    said = ", but ".join(filter(None, (taken, not_taken)))
    return audience.gm(said and audience.of(event.who, said))


@tell.on
def _went_out(audience: Audience[Fight], event: events.WentOut) -> str:
    return audience.of(event.who, f"is {event.how}")


@tell.on
def _came_back(audience: Audience[Fight], event: events.CameBack) -> str:
    return audience.of(event.who, "is back in the fight")


@tell.on
def _noted(audience: Audience[Fight], event: events.Noted) -> str:
    return f"Note: {event.text}" if event.public else audience.gm(f"GM's note: {event.text}")


def setting(changed: events.Setting) -> str:
    if changed.section == HouseRule.SECTION:
        return f"house rule {changed.key}={changed.value}"
    return (
        f"the {changed.section} {changed.key} is "
        f"{changed.value if changed.section == kept_attacks.KIND else 'as the GM gave it'}"
    )


@tell.on
def _setting_changed(audience: Audience[Fight], event: events.SettingChanged) -> str:
    said = f"From here on, {setting(event.setting)}"
    return said if event.setting.section == HouseRule.SECTION else audience.gm(said)


@tell.on
def _round_began(audience: Audience[Fight], event: events.RoundBegan) -> str:
    seen = audience.seen(audience.state.combatants) if audience.players and event.round == 1 else []
    return f"Round {event.round} begins{when(seen, f': {audience.state.name}, with {audience.names(seen)}')}"


@tell.on
def _turn_began(audience: Audience[Fight], event: events.TurnBegan) -> str:
    return f"Turn: {audience.names(seen)}" if (seen := audience.seen(event.who)) else ""


@tell.on
def _initiative_set(audience: Audience[Fight], event: events.InitiativeSet) -> str:
    late = when(event.missed, ", too late for this round")
    return audience.sheet(audience.of(event.who, f"acts at {event.count} ({event.working}){late}"), event.who)


@tell.on
def _placed(audience: Audience[Fight], event: events.Placed) -> str:
    seen = audience.seen(event.who)
    if not seen:
        return ""
    where = audience.sheet(f" at {event.count}", *seen)
    if event.beside:
        order = [who for turn in event.ties for who in turn]
        is_before = order.index(event.who[0]) < order.index(event.beside)
        where = when(
            audience.sees(event.beside), f" {'before' if is_before else 'after'} {audience.name(event.beside)}"
        )
    return f"The GM places {audience.names(seen)}{where or ' in the order'}{when(event.always, ', in every round')}"


@tell.on
def _count_released(audience: Audience[Fight], event: events.CountReleased) -> str:
    return audience.of(event.who, "has no fixed count from the next round on")


@tell.on
def _counted(audience: Audience[Fight], event: events.Counted) -> str:
    return audience.sheet(audience.of(event.who, f": {event.name} {event.old} → {event.new}"), event.who)


@tell.on
def _shut_down(audience: Audience[Fight], event: events.ShutDown) -> str:
    said = f"'s {labels.in_group(event.name, event.group)} is {event.reason or 'shut down'}"
    return audience.sheet(audience.of(event.who, said), event.who)


@tell.on
def _restored(audience: Audience[Fight], event: events.Restored) -> str:
    return audience.sheet(
        audience.of(event.who, f"'s {labels.in_group(event.name, event.group)} is restored"), event.who
    )


@tell.on
def _fight_named(audience: Audience[Fight], event: events.FightNamed) -> str:
    return f"This fight is now called {event.name}"


@tell.on
def _waived(audience: Audience[Fight], event: events.Waived) -> str:
    return audience.of(event.who, f"'s {event.what} is waived")


@tell.on
def _discarded(audience: Audience[Fight], event: events.Discarded) -> str:
    return audience.of(event.who, f"is granted a re-roll{audience.gm(f': {event.reason}')}")


@tell.on
def _committed(audience: Audience[Fight], event: events.Committed) -> str:
    return audience.of(event.who, f"'s next roll is witnessed. Commitment: {commitment(event.secret)}")


@tell.on
def _commitment_closed(audience: Audience[Fight], event: events.CommitmentClosed) -> str:
    # It is told even of someone who is hidden by now. `verify` reads the end of a dropped one's sentence.
    whose = f"{audience.name(event.who)}'s commitment"
    if event.dropped_because:
        return f"The GM drops {whose}: {event.dropped_because}. Never opened: {event.commitment}"
    return f"{whose} has been opened, and gives no more dice"


@tell.on
def _witnessed(audience: Audience[Fight], event: events.Witnessed) -> str:
    # A copy without bodies is checked from this sentence, so its form is part of the export format.
    dice = " ".join(f"d{sides}:{face}" for sides, face in zip(event.sides, event.faces, strict=True))
    return f"Witnessed: secret {event.secret} gives {dice} with the word {event.word}"


@tell.on
def _effect_began(audience: Audience[Fight], event: events.EffectBegan) -> str:
    what = f"{when(event.reminder, 'reminder, ')}{event.name}{when(event.helpless, ', helpless')}"
    said = audience.of(event.who, f": {what}, {lasting(audience, event)}")
    return audience.gm(said) if event.reminder else said


@tell.on
def _effect_ended(audience: Audience[Fight], event: events.EffectEnded) -> str:
    said = audience.of(event.who, f": {event.name} ends ({event.reason})")
    return audience.gm(said) if event.reminder else said


@tell.on
def _ended(audience: Audience[Fight], event: events.Ended) -> str:
    return f"The fight ends{audience.gm(f': {outcome(event)}')}"
