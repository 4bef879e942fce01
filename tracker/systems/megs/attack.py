"""The `attack` verb."""

from typing import Annotated, cast

from msgspec.structs import replace

from events.base import Id
from events.fight import Noted
from events.megs import Declared, Effort, Grip, Origin, Use, Value
from events.refusal import Refusal
from tracker import limits
from tracker.engine.decider import Deciding, Decision
from tracker.fight.kept_attacks import KeptAttackName
from tracker.fight.params import Actors, Group
from tracker.language.params import Choice, Flag, Name, Number
from tracker.prose import listed
from tracker.systems.megs import actions, holds, powers, substitute, tables, team_attack, wielding
from tracker.systems.megs.manoeuvres import MANOEUVRES
from tracker.systems.megs.params import Av, Columns, Ev, Now, Ov, PowerName, Rv, StopAt, Unskilled
from tracker.systems.megs.referee import MegsReferee
from tracker.systems.megs.sheet import TYPES
from tracker.systems.megs.state import MegsFight
from tracker.systems.megs.wielding import Weapon


class Attack(Decision, frozen=True, tag="attack"):
    """Declare an attack. Declared early, it is held until the attacker's turn.

    Several attackers each make their own, or with `team` one Team Attack. Several targets make a Multi-Attack,
    unless the power covers an area.
    """

    example = "attack Ada Brute critical"
    key = "a"
    who: Annotated[tuple[Id, ...], Actors("who attacks; by default, whoever's turn it is")]
    target: Annotated[tuple[Id, ...], Group("whom")]
    team: Annotated[bool, Flag("a Team Attack")] = False
    manoeuvre: Annotated[
        tuple[str, ...], Flag("combat manoeuvres, whose shifts add", tuple(MANOEUVRES), many=True)
    ] = ()
    power: Annotated[str, PowerName("a power, a skill or a gadget")] = ""
    serves_as: Annotated[str, Choice("what a substituting skill gives; by default AV", ("av", "ev"), key="for")] = ""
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
    area: Annotated[bool, Flag("one roll against each target's own values, with no Multi-Attack")] = False
    inflicts: Annotated[str, Name("no damage, but a hold of this name until they `escape`")] = ""
    kind: Annotated[
        str, Name("such as fire or gas, for armour against one kind; by default the power's, or impact")
    ] = ""
    cap: Annotated[int | None, Number("with pull-punch, the most RAPs to do")] = None
    distance: Annotated[int | None, Number("with pull-punch, the most APs of knockback; by default none")] = None
    stop_at: StopAt = None

    def decide(self, deciding: Deciding[MegsFight]) -> None:
        fight = deciding.state
        self._check_shape()
        fight.check_has(self.target)
        armed = self._without_the_disarmed(deciding) if self.power and len(self.who) > 1 else self.who
        if not self.team:
            for who in armed:
                actions.declare(deciding, Declared("attack", self._efforts(deciding, who), self.target, now=self.now))
            return
        efforts = tuple(effort for who in armed for effort in self._efforts(deciding, who))
        if len(self.target) > 1 and not all(effort.use.area for effort in efforts):
            raise Refusal("A Team Attack cannot be combined with Multi-Attack. Choose one target.")
        actions.declare(deciding, Declared("attack", efforts, self.target, team=True, now=self.now))
        team = None if self.now else team_attack.forming(fight, self.target, now=False)
        if team and not set(fight.turn).isdisjoint(team.members):
            MegsReferee().reorder(deciding)  # A team acts on its slowest member's count.

    def _without_the_disarmed(self, deciding: Deciding[MegsFight]) -> tuple[Id, ...]:
        """One goon's jammed gun does not stop the others."""
        fight = deciding.state
        disarmed = [who for who in self.who if powers.is_out_of_action(fight, who, self.power)]
        if len(disarmed) in (0, len(self.who)):
            return self.who
        deciding.emit(Noted(f"Left out, with no working {self.power}: {listed(fight[who].name for who in disarmed)}"))
        return tuple(who for who in self.who if who not in disarmed)

    def _check_shape(self) -> None:
        limits.within(len(self.target), tables.MOST_TARGETS, "targets")
        if not set(self.who).isdisjoint(self.target):
            raise Refusal("Nobody attacks themselves. Name another target.")
        if "charge" in self.manoeuvre and len(self.target) > 1:
            raise Refusal("A Charge is never a Multi-Attack. Choose one target.")
        if (self.cap is not None or self.distance is not None) and "pull-punch" not in self.manoeuvre:
            raise Refusal("Only a pulled punch caps its damage or its knockback: add `pull-punch`.")
        for name in self.manoeuvre:
            if name in ("grapple", "knockback", "charge") and set(self.type) - {"physical"}:
                raise Refusal(f"A {MANOEUVRES[name].title} is physical. Leave out type=.")

    def _efforts(self, deciding: Deciding[MegsFight], who: Id) -> tuple[Effort, ...]:
        fight = deciding.state
        actions.free_to_act(fight, who)
        if partners := holds.grapples_another(fight, who, self.target):
            names = listed(fight[each].name for each in partners)
            raise Refusal(f"{fight[who].name} is grappling with {names}, and can attack nobody else until `release`.")
        weapon = self._weapon(fight, who)
        if fight.round and weapon and weapon.substitution:
            substitute.choose(deciding, who, *weapon.substitution)
        key = (replace(self, who=(who,), target=()), fight.circumstances(who))
        return deciding.recall(key, self._efforts_with, fight, who, weapon)

    def efforts_if_declared(self, fight: MegsFight, who: Id) -> tuple[Effort, ...]:
        """What they would bring to it. It changes nothing, and refuses if they lack what it takes."""
        weapon = self._weapon(fight, who)
        if weapon and weapon.substitution:
            substitute.check_can_serve(fight, who, *weapon.substitution)
        return self._efforts_with(fight, who, weapon)

    def _efforts_with(self, fight: MegsFight, who: Id, weapon: Weapon | None) -> tuple[Effort, ...]:
        if self.serves_as and not (weapon and weapon.stands_in):
            raise Refusal("for= is for a skill that stands in for a value, like this: with=Martial for=ev")
        types = self.type or [weapon.entry.type if weapon else "physical"]
        return tuple(self._effort(fight, who, weapon or wielding.bare(type), type) for type in types)

    def _weapon(self, fight: MegsFight, who: Id) -> Weapon | None:
        power = powers.named_or_label(fight, who, self.power, stated=self.av is not None or self.ev is not None)
        if "charge" in self.manoeuvre and (power.entry.moves if power else self.ev is None):
            power = power or powers.best(each for each in powers.working(fight, who) if each.entry.moves)
            if not power:
                raise Refusal(f"A Charge's EV is its speed, and {fight[who].name} has no power of movement: add ev=N.")
            return Weapon(replace(wielding.bare("physical").entry, ev="power"), power.label, power.aps)
        if not power:
            return None
        serves_as = cast(Value | None, self.serves_as or None)
        weapon = wielding.weapon_of(fight, who, power, serves_as, stated=None not in (self.av, self.ev))
        self._check_ammo(fight, who, weapon.gadget)
        for value, needs, stated in (("ov", weapon.entry.ov, self.ov), ("rv", weapon.entry.rv, self.rv)):
            if needs == "stated" and stated is None:
                raise Refusal(
                    f"The GM gives the {value.upper()} against {weapon.label}: add {value}=N. {weapon.entry.note}"
                )
        return weapon

    def _check_ammo(self, fight: MegsFight, who: Id, gadget: str) -> None:
        left = powers.ammo_left(fight, who, gadget)
        unrolled = (action for action in fight.actions.values() if not action.bidding_closed)
        promised = sum(
            any((each.who, each.use.gadget) == (who, gadget) for each in action.efforts) for action in unrolled
        )
        if left is not None and left <= promised:
            raise Refusal(f"{fight[who].name}'s {gadget} is out of ammunition. `reload` fills it.")

    def _effort(self, fight: MegsFight, who: Id, weapon: Weapon, type: str) -> Effort:
        av_origin, av = wielding.value_of(fight, who, weapon, "av") if self.av is None else (Origin(), self.av)
        ev_origin, ev = wielding.value_of(fight, who, weapon, "ev") if self.ev is None else (Origin(), self.ev)
        first, *more = self.manoeuvre or ("",)
        return Effort(
            who,
            type,
            av,
            ev,
            ov=self.ov,
            rv=self.rv,
            power=weapon.label or self.power,
            manoeuvre=first,
            more_manoeuvres=tuple(more),
            unskilled=self.unskilled,
            killing=self.killing or weapon.entry.killing,
            cap=self.cap,
            most_knockback=self.distance,
            ov_shift=self.ov_shift,
            rv_shift=self.rv_shift,
            stop_at=self.stop_at,
            use=self._as_the_gm_says(wielding.use_of(fight, who, weapon, av_origin, ev_origin), weapon),
        )

    def _as_the_gm_says(self, use: Use, weapon: Weapon) -> Use:
        if self.power and not weapon.label:  # A power that is on no sheet.
            use = replace(use, reach="ranged")
        if "take-away" in self.manoeuvre:
            use = replace(use, rv="str")
        if self.kind or "knockback" in self.manoeuvre:
            use = replace(use, kinds=(self.kind or "knockback",))
        if self.inflicts:
            use = replace(use, does="hold", grip=Grip(self.inflicts), repeats="")
        return replace(use, area=True) if self.area else use
