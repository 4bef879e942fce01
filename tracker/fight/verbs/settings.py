"""House rules and kept attacks."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from msgspec.structs import replace

from events.base import Id
from events.fight import Setting, SettingChanged
from events.names import same_name
from events.refusal import Refusal
from tracker.engine.decider import Decision, Play
from tracker.fight import kept
from tracker.fight.names import Who
from tracker.fight.scope import Scope
from tracker.fight.state import Fight
from tracker.fight.switch import Switch
from tracker.fight.system import System, system_of
from tracker.fight.verbs.combatants import Set
from tracker.language.matching import choose, pick
from tracker.language.params import Flag, Name, Pairs, Syntax


class Configure(Decision, frozen=True, kw_only=True):
    """Changes settings from here on. With `default`, the campaign keeps them for later fights too."""

    default: Annotated[bool, Flag("also for every later fight of this system")] = False

    def settings(self, system: System[Any]) -> list[Setting]:
        raise NotImplementedError

    def decide(self, play: Play[Fight]) -> None:
        for setting in self.settings(system_of(play.state)):
            known = same_name(setting.key, play.state.settings.get(setting.section, ()))
            play.emit(SettingChanged(replace(setting, key=known or setting.key)))


class Switches(Pairs):
    def options(self, scope: Scope) -> Sequence[str]:
        return list(scope.system.switch)

    def values(self, key: str, scope: Scope) -> Sequence[str]:
        return scope.system.switch[key].choices if key in scope.system.switch else ()


class Rule(Configure, frozen=True, tag="rule"):
    """Set a house rule from here on. No past result changes."""

    example = "rule KEY=VALUE default"
    switches: Annotated[dict[str, str], Switches("the house rules to set")]

    def settings(self, system: System[Any]) -> list[Setting]:
        chosen = ((pick(key, system.switch, "house rule"), value) for key, value in self.switches.items())
        return [
            Setting(Switch.SECTION, each.key, choose(value, each.choices, f"{each.key} rule")) for each, value in chosen
        ]


class Keep(Configure, frozen=True, tag="keep"):
    """Keep an attack's options by name, to be declared with use=NAME."""

    example = "keep Ambush now"
    name: Annotated[str, Name("what to call it", placed=True)]
    options: Annotated[str, Syntax("the options, as on the attack's own command")]
    on: Annotated[Id | None, Who("keep it on this sheet; otherwise anyone may use it", placed=False)] = None

    def bind(self, scope: Scope) -> Self:
        """The options run to the end of the line, so they take in a `default` that is written last."""
        options = self.options.removesuffix(" default")
        return replace(self, options=options, default=self.default or options != self.options)

    def settings(self, system: System[Any]) -> list[Setting]:
        if self.default and self.on is not None:
            raise Refusal("Choose on= or `default`. To keep it on a character for good, set their roster `attacks`.")
        if set(self.name) & set(':;"'):
            raise Refusal("A kept attack's name cannot hold a colon, a semicolon or a double quote.")
        kept.read(self.name, self.options, system.commands)
        return [Setting(kept.KIND, self.name, self.options)]

    def decide(self, play: Play[Fight]) -> None:
        if self.on is None:
            return super().decide(play)
        system = system_of(play.state)
        self.settings(system)  # For its checks.
        attacks = {attack.name: attack for attack in play.state[self.on].abilities_of(kept.KIND)}
        name = same_name(self.name, attacks) or self.name
        attacks[name] = kept.read(name, self.options, system.commands)
        return Set((self.on,), {"attacks": kept.write(attacks.values())}).decide(play)
