"""Wounds and points go from a fight to the roster, and from the roster to a fight that was waiting.

They go as gains rather than totals, so that neither of two open fights overwrites the other's.
"""

from events.base import Id
from events.campaign import Carried, Reason
from events.sheet import Sheet, Tallies
from tracker.campaign.roster import save
from tracker.campaign.state import Campaign
from tracker.engine.decider import Deciding, Decision
from tracker.fight.state import Character, Fight
from tracker.fight.system import load, system_of
from tracker.sheet.fields import Fields
from tracker.sheet.tallies import added, difference, tallies_of, with_gains, wound_keys


class Carry(Decision, frozen=True, tag="carry"):
    """Adds a fight's gains to the roster, less what it has added before."""

    automatic = True
    seq: int
    """The number that its `Carried` event will have."""
    finals: dict[Id, Tallies]
    gains: dict[Id, Tallies]
    earlier: Carried
    """What this fight carried last time, which a correction has to allow for."""

    def decide(self, deciding: Deciding[Campaign]) -> None:
        campaign = deciding.state
        applied: dict[Id, Tallies] = {}
        healed = dict(self.earlier.healed)
        new_sheets: list[tuple[Character, Sheet, Reason]] = []
        for who in self.gains | self.earlier.applied:
            character = campaign.roster.get(who)
            if not character:
                continue  # They have retired since.
            fields = load(character.system).fields
            finals, already_applied = self.finals.get(who, {}), self.earlier.applied.get(who, {})
            if self._has_rested_since(campaign, who):
                healed[who] = self._wounds_caused(who, fields)
                already_applied = already_applied | healed[who]

            due = difference(self._gains_at_least(who, healed.get(who, {})), already_applied)
            sheet = with_gains(character, due, finals, fields)
            applied[who] = added(already_applied, difference(sheet.stats, character.stats))
            is_as_the_fight_left_them = all(sheet.stats.get(key) == finals.get(key, 0) for key in due)
            reason: Reason = "after the fight" if is_as_the_fight_left_them else "added to what changed meanwhile"
            new_sheets.append((character, sheet, reason))

        deciding.emit(Carried(self.earlier.fight, self.seq, self.gains, applied, healed))
        for character, sheet, reason in new_sheets:
            save(deciding, character, sheet, reason)

    def _has_rested_since(self, campaign: Campaign, who: Id) -> bool:
        """Whether a rest has healed the wounds that this fight carried before."""
        return bool(self.earlier.gains) and self.earlier.seq <= campaign.rested.get(who, 0)

    def _wounds_caused(self, who: Id, fields: Fields) -> Tallies:
        """In the fight as it was, or as it is now, whichever is worse."""
        before, now = self.earlier.applied.get(who, {}), self.gains.get(who, {})
        return {key: max(before.get(key, 0), now.get(key, 0)) for key in wound_keys(fields)}

    def _gains_at_least(self, who: Id, healed: Tallies) -> Tallies:
        """A correction that lessens a healed wound must not take it off the roster a second time."""
        gains = self.gains.get(who, {})
        return gains | {key: max(gains.get(key, 0), wound) for key, wound in healed.items()}


def finals_and_gains(fight: Fight) -> tuple[dict[Id, Tallies], dict[Id, Tallies]]:
    """Each roster character's final tallies and gains. Until the fight ends, they have gained nothing."""
    system, finals, gains = system_of(fight), {}, {}
    for each in (*fight.removed.values(), *fight.combatants.values()):
        if each.character:
            tallies = system.referee.after_fight(tallies_of(each, system.fields))
            finals[each.character] = tallies if fight.ended else each.baseline
            gains[each.character] = difference(finals[each.character], each.baseline)
    return finals, {who: gain for who, gain in gains.items() if gain}


def not_taken_in(fight: Fight, campaign: Campaign, carried: Carried) -> dict[Id, Tallies]:
    """The roster's tallies, less this fight's own part in them, for each character who has not taken them in."""
    fields, tallies = system_of(fight).fields, {}
    for each in fight.combatants.values():
        if character := campaign.roster.get(each.character):
            elsewhere = difference(tallies_of(character, fields), carried.applied.get(character.id, {}))
            if elsewhere != each.baseline:
                tallies[character.id] = elsewhere
    return tallies
