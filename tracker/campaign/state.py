"""What belongs to no fight, and how events change it."""

from msgspec import structs

from events import campaign as events
from events.base import Id
from events.fight import Setting
from events.history import Commanded, Redone, Undone
from events.sheet import Sheet
from tracker.engine.decider import Evolvers
from tracker.engine.state import State
from tracker.fight.state import Character
from tracker.sheet.edits import copy_sheet


class Campaign(State, kw_only=True):
    roster: dict[Id, Character] = {}
    retired: dict[Id, Character] = {}
    fights: dict[str, int] = {}
    """Ids by name, oldest first."""
    current: int = 0
    archived: set[int] = set()
    branches: dict[int, int] = {}
    """For each what-if, the fight that it came from."""
    defaults: dict[str, list[Setting]] = {}
    carried: dict[int, int] = {}
    """For each fight, its latest `Carried` event."""
    rested: dict[Id, int] = {}
    """For each character, the latest carry that came before their last rest."""
    disputes: dict[int, list[events.Disputed]] = {}
    """The open ones, by the event in dispute."""

    def sheet(self, who: Id) -> Sheet:
        return self.roster.get(who) or self.retired[who]

    @property
    def sheet_count(self) -> int:
        return len(self.roster) + len(self.fights) // 10

    def lineage(self, fight: int) -> list[int]:
        """A fight, then the one that it branched from if it is a what-if, and so on to a real one."""
        return [fight, *self.lineage(self.branches[fight])] if fight in self.branches else [fight]

    def name_of(self, fight: int) -> str:
        return next(name for name, number in reversed(self.fights.items()) if number == fight)


evolve = Evolvers()
evolve.ignore(Commanded, Undone, Redone)


@evolve.on
def _fight_started(campaign: Campaign, event: events.FightStarted) -> None:
    campaign.fights[event.name] = campaign.current = event.fight
    if event.branch:
        campaign.branches[event.fight] = event.branch.fight


@evolve.on
def _fight_resumed(campaign: Campaign, event: events.FightResumed) -> None:
    campaign.current = event.fight
    campaign.archived.discard(event.fight)


@evolve.on
def _fight_renamed(campaign: Campaign, event: events.FightRenamed) -> None:
    campaign.fights = {event.name if each == event.fight else name: each for name, each in campaign.fights.items()}


@evolve.on
def _fight_archived(campaign: Campaign, event: events.FightArchived) -> None:
    campaign.archived.add(event.fight)


@evolve.on
def _default_set(campaign: Campaign, event: events.DefaultSet) -> None:
    new = event.setting
    others = [
        old for old in campaign.defaults.get(event.system, ()) if (old.section, old.key) != (new.section, new.key)
    ]
    campaign.defaults[event.system] = [*others, new]


@evolve.on
def _character_saved(campaign: Campaign, event: events.CharacterSaved) -> None:
    campaign.roster[event.who] = Character(**structs.asdict(copy_sheet(event.sheet)), id=event.who, system=event.system)


@evolve.on
def _character_rested(campaign: Campaign, event: events.CharacterSaved) -> None:
    if event.reason == "rested":
        campaign.rested[event.who] = max(campaign.carried.values(), default=0)


@evolve.on
def _character_retired(campaign: Campaign, event: events.CharacterRetired) -> None:
    campaign.retired[event.who] = campaign.roster.pop(event.who)


@evolve.on
def _carried(campaign: Campaign, event: events.Carried) -> None:
    campaign.carried[event.fight] = event.seq


@evolve.on
def _disputed(campaign: Campaign, event: events.Disputed) -> None:
    campaign.disputes.setdefault(event.about, []).append(event)


@evolve.on
def _ruled(campaign: Campaign, event: events.Ruled) -> None:
    campaign.disputes.pop(event.about, None)
