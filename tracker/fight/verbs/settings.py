"""House rules and kept attacks."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from msgspec.structs import replace

from events.base import Id
from events.fight import Setting, SettingChanged
from events.names import same_name
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight import kept_attacks
from tracker.fight.house_rule import HouseRule
from tracker.fight.params import Who
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Fight
from tracker.fight.system import System, system_of
from tracker.fight.verbs.editing import Set
from tracker.language.matching import choose, pick
from tracker.language.params import Flag, Name, Pairs, RestOfCommand


class Configure(Decision, frozen=True, kw_only=True):
    """Changes settings from here on. With `default`, the campaign keeps them for later fights too."""

    default: Annotated[bool, Flag("also for every later fight of this system")] = False

    def settings(self, system: System[Any]) -> list[Setting]:
        raise NotImplementedError

    def decide(self, deciding: Deciding[Fight]) -> None:
        for setting in self.settings(system_of(deciding.state)):
            known = same_name(setting.key, deciding.state.settings.get(setting.section, ()))
            deciding.emit(SettingChanged(replace(setting, key=known or setting.key)))


class HouseRuleValues(Pairs):
    def options(self, context: ParseContext) -> Sequence[str]:
        return list(context.system.house_rule)

    def values(self, key: str, context: ParseContext) -> Sequence[str]:
        return context.system.house_rule[key].choices if key in context.system.house_rule else ()


class Rule(Configure, frozen=True, tag="rule"):
    """Set a house rule from here on. No past result changes."""

    example = "rule KEY=VALUE default"
    switches: Annotated[dict[str, str], HouseRuleValues("the house rules to set")]

    def settings(self, system: System[Any]) -> list[Setting]:
        chosen = ((pick(key, system.house_rule, "house rule"), value) for key, value in self.switches.items())
        return [
            Setting(HouseRule.SECTION, each.key, choose(value, each.choices, f"{each.key} rule"))
            for each, value in chosen
        ]


class Keep(Configure, frozen=True, tag="keep"):
    """Keep an attack's options by name, to be declared with use=NAME."""

    example = "keep Ambush now"
    name: Annotated[str, Name("what to call it", placed=True)]
    options: Annotated[str, RestOfCommand("the options, as on the attack's own command")]
    on: Annotated[Id | None, Who("keep it on this sheet; otherwise anyone may use it", placed=False)] = None

    def bind(self, context: ParseContext) -> Self:
        """The options run to the end of the line, so they take in a `default` that is written last."""
        options = self.options.removesuffix(" default")
        return replace(self, options=options, default=self.default or options != self.options)

    def settings(self, system: System[Any]) -> list[Setting]:
        if self.default and self.on is not None:
            raise Refusal("Choose on= or `default`. To keep it on a character for good, set their roster `attacks`.")
        if set(self.name) & set(':;"'):
            raise Refusal("A kept attack's name cannot hold a colon, a semicolon or a double quote.")
        kept_attacks.read(self.name, self.options, system.commands)
        return [Setting(kept_attacks.KIND, self.name, self.options)]

    def decide(self, deciding: Deciding[Fight]) -> None:
        if self.on is None:
            return super().decide(deciding)
        system = system_of(deciding.state)
        self.settings(system)  # For its checks.
        attacks = {attack.name: attack for attack in deciding.state[self.on].abilities_of(kept_attacks.KIND)}
        name = same_name(self.name, attacks) or self.name
        attacks[name] = kept_attacks.read(name, self.options, system.commands)
        return Set((self.on,), {"attacks": kept_attacks.write(attacks.values())}).decide(deciding)
