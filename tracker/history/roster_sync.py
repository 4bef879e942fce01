"""Keeps the roster and the fights in step, with commands that the program gives itself."""

from collections.abc import Mapping, Sequence
from typing import cast

from events.campaign import Carried
from events.chain import CAMPAIGN, Record, first_event_of
from events.fight import Ended
from events.history import Jump
from tracker.campaign import carry
from tracker.fight.state import Fight
from tracker.fight.verbs.roster import CatchUp, FollowRoster, edited_characters
from tracker.history.writer import Writer


def after_command(writer: Writer, written: Sequence[Record], carried_before: Mapping[int, int]) -> None:
    """`written` is what the command appended. `carried_before` is `Campaign.carried` as it was until then."""
    fights = {record.fight for record in written if record.is_a(Ended, Jump)}
    if not fights and all(record.fight != CAMPAIGN for record in written):
        return  # Ordinary play reaches the roster only when the fight ends.
    if CAMPAIGN in fights:
        # An undo there may have passed over what fights had carried. That belongs to them, so it is carried again.
        passed_over = {fight for fight, _ in carried_before.items() ^ writer.campaign.carried.items()}
        fights = (fights | passed_over) & set(writer.campaign.fights.values())
    for number in sorted(fights):
        fight = writer.projection(number).state
        if command := carry_from(writer, fight):
            writer.decide_and_append(CAMPAIGN, command, f"(carry from {fight.name})")
    _update_current_fight(writer)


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
