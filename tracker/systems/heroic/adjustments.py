"""The verbs with which the Watcher sets points, doom and harm outright."""

from typing import Annotated

from events.base import Id
from events.heroic import Rated
from events.names import plain_characters, same_name
from events.refusal import Refusal
from tracker import limits
from tracker.engine.decider import Deciding, Decision
from tracker.fight.for_each import ForEach
from tracker.fight.params import Group
from tracker.fight.parse_context import ParseContext
from tracker.fight.verbs.turns import End
from tracker.language.params import Choice, Flag, Name, Number, Placement, RestOfLine
from tracker.language.words import Word
from tracker.systems.heroic import dice, harm, intents, plot_points
from tracker.systems.heroic.params import Harm, Sizes
from tracker.systems.heroic.state import HeroicFight


class PlotPoints(ForEach, frozen=True, tag="pp"):
    """Give or take Plot Points, and say what for."""

    example = "pp Ada +1 a Limit"
    who: Annotated[tuple[Id, ...], Group("whose")]
    change: Annotated[int, Number("how many; negative to spend", -limits.NUMBER, placed=True)]
    reason: Annotated[str, RestOfLine("what for")] = "the GM's ruling"

    def decide_for(self, deciding: Deciding[HeroicFight], who: Id) -> None:
        plot_points.change_points(deciding, who, self.change, self.reason)


class AllSizes(Sizes):
    placement = Placement.WORDS

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        if plain_characters(word.text).startswith(("+", "-")):
            raise Refusal("Write `doom add d8` or `doom spend d8`. Dice alone set the whole pool.")
        return super().read(word, label, context)


class Doom(Decision, frozen=True, tag="doom"):
    """Set the doom pool, add dice to it or spend them. `doom end-scene` spends 2d12 and ends the fight."""

    example = "doom d6 d8"
    sizes: Annotated[tuple[int, ...], AllSizes("the dice", key="dice")] = ()
    how: Annotated[str, Flag("what to do with them", ("add", "spend", "empty", "end-scene"))] = ""
    reason: Annotated[str, Name("what for", key="for")] = "the Watcher's ruling"

    def decide(self, deciding: Deciding[HeroicFight]) -> None:
        if bool(self.sizes) == (self.how in ("empty", "end-scene")):
            raise Refusal("Give dice, like this: doom d6 d8, or doom add d8. `empty` and `end-scene` take none.")
        if self.how == "end-scene":
            plot_points.change_doom(deciding, "ending the scene", spent=[12, 12])
            End().decide(deciding)
            return
        spent = {"add": (), "spend": self.sizes}.get(self.how, deciding.state.doom)
        plot_points.change_doom(deciding, self.reason, spent=spent, gained=() if self.how == "spend" else self.sizes)


class Inflict(ForEach, frozen=True, tag="inflict"):
    """Land an effect die outright, as stress, a complication or an asset. `none` removes a complication or asset."""

    example = "inflict Ada d8 as=Webbed"
    key = "i"
    who: Annotated[tuple[Id, ...], Group("on whom")]
    die: Annotated[str, Choice("the effect die", dice.RATINGS[:-1], placed=True)]
    harm: Annotated[str, Harm("the kind of stress, or a complication's or asset's name")] = ""
    asset: Annotated[bool, Flag("it is an asset")] = False

    def decide_for(self, deciding: Deciding[HeroicFight], who: Id) -> None:
        fight, intent = deciding.state, intents.of(self.harm, asset=self.asset)
        if self.die != "none":
            harm.land(deciding, fight[who].id, intent, dice.size_of(dice.RATINGS.index(self.die)), None)
            return
        ratings = fight.ratings(intent.aim, who)
        if not (name := same_name(intent.name, ratings)):
            raise Refusal(f"{fight[who].name} has no such complication or asset. `set` changes stress.")
        deciding.emit(Rated(who, "asset" if self.asset else "complication", name, ratings[name], 0))
