"""The JAGS verbs."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from msgspec.structs import replace

from events.base import Id
from events.fight import Setting
from events.jags import Attack, Declared, ReaSpent, Resisted, SourceBegan, SourceEnded
from events.refusal import Refusal
from tracker import limits, text
from tracker.fight.decider import Decision, Play
from tracker.fight.kept import Kept
from tracker.fight.names import Actor, Group, Who
from tracker.fight.scope import Scope
from tracker.fight.system import System
from tracker.fight.verbs.combatants import Set
from tracker.fight.verbs.notes import Rounds
from tracker.fight.verbs.settings import Configure
from tracker.language.matching import pick
from tracker.language.params import Choice, Flag, Name, Number, Param
from tracker.language.words import Word
from tracker.systems.jags import book, book_file, conditions, recurring, saves, sheet
from tracker.systems.jags.referee import JagsReferee
from tracker.systems.jags.state import JagsFight

ACTIONS = {"short": 3, "medium": 5, "long": 8}

Targets = Annotated[tuple[Id, ...], Group("whom")]
Now = Annotated[bool, Flag("take it at once, and leave the turn order and REA alone")]
Ranged = Annotated[bool, Flag("at range, where the target's AGI counts half")]
Rea = Annotated[int, Number("its cost in REA; by default a Medium action's 5", most=1000)]


class Effects(Param):
    shape = "LIST"

    def read(self, word: Word, label: str, scope: Scope) -> object:
        """In effects="-,S,…" commas divide the entries. In effects=-,"slow, but awake",… quotes hold them."""
        items = word.items
        return tuple(items if len(items) > 1 else map(str.strip, _entries(items[0])))

    def options(self, scope: Scope) -> Sequence[str]:
        return list(book.lists(scope.fight))


def _entries(written: str) -> list[str]:
    return written.split(";" if ";" in written else ",")


def _declare(play: Play[JagsFight], who: Id, targets: tuple[Id, ...], attack: Attack, *, now: bool) -> None:
    fight = play.state
    actor = fight[who] if now else fight.able(who)
    targets = tuple(fight[target].id for target in targets)
    if actor.out or (not now and (who in fight.done or not JagsReferee().can_act(fight, actor))):
        raise Refusal(f"{actor.name} has no turn left this round. Add `now` to allow it anyway.")
    promised = sum(held.attack.rea for held in fight.held.values() if held.who == who)
    if not now and (left := conditions.rea_left(fight, who) - promised) < attack.rea:
        raise Refusal(
            f"{actor.name} has {max(0, left)} REA left, and this takes {attack.rea}. Use `next`, or add `now`."
        )
    play.emit(Declared(who, targets, attack, now, thread=fight.new_thread))


class Afflict(Decision, frozen=True, tag="afflict"):
    """Declare a Resisted Attack. With `every-round` it takes no turn, and its targets save as each round opens.

    Repeat an every-round attack with other targets to add them.
    """

    example = "afflict Brute Ada effects=stun-beam intensity=40 every-round"
    key = "a"
    who: Annotated[Id, Actor("its source; by default, whoever's turn it is")]
    target: Targets
    effects: Annotated[tuple[str, ...], Effects("a list's name, its six entries, or one entry")] = ()
    intensity: Annotated[int | None, Number("set against DP and ADP", 1)] = None
    power: Annotated[int, Number("set against CON or WIL; 12 unless stated", most=1000)] = 12
    every_round: Annotated[bool, Flag("its targets save at the start of every round")] = False
    use: Annotated[str, Kept()] = ""
    save: Annotated[int | None, Number("the number to save at, stated outright", -1000, 1000)] = None
    kind: Annotated[str, Name("such as gas; it does nothing to the immune")] = ""
    psionic: Annotated[bool, Flag("resisted with WIL")] = False
    rounds: Rounds = 0
    persists: Annotated[bool, Flag("it goes on when its source falls")] = False
    skill: Annotated[int | None, Number("it has to hit first, with this skill", most=1000)] = None
    ranged: Ranged = False
    now: Now = False
    rea: Rea = ACTIONS["medium"]
    ap: Annotated[int | None, Number("its AP cost, for the record")] = None

    def decide(self, play: Play[JagsFight]) -> None:
        fight = play.state
        if not self.effects or (self.intensity is None and self.save is None):
            raise Refusal("A Resisted Attack needs effects= and either intensity= or save=; or use= for a kept one.")
        if (self.rounds or self.persists) and not self.every_round:
            raise Refusal("rounds= and `persists` are for an attack that comes `every-round`.")
        effects, name = book.effects_of(fight, self.effects)
        resisted = Resisted(
            effects, self.intensity, self.power, self.save, self.kind, self.psionic, self.use or name, self.ap
        )
        for target in map(fight.__getitem__, self.target):
            if not saves.is_immune(target, resisted):
                saves.target_number(fight, target, resisted)  # Asks now for any number that it lacks.
        if self.every_round:
            self._every_round(play, resisted)
        else:
            _declare(
                play,
                self.who,
                self.target,
                Attack(self.skill, self.ranged, resisted=resisted, rea=self.rea),
                now=self.now,
            )

    def _every_round(self, play: Play[JagsFight], resisted: Resisted) -> None:
        fight, owner = play.state, play.state[self.who]
        if self.skill is not None:
            raise Refusal("An every-round attack does not roll to hit. Leave out skill=.")
        if owner.out and not self.persists:
            raise Refusal(f"{owner.name} is {owner.out}. Add `persists` for an attack that goes on without them.")
        last_round = self.rounds and fight.round + self.rounds
        same = {
            thread: each for thread, each in fight.sources.items() if (each.who, each.resisted) == (self.who, resisted)
        }
        alike = (
            thread for thread, each in same.items() if (each.persists, each.last_round) == (self.persists, last_round)
        )
        thread = next(alike, fight.new_thread)
        new = tuple(who for who in self.target if not any(who in each.targets for each in same.values()))
        if not new:
            raise Refusal("They are already under that attack.")
        play.emit(SourceBegan(self.who, new, resisted, last_round, self.persists, thread=thread))
        recurring.affected(play, new, resisted, thread)


class SourceName(Who):
    """A source can outlast its owner."""

    def named(self, scope: Scope) -> dict[str, Id]:
        fight = scope.fight
        owners = [source.who for source in fight.sources.values()] if isinstance(fight, JagsFight) else []
        return super().named(scope) | {fight.sheet(who).name: who for who in owners}


class Lift(Decision, frozen=True, tag="lift"):
    """Stop a source's every-round attacks, for some targets or for all."""

    example = "lift Brute Ada"
    key = "l"
    who: Annotated[Id, SourceName("the source")]
    target: Targets = ()
    attack: Annotated[str, Name("only the attack or list of this name")] = ""

    def decide(self, play: Play[JagsFight]) -> None:
        sources = {thread: source for thread, source in play.state.sources.items() if source.who == self.who}
        only = self.attack and pick(
            self.attack, {each.resisted.name: each.resisted.name for each in sources.values()}, "attack"
        )
        lifted = [
            SourceEnded(self.who, targets, "lifted", thread=thread)
            for thread, source in sources.items()
            if only in ("", source.resisted.name)
            and (targets := tuple(who for who in source.targets if not self.target or who in self.target))
        ]
        if not lifted:
            raise Refusal("They have no such every-round attack. `clear` lifts a named effect.")
        for event in lifted:
            play.emit(event)


class Strike(Decision, frozen=True, tag="attack"):
    """Declare a blow: a roll to hit, then a damage roll. Declared early, it is held until their turn."""

    example = "attack Ada Brute skill=13 damage=6"
    key = "b"
    who: Annotated[Id, Actor("who strikes; by default, whoever's turn it is")]
    target: Targets
    skill: Annotated[int | None, Number("the number to hit; by default the sheet's", most=1000)] = None
    damage: Annotated[int | None, Number("the base damage; by default the sheet's", 1)] = None
    penetrating: Annotated[bool, Flag("use the penetrating column, not impact")] = False
    ranged: Ranged = False
    use: Annotated[str, Kept()] = ""
    now: Now = False
    rea: Rea = ACTIONS["medium"]

    def decide(self, play: Play[JagsFight]) -> None:
        fight = play.state
        for target in map(fight.__getitem__, self.target):
            if not target.object:
                sheet.stat(target, "dp")
        skill = sheet.stat(fight[self.who], "skill", ", or state skill=N") if self.skill is None else self.skill
        damage = self.damage or sheet.stat(fight[self.who], "base-damage", ", or state damage=N")
        _declare(
            play,
            self.who,
            self.target,
            Attack(skill, self.ranged, damage, self.penetrating, rea=self.rea),
            now=self.now,
        )


class Damage(Decision, frozen=True, tag="damage"):
    """State damage outright, after armour. Any wound is still owed its CON roll."""

    example = "damage Ada 7"
    key = "d"
    who: Annotated[tuple[Id, ...], Group("who takes it")]
    amount: Annotated[int, Number("how much", 1, placed=True)]

    def decide(self, play: Play[JagsFight]) -> None:
        for who in self.who:
            conditions.hurt(play, who, self.amount, play.state.new_thread)


class Heal(Decision, frozen=True, tag="heal"):
    """Give back lost DP. A condition stays until it is `set`."""

    example = "heal Ada 5"
    key = "h"
    who: Annotated[Id, Who("who is healed")]
    amount: Annotated[int, Number("how much, at most", 1, placed=True)]

    def decide(self, play: Play[JagsFight]) -> None:
        left = max(0, play.state[self.who].stats.get("damage", 0) - self.amount)
        Set((self.who,), {"damage": str(left)}).decide(play)


class Act(Decision, frozen=True, tag="act"):
    """Spend REA on some other action: Short 3, Medium 5, Long 8."""

    example = "act Ada short"
    who: Annotated[Id, Actor("who acts")]
    length: Annotated[str, Choice("how long it takes", tuple(ACTIONS), placed=True)]

    def decide(self, play: Play[JagsFight]) -> None:
        fight, actor, cost = play.state, play.state.able(self.who), ACTIONS[self.length]
        left = conditions.rea_left(fight, self.who) if fight.round and JagsReferee().can_act(fight, actor) else 0
        if left < cost:
            raise Refusal(f"{actor.name} has {left} REA left this round, and that takes {cost}.")
        play.emit(ReaSpent(self.who, cost, f"a {self.length.title()} action"))


class KeepList(Configure, frozen=True, tag="list"):
    """Name and keep an effect list."""

    example = "list sleep-ray effects=-,-,S,D,U,U class=B"
    name: Annotated[str, Name("what to call it", placed=True)]
    effects: Annotated[tuple[str, ...], Effects("its six entries, or one")]
    grade: Annotated[str, Choice("its class", book.CLASSES, key="class")] = ""

    def settings(self, system: System[Any]) -> list[Setting]:
        return [book_file.list_setting(self.name, book.EffectList(self.effects, self.grade))]  # type: ignore[arg-type]


class Tables(Configure, frozen=True, tag="tables"):
    """Replace the margin bands, the Intensity table or effect lists from a TOML file. They go into the log."""

    example = "tables my-book.toml default"
    file: Annotated[str, Param("the file", placed=True)]
    tables: tuple[Setting, ...] = ()

    def bind(self, scope: Scope) -> Self:
        path = os.path.expanduser(self.file)  # noqa: PTH111 - Path's raises on an unknown user.
        if not os.path.isfile(path):  # noqa: PTH113 - Path's raises on a name that is too long.
            raise Refusal(f"There is no file {text.shown(self.file)}.")
        return replace(self, tables=tuple(book_file.read(text.read_file(Path(path), limits.TABLES_FILE))))

    def settings(self, system: System[Any]) -> list[Setting]:
        return list(self.tables)
