"""Starting and resuming fights, and the defaults that they start with."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from events.campaign import Branch, DefaultSet, Disputed, FightResumed, FightStarted, Ruled
from events.fight import Setting
from events.names import same_name
from events.refusal import Refusal
from tracker import limits
from tracker.campaign.state import Campaign
from tracker.engine.decider import Deciding, Decision
from tracker.fight.parse_context import ParseContext
from tracker.fight.system import system_names
from tracker.language.matching import pick
from tracker.language.params import Choice, Name, Param
from tracker.language.words import Word

SystemName = Annotated[str, Choice("the game", system_names(), placed=True)]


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
        if taken := same_name(self.name, deciding.state.fights):
            raise Refusal(f"There is already a fight called {taken}. Choose another name, or `resume` it.")
        if self.branch:
            limits.within(len(deciding.state.lineage(self.branch.fight)), limits.NESTING, "what-ifs of what-ifs")
        defaults = () if self.branch else tuple(deciding.state.defaults.get(self.system, ()))
        deciding.emit(FightStarted(self.id, self.name, self.system, defaults, self.branch))


class FightName(Param):
    def read(self, word: Word, label: str, context: ParseContext) -> object:
        return pick(word.text, context.fights, "fight")

    def options(self, context: ParseContext) -> Sequence[str]:
        return list(reversed(list(context.fights)))


class Resume(Decision, frozen=True, tag="resume"):
    """Make another fight current."""

    example = 'resume "Bank job"'
    in_any_fight = True
    fight: Annotated[int, FightName("which fight", placed=True, key="name")]

    def decide(self, deciding: Deciding[Campaign]) -> None:
        deciding.emit(FightResumed(self.fight))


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
