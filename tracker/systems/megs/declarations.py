"""The verbs that declare an Action Check."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from events.base import Id
from events.megs import Declared, Effort, PointsSpent, Purpose
from events.refusal import Refusal
from events.sheet import Ability
from tracker import limits
from tracker.engine.decider import Deciding, Decision
from tracker.fight.for_each import ForEach
from tracker.fight.kept_attacks import KeptAttackName
from tracker.fight.params import Actors, FirstActor, Group
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Combatant
from tracker.language.matching import matching, pick
from tracker.language.params import Choice, Flag, Name, Number
from tracker.sheet.fields import needed
from tracker.systems.megs import sheet, tables, team_attack
from tracker.systems.megs.abilities import aps_of, damage_type, powers
from tracker.systems.megs.actions import left_after
from tracker.systems.megs.hero_points import OneType
from tracker.systems.megs.manoeuvres import MANOEUVRES
from tracker.systems.megs.referee import MegsReferee
from tracker.systems.megs.sheet import MOST_APS, TYPES
from tracker.systems.megs.state import MegsFight

DESPERATION_COST = 15

Av = Annotated[int | None, Number("the Acting Value, stated outright", most=MOST_APS)]
Ev = Annotated[int | None, Number("the Effect Value, stated outright", most=MOST_APS)]
Ov = Annotated[int | None, Number("the Opposing Value, stated outright", most=MOST_APS)]
Rv = Annotated[int | None, Number("the Resistance Value, stated outright", most=MOST_APS)]
Columns = Annotated[int, Number("column shifts stated outright; positive helps the defender", -100, 100)]
StopAt = Annotated[int | None, Number("program dice stop rolling on doubles at this total")]
Now = Annotated[bool, Flag("take it at once, and leave the turn order alone")]
Unskilled = Annotated[bool, Flag("without the skill: OV and RV +2 columns")]


class PowerName(Name, kw_only=True):
    key: str = "with"

    def options(self, context: ParseContext) -> Sequence[str]:
        return [name for each in context.fight.standing for name in powers(each)]


def power_of(combatant: Combatant, name: str, *, stated: bool) -> Ability | None:
    """A power that is not on the sheet will do, as a label, if its numbers are stated."""
    on_sheet = powers(combatant)
    if not name or (stated and not matching(name, on_sheet)):
        return None
    return pick(name, on_sheet, f"power on {combatant.name}'s sheet called")


def declare(deciding: Deciding[MegsFight], declared: Declared) -> None:
    fight = deciding.state
    members = {effort.who: fight[effort.who].name for effort in declared.efforts}
    joined = team_attack.forming(fight, declared.targets, now=declared.now) if declared.team else None
    for who, name in members.items():
        if (joined and who in joined.members) or (not declared.now and fight.waiting_action(who)):
            raise Refusal(f"{name} has already declared an action. `withdraw` takes it back.")
        if joined and any(each.who == who for each in joined.defenders):
            raise Refusal(f"{name} is defending against that attack.")
        if not declared.now and not fight.has_action_left(who):
            raise Refusal(f"{name} has no Dice Action left this round. Add `now` to allow one anyway.")
    deciding.emit(replace(declared, action_id=joined.action_id if joined else fight.new_action_id))


class Attack(Decision, frozen=True, tag="attack"):
    """Declare an attack. Declared early, it is held until the attacker's turn.

    Several attackers each make their own, or with `team` one Team Attack. Several targets make a Multi-Attack.
    """

    example = "attack Ada Brute critical"
    key = "a"
    who: Annotated[tuple[Id, ...], Actors("who attacks; by default, whoever's turn it is")]
    target: Annotated[tuple[Id, ...], Group("whom")]
    team: Annotated[bool, Flag("a Team Attack")] = False
    manoeuvre: Annotated[str, Flag("a combat manoeuvre", tuple(MANOEUVRES))] = ""
    power: Annotated[str, PowerName("an attack power, which gives AV and EV")] = ""
    type: Annotated[tuple[str, ...], Choice("the damage types", tuple(TYPES), many=True)] = ()
    killing: Annotated[bool, Flag("killing damage, which goes below 0")] = False
    now: Now = False
    use: Annotated[str, KeptAttackName()] = ""
    av: Av = None
    ev: Ev = None
    ov: Ov = None
    rv: Rv = None
    ov_shift: Columns = 0
    rv_shift: Columns = 0
    unskilled: Unskilled = False
    cap: Annotated[int | None, Number("with pull-punch, the most RAPs to do")] = None
    stop_at: StopAt = None

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        fight = deciding.state
        self._check_shape()
        targets = tuple(fight[target].id for target in self.target)
        for attackers in [self.who] if self.team else [(who,) for who in self.who]:
            efforts = tuple(effort for who in attackers for effort in self._efforts(fight.able_to_act(who)))
            declare(deciding, Declared("attack", efforts, targets, self.team, self.now))
        team = team_attack.forming(fight, targets, now=False) if self.team and not self.now else None
        if team and not set(fight.turn).isdisjoint(team.members):
            MegsReferee().reorder(deciding)  # A team acts on its slowest member's count.

    def _check_shape(self) -> None:
        limits.within(len(self.target), tables.MOST_TARGETS, "targets")
        if self.team and len(self.target) > 1:
            raise Refusal("A Team Attack cannot be combined with Multi-Attack. Choose one target.")
        if set(self.who) & set(self.target):
            raise Refusal("Nobody attacks themselves. Name another target.")
        if self.manoeuvre == "charge" and self.ev is None:
            raise Refusal("The GM gives the EV of a Charge: add ev=N.")
        if self.cap is not None and self.manoeuvre != "pull-punch":
            raise Refusal("Only a pulled punch caps its damage: add `pull-punch`.")
        if self.manoeuvre in ("grapple", "knockback") and set(self.type) - {"physical"}:
            raise Refusal(f"A {MANOEUVRES[self.manoeuvre].title} is physical. Leave out type=.")

    def _efforts(self, attacker: Combatant) -> list[Effort]:
        power = power_of(attacker, self.power, stated=self.av is not None or self.ev is not None)

        def value(stated: int | None, key: str, label: str) -> int:
            if stated is not None:
                return stated
            return aps_of(power) if power else needed(attacker, key, f"state {label}=N")

        return [
            Effort(
                attacker.id,
                type,
                value(self.av, TYPES[type].acting, "av"),
                value(self.ev, TYPES[type].effect, "ev"),
                ov=self.ov,
                rv=self.rv,
                power=power.name if power else self.power,
                manoeuvre=self.manoeuvre,
                unskilled=self.unskilled,
                killing=self.killing,
                cap=self.cap,
                ov_shift=self.ov_shift,
                rv_shift=self.rv_shift,
                stop_at=self.stop_at,
            )
            for type in self.type or [damage_type(power) if power else "physical"]
        ]


def _alone(deciding: Deciding[MegsFight], purpose: Purpose, effort: Effort, *, now: bool) -> None:
    declare(deciding, Declared(purpose, (effort,), now=now))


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
        for combatant in map(deciding.state.able_to_act, self.who):
            _alone(deciding, "check", replace(effort, who=combatant.id), now=self.now)


class Recover(ForEach, frozen=True, tag="recover"):
    """Declare a Recovery Check. Someone who is out makes theirs at once."""

    example = "recover Ada desperation"
    who: Annotated[tuple[Id, ...], FirstActor("who recovers")]
    type: OneType = ""
    desperation: Annotated[bool, Flag(f"Desperation Recovery, for {DESPERATION_COST} Hero Points")] = False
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
        _alone(
            deciding,
            "recovery",
            Effort(who, hurt[0], value, value, depth, depth),
            now=self.now or bool(combatant.out),
        )
        if self.desperation:
            left = left_after(combatant, DESPERATION_COST)
            deciding.emit(
                PointsSpent(
                    who, DESPERATION_COST, "Desperation Recovery", left, action_id=deciding.state.last_action_id
                )
            )


class Escape(ForEach, frozen=True, tag="escape"):
    """Try to break a grapple: STR against the strength of the hold. Any RAPs break it."""

    example = "escape Ada"
    who: Annotated[tuple[Id, ...], FirstActor("who is held")]
    av: Av = None
    ev: Ev = None
    now: Now = False

    def decide_for(self, deciding: Deciding[MegsFight], who: Id) -> None:
        combatant, hold = deciding.state.able_to_act(who), deciding.state.grapples.get(who)
        if not hold:
            raise Refusal(f"Nobody is holding {combatant.name}.")
        av, ev = (
            needed(combatant, "str", f"state {key}=N") if stated is None else stated
            for key, stated in (("av", self.av), ("ev", self.ev))
        )
        _alone(deciding, "escape", Effort(who, "physical", av, ev, hold.strength, hold.strength), now=self.now)
