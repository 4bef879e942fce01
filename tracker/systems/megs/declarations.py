"""The verbs that declare an Action Check other than an attack."""

from typing import Annotated

from msgspec.structs import replace

from events.base import Id
from events.megs import Declared, Effort, Origin, PointsSpent, Purpose, Use
from events.names import same_name
from events.refusal import Refusal
from tracker import limits
from tracker.engine.decider import Deciding, Decision
from tracker.fight.for_each import ForEach
from tracker.fight.params import FirstActor, Group, Who
from tracker.fight.state import Combatant
from tracker.language.matching import pick
from tracker.language.params import Flag, Number
from tracker.sheet.fields import needed
from tracker.systems.megs import actions, powers, sheet, tables, values
from tracker.systems.megs.actions import left_after
from tracker.systems.megs.house_rules import DESPERATION
from tracker.systems.megs.outcomes import PUSH_COST
from tracker.systems.megs.params import Av, Columns, Ev, HoldName, Now, OneType, PowerName, StopAt, Unskilled
from tracker.systems.megs.sheet import MOST_APS, TYPES
from tracker.systems.megs.state import MegsFight


def _alone(deciding: Deciding[MegsFight], purpose: Purpose, effort: Effort, *, now: bool) -> None:
    actions.declare(deciding, Declared(purpose, (effort,), now=now))


class PlainCheck(Decision, frozen=True, tag="check"):
    """Declare an Action Check against stated values, with no target."""

    example = "check Ada av=7 ev=7 ov=5 rv=5"
    who: Annotated[tuple[Id, ...], FirstActor("who tries")]
    av: Annotated[int, Number("the Acting Value", most=MOST_APS)]
    ov: Annotated[int, Number("the Opposing Value", most=MOST_APS)]
    ev: Annotated[int | None, Number("the Effect Value; by default the AV", most=MOST_APS)] = None
    rv: Annotated[int | None, Number("the Resistance Value; by default the OV", most=MOST_APS)] = None
    ov_shift: Columns = 0
    rv_shift: Columns = 0
    unskilled: Unskilled = False
    now: Now = False
    stop_at: StopAt = None

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        ev = self.av if self.ev is None else self.ev
        rv = self.ov if self.rv is None else self.rv
        effort = Effort(
            0, "physical", self.av, ev, self.ov, rv,
            unskilled=self.unskilled, ov_shift=self.ov_shift, rv_shift=self.rv_shift, stop_at=self.stop_at,
        )  # fmt: skip
        for who in self.who:
            _alone(deciding, "check", replace(effort, who=actions.free_to_act(deciding.state, who).id), now=self.now)


def _desperation(fight: MegsFight, combatant: Combatant, depth: int) -> tuple[int, int | None]:
    """Its cost, and the most that it heals. `depth` is how far the track is below 0."""
    if DESPERATION(fight) == "book":
        return 15, None
    if combatant.npc:
        raise Refusal("Under desperation=knights, only a player's character may pay for it.")
    return (1, depth) if depth else (20, None)


class Recover(ForEach, frozen=True, tag="recover"):
    """Declare a Recovery Check. Someone who is out makes theirs at once."""

    example = "recover Ada desperation"
    who: Annotated[tuple[Id, ...], FirstActor("who recovers")]
    type: OneType = ""
    desperation: Annotated[bool, Flag("Desperation Recovery, for Hero Points")] = False
    now: Now = False

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        combatant = deciding.state[who]
        hurt = [name for name, type in TYPES.items() if sheet.damage(combatant, type.track) and self.type in ("", name)]
        if not hurt or combatant.object or combatant.out == "dead":
            raise Refusal(f"{combatant.name} has no such damage to recover from.")
        if len(hurt) > 1:
            raise Refusal(f"Say which damage: {' or '.join(f'type={name}' for name in hurt)}.")
        track = TYPES[hurt[0]].track
        value = needed(combatant, track)
        depth = max(0, -(sheet.current(combatant, track) or 0))
        cost, most = _desperation(deciding.state, combatant, depth) if self.desperation else (0, None)
        effort = Effort(who, hurt[0], value, value, depth, depth, cap=most)
        _alone(deciding, "recovery", effort, now=self.now or bool(combatant.out))
        if cost:
            left, action_id = left_after(combatant, cost), deciding.state.last_action_id
            deciding.emit(PointsSpent(who, cost, "Desperation Recovery", left, action_id=action_id))


class Escape(ForEach, frozen=True, tag="escape"):
    """Try to break a grapple or any other hold, against its strength. The hold says with what; by default, STR."""

    example = "escape Ada"
    who: Annotated[tuple[Id, ...], FirstActor("who is held")]
    hold: Annotated[str, HoldName("which, if there are several; by default the worst", key="from")] = ""
    av: Av = None
    ev: Ev = None
    now: Now = False

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        fight = deciding.state
        combatant = fight.able_to_act(who)
        breakable = {hold.grip.state: hold for hold in fight.holds_on(who) if hold.can_be_broken}
        if not breakable:
            raise Refusal(f"Nobody is holding {combatant.name}. `release` ends a poison or a dazzle.")
        hold = pick(self.hold or actions.hindrance(fight, who) or next(iter(breakable)), breakable, "hold called")
        keys = hold.grip.escape or (TYPES[hold.type].effect,) * 2
        av_origin, av = values.attribute(fight, who, keys[0], "state av=N") if self.av is None else (Origin(), self.av)
        ev_origin, ev = values.attribute(fight, who, keys[1], "state ev=N") if self.ev is None else (Origin(), self.ev)
        use = Use(av_origin, ev_origin, grip=hold.grip)
        _alone(deciding, "escape", Effort(who, hold.type, av, ev, hold.strength, hold.strength, use=use), now=self.now)


class Push(Decision, frozen=True, tag="push"):
    """Push an attribute or a power, at no cost in actions. It is all four values of the check.

    Its RAPs add to it for this round, at 3 Hero Points each. A failed roll drops it to 0 until `restore`.
    """

    example = "push Ada str"
    who: Annotated[Id, Who("who pushes")]
    ability: Annotated[str, PowerName("an attribute or a power", placed=True, key="ability")]
    most: Annotated[int | None, Number("the most APs that they will pay for", 1)] = None

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        fight = deciding.state
        combatant = actions.free_to_act(fight, self.who)
        left_after(combatant, PUSH_COST)
        if name := same_name(self.ability, sheet.ATTRIBUTES):
            aps = 0 if combatant.is_shut_down(name) else needed(combatant, name)
        else:
            power = powers.named(fight, self.who, self.ability)
            name, aps = power.label, power.aps
        if not aps or name in fight.pushes.get(self.who, ()):
            raise Refusal(f"{combatant.name}'s {name} has no APs to push, or is pushed already.")
        label = name.upper() if name in sheet.ATTRIBUTES else name
        effort = Effort(
            self.who, "physical", aps, aps, aps, aps, label, cap=self.most, use=Use(Origin(name), Origin(name))
        )
        _alone(deciding, "push", effort, now=True)


class Interact(ForEach, frozen=True, tag="interact"):
    """Persuade, intimidate or interrogate: INFL and AURA, or Charisma if higher, against INFL and SPIRIT. No damage."""

    example = "interact Ada Brute"
    who: Annotated[tuple[Id, ...], FirstActor("who speaks")]
    target: Annotated[tuple[Id, ...], Group("to whom")]
    ov_shift: Columns = 0
    rv_shift: Columns = 0
    now: Now = False

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        fight = deciding.state
        actions.free_to_act(fight, who)
        limits.within(len(self.target), tables.MOST_TARGETS, "targets")
        if who in self.target:
            raise Refusal("Name someone else to speak to.")
        (av_origin, av), (ev_origin, ev) = (_to_interact(fight, who, key) for key in ("infl", "aura"))
        use = Use(av_origin, ev_origin, does="effect", kinds=(), reach="ranged")
        effort = Effort(who, "mystical", av, ev, ov_shift=self.ov_shift, rv_shift=self.rv_shift, use=use)
        actions.declare(deciding, Declared("interaction", (effort,), self.target, now=self.now))


def _to_interact(fight: MegsFight, who: Id, key: str) -> tuple[Origin, int]:
    charisma = powers.best(powers.serving(fight, who, "interaction"))
    if charisma and charisma.aps >= fight[who].stats.get(key, 0):
        return Origin(charisma.label, key), charisma.aps
    return values.attribute(fight, who, key, "give them Charisma")
