"""The verbs with which the GM states things outright: damage, healing, ammunition and their own powers."""

from typing import Annotated

from events.base import Id
from events.fight import Setting
from events.megs import AmmoLeft
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.for_each import ForEach
from tracker.fight.params import FirstActor, Group
from tracker.fight.verbs.from_file import ConfigureFromFile
from tracker.language.params import Flag, Number
from tracker.systems.megs import outcomes, powers, sheet
from tracker.systems.megs.catalogue import POWERS
from tracker.systems.megs.params import OneType, PowerName
from tracker.systems.megs.state import MegsFight


class Damage(ForEach, frozen=True, tag="damage"):
    """State RAPs of damage outright. They are physical unless `type=` says otherwise."""

    example = "damage Brute 3"
    who: Annotated[tuple[Id, ...], Group("who takes it")]
    raps: Annotated[int, Number("how much", 1, placed=True)]
    type: OneType = "physical"
    killing: Annotated[bool, Flag("killing damage, which goes below 0")] = False

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        track, killing = sheet.TYPES[self.type].track, self.raps if self.killing else 0
        outcomes.hurt(deciding, who, track, self.raps, killing, deciding.state.new_action_id)


class Heal(Decision, frozen=True, tag="heal"):
    """Give back lost BODY, MIND or SPIRIT, up to full. Without `type=`, the first of those that is hurt."""

    example = "heal Ada 3"
    who: Annotated[tuple[Id, ...], Group("who is healed", fallen="all")]
    amount: Annotated[int, Number("how much, at most", 1, placed=True)]
    type: OneType = ""

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        tracks, emitted = [sheet.TYPES[self.type].track] if self.type else sheet.TRACKS, len(deciding.events)
        for who in self.who:
            if hurt := [track for track in tracks if sheet.damage(deciding.state[who], track)]:
                outcomes.heal(deciding, who, hurt[0], self.amount)
        if len(deciding.events) == emitted:
            outcomes.heal(deciding, self.who[0], tracks[0], self.amount)  # The log says that there was nothing to heal.


class Reload(ForEach, frozen=True, tag="reload"):
    """Fill a gadget's ammunition."""

    example = 'reload Ada "Dart Gun"'
    who: Annotated[tuple[Id, ...], FirstActor("whose")]
    gadget: Annotated[str, PowerName("which gadget", placed=True, key="gadget")]

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        gadget = powers.named(deciding.state, who, self.gadget).label
        full = powers.number(deciding.state[who], gadget, "Ammo")
        if full is None:
            raise Refusal(f"{gadget} has no Ammo.")
        deciding.emit(AmmoLeft(who, gadget, full))


class Powers(ConfigureFromFile, frozen=True, tag="powers"):
    """Add powers to the catalogue, or change them, from a TOML file. They go into the log."""

    example = "powers my-powers.toml default"

    def read(self, content: str) -> list[Setting]:
        return POWERS.settings_from(content)
