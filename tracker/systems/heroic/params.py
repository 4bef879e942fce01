"""The kinds of value that several Marvel Heroic verbs take."""

from collections.abc import Sequence

from events.refusal import Refusal
from tracker import text
from tracker.fight.parse_context import ParseContext
from tracker.language.params import Name, Param
from tracker.language.words import Word
from tracker.systems.heroic import notation, pools, sfx, sheet
from tracker.systems.heroic.state import HeroicFight


class Sizes(Param):
    shape = "d8,…"

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        return notation.pool(word.text)


class Traits(Param):
    shape = "NAME,…"

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        return tuple(map(text.name, word.items))

    def options(self, context: ParseContext) -> Sequence[str]:
        fight = context.fight
        everyone = list(fight.combatants)
        return (
            [name for who in everyone for name in pools.offered(fight, who, [who])]
            if isinstance(fight, HeroicFight)
            else ()
        )


class Harm(Name, kw_only=True):
    key: str = "as"

    def options(self, context: ParseContext) -> Sequence[str]:
        return sheet.STRESSES


class Harms(Harm):
    shape = "NAME,…"

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        return tuple(map(text.name, word.items))


class SfxNames(Traits):
    def options(self, context: ParseContext) -> Sequence[str]:
        fight = context.fight
        return [*(name for who in fight.combatants for name in sfx.on_sheet(fight, who)), *sfx.SFX.entries(fight)]


class OneDie(Param):
    shape = "d8"

    def read(self, word: Word, label: str, context: ParseContext) -> object:
        first, *others = notation.pool(word.text)
        if others:
            raise Refusal(f"{label}= is one die, like d8.")
        return first
