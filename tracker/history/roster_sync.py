"""Keeps the roster and the fights in step, with commands that the program gives itself."""

from collections.abc import Mapping, Sequence
from typing import cast

from events.campaign import Carried
from events.chain import CAMPAIGN, Record, first_event_of
from events.fight import Ended
from events.history import Jump
from tracker.campaign import carry
from tracker.campaign.roster import Rest
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.fight.verbs.roster import CatchUp, FollowRoster, edited_characters
from tracker.history.writer import Writer
from tracker.prose import listed
from tracker.sheet.tallies import wound_keys


def after_command(writer: Writer, written: Sequence[Record], carried_before: Mapping[int, int]) -> None:
    """`written` is what the command appended. `carried_before` is `Campaign.carried` as it was until then."""
    streams = {record.fight for record in written if record.is_a(Ended, Jump)}
    if not streams and all(record.fight != CAMPAIGN for record in written):
        return  # Ordinary play reaches the roster only when the fight ends.
    if CAMPAIGN in streams:
        # An undo there may have passed over what fights had carried. That belongs to them, so it is carried again.
        streams |= _fights_whose_carry_changed(carried_before, writer.campaign.carried)
    for number in sorted(streams.intersection(writer.campaign.fights.values())):
        fight = writer.projection(number).state
        if command := carry_from(writer, fight):
            writer.decide_and_append(CAMPAIGN, command, f"(carry from {fight.name})")
    _update_current_fight(writer)


def _fights_whose_carry_changed(before: Mapping[int, int], now: Mapping[int, int]) -> set[int]:
    return {fight for fight in before.keys() | now.keys() if before.get(fight) != now.get(fight)}


def _last_carried(writer: Writer, fight: int) -> Carried:
    seq = writer.campaign.carried.get(fight)
    return cast(Carried, writer.log.record(seq).event) if seq else Carried(fight, 0, {}, {})


def carry_from(writer: Writer, fight: Fight) -> carry.Carry | None:
    """The command that the roster needs, if the fight has ended, been reopened or been amended."""
    earlier = _last_carried(writer, fight.id)
    finals, gains = carry.finals_and_gains(fight)
    if fight.private or gains == earlier.gains:
        return None
    return carry.Carry(first_event_of(writer.next_seq), finals, gains, earlier)


def _update_current_fight(writer: Writer) -> None:
    fight = writer.fight
    if not fight or fight.ended or fight.private:
        return
    if edited := edited_characters(fight, writer.campaign.roster):
        writer.decide_and_append(fight.id, FollowRoster(edited), "(follow the roster)")
    if behind := carry.not_taken_in(fight, writer.campaign, _last_carried(writer, fight.id)):
        writer.decide_and_append(fight.id, CatchUp(behind), "(catch up with the roster)")


def wounds_out_of_reach(fight: Fight | None, rest: Rest) -> list[str]:
    """`rest` heals the roster, which has none of a fight's wounds until that has ended."""
    if not fight or fight.ended:
        return []
    wounds = wound_keys(system_of(fight).fields)
    rested = (each for each in fight.combatants.values() if each.character in rest.who)
    names = listed(each.name for each in rested if any(each.stats.get(key) for key in wounds))
    return [f"Still wounded in {fight.name}: {names}. `end` it before `rest`, or use `set`."] if names else []
