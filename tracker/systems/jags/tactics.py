"""How a side fights in a simulated JAGS fight."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

from msgspec.structs import replace

from events.base import Id
from events.names import same_name
from events.refusal import Refusal
from events.sheet import Ability
from tracker.engine.decider import Decision
from tracker.fight import kept_attacks
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Combatant
from tracker.fight.tactics import Foes, Tactician, Tactics, Weapons
from tracker.language.params import Flag
from tracker.prose import listed
from tracker.systems.jags import conditions, reactions, saves, sheet, tables
from tracker.systems.jags.reactions import Block, Dodge
from tracker.systems.jags.resisted import Afflict
from tracker.systems.jags.state import JagsFight
from tracker.systems.jags.strike import Strike


class JagsTactics(Tactics, frozen=True, tag="tactics"):
    """Each makes their usual blow, or else their first kept attack, as often as their REA pays for it."""

    example = "tactics party react"
    weapon: Annotated[tuple[str, ...], Weapons("kept attacks, for those who have one")] = ()
    react: Annotated[bool, Flag("they block or dodge every hit that they can, and keep the REA for one")] = False


def _kept(who: Id, kept: Ability) -> Strike | Afflict:
    is_a_blow = "attack" in kept.options
    options: dict[str, Any] = {**kept.options["attack" if is_a_blow else "afflict"], "use": kept.name, "now": False}
    return (Strike if is_a_blow else Afflict)((who,), (), **options)


def _is_an_aura(attack: Strike | Afflict) -> bool:
    return isinstance(attack, Afflict) and attack.every_round


def _in_words(fight: JagsFight, attack: Strike | Afflict) -> str:
    """It is empty for one that they lack the numbers for, and for one that takes no turn."""
    with suppress(Refusal):
        if isinstance(attack, Strike):
            blow = attack.as_attack(fight, fight[attack.who[0]])
            return f"{attack.use or 'a blow'}, skill {blow.skill} damage {blow.damage}"
        if not attack.every_round:
            return attack.resisted(fight).name
    return ""


def _attacks(fight: JagsFight, who: Id, wanted: Sequence[str]) -> list[Strike | Afflict]:
    """Those that they can make at all: the one that is wanted, their usual blow, then those on their sheet."""
    known = kept_attacks.available(ParseContext(fight), [who]) if wanted else {}
    named = [_kept(who, each) for name, each in known.items() if each.options and same_name(name, wanted)]
    for aura in filter(_is_an_aura, named):
        raise Refusal(f"{aura.use} comes every round, and takes no turn. Start it with `afflict`, not as a tactic.")
    attacks = (*named, Strike((who,), ()).with_usual_weapon(fight[who]), *_on_sheet(fight[who]))
    rea = fight[who].stats.get("rea", sheet.NORMAL)
    return [attack for attack in attacks if attack.rea <= rea and _in_words(fight, attack)]


def _on_sheet(combatant: Combatant) -> list[Strike | Afflict]:
    return [_kept(combatant.id, each) for each in combatant.abilities_of(kept_attacks.KIND) if each.options]


class JagsTactician(Tactician[JagsFight, JagsTactics]):
    options = JagsTactics
    weakest = "least DP and ADP left"
    an_attack_takes = "`skill` and `base-damage` or a kept attack, and the REA for it"

    def __init__(self, fight: JagsFight, tactics: Mapping[str, JagsTactics]) -> None:
        super().__init__(fight, tactics)
        self.attacks = {who: _attacks(fight, who, each.weapon) for who, each in self.tactics_of.items()}
        usual = {who: attacks[0] for who, attacks in self.attacks.items() if attacks}
        self.attack_words = {who: _in_words(fight, attack) for who, attack in usual.items()}
        for each in tactics.values():
            self.check_someone_has(each, each.weapon, {who: attack.use for who, attack in usual.items()})
        for combatant in fight.standing:
            self._note_auras(fight, combatant)
        self.reacts = any(each.react for each in tactics.values())

    def _note_auras(self, fight: JagsFight, owner: Combatant) -> None:
        running = [each.resisted.name or "an aura" for each in fight.sources.values() if each.who == owner.id]
        if running:
            parts = [self.attack_words.get(owner.id), f"every round: {listed(running)}"]
            self.attack_words[owner.id] = "; ".join(filter(None, parts))
        for aura in filter(_is_an_aura, _on_sheet(owner)):
            if aura.use not in running:
                self.warnings.append(f"{owner.name}'s {aura.use} counts only once `afflict` has started it.")

    def strength(self, combatant: Combatant) -> int:
        return combatant.stats.get("dp", 0) - combatant.stats.get("damage", 0) + sheet.adp_left(combatant)

    def turn(self, fight: JagsFight, foes: Foes) -> Iterator[Iterable[Decision]]:
        for who in fight.turn:
            while (attack := self._aimed(fight, who, foes)) and self._can_make(fight, who, attack):
                yield (attack,)
                if not attack.rea:
                    break

    def _aimed(self, fight: JagsFight, who: Id, foes: Foes) -> Strike | Afflict | None:
        """Their first attack to which some foe is not immune."""
        for attack in self.attacks.get(who, ()):
            if target := _target(fight, attack, foes):
                return replace(attack, target=(target,))
        return None

    def _can_make(self, fight: JagsFight, who: Id, attack: Strike | Afflict) -> bool:
        """The REA for a reaction is not kept back from their first attack."""
        combatant = fight[who]
        if combatant.helpless or not conditions.can_act(combatant) or who in fight.done:
            return False
        keeps = self.tactics_of[who].react and fight.rea_on_actions.get(who) and _has_a_reaction(combatant)
        return conditions.rea_left(fight, who) >= attack.rea + (tables.blows(fight).short_action if keeps else 0)

    def reaction(self, fight: JagsFight) -> Decision | None:
        ways = [
            (fight[who].stats[how], who, how)
            for who, how in reactions.open_to(fight)
            if how in fight[who].stats and who in self.tactics_of and self.tactics_of[who].react
        ]
        if not ways:
            return None
        _, who, how = max(ways)
        return Block(who) if how == "block" else Dodge(who)


def _has_a_reaction(combatant: Combatant) -> bool:
    return "block" in combatant.stats or "dodge" in combatant.stats


def _target(fight: JagsFight, attack: Strike | Afflict, foes: Foes) -> Id | None:
    if isinstance(attack, Strike) or not (attack.kind or attack.psionic):
        return foes.target_for(attack.who[0])
    resisted = attack.resisted(fight)
    return foes.target_for(attack.who[0], only=lambda foe: not saves.immunity(fight[foe], resisted))
