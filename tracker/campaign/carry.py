"""Wounds and points go from a fight to the roster, and from the roster to a fight that was waiting.

They go as gains rather than totals, so that neither of two open fights overwrites the other's.
"""

from events.base import Id
from events.campaign import Carried
from events.sheet import Tallies
from tracker.campaign.roster import save
from tracker.campaign.state import Campaign
from tracker.engine.decider import Deciding, Decision
from tracker.fight.state import Fight
from tracker.fight.system import load, system_of
from tracker.sheet.tallies import difference, tallies_of, with_gains, wound_keys


class Carry(Decision, frozen=True, tag="carry"):
    """Adds a fight's gains to the roster, less what it has added before."""

    automatic = True
    seq: int
    finals: dict[Id, Tallies]
    gains: dict[Id, Tallies]
    earlier: Carried

    def decide(self, deciding: Deciding[Campaign]) -> None:
        campaign, applied, healed, saves = deciding.state, {}, dict(self.earlier.healed), []
        for character in filter(None, map(campaign.roster.get, self.gains | self.earlier.applied)):
            who, fields = character.id, load(character.system).fields
            finals, gains, so_far = (each.get(who, {}) for each in (self.finals, self.gains, self.earlier.applied))
            if self.earlier.gains and self.earlier.seq <= campaign.rested.get(who, 0):
                healed[who] = {key: max(so_far.get(key, 0), gains.get(key, 0)) for key in wound_keys(fields)}
                so_far = so_far | healed[who]
            gains = gains | {key: max(gains.get(key, 0), least) for key, least in healed.get(who, {}).items()}
            due = difference(gains, so_far)
            sheet = with_gains(character, due, finals, fields)
            applied[who] = difference(so_far, difference(character.stats, sheet.stats))
            saves.append((character, sheet, any(sheet.stats[key] != finals.get(key, 0) for key in due)))
        deciding.emit(Carried(self.earlier.fight, self.seq, self.gains, applied, healed))
        for character, sheet, added_up in saves:
            save(deciding, character, sheet, "added to what changed meanwhile" if added_up else "after the fight")


def outcome(fight: Fight) -> tuple[dict[Id, Tallies], dict[Id, Tallies]]:
    """Each roster character's final tallies and gains. Until the fight ends, they have gained nothing."""
    system, finals, gains = system_of(fight), {}, {}
    for each in (*fight.removed.values(), *fight.combatants.values()):
        if each.character:
            tallies = system.referee.after_fight(tallies_of(each, system.fields))
            finals[each.character] = tallies if fight.ended else each.baseline
            gains[each.character] = difference(finals[each.character], each.baseline)
    return finals, {who: gain for who, gain in gains.items() if gain}


def behind(fight: Fight, campaign: Campaign, carried: Carried) -> dict[Id, Tallies]:
    """The roster's tallies, less this fight's own part in them, for each character who has not taken them in."""
    fields, tallies = system_of(fight).fields, {}
    for each in fight.combatants.values():
        if character := campaign.roster.get(each.character):
            elsewhere = difference(tallies_of(character, fields), carried.applied.get(character.id, {}))
            if elsewhere != each.baseline:
                tallies[character.id] = elsewhere
    return tallies
