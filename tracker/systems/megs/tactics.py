"""How a side fights in a simulated MEGS fight."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Annotated, Any

from msgspec.structs import replace

from events.base import Id
from events.megs import Effort
from events.names import same_name
from events.refusal import Refusal
from tracker import limits
from tracker.engine.decider import Decision
from tracker.fight import kept_attacks
from tracker.fight.parse_context import ParseContext
from tracker.fight.pending import Pending
from tracker.fight.state import Combatant
from tracker.fight.tactics import Foes, Tactician, Tactics, Weapons
from tracker.language.params import Flag, Number
from tracker.systems.megs import actions, holds, powers, sheet, values
from tracker.systems.megs.attack import Attack
from tracker.systems.megs.check import own_points, own_total
from tracker.systems.megs.declarations import Escape
from tracker.systems.megs.defend import Defend
from tracker.systems.megs.hero_points import Spend
from tracker.systems.megs.manoeuvres import damages
from tracker.systems.megs.referee import way_to_stay_up
from tracker.systems.megs.state import Action, MegsFight


class MegsTactics(Tactics, frozen=True, tag="tactics"):
    """Each makes their damaging attack with the highest AV + EV, or tries to escape a hold that stops or lowers it."""

    example = "tactics heroes team bid=2"
    weapon: Annotated[tuple[str, ...], Weapons("powers, gadgets or kept attacks, for those who have one")] = ()
    team: Annotated[bool, Flag("all who can make one Team Attack")] = False
    defend: Annotated[bool, Flag("those with a shielding power and a turn left make a Team Defense")] = False
    bid: Annotated[int, Number("the most Hero Points on each AV, and on each EV", most=sheet.MOST_APS)] = 0
    last_ditch: Annotated[bool, Flag("they pay for Last Ditch Defense where that keeps them up")] = False


def _efforts(fight: MegsFight, attack: Attack) -> tuple[Effort, ...]:
    """There are none if it cannot be made now."""
    with suppress(Refusal):
        return attack.efforts_if_declared(fight, attack.who[0])
    return ()


def _attacks(fight: MegsFight, who: Id, wanted: Sequence[str]) -> list[Attack]:
    """The one that is wanted, if they have it. Then those that do damage, best first, and any with a manoeuvre last."""
    bare, every = Attack((who,), ()), []
    for name, kept in kept_attacks.available(ParseContext(fight), [who]).items():
        if "attack" in kept.options and (kept in fight[who].abilities or same_name(name, wanted)):
            options: dict[str, Any] = {**kept.options["attack"], "use": name, "now": False, "team": False}
            every.append(replace(bare, **options))
    for power in powers.working(fight, who):
        has_a_set_use = fight.habits.get(who, {}).get(power.label)
        if not (power.is_unknown or has_a_set_use) or same_name(power.label, wanted):
            every += [replace(bare, power=power.label), replace(bare, power=power.label, serves_as="ev")]
    efforts = {attack: found[0] for attack in (bare, *every) if (found := _efforts(fight, attack))}
    named = [attack for attack in efforts if same_name(attack.use or attack.power, wanted)]
    ranks = {attack: (bool(each.manoeuvre), -each.av - each.ev) for attack, each in efforts.items() if damages(each)}
    return named[:1] + sorted(ranks, key=ranks.__getitem__)


def _in_words(fight: MegsFight, attack: Attack) -> str:
    effort = _efforts(fight, attack)[0]
    return f"{attack.use or effort.power or 'a blow'}, AV {effort.av} EV {effort.ev}"


class MegsTactician(Tactician[MegsFight, MegsTactics]):
    options = MegsTactics
    weakest = "least BODY left"
    an_attack_takes = "DEX and STR, or a power that does damage"
    points = "Hero Points"

    def __init__(self, fight: MegsFight, tactics: Mapping[str, MegsTactics]) -> None:
        super().__init__(fight, tactics)
        new_round = replace(fight, actions={}, substitutes={})
        self.attacks = {who: _attacks(new_round, who, each.weapon) for who, each in self.tactics_of.items()}
        usual = {who: attacks[0] for who, attacks in self.attacks.items() if attacks}
        self.attack_words = {who: _in_words(new_round, attack) for who, attack in usual.items()}
        for each in tactics.values():
            self.check_someone_has(each, each.weapon, {who: one.use or one.power for who, one in usual.items()})
        self.reacts = any(each.defend or each.bid or each.last_ditch for each in tactics.values())

    def strength(self, combatant: Combatant) -> int:
        left = sheet.current(combatant, "body")
        return limits.NUMBER if left is None else left

    def purses(self, fight: MegsFight) -> dict[Id, int]:
        return {who: each.stats["hp"] for who, each in fight.combatants.items() if "hp" in each.stats}

    def turn(self, fight: MegsFight, foes: Foes) -> Iterator[Iterable[Decision]]:
        for who in fight.turn:
            first = self._declaration(fight, who, foes) if who in fight.turn else None
            if isinstance(first, Attack) and first.team:
                allies = (self._declaration(fight, ally, foes) for ally in self.sides[self.side_of[who]])
                yield chain([first], (each for each in allies if isinstance(each, Attack)))
            elif first:
                yield (first,)

    def answer(self, fight: MegsFight, owed: Pending, foes: Foes) -> Decision | None:
        return self._declaration(fight, owed.who, foes)

    def _declaration(self, fight: MegsFight, who: Id, foes: Foes) -> Attack | Escape | None:
        if not _has_yet_to_declare(fight, who):
            return None
        if state := actions.hindrance(fight, who):
            return Escape((who,)) if fight.holds[who][state].can_be_broken else None
        attack, is_in_a_team = self._attack(fight, who), self.tactics_of[who].team
        if attack and who in fight.holds and (state := _hold_that_lowers(fight, attack)):
            return Escape((who,), state)
        target = (is_in_a_team and self._teams_target(fight, who)) or _target(fight, who, foes)
        return replace(attack, target=(target,), team=is_in_a_team) if attack and target else None

    def _teams_target(self, fight: MegsFight, who: Id) -> Id | None:
        """That of a Team Attack which their side has begun to declare, if they are free to join it."""
        for action in fight.actions.values():
            is_forming = action.team and not (action.now or action.bidding_closed) and len(action.targets) == 1
            is_theirs = self.side_of.get(action.members[0]) == self.side_of[who]
            if is_forming and is_theirs and not holds.grapples_another(fight, who, action.targets):
                return action.targets[0] if action.targets[0] in self.foes_of(who) else None
        return None

    def _attack(self, fight: MegsFight, who: Id) -> Attack | None:
        """A power or a gadget may have stopped working."""
        for attack in self.attacks[who]:
            if not attack.power or _efforts(fight, attack):
                return attack
        return None

    def reaction(self, fight: MegsFight) -> Decision | None:
        for who in fight.hits:
            if who in self.tactics_of and self.tactics_of[who].last_ditch and (way := way_to_stay_up(fight, who)):
                return way[0]
        for action in filter(fight.can_be_rolled, fight.actions.values()):
            if action.purpose == "attack" and not action.bidding_closed:
                return self._bid(fight, action) or self._defence(fight, action)
        return None

    def _bid(self, fight: MegsFight, action: Action) -> Spend | None:
        for effort in action.efforts:
            most = min(self.tactics_of[effort.who].bid, fight[effort.who].stats.get("hp", 0))
            for value in ("av", "ev") if most else ():
                room = own_total(fight, action, effort, effort.who, value).most_points
                if room and not own_points(action, effort.who, value, effort.type):
                    return Spend(effort.who, min(most, room), value, effort.type)
        return None

    def _defence(self, fight: MegsFight, action: Action) -> Defend | None:
        target = action.targets[0]
        if target not in self.tactics_of or not self.tactics_of[target].defend:
            return None
        for who in self.sides[self.side_of[target]]:
            if who != target and who not in action.members and _is_free_to_defend(fight, who):
                shields = (each for each in powers.working(fight, who) if each.entry.shields and each.aps)
                if shield := powers.best(each for each in shields if each.entry.type in action.types):
                    return Defend((who,), target, shield.label)
        return None


def _has_yet_to_declare(fight: MegsFight, who: Id) -> bool:
    combatant = fight[who]
    return (
        combatant.standing and not combatant.helpless and fight.has_action_left(who) and not fight.waiting_action(who)
    )


def _hold_that_lowers(fight: MegsFight, attack: Attack) -> str:
    """One that they could break, if the AV of their attack is down."""
    is_lowered = any(values.acting(fight, effort, "av").base < effort.av for effort in _efforts(fight, attack))
    lowering = (hold for hold in fight.holds_on(attack.who[0]) if hold.lowers and hold.can_be_broken)
    return next((hold.grip.state for hold in lowering if is_lowered), "")


def _target(fight: MegsFight, who: Id, foes: Foes) -> Id | None:
    if not fight.holds:
        return foes.target_for(who)
    return foes.target_for(who, only=lambda foe: not holds.grapples_another(fight, who, [foe]))


def _is_free_to_defend(fight: MegsFight, who: Id) -> bool:
    with suppress(Refusal):
        actions.check_can_give_up_turn(fight, who)
        return _has_yet_to_declare(fight, who)
    return False
