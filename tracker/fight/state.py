"""A fight as its events have left it. Only `evolve` changes it."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec import Struct

from events.base import Event, Id
from events.fight import CommitmentClosed, Committed, Ended, Noted, Setting, SettingChanged, Witnessed
from events.names import name_key, same_name
from events.refusal import Refusal
from events.sheet import Sheet, Tallies
from tracker.engine.state import State
from tracker.sheet.tallies import added, difference

GM: Id = 0
"""Rolls that belong to no combatant."""


_NOT_HERE = "That combatant is not in the fight."
_has_effects = attrgetter("effects")


def group_of(name: str) -> str:
    """The Goon of "Goon 3", or nothing for someone who is no numbered copy."""
    stem, _, number = name.rpartition(" ")
    return stem if number.isdecimal() else ""


class Effect(Struct, frozen=True):
    name: str
    last_round: int
    reminder: bool
    until: Id = 0
    through: Id = 0
    helpless: bool = False


class Combatant(Sheet, kw_only=True):
    id: Id
    out: str = ""
    """How they are out of the fight, if they are."""
    stated_out: str = ""
    """How the GM says that they are out, whatever their wounds."""
    squad: Id = 0
    shut_down: tuple[tuple[str, str], ...] = ()
    """Each is a name and a group, as in `ShutDown`."""
    effects: tuple[Effect, ...] = ()
    character: Id = 0
    baseline: Tallies = {}
    """The roster's wounds and points when this fight last took them in."""
    cut_off: Tallies = {}
    """What a limit kept them from taking in. It counts against the next change, so that undoing one is exact."""
    copy_of: Id = 0
    roster_sheet: Sheet | None = None
    """Their character's sheet, when this fight last looked at the roster."""
    edits_not_taken: tuple[str, ...] = ()
    """The keys that were edited on the roster, and left as they were here."""
    keys_set_here: tuple[str, ...] = ()

    @property
    def side_key(self) -> str:
        """Their side, in the form in which sides are compared."""
        return name_key(self.side_name)

    @property
    def side_name(self) -> str:
        return self.side.casefold() or ("npcs" if self.npc else "players")

    def gains_due(self, roster: Tallies) -> Tallies:
        """What they have to take in, now that their character has these wounds and points."""
        return added(difference(roster, self.baseline), self.cut_off)

    def effect_called(self, name: str) -> str:
        """The spelling that they already have it under, so that giving it again renews it."""
        return same_name(name, (effect.name for effect in self.effects)) or name

    @property
    def standing(self) -> bool:
        return not (self.out or self.object)

    @property
    def helpless(self) -> str:
        """The effect that leaves them helpless, if one does."""
        return next((effect.name for effect in self.effects if effect.helpless), "") if self.effects else ""

    @property
    def takes_turns(self) -> bool:
        """Someone who is helpless only until their own turn starts still has that turn."""
        if not self.effects:
            return self.standing
        return self.standing and not any(each.helpless and each.until != self.id for each in self.effects)

    def is_shut_down(self, name: str, group: str = "") -> bool:
        if not self.shut_down:
            return False
        off = {(name_key(each), name_key(its_group)) for each, its_group in self.shut_down}
        return not off.isdisjoint([(name_key(name), name_key(group)), (name_key(group), "")])

    @property
    def group(self) -> str:
        return group_of(self.name)


class Character(Sheet, kw_only=True):
    """Someone on the campaign's roster, who can join a fight."""

    id: Id
    system: str


class Initiative(Struct):
    count: int
    base: int
    tie: int = 0
    """Their place among those on the same count, where the GM has settled it. The lowest goes first."""
    missed: bool = False


class Fight(State, kw_only=True):
    id: int
    name: str
    system: str
    gm_name: str = "GM"
    settings: dict[str, dict[str, str]] = {}
    combatants: dict[Id, Combatant] = {}
    removed: dict[Id, Combatant] = {}
    numbered: dict[str, int] = {}
    """The highest number that each name has had, as in "Thug 3"."""
    turn: tuple[Id, ...] = ()
    done: set[Id] = set()
    """Those with no turn left in this round."""
    initiative: dict[Id, Initiative] = {}
    fixed_counts: dict[Id, int] = {}
    """Those who have the same count in every round, with no roll."""
    last_action_id: int = 0
    commitments: dict[Id, str] = {}
    """The secret of each one that is open."""
    begun: bool = False
    ended: bool = False

    @property
    def gm_name_in_commands(self) -> str:
        """It is not mistaken for a combatant whose name has `gm_name` in it."""
        return self.gm_name

    def sheet(self, who: Id) -> Sheet:
        return Sheet(self.gm_name) if who == GM else self.combatants.get(who) or self.removed[who]

    def __getitem__(self, who: Id) -> Combatant:
        try:
            return self.combatants[who]
        except KeyError:
            raise Refusal(_NOT_HERE) from None

    def check_has(self, who: Iterable[Id]) -> None:
        if not all(map(self.combatants.__contains__, who)):
            raise Refusal(_NOT_HERE)

    def is_public(self, event: Event) -> bool:
        for_the_table = isinstance(event, Noted | SettingChanged | Committed | CommitmentClosed | Witnessed)
        return not self.private and (for_the_table or not self.preparing)

    @property
    def preparing(self) -> bool:
        """A fight may be set up weeks ahead, so it is kept back until its first round, roll or declared action."""
        return not (self.round or self.begun)

    def forget_the_tables_dice(self) -> None:
        """For playing on apart from the real fight, whose undone dice and secrets are still to come up there."""
        self.undone_dice, self.commitments = {}, {}

    def configure(self, setting: Setting) -> None:
        self.settings.setdefault(setting.section, {})[setting.key] = setting.value

    @property
    def sheet_count(self) -> int:
        return len(self.combatants) + len(self.removed)

    @property
    def new_action_id(self) -> int:
        return self.last_action_id + 1

    def note_action_id(self, action_id: int) -> None:
        if action_id > self.last_action_id:
            self.last_action_id = action_id

    @property
    def new_id(self) -> Id:
        return max((*self.combatants, *self.removed), default=0) + 1

    @property
    def standing(self) -> list[Combatant]:
        return [each for each in self.combatants.values() if each.standing]

    def under_effects(self) -> Iterator[Combatant]:
        return filter(_has_effects, self.combatants.values())

    def able_to_act(self, who: Id) -> Combatant:
        """Someone who is in a state to act."""
        combatant = self[who]
        if combatant.object:
            raise Refusal(f"{combatant.name} is an object, and cannot act.")
        if combatant.out:
            way_back = "`back` brings them in again" if combatant.stated_out else "`set` or `undo` brings them back"
            raise Refusal(f"{combatant.name} is {combatant.out}, and cannot act. {way_back}.")
        if combatant.helpless:
            raise Refusal(f"{combatant.name} is helpless ({combatant.helpless}), and cannot act. `clear` lifts that.")
        return combatant

    def name_of(self, who: Id) -> str:
        return self.gm_name if who == GM else self[who].name

    def sides(self, *, standing: bool = False) -> dict[str, list[Id]]:
        """Each side's members, or only those on their feet."""
        sides: dict[str, list[Id]] = {}
        spellings: dict[str, str] = {}
        for each in self.combatants.values():
            side = spellings.setdefault(each.side_key, each.side_name)
            if each.standing if standing else not each.object:
                sides.setdefault(side, []).append(each.id)
        return sides

    def groups(self) -> dict[str, list[Id]]:
        """The numbered copies of each name."""
        groups: dict[str, list[Id]] = {}
        spellings: dict[str, str] = {}
        for each in self.combatants.values():
            if stem := each.group:
                groups.setdefault(spellings.setdefault(name_key(stem), stem), []).append(each.id)
        return groups

    def outcome(self) -> Ended:
        return Ended(tuple(self.sides()), tuple(self.sides(standing=True)))
