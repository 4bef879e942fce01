"""The verbs that take up an offer around a blow: blocking it, and the collision after its knockback."""

from typing import Annotated

from events.base import Id
from events.megs import Barrier, Declared, Effort, Use
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import OfferedTo, Who
from tracker.language.matching import matching, pick
from tracker.language.params import Flag, Number
from tracker.sheet.fields import needed
from tracker.systems.megs import actions, powers, sheet, values
from tracker.systems.megs.check import work_out
from tracker.systems.megs.manoeuvres import BLOCK_SIZES
from tracker.systems.megs.params import PowerName
from tracker.systems.megs.referee import blockable
from tracker.systems.megs.state import MegsFight


class Block(Decision, frozen=True, tag="block"):
    """Block the open attack, before its first die, for this round's Dice Action: DEX against its AV.

    With one RAP the attack meets the thing's BODY, and damages the thing. Otherwise their OV is 2 columns lower.
    """

    example = "block Ada door body=6"
    key = "b"
    who: Annotated[Id, OfferedTo("who is attacked", kind="block")]
    size: Annotated[str, Flag("how large the thing is; by default a small shield", tuple(BLOCK_SIZES))] = ""
    thing: Annotated[str, PowerName("a gadget of theirs, or an object in the fight")] = ""
    body: Annotated[int | None, Number("the thing's BODY", most=sheet.MOST_APS)] = None

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        fight = deciding.state
        name = actions.free_to_act(fight, self.who).name
        attack = next((each for each in fight.actions.values() if self.who in blockable(fight, each)), None)
        if not attack:
            raise Refusal(
                f"{name} has nothing to block, or no Dice Action left. "
                "A block comes after a physical attack is announced, and before its first die."
            )
        if waiting := fight.waiting_action(self.who):
            actions.withdraw(deciding, waiting, self.who, "the Dice Action goes to a block")
        av = max(
            check.av.base + check.av.points for check in work_out(fight, attack) if check.effort.type == "physical"
        )
        size = self.size or ("shield" if self.thing or self.body is not None else "hand")
        origin, dex = values.attribute(fight, self.who, "dex", "")
        shift = BLOCK_SIZES[size]
        effort = Effort(self.who, "physical", dex, dex, av, av, ov_shift=shift, rv_shift=shift, use=Use(origin, origin))
        actions.declare(
            deciding, Declared("block", (effort,), now=True, barrier=self._barrier(fight, attack.action_id, size))
        )

    def _barrier(self, fight: MegsFight, attack: int, size: str) -> Barrier:
        if self.body is not None or (size == "hand" and not self.thing):
            return Barrier(attack, self.thing or size, self.body)
        gadgets = [power.label for power in powers.working(fight, self.who) if power.is_gadget]
        objects = {each.name: each for each in fight.combatants.values() if each.object and not each.out}
        if matching(self.thing, gadgets):
            gadget = powers.named(fight, self.who, self.thing).label
            if (body := powers.number(fight[self.who], gadget, "BODY")) is not None:
                return Barrier(attack, gadget, body, is_gadget=True)
        elif matching(self.thing, objects):
            found = pick(self.thing, objects, "object")
            return Barrier(attack, found.name, needed(found, "body", "state body=N"), found.id)
        raise Refusal("Give the thing's BODY with body=N, or name a gadget or an object that has one with with=NAME.")


class Collide(Decision, frozen=True, tag="collide"):
    """Someone who was just knocked back hits something: the distance against BODY, for them and for what they hit."""

    example = "collide Brute Wall"
    who: Annotated[Id, Who("who was knocked back")]
    into: Annotated[Id | None, Who("whom or what they hit, if that is in the fight")] = None
    distance: Annotated[int | None, Number("in APs; by default the knockback's", 1, sheet.MOST_APS)] = None

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        fight = deciding.state
        knockback = fight.knockbacks.get(self.who)
        if not knockback or knockback.by not in fight.combatants or self.into == self.who:
            raise Refusal(f"{fight[self.who].name} has not just been knocked back, or needs something else to hit.")
        aps = self.distance or knockback.distance
        effort = Effort(knockback.by, "physical", aps, aps, use=Use(ov="body", reach="missile", area=True))
        targets = (self.who,) if self.into is None else (self.who, fight[self.into].id)
        actions.declare(deciding, Declared("collision", (effort,), targets, now=True))
