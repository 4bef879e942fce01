"""The verbs for SFX and Limits that are no part of a post, and for what lasts a scene."""

from typing import Annotated

from events.base import Id
from events.fight import Setting
from events.heroic import AssetKept, Ignored, Intent, Rated, SceneSet
from events.names import same_name
from events.refusal import Refusal
from tracker import limits
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Who
from tracker.fight.system import emit_knockouts
from tracker.fight.verbs.abilities import AbilityName, shut_down, switches
from tracker.fight.verbs.from_file import ConfigureFromFile
from tracker.language.matching import choose, pick
from tracker.language.params import Flag, Name
from tracker.prose import listed
from tracker.sheet import labels
from tracker.systems.heroic import abilities, harm, plot_points, sfx
from tracker.systems.heroic.params import Traits
from tracker.systems.heroic.referee import ignorable
from tracker.systems.heroic.state import HeroicFight

_MOST_IN_A_SCENE = 20


class Limit(Decision, frozen=True, tag="limit"):
    """Take a Limit: its Power Set, or one power, shuts down until `restore`, and they earn 1 PP."""

    example = "limit Ada Gear"
    key = "l"
    who: Annotated[Id, Who("whose")]
    name: Annotated[str, AbilityName("a Limit, Power Set or power; by default their only Limit")] = ""

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        combatant = deciding.state[self.who]
        own = labels.by_label(each for each in combatant.abilities if each.does == abilities.LIMIT)
        if not self.name and len(own) != 1:
            raise Refusal(f"Name the Limit, or what it shuts down. {combatant.name} has: {listed(own) or 'no Limit'}.")
        powers = {
            label: each
            for label, each in switches(combatant).items()
            if not abilities.standard_group(each[1] or each[0])
        }
        options = powers | {label: (each.group, "") for label, each in own.items()}
        name, group = pick(self.name or next(iter(own)), options, f"Limit or power of {combatant.name} called")
        if not name:
            raise Refusal("That Limit is in no Power Set. Name the power that it shuts down.")
        shut_down(deciding, self.who, name, group)
        plot_points.earn(deciding, self.who, "a Limit")


class Ignore(Decision, frozen=True, tag="ignore"):
    """Use an SFX such as Invulnerable, to ignore what one attacker has just landed."""

    example = "ignore Ada from=Brute"
    who: Annotated[Id, Who("who was hit")]
    by: Annotated[Id | None, Who("whose blow, if there were several", placed=False, key="from", or_gm=True)] = None

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        fight, name = deciding.state, deciding.state[self.who].name
        blows, title = list(fight.landed.get(self.who, ())), ignorable(fight, self.who)
        attackers = list(dict.fromkeys(blow.by or 0 for blow in blows if self.by in (None, blow.by)))
        if not (title and attackers):
            raise Refusal(f"{name} has not just been hit so, or has no such SFX that is working and can be paid for.")
        if len(attackers) > 1:
            raise Refusal(f"Say whose blow, with from=: {listed((fight.sheet(who).name for who in attackers), 'or')}.")
        action_id = next(blow.action_id for blow in blows if blow.by == attackers[0])
        too_late = [each for each in fight.too_late.get(self.who, ()) if each.by != attackers[0]]
        deciding.emit(Ignored(self.who, attackers[0], title, action_id=action_id))
        steps = sfx.named(fight, self.who, title).steps
        for _ in range(steps.cost if steps else 0):
            plot_points.charge(deciding, self.who, "an SFX", action_id)
        self._take_back(deciding, blows, attackers[0], action_id)
        for shot in too_late:
            harm.land(deciding, self.who, shot.intent or Intent(), shot.effect, shot.by, action_id)

    def _take_back(self, deciding: Deciding[HeroicFight], blows: list[Rated], attacker: Id, action_id: int) -> None:
        """One blow steps up from another, so all are taken off, and the others land again."""
        for blow in reversed(blows):
            deciding.emit(Rated(self.who, blow.kind, blow.name, blow.new, blow.old, action_id=action_id))
        emit_knockouts(deciding, self.who)
        for blow in blows:
            if blow.by != attacker and blow.kind != "trauma":
                intent = Intent("complication" if blow.kind == "complication" else "stress", blow.name)
                harm.land(deciding, self.who, intent, blow.effect, blow.by, action_id)


class Retain(Decision, frozen=True, tag="retain"):
    """Pay 1 PP to keep an asset for the scene. Otherwise it lasts for one roll."""

    example = "retain Ada Cover"
    who: Annotated[Id, Who("who has it")]
    asset: Annotated[str, Name("which", placed=True)]

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        fight = deciding.state
        name = choose(self.asset, fight.assets.get(fight[self.who].id, ()), "asset")
        if name in fight.lasting_assets.get(self.who, ()):
            raise Refusal(f"{name} already lasts for the scene.")
        plot_points.charge(deciding, self.who, "a lasting asset")
        deciding.emit(AssetKept(self.who, name))


class Scene(Decision, frozen=True, tag="scene"):
    """Give the scene Distinctions, which anyone may put in a pool."""

    example = 'scene "Burning Docks",Fog'
    names: Annotated[tuple[str, ...], Traits("the Distinctions", placed=True)]
    remove: Annotated[bool, Flag("take them away")] = False

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        scene = list(deciding.state.scene)
        for name in self.names:
            if self.remove:
                scene.remove(choose(name, scene, "scene Distinction"))
            elif not same_name(name, scene):
                scene.append(name)
            limits.within(len(scene), _MOST_IN_A_SCENE, "Distinctions in a scene")
        deciding.emit(SceneSet(tuple(scene)))


class OwnSfx(ConfigureFromFile, frozen=True, tag="sfx"):
    """Add SFX of your own, or change the standard ones, from a TOML file. They go into the log."""

    example = "sfx my-sfx.toml default"

    def read(self, content: str) -> list[Setting]:
        return sfx.SFX.settings_from(content)
