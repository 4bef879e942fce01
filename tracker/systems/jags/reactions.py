"""Blocks and dodges, which a hit offers its target until what follows from it is rolled."""

from typing import Annotated, ClassVar

from events.base import Id
from events.jags import OwedRoll, Reaction, ReaSpent, RollCalledFor, Target
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import OfferedTo
from tracker.fight.pending import Pending, offer
from tracker.language.params import Number
from tracker.language.words import quote
from tracker.prose import when
from tracker.sheet.fields import needed
from tracker.systems.jags import blows, conditions, tables
from tracker.systems.jags.declarations import Modifier
from tracker.systems.jags.state import REACTIONS, JagsFight


def _victim(hit: OwedRoll) -> Id:
    return hit.other if hit.what == "damage" else hit.who


def _attacker(hit: OwedRoll) -> Id:
    return hit.who if hit.what == "damage" else hit.other


def _open_hits(fight: JagsFight) -> list[OwedRoll]:
    """Each as the roll that it owes: a blow's damage, or the save against a beam."""
    hits = (roll for roll in fight.owed_rolls if roll.what in ("damage", "save") and roll.attack.skill is not None)
    return [hit for hit in hits if hit.action_id not in fight.answered and _victim(hit) in fight.combatants]


def _why_not(fight: JagsFight, hit: OwedRoll, how: Reaction) -> str:
    victim, cost = fight[_victim(hit)], tables.blows(fight).short_action
    if how == "block" and hit.attack.ranged:
        return "A ranged attack cannot be blocked. It can be dodged."
    if victim.helpless or not conditions.can_act(victim):
        return f"{victim.name} is in no state to {how}."
    left = conditions.rea_left(fight, victim.id)
    return f"{victim.name} has {left} REA left this round, and a {how} takes {cost}." if left < cost else ""


def open_to(fight: JagsFight) -> list[tuple[Id, Reaction]]:
    """Who may react now, and how."""
    ways = ((_victim(hit), how) for hit in _open_hits(fight) for how in REACTIONS if not _why_not(fight, hit, how))
    return list(dict.fromkeys(ways))


def offers(fight: JagsFight) -> list[Pending]:
    return [
        offer(how, who, how, f"{how} {quote(fight[who].name)} {when(how not in fight[who].stats, 'skill=')}")
        for who, how in open_to(fight)
    ]


class React(Decision, frozen=True):
    how: ClassVar[Reaction]
    who: Id
    skill: Annotated[int | None, Number("the number to roll against; by default the sheet's", most=1000)] = None
    mod: Modifier = 0

    def decide(self, deciding: Deciding[JagsFight]) -> None:
        fight, how = deciding.state, self.how
        hit = self._hit(fight)
        skill = needed(fight[self.who], how, "state skill=N") if self.skill is None else self.skill
        working = f"{how} {skill}{blows.as_modified(self.mod)} − the hit's margin {hit.margin}"
        number = Target(skill + self.mod - hit.margin, working)
        owed = OwedRoll(how, self.who, fight.new_action_id, hit.action_id, _attacker(hit), target=number)
        deciding.emit(RollCalledFor(self.who, owed, action_id=owed.action_id))
        cost = tables.blows(fight).short_action
        deciding.emit(ReaSpent(self.who, cost, f"the {how}", reacts=True, action_id=owed.action_id))

    def _hit(self, fight: JagsFight) -> OwedRoll:
        """Of several, the oldest that they can answer so."""
        hits = [hit for hit in _open_hits(fight) if _victim(hit) == self.who]
        if not hits:
            raise Refusal(
                f"{fight[self.who].name} has nothing to {self.how}. "
                "A hit can be blocked or dodged once, before its damage roll."
            )
        possible = next((hit for hit in hits if not _why_not(fight, hit, self.how)), None)
        if not possible:
            raise Refusal(_why_not(fight, hits[0], self.how))
        return possible


class Block(React, frozen=True, tag="block"):
    """Block a hit that is not ranged, before its damage roll. It has to be made by as much as the hit was.

    It is a Short action. Of several hits, it meets the first.
    """

    example = "block Ada skill=12"
    key = "o"
    how = "block"
    who: Annotated[Id, OfferedTo("who is hit", kind="block")]


class Dodge(React, frozen=True, tag="dodge"):
    """Dodge a hit, before its damage roll. It has to be made by as much as the hit was.

    It is a Short action. Of several hits, it meets the first.
    """

    example = "dodge Ada skill=12"
    key = "g"
    how = "dodge"
    who: Annotated[Id, OfferedTo("who is hit", kind="dodge")]
