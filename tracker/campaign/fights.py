"""Starting, resuming, renaming and archiving fights, and the defaults that they start with."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from events.campaign import Branch, DefaultSet, Disputed, FightArchived, FightRenamed, FightResumed, FightStarted, Ruled
from events.fight import Setting
from events.names import same_name
from events.refusal import Refusal
from tracker import limits
from tracker.campaign.state import Campaign
from tracker.engine.decider import Deciding, Decision
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Fight
from tracker.fight.system import system_names, system_of
from tracker.fight.verbs.editing import Rename
from tracker.fight.verbs.settings import Configure
from tracker.language.matching import pick
from tracker.language.params import Choice, Name, Param
from tracker.language.words import Word

SystemName = Annotated[str, Choice("the game", system_names(), placed=True)]


def _check_name_is_free(campaign: Campaign, name: str, but: int = 0) -> None:
    if taken := same_name(name, (other for other, fight in campaign.fights.items() if fight != but)):
        raise Refusal(f"There is already a fight called {taken}. Choose another name, or `resume` it.")


class StartFight(Decision, frozen=True, tag="fight"):
    """Start a fight and make it current. The one before stays paused."""

    example = 'fight "Bank job" SYSTEM'
    in_any_fight = True
    name: Annotated[str, Name("what to call it", placed=True)]
    system: SystemName
    id: int = 0
    branch: Branch | None = None

    def bind(self, context: ParseContext) -> Self:
        return replace(self, id=context.next_seq)

    def decide(self, deciding: Deciding[Campaign]) -> None:
        _check_name_is_free(deciding.state, self.name)
        if self.branch:
            limits.within(len(deciding.state.lineage(self.branch.fight)), limits.NESTING, "what-ifs of what-ifs")
        defaults = () if self.branch else tuple(deciding.state.defaults.get(self.system, ()))
        deciding.emit(FightStarted(self.id, self.name, self.system, defaults, self.branch))


class FightName(Param):
    def read(self, word: Word, label: str, context: ParseContext) -> object:
        return pick(word.text, context.fights, "fight")

    def options(self, context: ParseContext) -> Sequence[str]:
        return [name for name, fight in context.fights.items() if fight not in context.archived][::-1]


class Resume(Decision, frozen=True, tag="resume"):
    """Make another fight current."""

    example = 'resume "Bank job"'
    in_any_fight = True
    fight: Annotated[int, FightName("which fight", placed=True, key="name")]

    def decide(self, deciding: Deciding[Campaign]) -> None:
        deciding.emit(FightResumed(self.fight))


class Archive(Decision, frozen=True, tag="archive"):
    """Take a fight off the lists. It stays in the log, its name still finds it, and `resume` brings it back."""

    example = 'archive "Bank job"'
    in_any_fight = True
    fight: Annotated[int, FightName("which fight", placed=True, key="name")]

    def decide(self, deciding: Deciding[Campaign]) -> None:
        if self.fight in deciding.state.archived:
            raise Refusal(f"{deciding.state.name_of(self.fight)} is already archived.")
        deciding.emit(FightArchived(self.fight))


class RenameFight(Decision, frozen=True, tag="rename-fight"):
    fight: int
    name: str

    def decide(self, deciding: Deciding[Campaign]) -> None:
        _check_name_is_free(deciding.state, self.name, but=self.fight)
        deciding.emit(FightRenamed(self.fight, self.name))


class SetDefaults(Decision, frozen=True, tag="default"):
    system: str
    settings: tuple[Setting, ...]

    def decide(self, deciding: Deciding[Campaign]) -> None:
        for setting in self.settings:
            earlier = (
                each.key for each in deciding.state.defaults.get(self.system, ()) if each.section == setting.section
            )
            deciding.emit(DefaultSet(self.system, replace(setting, key=same_name(setting.key, earlier) or setting.key)))


class RecordDispute(Decision, frozen=True, tag="minute"):
    """Records a dispute or its ruling."""

    entry: Disputed | Ruled

    def decide(self, deciding: Deciding[Campaign]) -> None:
        deciding.emit(self.entry)


def campaigns_part(command: Decision, fight: Fight) -> Decision | None:
    """What a command that is given in a fight also has to do in the campaign."""
    if isinstance(command, Configure) and command.default:
        return SetDefaults(fight.system, tuple(command.settings(system_of(fight))))
    if isinstance(command, Rename) and command.who == "fight":
        return RenameFight(fight.id, command.name)
    return None
