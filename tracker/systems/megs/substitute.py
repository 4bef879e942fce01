"""The `substitute` verb: a power or skill in place of one value."""

from typing import Annotated

from events.base import Id
from events.megs import Substituted
from events.refusal import Refusal
from tracker.engine.decider import Deciding
from tracker.fight.for_each import ForEach
from tracker.fight.params import FirstActor
from tracker.language.params import Choice, Flag
from tracker.prose import listed
from tracker.systems.megs import powers
from tracker.systems.megs.params import PowerName
from tracker.systems.megs.powers import Power
from tracker.systems.megs.state import MegsFight


def check_can_serve(fight: MegsFight, who: Id, power: Power, value: str) -> None:
    """It is one value for the whole round, so it cannot change once a check has relied on it."""
    was = fight.substitutions(who).get(power.label, "")
    declared = (effort.use for action in fight.actions.values() for effort in action.efforts if effort.who == who)
    is_in_use = any(power.label in (use.av.name, use.ev.name) for use in declared)
    if fight.round and was not in ("", value) and (is_in_use or power.label in fight.relied_on.get(who, ())):
        raise Refusal(f"{fight[who].name}'s {power.label} has served as {was.upper()} this round, and stays so.")


def choose(deciding: Deciding[MegsFight], who: Id, power: Power, value: str, *, always: bool = False) -> None:
    check_can_serve(deciding.state, who, power, value)
    if deciding.state.substitutions(who).get(power.label, "") != value or always:
        deciding.emit(Substituted(who, power.label, value, always))


class Substitute(ForEach, frozen=True, tag="substitute"):
    """Put a skill or power in place of one value, for this round or `always`. It counts where it is the higher."""

    example = "substitute Ada Martial ov"
    key = "u"
    who: Annotated[tuple[Id, ...], FirstActor("who has it")]
    power: Annotated[str, PowerName("such as Martial Artist or Superspeed", placed=True, key="power")]
    value: Annotated[str, Choice("what it stands in for", ("av", "ev", "ov", "rv", "dex", "none"), placed=True)]
    always: Annotated[bool, Flag("in every round, unless they choose otherwise")] = False

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        fight = deciding.state
        power = powers.named(fight, who, self.power)
        replaces: tuple[str, ...] = power.entry.replaces or (
            ("av", "ev", "ov", "rv", "dex") if power.is_unknown else ()
        )
        if not replaces:
            raise Refusal(f"{power.label} stands in for no value. `sheet` says what it does.")
        if self.value not in (*replaces, "none"):
            raise Refusal(f"{power.label} can stand in for {listed(map(str.upper, replaces), 'or')}.")
        if self.value in ("av", "ev", "dex") and fight.waiting_action(who):
            raise Refusal(f"{fight[who].name} has declared already. `withdraw` first, so that the action can use it.")
        if any(action.bidding_closed and who in action.targets for action in fight.actions.values()):
            raise Refusal("The dice are already rolling. Choose before them, or after the result.")
        choose(deciding, who, power, "" if self.value == "none" else self.value, always=self.always)
